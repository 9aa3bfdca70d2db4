//! What screen readers are told as the page changes.

use crate::ui::platform::browser::after;
use crate::ui::store::set_if_changed;
use leptos::prelude::*;
use std::rc::Rc;

/// A readout is spoken once it has stood for this many milliseconds.
pub const READOUT_SETTLED: f64 = 200.0;

/// Tells screen readers `sentence`, once what `track` follows has stood for `settled` milliseconds.
/// So the sentence is never made during a drag.
pub fn announcer(settled: f64, track: Box<dyn Fn()>, sentence: Rc<dyn Fn() -> String>) -> AnyView {
    let spoken = RwSignal::new(String::new());
    let changes = StoredValue::new(0u32);
    Effect::new(move || {
        track();
        let change = changes.get_value() + 1;
        changes.set_value(change);
        let sentence = sentence.clone();
        after(settled, move || {
            if changes.try_get_value() == Some(change) {
                set_if_changed(spoken, untrack(|| sentence()));
            }
        });
    });
    view! {
        <div class="spoken" aria-live="polite">
            {Signal::<String>::from(spoken)}
        </div>
    }
    .into_any()
}
