//! Sees to it that every imported table of the workspace is in the browser's storage, and listed.

use crate::data::dataset::{Dataset, Origin};
use crate::data::table::{Fingerprint, SharedTable};
use crate::link::{self, Audience};
use crate::scene::{Scene, Workspace};
use crate::text::number::counted;
use crate::ui::platform::browser::{spawn, within};
use crate::ui::platform::catalogue::{Catalogue, Listing};
use crate::ui::platform::table_store::{self, Unavailable, table_name};
use leptos::prelude::*;
use std::collections::BTreeMap;

/// How many milliseconds storage may take to answer before the page goes on without it.
pub const STORAGE_PATIENCE: f64 = 2500.0;

#[derive(Clone, Copy, PartialEq)]
enum Keeping {
    Writing,
    Stored,
    Failed,
}

#[derive(Clone, Copy, Default)]
pub struct KeptTables {
    states: RwSignal<BTreeMap<Fingerprint, Keeping>>,
}

/// The imported tables of a workspace, and of those that it returns to.
pub fn tables_in(workspace: &Workspace) -> BTreeMap<Fingerprint, SharedTable> {
    let datasets = workspace.with_own().flat_map(Workspace::datasets);
    let tables = datasets.flat_map(Dataset::imported_tables);
    tables
        .map(|table| (table.fingerprint(), table.clone()))
        .collect()
}

impl KeptTables {
    /// For a view or an effect that waits for storage.
    pub fn track(self) {
        self.states.track();
    }

    fn state(self, fingerprint: Fingerprint) -> Option<Keeping> {
        self.states.read_untracked().get(&fingerprint).copied()
    }

    fn set(self, fingerprint: Fingerprint, state: Keeping) {
        self.states.write().insert(fingerprint, state);
    }

    pub fn mark_stored(self, fingerprint: Fingerprint) {
        self.set(fingerprint, Keeping::Stored);
    }

    /// After tables have been deleted, nothing is taken to be stored.
    pub fn doubt_all(self) {
        self.states
            .write()
            .retain(|_, state| *state != Keeping::Stored);
    }

    /// Returns once `table` is stored, or storage has failed or run out of time.
    pub async fn store(self, table: SharedTable) {
        let fingerprint = table.fingerprint();
        self.set(fingerprint, Keeping::Writing);
        let (done, written) = futures_channel::oneshot::channel();
        // The write goes on after the wait has ended, since storage may only be slow.
        spawn(async move {
            let is_stored = table_store::put(&table).await.is_ok();
            if is_stored && Catalogue::Tables.get(&table_name(fingerprint)).is_none() {
                list_table(&Dataset::new(Origin::Imported(table)), None);
            }
            self.set(
                fingerprint,
                if is_stored {
                    Keeping::Stored
                } else {
                    Keeping::Failed
                },
            );
            done.send(()).ok();
        });
        if within(STORAGE_PATIENCE, written).await.is_none() {
            self.set(fingerprint, Keeping::Failed);
        }
    }

    /// Starts to store what `workspace` needs, and returns whether all of it is stored already.
    pub fn secure(self, workspace: &Workspace) -> Result<bool, Unavailable> {
        let mut are_all_stored = true;
        for (fingerprint, table) in tables_in(workspace) {
            match self.state(fingerprint) {
                Some(Keeping::Stored) => continue,
                Some(Keeping::Failed) => return Err(Unavailable),
                Some(Keeping::Writing) => {}
                None => {
                    self.set(fingerprint, Keeping::Writing);
                    spawn(self.store(table));
                }
            }
            are_all_stored = false;
        }
        Ok(are_all_stored)
    }

    /// Lists the table of `data` under the `name` of its file, if it is stored.
    pub fn name(self, data: &Dataset, name: &str) {
        if self.state(data.table().fingerprint()) == Some(Keeping::Stored) {
            list_table(data, Some(name));
        }
    }
}

/// Without a `name`, its columns name it.
fn list_table(data: &Dataset, name: Option<&str>) {
    let table = data.table();
    // The table of a test file has no values for the columns that the file lacks.
    let mut columns = data.all_columns();
    columns.retain(|&column| !table.columns[column].values.is_empty());
    let mut data = data.clone();
    let numbers = Vec::from_iter(
        columns
            .iter()
            .copied()
            .filter(|&column| !data.is_text(column)),
    );
    if let [first, .., last] = numbers[..]
        && (name.is_none() || columns.len() < table.columns.len())
    {
        data.inputs = vec![first];
        data.output = last;
        data.categories.clear();
    }
    let headings = Vec::from_iter(columns.iter().map(|&column| table.name(column))).join(", ");
    let rows = counted(table.rows(), "row");
    let detail = name.map_or(rows.clone(), |_| format!("{rows}: {headings}"));
    let scene = Scene {
        data,
        ..Scene::default()
    };
    let link = link::write(&scene.into(), Audience::AddressBar).unwrap_or_default();
    let id = table_name(table.fingerprint());
    Catalogue::Tables.save(&Listing::new(
        &id,
        name.unwrap_or(&headings),
        &detail,
        &link,
    ));
}

/// A table can be stored and yet not be listed, as those of version 0.1 are.
pub async fn list_unlisted_tables() {
    for fingerprint in table_store::fingerprints().await.unwrap_or_default() {
        if Catalogue::Tables.get(&table_name(fingerprint)).is_none()
            && let Ok(Some(table)) = table_store::fetch(fingerprint).await
        {
            list_table(&Dataset::new(Origin::Imported(table)), None);
        }
    }
}
