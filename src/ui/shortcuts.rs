//! Keys that work anywhere on the page. `dialogs::shortcuts` lists them for the user.

use super::layout::header::step_sequence;
use super::layout::inspector::open_tab;
use super::platform::browser::{find, listen, source};
use super::store::{Lab, Menu, files, tracer};
use crate::data::roles::Role;
use crate::scene::{Action, DataEdit, Look, ModelEdit, Work};
use crate::views::{Tab, Traced};
use leptos::prelude::*;
use strum::VariantArray;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

pub fn listen_for_keys(lab: Lab) {
    listen(&window(), "keydown", move |event| {
        if event
            .dyn_ref()
            .and_then(|event| handle(lab, event))
            .is_some()
        {
            event.prevent_default();
        }
    });
}

/// `None` if the key means nothing here.
fn handle(lab: Lab, event: &KeyboardEvent) -> Option<()> {
    let selected = lab.scene_now().plot.selected;
    let in_sequence = lab.document.workspace_now().is_sequence();
    let key = event.key().to_ascii_lowercase();
    let has_command_key = event.ctrl_key() || event.meta_key();
    match key.as_str() {
        "z" | "y" if has_command_key => {
            // Anything half typed is applied first, so that it is what gets undone.
            if let Some(input) = source(event, "input[type=text]") {
                let input: HtmlElement = input.unchecked_into();
                input.blur().and_then(|()| input.focus()).ok();
            }
            if key == "y" || event.shift_key() {
                lab.redo()
            } else {
                lab.undo()
            }
        }
        _ if has_command_key || event.alt_key() => return None,
        "escape" if lab.chrome.sounding.get_untracked().is_some() => tracer::stop(lab),
        "escape" if lab.chrome.menu.get_untracked().is_some() => lab.chrome.menu.set(None),
        "escape" if lab.imports.busy.get_untracked().is_some() => files::cancel(lab),
        "escape" if untrack(|| lab.enlarged()).is_some() => lab.chrome.enlarged.set(None),
        "escape" if selected.is_some() => lab.act(Look::Select(None)),
        "escape" => lab.present(false),
        // A clicker must work even while a slider has the focus.
        "pagedown" | "pageup" if in_sequence => {
            step_sequence(lab, if key == "pagedown" { 1 } else { -1 });
            // That has the title read out, and keeps the plot's cursor and keys off the projector.
            find(".scene-title").map(|title| title.focus());
        }
        _ if source(event, "input[type=text], textarea, select").is_some() => return None,
        "delete" | "backspace" => lab.act(DataEdit::Remove(selected?)),
        "?" => lab.chrome.toggle(Menu::Shortcuts),
        letter if lab.chrome.letter_keys.get_untracked() => single_key(lab, letter)?,
        _ => return None,
    }
    Some(())
}

fn single_key(lab: Lab, key: &str) -> Option<()> {
    let study = lab.study_now();
    let scene = &study.scene;
    match key {
        "n" => lab.act(DataEdit::NewSample),
        "m" => lab.act(ModelEdit::Focus(study.focus().other())),
        "g" => lab.act(Work::Pin),
        "f" => lab.act(Look::Window(None)),
        "c" => tracer::toggle(lab, Traced::Curve),
        "r" => tracer::toggle(lab, Traced::Residuals),
        "t" => {
            let row = scene.plot.selected?;
            let is_test = study.sample.role(row) == Some(Role::Test);
            lab.act(DataEdit::Assign(
                row,
                if is_test { Role::Training } else { Role::Test },
            ));
        }
        "p" => lab.present(!lab.chrome.presenting.get_untracked()),
        "l" => lab.act(Work::Lock(!scene.locked)),
        "h" => lab.act(Action::conceal(
            !(scene.plot.hide_fit || scene.plot.hide_scores),
        )),
        _ if lab.document.workspace_now().lesson.is_some() => return None,
        digit => open_tab(
            lab,
            *Tab::VARIANTS.get(digit.parse::<usize>().ok()?.checked_sub(1)?)?,
        ),
    }
    Some(())
}
