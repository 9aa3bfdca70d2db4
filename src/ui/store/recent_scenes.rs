//! Keeps the latest state of each recent piece of work, so that it can be found after its tab is closed.

use super::document::Document;
use crate::analysis::Study;
use crate::data::dataset::Origin;
use crate::lessons;
use crate::link::{self, Audience};
use crate::scene::Workspace;
use crate::text::number::counted;
use crate::ui::platform::catalogue::{Catalogue, Listing};
use crate::ui::platform::table_store::table_name;
use crate::ui::platform::web_storage::WebStorage;
use crate::views::{data_title, model_title};
use leptos::prelude::*;
use std::cell::RefCell;

const MOST_SCENES: usize = 8;
/// A longer link would crowd the others out of `localStorage`.
const LONGEST_LINK: usize = 200_000;
/// Under this key a tab remembers its entry across reloads.
const OWN_ENTRY: &str = "recent";

thread_local! {
    /// The entry that this tab is writing to.
    static ENTRY: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn own_id() -> Option<String> {
    ENTRY.with_borrow(Clone::clone)
}

/// After a reload, the tab goes on in the entry that it had.
pub fn resume(workspace: &Workspace) {
    let link = link::write(&lessons::leave(workspace), Audience::AddressBar);
    let listing = WebStorage::ThisTab
        .get(OWN_ENTRY)
        .and_then(|id| Catalogue::Scenes.get(&id));
    let listing = listing.filter(|listing| Ok(&listing.link) == link.as_ref());
    ENTRY.set(listing.map(|listing| listing.id));
}

/// Leaves the entry as it is, so that whatever follows starts one of its own.
pub fn set_aside() {
    ENTRY.take();
}

/// `written` is the workspace's link, if that is at hand. Lessons and untouched scenes are not listed.
pub fn save(document: Document, written: Option<&str>) {
    let workspace = document.workspace_now();
    let is_untouched = own_id().is_none() && !untrack(|| document.can_undo());
    if workspace.lesson.is_some() || is_untouched || workspace == Workspace::default() {
        return;
    }
    let link = written.map_or_else(
        || link::write(&workspace, Audience::AddressBar),
        |link| Ok(link.into()),
    );
    let Some(link) = link.ok().filter(|link| link.len() <= LONGEST_LINK) else {
        return;
    };
    let id = own_id().unwrap_or_else(|| new_entry(&link));
    let study = document.study.get_untracked();
    let mut titles = workspace.scenes().iter().map(|scene| scene.title.clone());
    let name = titles
        .find(|title| !title.is_empty())
        .unwrap_or_else(|| untitled(&study));
    let detail = if workspace.is_sequence() {
        counted(workspace.scenes().len(), "scene")
    } else {
        model_title(&study)
    };
    Catalogue::Scenes.save(&Listing::new(&id, &name, &detail, &link));
    ENTRY.set(Some(id));
}

/// By its file, if it has one.
fn untitled(study: &Study) -> String {
    let file = match &study.scene.data.origin {
        Origin::Imported(table) => Catalogue::Tables.get(&table_name(table.fingerprint())),
        _ => None,
    };
    file.map_or_else(
        || data_title(study),
        |file| format!("Scene on {}", file.name),
    )
}

/// Makes room for an entry with this `link`, and returns its id.
fn new_entry(link: &str) -> String {
    let (same, others): (Vec<Listing>, Vec<Listing>) = Catalogue::Scenes
        .all()
        .into_iter()
        .partition(|listing| listing.link == link);
    for listing in same.iter().chain(others.iter().skip(MOST_SCENES - 1)) {
        Catalogue::Scenes.remove(&listing.id);
    }
    let id = format!(
        "{:08x}",
        (js_sys::Math::random() * f64::from(u32::MAX)) as u32
    );
    WebStorage::ThisTab.set(OWN_ENTRY, &id);
    id
}
