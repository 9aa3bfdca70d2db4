//! A file's own rows, with its header, its skipped rows and each column's type marked.

use crate::import::{Outline, OutlineRow};
use crate::views::reading::{kind_name, role_name, skip_reason};
use leptos::prelude::*;

pub fn file_rows(name: &str, outline: &Outline) -> AnyView {
    let widths = outline.rows.iter().map(|row| row.cells.len());
    let width = widths.max().unwrap_or(0);
    let kinds = (0..width).map(|at| {
        let column = outline.columns.get(at);
        heading(column.map_or("not used", |column| kind_name(column.kind)))
    });
    let more = match outline.columns.len().saturating_sub(width) {
        0 => "why skipped".into(),
        count => format!("why skipped ({count} more columns are not shown)"),
    };
    let mut headings = vec![heading("line")];
    headings.extend(kinds.chain([heading(&more)]));
    let mut rows = Vec::new();
    for row in &outline.rows {
        if row.follows_gap {
            rows.push(table_row("gap", "⋮".into(), Vec::new()));
        }
        rows.push(file_row(row, width));
    }
    view! {
        <div class="reading-rows" role="group" tabindex="0" aria-label=format!("Rows of {name}")>
            <table>
                <thead>
                    <tr>{headings}</tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn heading(text: &str) -> AnyView {
    view! { <th scope="col">{text.to_string()}</th> }.into_any()
}

fn file_row(row: &OutlineRow, width: usize) -> AnyView {
    let mut cells = row.cells.clone();
    cells.resize(width, String::new());
    cells.push(skip_reason(row.role));
    let role = role_name(row.role);
    table_row(role, format!("{} {role}", row.line), cells)
}

fn table_row(mark: &'static str, title: String, cells: Vec<String>) -> AnyView {
    let cell = |text: String| view! { <td>{text}</td> }.into_any();
    let cells = Vec::from_iter(cells.into_iter().map(cell));
    view! {
        <tr data-mark=mark>
            <th scope="row">{title}</th>
            {cells}
        </tr>
    }
    .into_any()
}
