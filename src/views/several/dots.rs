//! The points, wherever a projection puts them.

use crate::analysis::Study;
use crate::data::roles::{Role, Unseen};
use crate::plot::{Ink, Mark};
use crate::regression::Points;
use crate::views::charts::{TRAINING_POINTS, point_radius, role_dots, selection_ring};
use crate::views::excluded;
use crate::views::groups::{self, Group};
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
    for (_, part) in excluded::plotted(study) {
        values.extend(part.points.input(input));
    }
    values
}

/// Where the dots of each role have been put.
#[derive(Default)]
pub struct Places {
    counted: Vec<RolePlaces>,
    excluded: Vec<RolePlaces>,
}

/// A role, and the x and y of its dots.
type RolePlaces = (Role, Vec<f64>, Vec<f64>);

fn find(places: &[RolePlaces], role: Role) -> (&[f64], &[f64]) {
    let found = places.iter().find(|(drawn, ..)| *drawn == role);
    found.map_or((&[], &[]), |(_, x, y)| (x, y))
}

impl Places {
    /// Their x and y. Empty for a role that is not drawn.
    pub fn of(&self, role: Role) -> (&[f64], &[f64]) {
        find(&self.counted, role)
    }

    pub fn excluded(&self, role: Role) -> (&[f64], &[f64]) {
        find(&self.excluded, role)
    }

    pub(super) fn add(&mut self, role: Role, x: &[f64], y: &[f64]) {
        self.counted.push((role, x.to_vec(), y.to_vec()));
    }

    /// A faint ring for each, and a strong one around the selected one.
    pub(super) fn excluded_dots(
        &mut self,
        study: &Study,
        role: Role,
        x: &[f64],
        y: &[f64],
    ) -> Vec<Mark> {
        self.excluded.push((role, x.to_vec(), y.to_vec()));
        let selected = study.scene.plot.selected;
        let selected = selected.and_then(|row| study.sample.excluded(role).position(row));
        let mut marks = vec![excluded::rings(study, x, y)];
        marks.extend(selected.map(|point| selection_ring((x[point], y[point]))));
        marks
    }

    pub(super) fn unseen_dots(
        &mut self,
        study: &Study,
        role: Unseen,
        x: &[f64],
        y: &[f64],
    ) -> Mark {
        self.add(role.into(), x, y);
        role_dots(role, x, y, point_radius(x.len().max(study.points().len())))
    }

    /// A dot for each, and a ring around the selected one.
    pub(super) fn training_dots(
        &mut self,
        study: &Study,
        groups: &[Group],
        x: &[f64],
        y: &[f64],
    ) -> Vec<Mark> {
        self.add(Role::Training, x, y);
        let paint = Ink::Text
            .dot(0.85 * point_radius(x.len()))
            .meaning(TRAINING_POINTS);
        let mut marks = groups::dots(groups, x, y, &[], paint);
        marks.extend(
            study
                .selected()
                .map(|point| selection_ring((x[point], y[point]))),
        );
        marks
    }
}
