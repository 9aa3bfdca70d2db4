//! The prediction at typed inputs, with its confidence and prediction intervals.

use super::original_units;
use super::tables::{EXACT_DIGITS, beside, interval};
use crate::analysis::Study;
use crate::analysis::bands::bands;
use crate::data::categories::LevelId;
use crate::plot::{Ink, Mark, Marker, opacity, radius, width};
use crate::regression::vector::{all_finite, extremes};
use crate::regression::{Fit, Span};
use crate::scene::{Look, ViewEdit, settings};
use crate::text::date::date_text;
use crate::text::number::{rounded_to, significant};
use crate::text::words::listed;
use crate::views::block::{Item, Style, TextTable, Tone};
use crate::views::input::Entry;
use crate::views::report::Report;
use crate::views::several::{held, held_levels};

/// An input that has not been typed is rounded to about this share of its range.
const RESOLUTION: f64 = 1e-3;
/// Dates that span this many days are rounded to a day.
const WHOLE_DAYS: f64 = 100.0;
/// Leverages closer than this share are equal but for rounding.
const LEVERAGE_SLACK: f64 = 1e-6;

const UNDEFINED: &str =
    "There is no prediction here: a term is undefined, or the numbers overflow.";

const HEADINGS: [(&str, &str); 3] = [
    ("Prediction ŷ", "The fit’s value at these inputs."),
    (
        "95% for the mean",
        "The confidence interval for the mean output at these inputs. It shows how uncertain the fitted curve is.",
    ),
    (
        "95% for one new point",
        "The prediction interval for one new output at these inputs. It adds that point’s own noise, so it is the wider of the two.",
    ),
];

/// Shows the boxes, and returns what they hold.
fn offer_inputs(study: &Study, out: &mut Report) -> Vec<f64> {
    let at = inputs(study);
    out.note(Tone::Plain, "Predict", "");
    for (input, &value) in at[..study.points().measured()].iter().enumerate() {
        out.entry(entry(study, input, value));
    }
    offer_levels(study, out);
    at
}

/// ŷ with no intervals, for a fit that leaves no noise to measure.
pub async fn predict_alone(study: &Study, fit: &Fit, out: &mut Report) {
    let at = offer_inputs(study, out);
    let centre = fit.predict(&at).await[0];
    if !centre.is_finite() {
        return out.text(UNDEFINED);
    }
    let data = &study.scene.data;
    let shown = if data.is_date(data.output) {
        date_text(centre)
    } else {
        significant(study.precision().clean(centre), EXACT_DIGITS)
    };
    let mut table = TextTable::explained(&original_units::caption(data), &HEADINGS[..1]);
    table.row(&shown, &[]);
    out.table(table);
    original_units::prediction_alone(data, centre, out);
    if let Some(warning) = extrapolation(study, fit, &at).await {
        out.note(Tone::Warning, "Extrapolation.", &warning);
    }
}

pub async fn predict(study: &Study, fit: &Fit, out: &mut Report) {
    let at = offer_inputs(study, out);
    let centre = fit.predict(&at).await[0];
    let Ok(bands) = bands(fit, &at).await else {
        return;
    };
    let around = |half: f64| Span::new(centre - half, centre + half);
    let mean = around(bands.confidence[0]);
    let single = around(bands.prediction[0]);
    if !all_finite(&[single.low, single.high]) {
        out.text(UNDEFINED);
        return;
    }
    let data = &study.scene.data;
    let mut table = TextTable::explained(&original_units::caption(data), &HEADINGS);
    if data.is_date(data.output) {
        let is_coarse = bands.confidence[0] >= 1.0;
        let date = |days: f64| date_text(if is_coarse { days.round() } else { days });
        let dates = |span: Span| format!("{} to {}", date(span.low), date(span.high));
        table.row(&date(centre), &[mean, single].map(dates));
    } else {
        let shown = beside(study.precision().clean(centre), bands.confidence[0], 4);
        table.row(
            &shown,
            &[mean, single].map(|span| interval(span.low, span.high)),
        );
    }
    out.table(table);
    original_units::prediction(study, centre, mean, single, out);
    if let Some(warning) = extrapolation(study, fit, &at).await {
        let text = format!("{warning} The intervals hold only if the model’s form does there too.");
        out.note(Tone::Warning, "Extrapolation.", &text);
    }
    if !study.scene.is_projected() {
        draw(study, at[0], centre, mean, single, out);
    }
}

/// The probe or, with several inputs, the held values. What is predicted at is what the boxes show.
fn inputs(study: &Study) -> Vec<f64> {
    let scene = &study.scene;
    let mut values = held(study);
    let indicators = values.split_off(study.points().measured());
    let (values, chosen) = if scene.is_projected() {
        (values, scene.plot.held.clone())
    } else {
        (vec![study.probe()], vec![scene.views.probe])
    };
    let tidy = |(input, value): (usize, f64)| {
        let (low, high) = extremes(study.points().input(input));
        let is_date = scene.data.is_date(scene.data.inputs[input]);
        let transform = scene.data.transform(scene.data.inputs[input]);
        let is_typed = |value: f64| transform.typed_original(value).is_some();
        match chosen.get(input).copied().flatten() {
            Some(chosen) if is_typed(chosen) => chosen,
            _ if transform.is_some() && low < high => {
                let is_near = |original| {
                    (transform.apply(original) - value).abs() <= RESOLUTION * (high - low)
                };
                transform.apply(transform.short_original(value, is_near))
            }
            Some(chosen) => chosen,
            None if low == high => low,
            None if is_date && high - low >= WHOLE_DAYS => value.round(),
            None if is_date => value,
            None => rounded_to(value, RESOLUTION * (high - low)),
        }
    };
    values
        .into_iter()
        .enumerate()
        .map(tidy)
        .chain(indicators)
        .collect()
}

/// A list of levels for each category.
fn offer_levels(study: &Study, out: &mut Report) {
    let held = held_levels(study);
    for (position, category) in study.sample.levels.iter().enumerate() {
        let item = |(level, name): (usize, &String)| {
            let mut chosen = study.scene.plot.held_levels.clone();
            chosen.resize(chosen.len().max(position + 1), None);
            chosen[position] = Some(LevelId::of(name));
            Item::new(name, Look::HeldLevels(chosen)).on(level == held[position])
        };
        let items = category.names.iter().enumerate().map(item).collect();
        out.items(
            &study.scene.data.column_name(category.column),
            Style::Menu,
            items,
        );
    }
}

fn entry(study: &Study, input: usize, value: f64) -> Entry {
    let data = &study.scene.data;
    let column = data.inputs[input];
    if study.scene.is_projected() {
        let hold = move |value| Look::HoldInput(input, value).into();
        Entry::in_column(&settings::HELD, data, column, value, hold)
    } else {
        let place = |value| ViewEdit::Probe(value).into();
        Entry::in_column(&settings::PROBE, data, column, value, place)
    }
}

/// How `at` lies beyond the training points, if it does.
async fn extrapolation(study: &Study, fit: &Fit, at: &[f64]) -> Option<String> {
    let data = &study.scene.data;
    let is_outside = |&input: &usize| {
        let (low, high) = extremes(study.points().input(input));
        !(low..=high).contains(&at[input])
    };
    let outside = (0..data.inputs.len()).filter(is_outside);
    let names = Vec::from_iter(outside.map(|input| data.column_name(data.inputs[input])));
    if !names.is_empty() {
        let names = listed(&names);
        return Some(format!(
            "This is outside the training points’ range of {names}."
        ));
    }
    if at.len() == 1 {
        return None;
    }
    // Hidden extrapolation: outside the ellipsoid of the greatest leverage.
    let greatest = extremes(&fit.leverages().await?).1;
    let here = fit.variance_factors(at).await?[0];
    (here > greatest * (1.0 + LEVERAGE_SLACK)).then(|| {
        "Each input is within its range, but together they have more leverage than any training point.".into()
    })
}

fn draw(study: &Study, x: f64, centre: f64, mean: Span, single: Span, out: &mut Report) {
    let bar = |span: Span, paint| Mark::Segments(vec![[(x, span.low), (x, span.high)]], paint);
    let thin = Ink::Basis.line(width::REGULAR);
    let thick = Ink::Basis.line(width::GLOW).faded(opacity::SOFT);
    out.overlay.add_probe(study);
    out.overlay.over.extend([
        bar(single, thin.meaning("95% for one new point")),
        bar(mean, thick.meaning("95% for the mean")),
        Mark::dot(
            (x, centre),
            Marker::Knob,
            Ink::Basis.dot(radius::MEDIUM).meaning("Prediction"),
        ),
    ]);
}
