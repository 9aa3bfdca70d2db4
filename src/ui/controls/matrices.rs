//! Equations between matrices. Each matrix is one stop for the keyboard, whose arrows press its
//! entries in turn.

use super::heat_map::{heat_map, scale};
use super::phrases::spaced;
use super::scroller::scroller;
use super::widgets::{classes, group, keyed, live, nothing, text};
use crate::text::number::{ELLIPSIS, grouped};
use crate::ui::store::Lab;
use crate::views::{Entries, Matrix, MatrixCell, MatrixEquation, MatrixEquations};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

/// The type changes size only in steps of this many digits, so that it holds still during a drag.
const WIDTH_STEP: f64 = 2.0;
const ROW_GAP: &str = "⋮";

pub fn matrices(lab: Lab, content: Memo<MatrixEquations>) -> AnyView {
    let equations = keyed(
        move || content.read().equations.len(),
        move |count| {
            let equations = (0..count).map(|position| equation(lab, content, position));
            Vec::from_iter(equations).into_any()
        },
    );
    let size = move || {
        let digits = (content.read().width_in_digits() / WIDTH_STEP).ceil() * WIDTH_STEP;
        format!("--digits:{}", digits.max(WIDTH_STEP))
    };
    let working = live(move || match &content.read().working {
        Some(working) => vec![
            text("place", &working.place),
            group("sum", vec![spaced(working.phrases.iter())]),
        ]
        .into_any(),
        None => text("aside", "Press an entry to see its sum."),
    });
    view! {
        <div class="matrices" style=Signal::derive(size)>
            {equations}
            <div class="working" aria-live="polite" aria-atomic="true">
                {working}
            </div>
        </div>
    }
    .into_any()
}

fn equation(lab: Lab, content: Memo<MatrixEquations>, position: usize) -> AnyView {
    let equation = Memo::new(move |_| content.read().equations.get(position).cloned());
    let matrix = |part: usize| {
        let matrix = Memo::new(move |_| Some(equation.read().as_ref()?.matrices()[part].clone()));
        named_matrix(lab, matrix, format!("entry-{position}-{part}"))
    };
    let of_equation = move |render: fn(&MatrixEquation) -> AnyView| {
        live(move || equation.read().as_ref().map_or_else(nothing, render))
    };
    let relation = of_equation(|equation| text("relation", equation.relation.sign()));
    let scales = of_equation(|equation| {
        group(
            "scales",
            equation.matrices().into_iter().filter_map(scale).collect(),
        )
    });
    let parts = vec![
        matrix(0),
        matrix(1),
        group("result", vec![relation, matrix(2)]),
    ];
    group("", vec![scroller(group("matrix-equation", parts)), scales])
}

fn named_matrix(lab: Lab, matrix: Memo<Option<Matrix>>, id: String) -> AnyView {
    let is_heat = move || {
        let matrix = matrix.read();
        matrix
            .as_ref()
            .is_some_and(|matrix| matches!(matrix.entries, Entries::Heat(_)))
    };
    let entries = keyed(is_heat, move |is_heat| {
        let keys = move |event: KeyboardEvent| key_down(lab, matrix, &event);
        if is_heat {
            return heat_map(lab, matrix, keys);
        }
        let id = id.clone();
        live(move || match &*matrix.read() {
            Some(shown) => written(lab, matrix, shown, &id),
            None => nothing(),
        })
    });
    let name = live(move || {
        let name = |matrix: &Matrix| {
            let shape = matrix.shape();
            view! {
                <div class="matrix-name" aria-hidden="true" style=labels(matrix)>
                    <span>{matrix.name}</span>
                    " "
                    <span>{shape}</span>
                </div>
            }
            .into_any()
        };
        matrix.read().as_ref().map_or_else(nothing, name)
    });
    group("matrix", vec![entries, name])
}

/// The room for the row numbers, which stand outside the brackets.
fn labels(matrix: &Matrix) -> String {
    match matrix.label_digits() {
        0 => String::new(),
        digits => format!("--labels:{}ch", digits + 1),
    }
}

fn key_down(lab: Lab, matrix: Memo<Option<Matrix>>, event: &KeyboardEvent) {
    if event.alt_key() || event.ctrl_key() || event.meta_key() {
        return;
    }
    let action = matrix.with_untracked(|matrix| {
        let matrix = matrix.as_ref()?;
        match event.key().as_str() {
            "ArrowUp" => matrix.step(-1, 0),
            "ArrowDown" => matrix.step(1, 0),
            "ArrowLeft" => matrix.step(0, -1),
            "ArrowRight" => matrix.step(0, 1),
            "Home" => matrix.step(0, isize::MIN),
            "End" => matrix.step(0, isize::MAX),
            "Enter" | " " => matrix.toggle(matrix.cursor()),
            _ => None,
        }
    });
    if let Some(action) = action {
        event.prevent_default();
        lab.act(action);
    }
}

fn written(lab: Lab, source: Memo<Option<Matrix>>, matrix: &Matrix, id: &str) -> AnyView {
    let Entries::Written(rows) = &matrix.entries else {
        return nothing();
    };
    let has_labels = matrix.label_digits() > 0;
    let cell_id = |cell: MatrixCell| format!("{id}-{}-{}", cell.line, cell.column);
    let cursor = matrix.cursor();
    let mut lines = Vec::new();
    if !matrix.column_names.is_empty() {
        let corner = has_labels.then(|| heading("col", text("spoken", "Point")));
        let names = matrix
            .column_names
            .iter()
            .map(|name| heading("col", text("", name)));
        lines.push(line("names", corner.into_iter().chain(names).collect()));
    }
    let mut next = 0;
    for (position, (row, texts)) in matrix.rows.iter().zip(rows).enumerate() {
        if row.index > next {
            lines.push(gap(matrix));
        }
        next = row.index + 1;
        let label = has_labels.then(|| heading("row", text("", &grouped(row.index + 1))));
        let entry = |(column, content): (usize, &String)| {
            let cell = MatrixCell {
                line: position,
                column,
            };
            let is_lit = row.lit || matrix.lit_column == Some(column);
            let class = classes("", &[("lit", is_lit), ("cursor", cell == cursor)]);
            let press = move |_| {
                let action = source.with_untracked(|matrix| matrix.as_ref()?.toggle(cell));
                action.into_iter().for_each(|action| lab.act(action));
            };
            view! {
                <td
                    id=cell_id(cell)
                    class=class
                    aria-selected=(matrix.pressed == Some(cell)).to_string()
                    on:click=press
                >
                    {numeral(content)}
                </td>
            }
            .into_any()
        };
        let cells = label.into_iter().chain(texts.iter().enumerate().map(entry));
        lines.push(line("", cells.collect()));
    }
    let class = classes("brackets", &[("headed", !matrix.column_names.is_empty())]);
    view! {
        <div class=class style=labels(matrix)>
            <table
                role="grid"
                tabindex="0"
                aria-label=format!("{}, {}", matrix.name, matrix.shape())
                aria-activedescendant=cell_id(cursor)
                on:keydown=move |event| key_down(lab, source, &event)
            >
                <tbody>{lines}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Its ellipsis is set narrow, since most entries have one.
fn numeral(content: &str) -> AnyView {
    let (digits, power) = content.split_once(ELLIPSIS).unwrap_or((content, ""));
    let cut = if content.contains(ELLIPSIS) {
        ELLIPSIS.to_string()
    } else {
        String::new()
    };
    vec![text("", digits), text("cut", &cut), text("", power)].into_any()
}

/// Stands for the rows that are left out.
fn gap(matrix: &Matrix) -> AnyView {
    let cell = |content: &'static str| view! { <td>{content}</td> }.into_any();
    let corner = (matrix.label_digits() > 0).then(|| cell(""));
    let cells = corner
        .into_iter()
        .chain((0..matrix.width).map(|_| cell(ROW_GAP)));
    line("gap", cells.collect())
}

fn heading(scope: &'static str, content: AnyView) -> AnyView {
    view! { <th scope=scope>{content}</th> }.into_any()
}

fn line(class: &'static str, cells: Vec<AnyView>) -> AnyView {
    view! { <tr class=class>{cells}</tr> }.into_any()
}
