//! Rows and edited cells in a link. Rows count from 1, after a letter for their source.

use super::value::{Expected, Value, items, list};
use crate::data::edits::EditedCell;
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

fn read_cell(text: &str, range: Span) -> Option<EditedCell> {
    let mut parts = text.splitn(3, ':');
    let columns = Span::new(1.0, limits::COLUMNS as f64);
    Some(EditedCell {
        row: read_row(parts.next()?)?,
        column: usize::parse(parts.next()?, columns).ok()? - 1,
        value: f64::parse(parts.next()?, range).ok()?,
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
                exact(cell.value)
            )
        }))
    }
}
