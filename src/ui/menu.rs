//! The one open menu: a popover on a wide screen, and a sheet under the plot on a phone.

use super::blocks::{blocks, tick};
use super::browser::{find, focus_soon, next_frame};
use super::header::{data_button, history_button, new_sample, present};
use super::lab::{Lab, Menu};
use super::lesson::{glossary, lesson_list};
use super::share::share;
use super::shortcuts;
use super::widgets::{Button, button, group, heading, keyed, live, nothing};
use crate::scene::Action;
use crate::views::{data_menu, layers_menu, sequence_menu};
use leptos::prelude::*;
use std::sync::Arc;
use wasm_bindgen::JsCast;

const MENUS: [(Menu, &str); 9] = [
    (Menu::Data, "Data"),
    (Menu::Layers, "Layers"),
    (Menu::More, "More"),
    (Menu::Share, "Share"),
    (Menu::Sequence, "Sequence of scenes"),
    (Menu::Lessons, "Lessons"),
    (Menu::Glossary, "Glossary"),
    (Menu::Shortcuts, "Keyboard shortcuts"),
    (Menu::Question, "One thing first"),
];

pub fn menu(lab: Lab, letters: RwSignal<bool>) -> AnyView {
    // The focus goes into a menu when it opens, and back to where it was when the last one closes.
    Effect::new(move |opener: Option<Option<web_sys::Element>>| {
        let opener = opener.flatten();
        if lab.menu.get().is_none() {
            opener.map(|opener| opener.unchecked_into::<web_sys::HtmlElement>().focus());
            return None;
        }
        focus_soon(".menu h2".into());
        opener.or(document().active_element())
    });
    let render = move |position: usize| {
        let Some(&(menu, title)) = MENUS.get(position) else {
            return nothing();
        };
        let close = Button {
            name: Some("Close"),
            ..Button::new("quiet symbol", "✕")
        }
        .view(move || lab.menu.set(None));
        // Tabbing out of the menu closes it, so the focus is never hidden behind it.
        let left = move |_| {
            next_frame(move || {
                if lab.menu.get_untracked() == Some(menu)
                    && find(".menu:focus-within, body:not(:has(:focus))").is_none()
                {
                    lab.menu.set(None);
                }
            })
        };
        view! {
            <div class="backdrop" on:click=move |_| lab.menu.set(None)></div>
            <div class=format!("menu card stack menu-{}", title.split(' ').next().unwrap_or("").to_ascii_lowercase()) role="dialog" aria-label=title tabindex="-1" on:focusout=left>
                {group("card-head", vec![heading(title), close])}
                {content(lab, menu, letters)}
            </div>
        }
        .into_any()
    };
    keyed(
        move || {
            MENUS
                .iter()
                .position(|(menu, _)| Some(*menu) == lab.menu.get())
                .unwrap_or(MENUS.len())
        },
        render,
    )
}

fn content(lab: Lab, menu: Menu, letters: RwSignal<bool>) -> AnyView {
    let link = move |label: &str, menu: Menu| button("", label, move || lab.open(menu));
    match menu {
        Menu::Data => blocks(lab, move || data_menu(&lab.study.get())),
        Menu::Layers => blocks(lab, move || layers_menu(&lab.study.get())),
        Menu::Sequence => blocks(lab, move || sequence_menu(&lab.scene())),
        Menu::Question => blocks(lab, move || lab.question.get()),
        Menu::Share => group(
            "stack",
            vec![
                share(lab),
                group(
                    "buttons",
                    vec![link("Make a sequence of scenes", Menu::Sequence)],
                ),
            ],
        ),
        Menu::Lessons => group(
            "stack",
            vec![
                lesson_list(lab),
                group(
                    "buttons",
                    vec![
                        link("Glossary", Menu::Glossary),
                        link("Keyboard shortcuts", Menu::Shortcuts),
                    ],
                ),
            ],
        ),
        Menu::Glossary => glossary(lab),
        Menu::Shortcuts => {
            let switch = live(move || {
                tick(
                    "Single-key shortcuts".into(),
                    letters.get(),
                    Arc::new(move || letters.update(|on| *on ^= true)),
                )
            });
            group("stack", vec![blocks(lab, shortcuts::tables), switch])
        }
        Menu::More => group(
            "buttons",
            vec![
                data_button(lab, "opens"),
                new_sample(lab, ""),
                history_button(lab, false, "symbol"),
                history_button(lab, true, "symbol"),
                button("", "Fit view", move || lab.act(&Action::FitView)),
                link("Layers", Menu::Layers),
                link("Share", Menu::Share),
                link("Sequence of scenes", Menu::Sequence),
                if lab.presenting.get_untracked() {
                    link("Keyboard shortcuts", Menu::Shortcuts)
                } else {
                    button("", "Present", move || present(lab, true))
                },
            ],
        ),
    }
}
