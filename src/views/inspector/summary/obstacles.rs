//! Why a fit has no summary, and the way to one that has.

use crate::analysis::Study;
use crate::analysis::summary::{NoSummary, noise};
use crate::data::recipe::Recipe;
use crate::regression::{BasisModel, Model, ModelKind};
use crate::scene::LocalKind;
use crate::scene::ModelEdit;
use crate::text::number::counted;
use crate::views::groups::thin_level;
use crate::views::inspector::needs;
use crate::views::inspector::view::Shown;
use crate::views::inspector::ways_out::{USE_LINE, load_generated, obstacle, plain_least_squares};
use crate::views::report::Obstacle;

pub fn check_model(study: &Study) -> Shown {
    let model = study.basis_model();
    let reason = match study.focus() {
        ModelKind::Local => {
            let reason = match study.settings.local {
                LocalKind::Lwr => {
                    "LWR fits a new line at every x, so it has no one set of weights to test."
                }
                LocalKind::Neighbours => {
                    "kNN takes a mean of nearby points, so it has no weights to test."
                }
            };
            let focus = ModelEdit::Focus(ModelKind::Basis);
            return Err(obstacle(reason, "Focus the basis fit", focus));
        }
        ModelKind::Basis if model.is_ordinary_least_squares() || model.is_nonlinear() => {
            return Ok(());
        }
        ModelKind::Basis if model.is_linear_in_y() => {
            "Ridge biases the weights towards 0 on purpose, so the usual standard errors, p-values and intervals do not hold."
        }
        ModelKind::Basis if model.lasso() > 0.0 => {
            "The lasso shrinks the weights, and lets the data choose which to keep, so the usual standard errors, p-values and intervals do not hold."
        }
        ModelKind::Basis => {
            "These standard errors, p-values and intervals are derived for squared loss, and do not hold for absolute loss."
        }
    };
    let way_out = "Use plain least squares";
    Err(obstacle(reason, way_out, plain_least_squares()))
}

pub async fn no_summary(study: &Study, reason: NoSummary) -> Obstacle {
    let mut reason = sentence(study, reason);
    if let Ok(fit) = study.fit(ModelKind::Basis).await
        && let Some(thin) = fit.basis().and_then(|fit| thin_level(study, fit.layout()))
    {
        reason = format!("{thin} So the weights have no standard errors.");
    }
    if has_testable_line(study).await {
        let way_out = if study.points().indicators > 0 {
            "Use parallel lines"
        } else {
            "Use a straight line"
        };
        return obstacle(&reason, way_out, USE_LINE);
    }
    if let Err(fewer_inputs) = needs::one_input(study) {
        return obstacle(&reason, fewer_inputs.way_out, fewer_inputs.action);
    }
    let sample = load_generated(Recipe::DEFAULT).and(USE_LINE);
    obstacle(&reason, "Use sample data", sample)
}

async fn has_testable_line(study: &Study) -> bool {
    let present = BasisModel {
        domain: None,
        ..study.basis_model()
    };
    if present == BasisModel::LINE {
        return false;
    }
    let Ok(line) = study.fit_with(Model::Basis(BasisModel::LINE)).await else {
        return false;
    };
    let residuals = line.residuals().await;
    line.basis()
        .is_some_and(|line| noise(line, residuals, study.precision()).is_ok())
}

fn sentence(study: &Study, reason: NoSummary) -> String {
    let points = study.points();
    match reason {
        NoSummary::NotOrdinaryLeastSquares => "A summary needs least squares without a penalty.".into(),
        NoSummary::NoFreedom => format!(
            "A summary needs more points than weights, so that some are left to measure the noise with. This fit has {} and {}.",
            counted(points.len(), "point"),
            counted(study.basis_model().weight_count_on(points), "weight"),
        ),
        NoSummary::Singular if study.model().is_nonlinear() => "The search did not end at a minimum that settles every weight, so the weights have no standard errors.".into(),
        NoSummary::Singular => "These points do not settle every weight: other weights fit them just as well. So the weights have no standard errors.".into(),
        NoSummary::IllConditioned => "On these points some terms are combinations of the others, exactly or very nearly. So the points do not settle every weight, and standard errors cannot be trusted.".into(),
        NoSummary::ExactFit => "The fit passes through every point, to within rounding. With no noise to measure, t and p are undefined.".into(),
        NoSummary::OutOfRange => "The standard errors are too large or too small to compute in these units.".into(),
    }
}
