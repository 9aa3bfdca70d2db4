//! One choice among many. The keyboard may browse them, and only Enter takes one.

use super::widgets::{text, when};
use crate::ui::store::Lab;
use crate::ui::store::commands::run;
use crate::views::Item;
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::{Event, FocusEvent, HtmlSelectElement, KeyboardEvent};

/// A closed list reports a change for each arrow or letter, within this many milliseconds of the key.
/// An open list keeps its keys to itself, and reports only the choice.
const SAME_KEYSTROKE: f64 = 150.0;

pub fn drop_down(lab: Lab, name: &'static str, label: &str, items: Vec<Item>) -> AnyView {
    let option =
        |item: &Item| view! { <option prop:selected=item.on>{item.label.clone()}</option> };
    let options: Vec<_> = items.iter().map(option).collect();
    let chosen = items.iter().position(|item| item.on).unwrap_or(0) as i32;
    let items = Arc::new(items);
    let browsed_at = StoredValue::new(f64::NEG_INFINITY);
    let is_browsing = RwSignal::new(false);
    let take = move |event: &Event| {
        is_browsing.set(false);
        let position = event_target::<HtmlSelectElement>(event).selected_index();
        let item = items.get(position as usize).filter(|item| !item.on);
        if let Some(command) = item.and_then(|item| item.command.as_ref()) {
            run(lab, command);
        }
    };
    let take_changed = take.clone();
    let changed = move |event: Event| {
        if event.time_stamp() - browsed_at.get_value() < SAME_KEYSTROKE {
            is_browsing.set(true);
        } else {
            take_changed(&event);
        }
    };
    let pressed = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if is_browsing.get_untracked() => {
            event.prevent_default();
            take(&event);
        }
        "Enter" | " " | "Tab" => browsed_at.set_value(f64::NEG_INFINITY),
        _ => browsed_at.set_value(event.time_stamp()),
    };
    let left = move |event: FocusEvent| {
        if is_browsing.try_get_untracked() == Some(true) {
            is_browsing.set(false);
            event_target::<HtmlSelectElement>(&event).set_selected_index(chosen);
        }
    };
    let reminder = when(
        move || is_browsing.get(),
        || text("aside", "Press Enter to choose it."),
    );
    view! {
        <div class="drop-down">
            <label class="entry">
                {text("label", label)}
                <select name=name on:change=changed on:keydown=pressed on:blur=left>
                    {options}
                </select>
            </label>
            <div aria-live="polite">{reminder}</div>
        </div>
    }
    .into_any()
}
