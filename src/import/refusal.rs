//! Why a text gave no table. `messages` has the sentences.

use super::answers::Answers;

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Failed(ImportError),
    /// Read again with the chosen answers. They include the earlier ones.
    Ambiguous {
        question: String,
        choices: Vec<(String, Answers)>,
    },
}

/// What no answer can mend. It displays as whole sentences for the user. Lines count from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum ImportError {
    Empty,
    /// A spreadsheet in its own format, such as xlsx, xls or ods.
    Workbook,
    /// Binary data, JSON, or a document such as PDF or HTML.
    NotPlainText,
    NoNumbers,
    /// No row has both an x and a y.
    NoPoints,
    /// More than [`limits::FILE_BYTES`](crate::limits::FILE_BYTES).
    FileTooLarge,
    /// More than [`limits::ROWS`](crate::limits::ROWS).
    TooManyRows,
    /// More than [`limits::COLUMNS`](crate::limits::COLUMNS).
    TooManyColumns,
    /// Rows times usable columns is more than `limit`.
    TooManyCells {
        limit: usize,
    },
    /// One row has more than `limit` bytes.
    LineTooLong {
        line: usize,
        limit: usize,
    },
    /// The cell `text` is beyond ±[`limits::MAGNITUDE`](crate::limits::MAGNITUDE).
    ValueTooLarge {
        line: usize,
        text: String,
    },
}

impl From<ImportError> for Refusal {
    fn from(error: ImportError) -> Refusal {
        Refusal::Failed(error)
    }
}
