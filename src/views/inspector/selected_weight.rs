//! Naming a weight, selecting it, and moving it by hand.

use crate::analysis::Study;
use crate::analysis::algebra::curve;
use crate::plot::{Ink, Mark, width};
use crate::regression::basis::{BasisFit, Units};
use crate::regression::vector::{add_scaled, difference};
use crate::regression::{Basis, Fit, Span, root_mean_square};
use crate::scene::{Action, Look, ViewEdit, settings};
use crate::text::number::{score, subscript};
use crate::views::block::Item;
use crate::views::report::Report;
use crate::views::slider::Slider;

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

pub fn weight_name(study: &Study, position: usize) -> String {
    format!("w{}", subscript(weight_index(study, position)))
}

/// Whether the weights on u differ from those on x.
pub fn has_weights_on_u(study: &Study) -> bool {
    match study.basis_model().basis {
        Basis::Polynomial { .. } => true,
        Basis::Shifted(_) | Basis::Terms(_) => false,
    }
}

pub fn weights_title(study: &Study) -> &'static str {
    if has_weights_on_u(study) {
        "Weights on u"
    } else {
        "Weights"
    }
}

/// The slider that moves a weight, with the curve that results. Returns the weights on u, as moved.
pub async fn move_by_hand(
    study: &Study,
    fit: &Fit,
    basis: &BasisFit,
    position: usize,
    out: &mut Report,
) -> Vec<f64> {
    let nudge = study.scene.views.weights.nudge;
    let reach = 2.0 * study.y_scale();
    let on_u = if has_weights_on_u(study) { " on u" } else { "" };
    let label = format!("Move {}{on_u} by", weight_name(study, position));
    out.slider(Slider::linear(&settings::NUDGE, nudge, Span::new(-reach, reach)).labelled(&label));

    let mut weights = basis.weights(Units::Scaled);
    if nudge == 0.0 {
        return weights;
    }
    weights[position] += nudge;
    let mut change = vec![0.0; weights.len()];
    change[position] = nudge;
    let shifts = curve(basis, &change, Units::Scaled, &study.points().x).await;
    let residuals = difference(fit.residuals().await, &shifts);
    out.text(&format!(
        "RMSE {} by hand, against {} as fitted.",
        score(root_mean_square(&residuals)),
        score(fit.scores().await.rmse)
    ));
    out.buttons(vec![Item::new("Put it back", ViewEdit::Nudge(0.0))]);
    if !study.scene.has_several_inputs() {
        let mut moved = fit.predict(&study.grid).await;
        add_scaled(
            &mut moved,
            1.0,
            &curve(basis, &change, Units::Scaled, &study.grid).await,
        );
        let paint = Ink::Mine.line(width::BOLD);
        out.overlay
            .over
            .push(Mark::labelled(&study.grid, &moved, paint, "By hand"));
    }
    weights
}
