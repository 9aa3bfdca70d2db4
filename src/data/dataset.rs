//! The data of a scene: where it came from, how it was edited, and the role of each row.

use super::builtin::BuiltInSet;
use super::categories::Category;
use super::edits::Edits;
use super::random::Purpose;
use super::recipe::Recipe;
use super::roles::{Role, Roles, Unseen};
use super::rows::{RowId, RowSource};
use super::table::{Column, SharedTable, Table};
use super::transform::Transforms;
use crate::limits;
use std::cell::RefCell;
use std::sync::{Arc, LazyLock};
use strum::VariantArray;

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Generated(Recipe),
    BuiltIn(&'static BuiltInSet),
    /// Clicked in, or carried by a link.
    Own(SharedTable),
    /// From a file or the clipboard. It enters a link only when shared.
    Imported(SharedTable),
    /// Someone else's imported table, which came in a link and so stays in one.
    Received(SharedTable),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    pub origin: Origin,
    /// Columns of the table that hold numbers or dates.
    pub inputs: Vec<usize>,
    pub output: usize,
    pub transforms: Transforms,
    pub categories: Vec<Category>,
    /// The text column that names the points on the plot.
    pub label: Option<usize>,
    pub edits: Edits,
    pub roles: Roles,
}

impl Default for Dataset {
    fn default() -> Dataset {
        Dataset::new(Origin::Generated(Recipe::DEFAULT))
    }
}

static UNNAMED_XY: LazyLock<Table> = LazyLock::new(|| Table::of_xy(Vec::new(), Vec::new()));

impl Dataset {
    pub fn new(origin: Origin) -> Dataset {
        let (input, output) = match &origin {
            Origin::BuiltIn(set) => (set.input, set.output),
            Origin::Generated(_) => (0, 1),
            Origin::Own(table) | Origin::Imported(table) | Origin::Received(table) => {
                let mut numbers =
                    (0..table.columns.len()).filter(|&at| !table.columns[at].is_text());
                numbers.next().zip(numbers.next()).unwrap_or((0, 1))
            }
        };
        Dataset {
            origin,
            inputs: vec![input],
            output,
            transforms: Transforms::default(),
            categories: Vec::new(),
            label: None,
            edits: Edits::default(),
            roles: Roles::default(),
        }
    }

    pub fn own(table: Table) -> Dataset {
        Dataset::new(Origin::Own(table.into()))
    }

    pub fn imported(table: Table) -> Dataset {
        Dataset::new(Origin::Imported(table.into()))
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        match &self.origin {
            Origin::Generated(recipe) => Some(recipe),
            Origin::BuiltIn(_) | Origin::Own(_) | Origin::Imported(_) | Origin::Received(_) => None,
        }
    }

    /// Whether the rows are real observations, which should change only on purpose.
    pub fn is_observed(&self) -> bool {
        match self.origin {
            Origin::BuiltIn(_) | Origin::Imported(_) | Origin::Received(_) => true,
            Origin::Generated(_) | Origin::Own(_) => false,
        }
    }

    /// A table with the columns' names and kinds. Unlike [`Dataset::table`], it never generates points.
    pub fn headings(&self) -> &Table {
        match &self.origin {
            Origin::Generated(_) => &UNNAMED_XY,
            Origin::BuiltIn(set) => set.table(),
            Origin::Own(table) | Origin::Imported(table) | Origin::Received(table) => table,
        }
    }

    pub fn column_count(&self) -> usize {
        self.headings().columns.len()
    }

    pub fn all_columns(&self) -> Vec<usize> {
        (0..self.column_count()).collect()
    }

    /// Whether these are different columns of numbers or dates, and few enough. Generated data has no choice.
    pub fn can_choose(&self, inputs: &[usize], output: usize) -> bool {
        let all = [inputs, &[output]].concat();
        let is_usable = |(position, column): (usize, &usize)| {
            *column < self.column_count()
                && !self.is_text(*column)
                && !all[..position].contains(column)
        };
        (1..=limits::INPUTS).contains(&inputs.len())
            && all.iter().enumerate().all(is_usable)
            && (self.recipe().is_none() || output == self.output)
    }

    /// Drops edited cells that are beyond the last column, or of the wrong kind for theirs.
    pub fn drop_stray_cells(&mut self) {
        let numbers = self.number_columns();
        let texts = self.text_columns();
        let edits = &mut self.edits;
        Arc::make_mut(&mut edits.cells).retain(|cell| numbers.contains(&cell.column));
        Arc::make_mut(&mut edits.texts).retain(|text| texts.contains(&text.column));
    }

    pub fn column_name(&self, column: usize) -> String {
        self.headings().name(column)
    }

    pub fn is_date(&self, column: usize) -> bool {
        self.headings().columns[column].is_date
    }

    /// The chosen columns: the first input, the output, then the other inputs.
    pub fn chosen_columns(&self) -> Vec<usize> {
        [&[self.inputs[0], self.output], &self.inputs[1..]].concat()
    }

    /// The chosen columns, then the categories: all that a row needs to give a point.
    pub fn fitted_columns(&self) -> Vec<usize> {
        [self.chosen_columns(), self.category_columns()].concat()
    }

    /// The fitted columns, and the label's.
    pub fn used_columns(&self) -> Vec<usize> {
        let mut columns = self.fitted_columns();
        columns.extend(self.label.filter(|label| !columns.contains(label)));
        columns
    }

    /// Whether both have the same chosen columns, so that a curve of one can be drawn over the other.
    pub fn has_axes_of(&self, other: &Dataset) -> bool {
        let names = |data: &Dataset| -> Vec<String> {
            let columns = data.chosen_columns().into_iter();
            columns.map(|column| data.variable_name(column)).collect()
        };
        names(self) == names(other)
    }

    /// Whether both have the same table, or are both generated.
    pub fn has_source_of(&self, other: &Dataset) -> bool {
        self.origin == other.origin || (self.recipe().is_some() && other.recipe().is_some())
    }

    /// The table before edits.
    pub fn table(&self) -> SharedTable {
        thread_local! {
            // Dragging a point must not generate the others again on every frame.
            static LATEST: RefCell<Option<(Recipe, SharedTable)>> = const { RefCell::new(None) };
        }
        match &self.origin {
            Origin::BuiltIn(set) => set.table().clone(),
            Origin::Own(table) | Origin::Imported(table) | Origin::Received(table) => table.clone(),
            Origin::Generated(recipe) => LATEST.with_borrow_mut(|latest| {
                latest.take_if(|(known, _)| known != recipe);
                let (_, table) = latest.get_or_insert_with(|| {
                    let points = recipe.points(recipe.count, Purpose::Training);
                    (recipe.clone(), Table::of_xy(points.x, points.y).into())
                });
                table.clone()
            }),
        }
    }

    /// How many rows the table has before edits.
    pub fn table_rows(&self) -> usize {
        self.recipe()
            .map_or_else(|| self.headings().rows(), |recipe| recipe.count)
    }

    /// The tables that came from files, which the browser has to store.
    pub fn imported_tables(&self) -> impl Iterator<Item = &SharedTable> {
        let main = match &self.origin {
            Origin::Imported(table) => Some(table),
            Origin::Generated(_) | Origin::BuiltIn(_) | Origin::Own(_) | Origin::Received(_) => {
                None
            }
        };
        let files = Unseen::VARIANTS.iter();
        main.into_iter()
            .chain(files.filter_map(|&role| self.roles.of(role).file.as_ref()))
    }

    fn source_rows(&self, source: RowSource) -> usize {
        let file_rows = |role| {
            let file = self.roles.of(role).file.as_ref();
            file.map_or(0, |file| file.rows())
        };
        match source {
            RowSource::Table => self.table_rows(),
            RowSource::Added => 0,
            RowSource::ValidationFile => file_rows(Unseen::Validation),
            RowSource::TestFile => file_rows(Unseen::Test),
        }
    }

    pub fn has_row(&self, row: RowId) -> bool {
        if row.source() == RowSource::Added {
            self.edits.added().contains(&row)
        } else {
            row.position() < self.source_rows(row.source()) && !self.edits.removed.contains(row)
        }
    }

    /// The rows that exist, in rising order.
    pub fn rows(&self) -> Vec<RowId> {
        let mut rows = Vec::new();
        for &source in RowSource::VARIANTS {
            if source == RowSource::Added {
                rows.extend(self.edits.added());
            }
            rows.extend((0..self.source_rows(source)).map(|position| RowId::new(source, position)));
        }
        if !self.edits.removed.is_empty() {
            rows.retain(|&row| {
                row.source() == RowSource::Added || !self.edits.removed.contains(row)
            });
        }
        rows
    }

    /// The number, from 1, that the data table shows for a row.
    pub fn row_number(&self, row: RowId) -> Option<usize> {
        Some(self.rows().iter().position(|&other| other == row)? + 1)
    }

    /// Those of `rows` that do not exist.
    pub fn absent_among(&self, rows: &[RowId]) -> Vec<RowId> {
        let existing = self.rows();
        let absent = rows
            .iter()
            .filter(|row| existing.binary_search(row).is_err());
        absent.copied().collect()
    }

    /// The rows that have a cell in every fitted column.
    pub fn complete_rows(&self) -> Vec<RowId> {
        self.complete_among(self.rows())
    }

    pub(super) fn complete_among(&self, mut rows: Vec<RowId>) -> Vec<RowId> {
        for column in self.chosen_columns() {
            let mut values = self.variable(column, &rows).into_iter();
            rows.retain(|_| values.next().is_some_and(f64::is_finite));
        }
        for column in self.category_columns() {
            let mut has_cells = self.has_cells(column, &rows).into_iter();
            rows.retain(|_| has_cells.next() == Some(true));
        }
        rows
    }

    pub fn roles_of(&self, rows: &[RowId]) -> Vec<Role> {
        self.roles.of_rows(rows, self.table_rows())
    }

    /// The edited values of one column, for existing `rows` in rising order. NaN marks a missing cell,
    /// and every cell of a text column.
    pub fn values(&self, column: usize, rows: &[RowId]) -> Vec<f64> {
        if self.is_text(column) {
            return vec![f64::NAN; rows.len()];
        }
        let mut values = Vec::with_capacity(rows.len());
        let mut rest = rows;
        for &source in RowSource::VARIANTS {
            let (these, later) = rest.split_at(rest.partition_point(|row| row.source() == source));
            rest = later;
            let table = match source {
                _ if these.is_empty() => continue,
                RowSource::Table => Some(self.table()),
                RowSource::Added => None,
                RowSource::ValidationFile => self.roles.validation.file.clone(),
                RowSource::TestFile => self.roles.test.file.clone(),
            };
            let all = table.as_ref().map(|table| &table.columns[column].values);
            match all.filter(|all| !all.is_empty()) {
                Some(all) if all.len() == these.len() => values.extend_from_slice(all),
                Some(all) => values.extend(these.iter().map(|row| all[row.position()])),
                None => values.extend(these.iter().map(|_| f64::NAN)),
            }
        }
        let edited = match (rows.first(), rows.last()) {
            (Some(&first), Some(&last)) => self.edits.between(first, last),
            _ => &[],
        };
        for cell in edited.iter().filter(|cell| cell.column == column) {
            if let Ok(position) = rows.binary_search(&cell.row) {
                values[position] = cell.value;
            }
        }
        values
    }

    /// No points, on the axes of the first input and the output.
    pub fn emptied(&self) -> Dataset {
        let heading = |column: usize| {
            let heading = self.headings().columns[column].heading();
            match self.origin {
                // Own points go in the address bar, which an imported file's names must stay out of.
                Origin::Imported(_) => Column {
                    name: String::new(),
                    ..heading
                },
                Origin::Generated(_)
                | Origin::BuiltIn(_)
                | Origin::Own(_)
                | Origin::Received(_) => heading,
            }
        };
        let kept = [self.inputs[0], self.output];
        Dataset {
            transforms: self.transforms.keeping(&kept),
            ..Dataset::own(Table {
                columns: kept.map(heading).into(),
            })
        }
    }
}
