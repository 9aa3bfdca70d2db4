//! Naming a weight, and selecting it.

use crate::analysis::Study;
use crate::export::formula::Dialect;
use crate::regression::basis::BasisFit;
use crate::scene::{Action, Look};
use crate::text::number::subscript;

pub fn selected_weight(study: &Study, fit: &BasisFit) -> Option<usize> {
    let selected = study.scene.views.weights.selected;
    selected.filter(|&position| position < fit.layout().weight_count())
}

/// Selects a weight, or lets go of it if it is selected.
pub fn toggle_weight(study: &Study, position: usize) -> Action {
    let is_selected = study.scene.views.weights.selected == Some(position);
    Look::SelectWeight((!is_selected).then_some(position)).into()
}

/// The j of wⱼ. It is 0 only for the intercept.
pub fn weight_index(study: &Study, position: usize) -> usize {
    if study.settings.intercept {
        position
    } else {
        position + 1
    }
}

/// In a formula, its own letter.
pub fn weight_name(study: &Study, position: usize) -> String {
    let model = study.basis_model();
    let Some(expression) = model.formula().and_then(|formula| formula.linear()) else {
        return format!("w{}", subscript(weight_index(study, position)));
    };
    match expression.intercept_first().get(position) {
        Some(&weight) => Dialect::Shown.symbol(&expression.weights[weight]).text,
        None => format!("shift {}", position + 1 - expression.weights.len()),
    }
}
