//! The one open menu: a popover on a wide screen, and a sheet under the plot on a phone.

use super::course::{glossary, lesson_list};
use super::gallery::gallery;
use super::reading::{review_dialog, review_offer};
use super::recents::recents;
use super::share::share;
use super::shortcuts::shortcut_list;
use crate::scene::{Action, Look, Part, Work};
use crate::ui::controls::blocks::blocks;
use crate::ui::controls::widgets::{button, close_button, group, heading, keyed, nothing, when};
use crate::ui::layout::header::{data_button, new_sample, redo_button, undo_button};
use crate::ui::platform::browser::{find, focus_soon, next_frame};
use crate::ui::store::{Enlarged, Lab, Menu, Question, review};
use crate::views::{data_menu, layers_menu, reading, sequence_menu};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// Its title, and the class that places it.
fn title_and_class(menu: Menu) -> (&'static str, &'static str) {
    match menu {
        Menu::Data => ("Data", "menu-data"),
        Menu::Layers => ("Layers", "menu-layers"),
        Menu::More => ("More", "menu-more"),
        Menu::Share => ("Share", "menu-share"),
        Menu::Sequence => ("Sequence of scenes", "menu-sequence"),
        Menu::Lessons => ("Lessons", "menu-lessons"),
        Menu::Glossary => ("Glossary", "menu-glossary"),
        Menu::Shortcuts => ("Keyboard shortcuts", "menu-keyboard"),
        Menu::Views => ("All views", "menu-views"),
        Menu::Reading => (reading::TITLE, "menu-reading"),
        Menu::Question(Question::DidItSave) => ("Did the file arrive?", "menu-question"),
        Menu::Question(_) => ("One thing first", "menu-question"),
    }
}

pub fn open_menu(lab: Lab) -> AnyView {
    let open = lab.chrome.menu;
    // The focus goes into a menu when it opens, and back to where it was when the last one closes.
    Effect::new(move |opener: Option<Option<Element>>| {
        let opener = opener.flatten();
        if open.get().is_none() {
            opener.map(|opener| opener.unchecked_into::<HtmlElement>().focus());
            return None;
        }
        focus_soon(".menu h2".into());
        opener.or(document().active_element())
    });
    keyed(
        move || open.get(),
        move |menu| menu.map_or_else(nothing, |menu| dialog(lab, menu)),
    )
}

fn dialog(lab: Lab, menu: Menu) -> AnyView {
    let open = lab.chrome.menu;
    let (title, class) = title_and_class(menu);
    // Tabbing out of the menu closes it, so the focus is never hidden behind it.
    let left = move |_| {
        next_frame(move || {
            let has_left = find(":focus").is_some() && find(".menu:focus-within").is_none();
            if has_left && open.get_untracked() == Some(menu) {
                open.set(None);
            }
        });
    };
    let hook = move || {
        let asks_of_file = menu == Menu::Reading && review::is_asking(lab);
        (asks_of_file || menu == Menu::Question(Question::HowToRead)).then_some("")
    };
    view! {
        <div class="backdrop" on:click=move |_| open.set(None)></div>
        <div
            class=format!("menu card stack {class}")
            role="dialog"
            aria-label=title
            data-question=hook
            tabindex="-1"
            on:focusout=left
        >
            {group(
                "card-head",
                vec![heading(title), close_button("Close", move || open.set(None))],
            )}
            {content(lab, menu)}
        </div>
        <div class="confirmation" aria-hidden="true">
            {move || lab.messages.confirmation.get()}
        </div>
    }
    .into_any()
}

fn content(lab: Lab, menu: Menu) -> AnyView {
    let link = move |label: &str, menu: Menu| button("", label, move || lab.chrome.toggle(menu));
    let shortcuts = || link("Keyboard shortcuts", Menu::Shortcuts);
    match menu {
        Menu::Data => group(
            "stack",
            vec![
                when(move || lab.chrome.narrow.get(), move || new_sample(lab, "")),
                blocks(lab, move || data_menu(&lab.study())),
                review_offer(lab),
                recents(lab),
            ],
        ),
        Menu::Layers => blocks(lab, move || layers_menu(&lab.study())),
        Menu::Sequence => blocks(lab, move || sequence_menu(&lab.document.workspace())),
        Menu::Question(_) => blocks(lab, move || lab.chrome.question.get()),
        Menu::Share => {
            let links = vec![link("Make a sequence of scenes", Menu::Sequence)];
            group("stack", vec![share(lab), group("buttons", links)])
        }
        Menu::Lessons => {
            let links = vec![link("Glossary", Menu::Glossary), shortcuts()];
            group("stack", vec![lesson_list(lab), group("buttons", links)])
        }
        Menu::Glossary => glossary(lab),
        Menu::Reading => review_dialog(lab),
        Menu::Views => gallery(lab),
        Menu::Shortcuts => shortcut_list(lab),
        Menu::More => {
            let last = if lab.chrome.presenting.get_untracked() {
                shortcuts()
            } else {
                button("", "Present", move || lab.present(true))
            };
            let on_plot = move |label: &str, action: Action| {
                button("", label, move || {
                    lab.chrome.menu.set(None);
                    lab.act(action.clone());
                })
            };
            let enlarge = button("", "Enlarge the plot", move || {
                lab.chrome.menu.set(None);
                lab.chrome.enlarged.set(Some(Enlarged::MainPlot));
            });
            let mut buttons = vec![
                data_button(lab, "opens"),
                new_sample(lab, ""),
                undo_button(lab, "symbol"),
                redo_button(lab, "symbol"),
                link("Layers", Menu::Layers),
                on_plot("Pin fit", Work::Pin.into()),
                on_plot("Fit view", Look::Window(None).into()),
                enlarge,
            ];
            if !lab.scene_now().hidden.contains(Part::Inspector) && !untrack(|| lab.in_lesson()) {
                buttons.push(link("All views", Menu::Views));
            }
            buttons.extend([
                link("Lessons", Menu::Lessons),
                link("Share", Menu::Share),
                link("Sequence of scenes", Menu::Sequence),
                last,
            ]);
            group("buttons", buttons)
        }
    }
}
