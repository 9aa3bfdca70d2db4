//! Cook's distance: how far all the fitted values move when one point is left out.
//!
//! Dᵢ = Σⱼ(ŷⱼ − ŷⱼ₍ᵢ₎)² / (Ps²), which for least squares is rᵢ²hᵢ / (Ps²(1 − hᵢ)²).

use super::precision::Precision;
use super::summary::{NoSummary, noise};
use crate::regression::Fit;

/// Nearer to 1 than this, a leverage leaves too few digits in 1 − h.
const LEAST_SLACK: f64 = 1e-9;

/// One for each point, from the `fit`'s `leverages` and the `precision` of its residuals. It is
/// `None` for a point whose leverage is 1, or too near it.
pub async fn cooks_distances(
    fit: &Fit,
    leverages: &[f64],
    precision: Precision,
) -> Result<Vec<Option<f64>>, NoSummary> {
    let basis = fit.basis().ok_or(NoSummary::NotOrdinaryLeastSquares)?;
    let residuals = fit.residuals().await;
    let s = noise(basis, residuals, precision)?;
    let weights = basis.rank().max(1) as f64;
    let distance = |(&residual, &leverage): (&f64, &f64)| {
        let slack = 1.0 - leverage;
        let left_out = precision.clean(residual) / s / slack;
        (slack >= LEAST_SLACK).then(|| left_out * left_out * leverage / weights)
    };
    Ok(residuals.iter().zip(leverages).map(distance).collect())
}
