//! Reading key events, and keeping the focus when its element goes.

use super::browser::{listen, next_frame, source};
use crate::plot::Point;
use leptos::prelude::document;
use std::cell::RefCell;
use std::iter::successors;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, FocusOptions, HtmlElement, KeyboardEvent, MutationObserver,
    MutationObserverInit,
};

/// What may inherit the focus. None of them does anything when a held Enter key repeats at it, but
/// for the plot, which ignores a repeated Enter.
const HEIRS: &str =
    "[data-plot], [tabindex='-1']:is(h2, [role=dialog]), [role=tab][aria-selected=true]";

thread_local! {
    /// The focused element, then each of those around it.
    static LINEAGE: RefCell<Vec<Element>> = const { RefCell::new(Vec::new()) };
}

pub fn has_modifier(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key() || event.alt_key()
}

/// To the right, and up.
pub fn arrow(key: &str) -> Option<Point> {
    match key {
        "ArrowLeft" => Some((-1.0, 0.0)),
        "ArrowRight" => Some((1.0, 0.0)),
        "ArrowDown" => Some((0.0, -1.0)),
        "ArrowUp" => Some((0.0, 1.0)),
        _ => None,
    }
}

/// Whether the focus came by keyboard, and not by a press.
pub fn is_keyboard_focus(event: &Event) -> bool {
    source(event, ":focus-visible").is_some()
}

/// When the focused element leaves the page, the focus goes to the first heir in the smallest part
/// around it that is left: the plot for the buttons under it, and a view's heading for its own.
pub fn keep_focus() -> Option<()> {
    listen(&document(), "focusin", |_| {
        let focused = document().active_element();
        LINEAGE.set(successors(focused, |inner| inner.parent_element()).collect());
    });
    // Some browsers send this for a removed element too, so what happened shows only afterwards.
    listen(&document(), "focusout", |_| {
        next_frame(|| {
            if is_nothing_focused() && !is_focus_orphaned() {
                LINEAGE.take();
            }
        })
    });
    let changed = Closure::<dyn Fn()>::new(|| {
        if is_focus_orphaned() {
            // Whatever moves the focus on purpose, as a new dialog does, has the next frame to do so.
            next_frame(|| next_frame(pass_on_focus));
        }
    });
    let observer = MutationObserver::new(changed.into_js_value().unchecked_ref()).ok()?;
    let options = MutationObserverInit::new();
    options.set_child_list(true);
    options.set_subtree(true);
    observer.observe_with_options(&document(), &options).ok()
}

fn is_focus_orphaned() -> bool {
    LINEAGE.with_borrow(|lineage| lineage.first().is_some_and(|last| !last.is_connected()))
}

fn is_nothing_focused() -> bool {
    document().active_element() == document().body().map(Into::into)
}

fn pass_on_focus() {
    if !is_nothing_focused() || !is_focus_orphaned() {
        return;
    }
    let lineage = LINEAGE.take();
    // A lab in a frame must not take the focus from the page around it.
    if document().has_focus() != Ok(true) {
        return;
    }
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    for part in lineage.iter().filter(|part| part.is_connected()) {
        let Some(heir) = part.query_selector(HEIRS).ok().flatten() else {
            continue;
        };
        let heir: HtmlElement = heir.unchecked_into();
        // One that is not displayed refuses the focus.
        if heir.focus_with_options(&options).is_ok() && heir.matches(":focus") == Ok(true) {
            return;
        }
    }
}
