//! Changes laid over a table, so that links stay short and undo never copies the table.

use super::rows::{RowId, RowSet, RowSource};
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub struct EditedCell {
    pub row: RowId,
    pub column: usize,
    /// NaN empties the cell.
    pub value: f64,
}

impl PartialEq for EditedCell {
    fn eq(&self, other: &EditedCell) -> bool {
        let are_empty = self.value.is_nan() && other.value.is_nan();
        self.place() == other.place() && (self.value == other.value || are_empty)
    }
}

impl EditedCell {
    pub fn place(&self) -> (RowId, usize) {
        (self.row, self.column)
    }
}

/// A cell of a text column. An empty text makes it a missing one.
#[derive(Clone, Debug, PartialEq)]
pub struct EditedText {
    pub row: RowId,
    pub column: usize,
    pub text: Arc<str>,
}

impl EditedText {
    pub fn place(&self) -> (RowId, usize) {
        (self.row, self.column)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edits {
    /// In order of row and column. An added row exists by having cells.
    pub cells: Arc<Vec<EditedCell>>,
    /// The same for the cells of text columns.
    pub texts: Arc<Vec<EditedText>>,
    pub removed: RowSet,
    /// They keep their cells and their role, but count in no fit or score.
    pub excluded: RowSet,
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
            && self.texts.is_empty()
            && self.removed.is_empty()
            && self.excluded.is_empty()
    }

    pub fn value(&self, row: RowId, column: usize) -> Option<f64> {
        let found = self
            .cells
            .binary_search_by_key(&(row, column), EditedCell::place);
        found.ok().map(|position| self.cells[position].value)
    }

    pub fn set(&mut self, cell: EditedCell) {
        let cells = Arc::make_mut(&mut self.cells);
        match cells.binary_search_by_key(&cell.place(), EditedCell::place) {
            Ok(position) => cells[position] = cell,
            Err(position) => cells.insert(position, cell),
        }
    }

    pub fn set_all(&mut self, new: &[EditedCell]) {
        // The sort is stable, so a new cell comes before the one that it replaces.
        let mut cells = [new, &self.cells].concat();
        cells.sort_by_key(EditedCell::place);
        cells.dedup_by_key(|cell| cell.place());
        self.cells = Arc::new(cells);
    }

    pub fn set_texts(&mut self, new: &[EditedText]) {
        // The sort is stable, so a new cell comes before the one that it replaces.
        let mut texts = [new, &self.texts].concat();
        texts.sort_by_key(EditedText::place);
        texts.dedup_by_key(|text| text.place());
        self.texts = Arc::new(texts);
    }

    pub fn has_column(&self, column: usize) -> bool {
        self.cells.iter().any(|cell| cell.column == column)
            || self.texts.iter().any(|text| text.column == column)
    }

    /// The edited cells of the rows from `first` to `last`.
    pub fn between(&self, first: RowId, last: RowId) -> &[EditedCell] {
        let start = self.cells.partition_point(|cell| cell.row < first);
        let end = self.cells.partition_point(|cell| cell.row <= last);
        &self.cells[start..end]
    }

    pub fn added(&self) -> Vec<RowId> {
        let cells = self.cells.iter().map(|cell| cell.row);
        let rows = cells.chain(self.texts.iter().map(|text| text.row));
        rows_of(rows.filter(|row| row.source() == RowSource::Added))
    }

    pub fn next_added(&self) -> RowId {
        let first = RowId::new(RowSource::Added, 0);
        self.added().last().map_or(first, |last| last.next())
    }

    pub fn remove(&mut self, row: RowId) {
        Arc::make_mut(&mut self.cells).retain(|cell| cell.row != row);
        Arc::make_mut(&mut self.texts).retain(|text| text.row != row);
        self.excluded.set(row, false);
        if row.source() != RowSource::Added {
            self.removed.set(row, true);
        }
    }

    /// Drops the edits to the rows of `source`.
    pub fn forget(&mut self, source: RowSource) {
        Arc::make_mut(&mut self.cells).retain(|cell| cell.row.source() != source);
        Arc::make_mut(&mut self.texts).retain(|text| text.row.source() != source);
        self.removed.forget(source);
        self.excluded.forget(source);
    }
}

/// The rows of some cells, each once and in rising order.
pub fn rows_of(cells: impl Iterator<Item = RowId>) -> Vec<RowId> {
    let mut rows: Vec<RowId> = cells.collect();
    rows.sort_unstable();
    rows.dedup();
    rows
}
