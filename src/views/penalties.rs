//! The controls of the penalties, and the words for them.

use super::block::Style;
use super::blocks::Blocks;
use super::charts::knob_text;
use super::control;
use super::input::Entry;
use crate::analysis::Study;
use crate::regression::{BasisModel, Penalised};
use crate::scene::{Knob, settings};

pub const SQUARED_LOSS_ONLY: &str = "Ridge and the lasso apply to squared loss only.";

pub fn controls(study: &Study, out: &mut Blocks) {
    let scene = &study.scene;
    control::knob(study, Knob::Ridge, out);
    out.entry(Entry::logarithm(
        &settings::RIDGE,
        "ln_ridge",
        "or ln λ",
        scene,
    ));
    control::knob(study, Knob::Lasso, out);
    out.entry(Entry::logarithm(
        &settings::LASSO,
        "ln_lasso",
        "or ln λ₁",
        scene,
    ));
    let model = study.basis_model();
    if model.basis.degree().is_some() || model.products {
        out.choice(&settings::PENALISED, Style::Menu);
    } else {
        // Only a polynomial has a u, so here the weights on u are the raw ones.
        let chosen = match study.settings.penalised {
            Penalised::Scaled => Penalised::Raw,
            other => other,
        };
        let offered = [Penalised::Raw, Penalised::Standardised];
        out.choice_among(&settings::PENALISED, Style::Menu, chosen, &offered);
    }
    if study.settings.ridge > 0.0 || study.settings.lasso > 0.0 {
        out.aside(meaning(study));
    }
}

/// What the choice of penalised weights comes to for this model.
pub fn meaning(study: &Study) -> &'static str {
    let model = study.basis_model();
    let has_powers =
        model.basis.degree().is_some() || (model.products && study.points().measured() > 1);
    match (study.settings.penalised, has_powers) {
        (Penalised::Scaled | Penalised::Raw, _) if model.formula().is_some() => {
            "A formula is not rescaled, so the penalty is on its weights as typed."
        }
        (Penalised::Scaled, true) => {
            "u is x rescaled by the domain, so its units do not affect the penalty."
        }
        (Penalised::Raw, true) => {
            "The penalty is on the weights on powers of x, as in Bishop’s book, so it depends on the units of x."
        }
        (Penalised::Scaled | Penalised::Raw, false) => {
            "This basis is not rescaled, so its weights on u are its raw weights."
        }
        (Penalised::Standardised, _) => {
            "Each feature is first divided by its standard deviation, as in glmnet."
        }
    }
}

/// "λ = 0.1", "λ₁ = 2" and "on raw weights", as far as they apply.
pub fn parts(model: &BasisModel) -> Vec<String> {
    described(model, "", "")
}

/// The same with each penalty's name.
pub fn in_force(model: &BasisModel) -> Vec<String> {
    described(model, "ridge ", "lasso ")
}

fn described(model: &BasisModel, ridge: &str, lasso: &str) -> Vec<String> {
    let all = [
        (ridge, Knob::Ridge, model.ridge()),
        (lasso, Knob::Lasso, model.lasso()),
    ];
    let used = all.into_iter().filter(|&(_, _, value)| value > 0.0);
    let mut parts =
        Vec::from_iter(used.map(|(name, knob, value)| format!("{name}{}", knob_text(knob, value))));
    if let Some(last) = parts.last_mut() {
        *last += match model.penalty.on() {
            Penalised::Scaled => "",
            Penalised::Raw => " on raw weights",
            Penalised::Standardised => " on standardised weights",
        };
    }
    parts
}
