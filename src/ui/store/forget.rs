//! Forgets recent scenes and stored tables. A table that any tab has open is kept.

use super::chrome::Question;
use super::kept_tables::tables_in;
use super::lab::Lab;
use super::messages::Lasts;
use crate::data::table::Fingerprint;
use crate::link;
use crate::text::number::counted;
use crate::ui::platform::browser::{listen, sleep};
use crate::ui::platform::catalogue::Catalogue;
use crate::ui::platform::table_store::{self, Unavailable, fingerprint_named, table_name};
use crate::views::{Blocks, Command, Item, Stored};
use leptos::prelude::*;
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

/// How many milliseconds other tabs have to say what they have open.
const ANSWER_TIME: f64 = 300.0;
/// Tabs answer this with the name of each table that they have open, one to a message.
const WHICH_ARE_OPEN: &str = "which";
/// On this, a tab that was too slow to answer stores its tables again.
const FORGOTTEN: &str = "forgotten";

thread_local! {
    static TABS: Option<BroadcastChannel> = BroadcastChannel::new("regression-lab.tables").ok();
    static OPEN_ELSEWHERE: RefCell<Vec<Fingerprint>> = const { RefCell::new(Vec::new()) };
}

fn tell_tabs(message: &str) {
    TABS.with(|tabs| tabs.as_ref().map(|tabs| tabs.post_message(&message.into())));
}

pub fn answer_other_tabs(lab: Lab) {
    let Some(tabs) = TABS.with(Clone::clone) else {
        return;
    };
    listen(&tabs, "message", move |event| {
        let message = event.unchecked_ref::<MessageEvent>().data().as_string();
        match message.as_deref().unwrap_or_default() {
            WHICH_ARE_OPEN => {
                let open = tables_in(&lab.document.workspace_now());
                open.keys()
                    .for_each(|&fingerprint| tell_tabs(&table_name(fingerprint)));
            }
            FORGOTTEN => lab.tables.doubt_all(),
            name => OPEN_ELSEWHERE.with_borrow_mut(|open| open.extend(fingerprint_named(name))),
        }
    });
}

pub fn ask_first(lab: Lab, what: &Stored) {
    if let Stored::Table(fingerprint) = what
        && tables_in(&lab.document.workspace_now()).contains_key(fingerprint)
    {
        return lab
            .messages
            .refuse(&"This scene uses that table. Open other data first, and then forget it.");
    }
    let name = |catalogue: Catalogue, id: &str| {
        catalogue
            .get(id)
            .map(|listing| listing.name)
            .unwrap_or_default()
    };
    let mut out = Blocks::new(&lab.scene_now());
    out.text(&match what {
        Stored::Scene(id) => format!(
            "Forget the scene “{}”? This cannot be undone.",
            name(Catalogue::Scenes, id)
        ),
        Stored::Table(fingerprint) => format!(
            "Forget the table “{}”, and the recent scenes that use it? This cannot be undone.",
            name(Catalogue::Tables, &table_name(*fingerprint))
        ),
        Stored::AllTables => {
            "Forget all stored tables, and the recent scenes that use them? This cannot be undone."
                .into()
        }
    });
    if !matches!(what, Stored::Scene(_)) {
        out.aside("A table that is open in any tab is kept. Your own files are not touched.");
    }
    out.buttons(vec![
        Item::new("Forget", Command::ConfirmForget(what.clone())).on(true),
        Item::new("Keep", Command::Cancel),
    ]);
    lab.chrome.ask(Question::Other, out.list);
}

pub async fn forget(lab: Lab, what: Stored) {
    let outcome = match what {
        Stored::Scene(id) => {
            Catalogue::Scenes.remove(&id);
            Ok("The scene is forgotten.".into())
        }
        Stored::Table(fingerprint) => forget_tables(lab, vec![fingerprint]).await,
        Stored::AllTables => match table_store::fingerprints().await {
            Ok(all) => forget_tables(lab, all).await,
            Err(error) => Err(error),
        },
    };
    match outcome {
        Ok(note) => lab.messages.notify(&note, Lasts::UntilNextEdit),
        Err(Unavailable) => lab
            .messages
            .refuse(&"This browser’s storage is not available."),
    }
    lab.chrome.catalogue.notify();
}

/// Returns the sentence that says what was done.
async fn forget_tables(lab: Lab, wanted: Vec<Fingerprint>) -> Result<String, Unavailable> {
    OPEN_ELSEWHERE.take();
    tell_tabs(WHICH_ARE_OPEN);
    sleep(ANSWER_TIME).await;
    let mut open = OPEN_ELSEWHERE.take();
    open.extend(tables_in(&lab.document.workspace_now()).keys());
    let (kept, gone): (Vec<Fingerprint>, Vec<Fingerprint>) = wanted
        .into_iter()
        .partition(|fingerprint| open.contains(fingerprint));
    table_store::delete(&gone).await?;
    for &fingerprint in &gone {
        Catalogue::Tables.remove(&table_name(fingerprint));
    }
    for scene in Catalogue::Scenes.all() {
        if link::stored_tables(&scene.link)
            .iter()
            .any(|needed| gone.contains(needed))
        {
            Catalogue::Scenes.remove(&scene.id);
        }
    }
    lab.tables.doubt_all();
    tell_tabs(FORGOTTEN);
    let forgot = format!("Forgot {}.", counted(gone.len(), "table"));
    Ok(match kept.len() {
        0 => forgot,
        count => format!(
            "{forgot} Kept {} that this or another tab has open.",
            counted(count, "table")
        ),
    })
}
