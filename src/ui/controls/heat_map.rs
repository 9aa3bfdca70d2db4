//! A large matrix as a canvas with one pixel for each entry, which the style sheet enlarges.

use super::widgets::{group, live, text};
use crate::text::number::grouped;
use crate::ui::store::Lab;
use crate::views::{Entries, HeatMap, Matrix, MatrixCell};
use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, KeyboardEvent, MouseEvent};

pub fn heat_map(
    lab: Lab,
    matrix: Memo<Option<Matrix>>,
    keys: impl Fn(KeyboardEvent) + 'static,
) -> AnyView {
    let canvas = NodeRef::<Canvas>::new();
    Effect::new(move |_| {
        let dark = lab.chrome.dark.get();
        match &matrix.read().as_ref()?.entries {
            Entries::Heat(heat) => paint(&canvas.get()?, heat, dark),
            Entries::Written(_) => None,
        }
    });
    let press = move |event: MouseEvent| {
        let action = matrix.with_untracked(|matrix| {
            let matrix = matrix.as_ref()?;
            matrix.toggle(cell_at(matrix, &canvas.get_untracked()?, &event))
        });
        action.into_iter().for_each(|action| lab.act(action));
    };
    let of_matrix = move |text: fn(&Matrix) -> String| {
        Signal::derive(move || matrix.read().as_ref().map(text).unwrap_or_default())
    };
    let frames = live(move || matrix.read().as_ref().map(frames).into_any());
    view! {
        <div class="brackets">
            <div
                class=of_matrix(|matrix| {
                    if matrix.width == 1 { "heat strip" } else { "heat" }.into()
                })
                role="application"
                aria-roledescription="heat map"
                aria-label=of_matrix(|matrix| {
                    format!("{}, {}. Arrows choose an entry.", matrix.name, matrix.shape())
                })
                tabindex="0"
                style=of_matrix(|matrix| {
                    format!("--lines:{};--columns:{}", matrix.rows.len(), matrix.width)
                })
                on:click=press
                on:keydown=keys
            >
                <canvas node_ref=canvas aria-hidden="true"></canvas>
                {frames}
            </div>
        </div>
    }
    .into_any()
}

fn paint(canvas: &HtmlCanvasElement, heat: &HeatMap, dark: bool) -> Option<()> {
    let pixels = heat.rgba(dark);
    let image = ImageData::new_with_u8_clamped_array(Clamped(&pixels), heat.width as u32).ok()?;
    canvas.set_width(image.width());
    canvas.set_height(image.height());
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.put_image_data(&image, 0.0, 0.0).ok()
}

fn cell_at(matrix: &Matrix, canvas: &HtmlCanvasElement, event: &MouseEvent) -> MatrixCell {
    let place = canvas.get_bounding_client_rect();
    let index = |share: f64, count: usize| ((share * count as f64) as usize).min(count - 1);
    let down = (f64::from(event.client_y()) - place.top()) / place.height();
    let across = (f64::from(event.client_x()) - place.left()) / place.width();
    MatrixCell {
        line: index(down, matrix.rows.len()),
        column: index(across, matrix.width),
    }
}

/// Around the lit row, the lit column and the pressed entry.
fn frames(matrix: &Matrix) -> Vec<AnyView> {
    let frame = |class: &'static str, line: usize, column: usize| {
        let place = format!("--line-number:{line};--column:{column}");
        view! { <div class=class style=place></div> }.into_any()
    };
    let lit_line = matrix.rows.iter().position(|row| row.lit);
    let frames = [
        lit_line.map(|line| frame("lit-row", line, 0)),
        matrix
            .lit_column
            .map(|column| frame("lit-column", 0, column)),
        matrix
            .pressed
            .map(|cell| frame("pressed", cell.line, cell.column)),
    ];
    frames.into_iter().flatten().collect()
}

/// What the colours of a matrix mean, if it is a heat map.
pub fn scale(matrix: &Matrix) -> Option<AnyView> {
    let Entries::Heat(heat) = &matrix.entries else {
        return None;
    };
    let [low, high] = heat.ends();
    let mut remarks = heat.remarks();
    if matrix.rows.len() < matrix.height && matrix.width > 1 {
        remarks.push(format!(
            "{} of {} rows",
            matrix.rows.len(),
            grouped(matrix.height)
        ));
    }
    let mut parts = vec![
        text("scale-name", matrix.name),
        text("", &low),
        text("ramp", ""),
        text("spoken", " to "),
        text("", &high),
    ];
    if !remarks.is_empty() {
        parts.push(text("", &format!("({})", remarks.join("; "))));
    }
    Some(group("scale", parts))
}
