//! Pieces that several figures have in common.

use super::block::Pick;
use super::readout::{ColumnFormat, Readout, Readouts, measured, point_title};
use crate::analysis::Study;
use crate::analysis::precision::Precision;
use crate::data::recipe::Recipe;
use crate::data::roles::{Role, Unseen};
use crate::data::rows::RowId;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Paint, Point, Scale, opacity, radius, width};
use crate::regression::spline::Order;
use crate::regression::vector::{argsort, extremes};
use crate::regression::{Basis, LocalMethod, Loss, Model, ModelKind, Span, default_tau};
use crate::scene::{BasisKind, Choice, Knob, Look, Window};
use crate::text::date::date_text;
use crate::text::number::{counted, grouped, short, to_resolution};
use std::sync::Arc;

/// Per-point decorations, such as segments and squares, are drawn up to this many points.
pub const SPARSE: usize = crate::plot::DENSE;
/// More points than this are drawn small and grey, under the curves.
pub const CROWD: usize = 120;

/// What legends call them.
pub const TRAINING_POINTS: &str = "Training points";
pub const PRESENT_SETTING: &str = "Present setting";

pub fn curve_paint(model: ModelKind, focused: bool) -> Paint {
    let paint = Ink::of(model).line(if focused { width::BOLD } else { width::REGULAR });
    match model {
        ModelKind::Basis => paint,
        ModelKind::Local => paint.dashed(),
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

/// Each residual as a square standing on it; of dense points, an even selection.
pub fn squares(study: &Study, residuals: &[f64], ink: Ink, meaning: &'static str) -> Mark {
    let points = study.points();
    let stride = residuals.len().div_ceil(60).max(1);
    let square = |i: usize| [points.x[i], points.y[i], points.y[i] - residuals[i]];
    Mark::Squares(
        (0..residuals.len()).step_by(stride).map(square).collect(),
        ink.fill(if residuals.len() > 30 {
            opacity::TRACE
        } else {
            opacity::LIGHT
        })
        .meaning(meaning),
    )
}

/// Unseen points, beside training points of this `radius`.
pub fn role_dots(role: Unseen, x: &[f64], y: &[f64], radius: f64) -> Mark {
    match role {
        Unseen::Validation => Mark::dots(
            x,
            y,
            Marker::Knob,
            Ink::Unseen.dot(0.85 * radius).meaning("Validation points"),
        ),
        Unseen::Test => Mark::dots(
            x,
            y,
            Marker::Square,
            Ink::Unseen.dot(0.75 * radius).meaning("Test points"),
        ),
    }
}

pub fn selection_ring(at: (f64, f64)) -> Mark {
    Mark::dot(
        at,
        Marker::Ring,
        Ink::Mine.dot(radius::RING).meaning("Selected point"),
    )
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
    let table = study.scene.data.headings();
    let scale = if table.columns[column].is_date {
        Scale::Date
    } else {
        Scale::Linear
    };
    let data = &study.scene.data;
    let named = !table.columns[column].name.is_empty()
        || table.columns.len() > 2
        || data.transform(column).is_some();
    Axis::new(
        span,
        scale,
        &if named {
            data.variable_name(column)
        } else {
            String::new()
        },
    )
}

/// Whether the first input is a date, which a fit sees as days since 1970-01-01.
pub fn x_is_date(study: &Study) -> bool {
    let data = &study.scene.data;
    data.is_date(data.inputs[0])
}

/// An x, to the precision of the plot, or as a date.
pub fn x_text(study: &Study, x: f64) -> String {
    x_text_within(study, x, f64::INFINITY)
}

/// The same, with more digits if it takes them to resolve `detail`.
#[track_caller]
pub fn x_text_within(study: &Study, x: f64, detail: f64) -> String {
    let resolution = (study.window.x.length() / 1000.0).min(detail);
    if x_is_date(study) {
        date_text(if resolution > 0.1 { x.round() } else { x })
    } else {
        to_resolution(x, resolution)
    }
}

#[track_caller]
pub fn y_text(study: &Study, y: f64) -> String {
    if y.abs() > 1e3 * study.window.y.low.abs().max(study.window.y.high.abs()) {
        return short(y);
    }
    to_resolution(y, study.window.y.length() / 1000.0)
}

/// A slope on dates, which count days; and again in a unit that suits a `span` of that many days.
pub fn per_day_text(slope: f64, span: f64) -> String {
    let (unit, days) = match span {
        ..0.125 => ("minute", 1.0 / 1440.0),
        ..4.0 => ("hour", 1.0 / 24.0),
        _ => ("year", 365.25),
    };
    format!(
        "{} per day, or {} per {unit}",
        short(slope),
        short(slope * days)
    )
}

/// One dot per training point at (x, value).
pub fn per_point_chart(
    study: &Study,
    x: &[f64],
    x_axis: Axis,
    values: &[f64],
    title: &str,
    ink: Ink,
) -> Chart {
    let mut marks = vec![
        Mark::horizontal(0.0, Paint::GUIDE, ""),
        stems(x, &vec![0.0; x.len()], values, ink.line(width::THIN)),
        Mark::dots(
            x,
            values,
            Marker::Disc,
            ink.dot(0.7 * point_radius(x.len()))
                .meaning(TRAINING_POINTS),
        ),
    ];
    marks.extend(study.selected().map(|i| selection_ring((x[i], values[i]))));
    Chart::new(x_axis, Axis::linear(range_of(values, &[0.0]), title), marks)
}

/// For a [`per_point_chart`]: each point's row, x and value. Pressing a dot selects its point.
pub fn per_point_readouts(
    study: &Study,
    x: &[f64],
    values: &[f64],
    name: &'static str,
    precision: Precision,
) -> Readouts {
    let heights = values;
    let values = values.to_vec();
    let text = move |point: usize| measured(precision.clean(values[point]));
    per_point_readouts_with(study, x, heights, name, text)
}

/// The same for dots at `heights`, with each point's value as `text` gives it.
pub fn per_point_readouts_with(
    study: &Study,
    x: &[f64],
    heights: &[f64],
    name: &'static str,
    text: impl Fn(usize) -> String + Send + Sync + 'static,
) -> Readouts {
    let scene = study.scene.clone();
    let column = scene.data.inputs[0];
    let format = ColumnFormat::new(&scene.data, column, study.window.x);
    let rows: Arc<[RowId]> = study.sample.training.rows[..].into();
    let describe = {
        let rows = rows.clone();
        let inputs = study.points().input(0).to_vec();
        move |point: usize| {
            let data = &scene.data;
            let mut readout = Readout::new(&point_title(data, Some(rows[point]), Role::Training));
            if !scene.has_several_inputs() {
                readout = readout.with(&data.variable_name(column), format.given(inputs[point]));
            }
            readout.with(name, text(point))
        }
    };
    let select = move |point: usize| Look::Select(Some(rows[point])).into();
    let readouts = Readouts::dots(x, heights, describe).left_to_right();
    readouts.choosing(study.selected(), select)
}

pub fn path_through(x: &[f64], y: &[f64]) -> Vec<Point> {
    x.iter().copied().zip(y.iter().copied()).collect()
}

pub fn pick_point(x: Vec<f64>, y: Vec<f64>, rows: Vec<RowId>) -> Option<Pick> {
    Some(Arc::new(move |touch| {
        touch
            .frame
            .nearest(&x, &y, touch.now)
            .map(|(i, _)| Look::Select(Some(rows[i])).into())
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
        Knob::Count | Knob::Neighbours if high > 24.0 => Scale::Log,
        Knob::Count | Knob::Degree | Knob::Neighbours => Scale::Whole,
        Knob::Width | Knob::Ridge | Knob::Lasso | Knob::Tau => Scale::Log,
    };
    Axis::new(Span::new(low, high), scale, knob.label()).padded(0.03)
}

/// A readout at each of a knob's `values`, with the named numbers that `numbers` gives for its
/// position among them. Pressing sets the knob.
pub fn knob_readouts(
    study: &Study,
    knob: Knob,
    values: &[f64],
    numbers: &dyn Fn(usize) -> Vec<(String, String)>,
) -> Readouts {
    let readout = |(position, &value): (usize, &f64)| Readout {
        title: capitalised(&knob_text(knob, value)),
        values: numbers(position),
    };
    let readouts: Vec<Readout> = values.iter().enumerate().map(readout).collect();
    let distance = |value: &f64| (value - knob.value(study)).abs();
    let nearest = argsort(&Vec::from_iter(values.iter().map(distance)));
    let settings = values.to_vec();
    let set = move |position: usize| knob.set(settings[position]).into();
    Readouts::columns(values, move |position| readouts[position].clone())
        .choosing(nearest.first().copied(), set)
}

/// The curve that generated the data, across the main plot.
pub fn true_curve(study: &Study, recipe: &Recipe) -> Mark {
    let y = recipe.truth(&study.grid);
    Mark::labelled(&study.grid, &y, Paint::TRUE_CURVE, "True curve")
}

/// "degree 9", "τ = 0.08".
pub fn knob_text(knob: Knob, value: f64) -> String {
    let name = match knob {
        Knob::Degree => "degree",
        Knob::Count => "count",
        Knob::Width => "width",
        Knob::Ridge => "λ =",
        Knob::Lasso => "λ₁ =",
        Knob::Tau => "τ =",
        Knob::Neighbours => return format!("k = {}", grouped(value as usize)),
    };
    format!("{name} {}", short(value))
}

pub fn capitalised(text: &str) -> String {
    // Greek letters and k are symbols here, and stay as they are.
    if text.starts_with("k = ") || text.starts_with("kNN") {
        return text.into();
    }
    let mut letters = text.chars();
    letters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(letters)
        .collect()
}

/// One of the scene's models, for a legend.
pub fn fit_name(study: &Study, kind: ModelKind) -> String {
    let text = model_text(
        &study.settings.model(kind),
        study.domain,
        study.points().inputs,
    );
    match kind {
        ModelKind::Basis => format!("{}: {text}", kind.label()),
        ModelKind::Local => text,
    }
}

/// A longer formula is cut short where it names a model.
const MOST_FORMULA_CHARACTERS: usize = 24;

/// A model in a few words. `domain` is that of its points, which an unset τ follows.
pub fn model_text(model: &Model, domain: Span, inputs: usize) -> String {
    let model = match model {
        Model::Basis(model) => model,
        Model::Local(model) => {
            return match model.method {
                LocalMethod::Lwr { tau } => {
                    let tau = tau.unwrap_or(default_tau(model.domain.unwrap_or(domain), inputs));
                    format!("LWR, {}", knob_text(Knob::Tau, tau))
                }
                LocalMethod::Neighbours { k } => {
                    format!("kNN, {}", knob_text(Knob::Neighbours, k as f64))
                }
            };
        }
    };
    let basis = match &model.basis {
        Basis::Polynomial { degree } => format!("Degree {degree}"),
        Basis::Shifted(shifted) => format!(
            "{} × {}",
            BasisKind::of(&model.basis).label(),
            shifted.count
        ),
        Basis::Formula(formula) => match formula
            .text
            .trim()
            .char_indices()
            .nth(MOST_FORMULA_CHARACTERS)
        {
            Some((end, _)) => format!("{}…", &formula.text.trim()[..end]),
            None => formula.text.trim().into(),
        },
        Basis::Spline(spline) => {
            let name = match spline.order {
                Order::Steps => "Steps",
                Order::Linear => "Broken line",
                Order::Quadratic => "Quadratic spline",
                Order::Cubic if spline.is_natural => "Natural spline",
                Order::Cubic => "Cubic spline",
            };
            format!("{name}, {}", counted(spline.count, "knot"))
        }
        Basis::Terms(terms) => Vec::from_iter(terms.iter().map(Choice::label)).join(", "),
    };
    let basis = if model.basis.is_placed() {
        basis + " placed by hand"
    } else {
        basis
    };
    match model.loss {
        Loss::Absolute => format!("{basis}, absolute"),
        Loss::Squared => [vec![basis], super::penalties::parts(model)]
            .concat()
            .join(", "),
    }
}
