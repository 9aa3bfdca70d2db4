//! Dates, as days since 1970-01-01.

use super::number::assert_defined;
use super::readings::Readings;
use super::words::is_one_of;
pub use super::written_date::{DateOrder, MonthNames, WrittenDate};
use chrono::{Datelike, NaiveDate};

/// 1970-01-01 in chrono's count from the year 1.
pub const EPOCH: i32 = 719_163;
pub(super) const MONTHS: [&str; 12] = [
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
/// A typed two-digit year is this one or later, as in POSIX.
const EARLIEST_SHORT_YEAR: u32 = 1969;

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

/// A typed date, with the month first and with the day first. It needs a year.
pub fn parse(text: &str) -> Option<Readings> {
    let date = WrittenDate::parse(text, &MonthNames::default())?;
    let read = |order| date.days(order, EARLIEST_SHORT_YEAR);
    if date.may_lack_year() {
        let month = read(DateOrder::YearFirst).filter(|_| date.starts_with_month());
        return Readings::new(month, month);
    }
    let day_first = read(DateOrder::DayFirst);
    // Nobody who writes dates with points puts the month first.
    let month_first =
        read(DateOrder::MonthFirst).filter(|_| day_first.is_none() || !date.has_points);
    Readings::new(month_first, day_first)
}

/// A time of day or a duration, in the unit of its first field: 1:30 is 1.5, and 1:30 PM is 13.5.
pub fn clock(text: &str) -> Option<f64> {
    let (first, rest) = text.split_once(':')?;
    let first: u32 = first.parse().ok()?;
    let sixtieths = |field: &str| {
        let is_padded = matches!(
            field.as_bytes(),
            [b'0'..=b'5', b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9', b'.' | b',', ..]
        );
        let value: f64 = field.replace(',', ".").parse().ok().filter(|_| is_padded)?;
        (value < 60.0).then_some(value / 60.0)
    };
    if text.ends_with(['m', 'M', '.']) {
        return Some(time_of_day(text)? / 3600.0);
    }
    let fraction = match rest.split_once(':') {
        Some((minutes, seconds)) => sixtieths(minutes)? + sixtieths(seconds)? / 60.0,
        None => sixtieths(rest)?,
    };
    Some(f64::from(first) + fraction)
}

pub fn days(year: u32, month: u32, day: u32) -> Option<f64> {
    NaiveDate::from_ymd_opt(year as i32, month, day)
        .map(|date| f64::from(date.num_days_from_ce() - EPOCH))
}

/// Seconds since midnight, in UTC if the text gives an offset.
pub(super) fn time_of_day(text: &str) -> Option<f64> {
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
