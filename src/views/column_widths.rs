//! How wide the editable table's columns are, in ems, and so which of them are in sight.

use crate::data::table::Table;
use crate::text::date::date_text;
use crate::text::number::exact;
use std::ops::Range;

/// A generous width for a bold letter, and that of a digit.
const LETTER: f64 = 0.64;
const DIGIT: f64 = 0.66;
const CELL_PADDING: f64 = 1.2;
const LEAST: f64 = 6.2;
/// A heading that needs more than this takes more lines.
const MOST: f64 = 18.0;
/// How many values of a column are measured.
const MEASURED_ROWS: usize = 20;
/// Columns kept beyond each edge, so that Tab finds its next cell.
const SPARE_COLUMNS: usize = 2;

#[derive(Clone, PartialEq)]
pub struct ColumnWidths {
    /// Where each column starts, and then where the last one ends.
    edges: Vec<f64>,
}

impl ColumnWidths {
    /// Each has room for its first values, and for its heading on two lines.
    pub fn new(table: &Table) -> ColumnWidths {
        let mut edges = vec![0.0];
        for (position, column) in table.columns.iter().enumerate() {
            let write = if column.is_date { date_text } else { exact };
            let values = column.values.iter().filter(|value| !value.is_nan());
            let lengths = values.take(MEASURED_ROWS).map(|&value| write(value).len());
            let for_values = lengths.max().unwrap_or(0) as f64 * DIGIT + CELL_PADDING;
            let for_heading = longer_line(&table.name(position)) as f64 * LETTER + CELL_PADDING;
            edges.push(edges[position] + for_values.max(for_heading).clamp(LEAST, MOST));
        }
        ColumnWidths { edges }
    }

    pub fn count(&self) -> usize {
        self.edges.len() - 1
    }

    /// Of these `columns` together.
    pub fn of(&self, columns: Range<usize>) -> f64 {
        let edge = |column: usize| self.edges[column.min(self.count())];
        edge(columns.end) - edge(columns.start)
    }

    pub fn total(&self) -> f64 {
        self.of(0..self.count())
    }

    /// The columns that reach between `left` and `right`, and some spare ones.
    pub fn between(&self, left: f64, right: f64) -> Range<usize> {
        let first = self.edges[1..].partition_point(|&end| end <= left);
        let end = self.edges.partition_point(|&start| start < right);
        first.saturating_sub(SPARE_COLUMNS)..(end + SPARE_COLUMNS).min(self.count())
    }
}

/// The letters in the longer of two lines, when `name` is broken at its best space.
fn longer_line(name: &str) -> usize {
    let length = name.chars().count();
    let spaces = name
        .chars()
        .enumerate()
        .filter(|&(_, letter)| letter == ' ');
    let longer = spaces.map(|(before, _)| before.max(length - before - 1));
    longer.min().unwrap_or(length)
}
