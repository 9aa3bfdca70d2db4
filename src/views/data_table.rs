//! The lines of the editable table. Each is made when it comes into sight.

use crate::data::dataset::Dataset;
use crate::data::roles::Role;
use crate::data::rows::RowId;
use crate::scene::Scene;
use crate::text::date::date_text;
use crate::text::number::{exact, rounded};

#[derive(PartialEq)]
pub struct DataTable {
    pub data: Dataset,
    /// The inputs, then the output.
    pub columns: Vec<usize>,
    pub rows: Vec<RowId>,
    roles: Vec<Role>,
    is_test_sealed: bool,
}

#[derive(Debug, PartialEq)]
pub struct DataRow {
    pub row: RowId,
    pub role: Role,
    /// `None` while its role is sealed.
    pub cells: Option<Vec<String>>,
}

impl DataTable {
    pub fn new(scene: &Scene) -> DataTable {
        let data = scene.data.clone();
        let rows = data.rows();
        DataTable {
            columns: [&data.inputs[..], &[data.output]].concat(),
            roles: data.roles_of(&rows),
            is_test_sealed: scene.seals(Role::Test),
            rows,
            data,
        }
    }

    /// Whether it is still the table of `scene`.
    pub fn is_of(&self, scene: &Scene) -> bool {
        self.data == scene.data && self.is_test_sealed == scene.seals(Role::Test)
    }

    /// Roles get a column once the rows can differ in them.
    pub fn has_roles(&self) -> bool {
        !self.data.roles.are_all_training()
    }

    pub fn is_sealed(&self, position: usize) -> bool {
        self.is_test_sealed && self.roles[position] == Role::Test
    }

    pub fn line(&self, position: usize) -> Option<DataRow> {
        let row = *self.rows.get(position)?;
        let role = self.roles[position];

        let cells = self.columns.iter().map(|&column| self.cell(row, column));
        Some(DataRow {
            row,
            role,
            cells: (!self.is_sealed(position)).then(|| cells.collect()),
        })
    }

    fn cell(&self, row: RowId, column: usize) -> String {
        let value = self.data.values(column, &[row])[0];
        let is_generated =
            self.data.recipe().is_some() && self.data.edits.value(row, column).is_none();
        if value.is_nan() {
            String::new()
        } else if self.data.is_date(column) {
            date_text(value)
        } else if is_generated {
            exact(rounded(value, 6))
        } else {
            exact(value)
        }
    }
}
