//! The Gaussian kernel weights exp(−(x − q)²/2τ²) at a query q, for display.
//!
//! They are divided by the largest, so that they do not all underflow far from the data. The
//! effective number of neighbours is Kish's effective sample size.

/// Kernel weights at `query`, relative to the largest, and the effective number of neighbours
/// (Σk)²/Σk².
pub fn kernel_weights(x: &[f64], query: f64, tau: f64) -> (Vec<f64>, f64) {
    let nearest = x
        .iter()
        .map(|x| (x - query).abs())
        .fold(f64::INFINITY, f64::min);
    let weight = |distance: f64| {
        if distance == nearest {
            1.0
        } else {
            libm::exp(-0.5 * ((distance - nearest) / tau) * ((distance + nearest) / tau))
        }
    };
    let weights: Vec<f64> = x.iter().map(|x| weight((x - query).abs())).collect();
    let effective =
        weights.iter().sum::<f64>().powi(2) / crate::regression::vector::dot(&weights, &weights);
    (weights, effective)
}
