//! Phrases about errors on unseen points.

use crate::scene::{CheckAgainst, ErrorMeasure};

pub fn unseen_name(against: CheckAgainst) -> &'static str {
    match against {
        CheckAgainst::LeaveOneOut => "left-out points",
        CheckAgainst::Folds => "held-out folds",
        CheckAgainst::Validation => "validation points",
        CheckAgainst::Test => "test points",
    }
}

/// What a curve does on `points`, where its error in `measure` is `size`.
pub fn errs_on(measure: ErrorMeasure, points: &str, size: &str) -> String {
    match measure {
        ErrorMeasure::Rmse => format!("misses {points} by {size}"),
        ErrorMeasure::Mse => format!("has an MSE of {size} on {points}"),
    }
}
