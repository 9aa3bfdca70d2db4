//! The mean loss over every intercept and slope, as contours.

use crate::analysis::Study;
use crate::analysis::line::contours;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Point, opacity, radius, width};
use crate::regression::{Loss, Span};
use crate::scene::StraightLine;

const LEVELS: u32 = 8;

/// Where a line lies in the landscape.
fn place(line: StraightLine) -> Point {
    (line.intercept, line.slope)
}

/// The axes come from the main plot's, so they hold still during a drag. They also reach
/// `intercept_in_sight`.
pub async fn landscape(
    study: &Study,
    loss: Loss,
    best: StraightLine,
    intercept_in_sight: Option<f64>,
) -> Chart {
    let window = study.window;
    let height = window.y.length();
    let steepest = height / window.x.length();
    let reach = height / 3.0 + steepest * window.x.middle().abs();
    let mut intercepts = Span::new(window.y.middle() - reach, window.y.middle() + reach);
    if let Some(intercept) = intercept_in_sight {
        intercepts = intercepts.union(Span::new(intercept, intercept));
    }

    // The rise in loss from shifting the best line by equal steps, which spaces the contours evenly.
    let rise = |level: u32| {
        let shift = height * f64::from(level) / f64::from(2 * LEVELS);
        match loss {
            Loss::Squared => shift * shift,
            Loss::Absolute => shift * shift / (shift + height / 8.0),
        }
    };
    let rises: Vec<f64> = (1..=LEVELS).map(rise).collect();
    let curves = contours(study.points(), loss, best, &rises, window.x.length()).await;
    let mut marks = Vec::new();
    for curve in curves.iter().rev() {
        let corners: Vec<Point> = curve.iter().copied().map(place).collect();
        marks.extend([
            Mark::Polygon(corners.clone(), Ink::Basis.fill(opacity::TRACE)),
            Mark::path(
                &corners,
                Ink::Basis.line(width::HAIRLINE).faded(opacity::HALF),
            ),
        ]);
    }
    marks.extend([
        Mark::dot(place(best), Marker::Disc, Ink::Basis.dot(radius::MEDIUM)),
        Mark::label(place(best), -13.0, "best", Ink::Basis),
    ]);
    Chart::new(
        Axis::linear(intercepts.padded(0.03), "Intercept"),
        Axis::linear(Span::new(-steepest, steepest), "Slope"),
        marks,
    )
}
