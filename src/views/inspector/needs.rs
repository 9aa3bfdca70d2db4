//! What a view needs before it can show anything.

use super::Shown;
use crate::analysis::Study;
use crate::regression::{Basis, Fit, Model, Settings};
use crate::scene::Action;
use std::rc::Rc;

pub const STRAIGHT_LINE: &str = "basis=poly&degree=1&intercept=1&ridge=0&loss=squared";

/// Why a view does not apply, and a button's label and action that lead to where it does.
pub struct Obstacle {
    pub reason: String,
    pub way_out: Option<(&'static str, Action)>,
}

impl From<String> for Obstacle {
    fn from(reason: String) -> Obstacle {
        Obstacle {
            reason,
            way_out: Some((
                "Use a cubic",
                Action::apply("basis=poly&degree=3&products=0&intercept=1&ridge=0&loss=squared"),
            )),
        }
    }
}

pub fn obstacle(reason: &str, label: &'static str, settings: &str) -> Obstacle {
    Obstacle {
        reason: reason.into(),
        way_out: Some((label, Action::apply(settings))),
    }
}

pub fn require(condition: bool, reason: &str, label: &'static str, settings: &str) -> Shown {
    if condition {
        Ok(())
    } else {
        Err(obstacle(reason, label, settings))
    }
}

pub fn points(study: &Study, least: usize) -> Shown {
    let reason = if least > 1 {
        format!("This needs at least {least} points. Click the plot to add some.")
    } else {
        "Click the plot to add points.".into()
    };
    require(
        study.points().len() >= least,
        &reason,
        "Use sample data",
        "curve=sine&n=15&test_share=0",
    )
}

pub fn one_input(study: &Study) -> Shown {
    let data = &study.scene.data;
    match data.inputs.len() {
        1 => Ok(()),
        count => Err(Obstacle {
            reason: format!("This view needs one input; the model has {count}."),
            way_out: Some((
                "Keep the first input only",
                Action::Columns(vec![data.inputs[0]], data.output),
            )),
        }),
    }
}

pub fn revealed(study: &Study) -> Shown {
    require(
        !study.scene.hide_fit && !study.scene.hide_scores,
        "This view would give away what is hidden.",
        "Reveal",
        "hide_fit=0&hide_scores=0",
    )
}

/// The fit in focus.
pub async fn fit(study: &Study) -> Result<Rc<Fit>, Obstacle> {
    points(study, 1)?;
    revealed(study)?;
    Ok(study.fit(study.focus()).await?)
}

/// The fit in focus, which must be the basis fit and have weights.
pub async fn basis_fit(study: &Study) -> Result<Rc<Fit>, Obstacle> {
    require(
        study.focus() == Model::Basis,
        "This view is about the basis fit. LWR has no one set of weights.",
        "Focus the basis fit",
        "model=basis",
    )?;
    require(
        study.settings.weight_count(study.points().inputs) > 0,
        "This model has no weights.",
        "Add an intercept",
        "intercept=1",
    )?;
    fit(study).await
}

pub async fn least_squares(study: &Study) -> Result<Rc<Fit>, Obstacle> {
    let fit = basis_fit(study).await?;
    require(
        fit.basis().is_some_and(|basis| basis.is_plain()),
        "This view is about least squares without ridge.",
        "Use plain least squares",
        "ridge=0&loss=squared",
    )?;
    Ok(fit)
}

pub fn is_straight_line(settings: &Settings) -> bool {
    settings.basis == Basis::Polynomial && settings.degree == 1 && settings.intercept
}
