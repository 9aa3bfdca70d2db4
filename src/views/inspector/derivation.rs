//! The normal equation derived step by step, with the gradient's live value.

use super::matrices::abridged;
use super::weights::{move_by_hand, select_weight, selected_weight, weight_name};
use super::{Shown, needs};
use crate::analysis::Study;
use crate::analysis::algebra::gradient;
use crate::regression::Basis;
use crate::regression::vector::largest_magnitude;
use crate::scene::keys;
use crate::text::number::short;
use crate::views::block::{Block, Item, Style, Table};
use crate::views::report::Report;

/// The steps of each method as HTML, from `derivations/*.md`.
static STEPS: [&[&str]; 2] = include!(concat!(env!("OUT_DIR"), "/derivations.rs"));

pub async fn derivation(study: &Study, out: &mut Report) -> Shown {
    let steps = STEPS[study.scene.method as usize];
    let step = study.scene.step.min(steps.len());
    out.hint("Step to the gradient, then move a weight and watch it leave zero.");
    out.choice(&keys::METHOD, Style::Segments);
    let go = |label: &str, to: usize| {
        Item::setting(label, &format!("step={to}")).enabled((1..=steps.len()).contains(&to))
    };
    out.buttons(vec![
        go("Back", step - 1),
        go(&format!("Next ({step} of {})", steps.len()), step + 1).on(true),
    ]);
    out.list.extend(
        steps[step.saturating_sub(2)..step]
            .iter()
            .map(|html| Block::Markup(html)),
    );

    let fit = needs::least_squares(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let position = selected_weight(study, basis).unwrap_or(0);
    let weights = move_by_hand(study, &fit, basis, position, out).await;
    let slopes = gradient(basis, &weights);
    let rounding = 1e-11
        * study.points().len() as f64
        * largest_magnitude(&weights).max(largest_magnitude(&study.points().y));
    let on_u = if study.settings.basis == Basis::Polynomial {
        ", for the weights on u"
    } else {
        ""
    };
    let mut table = Table::new(
        &format!("The gradient ΦᵀΦw − Φᵀy now{on_u}"),
        &["", "Value", "Gradient"],
    );
    for j in abridged(weights.len(), 6, Some(position)) {
        let Some(j) = j else {
            table.row("⋮", &[]);
            continue;
        };
        let row = table.row(
            &weight_name(study, j),
            &[
                short(weights[j]),
                short(if slopes[j].abs() < rounding {
                    0.0
                } else {
                    slopes[j]
                }),
            ],
        );
        row.lit = j == position;
        row.action = Some(select_weight(study, j));
    }
    out.table(table);
    Ok(())
}
