//! What the page and the reader say to each other. Both come from one build, so the format is free to change.

use crate::data::table::Fingerprint;
use crate::import::{Answers, Imported, Outline};
use serde::{Deserialize, Serialize};

/// What the user has said about a file. Whatever is `None` is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// A position in [`Form::Workbook::sheets`].
    pub sheet: Option<usize>,
    /// A name from the Encoding Standard.
    pub encoding: Option<String>,
    pub answers: Answers,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Request {
    pub options: Options,
    /// Whether to leave out the table's values.
    pub is_preview: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reply {
    pub form: Form,
    pub outcome: Outcome,
    /// `None` if the file could not be cut into rows.
    pub outline: Option<Outline>,
}

/// What kind of file it is, and which part or encoding was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Text {
        encoding: String,
    },
    Workbook {
        sheets: Vec<String>,
        sheet: usize,
    },
    /// It could not be opened, so no option can mend it.
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Outcome {
    Table(Loaded),
    /// The link in a scene file.
    Scene(String),
    /// Each choice has a label, and the answers to read again with.
    Question {
        question: String,
        choices: Vec<(String, Answers)>,
    },
    Failed {
        reason: String,
        /// Whether it holds no numbers, as opposed to being past a limit, say.
        lacks_table: bool,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loaded {
    pub imported: Imported,
    /// Of the table with its values.
    pub fingerprint: Fingerprint,
    /// The rows that have both the default x and the default y.
    pub points: usize,
}

impl Loaded {
    pub(super) fn new(imported: Imported) -> Loaded {
        let columns = &imported.table.columns;
        let xs = &columns[imported.input].values;
        let pairs = xs.iter().zip(&columns[imported.output].values);
        Loaded {
            points: pairs.filter(|(x, y)| !x.is_nan() && !y.is_nan()).count(),
            fingerprint: imported.table.hash(),
            imported,
        }
    }
}

impl Outcome {
    pub(super) fn lacks_table(&self) -> bool {
        match self {
            Outcome::Failed { lacks_table, .. } => *lacks_table,
            Outcome::Table(_) | Outcome::Scene(_) | Outcome::Question { .. } => false,
        }
    }
}

impl Reply {
    pub(super) fn failed(form: Form, reason: &dyn ToString) -> Reply {
        let outcome = Outcome::Failed {
            reason: reason.to_string(),
            lacks_table: false,
        };
        Reply {
            form,
            outcome,
            outline: None,
        }
    }

    /// The values of each column, if there is a table. They travel beside the message, as buffers.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Vec<f64>> {
        let columns = match &mut self.outcome {
            Outcome::Table(loaded) => &mut loaded.imported.table.columns[..],
            Outcome::Scene(_) | Outcome::Question { .. } | Outcome::Failed { .. } => &mut [],
        };
        columns.iter_mut().map(|column| &mut column.values)
    }

    /// Leaves only the headings of the table.
    pub(super) fn drop_cells(&mut self) {
        if let Outcome::Table(loaded) = &mut self.outcome {
            for column in &mut loaded.imported.table.columns {
                *column = column.heading();
            }
        }
    }

    pub fn take_values(&mut self) -> Vec<Vec<f64>> {
        self.values_mut().map(std::mem::take).collect()
    }
}
