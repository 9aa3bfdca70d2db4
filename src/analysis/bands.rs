//! Confidence and prediction bands of a least-squares fit.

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
    let basis = fit
        .basis()
        .filter(|basis| basis.is_plain())
        .ok_or(NoBands::NotOrdinaryLeastSquares)?;
    let noise = basis
        .noise_estimate(fit.residuals().await)
        .filter(|_| basis.health() == Health::Ordinary);
    let noise = noise.ok_or(NoBands::NoNoiseEstimate)?;
    let scale = noise * critical_t(LEVEL, fit.points().len() - basis.rank());
    let factors = basis.variance_factors(at).await;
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
