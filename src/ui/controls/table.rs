//! A table of text.

use super::widgets::{Button, text};
use crate::plot::Ink;
use crate::ui::store::Lab;
use crate::views::{TableRow, TextTable};
use leptos::prelude::*;

fn cell(class: &'static str, content: String) -> AnyView {
    view! { <td class=class>{content}</td> }.into_any()
}

fn title(class: &'static str, scope: &'static str, content: AnyView) -> AnyView {
    view! {
        <th class=class scope=scope>
            {content}
        </th>
    }
    .into_any()
}

fn line(class: &'static str, cells: Vec<AnyView>) -> AnyView {
    view! { <tr class=class>{cells}</tr> }.into_any()
}

fn lit_if(is_lit: bool) -> &'static str {
    if is_lit { "lit" } else { "" }
}

pub fn table(lab: Lab, content: TextTable) -> AnyView {
    let TextTable {
        caption,
        head,
        rows,
        lit_column,
    } = content;
    let heading = |(column, name): (usize, &String)| {
        if name.is_empty() {
            cell("", String::new())
        } else {
            title(lit_if(Some(column) == lit_column), "col", text("", name))
        }
    };
    let mut lines = Vec::new();
    if !head.is_empty() {
        lines.push(line("head", head.iter().enumerate().map(heading).collect()));
    }
    lines.extend(rows.into_iter().map(|row| body_line(lab, row, lit_column)));
    // It may scroll sideways, so the keyboard must be able to reach it.
    let order = (head.len() > 3).then_some("0");
    view! {
        <div class="table" tabindex=order>
            <table>
                <caption>{caption}</caption>
                <tbody>{lines}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn body_line(lab: Lab, row: TableRow, lit_column: Option<usize>) -> AnyView {
    let name = match row.action {
        Some(action) => Button::new("row-title", &row.cells[0])
            .pressed(row.lit)
            .view(move || lab.act(action.clone())),
        None => text("", &row.cells[0]),
    };
    let mut cells = vec![title(row.ink.map_or("", Ink::css_class), "row", name)];
    let rest = row.cells.into_iter().enumerate().skip(1);
    cells.extend(rest.map(|(column, content)| cell(lit_if(Some(column) == lit_column), content)));
    line(lit_if(row.lit), cells)
}
