//! A table of columns, each of numbers, dates or text.

use crate::limits;
use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Column {
    pub name: String,
    /// Whether the values are days since 1970-01-01, to be shown as dates.
    pub is_date: bool,
    /// Whether its file wrote decimals with a comma, so that 5,600 typed into it means 5.6.
    pub decimal_comma: bool,
    /// NaN marks a missing cell. Every other value is within the magnitude limit.
    pub values: Vec<f64>,
    /// In a text column, its different texts, none of them empty. Each value is a position here.
    pub texts: Option<Vec<String>>,
}

impl Column {
    /// A text column. An empty cell is a missing one.
    pub fn of_texts<'a>(name: String, cells: impl IntoIterator<Item = &'a str>) -> Column {
        let mut texts: Vec<String> = Vec::new();
        let mut positions: HashMap<&str, usize> = HashMap::new();
        let value = |cell: &'a str| {
            if cell.is_empty() {
                return f64::NAN;
            }
            *positions.entry(cell).or_insert_with(|| {
                texts.push(cell.into());
                texts.len() - 1
            }) as f64
        };
        Column {
            name,
            values: cells.into_iter().map(value).collect(),
            texts: Some(texts),
            ..Column::default()
        }
    }

    pub fn is_text(&self) -> bool {
        self.texts.is_some()
    }

    /// Its texts, if they are few enough for a category.
    pub fn levels(&self) -> &[String] {
        let texts = self.texts.as_deref();
        texts
            .filter(|texts| texts.len() <= limits::LEVELS)
            .unwrap_or_default()
    }

    /// The text in a row of a text column, unless the cell is missing.
    pub fn text(&self, row: usize) -> Option<&str> {
        let value = self.values.get(row).filter(|value| value.is_finite())?;
        Some(self.texts.as_ref()?.get(*value as usize)?)
    }

    /// The column without its values.
    pub fn heading(&self) -> Column {
        Column {
            name: self.name.clone(),
            is_date: self.is_date,
            decimal_comma: self.decimal_comma,
            values: Vec::new(),
            texts: self.is_text().then(Vec::new),
        }
    }
}

/// Goes into a hash before each text. No byte has this value.
const TEXT_START: u64 = 258;

/// At least two columns, all of one length. In the table of a validation or test file, a column
/// that the file lacks has no values at all.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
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

    /// Stored links name tables by this, so it must never change.
    pub fn hash(&self) -> u64 {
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
                let texts = column.texts.iter().flatten();
                let hash = texts.fold(hash, |hash, text| {
                    text.bytes().map(u64::from).fold(mix(hash, TEXT_START), mix)
                });
                column
                    .values
                    .iter()
                    .map(|value| value.to_bits())
                    .fold(hash, mix)
            })
    }

    pub fn rows(&self) -> usize {
        let lengths = self.columns.iter().map(|column| column.values.len());
        lengths.max().unwrap_or(0)
    }
}

/// A hash of a table's whole content, under which it is stored.
pub type Fingerprint = u64;

/// A table that never changes. Scenes share it, and compare it by its fingerprint.
#[derive(Clone, Debug)]
pub struct SharedTable {
    table: Arc<Table>,
    fingerprint: Fingerprint,
}

impl SharedTable {
    /// For a table that was hashed elsewhere: by the reader, or before it was stored.
    pub fn with_fingerprint(table: Table, fingerprint: Fingerprint) -> SharedTable {
        SharedTable {
            table: Arc::new(table),
            fingerprint,
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }
}

impl From<Table> for SharedTable {
    fn from(table: Table) -> SharedTable {
        SharedTable {
            fingerprint: table.hash(),
            table: Arc::new(table),
        }
    }
}

impl Deref for SharedTable {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.table
    }
}

impl PartialEq for SharedTable {
    fn eq(&self, other: &SharedTable) -> bool {
        self.fingerprint == other.fingerprint
    }
}
