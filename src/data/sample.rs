//! The points that a data set amounts to, by role.

use super::categories::Levels;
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
    /// Rows with a missing or untransformable cell in a chosen column, unless they are excluded anyway.
    pub incomplete: usize,
    /// Of each category.
    pub levels: Vec<Levels>,
    /// Complete rows that give no point, because the fit has no weight for their level.
    pub of_unknown_level: usize,
    /// Complete or not.
    pub excluded_count: usize,
    /// For each role, in the order of its variants.
    excluded: Vec<RolePoints>,
}

impl Sample {
    pub fn new(data: &Dataset) -> Sample {
        let mut rows = data.rows();
        let mut excluded_rows = Vec::new();
        if !data.edits.excluded.is_empty() {
            (excluded_rows, rows) = rows
                .into_iter()
                .partition(|&row| data.edits.excluded.contains(row));
        }
        let row_count = rows.len();
        let mut all = points_at(data, &rows, &[]);
        let mut levels = Vec::new();
        let mut incomplete = 0;
        if !(data.categories.is_empty() && all_finite(&all.x) && all_finite(&all.y)) {
            rows = data.complete_among(rows);
            incomplete = row_count - rows.len();
            levels = training_levels(data, &rows);
            rows = of_known_levels(data, rows, &levels);
            all = points_at(data, &rows, &levels);
        }
        let of_unknown_level = row_count - incomplete - rows.len();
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
            of_unknown_level,
            excluded_count: excluded_rows.len(),
            excluded: by_role(data, &placed_among(data, excluded_rows, &levels), &levels),
            levels,
        }
    }

    pub fn of(&self, role: impl Into<Role>) -> &RolePoints {
        match role.into() {
            Role::Training => &self.training,
            Role::Validation => &self.validation,
            Role::Test => &self.test,
        }
    }

    /// The points that would have `role` if they were not excluded.
    pub fn excluded(&self, role: Role) -> &RolePoints {
        &self.excluded[role as usize]
    }

    /// The role of a complete row, excluded or not, with the points that it is among.
    fn find(&self, row: RowId) -> Option<(Role, &RolePoints)> {
        let roles = Role::VARIANTS.iter();
        let mut parts =
            roles.flat_map(|&role| [(role, self.of(role)), (role, self.excluded(role))]);
        parts.find(|(_, part)| part.position(row).is_some())
    }

    /// The role of a complete row, excluded or not.
    pub fn role(&self, row: RowId) -> Option<Role> {
        self.find(row).map(|(role, _)| role)
    }

    /// The first input and the y of a complete row, excluded or not.
    pub fn locate(&self, row: RowId) -> Option<(f64, f64)> {
        let (_, part) = self.find(row)?;
        let position = part.position(row)?;
        Some((part.points.x[position], part.points.y[position]))
    }
}

fn training_levels(data: &Dataset, rows: &[RowId]) -> Vec<Levels> {
    if data.categories.is_empty() {
        return Vec::new();
    }
    let pairs = rows.iter().zip(data.roles_of(rows));
    let training = pairs.filter(|&(_, role)| role == Role::Training);
    Levels::of_training(data, &Vec::from_iter(training.map(|(&row, _)| row)))
}

fn of_known_levels(data: &Dataset, mut rows: Vec<RowId>, levels: &[Levels]) -> Vec<RowId> {
    for category in levels {
        let mut found = category.of_rows(data, &rows).into_iter();
        rows.retain(|_| found.next().flatten().is_some());
    }
    rows
}

/// The excluded rows that have a place on the plot. A row's level may have gone with it: it still
/// has an x and a y, but no prediction to be placed by among several inputs.
fn placed_among(data: &Dataset, excluded: Vec<RowId>, levels: &[Levels]) -> Vec<RowId> {
    let complete = data.complete_among(excluded);
    match data.inputs.len() {
        1 => complete,
        _ => of_known_levels(data, complete, levels),
    }
}

fn by_role(data: &Dataset, rows: &[RowId], levels: &[Levels]) -> Vec<RolePoints> {
    // Dealing takes a pass over the whole table.
    let roles = if rows.is_empty() {
        Vec::new()
    } else {
        data.roles_of(rows)
    };
    let having = |role: &Role| {
        let own = rows.iter().zip(&roles).filter(|&(_, had)| had == role);
        let rows: Vec<RowId> = own.map(|(&row, _)| row).collect();
        let points = Rc::new(points_at(data, &rows, levels));
        RolePoints { points, rows }
    };
    Role::VARIANTS.iter().map(having).collect()
}

fn points_at(data: &Dataset, rows: &[RowId], levels: &[Levels]) -> Points {
    let mut x = data.variable(data.inputs[0], rows);
    for &column in &data.inputs[1..] {
        x.extend(data.variable(column, rows));
    }
    let mut points = Points {
        x,
        y: data.variable(data.output, rows),
        inputs: data.inputs.len(),
        indicators: 0,
    };
    levels
        .iter()
        .for_each(|category| category.append_to(&mut points, data, rows));
    points
}
