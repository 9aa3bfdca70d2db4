//! The sentences that the importer shows: its errors and its notes. `questions` has the rest.

use super::findings::Quote;
use super::notes::{Heading, Listing, Note};
use super::outline::SkipReason;
use super::refusal::ImportError;
use crate::limits;
use crate::text::number::{counted, grouped};
use std::fmt::{self, Display, Formatter};

/// Longer text from the file is cut short when it is quoted.
const QUOTED_BYTES: usize = 40;
const BYTES_PER_MB: usize = 1_000_000;

impl Display for ImportError {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            ImportError::Empty => write!(out, "There is nothing to read: the text is empty."),
            ImportError::Workbook => write!(
                out,
                "This looks like a workbook. Save the sheet as CSV, or copy its cells and paste them here."
            ),
            ImportError::NotPlainText => write!(
                out,
                "This file is not a plain text table. Save the data as CSV (UTF-8), or copy the cells and paste them here."
            ),
            ImportError::NoNumbers => write!(
                out,
                "No column of numbers was found. Put each point on its own line, such as 1.5,2."
            ),
            ImportError::NoPoints => write!(out, "No row has a number for both x and y."),
            ImportError::FileTooLarge => write!(
                out,
                "This file is too large. The limit is {} MB.",
                limits::FILE_BYTES / BYTES_PER_MB
            ),
            ImportError::TooManyRows => write!(
                out,
                "This table has too many rows. The limit is {}.",
                grouped(limits::ROWS)
            ),
            ImportError::TooManyColumns => write!(
                out,
                "This table has too many columns. The limit is {}.",
                grouped(limits::COLUMNS)
            ),
            ImportError::TooManyCells { limit } => write!(
                out,
                "This table is too large. The limit is {} cells, empty ones included.",
                grouped(*limit)
            ),
            ImportError::LineTooLong { line, limit } => write!(
                out,
                "Line {line} is too long to be a row of a table. The limit is {} bytes.",
                grouped(*limit)
            ),
            ImportError::ValueTooLarge { line, text } => write!(
                out,
                "Line {line} has {}, which is too large. The limit is ±{:e}.",
                quoted(text),
                limits::MAGNITUDE
            ),
        }
    }
}

impl std::error::Error for ImportError {}

impl Display for Note {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Note::Skipped(reason, lines) if lines.count == 1 => {
                write!(out, "1 row skipped because {reason}: line {lines}.")
            }
            Note::Skipped(reason, lines) => write!(
                out,
                "{} rows skipped because {reason}: lines {lines}.",
                grouped(lines.count)
            ),
            Note::FewerNames { line } => write!(
                out,
                "Line {line} has fewer names than the rows have cells. Check the columns."
            ),
            Note::LeftOut(columns) if columns.count == 1 => {
                write!(out, "Column {columns} is left out: it has no values.")
            }
            Note::LeftOut(columns) => {
                write!(out, "Columns {columns} are left out: they have no values.")
            }
            Note::KeptAsText(columns) if columns.count == 1 => {
                write!(out, "Column {columns} is kept as text.")
            }
            Note::KeptAsText(columns) => write!(out, "Columns {columns} are kept as text."),
            Note::NoRoom(column) => write!(
                out,
                "Column {column} is left out, to make room for the row numbers."
            ),
            Note::CaseIgnored { column, text, kept } => write!(
                out,
                "In column {column}, case is ignored: {} counts as {}.",
                quoted(text),
                quoted(kept)
            ),
            Note::IndexPassedOver(column) => write!(
                out,
                "Column {column} only labels the rows, so it is not used as x."
            ),
            Note::BesideTable { columns } => write!(
                out,
                "The cells to the right of column {columns} stand apart from the table, and are left out."
            ),
            Note::SecondTable { line } => write!(
                out,
                "A new heading on line {line} starts a second table, which is left out."
            ),
            Note::SecondBlock { line } => write!(
                out,
                "The rows from line {line} on are a second table, which is left out."
            ),
            Note::Turned => write!(
                out,
                "Each row of the file is read as a column, so line numbers count its columns."
            ),
            Note::MissingCode {
                column,
                code,
                count,
            } => write!(
                out,
                "In column {column}, {code} is taken to mark a missing value ({}).",
                counted(*count, "cell")
            ),
            Note::ReadAs {
                column,
                text,
                meaning,
            } => write!(
                out,
                "In column {column}, {} is read as {meaning}.",
                quoted(text)
            ),
            Note::YearAssumed { column, year } => write!(
                out,
                "Column {column} gives no year, so its dates start in {year}."
            ),
            Note::TimeJoined { time, date } => write!(
                out,
                "The times in column {time} are added to the dates in column {date}."
            ),
            Note::RowNumberIsInput => {
                write!(out, "Only one column has numbers, so x is the row number.")
            }
        }
    }
}

impl Display for SkipReason {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(match self {
            SkipReason::Missing => "x or y is missing",
            SkipReason::Unreadable => "x or y is not a number or a date",
            SkipReason::Shifted => "the number of cells does not match the columns",
            SkipReason::Total => "totals and footers are not data",
            SkipReason::Heading => "headings are not data",
            SkipReason::Comment => "comments are not data",
            SkipReason::AboveTable => "the data starts further down",
            SkipReason::BelowTable => "the data ends further up",
            SkipReason::NotRead => "the text was not read as a table this far",
        })
    }
}

impl Display for Quote {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.text.as_str() {
            "" => write!(out, "{}", self.line),
            cell => write!(out, "{} ({})", self.line, quoted(cell)),
        }
    }
}

impl Display for Heading {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(out, "{}", self.position + 1),
            name => out.write_str(&quoted(name)),
        }
    }
}

impl<T: Display> Display for Listing<T> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let named: Vec<String> = self.first.iter().map(T::to_string).collect();
        let named = named.join(", ");
        match self.count - self.first.len() {
            0 => out.write_str(&named),
            more => write!(out, "{named} and {} more", grouped(more)),
        }
    }
}

pub fn quoted(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(QUOTED_BYTES)];
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("“{shown}{ellipsis}”")
}
