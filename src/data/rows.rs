//! The identity of a row, and sets of rows.

use std::ops::RangeInclusive;
use std::sync::Arc;
use strum::VariantArray;

/// Where a row comes from. Rows sort in this order.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum RowSource {
    Table,
    /// Clicked or typed in.
    Added,
    ValidationFile,
    TestFile,
}

/// A row's source and its position there. It does not change when other rows come or go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowId(u32);

/// More than any source has rows, so that a run of rows never reaches into the next source.
const IDS_PER_SOURCE: u32 = 1 << 24;

impl RowId {
    pub fn new(source: RowSource, position: usize) -> RowId {
        RowId(source as u32 * IDS_PER_SOURCE + position as u32)
    }

    pub fn in_table(position: usize) -> RowId {
        RowId::new(RowSource::Table, position)
    }

    pub fn source(self) -> RowSource {
        RowSource::VARIANTS[(self.0 / IDS_PER_SOURCE) as usize]
    }

    /// From 0, within its source.
    pub fn position(self) -> usize {
        (self.0 % IDS_PER_SOURCE) as usize
    }

    pub fn next(self) -> RowId {
        RowId(self.0 + 1)
    }

    fn previous(self) -> RowId {
        RowId(self.0 - 1)
    }
}

/// A set of rows, kept as runs, so that its size follows the text that describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowSet {
    /// In rising order, with a gap between any two.
    runs: Arc<[RangeInclusive<RowId>]>,
}

impl RowSet {
    /// `runs` are in rising order, and do not overlap.
    pub fn from_runs(runs: impl IntoIterator<Item = RangeInclusive<RowId>>) -> RowSet {
        let mut joined: Vec<RangeInclusive<RowId>> = Vec::new();
        for run in runs {
            match joined.last_mut() {
                Some(last) if last.end().next() == *run.start() => {
                    *last = *last.start()..=*run.end();
                }
                _ => joined.push(run),
            }
        }
        RowSet {
            runs: joined.into(),
        }
    }

    /// `rows` are in rising order.
    pub fn from_rows(rows: impl IntoIterator<Item = RowId>) -> RowSet {
        RowSet::from_runs(rows.into_iter().map(|row| row..=row))
    }

    pub fn runs(&self) -> &[RangeInclusive<RowId>] {
        &self.runs
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn contains(&self, row: RowId) -> bool {
        let position = self.runs.partition_point(|run| *run.end() < row);
        self.runs
            .get(position)
            .is_some_and(|run| run.contains(&row))
    }

    /// Puts `row` in the set, or takes it out.
    pub fn set(&mut self, row: RowId, member: bool) {
        if self.contains(row) == member {
            return;
        }
        let below = self.runs.iter().filter(|run| *run.start() < row);
        let below = below.map(|run| *run.start()..=row.previous().min(*run.end()));
        let above = self.runs.iter().filter(|run| *run.end() > row);
        let above = above.map(|run| row.next().max(*run.start())..=*run.end());
        *self = RowSet::from_runs(below.chain(member.then_some(row..=row)).chain(above));
    }

    /// Puts in `rows`, none of which is in the set yet.
    pub fn insert_all(&mut self, rows: &[RowId]) {
        let mut runs = self.runs.to_vec();
        runs.extend(rows.iter().map(|&row| row..=row));
        runs.sort_by_key(|run| *run.start());
        *self = RowSet::from_runs(runs);
    }

    /// Takes out every row of `source`.
    pub fn forget(&mut self, source: RowSource) {
        let others = self
            .runs
            .iter()
            .filter(|run| run.start().source() != source);
        *self = RowSet::from_runs(others.cloned());
    }
}
