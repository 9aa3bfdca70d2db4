//! The correlation matrix as a table of buttons. It is one stop for Tab, and arrows move within it.

use super::scroller::scroller;
use super::widgets::{classes, text};
use crate::ui::platform::browser::find;
use crate::ui::platform::keyboard::arrow;
use crate::ui::store::Lab;
use crate::views::{CorrelationCell, CorrelationMatrix};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

pub fn correlations(lab: Lab, matrix: CorrelationMatrix) -> AnyView {
    let has_open = matrix.cells.iter().flatten().any(|cell| cell.is_open);
    let number = |position: usize| (position + 1).to_string();
    let heading = |(column, name): (usize, &String)| {
        view! {
            <th scope="col" title=name.clone()>
                {number(column)}
            </th>
        }
        .into_any()
    };
    let headings: Vec<AnyView> = matrix.names.iter().enumerate().map(heading).collect();
    let line = |(row, (name, cells)): (usize, (&String, Vec<CorrelationCell>))| {
        let cell = |(column, content): (usize, CorrelationCell)| {
            let is_stop = if has_open {
                content.is_open
            } else {
                (row, column) == (0, 1)
            };
            cell(lab, content, row, column, is_stop)
        };
        let cells: Vec<AnyView> = cells.into_iter().enumerate().map(cell).collect();
        view! {
            <tr>
                <th scope="row">{text("ordinal", &number(row))} " " {name.clone()}</th>
                {cells}
            </tr>
        }
        .into_any()
    };
    let lines: Vec<AnyView> = matrix
        .names
        .iter()
        .zip(matrix.cells)
        .enumerate()
        .map(line)
        .collect();
    let table = view! {
        <table class="correlations" aria-label="Correlation matrix">
            <tr>
                <th scope="col">"Correlation r"</th>
                {headings}
            </tr>
            {lines}
        </table>
    };
    scroller(table.into_any())
}

fn cell(lab: Lab, cell: CorrelationCell, row: usize, column: usize, is_stop: bool) -> AnyView {
    let Some(action) = cell.opens else {
        return view! { <td>{cell.text}</td> }.into_any();
    };
    let r = cell.r.unwrap_or(0.0);
    view! {
        <td>
            <button
                class=classes(if r < 0.0 { "lwr" } else { "basis" }, &[("open", cell.is_open)])
                style=format!("--strength:{:.2}", r.abs())
                data-pair=format!("{row}:{column}")
                tabindex=if is_stop { "0" } else { "-1" }
                aria-label=cell.description.clone()
                title=cell.description
                on:click=move |_| lab.act(action.clone())
                on:keydown=move |event| step(&event, row, column)
            >
                {cell.text}
            </button>
        </td>
    }
    .into_any()
}

fn step(event: &KeyboardEvent, row: usize, column: usize) {
    let Some((right, up)) = arrow(&event.key()) else {
        return;
    };
    event.prevent_default();
    event.stop_propagation();
    let at = |steps: f64| {
        let row = row as f64 - steps * up;
        let column = column as f64 + steps * right;
        find(&format!("[data-pair='{row}:{column}']"))
    };
    // The second step is over the diagonal.
    if let Some(next) = at(1.0).or_else(|| at(2.0)) {
        next.focus().ok();
    }
}
