//! What the user has said about how to read a text. Whatever is `None`, the importer works out.

use crate::text::date::{DateOrder, MonthNames};
use crate::text::levels::essence;
use std::collections::BTreeMap;

/// Lines count from 1. In a turned table they count the file's columns.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Answers {
    pub separator: Option<Separator>,
    pub decimal_comma: Option<bool>,
    pub header: Option<Header>,
    pub first_line: Option<usize>,
    /// A row up to this line is never taken for a closing total or the start of a second table.
    pub last_line: Option<usize>,
    pub date_order: Option<DateOrder>,
    /// Cells that count as missing, besides empty ones, NA and the like.
    pub missing_codes: Option<Vec<String>>,
    /// Whether each row of the file is a column of the table.
    pub rows_as_columns: Option<bool>,
    /// Whether rows below a second heading belong to the table.
    pub joins_tables: Option<bool>,
    /// Whether the table ends at a blank line after which rows go on with no heading.
    pub ends_at_blank_line: Option<bool>,
    /// Whether 10% is 0.1 in a column that also has plain numbers.
    pub percent_as_fraction: Option<bool>,
    /// Whether 25:30 is minutes and seconds in a column that also has times such as 1:25:00.
    pub short_times_are_minutes: Option<bool>,
    /// By its position in the file, whether a column is text whatever most of its cells are.
    pub is_text: BTreeMap<usize, bool>,
    /// For a validation or test file: the training table's text columns, each with its levels.
    pub text_columns: Vec<(String, Vec<String>)>,
    pub language: Language,
}

impl Answers {
    /// The levels that a column of this name has in the training table, if it is text there.
    pub fn known_levels(&self, name: &str) -> Option<&[String]> {
        let is_named = |(known, _): &&(String, Vec<String>)| {
            !name.is_empty() && essence(known) == essence(name)
        };
        self.text_columns
            .iter()
            .find(is_named)
            .map(|(_, levels)| &levels[..])
    }

    /// A copy with one more answer.
    pub fn with(&self, change: impl FnOnce(&mut Answers)) -> Answers {
        let mut answers = self.clone();
        change(&mut answers);
        answers
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Separator {
    /// An ASCII character.
    Mark(u8),
    /// Any run of spaces and tabs.
    Blanks,
    /// A tab or several spaces, so that a cell can hold single spaces.
    Gaps,
}

impl Separator {
    pub fn is_blank(self) -> bool {
        !matches!(self, Self::Mark(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Header {
    Absent,
    Line(usize),
}

/// The browser's language, as plain data. The default is English.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Language {
    /// Such as `de-AT`.
    pub tag: String,
    /// Whether it writes one and a half as 1,5.
    pub decimal_comma: bool,
    pub months: MonthNames,
}
