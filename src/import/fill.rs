//! The second pass: reads the values into the table.

use super::cell::Content;
use super::layout::FileLayout;
use super::notes::{self, Lines};
use super::rows::RowReader;
use super::spelling::UsableColumn;
use super::survey::{Summary, Survey, summary};
use super::{Imported, Refusal, defaults};
use crate::data::table::{Column, Table};
use crate::{limits, pace};

/// The most that a full file can hold, at two bytes a cell. Only ragged rows can ask for more.
const CELLS: usize = limits::FILE_BYTES / 2;

pub async fn fill(
    text: &str,
    layout: &FileLayout,
    survey: &Survey,
    sources: &[UsableColumn],
) -> Result<Imported, Refusal> {
    // A lone number is more likely part of a sentence than a table.
    if sources.len() * survey.rows < 2 {
        return Err(notes::no_numbers());
    }
    if sources.len() * survey.rows > CELLS {
        let limit = notes::grouped(CELLS);
        return Err(Refusal::Failed(format!(
            "This table is too large. The limit is {limit} cells, empty ones included."
        )));
    }
    let defaults = defaults::choose(sources, layout, survey);
    let column = |name: &str, is_date| Column {
        name: name.into(),
        is_date,
        values: Vec::with_capacity(survey.rows),
    };
    let mut columns: Vec<Column> = sources
        .iter()
        .map(|source| column(&layout.names[source.position], source.is_date))
        .collect();
    let mut row_numbers = column("Row", false);
    let mut unused = Unused::default();
    let mut rows = RowReader::new(text, layout.separator);
    let mut values = Vec::new();
    let mut row_number = 0.0;
    while rows.advance().await? {
        pace::report(text.len() + rows.offset, 2 * text.len());
        if rows.line < layout.first_line {
            continue;
        }
        if survey.footer.is_some_and(|line| rows.line >= line)
            || summary(&rows, layout) == Summary::Certain
        {
            unused.totals.add(rows.line, "");
            continue;
        }
        row_number += 1.0;
        if layout.is_shifted(&rows) {
            unused.shifted.add(rows.line, "");
            continue;
        }
        // A short row costs more here than its bytes have paid for.
        pace::spend(30 * sources.len()).await;
        values.clear();
        for source in sources {
            values.push(value(&rows, source)?);
        }
        if let Some(gap) = defaults
            .input
            .into_iter()
            .chain([defaults.output])
            .find(|&at| values[at].is_nan())
        {
            let text = rows.cell(sources[gap].position);
            let is_missing = matches!(Content::of(text), Content::Missing);
            if is_missing {
                &mut unused.missing
            } else {
                &mut unused.unreadable
            }
            .add(rows.line, text);
        }
        if values.iter().all(|value| value.is_nan()) {
            continue;
        }
        if row_numbers.values.len() == limits::ROWS {
            return Err(notes::too_many_rows());
        }
        row_numbers.values.push(row_number);
        for (column, &value) in columns.iter_mut().zip(&values) {
            column.values.push(value);
        }
    }
    if row_numbers.values.is_empty() {
        return Err(notes::no_numbers());
    }

    let mut notes = unused.notes();
    notes.extend(layout.note.clone());
    notes.extend(notes::text_columns(layout, survey));
    if let Some(index) = defaults.passed_index {
        notes.push(format!(
            "Column {} only labels the rows, so it is not used as x.",
            notes::column(layout, sources[index].position)
        ));
    }
    let (input, output) = match defaults.input {
        Some(input) => (input, defaults.output),
        None => {
            notes.push("Only one column has numbers, so x is the row number.".into());
            columns.insert(0, row_numbers);
            (0, 1)
        }
    };
    Ok(Imported {
        table: Table { columns },
        input,
        output,
        notes,
    })
}

fn value(rows: &RowReader, source: &UsableColumn) -> Result<f64, Refusal> {
    let text = rows.cell(source.position);
    let value = match (Content::of(text), source.is_date) {
        (Content::Number(readings), false) | (Content::Date(readings), true) => {
            readings.pick(source.other_spelling)
        }
        _ => f64::NAN,
    };
    if value.abs() > limits::MAGNITUDE {
        let line = rows.line;
        let text = notes::quoted(text);
        let limit = limits::MAGNITUDE;
        return Err(Refusal::Failed(format!(
            "Line {line} has {text}, which is too large. The limit is ±{limit:e}."
        )));
    }
    Ok(value)
}

/// The rows that give no point, by reason.
#[derive(Default)]
struct Unused {
    missing: Lines,
    unreadable: Lines,
    shifted: Lines,
    totals: Lines,
}

impl Unused {
    fn notes(&self) -> Vec<String> {
        let notes = [
            self.missing.note("x or y is missing"),
            self.unreadable.note("x or y is not a number or a date"),
            self.shifted
                .note("the number of cells does not match the columns"),
            self.totals.note("totals and footers are not data"),
        ];
        notes.into_iter().flatten().collect()
    }
}
