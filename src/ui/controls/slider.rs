//! A slider, with its label and its text box.
//!
//! A mouse and the keyboard work the range input as usual. A finger does not: Chromium moves the
//! thumb as soon as a scroll starts on the track, and iOS drags from the thumb alone. So the input's
//! own answer to a finger is ignored, and the value follows a tap or a sideways stroke.

use super::inputs::text_box;
use super::widgets::{classes, group, nothing, text};
use crate::plot::Point;
use crate::text::number::exact;
use crate::ui::store::{Drag, Lab};
use crate::views::Slider;
use leptos::prelude::*;
use std::cell::Cell;
use std::sync::Arc;
use web_sys::{Event, HtmlInputElement, KeyboardEvent, PointerEvent};

/// A finger that strays no further than this many pixels is tapping.
const SLACK: f64 = 8.0;
/// The thumb's width as a share of the input's height, as `style/controls.css` has it.
const THUMB: f64 = 0.68;

/// A box for more characters than this, such as a time, leaves no room for the track in its row.
const LONGEST_BESIDE_TRACK: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Finger {
    Absent,
    /// It came down here, and may yet tap, slide or scroll.
    Undecided(Point),
    Sliding,
    /// It has scrolled or lifted, but the input may not have heard the last of it.
    Done,
}

thread_local! {
    /// It outlives a slider's handlers, which are made anew for each value.
    static FINGER: Cell<Finger> = const { Cell::new(Finger::Absent) };
}

pub fn slider(lab: Lab, slider: Slider) -> AnyView {
    let slider = Arc::new(slider);
    let ends = slider.ends.map_or_else(nothing, |ends| {
        group("ends", ends.map(|end| text("", end)).into())
    });
    let typed = slider.clone();
    let number = text_box(
        lab,
        format!("{}, typed", slider.label),
        "number",
        slider.text(),
        Box::new(move |text| typed.read(text, &lab.scene_now())),
    );
    let characters = slider.longest_text();
    let class = classes(
        "slider",
        &[("long-value", characters > LONGEST_BESIDE_TRACK)],
    );
    let style = format!("--characters:{characters}");
    let parts = vec![
        text("label", &slider.label),
        number,
        range(lab, slider),
        ends,
    ];
    view! {
        <div class=class style=style>
            {parts}
        </div>
    }
    .into_any()
}

/// Applies the position that `input` holds.
fn apply(lab: Lab, slider: &Slider, input: &HtmlInputElement) {
    if let Some(action) = slider.at(input.value_as_number(), &lab.scene_now()) {
        lab.drag(Drag::Slider(slider.name), action);
    }
}

fn follow_finger(lab: Lab, slider: &Slider, event: &PointerEvent) {
    if event.pointer_type() != "touch" {
        return FINGER.set(Finger::Absent);
    }
    let at = (f64::from(event.client_x()), f64::from(event.client_y()));
    let slide = || {
        let input = event_target::<HtmlInputElement>(event);
        let track = input.get_bounding_client_rect();
        let thumb = THUMB * track.height();
        let fraction = (at.0 - track.left() - thumb / 2.0) / (track.width() - thumb);
        // The input keeps the position within its range, and on its steps.
        input.set_value(&exact(slider.positions.at(fraction)));
        apply(lab, slider, &input);
    };
    let next = match (event.type_().as_str(), FINGER.get()) {
        ("pointerdown", _) => Finger::Undecided(at),
        ("pointermove", Finger::Undecided(start)) => {
            let across = (at.0 - start.0).abs();
            let down = (at.1 - start.1).abs();
            match across.max(down) > SLACK {
                false => Finger::Undecided(start),
                true if across > down => Finger::Sliding,
                true => Finger::Done,
            }
        }
        ("pointermove", unchanged) => unchanged,
        ("pointerup", Finger::Undecided(_)) => {
            slide();
            Finger::Done
        }
        _ => Finger::Done,
    };
    FINGER.set(next);
    match next {
        Finger::Sliding => slide(),
        Finger::Done => lab.document.end_drag(),
        Finger::Absent | Finger::Undecided(_) => {}
    }
}

fn range(lab: Lab, slider: Arc<Slider>) -> AnyView {
    let dragged = slider.clone();
    let drag = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        if FINGER.get() == Finger::Absent {
            apply(lab, &dragged, &input);
        } else {
            input.set_value(&exact(dragged.position()));
        }
    };
    let touched = slider.clone();
    let touch = move |event: PointerEvent| follow_finger(lab, &touched, &event);
    let stepped = slider.clone();
    let step = move |event: KeyboardEvent| {
        let direction = match event.key().as_str() {
            "ArrowLeft" | "ArrowDown" => -1.0,
            "ArrowRight" | "ArrowUp" => 1.0,
            _ => return,
        };
        if let Some(action) = stepped.nudged(direction, &lab.scene_now()) {
            event.prevent_default();
            lab.act(action);
        }
    };
    let positions = slider.positions;
    let filled = (100.0 * positions.fraction(slider.position())) as u32;
    view! {
        <input
            type="range"
            name=slider.name
            aria-label=slider.label.clone()
            aria-valuetext=slider.text()
            min=exact(positions.low)
            max=exact(positions.high)
            step=exact(slider.step)
            style=format!("--filled:{filled}%")
            prop:value=exact(slider.position())
            on:input=drag
            on:change=move |_| lab.document.end_drag()
            on:keydown=step
            on:pointerdown=touch.clone()
            on:pointermove=touch.clone()
            on:pointerup=touch.clone()
            on:pointercancel=touch
            on:touchend=|_| FINGER.set(Finger::Absent)
            on:touchcancel=|_| FINGER.set(Finger::Absent)
        />
    }
    .into_any()
}
