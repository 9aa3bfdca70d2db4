//! The words that mark a file's rows and columns in "How this was read".

use crate::import::{ColumnKind, RowRole};

pub fn kind_name(kind: ColumnKind) -> &'static str {
    match kind {
        ColumnKind::Number => "numbers",
        ColumnKind::Date => "dates",
        ColumnKind::Time => "times",
        ColumnKind::Month => "months",
        ColumnKind::Text => "text",
        ColumnKind::Empty => "empty",
    }
}

/// A row of data needs no mark.
pub fn role_name(role: RowRole) -> &'static str {
    match role {
        RowRole::Header => "header",
        RowRole::Data => "",
        RowRole::Skipped(_) => "skipped",
    }
}

pub fn skip_reason(role: RowRole) -> String {
    match role {
        RowRole::Header | RowRole::Data => String::new(),
        RowRole::Skipped(reason) => reason.to_string(),
    }
}
