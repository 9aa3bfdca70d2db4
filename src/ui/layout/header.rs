//! The top bar: in the lab, in a lesson and while presenting.

use crate::scene::{Change, DataEdit, Part, Setting, settings};
use crate::ui::controls::widgets::{Button, button, classes, group, keyed, live, when};
use crate::ui::store::{Lab, Menu};
use crate::views::data_title;
use leptos::prelude::*;

pub fn opener(
    lab: Lab,
    menu: Menu,
    button: impl Fn() -> Button + Send + Sync + 'static,
) -> AnyView {
    live(move || {
        let is_open = lab.chrome.menu.get() == Some(menu);
        button()
            .expanded(is_open)
            .view(move || lab.chrome.toggle(menu))
    })
}

pub fn undo_button(lab: Lab, class: &'static str) -> AnyView {
    let possible = Memo::new(move |_| lab.document.can_undo());
    live(move || {
        Button::symbol(class, "↶", "Undo")
            .enabled(possible.get())
            .view(move || lab.undo())
    })
}

pub fn redo_button(lab: Lab, class: &'static str) -> AnyView {
    let possible = Memo::new(move |_| lab.document.can_redo());
    live(move || {
        Button::symbol(class, "↷", "Redo")
            .enabled(possible.get())
            .view(move || lab.redo())
    })
}

pub fn new_sample(lab: Lab, class: &'static str) -> AnyView {
    when(
        move || lab.scene().data.recipe().is_some(),
        move || button(class, "New sample", move || lab.act(DataEdit::NewSample)),
    )
}

pub fn data_button(lab: Lab, class: &'static str) -> AnyView {
    opener(lab, Menu::Data, move || {
        Button::new(class, &data_title(&lab.study()))
    })
}

/// Opens the scene `stride` places further on in the sequence.
pub fn step_sequence(lab: Lab, stride: isize) {
    lab.act(Change::GoTo(
        lab.document
            .workspace_now()
            .at()
            .saturating_add_signed(stride),
    ));
}

/// The place in a sequence, with its title.
fn sequence(lab: Lab) -> AnyView {
    live(move || {
        let workspace = lab.document.workspace();
        let number = workspace.at() + 1;
        let count = workspace.scenes().len();
        let title = workspace.scene().title.clone();
        let is_empty = title.is_empty() && !workspace.is_sequence();
        let mut parts =
            vec![view! { <span class="scene-title" tabindex="-1">{title}</span> }.into_any()];
        if workspace.is_sequence() {
            parts.extend([
                Button::symbol("symbol", "‹", "Previous scene")
                    .enabled(number > 1)
                    .view(move || step_sequence(lab, -1)),
                button("place", &format!("{number} / {count}"), move || {
                    lab.chrome.toggle(Menu::Sequence)
                }),
                Button::symbol("symbol", "›", "Next scene")
                    .enabled(number < count)
                    .view(move || step_sequence(lab, 1)),
            ]);
        }
        group(&classes("sequence", &[("empty", is_empty)]), parts)
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Lab,
    Phone,
    Lesson,
    Presenting,
}

pub fn header(lab: Lab) -> AnyView {
    let mode = move || match (lab.chrome.presenting.get(), lab.in_lesson()) {
        (true, _) => Mode::Presenting,
        (false, true) => Mode::Lesson,
        (false, false) if lab.chrome.narrow.get() => Mode::Phone,
        (false, false) => Mode::Lab,
    };
    let bar = keyed(mode, move |mode| group("bar", parts(lab, mode)));
    view! {
        <header>
            <h1>"Regression Lab"</h1>
            {bar}
        </header>
    }
    .into_any()
}

fn parts(lab: Lab, mode: Mode) -> Vec<AnyView> {
    let named =
        |class, menu, label: &'static str| opener(lab, menu, move || Button::new(class, label));
    let more = |class| opener(lab, Menu::More, move || Button::symbol(class, "⋯", "More"));
    let history = || {
        group(
            "history",
            vec![
                undo_button(lab, "symbol"),
                redo_button(lab, "symbol wide-only"),
            ],
        )
    };
    let switch = |label: &'static str, setting: &'static Setting<bool>| {
        live(move || {
            Button::new("switch", label)
                .pressed(setting.get(&lab.scene()))
                .view(move || lab.act(setting.toggled(&lab.scene_now())))
        })
    };
    match mode {
        Mode::Lab => vec![
            data_button(lab, "opens data"),
            new_sample(lab, ""),
            history(),
            sequence(lab),
            when(
                move || !lab.scene().hidden.contains(Part::Inspector),
                move || opener(lab, Menu::Views, || Button::new("", "All views")),
            ),
            named("", Menu::Lessons, "Lessons"),
            button("", "Present", move || lab.present(true)),
            named("main", Menu::Share, "Share"),
        ],
        Mode::Phone => vec![
            data_button(lab, "opens data"),
            undo_button(lab, "symbol"),
            when(
                move || {
                    let scene = lab.scene();
                    !scene.hidden.contains(Part::Toolbar) && !scene.is_projected()
                },
                move || button("", "Clear", move || lab.act(DataEdit::Clear)),
            ),
            more("symbol"),
            sequence(lab),
        ],
        Mode::Lesson => vec![
            history(),
            group("sequence empty", Vec::new()),
            named("", Menu::Lessons, "Lessons"),
            named("wide-only", Menu::Glossary, "Glossary"),
        ],
        Mode::Presenting => vec![
            sequence(lab),
            switch("Lock", &settings::LOCKED),
            switch("Hide fit", &settings::HIDE_FIT),
            switch("Hide scores", &settings::HIDE_SCORES),
            more("symbol"),
            button("", "Exit", move || lab.present(false)),
        ],
    }
}
