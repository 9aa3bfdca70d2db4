//! The recent scenes and stored tables in the data menu.

use super::storage_note::storage_note;
use crate::link::{self, Problem};
use crate::scene::{Action, Workspace};
use crate::ui::controls::widgets::{Button, button, group, live, nothing, region, text};
use crate::ui::platform::browser::spawn;
use crate::ui::platform::catalogue::{Catalogue, Listing};
use crate::ui::platform::table_store::fingerprint_named;
use crate::ui::store::commands::run;
use crate::ui::store::{Lab, links, list_unlisted_tables, recent_scenes};
use crate::views::{Command, Stored};
use leptos::prelude::*;

pub fn recents(lab: Lab) -> AnyView {
    spawn(async move {
        list_unlisted_tables().await;
        lab.chrome.catalogue.notify();
    });
    live(move || {
        lab.chrome.catalogue.track();
        let scene =
            |listing: Listing| entry(lab, Stored::Scene(listing.id.clone()), listing, open_scene);
        let table = |listing: Listing| {
            Some(entry(
                lab,
                Stored::Table(fingerprint_named(&listing.id)?),
                listing,
                open_table,
            ))
        };
        let scenes: Vec<_> = Catalogue::Scenes.all().into_iter().map(scene).collect();
        let tables: Vec<_> = Catalogue::Tables
            .all()
            .into_iter()
            .filter_map(table)
            .collect();
        if scenes.is_empty() && tables.is_empty() {
            return nothing();
        }
        group(
            "stack",
            vec![
                section("Stored tables", tables),
                section("Recent scenes", scenes),
                storage_note("these", "To keep a scene, save it as a file."),
            ],
        )
    })
}

fn section(title: &str, mut entries: Vec<AnyView>) -> AnyView {
    if entries.is_empty() {
        return nothing();
    }
    entries.insert(0, text("aside", title));
    region("recents", title, entries)
}

fn entry(lab: Lab, stored: Stored, listing: Listing, open: fn(Lab, String)) -> AnyView {
    let Listing {
        id,
        time,
        name,
        detail,
        link,
    } = listing;
    let when = if recent_scenes::own_id() == Some(id) {
        "open now".into()
    } else {
        let date = js_sys::Date::new(&time.into());
        format!(
            "{}-{:02}-{:02} {:02}:{:02}",
            date.get_full_year(),
            date.get_month() + 1,
            date.get_date(),
            date.get_hours(),
            date.get_minutes()
        )
    };
    let forget = Button::symbol("quiet", "Forget", &format!("Forget {name}"))
        .view(move || run(lab, &Command::Forget(stored.clone())));
    let open = button("recent-name", &name, move || {
        lab.chrome.menu.set(None);
        open(lab, link.clone());
    });
    group(
        "recent",
        vec![open, forget, text("aside", &format!("{when} · {detail}"))],
    )
}

fn open_scene(lab: Lab, link: String) {
    spawn(async move { drop(links::open(lab, &link, link::read).await) });
}

/// A table is loaded under the present model, as its file would be.
fn open_table(lab: Lab, link: String) {
    spawn(async move {
        let tables = links::fetch_tables(&link).await;
        match links::read(&link, link::read, &tables, &Workspace::default()).workspace {
            Some(opened) if !tables.is_empty() => {
                lab.act(Action::load(opened.scene().data.clone()))
            }
            _ => links::report(lab, &[Problem::NotStored]),
        }
    });
}
