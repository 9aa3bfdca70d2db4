//! The training points, wherever a projection puts them.

use crate::analysis::Study;
use crate::plot::{Ink, Mark, Marker};
use crate::views::charts::{point_radius, selection_ring};

/// A dot for each, and a ring around the selected one.
pub fn training_dots(study: &Study, x: &[f64], y: &[f64]) -> Vec<Mark> {
    let paint = Ink::Text.dot(0.85 * point_radius(x.len()));
    let mut marks = vec![Mark::dots(x, y, Marker::Disc, paint)];
    marks.extend(
        study
            .selected()
            .map(|point| selection_ring((x[point], y[point]))),
    );
    marks
}
