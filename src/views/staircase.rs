//! Curves that jump, drawn with level treads and vertical risers.

use super::charts::curve_paint;
use crate::plot::{Ink, Paint};
use crate::regression::vector::sorted;
use crate::regression::{Fit, ModelKind, Span};

/// Past this many jumps in sight, several share each pixel, and the grid shows as much.
const MOST_JUMPS: usize = 2_000;

/// Dashes would break up the steps, which tell the curve apart well enough.
pub fn fit_paint(fit: &Fit, kind: ModelKind, is_focused: bool) -> Paint {
    let like = if fit.is_stepped() {
        ModelKind::Basis
    } else {
        kind
    };
    Paint {
        ink: Ink::of(kind),
        ..curve_paint(like, is_focused)
    }
}

/// The curve of a `fit` on one input, across the `grid`.
pub async fn traced(fit: &Fit, grid: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let span = Span::of(grid);
    let breaks = fit.breaks(span);
    let x = if (1..=MOST_JUMPS).contains(&breaks.len()) {
        sorted(&[grid, &span.either_side_of(&breaks)].concat())
    } else {
        grid.to_vec()
    };
    let y = fit.predict(&x).await;
    outline(fit.is_stepped(), &x, &y)
}

/// The line through samples of a curve. If it `is_stepped`, it rises halfway between two samples.
pub fn outline(is_stepped: bool, x: &[f64], y: &[f64]) -> (Vec<f64>, Vec<f64>) {
    if !is_stepped {
        return (x.to_vec(), y.to_vec());
    }
    let mut corners = Vec::with_capacity(x.len());
    for position in 0..x.len() {
        if position > 0 && y[position] != y[position - 1] {
            let riser = 0.5 * (x[position - 1] + x[position]);
            corners.extend([(riser, y[position - 1]), (riser, y[position])]);
        }
        corners.push((x[position], y[position]));
    }
    corners.into_iter().unzip()
}
