//! A table of numeric columns.

#[derive(Clone, Debug, Default)]
pub struct Column {
    pub name: String,
    /// Whether the values are days since 1970-01-01, to be shown as dates.
    pub is_date: bool,
    /// NaN marks a missing cell. Every other value is within the magnitude limit.
    pub values: Vec<f64>,
}

/// At least two columns, all of one length.
#[derive(Clone, Debug)]
pub struct Table {
    pub columns: Vec<Column>,
}

impl Table {
    pub fn rows(&self) -> usize {
        self.columns[0].values.len()
    }
}
