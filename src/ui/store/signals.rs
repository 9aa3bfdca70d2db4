//! Helpers for signals.

use leptos::prelude::*;

/// A signal whose value need not be `Send`.
pub type LocalSignal<T> = RwSignal<T, LocalStorage>;

pub fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.with_untracked(|old| *old != value) {
        signal.set(value);
    }
}
