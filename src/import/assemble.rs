//! Makes the table from the typed columns, and the notes that go with it.

use super::answers::Answers;
use super::body::Body;
use super::cell::Content;
use super::columns::TypedColumn;
use super::defaults;
use super::findings::{Findings, Quote};
use super::layout::FileLayout;
use super::notes::{Listing, Note};
use super::outline::{ColumnKind, SkipReason};
use super::refusal::ImportError;
use super::rows::{Place, RowReader};
use super::text_columns;
use crate::data::table::{Column, Table};
use crate::limits;
use crate::text::date::MonthNames;

/// How many columns get a note on how they were read. The outline shows them all.
const MOST_COLUMN_NOTES: usize = 4;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Imported {
    pub table: Table,
    /// The default x and y, as positions in the table.
    pub input: usize,
    pub output: usize,
    /// Whether it is the lab's own CSV, which also says what the inputs and the roles are.
    pub is_export: bool,
    /// What was passed over or assumed, a sentence or two each.
    pub notes: Vec<String>,
}

pub fn table(
    columns: Vec<TypedColumn>,
    text: &str,
    layout: &FileLayout,
    body: &mut Body,
    answers: &Answers,
    findings: &Findings,
) -> Result<Imported, ImportError> {
    let has_values = |&at: &usize| columns[at].values.iter().any(|value| !value.is_nan());
    let usable: Vec<usize> = (0..columns.len()).filter(has_values).collect();
    // A lone number is more likely part of a sentence than a table.
    if usable.len() * body.rows.len() < 2 {
        return Err(ImportError::NoNumbers);
    }
    let defaults = defaults::choose(&usable, &columns, layout);
    let axes = [defaults.input.unwrap_or(defaults.output), defaults.output];
    let empty_rows = find_gaps(&columns, axes, body);
    if body.gaps.len() == body.rows.len() {
        return Err(ImportError::NoPoints);
    }
    if body.rows.len() - empty_rows.len() > limits::ROWS {
        return Err(ImportError::TooManyRows);
    }

    let mut notes = skipped_rows(body, text, layout, axes, findings);
    let (mut column_notes, general): (Vec<Note>, Vec<Note>) = (findings.notes.iter().cloned())
        .partition(|note| matches!(note, Note::ReadAs { .. } | Note::MissingCode { .. }));
    notes.extend(general);

    let exported_output = defaults::exported_output(&layout.names);
    let is_export = exported_output.is_some();

    let mut kept: Vec<(usize, Column)> = Vec::new();
    let mut left_out = Listing::default();
    for (at, typed) in columns.into_iter().enumerate() {
        let mut column = finished(typed, &layout.names[at], is_export, body, &empty_rows);
        if column.is_text() && !is_export {
            column_notes.extend(text_columns::tidy(
                &mut column,
                answers,
                &layout.heading(at),
            ));
        }
        if column.values.iter().any(|value| !value.is_nan()) {
            kept.push((at, column));
        } else if !column.name.is_empty() && !is_joined_time(findings, at) {
            left_out.add(|| layout.heading(at));
        }
    }
    notes.extend(column_notes.into_iter().take(MOST_COLUMN_NOTES));
    if defaults.input.is_none()
        && kept.len() == limits::COLUMNS
        && let Some(last) = kept.iter().rposition(|(_, column)| column.is_text())
    {
        notes.push(Note::NoRoom(layout.heading(kept.remove(last).0)));
    }
    let mut texts = Listing::default();
    for &(at, _) in kept.iter().filter(|(_, column)| column.is_text()) {
        texts.add(|| layout.heading(at));
    }
    notes.extend((texts.count > 0).then_some(Note::KeptAsText(texts)));
    notes.extend((left_out.count > 0).then_some(Note::LeftOut(left_out)));
    let passed_index = defaults.passed_index.map(|index| layout.heading(index));
    notes.extend(passed_index.map(Note::IndexPassedOver));

    let (positions, mut kept): (Vec<usize>, Vec<Column>) = kept.into_iter().unzip();
    let in_table = |position| positions.partition_point(|&at| at < position);
    let (input, output) = match defaults.input {
        Some(input) => (in_table(input), in_table(defaults.output)),
        None => {
            notes.push(Note::RowNumberIsInput);
            let numbers = body.rows.iter().map(|row| f64::from(row.number));
            let row_numbers = Column {
                name: "Row".into(),
                values: without(numbers, &empty_rows).collect(),
                ..Column::default()
            };
            kept.insert(0, row_numbers);
            (0, in_table(defaults.output) + 1)
        }
    };
    Ok(Imported {
        table: Table { columns: kept },
        input,
        output,
        is_export: exported_output == Some(defaults.output),
        notes: notes.iter().map(Note::to_string).collect(),
    })
}

/// The column as the table has it, without the `empty_rows`.
fn finished(
    typed: TypedColumn,
    name: &str,
    is_export: bool,
    body: &Body,
    empty_rows: &[usize],
) -> Column {
    let name = unguarded(name, is_export).into();
    if typed.kind == ColumnKind::Text {
        let cells = without(typed.cells.by_row(body.rows.len()), empty_rows);
        return Column::of_texts(name, cells.map(|cell| unguarded(cell, is_export)));
    }
    let mut values = typed.values;
    if !empty_rows.is_empty() {
        values = without(values.into_iter(), empty_rows).collect();
    }
    values.shrink_to_fit();
    Column {
        name,
        is_date: typed.kind == ColumnKind::Date,
        decimal_comma: typed.decimal_comma,
        values,
        texts: None,
    }
}

/// The export guards text that a spreadsheet would run as a formula.
fn unguarded(text: &str, is_export: bool) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| is_export && rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(text)
}

/// `rows` are in rising order.
fn without<T>(cells: impl Iterator<Item = T>, rows: &[usize]) -> impl Iterator<Item = T> {
    let kept = cells
        .enumerate()
        .filter(|(row, _)| rows.binary_search(row).is_err());
    kept.map(|(_, cell)| cell)
}

fn is_joined_time(findings: &Findings, position: usize) -> bool {
    let mut notes = findings.notes.iter();
    notes.any(|note| matches!(note, Note::TimeJoined { time, .. } if time.position == position))
}

/// Records the rows whose x or y is unusable, and returns those with no value at all.
fn find_gaps(columns: &[TypedColumn], axes: [usize; 2], body: &mut Body) -> Vec<usize> {
    let [x, y] = axes.map(|at| &columns[at]);
    let mut empty_rows = Vec::new();
    for row in 0..body.rows.len() {
        let column = match (x.values[row].is_nan(), y.values[row].is_nan()) {
            (false, false) => continue,
            (true, _) => x,
            (false, true) => y,
        };
        let reason = match column.unreadable.binary_search(&(row as u32)) {
            Ok(_) => SkipReason::Unreadable,
            Err(_) => SkipReason::Missing,
        };
        body.gaps.push((row as u32, reason));
        body.skip(reason, body.rows[row].place);
        if columns
            .iter()
            .all(|column| column.values.get(row).is_none_or(|value| value.is_nan()))
        {
            empty_rows.push(row);
        }
    }
    empty_rows
}

/// A note for each reason, which quotes the cells at fault.
fn skipped_rows(
    body: &Body,
    text: &str,
    layout: &FileLayout,
    axes: [usize; 2],
    findings: &Findings,
) -> Vec<Note> {
    let mut notes = Vec::new();
    for reason in [
        SkipReason::Missing,
        SkipReason::Unreadable,
        SkipReason::Shifted,
        SkipReason::Heading,
        SkipReason::Total,
    ] {
        let Some((_, places)) = body.skipped.iter().find(|(known, _)| *known == reason) else {
            continue;
        };
        let mut reader = RowReader::new(text, layout.separator);
        let quote = |&place: &Place| {
            reader.seek(place);
            let is_read = reader.advance() == Ok(true);
            let is_at_fault =
                |cell: &&str| match (reason, Content::of(cell, &MonthNames::default())) {
                    (SkipReason::Missing, Content::Missing)
                    | (SkipReason::Unreadable, Content::Text) => true,
                    (SkipReason::Missing, _) => {
                        findings.missing_codes.iter().any(|code| code == cell)
                    }
                    _ => false,
                };
            let cell = axes
                .iter()
                .map(|&at| reader.cell(at))
                .find(is_at_fault)
                .filter(|_| is_read);
            Quote {
                line: place.line(),
                text: cell.unwrap_or_default().into(),
            }
        };
        let first = places.first.iter().map(quote).collect();
        notes.push(Note::Skipped(
            reason,
            Listing {
                first,
                count: places.count,
            },
        ));
    }
    notes
}
