//! The points of the main plot: finding one, and what it says.

use super::numbers::{ColumnFormat, cell_text, measured};
use super::text::{Callout, Pointer, Readout};
use crate::analysis::Study;
use crate::data::dataset::Dataset;
use crate::data::roles::Role;
use crate::data::rows::RowId;
use crate::data::sample::RolePoints;
use crate::plot::{Frame, Point};
use crate::regression::Span;
use crate::regression::vector::argsort;
use crate::scene::Choice;
use crate::text::number::{counted, grouped};
use crate::views::main_plot::{MainPlot, is_plotted};
use crate::views::overlay::Overlay;
use crate::views::point_labels::row_name;
use crate::views::scales::{of_y, plotted_name};
use crate::views::several;
use strum::VariantArray;

/// Of more inputs than this, the rest are only counted.
const MOST_INPUTS: usize = 5;
/// The same, on a plot that is less than [`SMALL_PLOT`] pixels high.
const FEW_INPUTS: usize = 2;
const SMALL_PLOT: f64 = 150.0;

/// A dot on the main plot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlottedPoint {
    pub role: Role,
    /// Among the points of its role, or among the excluded ones.
    pub position: usize,
    pub is_excluded: bool,
    /// Whether it is the dot of its residual, in the strip.
    pub in_strip: bool,
}

impl PlottedPoint {
    pub fn of_row(study: &Study, row: RowId) -> Option<PlottedPoint> {
        let role = study.sample.role(row)?;
        let excluded = study.sample.excluded(role).position(row);
        Some(PlottedPoint {
            role,
            position: excluded.or(study.sample.of(role).position(row))?,
            is_excluded: excluded.is_some(),
            in_strip: false,
        })
    }

    fn among(self, study: &Study) -> &RolePoints {
        match self.is_excluded {
            true => study.sample.excluded(self.role),
            false => study.sample.of(self.role),
        }
    }

    /// A freshly generated point has none.
    pub fn row(self, study: &Study) -> Option<RowId> {
        self.among(study).rows.get(self.position).copied()
    }
}

/// "Row 12, training", by the number that the data table gives the row, and then its label.
pub fn point_title(data: &Dataset, row: Option<RowId>, role: Role) -> String {
    let title = match row.and_then(|row| data.row_number(row)) {
        Some(number) if row.is_some_and(|row| data.edits.excluded.contains(row)) => {
            format!("Row {}, excluded", grouped(number))
        }
        Some(number) => format!("Row {}, {}", grouped(number), role.label()),
        None => format!("Fresh {} point", role.label()),
    };
    match row
        .filter(|&row| data.has_row(row))
        .and_then(|row| row_name(data, row))
    {
        Some(name) => format!("{title} · {name}"),
        None => title,
    }
}

/// The row after or before the selected one, among those on the plot, by their first input.
/// After the last comes the first.
pub fn next_row(study: &Study, forward: bool) -> Option<RowId> {
    let mut rows = Vec::new();
    let mut x = Vec::new();
    for &role in Role::VARIANTS {
        if is_plotted(&study.scene, role) {
            for part in [study.sample.of(role), study.sample.excluded(role)] {
                rows.extend_from_slice(&part.rows);
                x.extend_from_slice(&part.points.x[..part.rows.len()]);
            }
        }
    }
    let order = argsort(&x);
    let last = order.len().checked_sub(1)?;
    let selected = study.scene.plot.selected;
    let rank = order.iter().position(|&i| Some(rows[i]) == selected);
    let next = match forward {
        true => rank.map_or(0, |rank| rank + 1),
        false => rank.map_or(last, |rank| rank + last),
    };
    Some(rows[order[next % order.len()]])
}

impl MainPlot {
    /// Those of all the dots that differ from `point` only in their position.
    fn places_like<'a>(
        &'a self,
        overlay: &'a Overlay,
        point: PlottedPoint,
    ) -> (&'a [f64], &'a [f64]) {
        match (point.is_excluded, point.in_strip) {
            (true, true) => (&[], &[]),
            (true, false) => self.excluded_places(point.role),
            (false, in_strip) => self.places(overlay, point.role, in_strip),
        }
    }

    /// The nearest dot within `reach` pixels, on the plot or in its strip.
    pub fn point_at(
        &self,
        overlay: &Overlay,
        frames: &[Frame],
        pixel: Point,
        reach: f64,
    ) -> Option<PlottedPoint> {
        let mut found = None;
        let mut least = reach;
        for (chart, frame) in frames.iter().enumerate() {
            let in_strip = chart > 0;
            let roles = Role::VARIANTS.iter().filter(|_| frame.holds(pixel, reach));
            for (role, is_excluded) in roles.flat_map(|&role| [(role, false), (role, true)]) {
                let first = PlottedPoint {
                    role,
                    position: 0,
                    is_excluded,
                    in_strip,
                };
                let (x, y) = self.places_like(overlay, first);
                let is_nearer = |&(position, gap): &(usize, f64)| {
                    gap < least && is_in_sight(frame, frame.pixel((x[position], y[position])))
                };
                if let Some((position, gap)) = frame.nearest(x, y, pixel).filter(is_nearer) {
                    least = gap;
                    found = Some(PlottedPoint { position, ..first });
                }
            }
        }
        found
    }

    /// `None` unless the dot is in sight.
    pub fn callout(
        &self,
        overlay: &Overlay,
        frames: &[Frame],
        point: PlottedPoint,
    ) -> Option<Callout> {
        let frame = frames.get(usize::from(point.in_strip))?;
        let (x, y) = self.places_like(overlay, point);
        let pixel = frame.pixel((*x.get(point.position)?, *y.get(point.position)?));
        if !is_in_sight(frame, pixel) {
            return None;
        }
        let is_small = frame.down.length() < SMALL_PLOT;
        let most_inputs = if is_small { FEW_INPUTS } else { MOST_INPUTS };
        Some(Callout {
            readout: self.describe(overlay, point, most_inputs)?,
            pixel,
            pointer: Pointer::Ring,
        })
    }

    /// `None` if the point is being kept back.
    pub fn readout(&self, overlay: &Overlay, point: PlottedPoint) -> Option<Readout> {
        self.describe(overlay, point, MOST_INPUTS)
    }

    fn describe(
        &self,
        overlay: &Overlay,
        point: PlottedPoint,
        most_inputs: usize,
    ) -> Option<Readout> {
        let study = &self.study;
        let data = &study.scene.data;
        let PlottedPoint { role, position, .. } = point;
        let points = &point.among(study).points;
        let y = points.y.get(position);
        let y = *y.filter(|_| is_plotted(&study.scene, role))?;
        let mut readout = Readout::new(&point_title(data, point.row(study), role));
        let listed = listed_inputs(study, most_inputs);
        for &input in &listed {
            let column = data.inputs[input];
            let span = match points.measured() {
                1 => study.window.x,
                _ => Span::of(points.input(input)),
            };
            let value = ColumnFormat::new(data, column, span).given(points.input(input)[position]);
            readout = with_value(readout, study, point, column, value);
        }
        if listed.len() < points.measured() {
            readout = readout.with(
                &format!(
                    "and {}",
                    counted(points.measured() - listed.len(), "more input")
                ),
                String::new(),
            );
        }
        for (column, row) in data
            .category_columns()
            .into_iter()
            .zip(point.row(study).into_iter().cycle())
        {
            readout = readout.with(&data.column_name(column), data.level_name(column, row));
        }
        let format = ColumnFormat::new(data, data.output, study.window.y);
        readout = with_value(readout, study, point, data.output, format.given(y));
        let Some(curve) = self.drawn_curve(overlay).filter(|_| !point.is_excluded) else {
            return Some(readout);
        };
        let residual = curve.residual(study, role, position)?;
        let undone = study.scene.undone(data.output);
        let prediction = match residual == 0.0 {
            _ if undone.is_some() => measured(undone.undo(y - residual)),
            true => format.given(y),
            false => format.computed(y - residual),
        };
        readout = readout.with(&format!("ŷ, {}", curve.name()), prediction);
        // A residual is an error in numbers, as the scores are.
        if !study.scene.conceals_scores() {
            readout = readout.with(
                &of_y("Residual", data.output_transform()),
                format.difference(residual),
            );
        }
        Some(readout)
    }
}

/// Adds a `column` of a point, which fits see as `value`. A transformed one gives its cell too, or
/// on the original scale its cell alone.
fn with_value(
    readout: Readout,
    study: &Study,
    point: PlottedPoint,
    column: usize,
    value: String,
) -> Readout {
    let scene = &study.scene;
    let row = point
        .row(study)
        .filter(|_| scene.data.transform(column).is_some());
    let cell = row.map(|row| cell_text(scene.data.values(column, &[row])[0]));
    let text = match cell {
        Some(cell) if scene.undone(column).is_some() => cell,
        Some(cell) => format!("{value}, from {cell}"),
        None => value,
    };
    readout.with(&plotted_name(scene, column), text)
}

/// A dot on the frame's very edge still counts.
fn is_in_sight(frame: &Frame, pixel: Point) -> bool {
    frame.holds(pixel, 1.0)
}

/// The first few, always with the one that a slice runs along.
fn listed_inputs(study: &Study, most: usize) -> Vec<usize> {
    let mut listed = Vec::from_iter(0..study.points().measured().min(most));
    let along = several::along(study);
    if along >= most {
        listed[most - 1] = along;
    }
    listed
}
