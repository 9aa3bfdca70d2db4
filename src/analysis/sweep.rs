//! Training error and error on unseen points, as one setting varies.

use super::family::Family;
use super::precision::clean_unseen;
use crate::pace;
use crate::regression::vector::mean;
use crate::regression::{Fit, FitError, Model, Points, Span, deviation, root_mean_square};
use crate::scene::{CheckAgainst, Knob};
use std::cell::RefCell;
use std::rc::Rc;

/// Everything that a sweep depends on, besides the data.
#[derive(Clone, PartialEq)]
pub struct SweepPlan {
    /// With the knob at 1, wherever it stands.
    pub model: Model,
    pub knob: Knob,
    pub values: Vec<f64>,
    pub against: CheckAgainst,
    pub folds: usize,
}

/// One model's errors, as RMSEs. Each is `None` where it is undefined, or there is no fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// Of the knob that was turned to reach it.
    pub value: f64,
    pub model: Model,
    pub df: Option<f64>,
    /// The degrees of freedom, or the number of weights where they are undefined.
    pub flexibility: Option<f64>,
    /// The variance of the curve in units of the noise's, averaged over the x where new points fall.
    /// It is about df/N, and far more where the curve swings between or beyond the points.
    pub sensitivity: f64,
    pub training: Option<f64>,
    pub unseen: Option<f64>,
    /// Why leave-one-out gave no error.
    pub withheld: Option<FitError>,
    /// Under k-fold, the standard error of the unseen MSE, as a fraction of it.
    pub relative_standard_error: Option<f64>,
}

impl Trial {
    /// The unseen RMSE with its MSE moved by this many standard errors.
    pub fn unseen_moved_by(&self, standard_errors: f64) -> Option<f64> {
        let factor = 1.0 + standard_errors * self.relative_standard_error?;
        Some(self.unseen? * factor.max(0.0).sqrt())
    }
}

/// How the error on unseen points is measured.
pub(super) enum Examiner {
    LeaveOneOut,
    /// For each fold, the fits without it and its own points.
    Folds(Vec<(Family, Points)>),
    Points(Rc<Points>),
}

impl Examiner {
    pub async fn assess(&self, value: f64, model: Model, fit: Option<&Fit>, new_x: Span) -> Trial {
        let mut trial = Trial {
            value,
            model,
            df: None,
            flexibility: None,
            sensitivity: f64::INFINITY,
            training: None,
            unseen: None,
            withheld: None,
            relative_standard_error: None,
        };
        let Some(fit) = fit else {
            return trial;
        };
        match self {
            Examiner::LeaveOneOut => match fit.leave_one_out().await {
                Ok(rmse) => trial.unseen = Some(rmse),
                Err(error) => trial.withheld = Some(error),
            },
            Examiner::Points(points) => {
                trial.unseen = root_mean_square(&fit.residuals_on(points).await)
            }
            Examiner::Folds(folds) => {
                if let Some(residuals) = residuals_by_fold(folds, value).await {
                    trial.unseen = root_mean_square(&residuals.concat());
                    trial.relative_standard_error = trial
                        .unseen
                        .and_then(|rmse| relative_standard_error(&residuals, rmse));
                }
            }
        }
        if let Some(rmse) = trial.unseen {
            trial.unseen = Some(clean_unseen(fit, rmse).await);
        }
        let weights = fit.weight_count().map(|count| count as f64);
        trial.df = fit.df().await;
        trial.flexibility = trial.df.or(weights);
        trial.sensitivity = sensitivity(fit, trial.flexibility, new_x).await;
        trial.training = fit.scores().await.rmse;
        // Even a tiny fit has overheads that its arithmetic does not show.
        pace::spend(20_000).await;
        trial
    }
}

/// With more points than this, or several inputs, the sensitivity is taken to be df/N.
const FEW_POINTS: usize = 200;
/// It is averaged over the middles of this many equal parts of the range.
const PLACES: usize = 50;

/// Under absolute loss, that of least squares on the same basis stands in.
async fn sensitivity(fit: &Fit, flexibility: Option<f64>, new_x: Span) -> f64 {
    let points = fit.points();
    if points.inputs > 1 || points.len() > FEW_POINTS {
        return flexibility.unwrap_or(f64::INFINITY) / points.len() as f64;
    }
    let places = new_x.padded(-0.5 / PLACES as f64).grid(PLACES);
    let mut variances = match fit.basis() {
        Some(basis) => basis.variance_factors(&places).await,
        None => fit.variance_factors(&places).await.unwrap_or_default(),
    };
    // A term can be undefined between the points.
    variances.retain(|variance| !variance.is_nan());
    if variances.is_empty() {
        f64::INFINITY
    } else {
        mean(&variances)
    }
}

async fn residuals_by_fold(folds: &[(Family, Points)], value: f64) -> Option<Vec<Vec<f64>>> {
    let mut residuals = Vec::new();
    for (outside, inside) in folds {
        residuals.push(outside.fit(value).await.ok()?.residuals_on(inside).await);
    }
    Some(residuals)
}

/// The sample standard deviation of the k folds' MSEs over √k (Hastie, Tibshirani and Friedman, §7.10),
/// in units of the pooled MSE, `rmse`².
fn relative_standard_error(residuals: &[Vec<f64>], rmse: f64) -> Option<f64> {
    let relative_mse = |fold: &Vec<f64>| Some((root_mean_square(fold)? / rmse).powi(2));
    let mses: Vec<f64> = residuals.iter().map(relative_mse).collect::<Option<_>>()?;
    Some(deviation(&mses) / (mses.len() as f64 - 1.0).sqrt()).filter(|error| error.is_finite())
}

/// What a sweep makes its trials with. It can be as large as the data several times over.
pub(super) struct Apparatus {
    pub family: Family,
    pub examiner: Examiner,
}

/// A sweep keeps the trials that it has finished, so work resumes where it was dropped.
#[derive(Default)]
pub struct Sweep {
    /// Only while there are trials to be made.
    pub(super) apparatus: RefCell<Option<Rc<Apparatus>>>,
    pub(super) trials: RefCell<Vec<Trial>>,
}
