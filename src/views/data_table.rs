//! The lines of the editable table. Each is made when it comes into sight.

use crate::data::dataset::{Dataset, Origin};
use crate::data::roles::Role;
use crate::data::rows::RowId;
use crate::export::input_symbol;
use crate::regression::vector::{argsort, gather};
use crate::scene::Scene;
use crate::text::date::date_text;
use crate::text::number::{exact, rounded};
use crate::text::words::alphabetically;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Rising,
    Falling,
}

/// The order that a press on a heading gave the rows. As in a spreadsheet, an edit does not sort
/// them again, so no row moves from under the cursor.
#[derive(Clone, PartialEq)]
pub struct RowOrder {
    /// It lapses with this table.
    origin: Origin,
    column: usize,
    direction: Direction,
    rows: Arc<[RowId]>,
}

/// A *position* counts lines as they are shown. An *index* counts rows in the data's own order.
pub struct DataTable {
    pub data: Dataset,
    /// By index.
    rows: Vec<RowId>,
    /// By index.
    roles: Vec<Role>,
    /// By position.
    indices: Vec<usize>,
    /// The column that the lines are in order of, for as long as they are.
    pub sorted_by: Option<(usize, Direction)>,
    is_test_sealed: bool,
}

#[derive(Debug, PartialEq)]
pub struct DataRow {
    pub row: RowId,
    /// From 1. Sorting does not change it.
    pub number: usize,
    pub role: Role,
    pub is_excluded: bool,
    /// Whether its values are being kept back.
    pub is_sealed: bool,
}

/// The place of each text in alphabetical order. Equal texts share one, and a missing one is NaN.
fn ranks(texts: &[Option<&str>]) -> Vec<f64> {
    let mut order: Vec<(&str, usize)> = (texts.iter().zip(0..))
        .filter_map(|(&text, index)| Some((text?, index)))
        .collect();
    order.sort_by(|a, b| alphabetically(a.0, b.0));
    let mut ranks = vec![f64::NAN; texts.len()];
    for (rank, equals) in order.chunk_by(|a, b| a.0 == b.0).enumerate() {
        equals
            .iter()
            .for_each(|&(_, index)| ranks[index] = rank as f64);
    }
    ranks
}

impl DataTable {
    pub fn new(scene: &Scene, order: Option<&RowOrder>) -> DataTable {
        let data = scene.data.clone();
        let rows = data.rows();
        let mut table = DataTable {
            roles: data.roles_of(&rows),
            indices: (0..rows.len()).collect(),
            sorted_by: None,
            is_test_sealed: scene.seals(Role::Test),
            rows,
            data,
        };
        if let Some(order) = order.filter(|order| order.origin == scene.data.origin) {
            table.arrange(order);
        }
        table
    }

    /// Rows that are newer than the `order` come last.
    fn arrange(&mut self, order: &RowOrder) {
        let known = order.rows.iter();
        let mut indices: Vec<usize> = known
            .filter_map(|row| self.rows.binary_search(row).ok())
            .collect();
        let mut is_placed = vec![false; self.rows.len()];
        indices.iter().for_each(|&index| is_placed[index] = true);
        indices.extend((0..self.rows.len()).filter(|&index| !is_placed[index]));
        let keys = gather(&self.sort_keys(order.column, order.direction), &indices);
        let is_in_order = keys.is_sorted_by(|a, b| b.is_nan() || a <= b);
        self.sorted_by = is_in_order.then_some((order.column, order.direction));
        self.indices = indices;
    }

    /// By index. A sealed value counts as missing, since its rank would give it away.
    fn sort_keys(&self, column: usize, direction: Direction) -> Vec<f64> {
        let values = if self.data.is_text(column) {
            ranks(&self.data.texts(column, &self.rows))
        } else {
            self.data.values(column, &self.rows)
        };
        let key = |(value, &role): (f64, &Role)| match direction {
            _ if self.seals(role) => f64::NAN,
            Direction::Rising => value,
            Direction::Falling => -value,
        };
        values.into_iter().zip(&self.roles).map(key).collect()
    }

    /// After a press on the heading of `column`: rising, then falling, then the data's own order.
    /// Missing values come last either way.
    pub fn next_order(&self, column: usize) -> Option<RowOrder> {
        let direction = match self.sorted_by.filter(|&(sorted, _)| sorted == column) {
            None => Direction::Rising,
            Some((_, Direction::Rising)) => Direction::Falling,
            Some((_, Direction::Falling)) => return None,
        };
        let indices = argsort(&self.sort_keys(column, direction));
        Some(RowOrder {
            origin: self.data.origin.clone(),
            column,
            direction,
            rows: indices.into_iter().map(|index| self.rows[index]).collect(),
        })
    }

    pub fn line_count(&self) -> usize {
        self.rows.len()
    }

    pub fn position_of(&self, row: RowId) -> Option<usize> {
        let index = self.rows.binary_search(&row).ok()?;
        self.indices.iter().position(|&other| other == index)
    }

    /// Roles get a column once the rows can differ in them.
    pub fn has_roles(&self) -> bool {
        !self.data.roles.are_all_training() || !self.data.edits.excluded.is_empty()
    }

    fn seals(&self, role: Role) -> bool {
        self.is_test_sealed && role == Role::Test
    }

    pub fn line(&self, position: usize) -> Option<DataRow> {
        let index = *self.indices.get(position)?;
        let role = self.roles[index];
        Some(DataRow {
            row: self.rows[index],
            number: index + 1,
            role,
            is_excluded: self.data.edits.excluded.contains(self.rows[index]),
            is_sealed: self.seals(role),
        })
    }

    /// "x", "x₂", "y" or "category" for a fitted column, unless that is its name anyway.
    pub fn symbol(&self, column: usize) -> Option<String> {
        let inputs = &self.data.inputs;
        let symbol = match inputs.iter().position(|&input| input == column) {
            Some(input) => input_symbol('x', input, inputs.len()),
            None if column == self.data.output => "y".into(),
            None if self.data.category_columns().contains(&column) => "category".into(),
            None => return None,
        };
        (symbol != self.data.column_name(column)).then_some(symbol)
    }

    /// `None` while the line is sealed.
    pub fn cell(&self, line: &DataRow, column: usize) -> Option<String> {
        if line.is_sealed {
            return None;
        }
        if self.data.is_text(column) {
            return Some(self.data.texts(column, &[line.row])[0].unwrap_or("").into());
        }
        let value = self.data.values(column, &[line.row])[0];
        let is_generated =
            self.data.recipe().is_some() && self.data.edits.value(line.row, column).is_none();
        Some(if value.is_nan() {
            String::new()
        } else if self.data.is_date(column) {
            date_text(value)
        } else if is_generated {
            exact(rounded(value, 6))
        } else {
            exact(value)
        })
    }
}
