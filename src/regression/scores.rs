//! Goodness of fit: MSE = Σr²/N, RMSE = √MSE, MAE = Σ|r|/N and R² = 1 − Σr² / Σ(y − ȳ)².
//!
//! R² is computed from the ratio of two root mean squares, each rescaled where necessary, so that
//! it stays accurate when the squares themselves would overflow or underflow.

use super::vector::{absolute_sum, largest_magnitude, mean, sum_of};

/// `None` is undefined: no points, an overflow or, for R², equal y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scores {
    pub r2: Option<f64>,
    pub mse: Option<f64>,
    pub rmse: Option<f64>,
    pub mae: Option<f64>,
}

impl Scores {
    /// The scores of predictions whose `residuals` are y − ŷ. R² compares them with the mean of
    /// this `y`, and is negative if they do worse.
    ///
    /// ```
    /// use regression_lab::regression::Scores;
    ///
    /// // Σr² = 2 and Σ(y − ȳ)² = 8.
    /// let scores = Scores::new(&[0.0, 4.0], &[1.0, -1.0]);
    /// assert_eq!(scores.r2, Some(0.75));
    /// assert_eq!(scores.mse, Some(1.0));
    /// assert_eq!(scores.mae, Some(1.0));
    /// // Equal y have no variance to explain.
    /// assert_eq!(Scores::new(&[3.0, 3.0], &[1.0, -1.0]).r2, None);
    /// ```
    pub fn new(y: &[f64], residuals: &[f64]) -> Scores {
        let finite = |value: f64| value.is_finite().then_some(value);
        let Some(rmse) = root_mean_square(residuals) else {
            return Scores::default();
        };
        Scores {
            r2: finite(1.0 - (rmse / deviation(y)).powi(2)),
            mse: finite(rmse * rmse),
            rmse: Some(rmse),
            mae: finite(absolute_sum(residuals) / y.len() as f64),
        }
    }
}

/// The standard deviation, dividing by N.
pub fn deviation(values: &[f64]) -> f64 {
    spread_about(values, mean(values))
}

/// √(Σvalue² / N). `None` if there are no values, or it is not finite.
pub fn root_mean_square(values: &[f64]) -> Option<f64> {
    Some(spread_about(values, 0.0)).filter(|spread| spread.is_finite())
}

/// √(Σ(value − centre)² / N), rescaled if the squares would overflow or underflow.
fn spread_about(values: &[f64], centre: f64) -> f64 {
    let in_units_of = |scale: f64| {
        let inverse = scale.recip();
        let squares = sum_of(values, centre, |value| {
            let scaled = (value - centre) * inverse;
            scaled * scaled
        });
        scale * (squares / values.len() as f64).sqrt()
    };
    Some(in_units_of(1.0))
        .filter(|spread| (1e-140..1e140).contains(spread))
        .unwrap_or_else(|| in_units_of(largest_magnitude(values).max(1e-300)))
}
