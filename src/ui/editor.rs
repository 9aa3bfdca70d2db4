//! The editable table. Only the rows in sight exist, so its cost does not grow with the data.

use super::browser::focus_soon;
use super::lab::{Lab, put};
use super::widgets::{group, list, live, text};
use crate::data::edits::{Cell, Row};
use crate::import::typed_cell;
use crate::scene::Action;
use crate::text::date::date_text;
use crate::text::number::{exact, grouped, rounded};
use leptos::html::Div;
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::KeyboardEvent;

/// In pixels; the style sheet gets it from here.
const ROW_HEIGHT: usize = 34;
const ROWS_IN_SIGHT: usize = 10;
/// Rows kept beyond each edge, so that Tab and the arrows find their next cell.
const SPARE_ROWS: usize = 4;

fn columns(lab: Lab) -> Vec<usize> {
    let data = &lab.scene().data;
    [data.inputs.as_slice(), &[data.output]].concat()
}

pub fn editor(lab: Lab) -> AnyView {
    let frame = NodeRef::<Div>::new();
    let top = RwSignal::new(0);
    let rows = Memo::new(move |_| Arc::new(lab.scene().data.rows()));
    let bring_into_sight = move |position: usize| {
        if !(top.get_untracked()..top.get_untracked() + ROWS_IN_SIGHT - 1).contains(&position) {
            let first = position.saturating_sub(if position < top.get_untracked() {
                0
            } else {
                ROWS_IN_SIGHT - 2
            });
            frame
                .get_untracked()
                .inspect(|frame| frame.set_scroll_top((first * ROW_HEIGHT) as i32));
            top.set(first);
        }
    };
    let selected = Memo::new(move |_| {
        lab.scene()
            .selected
            .and_then(|row| rows.get().binary_search(&row).ok())
    });
    Effect::new(move || selected.get().into_iter().for_each(bring_into_sight));

    let line = move |position: usize| {
        let (scene, Some(&row)) = (lab.scene(), rows.get().get(position)) else {
            return group("", Vec::new());
        };
        lab.refusals.track();
        let mut cells = vec![text("row-number", &grouped(position + 1))];
        let last = rows.get().len() - 1;
        cells.extend(columns(lab).into_iter().map(|column| {
            cell(
                lab,
                (position, last),
                row,
                column,
                Arc::new(bring_into_sight),
            )
        }));
        let class = if scene.selected == Some(row) {
            "line lit"
        } else {
            "line"
        };
        view! { <div class=class style=format!("top:{}px", (position + 1) * ROW_HEIGHT)>{cells}</div> }.into_any()
    };
    let in_sight = move || {
        (top.get().saturating_sub(SPARE_ROWS)
            ..rows.get().len().min(top.get() + ROWS_IN_SIGHT + SPARE_ROWS))
            .map(|position| position.to_string())
            .collect()
    };
    let head = live(move || {
        let table = lab.scene().data.table();
        group(
            "line head",
            std::iter::once(text("row-number", "Row"))
                .chain(
                    columns(lab)
                        .into_iter()
                        .map(|column| text("", &table.name(column))),
                )
                .collect(),
        )
    });
    let size = move || {
        format!(
            "--row:{ROW_HEIGHT}px;--rows:{};--columns:{}",
            rows.get().len() + 1,
            columns(lab).len()
        )
    };
    view! {
        <div class="editor" role="group" aria-label="Data table" node_ref=frame style=Signal::derive(size) on:scroll=move |event| put(top, event_target::<web_sys::Element>(&event).scroll_top() as usize / ROW_HEIGHT)>
            {group("sheet", vec![head, list(Signal::derive(in_sight), Arc::new(move |name| live(move || line(name.parse().unwrap_or(0)))))])}
        </div>
    }
    .into_any()
}

fn cell(
    lab: Lab,
    (position, last): (usize, usize),
    row: Row,
    column: usize,
    show: Arc<dyn Fn(usize) + Send + Sync>,
) -> AnyView {
    let data = &lab.now().data;
    let value = data.values(column, &[row])[0];
    let is_date = data.table().columns[column].is_date;
    let name = data.table().name(column);
    let shown = match value {
        _ if value.is_nan() => String::new(),
        _ if is_date => date_text(value),
        _ => exact(if data.generator().is_some() {
            rounded(value, 6)
        } else {
            value
        }),
    };
    let commit = move |event| match typed_cell(&event_target_value(&event), is_date) {
        Some(value) => lab.act(&Action::Edit(Cell { row, column, value })),
        None if is_date => lab.refuse("This cell needs a date, such as 2024-03-31.".into()),
        None => lab.refuse_as_number("This cell"),
    };
    let travel = move |event: KeyboardEvent| {
        let target = match event.key().as_str() {
            "ArrowUp" => position.saturating_sub(1),
            "ArrowDown" | "Enter" => position + 1,
            "PageUp" => position.saturating_sub(ROWS_IN_SIGHT),
            "PageDown" => position + ROWS_IN_SIGHT,
            "Home" if event.ctrl_key() => 0,
            "End" if event.ctrl_key() => last,
            _ => return,
        };
        event.stop_propagation();
        if target.min(last) != position {
            event.prevent_default();
            // Leaving the box applies what was typed in it, before the row can scroll away.
            event_target::<web_sys::HtmlElement>(&event).blur().ok();
            show(target.min(last));
            focus_soon(format!("[data-cell='{}:{column}']", target.min(last)));
        }
    };
    let enter = move |event: web_sys::FocusEvent| {
        event_target::<web_sys::HtmlInputElement>(&event).select();
        lab.act(&Action::Select(Some(row)));
    };
    view! {
        <input type="text" data-cell=format!("{position}:{column}") aria-label=format!("{name}, row {}", position + 1) autocomplete="off" prop:value=shown on:change=commit on:keydown=travel on:focus=enter />
    }
    .into_any()
}
