//! Nearest neighbours on one input.
//!
//! Among sorted x, the k nearest are a run of k in a row, which a binary search finds. The sum of y
//! over a run is the difference of two prefix sums. Those are in double-double, so that a large y
//! elsewhere costs a run no digits.

use super::places::{Average, Places};
use crate::regression::basis::DoubleDouble;
use crate::regression::vector::gather;
use crate::regression::{Points, Span};
use std::ops::Range;

/// Distances to the left and right tie if they differ by no more than the rounding of the x that
/// they come from, as those from 0.2 to 0.1 and to 0.3 do. It is this fraction of the largest |x|.
const ROUNDING: f64 = 2.0 * f64::EPSILON;
/// But never by more than this fraction of their size, however few digits x has to spare.
const WIDEST_TIE: f64 = 1e-6;

pub struct Line {
    /// The rows from left to right. All else is by position in this order.
    order: Vec<usize>,
    x: Vec<f64>,
    /// The sum of y before each position, and then that of all.
    sums: Vec<DoubleDouble>,
    /// For each position, the positions that have the same x.
    equals: Vec<Range<u32>>,
}

/// The points that count at one query. Those of `all` that are not `inner` tie for last place.
struct Run {
    all: Range<usize>,
    inner: Range<usize>,
}

impl Run {
    fn places(&self, k: usize) -> Places {
        Places {
            k,
            inner: self.inner.len(),
            tied: self.all.len() - self.inner.len(),
        }
    }
}

impl Line {
    pub fn new(points: &Points) -> Line {
        let order = points.left_to_right();
        let x = gather(&points.x, &order);
        let mut sums = Vec::with_capacity(x.len() + 1);
        let mut sum = DoubleDouble::default();
        sums.push(sum);
        for &row in &order {
            sum = sum + points.y[row].into();
            sums.push(sum);
        }
        let mut equals = Vec::with_capacity(x.len());
        for same in x.chunk_by(|a, b| a == b) {
            let end = equals.len() + same.len();
            equals.resize(end, equals.len() as u32..end as u32);
        }
        Line {
            order,
            x,
            sums,
            equals,
        }
    }

    fn sum(&self, positions: Range<usize>) -> f64 {
        (self.sums[positions.end] - self.sums[positions.start]).value()
    }

    fn equals(&self, position: usize) -> Range<usize> {
        let equals = &self.equals[position];
        equals.start as usize..equals.end as usize
    }

    /// Whether the run of k from `start` gets nearer to `query` by moving one to the right.
    fn lags(&self, start: usize, query: f64, k: usize) -> bool {
        start + k < self.x.len() && query - self.x[start] > self.x[start + k] - query
    }

    fn search(&self, query: f64, k: usize) -> Run {
        // Beyond the points the neighbours stay the same, and far away their distances would round
        // to one number.
        let query = Span::new(self.x[0], self.x[self.x.len() - 1]).clamp(query);
        let mut starts = 0..self.x.len() - k;
        while !starts.is_empty() {
            let middle = starts.start + starts.len() / 2;
            if self.lags(middle, query, k) {
                starts.start = middle + 1;
            } else {
                starts.end = middle;
            }
        }
        self.with_ties(starts.start, query, k)
    }

    /// The run of the k nearest from `start`, widened by all that tie with its farthest point.
    fn with_ties(&self, start: usize, query: f64, k: usize) -> Run {
        let x = &self.x;
        let last = start + k - 1;
        let radius = (query - x[start]).max(x[last] - query);
        let slack = (ROUNDING * (query.abs() + radius)).min(WIDEST_TIE * radius);
        let is_tied = |distance: f64| (distance - radius).abs() <= slack;
        let left = [Some(start), start.checked_sub(1)]
            .into_iter()
            .flatten()
            .find(|&position| is_tied(query - x[position]))
            .map_or(start..start, |position| self.equals(position));
        let right = (last..x.len().min(last + 2))
            .find(|&position| is_tied(x[position] - query))
            .map_or(last + 1..last + 1, |position| self.equals(position));
        Run {
            all: left.start..right.end,
            // At a radius of 0, both ends are the same points.
            inner: left.end..right.start.max(left.end),
        }
    }

    fn average_over(&self, run: &Run, k: usize) -> Average {
        run.places(k)
            .average(self.sum(run.inner.clone()), self.tied_sum(run))
    }

    pub fn average(&self, query: f64, k: usize) -> Average {
        self.average_over(&self.search(query, k), k)
    }

    /// Each row's share in the prediction at `query`.
    pub fn shares(&self, query: f64, k: usize) -> Vec<f64> {
        let run = self.search(query, k);
        let places = run.places(k);
        let mut shares = vec![0.0; self.x.len()];
        for position in run.all {
            shares[self.order[position]] = if run.inner.contains(&position) {
                places.inner_share()
            } else {
                places.tied_share()
            };
        }
        shares
    }

    /// For each row, the `result` of its position and of the run around it. The run only ever moves
    /// to the right, so this takes O(N).
    fn slide<T: Clone + Default>(&self, k: usize, result: impl Fn(usize, Run) -> T) -> Vec<T> {
        let mut results = vec![T::default(); self.x.len()];
        let mut start = 0;
        for (position, &query) in self.x.iter().enumerate() {
            while self.lags(start, query, k) {
                start += 1;
            }
            results[self.order[position]] = result(position, self.with_ties(start, query, k));
        }
        results
    }

    pub fn at_points(&self, k: usize) -> Vec<Average> {
        self.slide(k, |_, run| self.average_over(&run, k))
    }

    /// The prediction at each row from the others: its k + 1 nearest, less itself.
    pub fn left_out(&self, k: usize) -> Vec<f64> {
        self.slide(k + 1, |own, run| {
            let others =
                |among: &Range<usize>| self.sum(among.start..own) + self.sum(own + 1..among.end);
            if run.inner.is_empty() {
                return others(&run.all) / (run.all.len() - 1) as f64;
            }
            let places = Places {
                inner: run.inner.len() - 1,
                ..run.places(k)
            };
            places
                .average(others(&run.inner), self.tied_sum(&run))
                .value
        })
    }

    fn tied_sum(&self, run: &Run) -> f64 {
        self.sum(run.all.start..run.inner.start) + self.sum(run.inner.end..run.all.end)
    }

    /// The run moves on where the query is halfway between its first point and the one after its
    /// last.
    pub fn jumps(&self, span: Span, k: usize) -> Vec<f64> {
        let pairs = self.x.iter().zip(&self.x[k..]);
        let mut jumps = Vec::from_iter(pairs.map(|(first, next)| 0.5 * (first + next)));
        jumps.retain(|&x| span.contains(x));
        jumps.dedup();
        jumps
    }
}
