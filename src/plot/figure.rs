//! A figure, and where its charts fall on a page. Drawing and hit-testing share these frames.

use super::axis::{Axis, Scale};
use super::bend::bend;
use super::legend::Legend;
use super::mark::Mark;
use super::point::Point;
use super::rect::Rect;
use crate::data::transform::Transform;
use crate::regression::Span;

#[derive(Clone)]
pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    pub marks: Vec<Mark>,
    /// Its height relative to the figure's other charts.
    pub relative_height: f64,
    /// Whether it is drawn no wider than it is high, so that on equal axes a circle is round.
    pub is_square: bool,
}

impl Chart {
    pub fn new(x: Axis, y: Axis, mut marks: Vec<Mark>) -> Chart {
        if x.undoes.is_some() || y.undoes.is_some() {
            marks.iter_mut().for_each(|mark| bend(mark, &x, &y));
        }
        Chart {
            x,
            y,
            marks,
            relative_height: 1.0,
            is_square: false,
        }
    }
}

/// Charts stacked on one x axis.
#[derive(Clone, Default)]
pub struct Figure {
    pub name: String,
    /// What it shows, for those who cannot see it.
    pub summary: String,
    pub charts: Vec<Chart>,
    pub form: Form,
}

/// How much is drawn besides the marks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Form {
    /// With axes and labels.
    #[default]
    Full,
    /// The marks alone, made small.
    Thumbnail,
    /// With a legend as well, to be read away from the page.
    WithLegend,
}

/// The blank edge of a thumbnail, in pixels.
const THUMBNAIL_MARGIN: f64 = 5.0;
/// The size of a thumbnail's lines and dots, relative to a full figure's.
const THUMBNAIL_ZOOM: f64 = 0.6;
/// Type is enlarged only so far as to leave each chart with axes this height, in pixels before the zoom.
const LEAST_HEIGHT: f64 = 120.0;
/// A page that is lower than this shows its first chart alone.
const LEAST_STACKED_HEIGHT: f64 = 200.0;
/// On a page larger than this, type, lines and dots grow with it, up to [`LARGE_ZOOM`].
const LARGE_PAGE: Point = (900.0, 540.0);
const LARGE_ZOOM: f64 = 1.25;

/// What a figure is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Page {
    /// In CSS pixels.
    pub width: f64,
    pub height: f64,
    /// Device pixels per CSS pixel.
    pub density: f64,
    /// Enlarges type, lines and dots, for slides and projectors.
    pub zoom: f64,
    pub dark: bool,
}

/// A chart's rectangle on the page, and the transform between its data and pixels.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub across: Span,
    pub down: Span,
    x: AxisMap,
    y: AxisMap,
}

/// How the values of one axis become pixels.
#[derive(Clone, Copy, Debug)]
struct AxisMap {
    scale: Scale,
    undoes: Transform,
    /// The warped value at the frame's left or top edge.
    start: f64,
    pixels_per_unit: f64,
}

impl AxisMap {
    /// How many pixels from the frame's left or top edge `value` lies.
    #[inline(always)]
    fn offset(&self, value: f64) -> f64 {
        (self.scale.warp(self.undoes.undo(value)) - self.start) * self.pixels_per_unit
    }

    fn value(&self, offset: f64) -> f64 {
        self.scale
            .unwarp(self.start + offset / self.pixels_per_unit)
    }
}

/// Further from the page than this, a coordinate is as good as infinite.
const FAR: f64 = 1e12;

impl Frame {
    pub(super) fn new(chart: &Chart, across: Span, down: Span) -> Frame {
        let x = chart.x.warped();
        let y = chart.y.warped();
        Frame {
            across,
            down,
            x: AxisMap {
                scale: chart.x.scale,
                undoes: chart.x.undoes,
                start: x.low,
                pixels_per_unit: across.length() / x.length(),
            },
            y: AxisMap {
                scale: chart.y.scale,
                undoes: chart.y.undoes,
                start: y.high,
                pixels_per_unit: -down.length() / y.length(),
            },
        }
    }

    #[inline(always)]
    pub fn pixel(&self, (x, y): Point) -> Point {
        let x = self.across.low + self.x.offset(x);
        let y = self.down.low + self.y.offset(y);
        (x.clamp(-FAR, FAR), y.clamp(-FAR, FAR))
    }

    pub(super) fn rect(&self) -> Rect {
        Rect::between(
            (self.across.low, self.down.low),
            (self.across.high, self.down.high),
        )
    }

    /// The frame for values in the units that the axes show, such as their ticks.
    pub(super) fn of_axes(mut self) -> Frame {
        self.x.undoes = Transform::None;
        self.y.undoes = Transform::None;
        self
    }

    /// In the units that the axes show, which are those of the marks unless an axis undoes a transform.
    pub fn data(&self, (x, y): Point) -> Point {
        (
            self.x.value(x - self.across.low),
            self.y.value(y - self.down.low),
        )
    }

    /// Whether a pixel is inside, or no further out than `margin`.
    #[inline(always)]
    pub fn holds(&self, (x, y): Point, margin: f64) -> bool {
        x >= self.across.low - margin
            && x <= self.across.high + margin
            && y >= self.down.low - margin
            && y <= self.down.high + margin
    }

    /// The position of the point nearest to a pixel, and its distance in pixels.
    pub fn nearest(&self, x: &[f64], y: &[f64], to: Point) -> Option<(usize, f64)> {
        let mut best = None;
        for (position, (&x, &y)) in x.iter().zip(y).enumerate() {
            let (x, y) = self.pixel((x, y));
            let square = (x - to.0).powi(2) + (y - to.1).powi(2);
            if square <= best.map_or(f64::MAX, |(_, least)| least) {
                best = Some((position, square));
            }
        }
        best.map(|(position, square)| (position, square.sqrt()))
    }
}

impl Figure {
    /// The first chart with no axes or text, for a page of about 170 by 90 pixels.
    pub fn thumbnail(&self) -> Figure {
        Figure {
            name: self.name.clone(),
            summary: self.summary.clone(),
            charts: Vec::from_iter(self.charts.first().cloned()),
            form: Form::Thumbnail,
        }
    }

    /// For saving: with every title, and a legend under the charts.
    pub fn with_legend(&self) -> Figure {
        let mut saved = self.clone();
        saved.form = Form::WithLegend;
        saved.set_titled_outside(false);
        saved
    }

    /// Says whether controls beside the figure name its x axis and its first y axis.
    pub fn set_titled_outside(&mut self, is_so: bool) {
        for (position, chart) in self.charts.iter_mut().enumerate() {
            chart.x.is_titled_outside = is_so;
            chart.y.is_titled_outside = is_so && position == 0;
        }
    }

    /// The page, with the zoom that the figure is drawn at.
    pub(super) fn zoomed_to_suit(&self, page: &Page) -> Page {
        let has_axes =
            |chart: &&Chart| chart.x.scale != Scale::Bare || chart.y.scale != Scale::Bare;
        let least = LEAST_HEIGHT * self.charts.iter().filter(has_axes).count() as f64;
        let growth = (page.width / LARGE_PAGE.0).min(page.height / LARGE_PAGE.1);
        let wanted = page.zoom.max(growth.min(LARGE_ZOOM));
        let zoom = match self.form {
            Form::Thumbnail => THUMBNAIL_ZOOM,
            Form::Full | Form::WithLegend => wanted.min((page.height / least).max(1.0)),
        };
        Page { zoom, ..*page }
    }

    /// One for each chart that the page has room for.
    pub fn frames(&self, page: &Page) -> Vec<Frame> {
        let page = &self.zoomed_to_suit(page);
        let Some(first) = self.charts.first() else {
            return Vec::new();
        };
        if self.form == Form::Thumbnail {
            let inside = |length: f64| {
                let end = (length - THUMBNAIL_MARGIN).max(2.0 * THUMBNAIL_MARGIN);
                Span::new(THUMBNAIL_MARGIN, end)
            };
            return vec![Frame::new(first, inside(page.width), inside(page.height))];
        }
        let charts = if page.height < LEAST_STACKED_HEIGHT {
            &self.charts[..1]
        } else {
            &self.charts[..]
        };
        let last = charts.last().unwrap_or(first);
        let zoom = page.zoom;
        let unless_bare = |axis: &Axis, room: f64| {
            if axis.scale == Scale::Bare {
                0.0
            } else {
                room * zoom
            }
        };
        let title_room = |axis: &Axis| {
            // The ticks of a time axis put the date in its title.
            if axis.drawn_title().is_empty() && axis.scale != Scale::Date {
                0.0
            } else {
                18.0 * zoom
            }
        };
        let mut top = unless_bare(&first.y, 8.0) + title_room(&first.y);
        let gap = 18.0 * zoom;
        let legend = match self.form {
            Form::WithLegend => Legend::new(self, page).height(),
            Form::Full | Form::Thumbnail => 0.0,
        };
        let bottom = page.height
            - legend
            - unless_bare(&last.x, 22.0).max(unless_bare(&last.y, 8.0))
            - title_room(&last.x);
        let room = (bottom - top - gap * (charts.len() - 1) as f64).max(10.0);
        let total_height: f64 = charts.iter().map(|chart| chart.relative_height).sum();
        let rows: Vec<Span> = charts
            .iter()
            .map(|chart| {
                let height = room * chart.relative_height / total_height;
                let down = Span::new(top.round(), (top + height).round().max(top.round() + 1.0));
                top = down.high + gap;
                down
            })
            .collect();
        // Only the first chart's labels set the margin, so a rescaled strip below cannot shift the
        // plot.
        let widest = page.y_ticks(&first.y, rows[0].length()).widest(zoom);
        let left = widest.max(unless_bare(&first.y, 32.0)) + unless_bare(&first.y, 8.0);
        let across = Span::new(
            left.round(),
            (page.width - unless_bare(&last.x, 10.0))
                .max(left + 10.0)
                .round(),
        );
        let spare = match first.is_square {
            true => ((across.length() - rows[0].length()) / 2.0)
                .max(0.0)
                .round(),
            false => 0.0,
        };
        let across = Span::new(across.low + spare, across.high - spare);
        let frame = |(chart, down)| Frame::new(chart, across, down);
        charts.iter().zip(rows).map(frame).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_holds_every_label_that_is_drawn_at_any_height() {
        for (scale, span) in [
            (Scale::SignedLog(0.01), Span::new(-50.0, 2e5)),
            (Scale::SignedLog(0.01), Span::new(-2e4, 2e4)),
            (Scale::Linear, Span::new(-0.26, 1e-3)),
        ] {
            let chart = Chart::new(
                Axis::linear(Span::UNIT, "x"),
                Axis::new(span, scale, "y"),
                vec![],
            );
            let figure = Figure {
                charts: vec![chart],
                ..Figure::default()
            };
            for height in (100..400).step_by(10).map(f64::from) {
                let page = Page {
                    width: 300.0,
                    height,
                    density: 1.0,
                    zoom: 1.0,
                    dark: false,
                };
                let frame = figure.frames(&page)[0];
                let ticks = page.y_ticks(&figure.charts[0].y, frame.down.length());
                assert!(ticks.widest(1.0) < frame.across.low, "at {height}");
            }
        }
    }
}
