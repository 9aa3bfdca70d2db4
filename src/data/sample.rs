//! The points that a data set amounts to, by role.

use super::dataset::Dataset;
use super::roles::{Role, Unseen};
use super::rows::RowId;
use crate::regression::Points;
use crate::regression::vector::all_finite;
use std::rc::Rc;
use strum::VariantArray;

/// The points of one role.
pub struct RolePoints {
    pub points: Rc<Points>,
    /// Of the first points, in rising order. Fresh points follow, and have no row.
    pub rows: Vec<RowId>,
}

impl RolePoints {
    pub fn position(&self, row: RowId) -> Option<usize> {
        self.rows.binary_search(&row).ok()
    }
}

pub struct Sample {
    pub training: RolePoints,
    pub validation: RolePoints,
    pub test: RolePoints,
    /// Rows with a missing cell in a chosen column.
    pub incomplete: usize,
}

impl Sample {
    pub fn new(data: &Dataset) -> Sample {
        let mut rows = data.rows();
        let row_count = rows.len();
        let mut all = points_at(data, &rows);
        if !(all_finite(&all.x) && all_finite(&all.y)) {
            rows = data.complete_rows();
            all = points_at(data, &rows);
        }
        let incomplete = row_count - rows.len();
        let roles = data.roles_of(&rows);
        let having = |role: Role| {
            let positions: Vec<usize> = (0..rows.len()).filter(|&i| roles[i] == role).collect();
            let rows: Vec<RowId> = positions.iter().map(|&i| rows[i]).collect();
            (all.select(&positions), rows)
        };
        let unseen = |role: Unseen| {
            let (mut points, rows) = if data.roles.are_all_training() {
                (all.select(&[]), Vec::new())
            } else {
                having(role.into())
            };
            if let Some(recipe) = data.recipe() {
                let fresh = recipe.points(data.roles.of(role).fresh, role.purpose());
                points.x.extend(fresh.x);
                points.y.extend(fresh.y);
            }
            let points = Rc::new(points);
            RolePoints { points, rows }
        };
        let validation = unseen(Unseen::Validation);
        let test = unseen(Unseen::Test);
        let (points, rows) = if validation.rows.is_empty() && test.rows.is_empty() {
            (all, rows)
        } else {
            having(Role::Training)
        };
        let points = Rc::new(points);
        Sample {
            training: RolePoints { points, rows },
            validation,
            test,
            incomplete,
        }
    }

    pub fn of(&self, role: impl Into<Role>) -> &RolePoints {
        match role.into() {
            Role::Training => &self.training,
            Role::Validation => &self.validation,
            Role::Test => &self.test,
        }
    }

    /// The role of a complete row.
    pub fn role(&self, row: RowId) -> Option<Role> {
        let mut roles = Role::VARIANTS.iter().copied();
        roles.find(|&role| self.of(role).position(row).is_some())
    }

    /// The first input and the y of a complete row.
    pub fn locate(&self, row: RowId) -> Option<(f64, f64)> {
        let part = self.of(self.role(row)?);
        let position = part.position(row)?;
        Some((part.points.x[position], part.points.y[position]))
    }
}

fn points_at(data: &Dataset, rows: &[RowId]) -> Points {
    let mut x = data.values(data.inputs[0], rows);
    for &column in &data.inputs[1..] {
        x.extend(data.values(column, rows));
    }
    Points {
        x,
        y: data.values(data.output, rows),
        inputs: data.inputs.len(),
    }
}
