//! Draws a chart's grid, tick labels and titles.

use super::axis::{Axis, Scale, Ticks};
use super::canvas::Canvas;
use super::figure::{Chart, Frame};
use super::paint::{Paint, opacity, width};
use super::painter::Align;
use super::point::Point;
use super::text::Weight;
use super::theme::Ink;

const AXIS_TEXT: Paint = Ink::Muted.fill(opacity::SOLID);
/// The usual and the least gap between a y label and its chart, in pixels.
const LABEL_GAP: f64 = 6.0;
const LEAST_LABEL_GAP: f64 = 2.0;

impl Canvas<'_> {
    /// Of stacked charts, only the last has labels for x.
    pub fn axes(&self, chart: &Chart, is_first: bool, is_last: bool) {
        let Frame { across, down, .. } = self.frame;
        let zoom = self.page.zoom;
        let x_ticks = self.page.x_ticks(&chart.x, across);
        let mut y_ticks = self.page.y_ticks(&chart.y, down.length());
        // The margin is made for the first chart's labels, and the others' must fit it.
        if y_ticks.widest(zoom) > across.low - LEAST_LABEL_GAP * zoom && !is_first {
            y_ticks = y_ticks.factored();
        }
        // A projector washes out the faint grid, so enlarged pages get a stronger one.
        let grid = if zoom > 1.3 {
            Ink::Muted.fill(opacity::PROJECTED_GRID)
        } else {
            Ink::Grid.line(width::HAIRLINE)
        };
        for &(x, _) in &x_ticks.list {
            let x = self.column(x);
            self.painter.path(&[(x, down.low), (x, down.high)], grid);
        }
        for &(y, _) in &y_ticks.list {
            let y = self.row(y);
            self.painter
                .path(&[(across.low, y), (across.high, y)], grid);
        }
        let end = (across.low - LABEL_GAP * zoom).max(y_ticks.widest(zoom));
        for (y, label) in &y_ticks.list {
            self.write(label, (end, self.row(*y)), Align::Right);
        }
        let at = if is_first {
            (1.0, 9.0 * zoom)
        } else {
            (across.low, down.low - 7.0 * zoom)
        };
        self.write(&self.title(&chart.y, &y_ticks, at.0), at, Align::Left);
        if is_last {
            self.x_labels(&chart.x, &x_ticks);
        }
    }

    fn x_labels(&self, axis: &Axis, ticks: &Ticks) {
        let Frame { across, down, .. } = self.frame;
        let write = |text: &str, x: f64, below: f64| {
            let y = down.high + below * self.page.zoom;
            self.write(text, (self.page.centred(text, x), y), Align::Centre);
        };
        for (x, label) in &ticks.list {
            write(label, self.column(*x), 14.0);
        }
        let below = if axis.scale == Scale::Bare {
            10.0
        } else {
            31.0
        };
        write(&self.title(axis, ticks, 0.0), across.middle(), below);
    }

    /// Cut to fit the page from `left` on. The ticks' note is needed to read them, so it is kept.
    fn title(&self, axis: &Axis, ticks: &Ticks, left: f64) -> String {
        let zoom = self.page.zoom;
        let room = self.page.width - left;
        let note = match (axis.drawn_title(), &ticks.note[..]) {
            ("", note) | (_, note @ "") => note.into(),
            (_, note) => format!(" ({note})"),
        };
        let beside_note = room - Weight::Regular.width(&note, zoom);
        let title = Weight::Regular.shortened(axis.drawn_title(), beside_note.max(0.0), zoom);
        Weight::Regular.shortened(&(title + &note), room, zoom)
    }

    fn write(&self, text: &str, at: Point, align: Align) {
        if !text.is_empty() {
            self.painter
                .text(text, at, align, AXIS_TEXT, Weight::Regular);
        }
    }

    fn column(&self, x: f64) -> f64 {
        self.sharp(self.frame.of_axes().pixel((x, 1.0)).0)
    }

    fn row(&self, y: f64) -> f64 {
        self.sharp(self.frame.of_axes().pixel((1.0, y)).1)
    }

    /// The nearest place where a one-pixel line is sharp.
    fn sharp(&self, coordinate: f64) -> f64 {
        let density = self.page.density;
        ((coordinate * density).round() + 0.5 * (density.round() % 2.0)) / density
    }
}
