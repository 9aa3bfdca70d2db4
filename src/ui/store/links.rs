//! Opens links and scene files, with the stored tables that they name.

use super::kept_tables::{STORAGE_PATIENCE, tables_in};
use super::lab::Lab;
use super::signals::set_if_changed;

use crate::data::table::SharedTable;
use crate::lessons;
use crate::link::{self, FindTable, Opened, Problem};
use crate::scene::{Change, Workspace};
use crate::ui::platform::browser::within;
use crate::ui::platform::table_store;
use leptos::prelude::*;
use std::cell::Cell;

pub type Reader = fn(&str, FindTable) -> Opened;

pub const STORAGE_IS_SLOW: &str = "This browser’s storage is not answering. The imported table of this link will open as soon as it does.";

thread_local! {
    /// Counts the links opened, so that a slow one gives way to a newer one.
    static LATEST: Cell<u32> = const { Cell::new(0) };
}

/// The stored tables that `text` names, as far as there are any.
pub async fn fetch_tables(text: &str) -> Vec<SharedTable> {
    let mut tables = Vec::new();
    for fingerprint in link::stored_tables(text) {
        match table_store::fetch(fingerprint).await {
            Ok(table) => tables.extend(table),
            Err(_) => break,
        }
    }
    tables
}

/// `current` is the work to come back to, if the link only names a lesson.
pub fn read(text: &str, reader: Reader, tables: &[SharedTable], current: &Workspace) -> Opened {
    let find = |wanted| {
        tables
            .iter()
            .find(|table| table.fingerprint() == wanted)
            .cloned()
    };
    let mut opened = reader(text, &find);
    lessons::resolve(&mut opened, current);
    opened
}

pub fn report(lab: Lab, problems: &[Problem]) {
    let sentences: Vec<String> = problems.iter().map(Problem::to_string).collect();
    lab.messages.alert.set(sentences.join(" "));
}

/// Opens a link or a scene file as one undo step, and returns what was wrong with it.
pub async fn open(lab: Lab, text: &str, reader: Reader) -> Vec<Problem> {
    let number = LATEST.get() + 1;
    LATEST.set(number);
    let mut fetching = Box::pin(fetch_tables(text));
    let tables = match within(STORAGE_PATIENCE, &mut fetching).await {
        Some(tables) => tables,
        None => {
            lab.messages.refuse(&STORAGE_IS_SLOW);
            fetching.await
        }
    };
    let Opened {
        workspace,
        problems,
    } = read(text, reader, &tables, &lab.document.workspace_now());
    for (fingerprint, table) in workspace.iter().flat_map(tables_in) {
        if tables.contains(&table) {
            lab.tables.mark_stored(fingerprint);
        } else {
            lab.tables.store(table).await;
        }
    }
    if LATEST.get() == number {
        if let Some(workspace) = workspace {
            lab.act(Change::replace(workspace));
            set_if_changed(lab.chrome.explores_errors, link::names_view(text));
        }
        report(lab, &problems);
    }
    problems
}
