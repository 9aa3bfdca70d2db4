//! Dates, as days since 1970-01-01.

use super::number::assert_defined;
use super::readings::Readings;
use super::words::{is_one_of, starts_with};
use chrono::{Datelike, NaiveDate};

const SECONDS_A_DAY: f64 = 86_400.0;
/// 1970-01-01 in chrono's count from the year 1.
pub const EPOCH: i32 = 719_163;
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// Words that add nothing to a date. T and M are the separators of 2024-01-31T12:00 and 2024M01.
const FILLERS: &str = "t,m,st,nd,rd,th,of,at,mon,tue,wed,thu,fri,sat,sun,monday,tuesday,wednesday,thursday,friday,saturday,sunday";

/// An ISO date, with the time of day if there is one. Outside the years 0 to 9999, the number.
#[track_caller]
pub fn date_text(days: f64) -> String {
    assert_defined(days);
    const A_DAY: i64 = 86_400_000;
    let milliseconds = (days * A_DAY as f64).round() as i64;
    let date = i32::try_from(milliseconds.div_euclid(A_DAY) + i64::from(EPOCH))
        .ok()
        .and_then(NaiveDate::from_num_days_from_ce_opt)
        .filter(|date| !days.is_nan() && (0..=9999).contains(&date.year()));
    let Some(date) = date else {
        return if days.abs() < 1e15 {
            format!("{days}")
        } else {
            format!("{days:e}")
        };
    };
    let time = milliseconds.rem_euclid(A_DAY);
    let hour = time / 3_600_000;
    let minute = time / 60_000 % 60;
    let second = time / 1000 % 60;
    let mut text = format!(
        "{:04}-{:02}-{:02} {hour:02}:{minute:02}:{second:02}.{:03}",
        date.year(),
        date.month(),
        date.day(),
        time % 1000
    );
    text.truncate(match time {
        0 => "2024-01-31".len(),
        _ if time % 60_000 == 0 => "2024-01-31 12:00".len(),
        _ if time % 1000 == 0 => "2024-01-31 12:00:00".len(),
        _ => text.len(),
    });
    text
}

/// "Jan" for month 0.
pub fn month_abbreviation(month: u32) -> String {
    let name = MONTHS[month as usize];
    name[..1].to_ascii_uppercase() + &name[1..3]
}

pub fn parse(text: &str) -> Option<Readings> {
    if text.len() > 60 || !text.starts_with(|mark: char| mark.is_ascii_alphanumeric()) {
        return None;
    }
    let (date, seconds) = match text.find(':') {
        Some(colon) => {
            let date = text[..colon].trim_end_matches(|mark: char| mark.is_ascii_digit());
            (date, time_of_day(&text[date.len()..])?)
        }
        None => (text, 0.0),
    };
    let Readings { usual, other } = calendar_day(date)?;
    Some(Readings {
        usual: usual + seconds / SECONDS_A_DAY,
        other: other + seconds / SECONDS_A_DAY,
    })
}

#[derive(Clone, Copy)]
enum DatePart {
    /// One or two digits.
    Short(u32),
    Year(u32),
    Month(u32),
    Quarter,
}

fn calendar_day(text: &str) -> Option<Readings> {
    use DatePart::*;
    let (parts, count) = parts(text)?;
    let certain = |year, month, day| {
        days(year, month, day).map(|days| Readings {
            usual: days,
            other: days,
        })
    };
    let either = |year, first, second| {
        let day_first = days(year, second, first);
        // Nobody who writes dates with points puts the month first.
        let month_first =
            days(year, first, second).filter(|_| day_first.is_none() || !text.contains('.'));
        Readings::new(month_first, day_first)
    };
    if let [Year(year), Short(month), Short(day)] = parts[..count]
        && matches!(text.as_bytes(), [_, _, _, _, b'-', _, _, b'-', ..])
    {
        return certain(year, month, day);
    }
    // Without these marks, "1.5 2024" and "2024 -5" would be dates in a wrongly split row.
    let joined = text.contains(['-', '/', 'M']) && !text.contains([' ', ',']);
    let punctuated = !text.trim_end_matches([' ', ',']).contains(',')
        && [b'-', b'/', b'.']
            .iter()
            .any(|&mark| text.bytes().filter(|&byte| byte == mark).count() >= 2);
    // 1.2.3 is a version or a section.
    let two_digit_end = text
        .trim_end_matches([' ', ','])
        .bytes()
        .rev()
        .take_while(u8::is_ascii_digit)
        .count()
        == 2;
    match parts[..count] {
        [Year(year), Short(month), Short(day)] if punctuated => certain(year, month, day),
        [Short(first), Short(second), Year(year)] if punctuated => either(year, first, second),
        [Short(first), Short(second), Short(year)] if punctuated && two_digit_end => {
            either(full_year(year), first, second)
        }
        [Short(day), Month(month), Year(year)]
        | [Month(month), Short(day), Year(year)]
        | [Year(year), Month(month), Short(day)] => certain(year, month, day),
        [Short(day), Month(month), Short(year)] | [Month(month), Short(day), Short(year)] => {
            certain(full_year(year), month, day)
        }
        [Year(year), Short(month)] | [Short(month), Year(year)] if joined => {
            certain(year, month, 1)
        }
        [Year(year), Month(month)] | [Month(month), Year(year)] => certain(year, month, 1),
        // Excel's way to show a month: Jan-24.
        [Month(month), Short(year)] if text.contains('-') => certain(full_year(year), month, 1),
        [Year(year), Quarter, Short(quarter @ 1..=4)]
        | [Quarter, Short(quarter @ 1..=4), Year(year)] => certain(year, 3 * quarter - 2, 1),
        _ => None,
    }
}

fn parts(mut text: &str) -> Option<([DatePart; 3], usize)> {
    let mut parts = [DatePart::Quarter; 3];
    let mut count = 0;
    loop {
        text = text.trim_start_matches([' ', '\u{a0}', '-', '/', '.', ',']);
        let Some(first) = text.bytes().next() else {
            return Some((parts, count));
        };
        let same_kind = |byte: &u8| {
            if first.is_ascii_digit() {
                byte.is_ascii_digit()
            } else {
                byte.is_ascii_alphabetic()
            }
        };
        let (word, rest) = text.split_at(text.bytes().take_while(same_kind).count());
        text = rest;
        let part = match (word.parse(), word.len()) {
            (Ok(number), 1 | 2) => DatePart::Short(number),
            (Ok(number), 4) => DatePart::Year(number),
            _ if is_one_of(word, FILLERS) => continue,
            _ if word == "Q" => DatePart::Quarter,
            (_, 3..) => DatePart::Month(
                1 + MONTHS.iter().position(|month| starts_with(month, word))? as u32,
            ),
            _ => return None,
        };
        *parts.get_mut(count)? = part;
        count += 1;
    }
}

/// The POSIX rule: 69 is 1969 and 68 is 2068.
fn full_year(short: u32) -> u32 {
    short + if short < 69 { 2000 } else { 1900 }
}

fn days(year: u32, month: u32, day: u32) -> Option<f64> {
    NaiveDate::from_ymd_opt(year as i32, month, day)
        .map(|date| f64::from(date.num_days_from_ce() - EPOCH))
}

/// Seconds since midnight, in UTC if the text gives an offset.
fn time_of_day(text: &str) -> Option<f64> {
    let (clock, rest) = text.split_at(
        text.bytes()
            .take_while(|byte| matches!(byte, b'0'..=b':' | b'.'))
            .count(),
    );
    let mut fields = clock.splitn(3, ':');
    let hour: u32 = fields.next()?.parse().ok()?;
    let minute: u32 = fields.next()?.parse().ok()?;
    let second: f64 = fields.next().map_or(Ok(0.0), str::parse).ok()?;
    if hour > 24 || minute > 59 || second >= 61.0 {
        return None;
    }
    let (hour, offset) = match rest.trim() {
        zone if is_one_of(zone, ",z,utc,gmt") => (hour, 0.0),
        half if is_one_of(half, "am,a.m.") && hour <= 12 => (hour % 12, 0.0),
        half if is_one_of(half, "pm,p.m.") && hour <= 12 => (hour % 12 + 12, 0.0),
        zone => (hour, offset_seconds(zone)?),
    };
    Some(f64::from(hour * 3600 + minute * 60) + second - offset)
}

/// Reads +01, +0100 or +01:00.
fn offset_seconds(zone: &str) -> Option<f64> {
    let (hours, minutes) = zone.strip_prefix(['+', '-'])?.split_at_checked(2)?;
    let minutes: u32 = if minutes.is_empty() {
        0
    } else {
        minutes.trim_start_matches(':').parse().ok()?
    };
    let hours: u32 = hours.parse().ok()?;
    let sign = if zone.starts_with('-') { -1.0 } else { 1.0 };
    (hours <= 14 && minutes < 60).then(|| sign * f64::from(hours * 3600 + minutes * 60))
}
