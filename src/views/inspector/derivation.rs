//! The normal equation derived step by step, with the gradient's live value.

use super::abridge::abridged;
use super::by_hand::ByHand;
use super::emblems;
use super::needs;
use super::selected_weight::{selected_weight, toggle_weight, weight_name};
use super::stepper::stepper;
use super::view::{Driver, Picture, Shown, Subject, Tab, View};
use super::weight_units::{FittedWeights, offer_units, shown_units};
use crate::analysis::Study;
use crate::analysis::algebra::gradient;
use crate::analysis::precision::{Computed, Precision};
use crate::regression::basis::Units;
use crate::scene::{Method, ViewEdit, settings};
use crate::views::block::{Style, TextTable};
use crate::views::report::Report;

/// The steps can be read under any model; only the gradient below them needs least squares.
pub static VIEW: View = View {
    tab: Tab::Algebra,
    title: "Derivation",
    subtitle: "Set the gradient to zero",
    keywords: "normal equation proof matrix calculus traces derivative",
    subject: Subject::Column,
    driver: Driver::Own,
    picture: Picture::Emblem(emblems::level_tangent),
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
    needs::no_offset(study)?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let by_hand = ByHand {
        study,
        basis,
        position: selected_weight(study, basis).unwrap_or(0),
    };
    let fitted = FittedWeights::new(study, basis, shown_units(study, basis)).await;
    by_hand.show(&fit, &fitted, out).await;
    out.numeral_tables(vec![gradient_table(&by_hand, &fitted)]);
    offer_units(study, basis, out);
    Ok(())
}

/// The current step under the one before it.
fn show_steps(study: &Study, out: &mut Report) {
    let state = &study.scene.views.derivation;
    let steps = steps_of(state.method);
    out.hint("Step to the gradient, then move a weight and watch it leave zero.");
    out.choice(&settings::METHOD, Style::Segments);
    stepper(steps, state.step, ViewEdit::DerivationStep, out);
}

fn gradient_table(by_hand: &ByHand, fitted: &FittedWeights) -> TextTable {
    let study = by_hand.study;
    let weights = by_hand.weights(fitted);
    let slopes = gradient(by_hand.basis, &by_hand.moves(Units::Scaled), fitted.units);
    let caption = match fitted.units {
        Units::Raw => "The gradient ΦᵀΦw − Φᵀy now",
        Units::Scaled => "The gradient ΦᵀΦw − Φᵀy now, for the weights on u",
    };
    let mut table = TextTable::new(caption, &["", "Value", "Gradient"]);
    for j in abridged(weights.len(), MOST_WEIGHTS, Some(by_hand.position)) {
        let Some(j) = j else {
            table.row("⋮", &[]);
            continue;
        };
        let weight = Computed {
            value: weights[j],
            precision: fitted.precisions[j].plus(Precision::of_terms(weights[j])),
        };
        let cells = vec![weight.numeral(), slopes[j].numeral()];
        let row = table.numerals(&weight_name(study, j), cells);
        row.lit = j == by_hand.position;
        row.action = Some(toggle_weight(study, j));
    }
    table
}
