//! Text that can mean two things, such as 1,234 or 03/04/2024.

/// A value under the two spellings of its kind. NaN marks a spelling that the text rules out.
#[derive(Clone, Copy)]
pub struct Readings {
    /// With a decimal point, or with the month first.
    pub usual: f64,
    /// With a decimal comma, or with the day first.
    pub other: f64,
}

impl Readings {
    pub fn new(usual: Option<f64>, other: Option<f64>) -> Option<Self> {
        usual.or(other)?;
        Some(Self {
            usual: usual.unwrap_or(f64::NAN),
            other: other.unwrap_or(f64::NAN),
        })
    }

    pub fn is_ambiguous(self) -> bool {
        !self.usual.is_nan() && !self.other.is_nan() && self.usual != self.other
    }

    /// The reading asked for, unless the text allows only the opposite one.
    pub fn pick(self, other: bool) -> f64 {
        if self.usual.is_nan() || (other && !self.other.is_nan()) {
            self.other
        } else {
            self.usual
        }
    }
}
