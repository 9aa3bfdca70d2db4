//! Confidence and prediction bands of a least-squares fit. Those of a nonlinear formula are
//! approximate.

use crate::regression::Fit;
use crate::regression::basis::Health;
use crate::regression::student::critical_t;

pub const LEVEL: f64 = 0.95;

/// The half-widths at each x: for the mean of y, and for one new y.
pub struct Bands {
    pub confidence: Vec<f64>,
    pub prediction: Vec<f64>,
}

/// Why a fit has no bands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoBands {
    NotOrdinaryLeastSquares,
    /// The fit is not unique, or has as many weights as points.
    NoNoiseEstimate,
}

pub async fn bands(fit: &Fit, at: &[f64]) -> Result<Bands, NoBands> {
    let residuals = fit.residuals().await;
    let noise = match (fit.basis(), fit.nonlinear()) {
        (Some(basis), _) if basis.is_plain() => basis
            .noise_estimate(residuals)
            .filter(|_| basis.health() == Health::Ordinary),
        (_, Some(searched)) => searched.noise_estimate(residuals).await,
        _ => return Err(NoBands::NotOrdinaryLeastSquares),
    };
    let noise = noise.ok_or(NoBands::NoNoiseEstimate)?;
    let freedom = residuals.len() - fit.weight_count().unwrap_or(0);
    let scale = noise * critical_t(LEVEL, freedom);
    let factors = fit.variance_factors(at).await;
    let factors = factors.ok_or(NoBands::NoNoiseEstimate)?;
    let widths = |own: f64| {
        factors
            .iter()
            .map(|factor| scale * (own + factor).sqrt())
            .collect()
    };
    Ok(Bands {
        confidence: widths(0.0),
        prediction: widths(1.0),
    })
}
