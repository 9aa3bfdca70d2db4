//! A table of numeric columns.

#[derive(Clone, Debug, Default)]
pub struct Column {
    pub name: String,
    /// Whether the values are days since 1970-01-01, to be shown as dates.
    pub is_date: bool,
    /// NaN marks a missing cell. Every other value is within the magnitude limit.
    pub values: Vec<f64>,
}

impl Column {
    /// The column without its values.
    pub fn heading(&self) -> Column {
        Column {
            name: self.name.clone(),
            is_date: self.is_date,
            values: Vec::new(),
        }
    }
}

/// At least two columns, all of one length.
#[derive(Clone, Debug)]
pub struct Table {
    pub columns: Vec<Column>,
}

impl Table {
    pub fn of_xy(x: Vec<f64>, y: Vec<f64>) -> Table {
        Table {
            columns: [x, y]
                .map(|values| Column {
                    values,
                    ..Column::default()
                })
                .into(),
        }
    }

    /// A column's name, or a stand-in if it has none.
    pub fn name(&self, column: usize) -> String {
        match self.columns[column].name.as_str() {
            "" if self.columns.len() == 2 => ["x", "y"][column].into(),
            "" => format!("Column {}", column + 1),
            name => name.into(),
        }
    }

    /// A hash of the whole content, under which the table is stored.
    pub fn fingerprint(&self) -> u64 {
        let mix = |hash: u64, word: u64| {
            (hash ^ word ^ (hash >> 31))
                .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                .rotate_left(23)
        };
        self.columns
            .iter()
            .fold(self.rows() as u64, |hash, column| {
                let hash = column
                    .name
                    .bytes()
                    .map(u64::from)
                    .fold(mix(hash, 256 + u64::from(column.is_date)), mix);
                column
                    .values
                    .iter()
                    .map(|value| value.to_bits())
                    .fold(hash, mix)
            })
    }

    pub fn rows(&self) -> usize {
        self.columns[0].values.len()
    }
}
