//! The lists of recent scenes and stored tables. Each entry has a key of its own, so tabs cannot clash.

use super::web_storage::WebStorage;

#[derive(Clone, Copy)]
pub enum Catalogue {
    Scenes,
    Tables,
}

/// Stored as one line for each field after the `id`.
#[derive(Clone, PartialEq)]
pub struct Listing {
    pub id: String,
    /// Milliseconds since 1970.
    pub time: f64,
    pub name: String,
    pub detail: String,
    /// The link that opens it.
    pub link: String,
}

impl Listing {
    pub fn new(id: &str, name: &str, detail: &str, link: &str) -> Listing {
        let one_line = |text: &str| {
            text.chars()
                .take(120)
                .collect::<String>()
                .replace('\n', " ")
        };
        Listing {
            id: id.into(),
            time: js_sys::Date::now(),
            name: one_line(name),
            detail: one_line(detail),
            link: link.into(),
        }
    }
}

impl Catalogue {
    fn key(self, id: &str) -> String {
        match self {
            Catalogue::Scenes => format!("scene.{id}"),
            Catalogue::Tables => format!("table.{id}"),
        }
    }

    pub fn get(self, id: &str) -> Option<Listing> {
        let text = WebStorage::Lasting.get(&self.key(id))?;
        let mut lines = text.split('\n');
        Some(Listing {
            id: id.into(),
            time: lines.next()?.parse().ok()?,
            name: lines.next()?.into(),
            detail: lines.next()?.into(),
            link: lines.next()?.into(),
        })
    }

    /// The newest first.
    pub fn all(self) -> Vec<Listing> {
        let ids = WebStorage::Lasting.keys_after(&self.key(""));
        let mut all: Vec<Listing> = ids.iter().filter_map(|id| self.get(id)).collect();
        all.sort_unstable_by(|a, b| b.time.total_cmp(&a.time));
        all
    }

    pub fn save(self, listing: &Listing) {
        let Listing {
            id,
            time,
            name,
            detail,
            link,
        } = listing;
        WebStorage::Lasting.set(&self.key(id), &format!("{time}\n{name}\n{detail}\n{link}"));
    }

    pub fn remove(self, id: &str) {
        WebStorage::Lasting.remove(&self.key(id));
    }
}
