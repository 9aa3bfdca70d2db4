//! A date as it is written, before its column settles the order of its parts and its century.

use super::date::{MONTHS, days, time_of_day};
use super::words::{is_one_of, starts_with};
use DatePart::{Month, Quarter, Short, Year};

const SECONDS_A_DAY: f64 = 86_400.0;
const LONGEST: usize = 60;
/// Words that add nothing to a date. T and M are the separators of 2024-01-31T12:00 and 2024M01.
const FILLERS: &str = "t,m,st,nd,rd,th,of,at,fy,de,er,г,年,月,日,mon,tue,wed,thu,fri,sat,sun,monday,tuesday,wednesday,thursday,friday,saturday,sunday";
/// Outside these, the number in `January 1200` is more likely an amount than a year.
const LIKELY_YEARS: std::ops::RangeInclusive<u32> = 1600..=2200;

/// In `Mar-28` and `28-Mar`, the number is a year under `YearFirst`, and otherwise a day.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

/// For each month from January, its names in a language other than English: long, short, inflected.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct MonthNames(pub Vec<Vec<String>>);

impl MonthNames {
    /// The month, from 1, that `word` names or abbreviates, in this language or in English.
    pub fn find(&self, word: &str) -> Option<u32> {
        let word = word.trim_end_matches('.');
        let only = |fits: &dyn Fn(&str, &str) -> bool| {
            let mut months = (1..=12).zip(&self.0).filter(|(_, names)| {
                let word = word.to_lowercase();
                (names.iter()).any(|name| fits(name.to_lowercase().trim_end_matches('.'), &word))
            });
            let (month, _) = months.next()?;
            months.next().is_none().then_some(month)
        };
        let is_long = word.chars().count() >= 3;
        let english = (1..)
            .zip(MONTHS)
            .find(|(_, name)| is_long && starts_with(name, word));
        only(&|name, word| name == word)
            .or(english.map(|(month, _)| month))
            .or_else(|| only(&|name, word| is_long && name.starts_with(word)))
    }
}

#[derive(Clone, Copy)]
enum DatePart {
    /// One or two digits.
    Short(u32),
    Year(u32),
    Month(u32),
    Quarter,
}

#[derive(Clone, Copy)]
enum Form {
    /// Days since 1970.
    Certain(f64),
    /// 03/04/2024
    YearLast(u32, u32, u32),
    /// 03/04/24
    AllShort(u32, u32, u32),
    /// 3-Apr-24, or Apr 3, 24
    NamedMonth { day: u32, month: u32, year: u32 },
    /// Mar-28, or 28-Mar
    MonthAndNumber {
        month: u32,
        number: u32,
        month_leads: bool,
    },
    /// 2010/11: a month, or a year that runs into the next.
    YearAndNumber(u32, u32),
}

#[derive(Clone, Copy)]
pub struct WrittenDate {
    form: Form,
    /// The time of day, in days.
    time: f64,
    pub has_points: bool,
    pub has_dashes: bool,
}

impl WrittenDate {
    /// The fast path, for text that starts like 2024-01-31.
    pub fn iso(text: &str) -> Option<WrittenDate> {
        let bytes = text.as_bytes();
        let seconds = match bytes {
            [_, _, _, _, b'-', _, _, b'-', _, _] => 0.0,
            [_, _, _, _, b'-', _, _, b'-', _, _, b' ' | b'T', ..] => time_of_day(&text[11..])?,
            _ => return None,
        };
        let day = days(
            digits(&bytes[..4])?,
            digits(&bytes[5..7])?,
            digits(&bytes[8..10])?,
        )?;
        Some(Self::certain(day, seconds))
    }

    pub fn parse(text: &str, months: &MonthNames) -> Option<WrittenDate> {
        if text.len() > LONGEST || !text.starts_with(char::is_alphanumeric) {
            return None;
        }
        if let Some(date) = Self::compact(text) {
            return Some(date);
        }
        let (day, seconds) = match text.find(':') {
            Some(colon) => {
                let day = text[..colon].trim_end_matches(|mark: char| mark.is_ascii_digit());
                (day, time_of_day(&text[day.len()..])?)
            }
            None => (text, 0.0),
        };
        let date = WrittenDate {
            form: form(day.trim_end_matches([' ', ',']), months)?,
            time: seconds / SECONDS_A_DAY,
            has_points: day.contains('.'),
            has_dashes: day.contains('-'),
        };
        let orders = [
            DateOrder::DayFirst,
            DateOrder::MonthFirst,
            DateOrder::YearFirst,
        ];
        let exists = orders.iter().any(|&order| date.days(order, 2000).is_some());
        (exists || date.fiscal_year().is_some()).then_some(date)
    }

    /// ISO 8601's basic format, 20141013T093000.
    fn compact(text: &str) -> Option<WrittenDate> {
        let bytes = text.trim_end_matches('Z').as_bytes();
        if !matches!(bytes.len(), 13 | 15) || bytes[8] != b'T' {
            return None;
        }
        let day = days(
            digits(&bytes[..4])?,
            digits(&bytes[4..6])?,
            digits(&bytes[6..8])?,
        )?;
        let hour = digits(&bytes[9..11]).filter(|&hour| hour <= 24)?;
        let minute = digits(&bytes[11..13]).filter(|&minute| minute < 60)?;
        let second = digits(&bytes[13..]).filter(|&second| second <= 60)?;
        Some(Self::certain(
            day,
            f64::from(3600 * hour + 60 * minute + second),
        ))
    }

    fn certain(day: f64, seconds: f64) -> WrittenDate {
        WrittenDate {
            form: Form::Certain(day),
            time: seconds / SECONDS_A_DAY,
            has_points: false,
            has_dashes: false,
        }
    }

    /// Days since 1970. A two-digit year is `earliest` or later, and a missing year is `earliest`.
    pub fn days(&self, order: DateOrder, earliest: u32) -> Option<f64> {
        use DateOrder::{DayFirst, MonthFirst, YearFirst};
        let full = |short: u32| earliest + (short + 100 - earliest % 100) % 100;
        let day = match (self.form, order) {
            (Form::Certain(day), _) => Some(day),
            (Form::YearLast(day, month, year), DayFirst)
            | (Form::YearLast(month, day, year), MonthFirst) => days(year, month, day),
            (Form::YearLast(..), YearFirst) => None,
            (Form::AllShort(day, month, year), DayFirst)
            | (Form::AllShort(month, day, year), MonthFirst)
            | (Form::AllShort(year, month, day), YearFirst)
            | (Form::NamedMonth { day, month, year }, DayFirst | MonthFirst)
            | (
                Form::NamedMonth {
                    day: year,
                    month,
                    year: day,
                },
                YearFirst,
            ) => days(full(year), month, day),
            (Form::MonthAndNumber { month, number, .. }, YearFirst) => days(full(number), month, 1),
            (Form::MonthAndNumber { month, number, .. }, _) => days(earliest, month, number),
            (Form::YearAndNumber(year, month), _) => days(year, month, 1),
        };
        Some(day? + self.time)
    }

    /// Whether it means the same in every order.
    pub fn is_certain(&self) -> bool {
        matches!(self.form, Form::Certain(_) | Form::YearAndNumber(..))
    }

    pub fn short_year(&self, order: DateOrder) -> Option<u32> {
        match (self.form, order) {
            (
                Form::AllShort(year, ..)
                | Form::NamedMonth { day: year, .. }
                | Form::MonthAndNumber { number: year, .. },
                DateOrder::YearFirst,
            ) => Some(year),
            (Form::AllShort(.., year) | Form::NamedMonth { year, .. }, _) => Some(year),
            _ => None,
        }
    }

    /// The month and the number of `Mar-28`.
    pub fn month_and_number(&self) -> Option<(u32, u32)> {
        match self.form {
            Form::MonthAndNumber { month, number, .. } => Some((month, number)),
            _ => None,
        }
    }

    pub fn may_lack_year(&self) -> bool {
        self.month_and_number().is_some()
    }

    /// Whether it is like `Jan-24`, which is how Excel shows a month.
    pub fn starts_with_month(&self) -> bool {
        self.has_dashes
            && matches!(
                self.form,
                Form::MonthAndNumber {
                    month_leads: true,
                    ..
                }
            )
    }

    pub fn is_all_digits(&self) -> bool {
        matches!(self.form, Form::AllShort(..) | Form::YearLast(..))
    }

    /// 2010 for `2010/11` or `2010-2011`.
    pub fn fiscal_year(&self) -> Option<u32> {
        match self.form {
            Form::YearAndNumber(year, next) if next == (year + 1) % 100 || next == year + 1 => {
                Some(year)
            }
            _ => None,
        }
    }
}

fn digits(bytes: &[u8]) -> Option<u32> {
    let mut number = 0;
    for byte in bytes {
        number = 10 * number + u32::from(byte.is_ascii_digit().then(|| byte - b'0')?);
    }
    Some(number)
}

fn form(text: &str, months: &MonthNames) -> Option<Form> {
    let (parts, count) = parts(text, months)?;
    let certain = |year, month, day| days(year, month, day).map(Form::Certain);
    // Without these marks, "1.5 2024" and "2024 -5" would be dates in a wrongly split row.
    let has_comma = text.contains(',');
    let joined = text.contains(['-', '–', '/', 'M', '年']) && !text.contains(' ') && !has_comma;
    let is_repeated = |mark: &u8| text.bytes().filter(|byte| byte == mark).count() >= 2;
    let punctuated = !has_comma && (b"-/.".iter().any(is_repeated) || text.contains('年'));
    // 1.2.3 is a version or a section.
    let two_digit_end = text.bytes().rev().take_while(u8::is_ascii_digit).count() == 2;
    match parts[..count] {
        [Year(year), Short(month), Short(day)] if punctuated => certain(year, month, day),
        [Short(first), Short(second), Year(year)] if punctuated => {
            Some(Form::YearLast(first, second, year))
        }
        [Short(first), Short(second), Short(third)] if punctuated && two_digit_end => {
            Some(Form::AllShort(first, second, third))
        }
        // A comma inside a date has a space after it.
        _ if has_comma && !text.contains(", ") => None,
        [Short(day), Month(month), Year(year)]
        | [Month(month), Short(day), Year(year)]
        | [Year(year), Month(month), Short(day)] => certain(year, month, day),
        [Short(day), Month(month), Short(year)] | [Month(month), Short(day), Short(year)] => {
            Some(Form::NamedMonth { day, month, year })
        }
        [Year(year), Short(number) | Year(number)] if joined => {
            Some(Form::YearAndNumber(year, number))
        }
        [Short(month), Year(year)] if joined => certain(year, month, 1),
        [Year(year), Month(month)] | [Month(month), Year(year)] if LIKELY_YEARS.contains(&year) => {
            certain(year, month, 1)
        }
        [Month(month), Short(number)] | [Short(number), Month(month)] if !has_comma => {
            Some(Form::MonthAndNumber {
                month,
                number,
                month_leads: matches!(parts[0], Month(_)),
            })
        }
        [Year(year), Quarter, Short(quarter @ 1..=4)]
        | [Quarter, Short(quarter @ 1..=4), Year(year)] => certain(year, 3 * quarter - 2, 1),
        _ => None,
    }
}

fn parts(mut text: &str, months: &MonthNames) -> Option<([DatePart; 3], usize)> {
    let mut parts = [Quarter; 3];
    let mut count = 0;
    loop {
        text = text.trim_start_matches([' ', '\u{a0}', '\u{202f}', '-', '–', '/', '.', ',']);
        let Some(first) = text.chars().next() else {
            return Some((parts, count));
        };
        let ends_word = |mark: char| {
            if first.is_ascii_digit() {
                !mark.is_ascii_digit()
            } else {
                !mark.is_alphabetic()
            }
        };
        let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        text = rest;
        let part = match (word.parse(), word.len()) {
            (Ok(number), 1 | 2) => Short(number),
            (Ok(number), 4) => Year(number),
            (Ok(_), _) | (_, 0) => return None,
            _ if is_one_of(word, FILLERS) => continue,
            _ if word == "Q" => Quarter,
            _ => Month(months.find(word)?),
        };
        *parts.get_mut(count)? = part;
        count += 1;
    }
}
