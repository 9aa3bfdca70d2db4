//! Rows, edited cells and categories in a link. Rows count from 1, after a letter for their source.

use super::pairs::{decode, encode_name};
use super::value::{Expected, Value, items, list};
use crate::data::categories::{Category, LevelId};
use crate::data::edits::{EditedCell, EditedText, Edits};
use crate::data::rows::{RowId, RowSet, RowSource};
use crate::limits;
use crate::regression::Span;
use crate::text::number::exact;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use strum::VariantArray;

fn prefix(source: RowSource) -> &'static str {
    match source {
        RowSource::Table => "",
        RowSource::Added => "a",
        RowSource::ValidationFile => "v",
        RowSource::TestFile => "t",
    }
}

fn read_row(text: &str) -> Option<RowId> {
    RowSource::VARIANTS.iter().find_map(|&source| {
        let number: usize = text.strip_prefix(prefix(source))?.parse().ok()?;
        (1..=limits::ROWS)
            .contains(&number)
            .then(|| RowId::new(source, number - 1))
    })
}

fn write_row(row: RowId) -> String {
    format!("{}{}", prefix(row.source()), row.position() + 1)
}

fn read_run(text: &str) -> Option<RangeInclusive<RowId>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let run = read_row(first)?..=read_row(last)?;
    (!run.is_empty() && run.start().source() == run.end().source()).then_some(run)
}

impl Value for RowSet {
    fn parse(text: &str, _: Span) -> Result<RowSet, Expected> {
        let runs: Option<Vec<_>> = items(text).map(read_run).collect();
        runs.filter(|runs| runs.is_sorted_by(|run, next| run.end() < next.start()))
            .map(RowSet::from_runs)
            .ok_or(Expected::Rows)
    }

    fn text(&self) -> String {
        list(self.runs().iter().map(|run| {
            if run.start() == run.end() {
                write_row(*run.start())
            } else {
                format!("{}-{}", write_row(*run.start()), write_row(*run.end()))
            }
        }))
    }
}

/// A number from 1 to `most`, as a position from 0.
fn read_position(text: &str, most: usize) -> Option<usize> {
    Some(usize::parse(text, Span::new(1.0, most as f64)).ok()? - 1)
}

/// The value of a cell that has been emptied.
const EMPTIED: &str = "NA";

fn read_cell(text: &str, range: Span) -> Option<EditedCell> {
    let mut parts = text.splitn(3, ':');
    Some(EditedCell {
        row: read_row(parts.next()?)?,
        column: read_position(parts.next()?, limits::COLUMNS)?,
        value: match parts.next()? {
            EMPTIED => f64::NAN,
            value => f64::parse(value, range).ok()?,
        },
    })
}

impl Value for Arc<Vec<EditedCell>> {
    fn parse(text: &str, range: Span) -> Result<Self, Expected> {
        let mut cells = BTreeMap::new();
        for item in items(text) {
            let cell = read_cell(item, range).ok_or(Expected::Cells)?;
            cells.insert(cell.place(), cell);
        }
        Ok(Arc::new(cells.into_values().collect()))
    }

    fn text(&self) -> String {
        list(self.iter().map(|cell| {
            format!(
                "{}:{}:{}",
                write_row(cell.row),
                cell.column + 1,
                if cell.value.is_nan() {
                    EMPTIED.into()
                } else {
                    exact(cell.value)
                }
            )
        }))
    }
}

fn read_text(item: &str) -> Option<EditedText> {
    let mut parts = item.splitn(3, ':');
    Some(EditedText {
        row: read_row(parts.next()?)?,
        column: read_position(parts.next()?, limits::COLUMNS)?,
        text: decode(parts.next()?).into(),
    })
}

impl Value for Arc<Vec<EditedText>> {
    fn parse(text: &str, _: Span) -> Result<Self, Expected> {
        let texts: Option<Vec<EditedText>> = items(text).map(read_text).collect();
        let mut edits = Edits::default();
        edits.set_texts(&texts.ok_or(Expected::Cells)?);
        Ok(edits.texts)
    }

    fn text(&self) -> String {
        list(self.iter().map(|cell| {
            let row = write_row(cell.row);
            format!("{row}:{}:{}", cell.column + 1, encode_name(&cell.text))
        }))
    }
}

/// Eight hexadecimal digits. The level's name is read too, for links that are written by hand.
impl Value for LevelId {
    fn parse(text: &str, _: Span) -> Result<LevelId, Expected> {
        let hash = u32::from_str_radix(text, 16)
            .ok()
            .filter(|_| text.len() == 8);
        Ok(hash.map_or_else(|| LevelId::of(text), LevelId))
    }

    fn text(&self) -> String {
        format!("{:08x}", self.0)
    }
}

/// `5`, or `5:Gentoo` to measure from that level.
impl Value for Category {
    fn parse(text: &str, range: Span) -> Result<Category, Expected> {
        let (column, baseline) = text.split_once(':').unwrap_or((text, ""));
        Ok(Category {
            column: read_position(column, limits::COLUMNS).ok_or(Expected::Categories)?,
            baseline: Value::parse(baseline, range)?,
        })
    }

    fn text(&self) -> String {
        match self.baseline {
            None => (self.column + 1).to_string(),
            Some(baseline) => format!("{}:{}", self.column + 1, baseline.text()),
        }
    }
}
