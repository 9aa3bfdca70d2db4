//! A figure of an inspector view: a canvas that reads out its values.

use super::figure::FigureCanvas;
use crate::ui::store::Lab;
use crate::views::Drawing;
use leptos::prelude::*;

pub fn chart(lab: Lab, drawing: Signal<Drawing>) -> AnyView {
    let canvas = FigureCanvas::new(lab, drawing);
    view! { <div class="chart">{canvas.view()}</div> }.into_any()
}
