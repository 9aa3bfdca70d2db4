//! The list of all keys.

use crate::ui::controls::table::table;
use crate::ui::controls::widgets::{group, live, tick};
use crate::ui::store::Lab;
use crate::views::TextTable;
use leptos::prelude::*;
use std::sync::Arc;

const LIST: [(&str, &[[&str; 2]]); 3] = [
    (
        "Anywhere",
        &[
            ["Ctrl or ⌘ Z", "Undo; with Shift, redo"],
            ["N", "New sample"],
            ["M", "Focus the other model"],
            ["G", "Pin the fit as a ghost"],
            ["F", "Fit view"],
            ["C", "Play the curve as sound, or stop"],
            ["R", "Play the residuals, or stop"],
            ["1 to 6", "Inspector tabs"],
            ["Delete", "Remove the selected point"],
            ["T", "Hold the selected point out"],
            ["P", "Present"],
            ["L", "Lock the data"],
            ["H", "Hide or reveal the fit and scores"],
            ["PageDown, PageUp", "Next or previous scene"],
            ["Esc", "Stop, close, or let go of the point"],
            ["?", "This list"],
        ],
    ),
    (
        "On the plot",
        &[
            ["Arrows", "Move the point or cursor; Shift for long steps"],
            ["Enter", "Add a point, or a dot of a sketch"],
            [", and .", "Choose and read the previous or next point"],
            ["K", "Go to the next knot or centre, for ← and → to move"],
            ["+ and −", "Zoom"],
            ["W A S D", "Pan"],
        ],
    ),
    (
        "On a chart",
        &[
            [
                "Arrows",
                "Read each value, or move the dot; Shift for long steps",
            ],
            ["Home, End", "The first or last value"],
            ["Enter", "Choose the setting, weight or point"],
        ],
    ),
];

pub fn shortcut_list(lab: Lab) -> AnyView {
    let mut parts = Vec::new();
    for (caption, rows) in LIST {
        let mut content = TextTable::new(caption, &[]);
        for [keys, effect] in rows {
            content.row(keys, &[effect.to_string()]);
        }
        parts.push(table(lab, content));
    }
    let letters = lab.chrome.letter_keys;
    let toggle = move || letters.update(|on| *on ^= true);
    parts.push(live(move || {
        tick("Single-key shortcuts", letters.get(), Arc::new(toggle))
    }));
    group("stack", parts)
}
