//! The ridge paths: each weight as λ changes.

use super::needs;
use super::selected_weight::{selected_weight, weight_name, weights_title};
use super::view::{Need, Shown, Tab, View};
use super::ways_out::{obstacle, unfittable, use_squared_loss};
use crate::analysis::Study;
use crate::analysis::family::Family;
use crate::pace;
use crate::plot::{Axis, Chart, Ink, Mark, Scale, opacity, width};
use crate::regression::basis::{BasisFit, Units};
use crate::regression::vector::{dot, largest_magnitude};
use crate::regression::{FitError, Loss, Span};
use crate::scene::{Action, BasisKind, Knob, ModelEdit};
use crate::text::number::{rounded, significant};
use crate::views::charts::{knob_axis, pick_value};
use crate::views::control;
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "Weights as λ changes",
    needs: &[Need::BasisFit],
    show: |study, out| Box::pin(show(study, out)),
};

/// How many values of λ are fitted.
const LAMBDAS: usize = 49;

async fn show(study: &Study, out: &mut Report) -> Shown {
    need_penalised_weights(study)?;
    let fit = needs::fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let lambdas = lambdas(study);
    let along = weights_along(basis, &lambdas).await;
    let along = along.map_err(|error| unfittable(study, error))?;
    let penalised = &basis.weights(Units::Scaled)[first_penalised(study)..];
    let sentence = format!(
        "The squares of the penalised weights add up to {}.",
        significant(dot(penalised, penalised), 3)
    );
    out.hint("Raise λ, here or by dragging across the paths. Try it at degree 9.");
    control::knob(study, Knob::Ridge, out);
    let chart = chart(study, basis, &lambdas, &along);
    out.chart(
        "Ridge paths",
        &sentence,
        260.0,
        chart,
        pick_value(Knob::Ridge, &lambdas),
    );
    out.text(&sentence);
    out.aside("Ridge shrinks that sum, though one weight may grow for a while. Far from zero the height is logarithmic.");
    Ok(())
}

/// The position of the first weight that ridge shrinks.
fn first_penalised(study: &Study) -> usize {
    usize::from(study.settings.intercept)
}

fn need_penalised_weights(study: &Study) -> Shown {
    let model = study.basis_model();
    match model.loss {
        Loss::Squared => {}
        Loss::Absolute => return Err(use_squared_loss("Ridge applies to squared loss only.")),
    }
    if model.weight_count(study.points().inputs) <= first_penalised(study) {
        return Err(obstacle(
            "Ridge never shrinks the intercept, and there is no other weight.",
            "Use degree 9",
            Action::several([
                ModelEdit::Basis(BasisKind::Polynomial),
                ModelEdit::Degree(9),
            ]),
        ));
    }
    Ok(())
}

/// Evenly spaced along the slider, which is logarithmic.
fn lambdas(study: &Study) -> Vec<f64> {
    let range = Knob::Ridge.range(study.domain, study.points());
    let powers = Span::new(libm::log10(range.low), libm::log10(range.high)).grid(LAMBDAS);
    powers
        .iter()
        .map(|&power| rounded(libm::pow(10.0, power), 2))
        .collect()
}

/// The weights on u at each λ.
async fn weights_along(basis: &BasisFit, lambdas: &[f64]) -> Result<Vec<Vec<f64>>, FitError> {
    let family = Family::sharing(basis);
    let mut along = Vec::new();
    for &lambda in lambdas {
        let fit = family.fit(lambda).await?;
        along.extend(fit.basis().map(|basis| basis.weights(Units::Scaled)));
        pace::spend(20_000).await;
    }
    Ok(along)
}

fn chart(study: &Study, basis: &BasisFit, lambdas: &[f64], along: &[Vec<f64>]) -> Chart {
    let first = first_penalised(study);
    let selected = selected_weight(study, basis);
    let x = knob_axis(Knob::Ridge, lambdas);
    let current = x.span().clamp(study.settings.ridge);
    let mut marks = vec![Mark::vertical(current, Ink::Text.line(width::LIGHT))];
    let mut largest = 1e-3 * study.y_scale();
    for position in first..basis.layout().weight_count() {
        let path: Vec<f64> = along.iter().map(|weights| weights[position]).collect();
        largest = largest.max(largest_magnitude(&path));
        marks.push(if selected == Some(position) {
            Mark::labelled(
                lambdas,
                &path,
                Ink::Mine.line(width::BOLD),
                &weight_name(study, position),
            )
        } else {
            Mark::line(
                lambdas,
                &path,
                Ink::Basis.line(width::LIGHT).faded(opacity::STRONG),
            )
        });
    }
    let heights = Span::new(-1.2 * largest, 1.2 * largest);
    let y = Axis::new(
        heights,
        Scale::SignedLog(study.y_scale()),
        weights_title(study),
    );
    Chart::new(x, y, marks)
}
