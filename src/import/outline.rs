//! How a text was read, for the user to check. `outliner` makes it.

use super::answers::{Header, Separator};
use crate::text::date::DateOrder;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Outline {
    pub choices: Choices,
    /// The first and last rows, and those around skipped ones, in order and without blank lines.
    /// A turned table is shown turned.
    pub rows: Vec<OutlineRow>,
    /// One for each column of the text, usable or not.
    pub columns: Vec<OutlineColumn>,
}

/// What was in force, whether answered or worked out.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Choices {
    pub separator: Separator,
    pub decimal_comma: bool,
    pub header: Header,
    /// The lines of the first and last rows of data. Both are 0 if there is none.
    pub first_line: usize,
    pub last_line: usize,
    /// `None` if no date depends on it.
    pub date_order: Option<DateOrder>,
    pub missing_codes: Vec<String>,
    pub rows_as_columns: bool,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct OutlineRow {
    pub line: usize,
    /// Whether rows before this one are not shown.
    pub follows_gap: bool,
    /// The first cells, each cut short if it is long.
    pub cells: Vec<String>,
    pub role: RowRole,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum RowRole {
    Header,
    Data,
    Skipped(SkipReason),
}

/// Why a row gives no point. It displays as a clause that can follow "because".
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum SkipReason {
    Missing,
    Unreadable,
    /// It has gained or lost a cell.
    Shifted,
    Total,
    /// A heading among the rows of data.
    Heading,
    Comment,
    AboveTable,
    BelowTable,
    /// The reading stopped before it could judge the row.
    NotRead,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct OutlineColumn {
    pub name: String,
    pub kind: ColumnKind,
    /// Whether any cell is a number, a date or a time, so that it need not be text.
    pub has_values: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum ColumnKind {
    Number,
    Date,
    /// A time of day or a duration.
    Time,
    /// Month names, which count from 1.
    Month,
    Text,
    Empty,
}
