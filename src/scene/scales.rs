//! Between the units that fits see, those that the plot's axes show, and those of the table.

use super::plot::Projection;
use super::state::Scene;
use super::window::Window;
use crate::data::rows::RowId;
use crate::data::sample::Sample;
use crate::data::transform::Transform;
use crate::regression::Span;
use crate::text::number::rounded;

type Place = (f64, f64);

/// A share of an axis that is less than a pixel.
const HAIR: f64 = 1e-3;
/// How far along an axis the rounding of a stored value may move its point.
const STORED_WITHIN: f64 = 1e-4;
/// The significant digits of a stored value when no axis says how many can be seen.
const STORED_DIGITS: usize = 6;

/// The main plot's axes. A *shown* place is in their units; any other is as fits see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// In shown units.
    pub window: Window,
    /// What the x axis undoes.
    pub x: Transform,
    pub y: Transform,
}

impl Plane {
    pub fn shown(&self, (x, y): Place) -> Place {
        (self.x.undo(x), self.y.undo(y))
    }

    /// The place that is nearest to a `shown` one, of those that can be transformed.
    pub fn place(&self, shown: Place) -> Place {
        let nearest = |transform: Transform, value: f64, span: Span| {
            let mut values = [value, 0.0, rounded(span.length() * HAIR, 1)].into_iter();
            transform.apply(
                values
                    .find(|&value| transform.takes(value))
                    .unwrap_or(value),
            )
        };
        (
            nearest(self.x, shown.0, self.window.x),
            nearest(self.y, shown.1, self.window.y),
        )
    }

    /// The same, inside the window and rounded to about a pixel.
    pub fn snapped(&self, shown: Place) -> Place {
        self.place(self.window.snapped(shown))
    }

    /// A `place` moved by shares of the window's width and height, and snapped.
    pub fn stepped(&self, place: Place, (right, up): Place) -> Place {
        let (x, y) = self.shown(place);
        let Window {
            x: across,
            y: height,
        } = self.window;
        self.snapped((x + right * across.length(), y + up * height.length()))
    }

    /// The window in the units of the fits. A logarithm has no lowest value, so an axis that reaches
    /// 0 is followed to within a hair of it, and at least as far as the window `around_data`.
    pub(super) fn transformed(&self, around_data: Window) -> Window {
        let span = |transform: Transform, shown: Span, around_data: Span| {
            let low = match transform {
                _ if transform.takes(shown.low) => transform.apply(shown.low),
                Transform::Sqrt => 0.0,
                _ => transform.apply(shown.high * HAIR).min(around_data.low),
            };
            let high = transform.apply(shown.high);
            if low < high {
                Span::new(low, high)
            } else {
                around_data
            }
        };
        let x = span(self.x, self.window.x, around_data.x);
        let y = span(self.y, self.window.y, around_data.y);
        Window::new(x, y).unwrap_or(around_data)
    }
}

impl Scene {
    /// Whether the main plot can undo a transform. Residuals and the surface stay on the fit's scale.
    pub fn has_original_scale(&self) -> bool {
        let has_columns_as_axes = !self.is_projected()
            || matches!(self.projection(), Projection::Observed | Projection::Slice);
        has_columns_as_axes && self.data.is_transformed()
    }

    /// Whether it does.
    pub fn is_on_original_scale(&self) -> bool {
        self.plot.original_scale && self.has_original_scale()
    }

    /// The transform that the main plot undoes on an axis of `column`.
    pub fn undone(&self, column: usize) -> Transform {
        if self.is_on_original_scale() {
            self.data.transform(column)
        } else {
            Transform::None
        }
    }

    pub fn plane(&self, sample: &Sample) -> Plane {
        let x = self.undone(self.data.inputs[0]);
        let y = self.undone(self.data.output);
        let fitted = || {
            let span = |transform: Transform, values: Vec<f64>| {
                let shown = values.into_iter().map(|value| transform.undo(value));
                Span::of(&Vec::from_iter(shown))
            };
            let (across, up) = self.extremes(sample);
            Window::around(span(x, across), span(y, up))
        };
        let window = self.plot.window.unwrap_or_else(fitted);
        Plane { window, x, y }
    }

    /// The values of a column, in the units of its axis on the main plot.
    pub(super) fn plotted_values(&self, column: usize, rows: &[RowId]) -> Vec<f64> {
        let undone = self.undone(column);
        let values = self.data.variable(column, rows).into_iter();
        values.map(|value| undone.undo(value)).collect()
    }

    /// What the table must hold for fits to see `value`, in no more digits than the plot can show.
    pub(super) fn cell_for(&self, row: RowId, column: usize, value: f64) -> f64 {
        let data = &self.data;
        let transform = data.transform(column);
        if !transform.is_some() {
            return value;
        }
        // A point that moves along one axis keeps every digit of its other value.
        if data.has_row(row) && data.variable(column, &[row]) == [value] {
            return data.values(column, &[row])[0];
        }
        let original = transform.undo_within_limits(value);
        let axis = match self.plot.window {
            Some(window) if column == data.inputs[0] => window.x,
            Some(window) if column == data.output => window.y,
            _ => return rounded(original, STORED_DIGITS),
        };
        let shown = |cell: f64| self.undone(column).undo(transform.apply(cell));
        let is_near = |cell| (shown(cell) - shown(original)).abs() <= axis.length() * STORED_WITHIN;
        transform.short_original(value, is_near)
    }

    /// Drops what was in the units that an input or the output had `before`.
    pub(super) fn follow_transforms(&mut self, before: &Scene) {
        let has_other_inputs = self.data.input_transforms() != before.data.input_transforms();
        if has_other_inputs {
            self.model.leave_x_units();
        }
        if has_other_inputs || self.data.output_transform() != before.data.output_transform() {
            self.plot.leave_units();
            self.views.leave_units();
            // A slice still runs along the same input.
            self.plot.along = before.plot.along;
        }
    }
}
