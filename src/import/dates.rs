//! Settles what 03/04/24 means: by the user's answer, the dates that exist, the other columns, the
//! reading that puts the rows in order, or else by asking.

use super::columns::{Source, TypedColumn};
use super::findings::{Doubt, Findings};
use super::notes::Note;
use super::outline::ColumnKind;
use super::series;
use crate::text::date::DateOrder::{self, DayFirst, MonthFirst, YearFirst};
use crate::text::date::{WrittenDate, date_text, days};
use crate::text::words::is_one_of;
use std::collections::BTreeSet;

/// Two-digit years go in the century that puts the middle of their span at or before this year.
const LATEST_MIDDLE: u32 = 2035;
/// For dates with no year: one with a 29 February, and one that starts three without.
const LEAP_YEAR: u32 = 2000;
const COMMON_YEAR: u32 = 2001;
/// Words in a heading that let 20240131 or 202401 be a date.
const DATE_WORDS: &str = "day,days,time,timestamp,month,period,week,when,dt,ym,ymd,yyyymm,yyyymmdd,yearmonth,datum,tag,monat,jour,mois,fecha,mes";

const SERIAL_OF_1970: f64 = 25_569.0;
/// From 1970 to 2049.
const LIKELY_SERIALS: std::ops::Range<f64> = SERIAL_OF_1970..54_789.0;

/// Each date with its row.
type Dates = [(u32, WrittenDate)];

/// A column under one order.
struct Candidate {
    order: DateOrder,
    values: Vec<f64>,
    /// The year of dates that give none.
    assumed_year: Option<u32>,
}

pub fn settle(
    all: &[(usize, Vec<(u32, WrittenDate)>)],
    columns: &mut [TypedColumn],
    source: &Source,
    findings: &mut Findings,
) {
    let rows = source.rows.len();
    let mut open = Vec::new();
    for (position, dates) in all {
        if let Some(years) = fiscal_years(dates, rows) {
            let row = dates[0].0 as usize;
            findings.note(source.read_as(row, *position, years[row].to_string()));
            columns[*position].kind = ColumnKind::Number;
            columns[*position].values = years;
        } else {
            open.push((
                *position,
                dates,
                candidates(dates, rows, source.answers.date_order),
            ));
        }
    }
    let is_numeric = |dates: &Dates| dates.iter().any(|(_, date)| date.is_all_digits());
    let settled: Vec<DateOrder> = open
        .iter()
        .filter(|(_, dates, candidates)| candidates.len() == 1 && is_numeric(dates))
        .map(|(.., candidates)| candidates[0].order)
        .collect();
    for (position, dates, mut candidates) in open {
        keep_if_any(&mut candidates, |it| {
            is_numeric(dates)
                && settled.iter().all(|&order| order == it.order)
                && !settled.is_empty()
        });
        let first_difference = |candidates: &[Candidate]| {
            (0..rows).find(|&row| {
                let values = candidates.iter().map(|it| it.values[row]);
                values.clone().all(|value| !value.is_nan())
                    && values
                        .clone()
                        .any(|value| value != candidates[0].values[row])
            })
        };
        let mut example = first_difference(&candidates);
        if candidates
            .iter()
            .any(|it| series::is_tellingly_ordered(&it.values))
        {
            candidates.retain(|it| series::is_ordered(&it.values));
        }
        drop_unlikely_year_first(&mut candidates, dates);
        if candidates.len() > 1 {
            let row = first_difference(&candidates).unwrap_or(dates[0].0 as usize);
            let readings = candidates.iter().map(|it| (it.order, it.values[row]));
            findings.doubt(Doubt::Date {
                cell: source.quote(row, position),
                readings: readings.filter(|(_, days)| !days.is_nan()).collect(),
                may_lack_year: dates[0].1.may_lack_year(),
            });
        }
        let Candidate {
            order,
            values,
            assumed_year,
        } = candidates.swap_remove(0);
        let is_read = |row: u32| !values[row as usize].is_nan();
        let short = dates
            .iter()
            .find(|(row, date)| is_read(*row) && date.short_year(order).is_some());
        example = example.or(short.map(|&(row, _)| row as usize));
        if let Some(year) = assumed_year {
            findings.note(Note::YearAssumed {
                column: source.layout.heading(position),
                year,
            });
        } else if let Some(row) = example {
            findings.note(source.read_as(row, position, date_text(values[row])));
        }
        if dates.iter().any(|(_, date)| !date.is_certain()) {
            findings.date_order.get_or_insert(order);
        }
        let column = &mut columns[position];
        column.unreadable.extend(
            dates
                .iter()
                .map(|&(row, _)| row)
                .filter(|&row| !is_read(row)),
        );
        column.values = values;
    }
}

/// The distinct readings under which the most dates exist. There is at least one.
fn candidates(dates: &Dates, rows: usize, answer: Option<DateOrder>) -> Vec<Candidate> {
    if answer.is_some() || dates.iter().all(|(_, date)| date.is_certain()) {
        let told = read(dates, rows, answer.unwrap_or(DayFirst));
        // An answer about another column's 24-01-15 says nothing of this one's 15/01/2024.
        if answer != Some(YearFirst) || series::present(&told.values).next().is_some() {
            return vec![told];
        }
    }
    let mut all =
        Vec::from([DayFirst, MonthFirst, YearFirst].map(|order| read(dates, rows, order)));
    let count = |it: &Candidate| series::present(&it.values).count();
    // One slip, such as 31/02/24, is no reason to put the year first.
    let slips = usize::from(dates.len() > 2 && dates[0].1.is_all_digits());
    let year_last = count(&all[0]).max(count(&all[1]));
    let most = year_last.max(count(&all[2]).saturating_sub(slips));
    all.retain(|it| count(it) >= most);
    all.dedup_by(|later, earlier| {
        later
            .values
            .iter()
            .zip(&earlier.values)
            .all(|(a, b)| a.to_bits() == b.to_bits())
    });
    // Nobody who writes dates with points puts the month first.
    if all[0].order == DayFirst && dates.iter().all(|(_, date)| date.has_points) {
        all.retain(|it| it.order != MonthFirst);
    }
    if dates.iter().all(|(_, date)| date.may_lack_year()) {
        if is_monthly(dates) {
            keep_if_any(&mut all, |it| it.order == YearFirst);
        } else if !dates[0].1.starts_with_month() {
            keep_if_any(&mut all, |it| it.order != YearFirst);
        }
    }
    all
}

fn keep_if_any(candidates: &mut Vec<Candidate>, keeps: impl Fn(&Candidate) -> bool) {
    if candidates.iter().any(&keeps) {
        candidates.retain(keeps);
    }
}

/// Whether the number in Jan-24, Feb-24 behaves like a year: it moves only as the months come round.
fn is_monthly(dates: &Dates) -> bool {
    let parts = || dates.iter().filter_map(|(_, date)| date.month_and_number());
    let pairs = || parts().zip(parts().skip(1));
    pairs().any(|(earlier, later)| earlier.0 != later.0 && earlier.1 == later.1)
        && pairs().all(|(earlier, later)| earlier.0 != later.0 || earlier.1 == later.1)
}

/// Only with dashes is a short year often first. Otherwise it stays in doubt just where it gathers
/// the dates closer together, as in 24/01/15, 24/01/16.
fn drop_unlikely_year_first(candidates: &mut Vec<Candidate>, dates: &Dates) {
    let date = dates[0].1;
    if date.may_lack_year() || (date.has_dashes && date.is_all_digits()) {
        return;
    }
    let span = |it: &Candidate| {
        let (first, last) = series::bounds(&it.values);
        last - first
    };
    let usual = span(&candidates[0]);
    keep_if_any(candidates, |it| {
        it.order != YearFirst || (date.is_all_digits() && 2.0 * span(it) < usual)
    });
}

fn read(dates: &Dates, rows: usize, order: DateOrder) -> Candidate {
    let mut values = vec![f64::NAN; rows];
    let lacks_year = order != YearFirst && dates.iter().all(|(_, date)| date.may_lack_year());
    let year = match lacks_year {
        true if dates
            .iter()
            .any(|(_, date)| date.month_and_number() == Some((2, 29))) =>
        {
            LEAP_YEAR
        }
        true => COMMON_YEAR,
        false => earliest_year(dates, order),
    };
    for (row, date) in dates {
        // Among dates that have a year, one without cannot be placed.
        if lacks_year || order == YearFirst || !date.may_lack_year() {
            values[*row as usize] = date.days(order, year).unwrap_or(f64::NAN);
        }
    }
    if lacks_year && let Some(laps) = series::laps(&values, 366.0) {
        for &(row, date) in dates {
            values[row as usize] = date
                .days(order, year + laps[row as usize])
                .unwrap_or(f64::NAN);
        }
    }
    Candidate {
        order,
        values,
        assumed_year: lacks_year.then_some(year),
    }
}

/// The first year of the shortest span that holds all the two-digit years.
fn earliest_year(dates: &Dates, order: DateOrder) -> u32 {
    let short_years = || dates.iter().filter_map(|(_, date)| date.short_year(order));
    let mut years = BTreeSet::new();
    years.extend(short_years());
    let span_from = |start: u32| {
        years
            .iter()
            .map(|year| (year + 100 - start) % 100)
            .max()
            .unwrap_or(0)
    };
    // In a tie, the first row's year starts the span.
    let starts = short_years().take(1).chain(years.iter().copied());
    let start = starts.min_by_key(|&start| span_from(start)).unwrap_or(0);
    if 2000 + start + span_from(start) / 2 <= LATEST_MIDDLE {
        2000 + start
    } else {
        1900 + start
    }
}

/// The first year of each 2010/11, if the whole column runs so. November 2010 alone does not.
fn fiscal_years(dates: &Dates, rows: usize) -> Option<Vec<f64>> {
    dates[0].1.fiscal_year()?;
    let mut years = vec![f64::NAN; rows];
    for (row, date) in dates {
        years[*row as usize] = f64::from(date.fiscal_year()?);
    }
    let is_no_month = dates[0].1.days(DayFirst, 0).is_none();
    (is_no_month || series::steps(&years).any(|step| step != 0.0)).then_some(years)
}

/// Reads 20240131 and 202401 as dates under a heading that says so. Eight digits need no heading if
/// they run in order over the end of a month, which a serial number would not jump.
pub fn read_compact(
    column: &mut TypedColumn,
    position: usize,
    source: &Source,
    findings: &mut Findings,
) {
    let date = |value: f64| {
        let number = if value < 1e6 {
            100.0 * value + 1.0
        } else {
            value
        } as u32;
        let is_likely = value.fract() == 0.0 && (1800..=2200).contains(&(number / 10_000));
        days(number / 10_000, number / 100 % 100, number % 100).filter(|_| is_likely)
    };
    let values = &column.values;
    if column.kind != ColumnKind::Number
        || !series::present(values).all(|value| date(value).is_some())
    {
        return;
    }
    let Some(row) = values.iter().position(|value| !value.is_nan()) else {
        return;
    };
    let name = source.layout.names[position].to_lowercase();
    let mut words = name.split(|mark: char| !mark.is_alphabetic());
    let is_named = words.any(|word| {
        word.starts_with("date")
            || word.ends_with("date") && word != "candidate"
            || is_one_of(word, DATE_WORDS)
    });
    let (first, last) = series::bounds(values);
    let crosses_month = first > 1e7 && (first / 100.0).floor() < (last / 100.0).floor();
    if is_named || (crosses_month && series::is_tellingly_ordered(values)) {
        column
            .values
            .iter_mut()
            .for_each(|value| *value = date(*value).unwrap_or(f64::NAN));
        column.kind = ColumnKind::Date;
        column.decimal_comma = false;
        findings.note(source.read_as(row, position, date_text(column.values[row])));
    }
}

/// Reads a spreadsheet's day numbers as dates, under a heading with the word date.
pub fn read_serial(
    column: &mut TypedColumn,
    position: usize,
    source: &Source,
    findings: &mut Findings,
) {
    let name = &source.layout.names[position];
    let mut words = name.split(|mark: char| !mark.is_alphabetic());
    if column.kind == ColumnKind::Number
        && words.any(|word| is_one_of(word, "date,datetime,datum,fecha"))
        && series::present(&column.values).all(|value| LIKELY_SERIALS.contains(&value))
        && let Some(row) = column.values.iter().position(|value| !value.is_nan())
    {
        column
            .values
            .iter_mut()
            .for_each(|value| *value -= SERIAL_OF_1970);
        column.kind = ColumnKind::Date;
        column.decimal_comma = false;
        findings.note(source.read_as(row, position, date_text(column.values[row])));
    }
}
