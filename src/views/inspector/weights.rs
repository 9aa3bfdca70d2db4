//! The basis fit's weights: as bars, as the curves that they scale, and as a table.

use super::b_splines;
use super::by_hand::ByHand;
use super::examples;
use super::needs;
use super::selected_weight::{selected_weight, toggle_weight, weight_index, weight_name};
use super::term_curves::overlay_terms;
use super::view::{Driver, Picture, Shown, Subject, Tab, View};
use super::weight_units::{FittedWeights, offer_units, shown_units, term_name, weights_title};
use crate::analysis::Study;
use crate::export::input_symbol;
use crate::plot::{Axis, Chart, Ink, Mark, Paint, Scale, opacity};
use crate::regression::basis::{BasisFit, Feature, Layout, Source, Units};
use crate::regression::vector::{all_finite, largest_magnitude};
use crate::regression::{Basis, Fit, Span, Term};
use crate::scene::Look;
use crate::text::number::{DASH, short, significant};
use crate::views::block::TextTable;
use crate::views::charts::{per_day_text, range_of};
use crate::views::readout::{Readout, Readouts, measured};
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "Weights",
    subtitle: "Basis functions add up",
    keywords: "coefficients parameters theta features standard errors",
    subject: Subject::Column,
    driver: Driver::MainKnob,
    picture: Picture::MainPlot(examples::bumps),
    needs: &[],
    show: |study, out| Box::pin(show(study, out)),
};

/// The table shows this many weights, up to the selected one.
const MOST_ROWS: usize = 32;
/// Bars whose sizes differ by more than this factor get a logarithmic axis.
const WIDEST_LINEAR_RATIO: f64 = 300.0;

async fn show(study: &Study, out: &mut Report) -> Shown {
    if study.model().is_nonlinear() {
        let fit = needs::fit(study).await?;
        super::formula::drag_a_weight(study, &fit, out).await;
        return Ok(());
    }
    let fit = needs::basis_fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let fitted = FittedWeights::new(study, basis, shown_units(study, basis)).await;
    let by_hand = selected_weight(study, basis).map(|position| ByHand {
        study,
        basis,
        position,
    });
    let moved = by_hand.as_ref().filter(|by_hand| by_hand.is_moved());
    let moved = moved.map(|by_hand| by_hand.weights(&fitted));
    let moved = moved.as_deref().filter(|moved| all_finite(moved));

    out.hint("Choose a weight, then move it by hand.");
    bar_chart(study, basis, &fitted, moved.unwrap_or(&fitted.values), out);
    if let Some(by_hand) = &by_hand {
        by_hand.show(&fit, &fitted, out).await;
    }
    if study.scene.has_several_inputs() {
        out.text(
            "Each weight is the change in ŷ per unit of its term, with the other terms held fixed.",
        );
    } else if basis.layout().model.has_offset() {
        out.text("The curve is each weight times its term, plus the part of the formula that has no weight.");
    } else if let Some(sum) = overlay_terms(study, basis, &fitted, by_hand.as_ref(), out).await {
        out.text(&sum);
    }
    b_splines::show(study, basis, out);
    weight_table(study, &fit, basis, &fitted, moved, out).await;
    explain_dates(study, basis.layout(), &fitted, out);
    offer_units(study, basis, out);
    Ok(())
}

/// The axis follows the `fitted` weights, so it holds still while one is `moved`.
fn bar_chart(
    study: &Study,
    basis: &BasisFit,
    fitted: &FittedWeights,
    moved: &[f64],
    out: &mut Report,
) {
    let count = moved.len();
    let first = weight_index(study, 0) as f64;
    let bar = |position: usize| {
        let middle = first + position as f64;
        [(middle - 0.4, 0.0), (middle + 0.4, moved[position])]
    };
    let selected = selected_weight(study, basis);
    let marks = vec![
        Mark::Boxes(
            (0..count).map(bar).collect(),
            Ink::Basis.fill(opacity::STRONG).meaning("Weights"),
        ),
        Mark::Boxes(
            Vec::from_iter(selected.map(bar)),
            Ink::Mine.fill(opacity::SOLID).meaning("Selected weight"),
        ),
        Mark::horizontal(0.0, Paint::GUIDE, ""),
    ];
    let x = Axis::new(
        Span::new(first - 0.6, first + count as f64 - 0.4),
        Scale::Whole,
        "j",
    );
    let summary = format!(
        "Each weight as a bar; the largest has size {}.",
        short(largest_magnitude(moved))
    );
    let layout = basis.layout();
    let features = layout.features();
    let read = |position: usize| {
        let term = term_name(study, layout, &features[position], fitted.units);
        Readout::new(&weight_name(study, position))
            .with("Term", term)
            .with("Weight", measured(moved[position]))
    };
    let each: Vec<Readout> = (0..count).map(read).collect();
    let middles = Vec::from_iter((0..count).map(|position| first + position as f64));
    let select = |position: usize| Look::SelectWeight(Some(position)).into();
    let readouts = Readouts::columns(&middles, move |position| each[position].clone())
        .choosing(selected, select);
    let chart = Chart::new(x, bar_axis(basis.layout(), fitted), marks);
    out.chart("Weights", &summary, 170.0, chart, readouts);
}

/// Weights on different powers of x have different units, and their sizes can be far apart.
fn bar_axis(layout: &Layout, fitted: &FittedWeights) -> Axis {
    let title = weights_title(fitted.units);
    let slopes = &fitted.values[usize::from(layout.model.intercept)..];
    let sizes = slopes.iter().map(|weight| weight.abs());
    let smallest = sizes.filter(|&size| size > 0.0).fold(f64::MAX, f64::min);
    let share_units = match layout.model.basis {
        Basis::Shifted(_) | Basis::Spline(_) => true,
        Basis::Formula(_) => false,
        Basis::Polynomial { .. } | Basis::Terms(_) => fitted.units == Units::Scaled,
    };
    if share_units || largest_magnitude(&fitted.values) / WIDEST_LINEAR_RATIO <= smallest {
        return Axis::linear(range_of(&fitted.values, &[0.0]), title);
    }
    let span = Span::of(&[&fitted.values[..], &[0.0]].concat());
    let title = format!("{title}, on a logarithmic scale");
    Axis::new(span, Scale::SignedLog(smallest / 3.0), &title).padded(0.06)
}

async fn weight_table(
    study: &Study,
    fit: &Fit,
    basis: &BasisFit,
    fitted: &FittedWeights,
    moved: Option<&[f64]>,
    out: &mut Report,
) {
    let layout = basis.layout();
    let selected = selected_weight(study, basis);
    // An exact fit has no noise to be uncertain about.
    let mut residuals = fit.residuals().await.to_vec();
    if study.precision().clean_scores(fit.scores().await).rmse == Some(0.0) {
        residuals.fill(0.0);
    }
    let errors = basis.standard_errors(&residuals, fitted.units);
    let head: &[&str] = match moved {
        Some(_) => &["", "Term", "By hand", "As fitted", "Std. error"],
        None => &["", "Term", "Weight", "Std. error"],
    };
    let mut table = TextTable::new("", head);
    let start = selected.map_or(0, |position| position.saturating_sub(MOST_ROWS - 1));
    let features = layout.features();
    for (position, feature) in features.iter().enumerate().skip(start).take(MOST_ROWS) {
        let weight = fitted.values[position];
        let mut cells = vec![term_name(study, layout, feature, fitted.units)];
        match moved {
            Some(moved) => cells.extend(told_apart(moved[position], weight)),
            None => cells.push(significant(weight, 4)),
        }
        let error = errors.as_ref().map(|errors| short(errors[position]));
        cells.push(error.unwrap_or(DASH.into()));
        let row = table.row(&weight_name(study, position), &cells);
        row.lit = selected == Some(position);
        row.action = Some(toggle_weight(study, position));
    }
    out.table(table);
    if features.len() > MOST_ROWS {
        out.aside("Press a bar to bring its weight into the table.");
    }
    out.aside(if errors.is_none() {
        "Standard errors need least squares without a penalty, a unique and well-conditioned fit, and more points than weights."
    } else if layout.model.basis.degree().is_some_and(|degree| degree > 1) {
        "Polynomial weights cannot be read one at a time: x cannot change while x² stays fixed."
    } else {
        "A weight is an association in this data, not a cause."
    });
}

/// Both values, with enough digits to show how they differ.
fn told_apart(moved: f64, fitted: f64) -> [String; 2] {
    let spare = libm::log10(fitted.abs() / (moved - fitted).abs());
    let digits = if moved == fitted {
        4
    } else {
        (spare.ceil() + 2.0).clamp(4.0, 15.0) as usize
    };
    [moved, fitted].map(|weight| significant(weight, digits))
}

/// A date is a count of days, which the weights' units follow.
fn explain_dates(study: &Study, layout: &Layout, fitted: &FittedWeights, out: &mut Report) {
    let data = &study.scene.data;
    let is_shifted = matches!(layout.model.basis, Basis::Shifted(_) | Basis::Spline(_));
    if fitted.units == Units::Scaled || is_shifted || layout.model.basis.feature_count() == 0 {
        return;
    }
    for (input, &column) in data.inputs.iter().enumerate() {
        if !data.is_date(column) {
            continue;
        }
        let is_linear = |feature: &Feature| match *feature {
            Feature::Power(source, 1) | Feature::Term(source, Term::Linear) => {
                source == Source::Input(input)
            }
            Feature::Intercept | Feature::Power(..) | Feature::Term(..) => false,
            Feature::Shifted { .. } | Feature::Typed(_) | Feature::Spline { .. } => false,
        };
        let symbol = input_symbol('x', input, layout.measured());
        let mut text = format!("{symbol} counts days since 1970-01-01.");
        if let Some(position) = layout.features().iter().position(is_linear) {
            let name = weight_name(study, position);
            let slope = per_day_text(
                fitted.values[position],
                Span::of(study.points().input(input)).length(),
            );
            text += &format!(" So the fitted {name} is {slope}.");
        }
        out.text(&text);
    }
}
