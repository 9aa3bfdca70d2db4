//! What can be wrong with a link, and the sentence for each.

use super::value::Expected;
use crate::limits;
use crate::scene::Refusal;
use crate::text::number::{grouped, megabytes};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    BadValue {
        key: String,
        /// What the page calls it.
        label: &'static str,
        expected: Expected,
        given: Option<String>,
    },
    BadCell {
        key: String,
        given: Option<String>,
    },
    TooLong,
    NewerVersion(u32),
    NotStored,
    BrokenFile,
    TableTooLarge {
        key: String,
    },
    UnequalColumns {
        long: (String, usize),
        short: (String, usize),
    },
    BadColumns,
    CellOutsideTable,
    TooMany {
        key: &'static str,
    },
    UnknownLesson,
    Refused(Refusal),
    /// Only scripts complain of this; a link ignores it.
    UnknownKey(String),
    /// Only scripts complain of this; a link ignores it.
    NoValue(String),
}

/// `text`, unless it is long or would look like a result, as "NaN" does.
pub(super) fn quotable(text: &str) -> Option<String> {
    let mut numbers = text.split(',').filter_map(|item| item.parse::<f64>().ok());
    (text.chars().count() <= 24 && numbers.all(f64::is_finite)).then(|| text.into())
}

impl Problem {
    pub(super) fn bad_value(
        key: &str,
        label: &'static str,
        expected: Expected,
        text: &str,
    ) -> Self {
        Problem::BadValue {
            key: key.into(),
            label,
            expected,
            given: quotable(text),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let not = |given: &Option<String>| match given {
            Some(text) => format!(", not “{text}”"),
            None => String::new(),
        };
        match self {
            Problem::BadValue {
                key,
                label,
                expected,
                given,
            } => {
                write!(out, "{label} (“{key}”) must be {expected}{}.", not(given))
            }
            Problem::BadCell { key, given } => write!(
                out,
                "Each “{key}” must be {}{}. Such a point is left out.",
                Expected::ANY_NUMBER,
                not(given)
            ),
            Problem::TooLong => write!(
                out,
                "This link is longer than the limit of {}. A scene file can hold more.",
                megabytes(limits::LINK_BYTES)
            ),
            Problem::NewerVersion(version) => write!(
                out,
                "This link is from a newer version of Regression Lab (v={version}), so parts of it may be missing. Reload to update."
            ),
            Problem::NotStored => write!(
                out,
                "The “stored” table of this link is not in this browser. (Safari may erase it after a week without a visit.) Open its file again, or ask for a link made with Share."
            ),
            Problem::BrokenFile => write!(
                out,
                "This scene file is damaged or cut short, so it was not opened."
            ),
            Problem::TableTooLarge { key } => write!(
                out,
                "“{key}” is past the limit of {} rows and {} columns.",
                grouped(limits::ROWS),
                limits::COLUMNS
            ),
            Problem::UnequalColumns { long, short } => write!(
                out,
                "“{}” has {} values and “{}” has {}, so the extra ones are left out. The link may have been cut short.",
                long.0, long.1, short.0, short.1
            ),
            Problem::BadColumns => write!(
                out,
                "“inputs” must be 1 to {} different columns, and “output” one other column.",
                limits::INPUTS
            ),
            Problem::CellOutsideTable => {
                write!(out, "Edited cells (“cells”) must be within the table.")
            }
            Problem::TooMany { key } => write!(
                out,
                "There are too many of “{key}”: the limits are {} pins and {} scenes.",
                limits::PINS,
                limits::SLIDES
            ),
            Problem::UnknownLesson => write!(
                out,
                "The “lesson” that this link names is not in this version of the lab."
            ),
            Problem::Refused(refusal) => refusal.fmt(out),
            Problem::UnknownKey(name) => write!(out, "There is no setting “{name}”."),
            Problem::NoValue(name) => write!(
                out,
                "“{name}” has no value: settings are written as in degree=9&ridge=0.1."
            ),
        }
    }
}
