//! The points, wherever a projection puts them.

use crate::analysis::Study;
use crate::data::roles::Unseen;
use crate::plot::{Ink, Mark, Marker};
use crate::regression::Points;
use crate::views::charts::{TRAINING_POINTS, point_radius, role_dots, selection_ring};
use strum::VariantArray;

/// The validation and test points that there are, unless they are sealed.
pub fn unsealed(study: &Study) -> Vec<(Unseen, &Points)> {
    let roles = Unseen::VARIANTS.iter().copied();
    roles
        .map(|role| (role, &*study.sample.of(role).points))
        .filter(|(role, points)| !study.scene.seals(*role) && !points.is_empty())
        .collect()
}

/// One input's values at every point that is drawn.
pub fn drawn_values(study: &Study, input: usize) -> Vec<f64> {
    let mut values = study.points().input(input).to_vec();
    for (_, points) in unsealed(study) {
        values.extend(points.input(input));
    }
    values
}

pub fn unseen_dots(study: &Study, role: Unseen, x: &[f64], y: &[f64]) -> Mark {
    role_dots(role, x, y, point_radius(x.len().max(study.points().len())))
}

/// A dot for each, and a ring around the selected one.
pub fn training_dots(study: &Study, x: &[f64], y: &[f64]) -> Vec<Mark> {
    let paint = Ink::Text
        .dot(0.85 * point_radius(x.len()))
        .meaning(TRAINING_POINTS);
    let mut marks = vec![Mark::dots(x, y, Marker::Disc, paint)];
    marks.extend(
        study
            .selected()
            .map(|point| selection_ring((x[point], y[point]))),
    );
    marks
}
