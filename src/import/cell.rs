//! What one cell holds, judged without the rest of its column.

use crate::text::date::{self, MonthNames, WrittenDate};
use crate::text::words::is_one_of;
use crate::text::{Readings, spelled_number};

const LONGEST_UNIT: usize = 12;
const FOOTNOTE_MARKS: [char; 9] = ['*', '#', '†', '‡', '§', 'ᵃ', 'ᵇ', 'ᶜ', ' '];
/// What statistical offices write after a figure: a break, estimated, provisional, revised.
const FOOTNOTE_LETTERS: [&str; 4] = [" b", " e", " p", " r"];

#[derive(Clone, Copy)]
pub enum Content {
    Missing,
    Text,
    Number(Readings),
    /// A number with a word after it, which is a value only if its column shares that unit.
    Measure(Readings),
    Date(WrittenDate),
    /// In the unit of its first field, so that 1:30 is 1.5.
    Time(f64),
}

impl Content {
    /// `text` is already trimmed.
    pub fn of(text: &str, months: &MonthNames) -> Self {
        if let Some(date) = WrittenDate::iso(text) {
            return Self::Date(date);
        }
        if !text.chars().any(char::is_numeric) || text.starts_with('#') {
            return if is_missing(text) {
                Self::Missing
            } else {
                spelled_number::accountants_zero(text).map_or(Self::Text, Self::Number)
            };
        }
        spelled_number::parse(text)
            .map(Self::Number)
            .or_else(|| WrittenDate::parse(text, months).map(Self::Date))
            .or_else(|| date::clock(text).map(Self::Time))
            .or_else(|| spelled_number::parse(without_footnote(text)?).map(Self::Number))
            .or_else(|| spelled_number::parse(split_unit(text)?.0).map(Self::Measure))
            .unwrap_or(Self::Text)
    }

    pub fn is_value(self) -> bool {
        !matches!(self, Self::Missing | Self::Text)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Text)
    }
}

/// 37.0 from `37.0*`, `37.0[2]`, `37.0 (p)` or `37.0 p`.
fn without_footnote(text: &str) -> Option<&str> {
    let bracketed = |open: char, close: char, is_mark: fn(char) -> bool| {
        let (number, mark) = text.strip_suffix(close)?.rsplit_once(open)?;
        (mark.len() <= 2 && mark.chars().all(is_mark)).then_some(number)
    };
    let number = bracketed('[', ']', char::is_alphanumeric)
        .or_else(|| bracketed('(', ')', char::is_alphabetic))
        .or_else(|| (FOOTNOTE_LETTERS.iter()).find_map(|letter| text.strip_suffix(letter)))
        .unwrap_or(text)
        .trim_end_matches(FOOTNOTE_MARKS);
    (number.len() < text.len()).then_some(number)
}

/// The number and the unit of `12 kg`. A plural unit comes back singular.
pub fn split_unit(text: &str) -> Option<(&str, &str)> {
    let starts_unit = |mark: char| mark.is_alphabetic() || matches!(mark, '°' | '‰' | '℃');
    let (number, unit) = text.split_at(text.find(starts_unit)?);
    let is_in_unit = |mark: char| starts_unit(mark) || "/²³^23·. ".contains(mark);
    let is_unit = unit.len() <= LONGEST_UNIT && unit.chars().all(is_in_unit);
    let singular = unit
        .strip_suffix('s')
        .filter(|stem| stem.len() > 1 && !stem.ends_with('/'));
    is_unit.then_some((number.trim_end(), singular.unwrap_or(unit)))
}

/// The item that more than half of `items` are, if there is one: the Boyer–Moore majority vote.
pub fn majority<T: PartialEq>(items: impl Iterator<Item = T> + Clone) -> Option<T> {
    let mut leader = None;
    let mut lead = 0;
    let mut count = 0;
    for item in items.clone() {
        count += 1;
        if leader.as_ref() == Some(&item) {
            lead += 1;
        } else if lead == 0 {
            leader = Some(item);
            lead = 1;
        } else {
            lead -= 1;
        }
    }
    leader.filter(|leader| 2 * items.filter(|item| item == leader).count() > count)
}

fn is_missing(text: &str) -> bool {
    let is_filler = |mark| matches!(mark, '-' | '–' | '—' | '.' | '?' | ':' | '*' | '=' | '_');
    if text.chars().all(is_filler) || is_spreadsheet_error(text) {
        return true;
    }
    let mut room = [0; "-infinity".len()];
    let Some(word) = room.get_mut(..text.len()) else {
        return false;
    };
    word.copy_from_slice(text.as_bytes());
    word.make_ascii_lowercase();
    matches!(
        &*word,
        b"na"
            | b"n/a"
            | b"n.a."
            | b"<na>"
            | b"nan"
            | b"-nan"
            | b"nat"
            | b"null"
            | b"none"
            | b"nil"
            | b"nd"
            | b"n.d."
            | b"missing"
            | b"\\n"
            | b"inf"
            | b"-inf"
            | b"infinity"
            | b"-infinity"
    )
}

pub fn is_spreadsheet_error(text: &str) -> bool {
    text.starts_with('#')
        && is_one_of(
            text,
            "#n/a,#nv,#div/0!,#value!,#ref!,#num!,#name?,#null!,#error!",
        )
}
