//! Who a link is for, and so how much of the data it holds.

use crate::data::dataset::{Dataset, Origin};
use crate::data::roles::Unseen;
use crate::limits;
use crate::scene::Workspace;
use strum::VariantArray;

/// In the address bar, up to this many own points are written plainly, with no edits over them.
const PLAIN_ROWS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    /// Imported tables appear only as the names under which this browser stores them.
    AddressBar,
    /// Of imported tables, the rows and columns in use.
    Shared,
    /// As `Shared`, but it opens as imported data again.
    File,
    /// As `File`, with every column.
    FileWithAllColumns,
}

impl Audience {
    pub(super) fn most_bytes(self) -> usize {
        match self {
            Audience::AddressBar | Audience::Shared => limits::LINK_BYTES,
            Audience::File | Audience::FileWithAllColumns => limits::FILE_BYTES,
        }
    }

    /// `data` as this audience gets it, with the same points in the same roles.
    pub(super) fn share_of(self, data: &Dataset, workspace: &Workspace) -> Dataset {
        let has_files = data.imported_tables().next().is_some();
        let mut shared = match (&data.origin, self) {
            (Origin::Own(_), _) if !has_files && data.table_rows() <= PLAIN_ROWS => {
                data.flattened(&data.all_columns())
            }
            (_, Audience::AddressBar) => data.clone(),
            (Origin::Imported(_), _) => {
                let mut flat = data.flattened(&self.columns(data, workspace));
                flat.origin = match self {
                    Audience::Shared => Origin::Received(flat.table()),
                    _ => Origin::Imported(flat.table()),
                };
                flat
            }
            (Origin::Own(_), _) => self
                .with_flat_files(data, workspace)
                .flattened(&data.all_columns()),
            (Origin::Received(_), _) => {
                let flat = self
                    .with_flat_files(data, workspace)
                    .flattened(&data.all_columns());
                Dataset {
                    origin: Origin::Received(flat.table()),
                    ..flat
                }
            }
            (Origin::Generated(_) | Origin::BuiltIn(_), _) => self.with_flat_files(data, workspace),
        };
        // With no share, test rows chosen by hand are written as `marked`.
        let test = &mut shared.roles.test;
        if test.share == 0.0 && test.flipped.is_empty() {
            test.flipped = std::mem::take(&mut test.by_hand);
        }
        shared
    }

    fn with_flat_files(self, data: &Dataset, workspace: &Workspace) -> Dataset {
        let mut shared = data.clone();
        for &role in Unseen::VARIANTS {
            if data.roles.of(role).file.is_some() {
                let wanted = self.columns(data, workspace);
                shared.roles.of_mut(role).file =
                    data.flattened_file(role, &data.all_columns(), &wanted);
                shared.edits.forget(role.file_source());
            }
        }
        let files = Vec::from_iter(Unseen::VARIANTS.iter().map(|role| role.file_source()));
        shared.edits.excluded = data.excluded_once_flat(&files);
        shared
    }

    /// The columns of the table of `data` that it gets: those that any scene or pin uses, unless all.
    fn columns(self, data: &Dataset, workspace: &Workspace) -> Vec<usize> {
        if self == Audience::FileWithAllColumns {
            return data.all_columns();
        }
        let users = workspace
            .datasets()
            .filter(|other| other.origin == data.origin);
        let mut columns = Vec::new();
        for column in users.flat_map(Dataset::used_columns) {
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        columns
    }
}
