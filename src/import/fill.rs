//! The second pass: reads the values into the table.

use super::cell::Content;
use super::defaults;
use super::layout::FileLayout;
use super::notes::{Listing, Note, SkipReason, SkippedLine};
use super::refusal::ImportError;
use super::rows::RowReader;
use super::spelling::UsableColumn;
use super::survey::{Summary, Survey, summary};
use crate::data::table::{Column, Table};
use crate::{limits, pace};

/// The most that a full file can hold, at two bytes a cell. Only ragged rows can ask for more.
const CELLS: usize = limits::FILE_BYTES / 2;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Imported {
    pub table: Table,
    /// The default x and y, as positions in the table.
    pub input: usize,
    pub output: usize,
    /// What was passed over or assumed, a sentence or two each.
    pub notes: Vec<String>,
}

pub async fn fill(
    text: &str,
    layout: &FileLayout,
    survey: &Survey,
    usable: &[UsableColumn],
) -> Result<Imported, ImportError> {
    // A lone number is more likely part of a sentence than a table.
    if usable.len() * survey.rows < 2 {
        return Err(ImportError::NoNumbers);
    }
    if usable.len() * survey.rows > CELLS {
        return Err(ImportError::TooManyCells { limit: CELLS });
    }
    let defaults = defaults::choose(usable, layout, survey);
    let column = |name: &str| Column {
        name: name.into(),
        values: Vec::with_capacity(survey.rows),
        ..Column::default()
    };
    let mut columns: Vec<Column> = usable
        .iter()
        .map(|origin| Column {
            is_date: origin.is_date,
            decimal_comma: origin.has_decimal_comma(),
            ..column(&layout.names[origin.position])
        })
        .collect();
    let mut row_numbers = column("Row");
    let mut skipped = SkippedRows::default();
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
            skipped.add(SkipReason::Total, rows.line, "");
            continue;
        }
        row_number += 1.0;
        if layout.is_shifted(&rows) {
            skipped.add(SkipReason::Shifted, rows.line, "");
            continue;
        }
        // The reader counts work by the byte, which is too little for a short row of a wide table.
        pace::spend(30 * usable.len()).await;
        values.clear();
        for origin in usable {
            values.push(value(&rows, origin)?);
        }
        if let Some(gap) = defaults
            .input
            .into_iter()
            .chain([defaults.output])
            .find(|&at| values[at].is_nan())
        {
            let text = rows.cell(usable[gap].position);
            let reason = match Content::of(text) {
                Content::Missing => SkipReason::Missing,
                Content::Text | Content::Number(_) | Content::Date(_) => SkipReason::Unreadable,
            };
            skipped.add(reason, rows.line, text);
        }
        if values.iter().all(|value| value.is_nan()) {
            continue;
        }
        if row_numbers.values.len() == limits::ROWS {
            return Err(ImportError::TooManyRows);
        }
        row_numbers.values.push(row_number);
        for (column, &value) in columns.iter_mut().zip(&values) {
            column.values.push(value);
        }
    }
    if row_numbers.values.is_empty() {
        return Err(ImportError::NoNumbers);
    }

    let mut notes = skipped.notes();
    notes.extend(layout.note.clone());
    notes.extend(left_out_columns(layout, survey));
    if let Some(index) = defaults.passed_index {
        notes.push(Note::IndexPassedOver(
            layout.heading(usable[index].position),
        ));
    }
    let (input, output) = match defaults.input {
        Some(input) => (input, defaults.output),
        None => {
            notes.push(Note::RowNumberIsInput);
            columns.insert(0, row_numbers);
            (0, 1)
        }
    };
    Ok(Imported {
        table: Table { columns },
        input,
        output,
        notes: notes.iter().map(Note::to_string).collect(),
    })
}

fn value(rows: &RowReader, origin: &UsableColumn) -> Result<f64, ImportError> {
    let text = rows.cell(origin.position);
    let value = match (Content::of(text), origin.is_date) {
        (Content::Number(readings), false) | (Content::Date(readings), true) => {
            readings.pick(origin.other_spelling)
        }
        _ => f64::NAN,
    };
    if value.abs() > limits::MAGNITUDE {
        return Err(ImportError::ValueTooLarge {
            line: rows.line,
            text: text.into(),
        });
    }
    Ok(value)
}

/// The unusable columns that have a name or some text. Wholly empty ones are not worth a note.
fn left_out_columns(layout: &FileLayout, survey: &Survey) -> Option<Note> {
    let mut columns = Listing::default();
    for (position, tally) in survey.tallies.iter().enumerate() {
        if !tally.is_usable() && (tally.texts > 0 || !layout.names[position].is_empty()) {
            columns.add(|| layout.heading(position));
        }
    }
    (columns.count > 0).then_some(Note::LeftOut(columns))
}

/// The rows that give no point, by reason.
#[derive(Default)]
struct SkippedRows {
    missing: Listing<SkippedLine>,
    unreadable: Listing<SkippedLine>,
    shifted: Listing<SkippedLine>,
    totals: Listing<SkippedLine>,
}

impl SkippedRows {
    fn add(&mut self, reason: SkipReason, line: usize, cell: &str) {
        let lines = match reason {
            SkipReason::Missing => &mut self.missing,
            SkipReason::Unreadable => &mut self.unreadable,
            SkipReason::Shifted => &mut self.shifted,
            SkipReason::Total => &mut self.totals,
        };
        lines.add(|| SkippedLine {
            line,
            cell: cell.into(),
        });
    }

    fn notes(self) -> Vec<Note> {
        [
            (SkipReason::Missing, self.missing),
            (SkipReason::Unreadable, self.unreadable),
            (SkipReason::Shifted, self.shifted),
            (SkipReason::Total, self.totals),
        ]
        .into_iter()
        .filter(|(_, lines)| lines.count > 0)
        .map(|(reason, lines)| Note::Skipped(reason, lines))
        .collect()
    }
}
