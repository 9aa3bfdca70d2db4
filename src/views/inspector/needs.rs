//! Checking what a view needs before it can show anything.

use super::view::{Need, Shown};
use super::ways_out::USE_LINE;
use super::ways_out::{
    USE_CUBIC, obstacle, plain_least_squares, unfittable, use_sample_data, use_squared_loss,
};
use crate::analysis::Study;
use crate::data::roles::Role;
use crate::regression::formula::Expression;
use crate::regression::{Fit, Model, ModelKind};
use crate::scene::{Action, BasisKind, DataEdit, Knob, ModelEdit, settings};
use crate::text::words::listed;
use crate::views::control;
use crate::views::report::Obstacle;
use std::rc::Rc;

pub async fn check(need: Need, study: &Study) -> Shown {
    match need {
        Need::OneInput => one_input(study),
        Need::Points(least) => points(study, least),
        Need::Revealed => revealed(study),
        Need::Fit => fit(study).await.map(drop),
        Need::BasisFit => basis_fit(study).await.map(drop),
        Need::NoOffset => no_offset(study),
        Need::LeastSquares => least_squares(study).await.map(drop),
    }
}

pub fn one_input(study: &Study) -> Shown {
    let data = &study.scene.data;
    if !study.scene.has_several_inputs() {
        return Ok(());
    }
    let ungrouped = DataEdit::Categories(Vec::new());
    if !study.scene.is_projected() {
        let names = data.category_names();
        let reason = format!(
            "This view needs one input; the model also has {}.",
            listed(&names)
        );
        let way_out = if names.len() == 1 {
            "Remove the category"
        } else {
            "Remove the categories"
        };
        return Err(obstacle(&reason, way_out, ungrouped));
    }
    let reason = format!(
        "This view needs one input; the model has {}.",
        data.inputs.len() + data.categories.len()
    );
    let keep_first = DataEdit::Columns {
        inputs: vec![data.inputs[0]],
        output: data.output,
    };
    let mut action = Action::from(keep_first).and(ungrouped);
    let formula = study.settings.formula.formula();
    let needs_others = |read: &Expression| read.inputs.iter().any(|&input| input > 0);
    if study.settings.basis == BasisKind::Formula
        && formula.meaning.as_ref().is_ok_and(needs_others)
    {
        action = action.and(USE_LINE);
        return Err(obstacle(&reason, "Fit a line to the first input", action));
    }
    Err(obstacle(&reason, "Keep the first input only", action))
}

/// Whether to suggest clicking the plot to add points.
pub fn invites_clicks(study: &Study) -> bool {
    let scene = &study.scene;
    !scene.data.is_observed() && !scene.has_several_inputs() && !scene.locked
}

fn points(study: &Study, least: usize) -> Shown {
    if study.points().len() >= least {
        return Ok(());
    }
    let reason = match (invites_clicks(study), least) {
        (true, 1) => "Click the plot to add points.".into(),
        (true, _) => format!("This needs at least {least} points. Click the plot to add some."),
        (false, 1) => "There are no training points.".into(),
        (false, _) => format!("This needs at least {least} training points."),
    };
    Err(use_sample_data(&reason))
}

pub fn revealed(study: &Study) -> Shown {
    let plot = &study.scene.plot;
    if plot.hide_fit || plot.hide_scores {
        let reason = "This view would give away what is hidden.";
        return Err(obstacle(reason, "Reveal", Action::conceal(false)));
    }
    Ok(())
}

/// To be checked before anything is scored on the test points.
pub fn unsealed_test_set(study: &Study) -> Shown {
    if study.scene.seals(Role::Test) {
        let reason = "The test points are still hidden.";
        return Err(obstacle(
            reason,
            "Reveal them",
            settings::SHOW_TEST.set(true),
        ));
    }
    Ok(())
}

/// The model in focus is no nonlinear formula.
pub fn linear_in_weights(study: &Study) -> Shown {
    if study.model().is_nonlinear() {
        let reason = "This view needs a model that is linear in its weights. This formula is not: it has no fixed design matrix, and its predictions are no fixed mix of the y.";
        return Err(obstacle(reason, "Use a cubic", USE_CUBIC));
    }
    Ok(())
}

pub fn no_offset(study: &Study) -> Shown {
    if study.focus() == ModelKind::Basis && study.basis_model().has_offset() {
        let reason = "This view takes ŷ to be Φw. This formula also has a part with no weight, which the lab takes from y first. Give that part a weight to see it here.";
        return Err(obstacle(reason, "Use a cubic", USE_CUBIC));
    }
    Ok(())
}

/// The knob that the error and bias–variance curves run over.
pub fn swept_knob(study: &Study) -> Result<Knob, Obstacle> {
    // A nonlinear formula has no knob, and is tried as it stands: with a ridge of 0.
    if study.model().is_nonlinear() {
        return Ok(Knob::Ridge);
    }
    let reason = "Fixed terms under absolute loss have no setting to vary.";
    control::swept_knob(study).ok_or_else(|| use_squared_loss(reason))
}

/// The training points under `model`.
pub async fn fit_with(study: &Study, model: Model) -> Result<Rc<Fit>, Obstacle> {
    let fitted = study.fit_with(model).await;
    fitted.map_err(|error| unfittable(study, error))
}

/// The fit of one of the two models, whichever is in focus.
pub async fn fit_of(study: &Study, kind: ModelKind) -> Result<Rc<Fit>, Obstacle> {
    let fitted = study.fit(kind).await;
    fitted.map_err(|error| unfittable(study, error))
}

/// The fit in focus.
pub async fn fit(study: &Study) -> Result<Rc<Fit>, Obstacle> {
    points(study, 1)?;
    revealed(study)?;
    fit_of(study, study.focus()).await
}

/// The fit in focus, which must be the basis fit and have weights.
pub async fn basis_fit(study: &Study) -> Result<Rc<Fit>, Obstacle> {
    match study.focus() {
        ModelKind::Basis => {}
        ModelKind::Local => {
            return Err(obstacle(
                &format!(
                    "This view is about the basis fit. {} has no one set of weights.",
                    study.settings.name(ModelKind::Local)
                ),
                "Focus the basis fit",
                ModelEdit::Focus(ModelKind::Basis),
            ));
        }
    }
    linear_in_weights(study)?;
    if study.basis_model().weight_count_on(study.points()) == 0 {
        let reason = "This model has no weights.";
        if study.basis_model().formula().is_some() {
            fit(study).await?;
            return Err(obstacle(reason, "Use a cubic", USE_CUBIC));
        }
        return Err(obstacle(
            reason,
            "Add an intercept",
            ModelEdit::Intercept(true),
        ));
    }
    fit(study).await
}

/// The basis fit, which must be ordinary least squares.
pub async fn least_squares(study: &Study) -> Result<Rc<Fit>, Obstacle> {
    // This comes first because its button also brings the basis fit into focus.
    if !study.basis_model().is_ordinary_least_squares() {
        let reason = "This view is about least squares without a penalty.";
        return Err(obstacle(
            reason,
            "Use plain least squares",
            plain_least_squares(),
        ));
    }
    basis_fit(study).await
}
