//! Keeps the latest state of each recent piece of work, so that it can be found after its tab is closed.

use super::lab::Lab;
use crate::data::dataset::Origin;
use crate::lessons;
use crate::link::{self, Audience};
use crate::scene::Workspace;
use crate::text::number::counted;
use crate::ui::platform::catalogue::{Catalogue, Listing};
use crate::ui::platform::web_storage::WebStorage;
use crate::views::{data_title, model_title};
use leptos::prelude::*;
use std::cell::RefCell;

const MOST_SCENES: usize = 8;
/// A longer link would crowd the others out of `localStorage`.
const LONGEST_LINK: usize = 200_000;
/// Under this key a tab remembers its entry across reloads.
const OWN_ENTRY: &str = "recent";

/// The entry that this tab is writing to.
struct Entry {
    id: String,
    /// Of the data that it was last saved with.
    origin: Origin,
}

thread_local! {
    static ENTRY: RefCell<Option<Entry>> = const { RefCell::new(None) };
}

pub fn own_id() -> Option<String> {
    ENTRY.with_borrow(|entry| Some(entry.as_ref()?.id.clone()))
}

/// After a reload, the tab goes on in the entry that it had.
pub fn resume(workspace: &Workspace) {
    let link = link::write(&lessons::leave(workspace), Audience::AddressBar);
    let listing = WebStorage::ThisTab
        .get(OWN_ENTRY)
        .and_then(|id| Catalogue::Scenes.get(&id));
    let entry = listing
        .filter(|listing| Ok(&listing.link) == link.as_ref())
        .map(|listing| Entry {
            id: listing.id,
            origin: workspace.scene().data.origin.clone(),
        });
    ENTRY.set(entry);
}

/// Saves the present work, and has whatever follows start an entry of its own.
pub fn set_aside(lab: Lab) {
    save(lab, None);
    ENTRY.take();
}

/// Whether going from one origin to the other replaces the data, and so starts other work.
fn is_other_work(old: &Origin, new: &Origin) -> bool {
    match (old, new) {
        (Origin::Generated(_), Origin::Generated(_)) => false,
        // A share turns clicked points into a table; only Clear empties one.
        (Origin::Own(old), Origin::Own(new)) => old != new && new.rows() == 0,
        _ => old != new,
    }
}

/// `written` is the workspace's link, if that is at hand. Lessons and untouched scenes are not listed.
pub fn save(lab: Lab, written: Option<&str>) {
    let workspace = lab.document.workspace_now();
    let is_untouched = own_id().is_none() && !untrack(|| lab.document.can_undo());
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
    let scene = workspace.scene();
    let origin = scene.data.origin.clone();
    let goes_on = |entry: &Entry| workspace.is_sequence() || !is_other_work(&entry.origin, &origin);
    let id = ENTRY
        .take()
        .filter(goes_on)
        .map_or_else(|| new_entry(&link), |entry| entry.id);
    let study = lab.study_now();
    let name = if scene.title.is_empty() {
        data_title(&study)
    } else {
        scene.title.clone()
    };
    let detail = if workspace.is_sequence() {
        counted(workspace.scenes().len(), "scene")
    } else {
        model_title(&study)
    };
    Catalogue::Scenes.save(&Listing::new(&id, &name, &detail, &link));
    ENTRY.set(Some(Entry { id, origin }));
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
