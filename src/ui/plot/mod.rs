//! The centre of the page: the equation, the plot's tools, the plot and the line under it.

pub mod equation;
mod foot;
mod gestures;
mod guides;
mod headline;
mod invitation;
mod keys;
mod reading;
mod toolbar;

use crate::scene::Part;
use crate::ui::controls::announcer::announcer;
use crate::ui::controls::axis_pickers::{has_axis_pickers, with_axis_pickers};
use crate::ui::controls::enlargeable::enlarge_button;
use crate::ui::controls::figure::FigureCanvas;
use crate::ui::controls::widgets::{classes, group, progress, region, when};
use crate::ui::platform::keyboard::is_keyboard_focus;
use crate::ui::store::{Enlarged, Lab, set_if_changed};
use crate::views::shown_cursor;
use gestures::Gestures;
use invitation::Invitation;
use leptos::prelude::*;
use reading::PointReader;
use std::rc::Rc;

/// A change is announced to screen readers once it has stood for this many milliseconds.
const SETTLED: f64 = 700.0;

/// `is_bare` tells whether the page was opened without a link.
pub fn plot_area(lab: Lab, is_bare: bool) -> AnyView {
    let pinned = vec![
        summary(lab),
        with_axis_pickers(lab, main_plot(lab)),
        headline::headline(lab),
        when(
            move || lab.chrome.narrow.get() && lab.enlarged() == Some(Enlarged::MainPlot),
            move || enlarge_button(lab, "the plot", Enlarged::MainPlot),
        ),
        progress("Computing", lab.results.progress),
        progress("Loading", lab.chrome.transfer),
    ];
    let toolbar = when(
        move || !lab.scene().hidden.contains(Part::Toolbar) && !lab.chrome.narrow.get(),
        move || toolbar::toolbar(lab),
    );
    group(
        "stage",
        vec![
            toolbar,
            region("pinned", "Plot", pinned),
            foot::foot(lab, Invitation::new(lab, is_bare)),
        ],
    )
}

fn main_plot(lab: Lab) -> AnyView {
    let results = lab.results;
    let has_pickers = Memo::new(move |_| has_axis_pickers(lab));
    let drawing = Memo::new(move |_| {
        let drawing = results.main_plot.get().map(|plot| {
            let cursor = lab.chrome.cursor.get();
            let cursor = cursor.and_then(|left| shown_cursor(&plot.study, Some(left)));
            let mut drawing = plot.drawing(&results.overlay.get(), cursor);
            // With several inputs, the axes are not simply the columns.
            if has_pickers.get() && !plot.study.scene.is_projected() {
                drawing.figure.make_mut().set_titled_outside(true);
            }
            drawing
        });
        let drawing = drawing.unwrap_or_default();
        results.drawing.set_value(drawing.clone());
        drawing
    });
    let canvas = FigureCanvas::new(lab, drawing.into());
    let reader = PointReader::new(lab, canvas);
    let gestures = Gestures::new(lab, canvas, reader);
    let (tooltip, spoken) = reader.views();
    let focused = move |event: web_sys::FocusEvent| {
        if is_keyboard_focus(&event) {
            keys::take_over(lab, reader);
        }
    };
    let blurred = move |_| {
        set_if_changed(lab.chrome.cursor, None);
        reader.read(None);
    };
    let class = move || {
        classes(
            &format!("plot {}", gestures.hover.get()),
            &[("behind", results.behind.get().plot)],
        )
    };
    view! {
        <div
            data-plot="fit"
            class=Signal::derive(class)
            role="application"
            tabindex="0"
            aria-label="Plot. Arrows move a cursor, Enter adds a point, comma and full stop choose one, Delete removes it. C plays the curve as sound, and R the residuals."
            on:pointerdown=move |event| gestures.down(&event)
            on:pointermove=move |event| gestures.moved(&event)
            on:pointerup=move |event| gestures.up(&event)
            on:pointercancel=move |event| gestures.up(&event)
            on:pointerleave=move |event| gestures.left(&event)
            on:wheel=move |event| gestures.wheel(&event)
            on:keydown=move |event| keys::key_down(lab, canvas, reader, &event)
            on:keyup=move |_| lab.document.end_drag()
            on:focus=focused
            on:blur=blurred
        >
            {canvas.view()}
            {guides::playhead(lab, canvas)}
            {guides::key_line(lab, canvas)}
            {tooltip}
            {spoken}
        </div>
    }
    .into_any()
}

fn summary(lab: Lab) -> AnyView {
    let results = lab.results;
    let track = move || {
        results.main_plot.track();
        results.overlay.track();
    };
    let sentence = move || {
        let plot = results.main_plot.get();
        plot.map_or(String::new(), |plot| plot.summary(&results.overlay.read()))
    };
    announcer(SETTLED, Box::new(track), Rc::new(sentence))
}
