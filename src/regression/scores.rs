//! How well predictions match observations.

use super::vector::{all_finite, largest_magnitude, mean, sum_of};

/// `None` is undefined: no points, an overflow or, for R², equal y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scores {
    pub r2: Option<f64>,
    pub mse: Option<f64>,
    pub rmse: Option<f64>,
    pub mae: Option<f64>,
}

impl Scores {
    pub fn new(y: &[f64], residuals: &[f64]) -> Scores {
        let finite = |value: f64| value.is_finite().then_some(value);
        let Some(rmse) = root_mean_square(residuals) else { return Scores::default() };
        Scores {
            r2: finite(1.0 - (rmse / deviation(y)).powi(2)),
            mse: finite(rmse * rmse),
            rmse: Some(rmse),
            mae: finite(sum_of(residuals, 0.0, |r| r.abs()) / y.len() as f64),
        }
    }
}

/// The standard deviation, dividing by N.
pub fn deviation(values: &[f64]) -> f64 {
    spread_about(values, mean(values))
}

pub fn root_mean_square(values: &[f64]) -> Option<f64> {
    (!values.is_empty() && all_finite(values)).then(|| spread_about(values, 0.0))
}

/// √(Σ(value − centre)² / N), rescaled so that squares neither overflow nor underflow.
fn spread_about(values: &[f64], centre: f64) -> f64 {
    let scale = largest_magnitude(values).max(1e-300);
    let inverse = scale.recip();
    let squares = sum_of(values, centre, |value| {
        let scaled = (value - centre) * inverse;
        scaled * scaled
    });
    scale * (squares / values.len() as f64).sqrt()
}
