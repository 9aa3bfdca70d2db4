//! Why rows give no point: a missing cell, or a value that a transform does not take.

use super::dataset::Dataset;
use super::roles::Role;
use strum::VariantArray;

/// The values of one chosen column that its transform does not take.
pub struct Untransformable {
    pub column: usize,
    /// Each role that has such values, with their number.
    pub counts: Vec<(Role, usize)>,
    /// Whether the column has no other value.
    pub are_all: bool,
}

/// Among the rows that are not excluded. A row counts under every reason that it has.
pub struct Unusable {
    /// The rows with a missing cell in a chosen column or a category.
    pub missing: usize,
    pub untransformable: Vec<Untransformable>,
}

impl Unusable {
    pub fn of(data: &Dataset) -> Unusable {
        let mut rows = data.rows();
        rows.retain(|&row| !data.edits.excluded.contains(row));
        let mut is_missing = vec![false; rows.len()];
        let mut untransformable = Vec::new();
        for column in data.chosen_columns() {
            let transform = data.transform(column);
            let values = data.values(column, &rows);
            let mut refused = Vec::new();
            for (position, &value) in values.iter().enumerate() {
                if value.is_nan() {
                    is_missing[position] = true;
                } else if !transform.takes(value) {
                    refused.push(rows[position]);
                }
            }
            if refused.is_empty() {
                continue;
            }
            let roles = data.roles_of(&refused);
            let count = |&role: &Role| (role, roles.iter().filter(|&&own| own == role).count());
            let counts = Role::VARIANTS.iter().map(count);
            untransformable.push(Untransformable {
                column,
                counts: counts.filter(|&(_, count)| count > 0).collect(),
                are_all: !values.iter().any(|&value| transform.takes(value)),
            });
        }
        for column in data.category_columns() {
            let has_cells = data.has_cells(column, &rows);
            for (is_missing, has_cell) in is_missing.iter_mut().zip(has_cells) {
                *is_missing |= !has_cell;
            }
        }
        Unusable {
            missing: is_missing.into_iter().filter(|&is_so| is_so).count(),
            untransformable,
        }
    }
}
