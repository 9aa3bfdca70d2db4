//! Beside a list of stored things, the warning that this browser may erase them.

use crate::ui::controls::widgets::{nothing, text};
use crate::ui::platform::eviction::erases_unvisited_sites;
use leptos::prelude::*;

/// `what` is stored, and `remedy` is a sentence on how to keep it.
pub fn storage_note(what: &str, remedy: &str) -> AnyView {
    if !erases_unvisited_sites() {
        return nothing();
    }
    let warning = format!("This browser may erase {what} if you do not use the lab for a week.");
    text("aside", &format!("{warning} {remedy}"))
}
