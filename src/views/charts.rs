//! Pieces that several figures have in common.

use super::block::Pick;
use crate::analysis::Study;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Paint, Scale};
use crate::regression::vector::extremes;
use crate::regression::{Model, Settings, Span};
use crate::scene::{Action, Knob, Named, Window};
use crate::text::date::date_text;
use crate::text::number::{rounded_to, short, significant};
use std::sync::Arc;

/// Per-point decorations, such as segments and squares, are drawn up to this many points.
pub const SPARSE: usize = crate::plot::DENSE;
/// More points than this are drawn small and grey, under the curves.
pub const CROWD: usize = 120;

pub fn curve_paint(model: Model, focused: bool) -> Paint {
    let paint = Ink::of(model).line(if focused { 2.6 } else { 1.8 });
    if model == Model::Lwr {
        paint.dashed()
    } else {
        paint
    }
}

pub fn point_radius(count: usize) -> f64 {
    match count {
        0..=40 => 5.0,
        41..=CROWD => 3.8,
        _ => 2.6,
    }
}

/// Vertical segments between two heights at each x; none if the points are dense.
pub fn stems(x: &[f64], from: &[f64], to: &[f64], paint: Paint) -> Mark {
    let count = if x.len() <= SPARSE { x.len() } else { 0 };
    Mark::Segments(
        (0..count)
            .map(|i| [(x[i], from[i]), (x[i], to[i])])
            .collect(),
        paint,
    )
}

/// Each miss as a square standing on it; of dense points, an even selection.
pub fn squares(study: &Study, misses: &[f64], ink: Ink) -> Mark {
    let points = study.points();
    let stride = misses.len().div_ceil(60).max(1);
    let square = |i: usize| [points.x[i], points.y[i], points.y[i] - misses[i]];
    Mark::Squares(
        (0..misses.len()).step_by(stride).map(square).collect(),
        ink.fill(if misses.len() > 30 { 0.06 } else { 0.13 }),
    )
}

pub fn selection_ring(at: (f64, f64)) -> Mark {
    Mark::dot(at, Marker::Ring, Ink::Mine.line(9.0))
}

/// The finite values' range together with `also`, with a margin.
pub fn range_of(values: &[f64], also: &[f64]) -> Span {
    let finite: Vec<f64> = values
        .iter()
        .chain(also)
        .copied()
        .filter(|value| value.abs() < 1e300)
        .collect();
    Window::roomy(Span::of(&finite), 0.06)
}

/// The axis of a table column.
pub fn column_axis(study: &Study, column: usize, span: Span) -> Axis {
    let table = study.scene.data.table();
    let scale = if table.columns[column].is_date {
        Scale::Date
    } else {
        Scale::Linear
    };
    let named = !table.columns[column].name.is_empty() || table.columns.len() > 2;
    Axis::new(
        span,
        scale,
        &if named {
            table.name(column)
        } else {
            String::new()
        },
    )
}

/// An x, to the precision of the plot, or as a date.
pub fn x_text(study: &Study, x: f64) -> String {
    let data = &study.scene.data;
    let resolution = study.window.x.length() / 1000.0;
    match data.table().columns[data.inputs[0]].is_date {
        true => date_text(if resolution > 0.1 { x.round() } else { x }),
        false => significant(rounded_to(x, resolution), 15),
    }
}

pub fn y_text(study: &Study, y: f64) -> String {
    if y.abs() > 1e3 * study.window.y.low.abs().max(study.window.y.high.abs()) {
        return short(y);
    }
    significant(rounded_to(y, study.window.y.length() / 1000.0), 15)
}

/// One dot per training point at (x, value). Pressing a dot selects its point.
pub fn per_point_chart(
    study: &Study,
    x: &[f64],
    x_axis: Axis,
    values: &[f64],
    title: &str,
    ink: Ink,
) -> (Chart, Option<Pick>) {
    let mut marks = vec![
        Mark::horizontal(0.0, Ink::Muted.fill(0.6), ""),
        stems(x, &vec![0.0; x.len()], values, ink.line(1.2)),
        Mark::dots(
            x,
            values,
            Marker::Disc,
            ink.line(0.7 * point_radius(x.len())),
        ),
    ];
    marks.extend(study.selected().map(|i| selection_ring((x[i], values[i]))));
    let chart = Chart::new(x_axis, Axis::linear(range_of(values, &[0.0]), title), marks);
    (
        chart,
        pick_point(
            x.to_vec(),
            values.to_vec(),
            study.sample.training_rows.clone(),
        ),
    )
}

pub fn pick_point(x: Vec<f64>, y: Vec<f64>, rows: Vec<u32>) -> Option<Pick> {
    Some(Arc::new(move |touch, _| {
        touch
            .frame
            .nearest(&x, &y, touch.now)
            .map(|(i, _)| Action::Select(Some(rows[i])))
    }))
}

/// Bars of equal width across `span`.
pub fn bars(heights: &[f64], span: Span, paint: Paint) -> Mark {
    let edge = |position: f64| span.at(position / heights.len() as f64);
    Mark::Boxes(
        heights
            .iter()
            .zip(0..)
            .map(|(&height, i)| {
                [
                    (edge(f64::from(i) + 0.06), 0.0),
                    (edge(f64::from(i) + 0.94), height),
                ]
            })
            .collect(),
        paint,
    )
}

pub fn knob_axis(knob: Knob, values: &[f64]) -> Axis {
    let (low, high) = extremes(values);
    let scale = match knob {
        Knob::Count if high > 24.0 => Scale::Log,
        Knob::Count | Knob::Degree => Scale::Whole,
        _ => Scale::Log,
    };
    Axis::new(Span::new(low, high), scale, knob.label()).padded(0.03)
}

/// Pressing sets the knob to the nearest of `values`.
pub fn pick_value(knob: Knob, values: &[f64]) -> Option<Pick> {
    let values = values.to_vec();
    Some(Arc::new(move |touch, _| {
        let distance = |value: &f64| (touch.frame.pixel((*value, 1.0)).0 - touch.now.0).abs();
        let nearest = values
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(Action::Set(
            knob.setting(),
            crate::text::number::exact(*nearest),
        ))
    }))
}

/// "degree 9", "τ = 0.08".
pub fn knob_text(knob: Knob, value: f64) -> String {
    format!(
        "{}{}",
        ["degree ", "count ", "width ", "λ = ", "τ = "][knob as usize],
        short(value)
    )
}

pub fn capitalised(text: &str) -> String {
    // Greek letters are symbols here, and stay as they are.
    let mut letters = text.chars();
    letters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(letters)
        .collect()
}

/// A model in a few words.
pub fn model_text(settings: &Settings, domain: Span, inputs: usize) -> String {
    use crate::regression::{Basis, Loss};
    let mut text = match (settings.model, settings.basis) {
        (Model::Lwr, _) => {
            return format!(
                "LWR, {}",
                knob_text(Knob::Tau, settings.tau_on(domain, inputs))
            );
        }
        (_, Basis::Polynomial) => format!("Degree {}", settings.degree),
        (_, Basis::Terms) => settings
            .terms
            .iter()
            .map(|term| term.label)
            .collect::<Vec<_>>()
            .join(", "),
        (_, basis) => format!("{} × {}", basis.label(), settings.count),
    };
    if settings.loss == Loss::Absolute {
        text += ", absolute";
    } else if settings.ridge > 0.0 {
        text += &format!(", {}", knob_text(Knob::Ridge, settings.ridge));
    }
    text
}
