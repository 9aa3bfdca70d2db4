//! The normal equation derived step by step, with the gradient's live value.

use super::abridge::abridged;
use super::by_hand::move_by_hand;
use super::needs;
use super::selected_weight::{has_weights_on_u, selected_weight, toggle_weight, weight_name};
use super::view::{Shown, Tab, View};
use crate::analysis::Study;
use crate::analysis::algebra::gradient;
use crate::regression::basis::BasisFit;
use crate::regression::vector::largest_magnitude;
use crate::scene::{Method, ViewEdit, settings};
use crate::text::number::short;
use crate::views::block::{Block, Item, Style, TextTable};
use crate::views::report::Report;

/// The steps can be read under any model; only the gradient below them needs least squares.
pub static VIEW: View = View {
    tab: Tab::Algebra,
    title: "Where the normal equation comes from",
    needs: &[],
    show: |study, out| Box::pin(show(study, out)),
};

const MOST_WEIGHTS: usize = 6;

/// The steps of a method as HTML, from `derivations/*.md`.
fn steps_of(method: Method) -> &'static [&'static str] {
    static STEPS: [&[&str]; 2] = include!(concat!(env!("OUT_DIR"), "/derivations.rs"));
    let [calculus, traces] = STEPS;
    match method {
        Method::Calculus => calculus,
        Method::Traces => traces,
    }
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    show_steps(study, out);
    let fit = needs::least_squares(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let position = selected_weight(study, basis).unwrap_or(0);
    let weights = move_by_hand(study, &fit, basis, position, out).await;
    out.table(gradient_table(study, basis, &weights, position));
    Ok(())
}

/// The current step under the one before it.
fn show_steps(study: &Study, out: &mut Report) {
    let state = &study.scene.views.derivation;
    let steps = steps_of(state.method);
    let step = state.step.clamp(1, steps.len());
    out.hint("Step to the gradient, then move a weight and watch it leave zero.");
    out.choice(&settings::METHOD, Style::Segments);
    let go = |label: &str, to: usize| {
        Item::new(label, ViewEdit::DerivationStep(to)).enabled((1..=steps.len()).contains(&to))
    };
    let next = format!("Next ({step} of {})", steps.len());
    out.buttons(vec![go("Back", step - 1), go(&next, step + 1).on(true)]);
    let shown = &steps[step.saturating_sub(2)..step];
    out.list.extend(shown.iter().copied().map(Block::Markup));
}

fn gradient_table(study: &Study, basis: &BasisFit, weights: &[f64], moved: usize) -> TextTable {
    let points = study.points();
    let slopes = gradient(basis, weights);
    let size = largest_magnitude(weights).max(largest_magnitude(&points.y));
    let rounding = 1e-11 * points.len() as f64 * size;
    let on_u = if has_weights_on_u(study) {
        ", for the weights on u"
    } else {
        ""
    };
    let caption = format!("The gradient ΦᵀΦw − Φᵀy now{on_u}");
    let mut table = TextTable::new(&caption, &["", "Value", "Gradient"]);
    for j in abridged(weights.len(), MOST_WEIGHTS, Some(moved)) {
        let Some(j) = j else {
            table.row("⋮", &[]);
            continue;
        };
        let slope = if slopes[j].abs() < rounding {
            0.0
        } else {
            slopes[j]
        };
        let row = table.row(&weight_name(study, j), &[short(weights[j]), short(slope)]);
        row.lit = j == moved;
        row.action = Some(toggle_weight(study, j));
    }
    table
}
