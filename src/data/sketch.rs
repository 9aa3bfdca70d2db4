//! A curve drawn by hand.

use crate::regression::Span;
use crate::text::number::{rounded, rounded_to};

pub const KNOTS: usize = 41;

/// Heights at evenly spaced knots across `span`; `None` where nothing has been drawn yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    pub span: Span,
    pub heights: Vec<Option<f64>>,
}

impl Sketch {
    pub fn blank(span: Span) -> Sketch {
        Sketch {
            span,
            heights: vec![None; KNOTS],
        }
    }

    /// The same drawing on knots that also cover `span`.
    pub fn widened(&self, span: Span) -> Sketch {
        let span = self.span.union(span);
        if span == self.span {
            return self.clone();
        }
        let x = span.grid(KNOTS);
        let drawn = self.drawn();
        let height = |(&x, y): (&f64, f64)| drawn?.contains(x).then(|| rounded(y, 6));
        Sketch {
            span,
            heights: x.iter().zip(self.values(&x)).map(height).collect(),
        }
    }

    fn position(&self, x: f64) -> f64 {
        self.span.fraction(x).clamp(0.0, 1.0) * (KNOTS - 1) as f64
    }

    /// Draws a straight stroke over whatever was there, with heights rounded to `resolution`.
    pub fn stroke(&mut self, from: (f64, f64), to: (f64, f64), resolution: f64) {
        let start = self.position(from.0);
        let end = self.position(to.0);
        // A knot takes the height at which the pen passed it; one that was not passed is set only if it is empty.
        for knot in start.min(end).round() as usize..=start.max(end).round() as usize {
            let fraction = (knot as f64 - start) / (end - start);
            if (0.0..=1.0).contains(&fraction) {
                self.heights[knot] =
                    Some(rounded_to(from.1 + fraction * (to.1 - from.1), resolution));
            } else if self.heights[knot].is_none() || start == end {
                self.heights[knot] = Some(rounded_to(
                    if fraction < 0.0 { from.1 } else { to.1 },
                    resolution,
                ));
            }
        }
    }

    /// From the first drawn knot to the last.
    pub fn drawn(&self) -> Option<Span> {
        let x = |knot: usize| self.span.at(knot as f64 / (KNOTS - 1) as f64);
        let first = self.heights.iter().position(Option::is_some)?;
        let last = self.heights.iter().rposition(Option::is_some)?;
        Some(Span::new(x(first), x(last)))
    }

    /// A Catmull–Rom spline through the knots. Gaps are bridged straight, and the ends carry on level.
    pub fn values(&self, x: &[f64]) -> Vec<f64> {
        let filled = |knot: usize| {
            let before = (0..=knot)
                .rev()
                .find_map(|k| Some((k as f64, self.heights[k]?)));
            let after = (knot..KNOTS).find_map(|k| Some((k as f64, self.heights[k]?)));
            match (before, after) {
                (Some((a, low)), Some((b, high))) if a < b => {
                    low + (high - low) * (knot as f64 - a) / (b - a)
                }
                _ => before.or(after).map_or(0.0, |(_, height)| height),
            }
        };
        let heights: Vec<f64> = (0..KNOTS).map(filled).collect();
        let spline = |&x: &f64| {
            let knot = (self.position(x) as usize).min(KNOTS - 2);
            let t = self.position(x) - knot as f64;
            let b = heights[knot];
            let c = heights[knot + 1];
            let a = if knot == 0 {
                2.0 * b - c
            } else {
                heights[knot - 1]
            };
            let d = heights.get(knot + 2).map_or(2.0 * c - b, |&d| d);
            b + 0.5
                * t
                * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        };
        x.iter().map(spline).collect()
    }
}
