//! "How this was read", and the way to stop a reading.

use crate::ui::controls::blocks::blocks;
use crate::ui::controls::inputs::choices;
use crate::ui::controls::widgets::{button, group, keyed, live, nothing, text, when};
use crate::ui::store::{Lab, Menu, files, review};
use crate::views::{Choices, Style, reading};
use leptos::prelude::*;

pub fn review_dialog(lab: Lab) -> AnyView {
    let shown = lab.imports.review;
    let name = live(move || {
        let name = shown.get().map(|review| review.incoming.name);
        text("aside", &name.unwrap_or_default())
    });
    let result = blocks(lab, move || {
        let outcome =
            |review: review::Review| reading::result(&lab.scene_now(), &review.reply.outcome);
        shown.get().map(outcome).unwrap_or_default()
    });
    let controls = live(move || {
        shown.get().map_or_else(nothing, |review| {
            let file = &review.incoming;
            let menus = reading::menus(&file.options, &review.reply, file.is_pasted);
            let menus = menus.into_iter().map(|menu| choices(lab, menu));
            group("reading-controls", menus.collect())
        })
    });
    let closing = live(move || {
        shown.get().map_or_else(nothing, |review| {
            let buttons = Choices {
                name: "",
                label: String::new(),
                style: Style::Buttons,
                items: reading::closing_buttons(&review.reply.outcome),
            };
            choices(lab, buttons)
        })
    });
    let result = view! { <div aria-live="polite">{result}</div> }.into_any();
    group("stack", vec![name, result, controls, closing])
}

/// For the data menu, while the file behind the scene's table is at hand.
pub fn review_offer(lab: Lab) -> AnyView {
    let open = move || {
        if let Some(file) = untrack(|| review::scene_file(lab)) {
            review::preview(lab, file);
        }
    };
    when(
        move || review::scene_file(lab).is_some(),
        move || group("buttons", vec![button("", reading::TITLE, open)]),
    )
}

/// Names the file that is being read. In the dialog, closing does the work of Cancel.
pub fn cancel_bar(lab: Lab) -> AnyView {
    let name = move || {
        let is_in_dialog = lab.chrome.menu.get() == Some(Menu::Reading);
        lab.imports.busy.get().filter(|_| !is_in_dialog)
    };
    keyed(name, move |name| {
        name.map_or_else(nothing, |name| {
            view! {
                <section class="cancel-bar card" aria-label="Reading a file">
                    {text("", &format!("Reading “{name}”…"))}
                    {button("", "Cancel", move || files::cancel(lab))}
                </section>
            }
            .into_any()
        })
    })
}
