//! The legend of a saved figure: rows of samples and names, under the charts.
//!
//! A mark is listed if its paint has a meaning, or if it is a line with a label. Marks of the same
//! name share an entry, and so do a line and the dots that are drawn at its points.

use super::axis::Axis;
use super::canvas::Canvas;
use super::cloud::{self, DENSE};
use super::figure::{Chart, Figure, Frame, Page};
use super::mark::{Mark, Marker};
use super::paint::{Paint, opacity, radius};
use super::painter::{Align, Painter};
use super::point::Point;
use super::text::Weight;
use super::theme::Ink;
use crate::regression::Span;

// In pixels, before the page's zoom.
const SAMPLE: Point = (28.0, 12.0);
const NAME_GAP: f64 = 6.0;
const ENTRY_GAP: f64 = 14.0;
const ROW_HEIGHT: f64 = 18.0;
const MARGIN: f64 = 6.0;

struct Entry {
    name: String,
    /// On axes from 0 to 1.
    samples: Vec<Mark>,
}

impl Entry {
    fn width(&self, zoom: f64) -> f64 {
        (SAMPLE.0 + NAME_GAP + ENTRY_GAP) * zoom + Weight::Regular.width(&self.name, zoom)
    }
}

pub struct Legend {
    rows: Vec<Vec<Entry>>,
    page: Page,
}

impl Legend {
    pub fn new(figure: &Figure, page: &Page) -> Legend {
        let zoom = page.zoom;
        let room = page.width - 2.0 * MARGIN * zoom;
        let mut rows: Vec<Vec<Entry>> = Vec::new();
        for mut entry in entries(figure) {
            let longest = room - (SAMPLE.0 + NAME_GAP) * zoom;
            entry.name = Weight::Regular.shortened(&entry.name, longest, zoom);
            let needed = entry.width(zoom) - ENTRY_GAP * zoom;
            match rows.last_mut() {
                Some(row) if row_width(row, zoom) + needed <= room => row.push(entry),
                _ => rows.push(vec![entry]),
            }
        }
        Legend { rows, page: *page }
    }

    /// What it takes from the foot of the page.
    pub fn height(&self) -> f64 {
        match self.rows.len() {
            0 => 0.0,
            rows => (rows as f64 * ROW_HEIGHT + 2.0 * MARGIN) * self.page.zoom,
        }
    }

    pub fn draw(&self, painter: &dyn Painter) {
        let page = &self.page;
        let zoom = page.zoom;
        let unit = || Axis::linear(Span::UNIT, "");
        let chart = Chart::new(unit(), unit(), Vec::new());
        let mut y = page.height - self.height() + (MARGIN + ROW_HEIGHT / 2.0) * zoom;
        for row in &self.rows {
            let mut x = (page.width - row_width(row, zoom) + ENTRY_GAP * zoom) / 2.0;
            for entry in row {
                let across = Span::new(x, x + SAMPLE.0 * zoom);
                let down = Span::new(y - SAMPLE.1 * zoom / 2.0, y + SAMPLE.1 * zoom / 2.0);
                let canvas = Canvas {
                    painter,
                    page,
                    frame: Frame::new(&chart, across, down),
                };
                entry.samples.iter().for_each(|sample| canvas.mark(sample));
                let at = (across.high + NAME_GAP * zoom, y);
                let paint = Ink::Text.fill(opacity::SOLID);
                painter.text(&entry.name, at, Align::Left, paint, Weight::Regular);
                x += entry.width(zoom);
            }
            y += ROW_HEIGHT * zoom;
        }
    }
}

fn row_width(row: &[Entry], zoom: f64) -> f64 {
    row.iter().map(|entry| entry.width(zoom)).sum()
}

/// Dots first, then lines, then areas.
fn entries(figure: &Figure) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    let marks = figure.charts.iter().flat_map(|chart| &chart.marks);
    let mut previous: Option<&Mark> = None;
    for mark in marks {
        let name = match previous.replace(mark) {
            Some(line) if marks_points_of(mark, line) => name(line),
            _ => name(mark),
        };
        let Some(sample) = sample(mark).filter(|_| !name.is_empty()) else {
            continue;
        };
        let Some(entry) = entries.iter_mut().find(|entry| entry.name == name) else {
            let samples = vec![sample];
            entries.push(Entry { name, samples });
            continue;
        };
        if entry.samples.iter().all(|old| rank(old) != rank(&sample)) {
            entry.samples.push(sample);
        }
    }
    entries.sort_by_key(|entry| rank(&entry.samples[0]));
    entries
}

fn rank(sample: &Mark) -> u8 {
    match sample {
        Mark::Dots { .. } => 0,
        Mark::Line { .. } => 1,
        Mark::Segments(..) => 2,
        Mark::Polygon(..) | Mark::Boxes(..) | Mark::Squares(..) | Mark::Label { .. } => 3,
    }
}

fn marks_points_of(dots: &Mark, line: &Mark) -> bool {
    matches!((dots, line), (Mark::Dots { x, .. }, Mark::Line { x: along, .. }) if x == along)
        && name(dots).is_empty()
}

/// Empty for a mark that is not listed.
fn name(mark: &Mark) -> String {
    match mark {
        Mark::Line {
            paint,
            label,
            detail,
            ..
        } => {
            let name = if paint.meaning.is_empty() {
                label
            } else {
                paint.meaning
            };
            let colon = if name.is_empty() || detail.is_empty() {
                ""
            } else {
                ": "
            };
            [name, colon, detail].concat()
        }
        Mark::Dots { paint, .. }
        | Mark::Segments(_, paint)
        | Mark::Polygon(_, paint)
        | Mark::Boxes(_, paint)
        | Mark::Squares(_, paint) => paint.meaning.into(),
        Mark::Label { .. } => String::new(),
    }
}

/// None for a mark that draws nothing.
fn sample(mark: &Mark) -> Option<Mark> {
    const MIDDLE: Point = (0.5, 0.5);
    let area = |paint: Paint| Mark::Boxes(vec![[(0.0, 0.0), (1.0, 1.0)]], paint);
    match mark {
        Mark::Line { paint, .. } => {
            (paint.alpha > 0.0).then(|| Mark::line(&[0.0, 1.0], &[0.5, 0.5], *paint))
        }
        Mark::Dots { x, paint, .. } if x.len() > DENSE => {
            let paint = cloud::ink(paint.ink).dot(radius::TINY);
            Some(Mark::dot(MIDDLE, Marker::Disc, paint))
        }
        Mark::Dots {
            x, shape, paint, ..
        } => {
            let size = paint.size.min(radius::HANDLE);
            (!x.is_empty()).then(|| Mark::dot(MIDDLE, *shape, Paint { size, ..*paint }))
        }
        Mark::Segments(segments, paint) => segments.first().map(|_| Mark::vertical(0.5, *paint)),
        Mark::Polygon(corners, paint) => corners.first().map(|_| area(*paint)),
        Mark::Boxes(boxes, paint) => boxes.first().map(|_| area(*paint)),
        Mark::Squares(sides, paint) => sides
            .first()
            .map(|_| Mark::Squares(vec![[0.3, 1.0, 0.0]], *paint)),
        Mark::Label { .. } => None,
    }
}
