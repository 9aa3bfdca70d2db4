//! Double-double arithmetic: about 32 digits, as the unevaluated sum of two f64.
//!
//! Products use Dekker's splitting, because WebAssembly has no fused multiply-add.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Default)]
pub struct Double {
    high: f64,
    low: f64,
}

impl Double {
    pub fn value(self) -> f64 {
        self.high + self.low
    }

    #[inline(always)]
    fn normalised(high: f64, low: f64) -> Double {
        let sum = high + low;
        Double { high: sum, low: low - (sum - high) }
    }
}

impl From<f64> for Double {
    #[inline(always)]
    fn from(high: f64) -> Double {
        Double { high, low: 0.0 }
    }
}

impl Add for Double {
    type Output = Double;
    #[inline(always)]
    fn add(self, other: Double) -> Double {
        let sum = self.high + other.high;
        let taken = sum - self.high;
        Double::normalised(sum, (self.high - (sum - taken)) + (other.high - taken) + self.low + other.low)
    }
}

impl Sub for Double {
    type Output = Double;
    #[inline(always)]
    fn sub(self, other: Double) -> Double {
        self + Double { high: -other.high, low: -other.low }
    }
}

impl Mul for Double {
    type Output = Double;
    #[inline(always)]
    fn mul(self, other: Double) -> Double {
        let product = self.high * other.high;
        let ((a, b), (c, d)) = (halves(self.high), halves(other.high));
        let error = ((a * c - product) + a * d + b * c) + b * d;
        Double::normalised(product, error + (self.high * other.low + self.low * other.high))
    }
}

/// Two numbers of 26 bits each, whose products are exact.
#[inline(always)]
fn halves(value: f64) -> (f64, f64) {
    let spread = value * 134_217_729.0;
    let high = spread - (spread - value);
    (high, value - high)
}
