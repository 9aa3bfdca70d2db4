//! What one cell holds.

use super::{date, number};

/// A value under the two spellings of its kind. NaN marks a spelling that the text rules out.
#[derive(Clone, Copy)]
pub struct Readings {
    /// With a decimal point, or with the month first.
    pub usual: f64,
    /// With a decimal comma, or with the day first.
    pub other: f64,
}

impl Readings {
    pub fn new(usual: Option<f64>, other: Option<f64>) -> Option<Self> {
        usual.or(other)?;
        Some(Self { usual: usual.unwrap_or(f64::NAN), other: other.unwrap_or(f64::NAN) })
    }

    pub fn is_ambiguous(self) -> bool {
        !self.usual.is_nan() && !self.other.is_nan() && self.usual != self.other
    }

    /// The reading asked for, unless the text allows only the opposite one.
    pub fn pick(self, other: bool) -> f64 {
        if self.usual.is_nan() || (other && !self.other.is_nan()) { self.other } else { self.usual }
    }
}

#[derive(Clone, Copy)]
pub enum Cell {
    Missing,
    Text,
    Number(Readings),
    Date(Readings),
}

impl Cell {
    /// `text` is already trimmed.
    pub fn of(text: &str) -> Self {
        if !text.chars().any(char::is_numeric) || text.starts_with('#') {
            return if is_missing(text) { Self::Missing } else { Self::Text };
        }
        // No number has dashes where an ISO date does, and ruling one out the long way is slow.
        let is_iso = matches!(text.as_bytes(), [_, _, _, _, b'-', _, _, b'-', ..]);
        let number = if is_iso { None } else { number::parse(text) };
        number.map(Self::Number).or_else(|| date::parse(text).map(Self::Date)).unwrap_or(Self::Text)
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Number(_) | Self::Date(_))
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Text)
    }
}

fn is_missing(text: &str) -> bool {
    text.chars().all(|mark| matches!(mark, '-' | '–' | '—' | '.' | '?' | ':' | '*' | '=' | '_'))
        || is_one_of(
            text,
            "na,n/a,n.a.,<na>,nan,-nan,nat,null,none,nil,nd,n.d.,missing,\\n,inf,-inf,infinity,-infinity",
        )
        || is_spreadsheet_error(text)
}

pub fn is_spreadsheet_error(text: &str) -> bool {
    is_one_of(text, "#n/a,#nv,#div/0!,#value!,#ref!,#num!,#name?,#null!,#error!")
}

/// Whether `text` is one of the comma-separated `words`, in any letter case.
pub fn is_one_of(text: &str, words: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b',').any(|word| word.eq_ignore_ascii_case(text.as_bytes()))
}

pub fn starts_with(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
