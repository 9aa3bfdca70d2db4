//! The top bar, in the lab and while presenting.

use super::lab::{Lab, Menu, put};
use super::widgets::{Button, button, group, keyed, live, nothing, text, when};
use crate::scene::{Action, Key, keys};
use crate::views::data_title;
use leptos::prelude::*;

pub fn present(lab: Lab, on: bool) {
    put(lab.menu, None);
    put(lab.notice, String::new());
    put(lab.presenting, on);
    // Where full screen is refused, as on an iPhone or in a frame, the large type still applies.
    let (target, method): (wasm_bindgen::JsValue, _) = match (on, document().fullscreen_element()) {
        (true, None) if document().fullscreen_enabled() => {
            (document().document_element().into(), "requestFullscreen")
        }
        (false, Some(_)) => (document().into(), "exitFullscreen"),
        _ => return,
    };
    let call = js_sys::Reflect::get(&target, &method.into())
        .and_then(|method| js_sys::Function::from(method).call0(&target));
    super::browser::spawn(Box::pin(async move {
        wasm_bindgen_futures::JsFuture::from(js_sys::Promise::resolve(&call.unwrap_or_default()))
            .await
            .ok();
    }));
}

fn opener(
    lab: Lab,
    class: &'static str,
    menu: Menu,
    label: impl Fn() -> String + Send + Sync + 'static,
) -> AnyView {
    let label = Signal::derive(label);
    let name = [
        (Menu::More, "More"),
        (Menu::Shortcuts, "Keyboard shortcuts"),
    ]
    .into_iter()
    .find(|(named, _)| *named == menu)
    .map(|(_, name)| name);
    live(move || {
        Button {
            name,
            expanded: Some(lab.menu.get() == Some(menu)),
            ..Button::new(class, &label.get())
        }
        .view(move || lab.open(menu))
    })
}

pub fn history_button(lab: Lab, redo: bool, class: &'static str) -> AnyView {
    let possible = Memo::new(move |_| lab.steps()[usize::from(redo)]);
    let (symbol, name) = if redo {
        ("↷", "Redo")
    } else {
        ("↶", "Undo")
    };
    live(move || {
        Button {
            name: Some(name),
            disabled: !possible.get(),
            ..Button::new(class, symbol)
        }
        .view(move || if redo { lab.redo() } else { lab.undo() })
    })
}

pub fn new_sample(lab: Lab, class: &'static str) -> AnyView {
    when(
        move || lab.scene().data.generator().is_some(),
        move || button(class, "New sample", move || lab.act(&Action::NewSample)),
    )
}

pub fn data_button(lab: Lab, class: &'static str) -> AnyView {
    opener(lab, class, Menu::Data, move || data_title(&lab.study.get()))
}

pub fn step_sequence(lab: Lab, forward: bool) {
    let at = lab.now().slide;
    lab.act(&Action::GoToSlide(if forward { at + 1 } else { at - 1 }));
}

/// The place in a sequence, with its title.
fn sequence(lab: Lab) -> AnyView {
    let render = move || {
        let scene = lab.scene();
        let at = scene.slide;
        let count = scene.slides.len();
        let step = |forward: bool, symbol: &str, name| {
            Button {
                name: Some(name),
                disabled: at == if forward { count } else { 1 },
                ..Button::new("symbol", symbol)
            }
            .view(move || step_sequence(lab, forward))
        };
        let mut parts = vec![text("scene-title", &scene.title)];
        if count > 0 {
            parts.extend([
                step(false, "‹", "Previous scene"),
                button("place", &format!("{at} / {count}"), move || {
                    lab.open(Menu::Sequence)
                }),
                step(true, "›", "Next scene"),
            ]);
        }
        group(
            if count > 0 || !scene.title.is_empty() {
                "sequence"
            } else {
                "sequence empty"
            },
            parts,
        )
    };
    live(render)
}

pub fn header(lab: Lab) -> AnyView {
    let named =
        move |class, menu, label: &'static str| opener(lab, class, menu, move || label.into());
    let switch = move |label: &'static str, key: &'static Key| {
        live(move || {
            Button {
                pressed: Some(key.text(&lab.scene()) == "1"),
                ..Button::new("switch", label)
            }
            .view(move || lab.toggle(key))
        })
    };
    let render = move |mode: usize| {
        let history = group(
            "history",
            vec![
                history_button(lab, false, "symbol"),
                history_button(lab, true, "symbol wide-only"),
            ],
        );
        let parts = match mode {
            0 => vec![
                data_button(lab, "opens data wide-only"),
                new_sample(lab, "wide-only"),
                history,
                sequence(lab),
                named("", Menu::Lessons, "Lessons"),
                button("wide-only", "Present", move || present(lab, true)),
                named("main wide-only", Menu::Share, "Share"),
                named("symbol narrow-only", Menu::More, "⋯"),
            ],
            1 => vec![
                history,
                group("sequence empty", vec![nothing()]),
                named("", Menu::Lessons, "Lessons"),
                named("wide-only", Menu::Glossary, "Glossary"),
            ],
            _ => vec![
                sequence(lab),
                switch("Lock", &keys::LOCKED),
                switch("Hide fit", &keys::HIDE_FIT),
                switch("Hide scores", &keys::HIDE_SCORES),
                named("symbol", Menu::More, "⋯"),
                button("", "Exit", move || present(lab, false)),
            ],
        };
        group("bar", parts)
    };
    let mode = move || {
        if lab.presenting.get() {
            2
        } else {
            usize::from(!lab.scene().lesson.is_empty())
        }
    };
    view! { <header><h1>"Regression Lab"</h1>{keyed(mode, render)}</header> }.into_any()
}
