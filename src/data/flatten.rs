//! A data set with its edits written into its table.

use super::categories::Category;
use super::dataset::{Dataset, Origin};
use super::edits::Edits;
use super::roles::{Role, Unseen};
use super::rows::{RowId, RowSet, RowSource};
use super::table::{Column, SharedTable, Table};
use strum::VariantArray;

impl Dataset {
    /// The same points in the same roles, as tables of their own with no edited or removed rows. It
    /// keeps `columns`, in that order, which must include those in use.
    pub fn flattened(&self, columns: &[usize]) -> Dataset {
        let mut rows = self.rows();
        rows.retain(|row| matches!(row.source(), RowSource::Table | RowSource::Added));
        let renumbered: Vec<RowId> = (0..rows.len()).map(RowId::in_table).collect();
        let mut roles = self.roles.clone();
        for &role in Role::VARIANTS {
            let pairs = rows.iter().zip(&renumbered);
            let fixed = pairs.filter(|&(&old, _)| self.roles.fixed(old) == Some(role));
            *roles.by_hand_mut(role) = RowSet::from_rows(fixed.map(|(_, &new)| new));
        }
        roles.flip_to(&renumbered, &self.roles_of(&rows), rows.len());
        for &role in Unseen::VARIANTS {
            roles.of_mut(role).file = self.flattened_file(role, columns, columns);
        }
        let place = |old: &usize| columns.iter().position(|kept| kept == old).unwrap_or(0);
        Dataset {
            origin: Origin::Own(self.gathered(&rows, columns, |_| true)),
            inputs: self.inputs.iter().map(place).collect(),
            output: place(&self.output),
            transforms: self.transforms.keeping(columns),
            categories: Vec::from_iter(self.categories.iter().map(|category| Category {
                column: place(&category.column),
                ..*category
            })),
            label: self.label.as_ref().map(place),
            edits: Edits {
                excluded: self.excluded_once_flat(RowSource::VARIANTS),
                ..Edits::default()
            },
            roles,
        }
    }

    /// The excluded rows, where those of `sources` are numbered afresh and added ones join the table.
    pub fn excluded_once_flat(&self, sources: &[RowSource]) -> RowSet {
        if self.edits.excluded.is_empty() {
            return RowSet::default();
        }
        let mut excluded = Vec::new();
        let mut last: Option<RowId> = None;
        for row in self.rows() {
            let source = match row.source() {
                RowSource::Added => RowSource::Table,
                source => source,
            };
            let renumbered = match last {
                _ if !sources.contains(&row.source()) => row,
                Some(last) if last.source() == source => last.next(),
                Some(_) | None => RowId::new(source, 0),
            };
            last = Some(renumbered);
            if self.edits.excluded.contains(row) {
                excluded.push(renumbered);
            }
        }
        RowSet::from_rows(excluded)
    }

    /// The rows that are left of the file of `role`, with their edits. Of `columns`, only those that
    /// are `wanted` get values.
    pub fn flattened_file(
        &self,
        role: Unseen,
        columns: &[usize],
        wanted: &[usize],
    ) -> Option<SharedTable> {
        let file = self.roles.of(role).file.as_ref()?;
        let mut rows = self.rows();
        rows.retain(|row| row.source() == role.file_source());

        let has_values = |column: usize| {
            wanted.contains(&column)
                && (!file.columns[column].values.is_empty() || self.edits.has_column(column))
        };
        Some(self.gathered(&rows, columns, has_values))
    }

    fn gathered(
        &self,
        rows: &[RowId],
        columns: &[usize],
        has_values: impl Fn(usize) -> bool,
    ) -> SharedTable {
        let column = |&column: &usize| {
            let rows = if has_values(column) { rows } else { &[] };
            let heading = self.headings().columns[column].heading();
            if heading.is_text() {
                let texts = self.texts(column, rows).into_iter();
                return Column::of_texts(heading.name, texts.map(Option::unwrap_or_default));
            }
            Column {
                values: self.values(column, rows),
                ..heading
            }
        };
        SharedTable::from(Table {
            columns: columns.iter().map(column).collect(),
        })
    }
}
