//! Keys that work anywhere on the page, and the list of all keys.

use super::browser::{listen, source};
use super::header::{present, step_sequence};
use super::lab::{Lab, Menu};
use super::tabs::open_tab;
use crate::regression::Model;
use crate::scene::{Action, Named, Tab, keys};
use crate::views::{Block, Table};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

const LIST: [(&str, &[[&str; 2]]); 2] = [
    (
        "Anywhere",
        &[
            ["Ctrl or ⌘ Z", "Undo; with Shift, redo"],
            ["N", "New sample"],
            ["M", "Focus the other model"],
            ["G", "Pin the fit as a ghost"],
            ["F", "Fit view"],
            ["1 to 6", "Inspector tabs"],
            ["Delete", "Remove the selected point"],
            ["T", "Hold the selected point out"],
            ["P", "Present"],
            ["L", "Lock the data"],
            ["H", "Hide or reveal the fit and scores"],
            ["PageDown, PageUp", "Next or previous scene"],
            ["Esc", "Close, or let go of the point"],
            ["?", "This list"],
        ],
    ),
    (
        "On the plot",
        &[
            ["Arrows", "Move the point or cursor; Shift for long steps"],
            ["Enter", "Add a point, or a dot of a sketch"],
            [", and .", "Choose the previous or next point"],
            ["+ and −", "Zoom"],
            ["W A S D", "Pan"],
        ],
    ),
];

pub fn tables() -> Vec<Block> {
    let table = |(caption, rows): &(&str, &[[&str; 2]])| {
        let mut table = Table::new(caption, &[]);
        for [keys, effect] in *rows {
            table.row(keys, &[effect.to_string()]);
        }
        Block::Table(table)
    };
    LIST.iter().map(table).collect()
}

/// `letters` is whether single keys are shortcuts; speech input can set them off by accident.
pub fn listen_for_keys(lab: Lab, letters: RwSignal<bool>) {
    let handler = move |event: web_sys::Event| {
        if event
            .dyn_ref::<KeyboardEvent>()
            .and_then(|event| handle(lab, event, letters.get_untracked()))
            .is_some()
        {
            event.prevent_default();
        }
    };
    listen(&window(), "keydown", Box::new(handler));
}

fn handle(lab: Lab, event: &KeyboardEvent, letters: bool) -> Option<()> {
    let scene = lab.now();
    let key = event.key().to_ascii_lowercase();
    let typing = source(event, "input[type=text], textarea, select").is_some();
    match key.as_str() {
        "z" | "y" if event.ctrl_key() || event.meta_key() => {
            // Anything half typed is applied first, so that it is what gets undone.
            source(event, "input[type=text]")
                .map(|input| input.unchecked_into::<web_sys::HtmlElement>())
                .map(|input| (input.blur(), input.focus()));
            if key == "y" || event.shift_key() {
                lab.redo()
            } else {
                lab.undo()
            }
        }
        _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return None,
        "escape" if lab.menu.get_untracked().is_some() => lab.menu.set(None),
        "escape" if scene.selected.is_some() => lab.act(&Action::Select(None)),
        "escape" => present(lab, false),
        // A clicker must work even while a slider has the focus.
        "pagedown" | "pageup" if !scene.slides.is_empty() => step_sequence(lab, key == "pagedown"),
        _ if typing => return None,
        "delete" | "backspace" => lab.act(&Action::Remove(scene.selected?)),
        "?" => lab.open(Menu::Shortcuts),
        _ if !letters => return None,
        "n" => lab.act(&Action::NewSample),
        "m" => lab.act(&Action::Set(
            &keys::MODEL,
            Model::BOTH[1 - scene.settings.model as usize].key().into(),
        )),
        "g" => lab.act(&Action::Pin),
        "f" => lab.act(&Action::FitView),
        "t" => lab.act(&Action::ToggleTest(scene.selected?)),
        "p" => present(lab, !lab.presenting.get_untracked()),
        "l" => lab.toggle(&keys::LOCKED),
        "h" => lab.apply(if scene.hide_fit || scene.hide_scores {
            "hide_fit=0&hide_scores=0"
        } else {
            "hide_fit=1&hide_scores=1"
        }),
        digit => open_tab(
            lab,
            *Tab::ALL
                .get(digit.parse::<usize>().ok()?.checked_sub(1)?)
                .filter(|_| scene.lesson.is_empty())?,
        ),
    }
    Some(())
}
