//! A readout over a figure. It is made of elements, so showing it never redraws the canvas, and
//! `style/readout.css` keeps it inside the figure, so nothing has to be measured.

use super::figure::FigureCanvas;
use super::widgets::{group, live, nothing, text};
use crate::plot::Point;
use crate::regression::Span;
use crate::ui::platform::browser::source;
use crate::views::{Callout, Pointer};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

/// On the side of its point that has more room. `by_finger` lifts it clear of a fingertip.
pub fn tooltip(
    canvas: FigureCanvas,
    callout: Memo<Option<Callout>>,
    by_finger: Signal<bool>,
) -> AnyView {
    live(move || {
        let Some(callout) = callout.get() else {
            return nothing();
        };
        let (width, height) = canvas.size.get();
        let (x, y) = callout.pixel;
        let side = if x > width / 2.0 { "left" } else { "right" };
        let lift = if by_finger.get() { "lifted" } else { "" };
        let (pointer, level) = match callout.pointer {
            Pointer::Ring => (placed("readout-ring", callout.pixel), ""),
            Pointer::Rule(down) => (rule("readout-rule", x, down), "hanging"),
        };
        let line = |(name, value): &(String, String)| {
            group(
                "readout-line",
                vec![text("readout-what", name), text("readout-value", value)],
            )
        };
        let mut lines = vec![text("readout-title", &callout.readout.title)];
        lines.extend(callout.readout.values.iter().map(line));
        let room = x.max(width - x);
        let style = format!("--x:{x:.1}px;--y:{y:.1}px;--room:{room:.1}px;--tall:{height}px");
        view! {
            {pointer}
            <div class=format!("readout {side} {lift} {level}") style=style aria-hidden="true">
                {lines}
            </div>
        }
        .into_any()
    })
}

/// An empty element that is centred on a pixel of the figure.
pub fn placed(class: &'static str, (x, y): Point) -> AnyView {
    shape(class, format!("left:{x:.1}px;top:{y:.1}px"))
}

/// A vertical line over the figure.
pub fn rule(class: &'static str, x: f64, down: Span) -> AnyView {
    let height = down.length();
    shape(
        class,
        format!("left:{x:.1}px;top:{}px;height:{height}px", down.low),
    )
}

fn shape(class: &'static str, style: String) -> AnyView {
    view! { <div class=class style=style></div> }.into_any()
}

/// Calls `dismiss` on Escape, and on a press that is not within `home`, for as long as the view lives.
pub fn on_dismissal(home: FigureCanvas, dismiss: impl Fn() + Copy + 'static) {
    let pressed = window_event_listener_untyped("pointerdown", move |event: Event| {
        if !source(&event, "[role=application]").is_some_and(|figure| home.is_within(&figure)) {
            dismiss();
        }
    });
    let escaped = window_event_listener_untyped("keydown", move |event: Event| {
        if event
            .dyn_ref::<KeyboardEvent>()
            .is_some_and(|event| event.key() == "Escape")
        {
            dismiss();
        }
    });
    on_cleanup(move || {
        pressed.remove();
        escaped.remove();
    });
}
