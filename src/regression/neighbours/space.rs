//! Nearest neighbours on several inputs, by Euclidean distance in standard deviations.
//!
//! Quickselect finds the k-th least distance, so a query takes O(ND).

use super::places::{Average, Places};
use crate::regression::lwr::Standardiser;
use crate::regression::{Points, Span};

/// Squared distances that differ by less than this fraction differ only by rounding, and tie.
const ROUNDING: f64 = 1e-11;

/// The points that count at one query.
pub struct Nearest {
    k: usize,
    count: usize,
    inner: Vec<usize>,
    tied: Vec<usize>,
}

impl Nearest {
    /// Among all `points` but `skip`.
    pub fn new(
        points: &Points,
        standardiser: &Standardiser,
        query: &[f64],
        k: usize,
        skip: Option<usize>,
    ) -> Nearest {
        let mut squares = vec![0.0; points.len()];
        for (input, &centre) in query.iter().enumerate() {
            let unit = standardiser.deviation(input);
            for (square, x) in squares.iter_mut().zip(points.input(input)) {
                *square += ((x - centre) / unit).powi(2);
            }
        }
        let mut others = squares.clone();
        if let Some(skip) = skip {
            others.swap_remove(skip);
        }
        let k = k.min(others.len());
        let last = *others.select_nth_unstable_by(k - 1, f64::total_cmp).1;
        let tie = Span::new(last * (1.0 - ROUNDING), last * (1.0 + ROUNDING));
        let (inner, tied) = (0..points.len())
            .filter(|&point| squares[point].total_cmp(&tie.high).is_le() && Some(point) != skip)
            .partition(|&point| squares[point] < tie.low);
        Nearest {
            k,
            count: points.len(),
            inner,
            tied,
        }
    }

    fn places(&self) -> Places {
        Places {
            k: self.k,
            inner: self.inner.len(),
            tied: self.tied.len(),
        }
    }

    pub fn average(&self, y: &[f64]) -> Average {
        let sum = |points: &[usize]| points.iter().map(|&point| y[point]).sum();
        self.places().average(sum(&self.inner), sum(&self.tied))
    }

    /// Each point's share in the prediction.
    pub fn shares(&self) -> Vec<f64> {
        let places = self.places();
        let mut shares = vec![0.0; self.count];
        for &point in &self.inner {
            shares[point] = places.inner_share();
        }
        for &point in &self.tied {
            shares[point] = places.tied_share();
        }
        shares
    }
}
