//! Makes the table from the typed columns, and the notes that go with it.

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
    /// What was passed over or assumed, a sentence or two each.
    pub notes: Vec<String>,
}

pub fn table(
    mut columns: Vec<TypedColumn>,
    text: &str,
    layout: &FileLayout,
    body: &mut Body,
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
    let is_about_column =
        |note: &&Note| matches!(note, Note::ReadAs { .. } | Note::MissingCode { .. });
    notes.extend(
        findings
            .notes
            .iter()
            .filter(|note| !is_about_column(note))
            .cloned(),
    );
    notes.extend(
        findings
            .notes
            .iter()
            .filter(is_about_column)
            .take(MOST_COLUMN_NOTES)
            .cloned(),
    );
    notes.extend(left_out_columns(&columns, layout));
    notes.extend(
        defaults
            .passed_index
            .map(|index| Note::IndexPassedOver(layout.heading(index))),
    );

    let is_export = defaults::exported_output(&layout.names).is_some();
    let column = |&at: &usize| {
        let name = layout.names[at].as_str();
        // The export guards a name that a spreadsheet would run as a formula.
        let unguarded = name
            .strip_prefix('\'')
            .filter(|rest| is_export && rest.starts_with(['=', '+', '-', '@']));
        Column {
            name: unguarded.unwrap_or(name).into(),
            is_date: columns[at].kind == ColumnKind::Date,
            decimal_comma: columns[at].decimal_comma,
            values: std::mem::take(&mut columns[at].values),
            texts: None,
        }
    };
    let mut kept: Vec<Column> = usable.iter().map(column).collect();
    let in_table = |position| usable.partition_point(|&at| at < position);
    let (input, output) = match defaults.input {
        Some(input) => (in_table(input), in_table(defaults.output)),
        None => {
            notes.push(Note::RowNumberIsInput);
            let values = body.rows.iter().map(|row| f64::from(row.number)).collect();
            kept.insert(
                0,
                Column {
                    name: "Row".into(),
                    values,
                    ..Column::default()
                },
            );
            (0, 1)
        }
    };
    for column in &mut kept {
        if !empty_rows.is_empty() {
            let mut rows = 0..;
            column.values.retain(|_| {
                rows.next()
                    .is_some_and(|row| empty_rows.binary_search(&row).is_err())
            });
        }
        column.values.shrink_to_fit();
    }
    Ok(Imported {
        table: Table { columns: kept },
        input,
        output,
        notes: notes.iter().map(Note::to_string).collect(),
    })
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

/// The unusable columns that have a name or some text. Wholly empty ones are not worth a note.
fn left_out_columns(columns: &[TypedColumn], layout: &FileLayout) -> Option<Note> {
    let mut left_out = Listing::default();
    for (position, column) in columns.iter().enumerate() {
        let is_named = !layout.names[position].is_empty();
        if column.kind == ColumnKind::Text || (column.kind == ColumnKind::Empty && is_named) {
            left_out.add(|| layout.heading(position));
        }
    }
    (left_out.count > 0).then_some(Note::LeftOut(left_out))
}
