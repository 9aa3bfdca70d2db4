//! The editable table. Only the rows in sight exist, so its cost does not grow with the data.

use super::scroller::show_cues;
use super::widgets::{classes, group, list, live, text};
use crate::data::roles::Role;
use crate::data::rows::RowId;
use crate::scene::{Choice, Look};
use crate::text::number::grouped;
use crate::ui::platform::browser::focus_soon;
use crate::ui::store::{Lab, set_if_changed};
use crate::views::{DataTable, Reading, read_cell};
use leptos::html::Div;
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::{
    Element, Event, FocusEvent, HtmlElement, HtmlInputElement, KeyboardEvent, MouseEvent,
};

/// In pixels; the style sheet gets it from here.
const ROW_HEIGHT: usize = 34;
const ROWS_IN_SIGHT: usize = 10;
/// Rows kept beyond each edge, so that Tab and the arrows find their next cell.
const SPARE_ROWS: usize = 4;

#[derive(Clone, Copy)]
struct Editor {
    lab: Lab,
    table: Memo<Arc<DataTable>>,
    selected: Memo<Option<RowId>>,
    frame: NodeRef<Div>,
    /// The position of the first row in sight.
    top: RwSignal<usize>,
    /// Whether what was last typed in a cell was not taken as it stood.
    is_unsettled: StoredValue<bool>,
}

pub fn editor(lab: Lab) -> AnyView {
    let make_table = move |last: Option<&Arc<DataTable>>| {
        let scene = lab.scene();
        let unchanged = last.filter(|table| table.is_of(&scene)).cloned();
        unchanged.unwrap_or_else(|| Arc::new(DataTable::new(&scene)))
    };
    let editor = Editor {
        lab,
        table: Memo::new_with_compare(make_table, |old, new| {
            old.map(Arc::as_ptr) != new.map(Arc::as_ptr)
        }),
        selected: Memo::new(move |_| lab.scene().plot.selected),
        frame: NodeRef::new(),
        top: RwSignal::new(0),
        is_unsettled: StoredValue::new(false),
    };
    let Editor { table, top, .. } = editor;
    show_cues(editor.frame);
    Effect::new(move || {
        let position = editor
            .selected
            .get()
            .map(|row| table.get_untracked().rows.binary_search(&row));
        if let Some(Ok(position)) = position {
            editor.bring_into_sight(position);
        }
    });
    let in_sight = move || {
        let end = table
            .get()
            .rows
            .len()
            .min(top.get() + ROWS_IN_SIGHT + SPARE_ROWS);
        let positions = top.get().saturating_sub(SPARE_ROWS)..end;
        positions.map(|position| position.to_string()).collect()
    };
    let line = move |name: String| live(move || editor.line(name.parse().unwrap_or(0)));
    let sheet = group(
        "sheet",
        vec![
            live(move || editor.head()),
            list(Signal::derive(in_sight), Arc::new(line)),
        ],
    );
    let size = move || {
        let table = table.get();
        let role_width = if table.has_roles() { "6.3em" } else { "0em" };
        format!(
            "--row:{ROW_HEIGHT}px;--rows:{};--columns:{};--role:{role_width}",
            table.rows.len() + 1,
            table.columns.len()
        )
    };
    let scrolled = move |event: Event| {
        set_if_changed(
            top,
            event_target::<Element>(&event).scroll_top() as usize / ROW_HEIGHT,
        );
    };
    view! {
        <div
            class="editor scrolls-sideways"
            role="group"
            aria-label="Data table"
            node_ref=editor.frame
            style=Signal::derive(size)
            on:scroll=scrolled
        >
            {sheet}
        </div>
    }
    .into_any()
}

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
    fn bring_into_sight(self, position: usize) {
        let top = self.top.get_untracked();
        let first = position
            .saturating_sub(ROWS_IN_SIGHT - 2)
            .max(top)
            .min(position);
        if first != top {
            if let Some(frame) = self.frame.get_untracked() {
                frame.set_scroll_top((first * ROW_HEIGHT) as i32);
            }
            self.top.set(first);
        }
    }

    fn head(self) -> AnyView {
        let table = self.table.get();
        let mut cells = vec![text("row-number", "Row")];
        cells.extend(
            table
                .columns
                .iter()
                .map(|&column| text("", &table.data.column_name(column))),
        );
        cells.push(text("role", if table.has_roles() { "Role" } else { "" }));
        group("line head", cells)
    }

    fn line(self, position: usize) -> AnyView {
        let table = self.table.get();
        let Some(line) = table.line(position) else {
            return group("", Vec::new());
        };
        self.lab.messages.controls_reset.track();
        let mut cells = vec![text("row-number", &grouped(position + 1))];
        for (index, &column) in table.columns.iter().enumerate() {
            cells.push(match &line.cells {
                Some(values) => self.cell(position, line.row, column, values[index].clone()),
                None => text("aside", "hidden"),
            });
        }
        let role_class = if line.role == Role::Training {
            "role"
        } else {
            "role unseen"
        };
        cells.push(text(
            role_class,
            if table.has_roles() {
                line.role.label()
            } else {
                ""
            },
        ));
        let class = classes("line", &[("lit", self.selected.get() == Some(line.row))]);
        view! {
            <div class=class style=format!("top:{}px", (position + 1) * ROW_HEIGHT)>
                {cells}
            </div>
        }
        .into_any()
    }

    fn cell(self, position: usize, row: RowId, column: usize, value: String) -> AnyView {
        let lab = self.lab;
        let label = format!(
            "{}, row {}",
            self.table.get_untracked().data.column_name(column),
            position + 1
        );
        let named = format!("The cell “{label}”");
        let commit = move |event: Event| {
            let text = event_target_value(&event);
            let reading = read_cell(&lab.scene_now().data, row, column, &named, &text);
            self.is_unsettled
                .set_value(!matches!(reading, Reading::Sure(_)));
            lab.take_typed(&text, reading);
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
                aria-label=label
                autocomplete="off"
                prop:value=value
                on:change=commit
                on:keydown=move |event| self.travel(&event, position, column)
                on:mousedown=focus_without_caret
                on:focus=enter
            />
        }
        .into_any()
    }

    fn travel(self, event: &KeyboardEvent, position: usize, column: usize) {
        let table = self.table.get_untracked();
        let last = table.rows.len().saturating_sub(1);
        let wanted = match event.key().as_str() {
            "ArrowUp" => position.saturating_sub(1),
            "ArrowDown" | "Enter" => position + 1,
            "PageUp" => position.saturating_sub(ROWS_IN_SIGHT),
            "PageDown" => position + ROWS_IN_SIGHT,
            "Home" if event.ctrl_key() => 0,
            "End" if event.ctrl_key() => last,
            _ => return,
        };
        event.stop_propagation();
        // Sealed rows have no cells to stop in.
        let is_open = |&other: &usize| !table.is_sealed(other);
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
        let target = if self.is_unsettled.get_value() {
            position
        } else {
            target
        };
        if !self.lab.chrome.is_asking() {
            self.bring_into_sight(target);
            focus_soon(format!("[data-cell='{target}:{column}']"));
        }
    }
}
