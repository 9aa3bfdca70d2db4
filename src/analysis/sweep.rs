//! Training error and error on unseen points, as one setting varies.

use super::family::Family;
use crate::pace;
use crate::regression::{Fit, Model, Points, root_mean_square};
use crate::scene::{CheckAgainst, Knob};
use std::cell::RefCell;
use std::rc::Rc;

/// Everything that a sweep depends on, besides the data.
#[derive(PartialEq)]
pub struct SweepPlan {
    /// With the knob at 1, wherever it stands.
    pub model: Model,
    pub knob: Knob,
    pub values: Vec<f64>,
    pub against: CheckAgainst,
    pub folds: usize,
}

/// RMSEs at one value of the knob. NaN stands for a fit that could not be made.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub value: f64,
    pub df: f64,
    pub training: f64,
    pub unseen: f64,
}

/// How the error on unseen points is measured.
pub(super) enum Examiner {
    LeaveOneOut,
    /// For each fold, the fits without it and its own points.
    Folds(Vec<(Family, Points)>),
    Points(Rc<Points>),
}

impl Examiner {
    pub async fn assess(&self, value: f64, fit: Option<&Fit>) -> Trial {
        let mut trial = Trial {
            value,
            df: f64::NAN,
            training: f64::NAN,
            unseen: f64::NAN,
        };
        if let Some(fit) = fit {
            trial.unseen = self.unseen_error(value, fit).await.unwrap_or(f64::NAN);
            trial.df = fit.df().await.unwrap_or(f64::NAN);
            trial.training = fit.scores().await.rmse.unwrap_or(f64::NAN);
            // Even a tiny fit has overheads that its arithmetic does not show.
            pace::spend(20_000).await;
        }
        trial
    }

    async fn unseen_error(&self, value: f64, fit: &Fit) -> Option<f64> {
        match self {
            Examiner::LeaveOneOut => fit.leave_one_out().await.ok(),
            Examiner::Points(points) => root_mean_square(&fit.residuals_on(points).await),
            Examiner::Folds(folds) => {
                let mut residuals = Vec::new();
                for (outside, inside) in folds {
                    residuals.extend(outside.fit(value).await.ok()?.residuals_on(inside).await);
                }
                root_mean_square(&residuals)
            }
        }
    }
}

/// A sweep keeps the trials that it has finished, so work resumes where it was dropped.
pub struct Sweep {
    pub(super) family: Family,
    pub(super) examiner: Examiner,
    pub(super) trials: RefCell<Vec<Trial>>,
}
