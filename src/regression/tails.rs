//! Upper tails of Student's t and of F, which are p-values.
//!
//! Both are the regularised incomplete beta function Iₓ(a, b), taken from its continued fraction
//! (DLMF 8.17.22) by the modified Lentz method. A small tail is never found by subtracting from 1,
//! so it keeps its digits down to about 10⁻³⁰⁰.

/// The fraction needs about √max(a, b) pairs of terms, which is under 400 at the limit on rows.
const MOST_TERMS: u32 = 4000;
/// Lentz's stand-in for a denominator of 0.
const NEARLY_ZERO: f64 = 1e-300;

/// P(|T| ≥ |t|), for Student's t with `freedom` degrees of freedom.
///
/// ```
/// // With one degree of freedom T is Cauchy, whose quartiles are ±1.
/// let p = regression_lab::regression::tails::two_sided_t(1.0, 1);
/// assert!((p - 0.5).abs() < 1e-14);
/// ```
pub fn two_sided_t(t: f64, freedom: usize) -> f64 {
    upper_f(t * t, 1, freedom)
}

/// P(F ≥ f), with these degrees of freedom in the `numerator` and the `denominator`.
pub fn upper_f(f: f64, numerator: usize, denominator: usize) -> f64 {
    let a = denominator as f64 / 2.0;
    let b = numerator as f64 / 2.0;
    let odds = f * b / a;
    let x = 1.0 / (1.0 + odds);
    let complement = 1.0 / (1.0 + odds.recip());
    let log_beta = libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b);
    let log_powers = -a * libm::log1p(odds) - b * libm::log1p(odds.recip());
    let front = libm::exp(log_powers - log_beta);
    // The fraction converges quickly only on this side; Iₓ(a, b) = 1 − I₁₋ₓ(b, a) gives the other.
    if x < (a + 1.0) / (a + b + 2.0) {
        front / (a * continued_fraction(x, a, b))
    } else {
        1.0 - front / (b * continued_fraction(complement, b, a))
    }
}

/// 1 + d₁/(1 + d₂/(1 + …)).
fn continued_fraction(x: f64, a: f64, b: f64) -> f64 {
    let nonzero = |value: f64| if value == 0.0 { NEARLY_ZERO } else { value };
    let mut value = 1.0;
    let mut numerator_ratio = 1.0;
    let mut denominator_ratio = 0.0;
    for m in (0..MOST_TERMS).map(f64::from) {
        let odd = -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0));
        let even = (m + 1.0) * (b - m - 1.0) * x / ((a + 2.0 * m + 1.0) * (a + 2.0 * m + 2.0));
        let before = value;
        for term in [odd, even] {
            denominator_ratio = nonzero(1.0 + term * denominator_ratio).recip();
            numerator_ratio = nonzero(1.0 + term / numerator_ratio);
            value *= numerator_ratio * denominator_ratio;
        }
        if (value / before - 1.0).abs() <= 4.0 * f64::EPSILON {
            break;
        }
    }
    value
}
