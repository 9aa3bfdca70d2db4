//! A closed interval [low, high], and the linear map t ↦ low + t·(high − low) from [0, 1] onto it.
//!
//! Domains, axes and ranges of pixels all use it.

use super::vector::extremes;

/// How far to each side of a break a curve is sampled, as a fraction of the span: far below a pixel.
const HAIR: f64 = 1e-7;

/// The numbers from `low` to `high`, ends included. Nothing checks that `low` ≤ `high`.
///
/// ```
/// use regression_lab::regression::Span;
///
/// let span = Span::of(&[6.0, 2.0, 3.0]);
/// assert_eq!(span, Span::new(2.0, 6.0));
/// assert_eq!(span.at(0.25), 3.0);
/// assert_eq!(span.fraction(5.0), 0.75);
/// assert_eq!(span.grid(3), [2.0, 4.0, 6.0]);
/// // Equal values still give an interval with a length.
/// assert_eq!(Span::of(&[5.0, 5.0]), Span::new(4.0, 6.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub const UNIT: Span = Span::new(0.0, 1.0);

    pub const fn new(low: f64, high: f64) -> Span {
        Span { low, high }
    }

    /// The range of finite `values`: x ± 1 if all are equal, and [0, 1] if there are none.
    pub fn of(values: &[f64]) -> Span {
        let (low, high) = extremes(values);
        if low < high {
            Span::new(low, high)
        } else if values.is_empty() {
            Span::UNIT
        } else {
            // Above 2⁵³, adding 1 changes nothing.
            let margin = (low.abs() * 1e-12).max(1.0);
            Span::new(low - margin, low + margin)
        }
    }

    pub fn length(self) -> f64 {
        self.high - self.low
    }

    pub fn middle(self) -> f64 {
        0.5 * (self.low + self.high)
    }

    /// The value a `fraction` of the way from low to high.
    pub fn at(self, fraction: f64) -> f64 {
        self.low + fraction * self.length()
    }

    /// How far `value` is along the way from low to high: the inverse of [`Span::at`].
    pub fn fraction(self, value: f64) -> f64 {
        (value - self.low) / self.length()
    }

    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// The positions of the `values` that it does not contain.
    #[inline(never)]
    pub fn outside(self, values: &[f64]) -> Vec<usize> {
        let mut positions = Vec::new();
        for (position, &value) in values.iter().enumerate() {
            if !self.contains(value) {
                positions.push(position);
            }
        }
        positions
    }

    pub fn clamp(self, value: f64) -> f64 {
        value.max(self.low).min(self.high)
    }

    pub fn union(self, other: Span) -> Span {
        Span::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Widened at each end by a `fraction` of its length.
    pub fn padded(self, fraction: f64) -> Span {
        Span::new(self.at(-fraction), self.at(1.0 + fraction))
    }

    /// Places just to the left and right of each of the `breaks` in a curve across it.
    pub fn either_side_of(self, breaks: &[f64]) -> Vec<f64> {
        let sides = |&x: &f64| {
            let hair = HAIR * self.length();
            [(x - hair).min(x.next_down()), (x + hair).max(x.next_up())]
        };
        let places = breaks.iter().flat_map(sides);
        places.filter(|&x| self.contains(x)).collect()
    }

    /// `count` evenly spaced values, ends included. A single value is the middle.
    pub fn grid(self, count: usize) -> Vec<f64> {
        if count == 1 {
            return vec![self.middle()];
        }
        (0..count)
            .map(|i| self.at(i as f64 / (count - 1) as f64))
            .collect()
    }
}
