//! The first rows of a text, as one separator would cut them.

use super::cell::Content;
use super::refusal::ImportError;
use super::rows::{RowReader, Separator};
use crate::limits;

/// A preview ends at whichever of these it reaches first.
const ROWS_WITH_VALUES: usize = 200;
const ROWS: usize = 2_000;
const CELLS: usize = 20_000;
const BYTES: usize = 2_000_000;

pub struct PreviewRow<'a> {
    pub line: usize,
    pub source: &'a str,
    pub comment: Option<&'a str>,
    /// Counts trailing empty cells, which `texts` and `cells` leave out.
    pub width: usize,
    pub texts: Vec<String>,
    pub cells: Vec<Content>,
    pub values: usize,
}

pub struct Preview<'a> {
    pub separator: Separator,
    pub rows: Vec<PreviewRow<'a>>,
}

impl<'a> Preview<'a> {
    pub async fn take(text: &'a str, separator: Separator) -> Result<Self, ImportError> {
        let mut reader = RowReader::new(text, separator);
        let mut rows = Vec::new();
        let mut with_values = 0;
        let mut total_cells = 0;
        let mut bytes = 0;
        while with_values < ROWS_WITH_VALUES
            && rows.len() < ROWS
            && total_cells < CELLS
            && bytes < BYTES
            && reader.advance().await?
        {
            let width = reader.width();
            let filled = (0..width)
                .rfind(|&at| !reader.cell(at).is_empty())
                .map_or(0, |at| at + 1);
            // One cell past the limit is enough to refuse the file.
            let texts: Vec<String> = reader
                .cells()
                .take(filled.min(limits::COLUMNS + 1))
                .map(String::from)
                .collect();
            let cells: Vec<Content> = texts.iter().map(|text| Content::of(text)).collect();
            let values = cells.iter().filter(|cell| cell.is_value()).count();
            with_values += usize::from(values > 0);
            total_cells += cells.len();
            bytes += reader.source.len();
            rows.push(PreviewRow {
                line: reader.line,
                source: reader.source,
                comment: reader.comment,
                width,
                texts,
                cells,
                values,
            });
        }
        Ok(Self { separator, rows })
    }

    pub fn rows_with_values(&self) -> impl Iterator<Item = &PreviewRow<'a>> + Clone {
        self.rows.iter().filter(|row| row.values > 0)
    }

    /// The commonest `measure` of the rows with values; the larger one in a tie.
    pub fn usual(&self, measure: fn(&PreviewRow) -> usize) -> usize {
        let mut counts = [0_u16; limits::COLUMNS + 2];
        for row in self.rows_with_values() {
            counts[measure(row).min(limits::COLUMNS + 1)] += 1;
        }
        (0..counts.len())
            .filter(|&size| counts[size] > 0)
            .max_by_key(|&size| counts[size])
            .unwrap_or(0)
    }
}

impl PreviewRow<'_> {
    pub fn cell(&self, position: usize) -> Content {
        self.cells
            .get(position)
            .copied()
            .unwrap_or(Content::Missing)
    }
}
