//! The basis fit's weights: as bars, as the curves that they scale, and as a table.

use super::needs;
use super::selected_weight::{
    has_weights_on_u, move_by_hand, selected_weight, toggle_weight, weight_index, weight_name,
    weights_title,
};
use super::view::{Need, Shown, Tab, View};
use crate::analysis::Study;
use crate::export::{Equation, feature_name};
use crate::plot::{Axis, Chart, Ink, Mark, Paint, Scale, opacity, width};
use crate::regression::basis::{BasisFit, Feature, Layout, Source, Units, column};
use crate::regression::vector::largest_magnitude;
use crate::regression::{Fit, Span};
use crate::scene::{Look, settings};
use crate::text::number::{DASH, significant, subscript};
use crate::views::block::{Pick, TextTable};
use crate::views::charts::range_of;
use crate::views::report::Report;
use std::sync::Arc;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "Weights and basis functions",
    needs: &[Need::BasisFit],
    show: |study, out| Box::pin(show(study, out)),
};

/// The table shows this many weights, up to the selected one.
const MOST_ROWS: usize = 32;

async fn show(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let has_several_inputs = study.scene.has_several_inputs();
    out.hint(if has_several_inputs {
        "Each weight is the change in ŷ per unit of its term, with the other terms held fixed."
    } else {
        "The thin curves add up to the fit. Choose a weight, then move it by hand."
    });
    let slider_start = out.list.len();
    let weights = match selected_weight(study, basis) {
        Some(position) => move_by_hand(study, &fit, basis, position, out).await,
        None => basis.weights(Units::Scaled),
    };
    bar_chart(study, basis, &weights, out);
    // The bars depend on the slider, but go above it.
    out.list[slider_start..].rotate_right(1);
    if !has_several_inputs {
        overlay_terms(study, basis, &weights, out).await;
    }
    weight_table(study, &fit, basis, &weights, out).await;
    Ok(())
}

/// The axis follows the fitted weights, so it holds still while one is `moved`.
fn bar_chart(study: &Study, basis: &BasisFit, moved: &[f64], out: &mut Report) {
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
            Ink::Basis.fill(opacity::STRONG),
        ),
        Mark::Boxes(
            Vec::from_iter(selected.map(bar)),
            Ink::Mine.fill(opacity::SOLID),
        ),
        Mark::horizontal(0.0, Paint::GUIDE, ""),
    ];
    let x = Axis::new(
        Span::new(first - 0.6, first + count as f64 - 0.4),
        Scale::Whole,
        "j",
    );
    let y = Axis::linear(
        range_of(&basis.weights(Units::Scaled), &[0.0]),
        weights_title(study),
    );
    let summary = format!(
        "{count} weights as bars; the largest has size {}.",
        significant(largest_magnitude(moved), 3)
    );
    let pick: Pick = Arc::new(move |touch| {
        let (index, _) = touch.frame.data(touch.now);
        let position = settings::WEIGHT.range.clamp((index - first).round()) as usize;
        Some(Look::SelectWeight(Some(position.min(count - 1))).into())
    });
    out.chart(
        "Weights",
        &summary,
        170.0,
        Chart::new(x, y, marks),
        Some(pick),
    );
}

/// Each wⱼφⱼ as a thin curve on the main plot.
async fn overlay_terms(study: &Study, basis: &BasisFit, weights: &[f64], out: &mut Report) {
    let x = study
        .window
        .x
        .grid(if weights.len() > 30 { 120 } else { 240 });
    let features = basis.design().matrix(&x, Units::Scaled).await;
    let selected = selected_weight(study, basis);
    for (position, weight) in weights.iter().enumerate() {
        let feature = column(&features, position);
        let y: Vec<f64> = feature.iter().map(|value| weight * value).collect();
        out.overlay.under.push(if selected == Some(position) {
            let j = subscript(weight_index(study, position));
            Mark::labelled(
                &x,
                &y,
                Ink::Mine.line(width::MEDIUM).dashed(),
                &format!("w{j}φ{j}"),
            )
        } else {
            Mark::line(&x, &y, Ink::Basis.line(width::THIN).faded(opacity::SOFT))
        });
    }
}

/// `as_bars` are the weights as the bars show them.
async fn weight_table(
    study: &Study,
    fit: &Fit,
    basis: &BasisFit,
    as_bars: &[f64],
    out: &mut Report,
) {
    let layout = basis.layout();
    let selected = selected_weight(study, basis);
    let units = Equation::of(basis).await.units;
    let weights = basis.weights(units);
    let errors = basis.standard_errors(fit.residuals().await, units);
    let differs_from_bars = has_weights_on_u(study) && units == Units::Raw;
    let mut table = TextTable::new("", &["", "Term", "Weight", "Std. error"]);
    if differs_from_bars {
        table.caption = "The bars and thin curves use u, which is x rescaled by the domain".into();
        table.head.push("On u".into());
    }
    let start = selected.map_or(0, |position| position.saturating_sub(MOST_ROWS - 1));
    for (position, feature) in layout
        .features()
        .iter()
        .enumerate()
        .skip(start)
        .take(MOST_ROWS)
    {
        let error = errors
            .as_ref()
            .map(|errors| significant(errors[position], 3));
        let mut cells = vec![
            term_name(study, layout, feature, units),
            significant(weights[position], 4),
            error.unwrap_or(DASH.into()),
        ];
        if differs_from_bars {
            cells.push(significant(as_bars[position], 3));
        }
        let row = table.row(&weight_name(study, position), &cells);
        row.lit = selected == Some(position);
        row.action = Some(toggle_weight(study, position));
    }
    out.table(table);
    if weights.len() > MOST_ROWS {
        out.aside("Press a bar to bring its weight into the table.");
    }
    out.aside(if errors.is_none() {
        "Standard errors need least squares without ridge, a unique fit and more points than weights."
    } else if layout.model.basis.degree().is_some_and(|degree| degree > 1) {
        "Polynomial weights cannot be read one at a time: the powers rise together, and their weights offset each other."
    } else {
        "A weight is an association in this data, not a cause."
    });
}

/// Among several inputs, each one's linear term also names its column.
fn term_name(study: &Study, layout: &Layout, feature: &Feature, units: Units) -> String {
    let name = feature_name(layout, feature, units);
    if let Feature::Power(Source::Input(input), 1) = feature
        && layout.inputs > 1
    {
        let data = &study.scene.data;
        return format!("{name}: {}", data.column_name(data.inputs[*input]));
    }
    name
}
