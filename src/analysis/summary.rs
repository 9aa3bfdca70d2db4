//! The textbook summary of ordinary least squares: a t test and an interval for each weight, and
//! the F test of them all.
//!
//! F and adjusted R² compare the fit with a baseline. That is the mean of y or, without an
//! intercept, ŷ = 0, as in R's `summary.lm`.

use super::bands::LEVEL;
use super::precision::Precision;
use crate::regression::basis::{BasisFit, Health, Units};
use crate::regression::formula::NonlinearFit;
use crate::regression::student::critical_t;
use crate::regression::tails::{two_sided_t, upper_f};
use crate::regression::vector::{all_finite, largest_magnitude, mean};
use crate::regression::{deviation, root_mean_square};

/// One weight, tested against 0.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub weight: f64,
    pub standard_error: f64,
    pub t: f64,
    /// Two-sided.
    pub p: f64,
    pub low: f64,
    pub high: f64,
}

/// The test that every weight but the intercept is 0.
#[derive(Clone, Copy, Debug)]
pub struct FTest {
    pub f: f64,
    pub p: f64,
    /// The number of weights tested.
    pub tested: usize,
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub estimates: Vec<Estimate>,
    /// The residual standard deviation.
    pub s: f64,
    /// Points less weights.
    pub freedom: usize,
    /// Measured from the baseline, so it differs from the scores' R² without an intercept.
    pub r2: f64,
    pub adjusted_r2: f64,
    /// `None` if the intercept is the only weight, and for a nonlinear formula.
    pub f_test: Option<FTest>,
}

/// Why a fit has no summary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoSummary {
    NotOrdinaryLeastSquares,
    /// There are no more points than weights.
    NoFreedom,
    Singular,
    IllConditioned,
    /// The residuals are only rounding error, so t would divide by 0.
    ExactFit,
    OutOfRange,
}

impl Summary {
    /// In the units of x, and to the last digits, at the price of another pass over the points.
    /// The fit counts as exact only if its residuals are within the rounding of y itself.
    pub async fn refined(fit: &BasisFit) -> Result<Summary, NoSummary> {
        let (weights, residuals) = fit.refined_solution(Units::Raw).await;
        let of_y = Precision::of_terms(largest_magnitude(&fit.points().y));
        let of_fit = Precision::of_residuals(fit.points());
        let precision = Precision::new(of_y.error.min(of_fit.error));
        Summary::new(fit, &weights, Units::Raw, &residuals, precision)
    }

    /// From the tangent at the fit, and so approximate. There is no F test, since the formula need
    /// not include a constant. R² is measured from the mean.
    pub async fn of_nonlinear(
        fit: &NonlinearFit,
        residuals: &[f64],
        precision: Precision,
    ) -> Result<Summary, NoSummary> {
        let freedom = residuals.len().saturating_sub(fit.weights().len());
        let rmse = root_mean_square(residuals).ok_or(NoSummary::OutOfRange)?;
        if freedom == 0 {
            return Err(NoSummary::NoFreedom);
        }
        if precision.hides(rmse) {
            return Err(NoSummary::ExactFit);
        }
        let s = fit
            .noise_estimate(residuals)
            .await
            .ok_or(NoSummary::Singular)?;
        let unexplained = (rmse / deviation(&fit.points().y)).powi(2);
        if !unexplained.is_finite() {
            return Err(NoSummary::OutOfRange);
        }
        Ok(Summary {
            estimates: estimates(fit.weights(), fit.standard_errors(residuals).await, freedom)?,
            s,
            freedom,
            r2: 1.0 - unexplained,
            adjusted_r2: 1.0 - unexplained * (residuals.len() - 1) as f64 / freedom as f64,
            f_test: None,
        })
    }

    /// From the `fit`'s `weights` in `units`, and its `residuals` with their `precision`.
    pub fn new(
        fit: &BasisFit,
        weights: &[f64],
        units: Units,
        residuals: &[f64],
        precision: Precision,
    ) -> Result<Summary, NoSummary> {
        let s = noise(fit, residuals, precision)?;
        let freedom = residuals.len() - weights.len();
        let errors = fit.standard_errors(residuals, units);
        let estimates = estimates(weights, errors, freedom)?;

        let tested = weights.len() - usize::from(fit.layout().model.intercept);
        let explained = match tested {
            0 => 0.0,
            _ => explained_squares(fit, residuals, s).ok_or(NoSummary::OutOfRange)?,
        };
        let total = explained + freedom as f64;
        let f_test = (tested > 0).then(|| {
            let f = explained / tested as f64;
            let p = upper_f(f, tested, freedom);
            FTest { f, p, tested }
        });
        Ok(Summary {
            estimates,
            s,
            freedom,
            r2: explained / total,
            adjusted_r2: (explained - tested as f64) / total,
            f_test,
        })
    }
}

fn estimates(
    weights: &[f64],
    errors: Option<Vec<f64>>,
    freedom: usize,
) -> Result<Vec<Estimate>, NoSummary> {
    let critical = critical_t(LEVEL, freedom);
    let estimate = |(&weight, standard_error): (&f64, f64)| {
        let t = weight / standard_error;
        let low = weight - critical * standard_error;
        let high = weight + critical * standard_error;
        all_finite(&[t, low, high]).then(|| Estimate {
            weight,
            standard_error,
            t,
            p: two_sided_t(t, freedom),
            low,
            high,
        })
    };
    errors
        .and_then(|errors| weights.iter().zip(errors).map(estimate).collect())
        .ok_or(NoSummary::OutOfRange)
}

/// The residual standard deviation s, if tests can rest on it.
pub fn noise(fit: &BasisFit, residuals: &[f64], precision: Precision) -> Result<f64, NoSummary> {
    if !fit.is_plain() {
        return Err(NoSummary::NotOrdinaryLeastSquares);
    }
    if residuals.len() <= fit.layout().weight_count() {
        return Err(NoSummary::NoFreedom);
    }
    match fit.health() {
        Health::Ordinary => {}
        Health::ManyExactFits => return Err(NoSummary::Singular),
        Health::IllConditioned => return Err(NoSummary::IllConditioned),
    }
    if root_mean_square(residuals).is_some_and(|rmse| precision.hides(rmse)) {
        return Err(NoSummary::ExactFit);
    }
    fit.noise_estimate(residuals).ok_or(NoSummary::OutOfRange)
}

/// Σ(ŷ − baseline)² / s². It is summed directly, since SST − SSE cancels when the fit explains little.
fn explained_squares(fit: &BasisFit, residuals: &[f64], s: f64) -> Option<f64> {
    let y = &fit.targets().y;
    let has_intercept = fit.layout().model.intercept;
    let baseline = if has_intercept { mean(y) } else { 0.0 };
    let square = |(y, residual): (&f64, &f64)| ((y - baseline - residual) / s).powi(2);
    Some(y.iter().zip(residuals).map(square).sum::<f64>()).filter(|sum| sum.is_finite())
}
