//! Quantiles of the normal and Student's t distributions, by bisection on their distribution
//! functions.
//!
//! The normal's is erfc(−z/√2)/2. For t with a whole number ν of degrees of freedom, P(|T| ≤ t) is
//! a finite series in θ = arctan(t/√ν) (Abramowitz and Stegun, 26.7.3 and 26.7.4), so no incomplete
//! beta function is needed. The series has about ν/2 terms, so above ν = 1000 the Cornish–Fisher
//! expansion of the quantile in 1/ν takes over (26.7.5).

use std::f64::consts::{FRAC_PI_2, SQRT_2};

/// The z below which a `fraction` of the standard normal lies.
pub fn normal_quantile(fraction: f64) -> f64 {
    bisect(-10.0, 10.0, |z| 0.5 * libm::erfc(-z / SQRT_2) < fraction)
}

/// The t with P(|T| ≤ t) = `level`, for a whole number of degrees of freedom.
pub fn critical_t(level: f64, freedom: usize) -> f64 {
    let nu = freedom as f64;
    if freedom > 1000 {
        // Two terms of the expansion in 1/ν are within 1e-8 here.
        let z = normal_quantile(0.5 + level / 2.0);
        return z
            + (z.powi(3) + z) / (4.0 * nu)
            + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * nu * nu);
    }
    // With t = √ν tan θ, the probability is a finite sum of powers of cos θ.
    let probability = |theta: f64| {
        let sin = libm::sin(theta);
        let cos = libm::cos(theta);
        let odd = freedom % 2;
        let mut term = if odd == 1 { cos } else { 1.0 };
        let mut sum = 0.0;
        for power in (odd..freedom - 1).step_by(2) {
            sum += term;
            term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
        }
        if odd == 1 {
            (theta + sin * sum) / FRAC_PI_2
        } else {
            sin * sum
        }
    };
    let theta = bisect(0.0, FRAC_PI_2, |theta| probability(theta) < level);
    nu.sqrt() * libm::sin(theta) / libm::cos(theta)
}

fn bisect(mut low: f64, mut high: f64, too_low: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..52 {
        let middle = 0.5 * (low + high);
        if too_low(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    0.5 * (low + high)
}
