//! What one cell holds.

use crate::text::words::is_one_of;
use crate::text::{Readings, date, spelled_number};

#[derive(Clone, Copy)]
pub enum Content {
    Missing,
    Text,
    Number(Readings),
    Date(Readings),
}

impl Content {
    /// `text` is already trimmed.
    pub fn of(text: &str) -> Self {
        if !text.chars().any(char::is_numeric) || text.starts_with('#') {
            return if is_missing(text) {
                Self::Missing
            } else {
                Self::Text
            };
        }
        // No number has dashes where an ISO date does, and ruling one out the long way is slow.
        let is_iso = matches!(text.as_bytes(), [_, _, _, _, b'-', _, _, b'-', ..]);
        let number = if is_iso {
            None
        } else {
            spelled_number::parse(text)
        };
        number
            .map(Self::Number)
            .or_else(|| date::parse(text).map(Self::Date))
            .unwrap_or(Self::Text)
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Number(_) | Self::Date(_))
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Text)
    }
}

fn is_missing(text: &str) -> bool {
    text.chars()
        .all(|mark| matches!(mark, '-' | '–' | '—' | '.' | '?' | ':' | '*' | '=' | '_'))
        || is_one_of(
            text,
            "na,n/a,n.a.,<na>,nan,-nan,nat,null,none,nil,nd,n.d.,missing,\\n,inf,-inf,infinity,-infinity",
        )
        || is_spreadsheet_error(text)
}

pub fn is_spreadsheet_error(text: &str) -> bool {
    is_one_of(
        text,
        "#n/a,#nv,#div/0!,#value!,#ref!,#num!,#name?,#null!,#error!",
    )
}
