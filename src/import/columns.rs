//! What each column holds, and its values.

use super::answers::Answers;
use super::body::DataRow;
use super::cell::{Content, majority, split_unit};
use super::findings::{Doubt, Findings, Quote};
use super::layout::FileLayout;
use super::notes::Note;
use super::numbers::{self, NumberColumn};
use super::outline::ColumnKind;
use super::raw_column::{RawColumn, Spelling, Texts};
use super::refusal::ImportError;
use super::rows::RowReader;
use super::{dates, series};
use crate::text::date::WrittenDate;
use crate::text::number::exact;
use crate::{limits, pace};

/// What reading a cell that is not a plain number costs, in `pace`'s operations.
const TEXT_COST: usize = 300;
const HOURS_A_DAY: f64 = 24.0;
const MINUTES_AN_HOUR: f64 = 60.0;

/// The text and what is known of it, for rules that quote a cell.
pub struct Source<'a> {
    pub text: &'a str,
    pub layout: &'a FileLayout,
    pub rows: &'a [DataRow],
    pub answers: &'a Answers,
}

impl Source<'_> {
    pub fn quote(&self, row: usize, position: usize) -> Quote {
        let place = self.rows[row].place;
        let mut reader = RowReader::new(self.text, self.layout.separator);
        reader.seek(place);
        let text = if reader.advance() == Ok(true) {
            reader.cell(position)
        } else {
            ""
        };
        Quote {
            line: place.line(),
            text: text.into(),
        }
    }

    pub fn read_as(&self, row: usize, position: usize, meaning: String) -> Note {
        Note::ReadAs {
            column: self.layout.heading(position),
            text: self.quote(row, position).text,
            meaning,
        }
    }
}

pub struct TypedColumn {
    pub kind: ColumnKind,
    /// One for each row, or none at all if the column is text or empty.
    pub values: Vec<f64>,
    /// Those of a text column.
    pub cells: Texts,
    /// Whether any cell is a number, a date or a time.
    pub has_values: bool,
    pub decimal_comma: bool,
    /// In a column of values, the rows with a cell that is neither a value nor missing, in order.
    pub unreadable: Vec<u32>,
}

/// A column whose kind is known, but not yet its spelling.
enum Sorted {
    Numbers(NumberColumn),
    Dates(Vec<(u32, WrittenDate)>),
    Text { cells: Texts, has_values: bool },
    Done(ColumnKind, Vec<f64>),
}

pub async fn read(
    raw: Vec<RawColumn>,
    source: &Source<'_>,
    findings: &mut Findings,
) -> Vec<TypedColumn> {
    let mut columns = Vec::new();
    let mut number_columns = Vec::new();
    let mut date_columns = Vec::new();
    for (position, column) in raw.into_iter().enumerate() {
        pace::spend(TEXT_COST * column.texts.count() + column.values.len()).await;
        let (sorted, unreadable) = sort(column, position, source, findings);
        let (kind, values) = match sorted {
            Sorted::Text { cells, has_values } => {
                columns.push(TypedColumn {
                    kind: ColumnKind::Text,
                    values: Vec::new(),
                    cells,
                    has_values,
                    decimal_comma: false,
                    unreadable,
                });
                continue;
            }
            Sorted::Numbers(numbers) => {
                number_columns.push((position, numbers));
                (ColumnKind::Number, Vec::new())
            }
            Sorted::Dates(dates) => {
                date_columns.push((position, dates));
                (ColumnKind::Date, Vec::new())
            }
            Sorted::Done(kind, values) => (kind, values),
        };
        columns.push(TypedColumn {
            kind,
            values,
            cells: Texts::default(),
            has_values: kind != ColumnKind::Empty,
            decimal_comma: false,
            unreadable,
        });
    }
    dates::settle(&date_columns, &mut columns, source, findings);
    numbers::settle(number_columns, &mut columns, source, findings);
    for (position, column) in columns.iter_mut().enumerate() {
        dates::read_compact(column, position, source, findings);
        dates::read_serial(column, position, source, findings);
        column.unreadable.sort_unstable();
    }
    place_times(&mut columns, source, findings);
    columns
}

/// Gives a column the kind of most of its cells, and lists the rows whose cells are of another.
fn sort(
    mut raw: RawColumn,
    position: usize,
    source: &Source,
    findings: &mut Findings,
) -> (Sorted, Vec<u32>) {
    let texts = std::mem::take(&mut raw.texts);
    let codes = source.answers.missing_codes.as_deref().unwrap_or_default();
    let name = source.layout.names.get(position).map_or("", String::as_str);
    let is_known_text = source.answers.known_levels(name).map(|_| true);
    let is_text = source
        .answers
        .is_text
        .get(&position)
        .copied()
        .or(is_known_text);
    let mut numbers = Vec::new();
    let mut measures = Vec::new();
    let mut dates = Vec::new();
    let mut times = Vec::new();
    let mut words = Vec::new();
    for (row, text) in texts
        .iter()
        .filter(|(_, text)| !codes.iter().any(|code| code == text))
    {
        // The rest cannot outvote these.
        if is_text.is_none() && 2 * words.len() > source.rows.len() {
            break;
        }
        let row = row as u32;
        match Content::of(text, &source.answers.language.months) {
            Content::Missing => {}
            Content::Text => words.push(row),
            Content::Number(readings) => numbers.push((row, readings, text)),
            Content::Measure(readings) => measures.push((row, readings, text)),
            Content::Date(date) => dates.push((row, date)),
            Content::Time(time) => times.push((row, time, text)),
        }
    }
    let plain_rows = || {
        (0..)
            .zip(&raw.spellings)
            .filter(|(_, it)| **it != Spelling::NoNumber)
            .map(|(row, _)| row)
    };
    let plain = plain_rows().count();
    let unit_of = |text| split_unit(text).map(|(_, unit)| unit);
    let unit = majority(measures.iter().map(|&(.., text)| unit_of(text)))
        .filter(|_| measures.len() > (plain + numbers.len()).max(1));
    let mut example = None;
    for (row, readings, text) in measures {
        if unit == Some(unit_of(text)) {
            example = example.or(split_unit(text).map(|(number, _)| (row, number)));
            numbers.push((row, readings, text));
        } else {
            words.push(row);
        }
    }
    let number_count = plain + numbers.len();
    let most = number_count.max(dates.len()).max(times.len());
    if most == 0 || is_text.unwrap_or(most < words.len()) {
        let counted = (is_text != Some(true)).then(|| months(&texts, position, source, findings));
        let sorted = match counted.flatten() {
            Some(values) => Sorted::Done(ColumnKind::Month, values),
            None if words.is_empty() && most == 0 && is_known_text.is_none() => {
                Sorted::Done(ColumnKind::Empty, Vec::new())
            }
            None => Sorted::Text {
                cells: texts,
                has_values: most > 0,
            },
        };
        return (sorted, words);
    }
    let date_rows = dates.iter().map(|&(row, _)| row);
    let time_rows = times.iter().map(|&(row, ..)| row);
    if number_count == most {
        words.extend(date_rows.chain(time_rows));
        if let Some((row, number)) = example {
            findings.note(source.read_as(row as usize, position, number.into()));
        }
        raw.resize(source.rows.len());
        return (Sorted::Numbers(NumberColumn::new(raw, &numbers)), words);
    }
    words.extend(plain_rows().chain(numbers.iter().map(|&(row, ..)| row)));
    if dates.len() == most {
        words.extend(time_rows);
        return (Sorted::Dates(dates), words);
    }
    words.extend(date_rows);
    let mut values = vec![f64::NAN; source.rows.len()];
    let has_seconds = |text: &str| text.matches(':').count() > 1;
    let short = times.iter().find(|(.., text)| !has_seconds(text));
    let is_mixed = times.iter().any(|(.., text)| has_seconds(text));
    // 6:30 PM can only be hours and minutes.
    let doubtful = short.filter(|(.., text)| is_mixed && !text.ends_with(['m', 'M', '.']));
    let in_minutes = doubtful.is_some_and(|&(row, ..)| {
        source.answers.short_times_are_minutes.unwrap_or_else(|| {
            findings.doubt(Doubt::ShortTime(source.quote(row as usize, position)));
            false
        })
    });
    for &(row, time, text) in &times {
        let scale = if in_minutes && has_seconds(text) {
            MINUTES_AN_HOUR
        } else {
            1.0
        };
        values[row as usize] = time * scale;
    }
    (Sorted::Done(ColumnKind::Time, values), words)
}

/// Month names in order, counted from 1 and on past December. The last rows may be totals.
fn months(
    texts: &Texts,
    position: usize,
    source: &Source,
    findings: &mut Findings,
) -> Option<Vec<f64>> {
    let names = &source.answers.language.months;
    let named: Vec<(usize, u32)> = texts
        .iter()
        .map_while(|(row, text)| Some((row, names.find(text)?)))
        .collect();
    let &(row, month) = named
        .first()
        .filter(|_| named.len() >= 3 && named.len() + 2 >= texts.count())?;
    let mut values = vec![f64::NAN; source.rows.len()];
    named
        .iter()
        .for_each(|&(row, month)| values[row] = f64::from(month));
    let is_series =
        series::unwind(&mut values, 12.0) && series::steps(&values).any(|step| step != 0.0);
    is_series.then(|| {
        findings.note(source.read_as(row, position, month.to_string()));
        values
    })
}

/// Adds times of day to a column of whole days just before them. Other times stand alone.
fn place_times(columns: &mut [TypedColumn], source: &Source, findings: &mut Findings) {
    for position in 0..columns.len() {
        let (before, [column, ..]) = columns.split_at_mut(position) else {
            continue;
        };
        if column.kind != ColumnKind::Time {
            continue;
        }
        let is_time_of_day = series::bounds(&column.values).1 <= HOURS_A_DAY;
        // With nothing else to plot, the times are y: a run's length on each day.
        let has_other_values = source
            .layout
            .holds_values
            .iter()
            .filter(|&&holds| holds)
            .count()
            > 2;
        let days = before.last_mut().filter(|days| {
            days.kind == ColumnKind::Date
                && series::present(&days.values).all(|day| day.fract() == 0.0)
        });
        if let Some(days) = days.filter(|_| is_time_of_day && has_other_values) {
            for (day, hours) in days
                .values
                .iter_mut()
                .zip(std::mem::take(&mut column.values))
            {
                *day += hours / HOURS_A_DAY;
            }
            findings.note(Note::TimeJoined {
                time: source.layout.heading(position),
                date: source.layout.heading(position - 1),
            });
            continue;
        }
        let example = column.values.iter().position(|time| time.fract() > 0.0);
        // A step of more than half a day is a step back, as from a bedtime of 00:30 to one of 22:00.
        let runs_on = series::steps(&column.values).all(|step| step <= HOURS_A_DAY / 2.0);
        if is_time_of_day && runs_on {
            series::unwind(&mut column.values, HOURS_A_DAY);
        }
        if let Some(row) = example {
            let rounded = (column.values[row] * 1e4).round() / 1e4;
            findings.note(source.read_as(row, position, exact(rounded)));
        }
    }
}

pub fn check_magnitudes(columns: &[TypedColumn], source: &Source) -> Result<(), ImportError> {
    for (position, column) in columns.iter().enumerate() {
        if let Some(row) = column
            .values
            .iter()
            .position(|value| value.abs() > limits::MAGNITUDE)
        {
            let Quote { line, text } = source.quote(row, position);
            return Err(ImportError::ValueTooLarge { line, text });
        }
    }
    Ok(())
}
