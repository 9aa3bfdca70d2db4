//! A box that scrolls sideways, and shows on which side there is more.
//!
//! `style/scroller.css` draws the cue from the box's `data-more`. WebKit has no way to derive that
//! from the scroll position in CSS alone.

use crate::ui::platform::browser::source;
use gloo_events::{EventListener, EventListenerOptions};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver, ResizeObserverEntry};

const SCROLLER: &str = ".scrolls-sideways";
/// Widths are rounded to whole pixels, so this many hidden ones may be none.
const ROUNDING: i32 = 1;

pub fn scroller(content: AnyView) -> AnyView {
    let frame = NodeRef::new();
    show_cues(frame);
    view! {
        <div class="scrolls-sideways" node_ref=frame>
            {content}
        </div>
    }
    .into_any()
}

/// For a `frame` that has the class `scrolls-sideways` and one child.
pub fn show_cues(frame: NodeRef<Div>) {
    thread_local! {
        /// Tables are rendered again on every frame of a drag, so they share one observer.
        static OBSERVER: Option<ResizeObserver> = observer();
    }
    frame.on_load(|frame| {
        OBSERVER.with(|observer| {
            let observer = observer.as_ref()?;
            observer.observe(&frame);
            observer.observe(&frame.first_element_child()?);
            Some(())
        });
    });
}

fn observer() -> Option<ResizeObserver> {
    // Scroll events do not bubble.
    let options = EventListenerOptions::run_in_capture_phase();
    EventListener::new_with_options(&document(), "scroll", options, |event| {
        source(event, SCROLLER).and_then(mark);
    })
    .forget();
    let resized = |entries: Vec<ResizeObserverEntry>, observer: ResizeObserver| {
        for target in entries.iter().map(ResizeObserverEntry::target) {
            if target.is_connected() {
                target.closest(SCROLLER).ok().flatten().and_then(mark);
            } else {
                observer.unobserve(&target);
            }
        }
    };
    let callback = Closure::<dyn Fn(_, _)>::new(resized).into_js_value();
    ResizeObserver::new(callback.unchecked_ref()).ok()
}

/// Notes where there is more, and lets the keyboard reach the box while there is any.
fn mark(frame: Element) -> Option<()> {
    let before = frame.scroll_left();
    let after = frame.scroll_width() - frame.client_width() - before;
    let sides = match (before > ROUNDING, after > ROUNDING) {
        (true, true) => "left right",
        (true, false) => "left",
        (false, true) => "right",
        (false, false) => {
            frame.remove_attribute("tabindex").ok()?;
            return frame.remove_attribute("data-more").ok();
        }
    };
    frame.set_attribute("tabindex", "0").ok()?;
    frame.set_attribute("data-more", sides).ok()
}
