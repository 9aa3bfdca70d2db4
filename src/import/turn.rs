//! Tables whose series run along the rows.

use super::answers::{Answers, Separator};
use super::findings::{Doubt, Findings};
use super::preview::{Preview, PreviewRow};
use super::refusal::ImportError;
use super::rows::RowReader;
use crate::limits;

/// A row with fewer values is no series.
const SHORTEST_SERIES: usize = 3;

pub fn is_wanted(preview: &Preview, answers: &Answers, findings: &mut Findings) -> bool {
    if let Some(answer) = answers.rows_as_columns {
        return answer;
    }
    let series: Vec<&PreviewRow> = preview
        .rows_with_values()
        .filter(|row| row.cells.len() > 2)
        .collect();
    let length = preview.usual(|row| row.values);
    let is_told =
        answers.header.is_some() || answers.first_line.is_some() || answers.last_line.is_some();
    if is_told || length < SHORTEST_SERIES || length <= series.len() || !preview.is_whole {
        return false;
    }
    let is_heading = |row: &PreviewRow| row.values == 0 && 2 * row.cells.len() > length;
    let is_labelled = |row: &&PreviewRow| {
        row.cell(0).is_text() && !row.cells[1..].iter().any(|cell| cell.is_text())
    };
    let has_heading = preview.rows.iter().any(is_heading);
    match (has_heading, series.iter().all(is_labelled), series.len()) {
        // Read as they stand, these would give two points at most.
        (false, true, 2) => return true,
        _ if length == SHORTEST_SERIES => {}
        (false, true, _) | (true, true, 1) => findings.doubt(Doubt::RowsAsColumns),
        (false, false, 2) if series.iter().all(|row| row.values == row.cells.len()) => {
            findings.doubt(Doubt::RowsAsColumns)
        }
        _ => {}
    }
    false
}

/// What separates the cells of [`turned`] text. A mark is kept, since it hints at the decimal mark.
pub fn separator(original: Separator) -> Separator {
    Separator::Mark(mark(original))
}

fn mark(separator: Separator) -> u8 {
    match separator {
        Separator::Mark(mark) => mark,
        Separator::Blanks | Separator::Gaps => b'\t',
    }
}

/// The text with a line for each column. Titles, which fill one cell, are left out.
pub fn turned(text: &str, separator: Separator) -> Result<String, ImportError> {
    let mut reader = RowReader::new(text, separator);
    let mark = char::from(mark(separator));
    // Each line so far, and how many separators it has.
    let mut lines: Vec<(String, usize)> = Vec::new();
    let mut column = 0;
    while reader.advance()? {
        if reader.cells().skip(1).all(str::is_empty) {
            continue;
        }
        if column == limits::COLUMNS {
            return Err(ImportError::TooManyColumns);
        }
        lines.resize(lines.len().max(reader.width()), Default::default());
        if lines.len() * column > limits::CELLS {
            return Err(ImportError::TooManyCells {
                limit: limits::CELLS,
            });
        }
        for ((line, marks), cell) in lines.iter_mut().zip(reader.cells()) {
            line.extend(std::iter::repeat_n(mark, column - *marks));
            *marks = column;
            let cell = cell.replace(['\r', '\n'], " ").replace('"', "\"\"");
            line.extend(["\"", &cell, "\""]);
        }
        column += 1;
    }
    Ok(lines.into_iter().map(|(line, _)| line + "\n").collect())
}
