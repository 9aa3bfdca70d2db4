//! Double-double arithmetic (Dekker 1971): about 32 digits, as the unevaluated sum high + low.
//!
//! It is used where weights cancel in `f64`. Sums use Knuth's TwoSum. Products use Veltkamp's
//! splitting and Dekker's TwoProduct, because WebAssembly has no fused multiply-add.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Default)]
pub struct DoubleDouble {
    high: f64,
    low: f64,
}

impl DoubleDouble {
    pub fn value(self) -> f64 {
        self.high + self.low
    }

    #[inline(always)]
    fn normalised(high: f64, low: f64) -> DoubleDouble {
        let sum = high + low;
        DoubleDouble {
            high: sum,
            low: low - (sum - high),
        }
    }
}

impl From<f64> for DoubleDouble {
    #[inline(always)]
    fn from(high: f64) -> DoubleDouble {
        DoubleDouble { high, low: 0.0 }
    }
}

impl Add for DoubleDouble {
    type Output = DoubleDouble;
    #[inline(always)]
    fn add(self, other: DoubleDouble) -> DoubleDouble {
        let sum = self.high + other.high;
        let taken = sum - self.high;
        DoubleDouble::normalised(
            sum,
            (self.high - (sum - taken)) + (other.high - taken) + self.low + other.low,
        )
    }
}

impl Sub for DoubleDouble {
    type Output = DoubleDouble;
    #[inline(always)]
    fn sub(self, other: DoubleDouble) -> DoubleDouble {
        self + DoubleDouble {
            high: -other.high,
            low: -other.low,
        }
    }
}

impl Mul for DoubleDouble {
    type Output = DoubleDouble;
    #[inline(always)]
    fn mul(self, other: DoubleDouble) -> DoubleDouble {
        let product = self.high * other.high;
        let (a, b) = halves(self.high);
        let (c, d) = halves(other.high);
        let error = ((a * c - product) + a * d + b * c) + b * d;
        DoubleDouble::normalised(
            product,
            error + (self.high * other.low + self.low * other.high),
        )
    }
}

/// Two numbers of 26 bits each, whose products are exact.
#[inline(always)]
fn halves(value: f64) -> (f64, f64) {
    let spread = value * 134_217_729.0;
    let high = spread - (spread - value);
    (high, value - high)
}
