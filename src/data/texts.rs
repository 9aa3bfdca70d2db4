//! The cells of text columns, with their edits.

use super::dataset::Dataset;
use super::edits::EditedText;
use super::rows::{RowId, RowSource};
use super::table::Table;
use crate::text::levels::as_spelled;

impl Dataset {
    pub fn is_text(&self, column: usize) -> bool {
        self.headings().columns[column].is_text()
    }

    /// The columns of numbers or dates, which can be x or y.
    pub fn number_columns(&self) -> Vec<usize> {
        let columns = 0..self.column_count();
        columns.filter(|&column| !self.is_text(column)).collect()
    }

    pub fn text_columns(&self) -> Vec<usize> {
        let columns = 0..self.column_count();
        columns.filter(|&column| self.is_text(column)).collect()
    }

    /// The edited cells of a text column, for existing `rows` in rising order. `None` marks a
    /// missing one.
    pub fn texts(&self, column: usize, rows: &[RowId]) -> Vec<Option<&str>> {
        let table_of = |source: RowSource| -> Option<&Table> {
            match source {
                RowSource::Table => Some(self.headings()),
                RowSource::Added => None,
                RowSource::ValidationFile => self.roles.validation.file.as_deref(),
                RowSource::TestFile => self.roles.test.file.as_deref(),
            }
        };
        let mut texts = Vec::with_capacity(rows.len());
        for run in rows.chunk_by(|a, b| a.source() == b.source()) {
            let cells = table_of(run[0].source()).map(|table| &table.columns[column]);
            texts.extend(run.iter().map(|row| cells?.text(row.position())));
        }
        let edits = &self.edits.texts;
        let start = edits.partition_point(|edited| Some(&edited.row) < rows.first());
        let end = edits.partition_point(|edited| Some(&edited.row) <= rows.last());
        for edited in edits[start..end]
            .iter()
            .filter(|edited| edited.column == column)
        {
            if let Ok(position) = rows.binary_search(&edited.row) {
                texts[position] = Some(&*edited.text).filter(|text| !text.is_empty());
            }
        }
        texts
    }

    /// The edit that typing `text` makes. It is read as it would be in the column's file.
    pub fn typed_text(&self, row: RowId, column: usize, text: &str) -> EditedText {
        let text = as_spelled(text.trim(), self.headings().columns[column].levels()).into();
        EditedText { row, column, text }
    }

    /// Each text column's name, with its levels.
    pub fn text_levels(&self) -> Vec<(String, Vec<String>)> {
        let columns = self
            .headings()
            .columns
            .iter()
            .filter(|column| column.is_text());
        Vec::from_iter(columns.map(|column| (column.name.clone(), column.levels().to_vec())))
    }

    /// Whether each of `rows`, in rising order, has a cell in `column`.
    pub fn has_cells(&self, column: usize, rows: &[RowId]) -> Vec<bool> {
        if self.is_text(column) {
            let texts = self.texts(column, rows);
            texts.iter().map(Option::is_some).collect()
        } else {
            let values = self.values(column, rows);
            values.into_iter().map(f64::is_finite).collect()
        }
    }
}
