//! Every sentence that the importer shows: its errors, its notes and its questions.

use super::answers::Answers;
use super::notes::{Heading, Listing, Note, SkipReason, SkippedLine};
use super::refusal::{Doubt, ImportError, Refusal};
use crate::limits;
use crate::text::date::date_text;
use crate::text::number::grouped;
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
            Note::LeftOut(columns) if columns.count == 1 => write!(
                out,
                "Column {columns} is left out: it has few or no numbers."
            ),
            Note::LeftOut(columns) => write!(
                out,
                "Columns {columns} are left out: they have few or no numbers."
            ),
            Note::IndexPassedOver(column) => write!(
                out,
                "Column {column} only labels the rows, so it is not used as x."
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
        })
    }
}

impl Display for SkippedLine {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.cell.as_str() {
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

/// Asks whether the mark in a number such as 1,234 groups thousands or marks decimals.
pub fn ask_number(doubt: &Doubt, answers: Answers) -> Refusal {
    let has_comma = doubt.text.contains(',');
    let mark = if has_comma { "comma" } else { "point" };
    let choice = |decimal_comma| {
        let value = doubt.readings.pick(decimal_comma);
        let label = if has_comma == decimal_comma {
            format!("{value}: the {mark} marks decimals")
        } else {
            format!("{value}: the {mark} groups thousands")
        };
        (label, answers.with_decimal_comma(decimal_comma))
    };
    Refusal::Ambiguous {
        question: format!(
            "Line {} has {}. Which number is that?",
            doubt.line,
            quoted(&doubt.text)
        ),
        choices: [choice(false), choice(true)],
    }
}

/// Asks whether a date such as 03/04/2024 starts with its day or its month.
pub fn ask_date(doubt: &Doubt, answers: Answers) -> Refusal {
    let choice = |day_first| {
        let date = date_text(doubt.readings.pick(day_first));
        let label = if day_first {
            format!("The day comes first: {date}")
        } else {
            format!("The month comes first: {date}")
        };
        (label, answers.with_day_first(day_first))
    };
    Refusal::Ambiguous {
        question: format!(
            "Line {} has {}. Which date is that?",
            doubt.line,
            quoted(&doubt.text)
        ),
        choices: [choice(true), choice(false)],
    }
}

/// Asks whether a line such as 1,5 is a point or a single number.
pub fn ask_one_or_two(line: usize, text: &str, answers: Answers) -> Refusal {
    Refusal::Ambiguous {
        question: format!(
            "Line {line} has {}. Is that one number or two?",
            quoted(text)
        ),
        choices: [
            (
                "Two numbers, x and y".into(),
                answers.with_decimal_comma(false),
            ),
            (
                "One number with a decimal comma".into(),
                answers.with_decimal_comma(true),
            ),
        ],
    }
}

fn quoted(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(QUOTED_BYTES)];
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("“{shown}{ellipsis}”")
}
