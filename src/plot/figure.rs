//! A figure, and where its charts fall on a page. Drawing and hit-testing share these frames.

use super::Point;
use super::axis::{Axis, Scale};
use super::mark::Mark;
use crate::regression::Span;

#[derive(Clone)]
pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    pub marks: Vec<Mark>,
    /// Its height relative to the figure's other charts.
    pub relative_height: f64,
}

impl Chart {
    pub fn new(x: Axis, y: Axis, marks: Vec<Mark>) -> Chart {
        Chart {
            x,
            y,
            marks,
            relative_height: 1.0,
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
}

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
    scales: (Scale, Scale),
    /// Per axis: the warped value at the frame's left or top edge, and pixels per warped unit.
    maps: [(f64, f64); 2],
}

/// Further from the page than this, a coordinate is as good as infinite.
const FAR: f64 = 1e12;

impl Frame {
    #[inline(always)]
    pub fn pixel(&self, (x, y): Point) -> Point {
        let [(left, per_x), (top, per_y)] = self.maps;
        let x = self.across.low + (self.scales.0.warp(x) - left) * per_x;
        let y = self.down.low + (self.scales.1.warp(y) - top) * per_y;
        (x.clamp(-FAR, FAR), y.clamp(-FAR, FAR))
    }

    pub fn data(&self, (x, y): Point) -> Point {
        let [(left, per_x), (top, per_y)] = self.maps;
        (
            self.scales.0.unwarp(left + (x - self.across.low) / per_x),
            self.scales.1.unwarp(top + (y - self.down.low) / per_y),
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

pub(super) const TYPE_SIZE: f64 = 12.0;

/// A little generous for system fonts; measuring text would force the browser to lay out the page.
pub(super) fn text_width(text: &str, zoom: f64) -> f64 {
    text.chars().count() as f64 * 0.58 * TYPE_SIZE * zoom
}

impl Page {
    pub(super) fn y_ticks(&self, axis: &Axis, height: f64) -> Vec<(f64, String)> {
        let most = (height / (46.0 * self.zoom)).clamp(3.0, 7.0);
        // One label alone gives no scale.
        Some(axis.ticks(most))
            .filter(|ticks| ticks.len() > 1)
            .unwrap_or_else(|| axis.ticks(2.0 * most))
    }

    pub(super) fn x_ticks(&self, axis: &Axis, width: f64) -> Vec<(f64, String)> {
        let widest = axis
            .ticks(5.0)
            .iter()
            .map(|(_, label)| text_width(label, self.zoom))
            .fold(0.0, f64::max);
        axis.ticks((width / (widest + 24.0 * self.zoom)).min(9.0))
    }
}

impl Figure {
    pub fn frames(&self, page: &Page) -> Vec<Frame> {
        let (Some(first), Some(last)) = (self.charts.first(), self.charts.last()) else {
            return Vec::new();
        };
        let zoom = page.zoom;
        let unless_bare = |axis: &Axis, room: f64| {
            if axis.scale == Scale::Bare {
                0.0
            } else {
                room * zoom
            }
        };
        let title_room = |axis: &Axis| {
            if axis.title.is_empty() {
                0.0
            } else {
                18.0 * zoom
            }
        };
        // Only the first chart's labels set the margin, so a rescaled strip below cannot shift the plot.
        let labels = page
            .y_ticks(&first.y, page.height)
            .into_iter()
            .map(|(_, label)| text_width(&label, zoom));
        let left = labels.fold(unless_bare(&first.y, 32.0), f64::max) + unless_bare(&first.y, 8.0);
        let across = Span::new(
            left.round(),
            (page.width - unless_bare(&last.x, 10.0))
                .max(left + 10.0)
                .round(),
        );
        let mut top = unless_bare(&first.y, 8.0) + title_room(&first.y);
        let gap = 18.0 * zoom;
        let bottom = page.height - unless_bare(&last.x, 22.0) - title_room(&last.x);
        let room = (bottom - top - gap * (self.charts.len() - 1) as f64).max(10.0);
        let shares: f64 = self.charts.iter().map(|chart| chart.relative_height).sum();
        let frame = |chart: &Chart| {
            let down = Span::new(
                top.round(),
                (top + room * chart.relative_height / shares)
                    .round()
                    .max(top.round() + 1.0),
            );
            top = down.high + gap;
            let x = chart.x.warped();
            let y = chart.y.warped();
            let maps = [
                (x.low, across.length() / x.length()),
                (y.high, -down.length() / y.length()),
            ];
            Frame {
                across,
                down,
                scales: (chart.x.scale, chart.y.scale),
                maps,
            }
        };
        self.charts.iter().map(frame).collect()
    }
}
