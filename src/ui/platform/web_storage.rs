//! Short texts in `localStorage` and `sessionStorage`. Either may be full or turned off.

use leptos::prelude::window;
use web_sys::Storage;

const PREFIX: &str = "regression-lab.";

#[derive(Clone, Copy)]
pub enum WebStorage {
    /// Shared by all tabs, and kept when the browser closes.
    Lasting,
    /// Kept only across reloads of this tab.
    ThisTab,
}

impl WebStorage {
    fn open(self) -> Option<Storage> {
        match self {
            WebStorage::Lasting => window().local_storage(),
            WebStorage::ThisTab => window().session_storage(),
        }
        .ok()?
    }

    pub fn get(self, key: &str) -> Option<String> {
        self.open()?.get_item(&format!("{PREFIX}{key}")).ok()?
    }

    /// Returns whether it was stored.
    pub fn set(self, key: &str, value: &str) -> bool {
        let storage = self.open();
        storage.is_some_and(|storage| storage.set_item(&format!("{PREFIX}{key}"), value).is_ok())
    }

    pub fn remove(self, key: &str) {
        if let Some(storage) = self.open() {
            storage.remove_item(&format!("{PREFIX}{key}")).ok();
        }
    }

    /// The rest of each key that starts with `start`.
    pub fn keys_after(self, start: &str) -> Vec<String> {
        let Some(storage) = self.open() else {
            return Vec::new();
        };
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.strip_prefix(start)?.into()))
            .collect()
    }
}
