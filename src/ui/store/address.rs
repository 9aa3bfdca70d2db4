//! Keeps the address bar and the workspace in step.

use super::kept_tables::STORAGE_PATIENCE;
use super::lab::Lab;
use super::signals::set_if_changed;
use super::{back_button, links, recent_scenes};
use crate::data::table::SharedTable;
use crate::link::{self, Audience, Opened, Problem, TooLong};
use crate::scene::Workspace;
use crate::schedule::Clock;
use crate::ui::platform::browser::{
    PageClock, after, follow_presses, is_reloaded, listen, page_address, spawn, within,
};
use crate::ui::platform::table_store::Unavailable;
use crate::ui::platform::web_storage::WebStorage;
use leptos::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Safari throws after 100 writes in 10 seconds. A few may come at once; after that, two a second.
const BURST: f64 = 20.0;
const INTERVAL: f64 = 500.0;
/// Under this key a tab leaves the address that it had, and the newer one that it had no time to write.
const UNWRITTEN: &str = "unwritten";

/// Under this key a page leaves its last link. A slow reload has taken the address well before that.
const LAST: &str = "last";

const UNSTORED: &str = "This browser’s storage is full, turned off or not answering, so the imported data will not survive a reload. To keep it, save the scene from Share.";
const TOO_LONG: &str = "This scene is too long for a link, so a reload will not restore it. To keep it, save the scene from Share.";

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// False if refused: by a sandboxed frame, where Share still works, or by Safari past its limit.
fn replace_fragment(fragment: &str) -> bool {
    let address = page_address() + fragment;
    let replace = |history: web_sys::History| {
        history.replace_state_with_url(&history.state()?, "", Some(&address))
    };
    window().history().and_then(replace).is_ok()
}

/// What the page was opened with.
pub struct Arrival {
    link: String,
    /// `None` if storage did not answer in time.
    tables: Option<Vec<SharedTable>>,
    opened: Opened,
}

impl Arrival {
    pub async fn read() -> Arrival {
        let left = WebStorage::ThisTab.get(UNWRITTEN).unwrap_or_default();
        WebStorage::ThisTab.remove(UNWRITTEN);
        let last = WebStorage::ThisTab.get(LAST).filter(|_| is_reloaded());
        WebStorage::ThisTab.remove(LAST);
        let link = match left.split_once('\n') {
            Some((old, new)) if old == fragment() => new.into(),
            _ => last.unwrap_or_else(fragment),
        };
        let tables = within(STORAGE_PATIENCE, links::fetch_tables(&link)).await;
        let found = tables.as_deref().unwrap_or_default();
        let opened = links::read(&link, link::read, found, &Workspace::default());
        Arrival {
            link,
            tables,
            opened,
        }
    }

    /// Whether the address had no link at all.
    pub fn is_bare(&self) -> bool {
        self.link.is_empty()
    }

    pub fn workspace(&self) -> Workspace {
        self.opened.workspace.clone().unwrap_or_default()
    }
}

struct AddressBar {
    lab: Lab,
    /// The fragment as last written or opened. Any other is a link that is about to be opened.
    known: RefCell<String>,
    /// How many links are being opened.
    opening: Cell<usize>,
    is_unwritten: Cell<bool>,
    is_pointer_down: Cell<bool>,
    is_timer_set: Cell<bool>,
    /// The time until which earlier writes count against the limit.
    busy_until: Cell<f64>,
    /// The warning last given, so that one that was dismissed stays so.
    warned: Cell<&'static str>,
}

pub fn follow(lab: Lab, arrival: Arrival) {
    let bar = Rc::new(AddressBar {
        lab,
        known: RefCell::new(fragment()),
        opening: Cell::new(0),
        // The address that the page was opened with stays as it is until something changes.
        is_unwritten: Cell::new(arrival.link != fragment()),
        is_pointer_down: Cell::new(false),
        is_timer_set: Cell::new(false),
        busy_until: Cell::new(0.0),
        warned: Cell::new(""),
    });
    lab.chrome
        .explores_errors
        .set(link::names_view(&arrival.link));
    recent_scenes::resume(&lab.document.workspace_now());
    match arrival.tables {
        Some(tables) => {
            tables
                .iter()
                .for_each(|table| lab.tables.mark_stored(table.fingerprint()));
            links::report(lab, &arrival.opened.problems);
        }
        None => {
            lab.messages.refuse(&links::STORAGE_IS_SLOW);
            bar.clone().open(arrival.link);
        }
    }
    let on = |name: &'static str, handle: fn(Rc<AddressBar>)| {
        let bar = bar.clone();
        listen(&window(), name, move |_| handle(bar.clone()));
    };
    let restored = bar.clone();
    back_button::close_sheets(lab.chrome, move || {
        replace_fragment(&restored.known.borrow());
    });
    on("hashchange", |bar| {
        if *bar.known.borrow() != fragment() {
            bar.open(fragment());
        }
    });
    on("pagehide", |bar| bar.leave_last());
    on("pageshow", |_| WebStorage::ThisTab.remove(LAST));
    on("visibilitychange", |bar| drop(bar.leave_unwritten()));
    let pressed = bar.clone();
    follow_presses(move |is_down| {
        pressed.is_pointer_down.set(is_down);
        pressed.clone().write_when_due();
    });
    Effect::new(move |earlier: Option<Workspace>| {
        let workspace = lab.document.workspace();
        lab.tables.track();
        if earlier.is_some_and(|earlier| earlier != workspace) {
            bar.is_unwritten.set(true);
        }
        untrack(|| {
            // Another tab may have forgotten a table of a workspace that has not changed.
            lab.tables.secure(&workspace).ok();
            bar.clone().write_when_due();
        });
        workspace
    });
}

impl AddressBar {
    fn open(self: Rc<Self>, link: String) {
        self.known.replace(fragment());
        self.opening.update(|count| count + 1);
        // Storage that never answers must not stop the address from following later work.
        let bar = self.clone();
        let release = Rc::new(Cell::new(Some(move || {
            bar.opening.update(|count| count - 1);
            bar.write_when_due();
        })));
        let late = release.clone();
        after(STORAGE_PATIENCE, move || {
            late.take().into_iter().for_each(|release| release())
        });
        self.is_unwritten.set(false);
        spawn(async move {
            let problems = links::open(self.lab, &link, link::read).await;
            // A refused link gives way to the scene that is still open.
            if problems.contains(&Problem::TooLong) {
                self.is_unwritten.set(true);
            }
            release.take().into_iter().for_each(|release| release());
        });
    }

    fn is_superseded(&self) -> bool {
        self.opening.get() > 0 || *self.known.borrow() != fragment()
    }

    fn write_when_due(self: Rc<Self>) {
        // A long link would cost a drag some frames, so it waits until the pointer lifts.
        if !self.is_unwritten.get() || self.is_pointer_down.get() || self.is_superseded() {
            return;
        }
        let now = PageClock.now();
        let wait = self.busy_until.get() - BURST * INTERVAL - now;
        if wait > 0.0 {
            if !self.is_timer_set.replace(true) {
                after(wait + 1.0, move || {
                    self.is_timer_set.set(false);
                    self.write_when_due();
                });
            }
        } else if let Some(link) = self.link() {
            self.busy_until
                .set(self.busy_until.get().max(now) + INTERVAL);
            // After a refusal, the next key or click tries again, and a reload finds the link in storage.
            let is_written = replace_fragment(&format!("#{link}"));
            self.is_unwritten.set(!is_written);
            self.known.replace(fragment());
            recent_scenes::save(self.lab.document, Some(&link));
        }
    }

    /// The workspace as a link that a reload can open whole. While there is none, the address keeps
    /// the last one that it could, and the user is warned.
    fn link(&self) -> Option<String> {
        let workspace = self.lab.document.workspace_now();
        let link = match self.lab.tables.secure(&workspace) {
            Ok(false) => return None,
            Ok(true) => link::write(&workspace, Audience::AddressBar).map_err(|TooLong| TOO_LONG),
            Err(Unavailable) => Err(UNSTORED),
        };
        let warning = link.as_ref().err().copied().unwrap_or_default();
        if self.warned.replace(warning) != warning {
            set_if_changed(self.lab.messages.warning, warning.into());
        }
        // The next change, or the answer of storage, is the time to try again.
        self.is_unwritten.set(warning != TOO_LONG);
        link.ok()
    }

    fn leave_last(&self) {
        let unwritten = self.leave_unwritten();
        if !self.is_superseded() {
            WebStorage::ThisTab.set(LAST, &unwritten.unwrap_or_else(fragment));
        }
    }

    /// A reload takes the address as it was before the page was told, so the newer one waits in
    /// storage. Returns that link, if there is one.
    fn leave_unwritten(&self) -> Option<String> {
        let is_due = self.is_unwritten.get() && !self.is_superseded();
        let link = is_due.then(|| self.link()).flatten();
        match &link {
            Some(link) => {
                WebStorage::ThisTab.set(UNWRITTEN, &format!("{}\n{link}", fragment()));
                recent_scenes::save(self.lab.document, Some(link));
            }
            None => WebStorage::ThisTab.remove(UNWRITTEN),
        }
        link
    }
}
