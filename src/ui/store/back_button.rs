//! On a phone or a tablet, Back closes an open sheet or an enlarged figure, and leaves the scene as it is.
//!
//! Opening a sheet adds one entry to the browser's history. Closing it by other means leaves that
//! entry for the next sheet, since taking it back would race with whatever the user does next.

use super::chrome::Chrome;
use crate::ui::platform::browser::{listen, matches_media};
use leptos::prelude::*;
use web_sys::History;

/// The states that mark the added entry, and the one before it.
const SHEET: &str = "sheet";
const UNDER_SHEET: &str = "under sheet";

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Sheet,
    UnderSheet,
    Other,
}

fn entry_of(history: &History) -> Entry {
    let state = history.state().ok().and_then(|state| state.as_string());
    match state.as_deref() {
        Some(SHEET) => Entry::Sheet,
        Some(UNDER_SHEET) => Entry::UnderSheet,
        _ => Entry::Other,
    }
}

/// Both entries stand for one scene, so after a move between them `restore_address` is to write the
/// present scene over whatever the entry remembered.
pub fn close_sheets(chrome: Chrome, restore_address: impl Fn() + 'static) {
    let Ok(history) = window().history() else {
        return;
    };
    let current = StoredValue::new(entry_of(&history));
    let pushed = history.clone();
    Effect::new(move || {
        let is_covered = chrome.menu.get().is_some() || chrome.enlarged.read().is_some();
        let has_sheet = is_covered && (chrome.narrow.get() || matches_media("(pointer: coarse)"));
        if has_sheet && entry_of(&pushed) != Entry::Sheet {
            // A sandboxed frame may refuse.
            let marked = pushed.replace_state(&UNDER_SHEET.into(), "");
            marked
                .and_then(|()| pushed.push_state(&SHEET.into(), ""))
                .ok();
            current.set_value(entry_of(&pushed));
        }
    });
    listen(&window(), "popstate", move |_| {
        let before = current.get_value();
        current.set_value(entry_of(&history));
        match (before, current.get_value()) {
            (Entry::Sheet, Entry::UnderSheet) => {
                restore_address();
                if chrome.menu.get_untracked().is_some() {
                    chrome.menu.set(None);
                } else if chrome.enlarged.read_untracked().is_some() {
                    chrome.enlarged.set(None);
                } else {
                    // No sheet was open, so Back was meant for what came before.
                    history.back().ok();
                }
            }
            (Entry::UnderSheet, Entry::Sheet) => restore_address(),
            _ => {}
        }
    });
}
