//! The weights of a category's levels, in words.

use super::original_units;
use super::reading::evidence;
use super::tables::interval;
use crate::analysis::Study;
use crate::analysis::summary::Estimate;
use crate::regression::basis::Layout;
use crate::text::number::short;
use crate::text::words::listed;
use crate::views::groups::level_name;
use crate::views::report::Report;

pub fn baselines(study: &Study, out: &mut Report) {
    let data = &study.scene.data;
    let categories = study.sample.levels.iter();
    let sentences = Vec::from_iter(categories.map(|category| {
        let name = data.column_name(category.column);
        match &category.names[..] {
            [only] => format!("{name} has no weight, since every training point has {only}."),
            names => format!("{name} is measured from {}.", names[category.baseline]),
        }
    }));
    if !sentences.is_empty() {
        out.aside(&sentences.join(" "));
    }
}

/// Among which points the weight of an input is the slope. `None` without an indicator.
pub fn slope_holds(study: &Study, layout: &Layout) -> Option<String> {
    let data = &study.scene.data;
    let categories = study.sample.levels.iter();
    let categories = categories.filter(|category| category.names.len() > 1);
    (layout.indicators > 0).then(|| {
        if layout.model.own_slopes {
            let names = categories.map(|category| level_name(data, category, category.baseline));
            format!("For {}", listed(&Vec::from_iter(names)))
        } else {
            let names = categories.map(|category| data.column_name(category.column));
            format!("Within each level of {}", listed(&Vec::from_iter(names)))
        }
    })
}

/// "for Gentoo than for Adelie".
fn comparison(study: &Study, indicator: usize) -> String {
    let data = &study.scene.data;
    let found = study.sample.levels.iter().find_map(|category| {
        let (level, _) = category
            .indicated()
            .find(|&(_, input)| input == indicator)?;
        let [own, baseline] =
            [level, category.baseline].map(|level| level_name(data, category, level));
        Some(format!("for {own} than for {baseline}"))
    });
    found.unwrap_or_default()
}

/// "2239 higher".
fn gap(estimate: &Estimate, unit: &str) -> String {
    match estimate.weight {
        0.0 => "no higher".into(),
        weight @ ..0.0 => format!("{}{unit} lower", short(-weight)),
        weight => format!("{}{unit} higher", short(weight)),
    }
}

fn with_interval(claim: &str, estimate: &Estimate) -> String {
    let range = interval(estimate.low, estimate.high);
    format!(
        "{claim}. The difference’s 95% interval, {range}, {}",
        evidence(estimate)
    )
}

/// The weight of an `indicator`.
pub fn shift(study: &Study, layout: &Layout, indicator: usize, estimate: &Estimate) -> String {
    let data = &study.scene.data;
    let has_inputs = layout.model.basis.feature_count() > 0;
    let inputs = listed(&data.input_names());
    let mut setting = match (has_inputs, layout.model.own_slopes) {
        (false, _) => "In this fit".into(),
        (true, false) => format!("At the same {inputs}"),
        (true, true) => format!("With {inputs} at 0"),
    };
    if data.categories.len() > 1 {
        setting += ", and with any other category held fixed";
    }
    let unit = if data.is_date(data.output) {
        " days"
    } else {
        ""
    };
    let output = data.variable_name(data.output);
    let claim = format!(
        "{setting}, the fitted {output} is {} {}{}",
        gap(estimate, unit),
        comparison(study, indicator),
        original_units::shift(study, estimate).unwrap_or_default()
    );
    with_interval(&claim, estimate)
}

/// The weight of an `input` times an `indicator`.
pub fn tilt(study: &Study, input: usize, indicator: usize, estimate: &Estimate) -> String {
    let data = &study.scene.data;
    let column = data.inputs[input];
    let unit = if data.is_date(column) { " per day" } else { "" };
    let claim = format!(
        "In this fit, the slope along {} is {} {}",
        data.variable_name(column),
        gap(estimate, unit),
        comparison(study, indicator)
    );
    with_interval(&claim, estimate)
}
