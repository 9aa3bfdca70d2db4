//! Φw ≈ y, the normal equation and the inverse formula, with their live values.

mod equations;
mod system;
mod working;

use super::abridge::abridged;
use super::emblems;
use super::needs;
use super::selected_weight::{selected_weight, toggle_weight, weight_name};
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::weight_units::has_powers;
use crate::analysis::Study;
use crate::analysis::algebra::curve;
use crate::plot::{Ink, Mark, width};
use crate::regression::basis::{Health, Units};
use crate::regression::vector::{all_finite, difference, largest_magnitude};
use crate::regression::{Loss, Penalised};
use crate::scene::{Choice, MatrixKind, settings};
use crate::text::number::{DASH, ELLIPSIS, Numeral, short, significant};
use crate::views::block::{Block, Style, TextTable, Tone};
use crate::views::matrix::{Entries, MatrixEquations};
use crate::views::report::Report;
use system::System;

pub static VIEW: View = View {
    tab: Tab::Algebra,
    title: "Matrices",
    subtitle: "The normal equation",
    keywords: "design matrix Phi Gram inverse closed form linear algebra heat map",
    subject: Subject::HalfStage,
    driver: Driver::MainKnob,
    picture: Picture::Emblem(emblems::matrix_equation),
    needs: &[Need::BasisFit, Need::NoOffset],
    show: |study, out| Box::pin(show(study, out)),
};

const MOST_WEIGHTS: usize = 6;
/// The inverse formula is compared with the solved fit at no more points than this.
const COMPARED_POINTS: usize = 1000;
const ROW_GAP: &str = "⋮";

async fn show(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let state = &study.scene.views.matrices;
    out.hint("Select a point to light its row. Then overlay the inverse formula, and raise the degree until it breaks.");
    let offers_units = has_powers(basis.layout());
    // The formula can reproduce ridge only in the units that it penalises.
    let has_set_units = state.show_inverse && study.basis_model().ridge() > 0.0;
    let units = match (offers_units, has_set_units) {
        (false, _) => Units::Raw,
        (true, true) => study.settings.penalised.units(),
        (true, false) => state.units,
    };
    let system = System::new(study, basis, units).await;
    let shown = MatrixEquations {
        equations: equations::equations(&system).await,
        working: match system.pressed() {
            Some(entry) => working::working(&system, entry).await,
            None => None,
        },
    };
    let written = written_entries(&shown);
    out.list.push(Block::Matrices(shown));
    out.toggle(&settings::SHOW_INVERSE);
    match &system.inverse {
        Some(inverse) => compare(&system, &inverse.weights, out).await,
        None if state.show_inverse => out.note(
            Tone::Warning,
            "The inverse formula fails:",
            &format!(
                "in f64, {} cannot be inverted.",
                system.name(MatrixKind::Gram)
            ),
        ),
        None => {}
    }
    conditioning(&system, out).await;
    if offers_units && !has_set_units {
        out.choice(&settings::UNITS, Style::Segments);
    }
    explain_objective(&system, out);
    if written.is_empty() {
        out.numeral_tables(vec![weight_table(&system)]);
    } else {
        out.explain_numerals(
            written.iter().any(|entry| entry.contains(ELLIPSIS)),
            written.iter().any(|entry| entry == DASH),
        );
    }
    Ok(())
}

/// None, if the matrices are heat maps.
fn written_entries(shown: &MatrixEquations) -> Vec<String> {
    let entries = shown.matrices().flat_map(|matrix| match &matrix.entries {
        Entries::Written(rows) => rows.concat(),
        Entries::Heat(_) => Vec::new(),
    });
    entries.collect()
}

/// How the loss and the penalty bear on the normal equation.
fn explain_objective(system: &System, out: &mut Report) {
    let model = system.study.basis_model();
    let on = model.penalty.on();
    match (system.ridge.is_some(), on == Penalised::Standardised, model.intercept) {
        (true, false, true) => out.aside("Ridge adds λ to the diagonal of ΦᵀΦ, but not for the intercept: D is the identity with 0 as its first entry."),
        (true, false, false) => out.aside("Ridge adds λ to the diagonal of ΦᵀΦ."),
        (true, true, _) => out.aside("Ridge on standardised weights adds λ times each feature’s variance to the diagonal of ΦᵀΦ. D holds those variances, with 0 for an intercept and 1 for any other constant feature."),
        (false, ..) if model.ridge() > 0.0 => out.aside(&format!(
            "Ridge adds to the diagonal of ΦᵀΦ, but only in the units that it penalises, and not for the intercept. Choose “{}” to see it.",
            on.units().label()
        )),
        (false, ..) => {}
    }
    if model.lasso() > 0.0 {
        out.aside("The lasso has no closed form, and its w need not solve the normal equation; the inverse formula gives the fit without the lasso.");
    }
    match model.loss {
        Loss::Squared => {}
        Loss::Absolute => out.aside("Under absolute loss, w need not solve the normal equation; the inverse formula gives the fit under squared loss."),
    }
}

/// The weights as numbers, which a heat map does not give.
fn weight_table(system: &System) -> TextTable {
    let study = system.study;
    let selected = selected_weight(study, system.basis);
    let show_inverse = study.scene.views.matrices.show_inverse;
    let mut table = TextTable::new("The weights", &["", "Solved"]);
    if show_inverse {
        table.head.push("Inverse formula".into());
    }
    for j in abridged(system.size(), MOST_WEIGHTS, selected) {
        let Some(j) = j else {
            table.row(ROW_GAP, &[]);
            continue;
        };
        let mut cells = vec![system.weights[j].numeral()];
        if show_inverse {
            cells.push(match &system.inverse {
                Some(inverse) => system.by_formula(inverse, j).numeral(),
                None => Numeral::undefined(),
            });
        }
        let row = table.numerals(&weight_name(study, j), cells);
        row.lit = selected == Some(j);
        row.action = Some(toggle_weight(study, j));
    }
    table
}

async fn conditioning(system: &System<'_>, out: &mut Report) {
    let rank = system.basis.rank();
    let condition = system.basis.factors().condition(system.units).await;
    // Its square must be finite too.
    let sentence = if let Some(condition) = condition.filter(|&condition| condition < 1e150) {
        format!(
            "Condition number of this Φ: {}. Forming ΦᵀΦ squares it, to {}.",
            short(condition),
            short(condition * condition)
        )
    } else if rank == system.size() {
        "The condition number of this Φ is too large to represent.".into()
    } else if system.basis.health() == Health::IllConditioned {
        "The other directions are lost in rounding error, so Φ is singular as far as f64 can tell."
            .into()
    } else {
        "ΦᵀΦ is singular, so it has no inverse; least squares still has solutions, and many of them.".into()
    };
    out.note(
        Tone::Neutral,
        &format!("Rank {rank} of {}.", system.size()),
        &sentence,
    );
}

/// Sets the curve of the inverse formula's `weights` against the solved fit.
async fn compare(system: &System<'_>, weights: &[f64], out: &mut Report) {
    let study = system.study;
    let count = study.points().len();
    let positions: Vec<usize> = (0..count)
        .step_by(count.div_ceil(COMPARED_POINTS))
        .collect();
    let x = study.points().select(&positions).x;
    let by_formula = curve(system.basis, weights, system.units, &x).await;
    let gaps = difference(&by_formula, &system.basis.predict(&x).await);
    let gap = study.precision().clean(largest_magnitude(&gaps));
    let (tone, lead) = if all_finite(&gaps) && gap < 1e-3 * study.y_scale() {
        (Tone::Good, "It agrees.")
    } else {
        (Tone::Warning, "It differs.")
    };
    let outcome = if !all_finite(&gaps) {
        "overflows".into()
    } else if gap == 0.0 {
        "gives the solved fit".into()
    } else {
        format!("is up to {} from the solved fit", significant(gap, 2))
    };
    out.note(
        tone,
        lead,
        &format!(
            "At the points, {}Φᵀy in f64 {outcome}.",
            system.name(MatrixKind::Inverse)
        ),
    );
    if !study.scene.has_several_inputs() {
        let y = curve(system.basis, weights, system.units, &study.grid).await;
        let paint = Ink::Unseen.line(width::MEDIUM).dotted();
        out.overlay
            .over
            .push(Mark::labelled(&study.grid, &y, paint, "Inverse formula"));
    }
}
