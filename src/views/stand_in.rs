//! A curve that a view draws in place of the models'. The scores and the equation are then its own.

use super::caption::WrittenEquation;
use super::charts::path_through;
use super::scorecard::{scored_roles, scores_on};
use crate::analysis::Study;
use crate::analysis::algebra::curve;
use crate::analysis::line::{heights, precision_of, residuals_of};
use crate::analysis::precision::Precision;
use crate::data::roles::{Role, Unseen};
use crate::export::Equation;
use crate::plot::{Ink, Point};
use crate::regression::ModelKind;
use crate::regression::basis::{BasisFit, Units};
use crate::regression::vector::difference;
use crate::regression::{Fit, Points, Scores};
use crate::scene::StraightLine;

/// A curve on the main plot, under the name that it has there.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredCurve {
    pub name: String,
    pub ink: Ink,
    pub training: Scores,
    /// On each role that has points and is not sealed.
    pub unseen: Vec<(Unseen, Scores)>,
}

impl ScoredCurve {
    /// The curve that has these `residuals` on any points.
    pub async fn new(
        study: &Study,
        name: &str,
        ink: Ink,
        precision: Precision,
        residuals: impl AsyncFn(&Points) -> Vec<f64>,
    ) -> ScoredCurve {
        let scores = async |points: &Points| {
            precision.clean_scores(Scores::new(&points.y, &residuals(points).await))
        };
        let mut unseen = Vec::new();
        for role in scored_roles(study) {
            unseen.push((role, scores(&study.sample.of(role).points).await));
        }
        ScoredCurve {
            name: name.into(),
            ink,
            training: scores(study.points()).await,
            unseen,
        }
    }

    pub async fn of_fit(study: &Study, name: &str, ink: Ink, fit: &Fit) -> ScoredCurve {
        let precision = study.precision();
        let mut unseen = Vec::new();
        for role in scored_roles(study) {
            let scores = scores_on(fit, study, role).await;
            unseen.push((role, precision.clean_scores(scores)));
        }
        ScoredCurve {
            name: name.into(),
            ink,
            training: precision.clean_scores(fit.scores().await),
            unseen,
        }
    }

    pub fn of_line(study: &Study, name: &str, ink: Ink, line: StraightLine) -> ScoredCurve {
        let on = |role| {
            let points = &study.sample.of(role).points;
            (role, line_scores(study, line, points))
        };
        ScoredCurve {
            name: name.into(),
            ink,
            training: line_scores(study, line, study.points()),
            unseen: scored_roles(study).into_iter().map(on).collect(),
        }
    }

    pub fn on(&self, role: Unseen) -> Scores {
        let found = self.unseen.iter().find(|(scored, _)| *scored == role);
        found.map_or(Scores::default(), |&(_, scores)| scores)
    }
}

/// The scores of a straight line on `points`, without rounding error.
pub fn line_scores(study: &Study, line: StraightLine, points: &Points) -> Scores {
    let precision = study.precision().plus(precision_of(line, points));
    precision.clean_scores(Scores::new(&points.y, &residuals_of(line, points)))
}

#[derive(Clone, Debug, PartialEq)]
pub struct StandIn {
    pub curve: ScoredCurve,
    /// One for each training point.
    pub residuals: Vec<f64>,
    /// Those of each role that is scored.
    unseen_residuals: Vec<(Unseen, Vec<f64>)>,
    /// Of its residuals.
    pub precision: Precision,
    /// From left to right, across the plot.
    pub path: Vec<Point>,
    /// `None` if its weights have overflowed.
    pub equation: Option<WrittenEquation>,
    /// The curve that it is drawn against, if there is one.
    pub rival: Option<ScoredCurve>,
}

impl StandIn {
    pub fn of_line(study: &Study, name: &str, ink: Ink, line: StraightLine) -> StandIn {
        let equation = Equation::of_line(line, study.points());
        let on = |role| (role, residuals_of(line, &study.sample.of(role).points));
        StandIn {
            curve: ScoredCurve::of_line(study, name, ink, line),
            residuals: residuals_of(line, study.points()),
            unseen_residuals: scored_roles(study).into_iter().map(on).collect(),
            precision: study.precision().plus(precision_of(line, study.points())),
            path: path_through(&study.grid, &heights(line, &study.grid)),
            equation: equation.map(|equation| WrittenEquation::new(study, &equation)),
            rival: None,
        }
    }

    /// The curve of any `weights` in the units of x, on the features of `fit`.
    pub async fn of_weights(
        study: &Study,
        name: &str,
        ink: Ink,
        fit: &BasisFit,
        weights: &[f64],
        precision: Precision,
    ) -> StandIn {
        let predict = async |x: &[f64]| curve(fit, weights, Units::Raw, x).await;
        let residuals = async |points: &Points| difference(&points.y, &predict(&points.x).await);
        let equation = Equation::with_weights(fit, weights, Units::Raw).await;
        StandIn {
            curve: ScoredCurve::new(study, name, ink, precision, &residuals).await,
            residuals: residuals(study.points()).await,
            unseen_residuals: on_scored_roles(study, &residuals).await,
            precision,
            path: path_through(&study.grid, &predict(&study.grid).await),
            equation: equation.map(|equation| WrittenEquation::new(study, &equation)),
            rival: None,
        }
    }

    /// The curve that `predict` gives, and that is drawn along `path`.
    pub async fn of_curve(
        study: &Study,
        name: &str,
        ink: Ink,
        predict: impl AsyncFn(&[f64]) -> Vec<f64>,
        path: Vec<Point>,
        equation: Option<Equation>,
    ) -> StandIn {
        let precision = study.precision();
        let residuals = async |points: &Points| difference(&points.y, &predict(&points.x).await);
        StandIn {
            curve: ScoredCurve::new(study, name, ink, precision, &residuals).await,
            residuals: residuals(study.points()).await,
            unseen_residuals: on_scored_roles(study, &residuals).await,
            precision,
            path,
            equation: equation.map(|equation| WrittenEquation::new(study, &equation)),
            rival: None,
        }
    }

    pub async fn of_fit(study: &Study, name: &str, ink: Ink, fit: &Fit) -> StandIn {
        let equation = Equation::of_fit(fit).await;
        let equation = equation.map(|equation| WrittenEquation::new(study, &equation));
        let residuals = async |points: &Points| fit.residuals_on(points).await;
        StandIn {
            curve: ScoredCurve::of_fit(study, name, ink, fit).await,
            residuals: fit.residuals().await.to_vec(),
            unseen_residuals: on_scored_roles(study, residuals).await,
            precision: study.precision(),
            path: path_through(&study.grid, &fit.predict(&study.grid).await),
            equation,
            rival: None,
        }
    }

    /// Empty for a role that is not scored.
    pub fn residuals_on(&self, role: Role) -> &[f64] {
        if role == Role::Training {
            return &self.residuals;
        }
        let mut scored = self.unseen_residuals.iter();
        let found = scored.find(|(unseen, _)| Role::from(*unseen) == role);
        found.map_or(&[], |(_, residuals)| residuals)
    }
}

async fn on_scored_roles(
    study: &Study,
    residuals: impl AsyncFn(&Points) -> Vec<f64>,
) -> Vec<(Unseen, Vec<f64>)> {
    let mut all = Vec::new();
    for role in scored_roles(study) {
        all.push((role, residuals(&study.sample.of(role).points).await));
    }
    all
}

/// The start of a sentence that says which fit is pinned and exported while another curve is drawn.
pub fn what_is_kept(study: &Study) -> String {
    let fit = match study.focus() {
        ModelKind::Basis => "basis",
        ModelKind::Local => "local",
    };
    format!("Pin fit and the Python and R exports take the {fit} fit")
}
