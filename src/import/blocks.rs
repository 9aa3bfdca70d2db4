//! Rows that go on after a blank line with no heading: more of the table, or another one.

use super::columns::{Source, TypedColumn};
use super::findings::{Doubt, Findings};
use super::series;

/// Fewer rows than this are no table of their own.
pub const FEWEST_ROWS: usize = 2;

/// `start` is the first row after the blank line, and `end` the number of rows of data.
pub fn check(
    columns: &[TypedColumn],
    source: &Source,
    start: usize,
    end: usize,
    findings: &mut Findings,
) {
    // In a single column a blank line is a missing value.
    if source.layout.used == 1 || end < start + FEWEST_ROWS {
        return;
    }
    let first = columns.iter().find(|column| !column.values.is_empty());
    if !first.is_some_and(|column| series::is_tellingly_ordered(&column.values[..end])) {
        findings.doubt(Doubt::SecondBlock(source.rows[start].place.line()));
    }
}
