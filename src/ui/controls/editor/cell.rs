//! A cell of the editable table: typing in it, pasting at it, and moving on from it.

use super::{Editor, ROWS_IN_SIGHT};
use crate::scene::Look;
use crate::ui::controls::widgets::{nothing, text};
use crate::ui::platform::browser::focus_soon;
use crate::views::{Reading, is_block, read_block, read_cell};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{
    ClipboardEvent, Event, FocusEvent, HtmlElement, HtmlInputElement, KeyboardEvent, MouseEvent,
};

/// Left to itself, WebKit places the caret after the focus has selected the cell's text, so that
/// typing would add to the number instead of replacing it. A second press does place the caret.
fn focus_without_caret(event: MouseEvent) {
    let cell = event_target::<HtmlElement>(&event);
    if document().active_element().as_ref() != Some(&cell) {
        event.prevent_default();
        cell.focus().ok();
    }
}

impl Editor {
    pub(super) fn cell(self, position: usize, column: usize) -> AnyView {
        let lab = self.lab;
        lab.messages.controls_reset.track();
        let table = self.table.get();
        let Some(line) = table.line(position) else {
            return nothing();
        };
        let Some(value) = table.cell(&line, column) else {
            return text("aside", "hidden");
        };
        let row = line.row;
        let label = format!("{}, row {}", table.data.column_name(column), line.number);
        let named = format!("The cell “{label}”");
        let commit = move |event: Event| {
            let text = event_target_value(&event);
            let reading = read_cell(&lab.scene_now().data, row, column, &named, &text);
            self.is_unsettled
                .set_value(!matches!(reading, Reading::Sure(_)));
            lab.take_typed(&text, reading);
        };
        let spoken = if line.is_excluded {
            format!("{label}, excluded")
        } else {
            label
        };
        let enter = move |event: FocusEvent| {
            event_target::<HtmlInputElement>(&event).select();
            if lab.scene_now().plot.selected != Some(row) {
                lab.act(Look::Select(Some(row)));
            }
        };
        view! {
            <input
                type="text"
                data-cell=format!("{position}:{column}")
                aria-label=spoken
                autocomplete="off"
                prop:value=value
                on:change=commit
                on:paste=move |event| self.paste(event.unchecked_ref(), position, column)
                on:keydown=move |event| self.travel(&event, position, column)
                on:mousedown=focus_without_caret
                on:focus=enter
            />
        }
        .into_any()
    }

    /// One value pasted into the midst of a cell's text is left to the browser, as typing.
    fn paste(self, event: &ClipboardEvent, position: usize, column: usize) {
        let text = event
            .clipboard_data()
            .and_then(|data| data.get_data("text/plain").ok());
        let cell = event_target::<HtmlInputElement>(event);
        let length = cell.value().encode_utf16().count() as u32;
        let replaces_all =
            cell.selection_start() == Ok(Some(0)) && cell.selection_end() == Ok(Some(length));
        let Some(text) = text.filter(|text| is_block(text) || (replaces_all && !text.is_empty()))
        else {
            return;
        };
        // The page would open it as a new table.
        event.stop_propagation();
        event.prevent_default();
        match read_block(&self.table.get_untracked(), position, column, &text) {
            Ok(block) => self.lab.take_typed(&block.doubted, block.reading),
            Err(error) => self.lab.messages.refuse(&error),
        }
    }

    fn travel(self, event: &KeyboardEvent, position: usize, column: usize) {
        let table = self.table.get_untracked();
        let last = table.line_count().saturating_sub(1);
        let last_column = table.data.column_count() - 1;
        // Tab goes on to the next line by itself only if that line's far end is on the page.
        let lacks = |column: usize| !self.columns.read_untracked().contains(&column);
        let is_back = event.shift_key();
        let (wanted, wanted_column) = match event.key().as_str() {
            "ArrowUp" => (position.saturating_sub(1), column),
            "ArrowDown" | "Enter" => (position + 1, column),
            "PageUp" => (position.saturating_sub(ROWS_IN_SIGHT), column),
            "PageDown" => (position + ROWS_IN_SIGHT, column),
            "Home" if event.ctrl_key() => (0, column),
            "End" if event.ctrl_key() => (last, column),
            "Tab" if !is_back && column == last_column && lacks(0) => (position + 1, 0),
            "Tab" if is_back && column == 0 && lacks(last_column) => {
                (position.saturating_sub(1), last_column)
            }
            _ => return,
        };
        event.stop_propagation();
        // Sealed rows have no cells to stop in.
        let is_open = |&other: &usize| table.line(other).is_some_and(|line| !line.is_sealed);
        let target = if wanted < position {
            (0..=wanted).rev().find(is_open)
        } else {
            (wanted.min(last)..=last).find(is_open)
        };
        let Some(target) = target.filter(|&target| target != position) else {
            return;
        };
        event.prevent_default();
        // Leaving the box applies what was typed in it, before the row can scroll away.
        self.is_unsettled.set_value(false);
        event_target::<HtmlElement>(event).blur().ok();
        // A refused cell keeps the focus, so that typing again corrects it and no other.
        let (target, target_column) = if self.is_unsettled.get_value() {
            (position, column)
        } else {
            (target, wanted_column)
        };
        if self.lab.chrome.is_asking() {
            return;
        }
        if let Some(frame) = self
            .frame
            .get_untracked()
            .filter(|_| target_column != column)
        {
            frame.set_scroll_left(if is_back { frame.scroll_width() } else { 0 });
            self.follow_scroll();
        }
        self.bring_into_sight(target);
        focus_soon(format!("[data-cell='{target}:{target_column}']"));
    }
}
