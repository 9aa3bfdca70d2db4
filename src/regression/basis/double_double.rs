//! Double-double arithmetic (Dekker 1971): about 32 digits, as the unevaluated sum high + low.
//!
//! It is used where weights or left-out residuals cancel in `f64`. Sums use Knuth's TwoSum.
//! Products use Veltkamp's splitting and Dekker's TwoProduct, because WebAssembly has no fused
//! multiply-add.

use std::ops::{Add, Div, Mul, Sub};

const LN_2: DoubleDouble = DoubleDouble {
    high: std::f64::consts::LN_2,
    low: 2.319_046_813_846_299_6e-17,
};
/// The last power in the series of exp. Its factorial is below 2⁵³.
const SERIES_DEGREE: u32 = 18;
/// Below this, exp underflows.
const LEAST_EXPONENT: f64 = -700.0;

#[derive(Clone, Copy, Default)]
pub struct DoubleDouble {
    high: f64,
    low: f64,
}

impl DoubleDouble {
    pub fn value(self) -> f64 {
        self.high + self.low
    }

    /// One step of Newton's method from the root in `f64`. The number must be positive.
    pub fn sqrt(self) -> DoubleDouble {
        let root = DoubleDouble::from(self.high.sqrt());
        root + ((self - root * root).high / (2.0 * root.high)).into()
    }

    /// eˣ for x ≤ 0, as 2ᵏ·(eʳ)⁴ with |r| < 0.09, by Taylor's series.
    pub fn exp(self) -> DoubleDouble {
        if self.high < LEAST_EXPONENT {
            return DoubleDouble::default();
        }
        let doublings = (self.high / LN_2.high).round();
        let reduced = (self - LN_2 * doublings.into()) * 0.25.into();
        // Times the last factorial, every coefficient is a whole number, and so is exact.
        let mut coefficient = 1.0;
        let mut sum = DoubleDouble::from(1.0);
        for power in (1..=SERIES_DEGREE).rev() {
            coefficient *= f64::from(power);
            sum = sum * reduced + coefficient.into();
        }
        let root = sum / coefficient.into();
        let square = root * root;
        square * square * libm::scalbn(1.0, doublings as i32).into()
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

impl Div for DoubleDouble {
    type Output = DoubleDouble;
    /// Long division, in two steps.
    fn div(self, other: DoubleDouble) -> DoubleDouble {
        let quotient = self.high / other.high;
        let remainder = self - other * quotient.into();
        DoubleDouble::normalised(quotient, remainder.high / other.high)
    }
}

/// Two numbers of 26 bits each, whose products are exact.
#[inline(always)]
fn halves(value: f64) -> (f64, f64) {
    let spread = value * 134_217_729.0;
    let high = spread - (spread - value);
    (high, value - high)
}
