//! A slope in words, or why the fit has none to read.

use super::tables::interval;
use super::{is_flat, levels, original_units, plain_input, terms};
use crate::analysis::Study;
use crate::analysis::summary::{Estimate, Summary};
use crate::regression::Span;
use crate::regression::basis::{Feature, Layout, Source, Units};
use crate::scene::settings;
use crate::text::number::short;
use crate::views::at_hand;
use crate::views::block::{Item, Tone};
use crate::views::charts::per_day_text;
use crate::views::inspector::ways_out::USE_LINE;
use crate::views::report::Report;

pub fn in_words(study: &Study, layout: &Layout, units: Units, summary: &Summary, out: &mut Report) {
    if !is_flat(layout) {
        out.note(Tone::Neutral, "", why_no_slope(layout));
        if at_hand::has_basis_card(&study.scene) {
            out.buttons(vec![Item::new("Use a straight line", USE_LINE)]);
        }
        return;
    }
    if units == Units::Scaled {
        if settings::UNITS.get(&study.scene) == Units::Scaled {
            out.aside(
                "These weights are on u. Choose powers of x to have the slope read in words.",
            );
        }
        return;
    }
    let first = usize::from(layout.model.intercept);
    let selected = study.scene.views.weights.selected;
    let position = selected
        .filter(|position| (first..layout.weight_count()).contains(position))
        .unwrap_or(first);
    let estimate = &summary.estimates[position];
    let sentences = match plain_input(&layout.features()[position]) {
        Some(Source::Input(input)) => slope(study, layout, input, estimate),
        Some(Source::Indicator(indicator)) => levels::shift(study, layout, indicator, estimate),
        Some(Source::Within { input, indicator }) => {
            levels::tilt(study, input, indicator, estimate)
        }
        Some(Source::Product(..) | Source::Formula) | None => return,
    };
    out.note(Tone::Neutral, "", &sentences);
    if layout.inputs > 1 {
        out.aside("Press a name in the table to have its weight read.");
    }
}

fn why_no_slope(layout: &Layout) -> &'static str {
    let terms = terms(layout);
    let is_higher_power = |term: &Feature| matches!(term, Feature::Power(_, 2..));
    let is_product = |term: &Feature| matches!(term, Feature::Power(Source::Product(..), _));
    if layout.expression().is_some() {
        "Each weight multiplies its own term of the formula, so it need not be the slope of the fit."
    } else if terms.is_empty() {
        "This model has no slope. Its one weight is the mean of the output."
    } else if terms.iter().any(is_higher_power) {
        "Polynomial weights cannot be read one at a time: x cannot change while x² stays fixed."
    } else if terms.iter().any(is_product) {
        "With products, the slope along one input depends on the others, so no one weight gives it."
    } else {
        "These weights multiply curved terms, so none of them is the slope of the fit."
    }
}

fn slope(study: &Study, layout: &Layout, input: usize, estimate: &Estimate) -> String {
    let data = &study.scene.data;
    let column = data.inputs[input];
    let name = data.variable_name(column);
    let output = data.variable_name(data.output);
    let setting = match (levels::slope_holds(study, layout), data.inputs.len()) {
        (None, 1) => "On this line".into(),
        (None, _) => "In this fit, with the other inputs held fixed".into(),
        (Some(among), 1) => among,
        (Some(among), _) => among + ", with the other inputs held fixed",
    };
    let size = estimate.weight.abs();
    let unit = if data.is_date(data.output) {
        " days"
    } else {
        ""
    };
    let direction = if estimate.weight > 0.0 {
        "rise"
    } else {
        "fall"
    };
    let claim = match (size == 0.0, data.is_date(column)) {
        (true, _) => format!("{output} does not change with {name}"),
        (false, true) => format!(
            "a later {name} goes with a {direction} in {output}{} of {}",
            if unit.is_empty() { "" } else { ", in days," },
            per_day_text(size, Span::of(study.points().input(input)).length())
        ),
        (false, false) => format!(
            "a rise of 1 in {name} goes with a {direction} of {}{unit} in {output}",
            short(size)
        ),
    };
    let per = if data.is_date(column) { " per day" } else { "" };
    let range = interval(estimate.low, estimate.high) + per;
    let meaning = original_units::slope(study, input, estimate).unwrap_or_default();
    format!(
        "{setting}, {claim}.{meaning} The slope’s 95% interval, {range}, {}",
        evidence(estimate)
    )
}

/// Ends a sentence whose subject is the weight's interval.
pub fn evidence(estimate: &Estimate) -> &'static str {
    if estimate.low > 0.0 || estimate.high < 0.0 {
        "leaves out 0. That is an association; it does not show a cause."
    } else {
        "includes 0. So these points do not settle its sign, which does not show that it is 0."
    }
}
