//! On an axis that undoes a transform, what is straight in a mark's units is curved on the page.

use super::axis::Axis;
use super::mark::Mark;
use super::point::{Point, between};

/// The pieces that a stroke across the whole chart is cut into.
const PIECES: f64 = 240.0;

/// Cuts the strokes of `mark` into pieces that are short enough to follow their curve.
pub(super) fn bend(mark: &mut Mark, x_axis: &Axis, y_axis: &Axis) {
    let cut = |corners: &[Point]| cut(corners, x_axis, y_axis);
    match mark {
        Mark::Line { x, y, .. } => {
            let corners = Vec::from_iter(x.iter().copied().zip(y.iter().copied()));
            (*x, *y) = cut(&corners).into_iter().unzip();
        }
        Mark::Segments(segments, _) => {
            let pieces = |ends: &[Point; 2]| {
                Vec::from_iter(cut(ends).windows(2).map(|pair| [pair[0], pair[1]]))
            };
            *segments = segments.iter().flat_map(pieces).collect();
        }
        Mark::Polygon(corners, _) => {
            corners.extend(corners.first().copied());
            *corners = cut(corners);
        }
        Mark::Dots { .. } | Mark::Boxes(..) | Mark::Squares(..) | Mark::Label { .. } => {}
    }
}

fn cut(corners: &[Point], x_axis: &Axis, y_axis: &Axis) -> Vec<Point> {
    let covered = |axis: &Axis, from: f64, to: f64| {
        let place = |value: f64| axis.fraction(axis.undoes.undo(value)).clamp(0.0, 1.0);
        (place(to) - place(from)).abs()
    };
    let mut path = Vec::from_iter(corners.first().copied());
    for pair in corners.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        // A level or upright stroke stays straight.
        let slants = |change: f64| change.is_finite() && change != 0.0;
        if slants(to.0 - from.0) && slants(to.1 - from.1) {
            let share = covered(x_axis, from.0, to.0).max(covered(y_axis, from.1, to.1));
            let count = (share * PIECES).ceil();
            path.extend((1..count as usize).map(|step| between(from, to, step as f64 / count)));
        }
        path.push(to);
    }
    path
}
