//! Places labels inside their chart, clear of each other.

use super::figure::{Frame, TYPE_SIZE, text_width};
use super::point::Point;
use super::theme::Ink;

pub struct Label {
    /// Its centre, in pixels.
    pub at: Point,
    pub text: String,
    pub ink: Ink,
}

impl Label {
    /// Just above the last stretch of a line, or under it where the line falls steeply.
    pub fn at_end_of(line: &[Point], text: &str, ink: Ink, zoom: f64) -> Label {
        let end = line[line.len() - 1];
        let width = text_width(text, zoom);
        let back = line
            .iter()
            .rev()
            .find(|point| point.0 <= end.0 - width)
            .unwrap_or(&line[0]);
        let rise = (end.1 - back.1) * (width / (end.0 - back.0).max(width));
        let y = if rise > 8.0 * zoom {
            end.1 + 10.0 * zoom
        } else {
            end.1 - rise.max(0.0) - 10.0 * zoom
        };
        Label {
            at: (end.0 - width / 2.0, y),
            text: text.into(),
            ink,
        }
    }
}

/// Earlier labels keep their places; a later one moves up or down to the nearest free line.
pub fn arrange(labels: &mut [Label], frame: &Frame, zoom: f64) {
    let line = (TYPE_SIZE + 3.0) * zoom;
    for next in 0..labels.len() {
        let (placed, rest) = labels.split_at_mut(next);
        let label = &mut rest[0];
        let half = text_width(&label.text, zoom) / 2.0 + 2.0;
        let x = label
            .at
            .0
            .min(frame.across.high - half)
            .max(frame.across.low + half);
        let inside = |y: f64| {
            y.min(frame.down.high - line / 2.0)
                .max(frame.down.low + line / 2.0)
        };
        let beside: Vec<f64> = (placed.iter())
            .filter(|other| (other.at.0 - x).abs() < half + text_width(&other.text, zoom) / 2.0)
            .map(|other| other.at.1)
            .collect();
        let wanted = inside(label.at.1);
        let candidates = beside
            .iter()
            .flat_map(|y| [y - line, y + line])
            .chain([wanted])
            .map(inside);
        let free =
            candidates.filter(|y| beside.iter().all(|other| (y - other).abs() > line - 0.01));
        label.at = (
            x,
            free.min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs()))
                .unwrap_or(wanted),
        );
    }
}
