//! The box that a formula is typed into. Text with a mistake stays in the box, and out of the scene.

use super::inputs::choice;
use super::widgets::{group, live, nothing, text};
use crate::limits;
use crate::ui::store::{Drag, Lab};
use crate::views::Style;
use crate::views::formula::{FormulaBox, Pointed, add_input};
use leptos::prelude::*;
use web_sys::{Event, KeyboardEvent};

/// MathML that the lab has written from a formula's graph.
pub fn math(markup: String) -> AnyView {
    view! { <div class="typeset" tabindex="0" inner_html=markup></div> }.into_any()
}

pub fn formula_box(lab: Lab, content: Memo<FormulaBox>) -> AnyView {
    // Text with a mistake. It lapses when the scene's text changes, as it does on Undo.
    let draft = RwSignal::new(None::<String>);
    let settled = Memo::new(move |_| content.read().text.clone());
    Effect::new(move || {
        settled.track();
        draft.set(None);
    });
    let shown = Memo::new(move |_| draft.get().unwrap_or_else(|| settled.get()));
    let mistake = Memo::new(move |_| content.read().read(&shown.read()).err());
    let typed = move |event: Event| {
        let text = event_target_value(&event).replace(['\n', '\r'], " ");
        match content.get_untracked().read(&text) {
            Ok(action) => {
                draft.set(None);
                lab.drag(Drag::Typing, action);
            }
            Err(_) => draft.set(Some(text)),
        }
    };
    let pressed = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            event.prevent_default();
            lab.document.end_drag();
        } else if event.key() == "Escape" && draft.get_untracked().is_some() {
            event.stop_propagation();
            draft.set(None);
        }
    };
    // The same text lies under the box, with the mistake marked. It also gives the box its height.
    let marks = live(move || match mistake.get() {
        Some(Pointed {
            before, at, after, ..
        }) => {
            let at = if at.is_empty() { "\u{a0}".into() } else { at };
            view! { <div>{before} <mark>{at}</mark> {after}</div> }.into_any()
        }
        None => view! { <div>{shown.get() + "\u{a0}"}</div> }.into_any(),
    });
    let explanation = live(move || {
        let Some(mistake) = mistake.get() else {
            return nothing();
        };
        let column = mistake.missing_input;
        let remedy = column.and_then(|column| add_input(&lab.scene(), column, &shown.read()));
        let remedy = remedy.map_or_else(nothing, |item| choice(lab, Style::Links, item));
        group("mistake", vec![text("", &mistake.sentence), remedy])
    });
    let typeset = live(move || content.get().typeset.map_or_else(nothing, math));
    view! {
        <div class="formula-box" class:mistaken=move || mistake.read().is_some()>
            <div class="formula-text">
                <div class="formula-marks" aria-hidden="true">
                    {marks}
                </div>
                <textarea
                    name="formula"
                    rows="1"
                    aria-label="Formula"
                    aria-invalid=move || mistake.read().is_some().to_string()
                    maxlength=2 * limits::FORMULA_CHARACTERS
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    enterkeyhint="done"
                    prop:value=shown
                    on:input=typed
                    on:keydown=pressed
                    on:blur=move |_| lab.document.end_drag()
                ></textarea>
            </div>
            <div aria-live="polite">{explanation}</div>
            {typeset}
        </div>
    }
    .into_any()
}
