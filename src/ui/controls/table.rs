//! A table of text.

use super::scroller::scroller;
use super::widgets::{Button, live, nothing, text};
use crate::plot::Ink;
use crate::text::number::Numeral;
use crate::ui::store::Lab;
use crate::views::{TableRow, TextTable};
use leptos::prelude::*;

fn cell(content: String) -> AnyView {
    view! { <td>{content}</td> }.into_any()
}

/// A shortened number is a button, which swaps it for its full value and back.
fn numeral(Numeral { shown, full }: Numeral) -> AnyView {
    let Some(full) = full else {
        return cell(shown);
    };
    let is_open = RwSignal::new(false);
    let switch = live(move || {
        Button::new("shortened", if is_open.get() { &full } else { &shown })
            .expanded(is_open.get())
            .view(move || is_open.update(|is_open| *is_open ^= true))
    });
    view! { <td>{switch}</td> }.into_any()
}

/// A heading that puts its `meaning` under the table, or takes it away again.
fn explaining(
    name: String,
    meaning: &'static str,
    asked: RwSignal<Option<&'static str>>,
) -> AnyView {
    live(move || {
        let is_open = asked.get() == Some(meaning);
        Button::new("explains", &name)
            .expanded(is_open)
            .view(move || asked.set((!is_open).then_some(meaning)))
    })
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

pub fn table(lab: Lab, content: TextTable) -> AnyView {
    let TextTable {
        caption,
        head,
        meanings,
        rows,
    } = content;
    let asked = RwSignal::new(None);
    let heading = |(column, name): (usize, &String)| {
        if name.is_empty() {
            cell(String::new())
        } else if let Some(&meaning) = meanings.get(column) {
            title("", "col", explaining(name.clone(), meaning, asked))
        } else {
            title("", "col", text("", name))
        }
    };
    let mut lines = Vec::new();
    if !head.is_empty() {
        lines.push(line("head", head.iter().enumerate().map(heading).collect()));
    }
    lines.extend(rows.into_iter().map(|row| body_line(lab, row)));
    let name = (!caption.is_empty()).then(|| caption.clone());
    let table = view! {
        <table aria-label=name>
            <tbody>{lines}</tbody>
        </table>
    };
    let is_explained = !meanings.is_empty();
    let meaning = is_explained.then(|| {
        view! {
            <p class="meaning" aria-live="polite">
                {live(move || asked.get().map_or_else(nothing, |meaning| text("", meaning)))}
            </p>
        }
    });
    let class = if is_explained {
        "table explained"
    } else {
        "table"
    };
    // The caption stays outside the scroller, where it wraps to the width in sight.
    view! {
        <div class=class>
            <span class="caption" aria-hidden="true">
                {caption}
            </span>
            {scroller(table.into_any())}
            {meaning}
        </div>
    }
    .into_any()
}

fn body_line(lab: Lab, row: TableRow) -> AnyView {
    let name = match row.action.clone() {
        Some(action) => Button::new("row-title", &row.cells[0])
            .pressed(row.lit)
            .view(move || lab.act(action.clone())),
        None => text("", &row.cells[0]),
    };
    let mut cells = vec![title(row.ink.map_or("", Ink::css_class), "row", name)];
    let value = |column| numeral(row.numeral(column));
    cells.extend((1..row.cells.len()).map(value));
    line(if row.lit { "lit" } else { "" }, cells)
}
