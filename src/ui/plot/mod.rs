//! The centre of the page: the equation, the plot's tools, the plot and the line under it.

pub mod equation;
mod foot;
mod gestures;
mod headline;
mod invitation;
mod keys;
mod toolbar;

use crate::scene::Part;
use crate::ui::controls::enlargeable::enlarge_button;
use crate::ui::controls::figure::FigureCanvas;
use crate::ui::controls::widgets::{classes, group, progress, region, when};
use crate::ui::platform::browser::after;
use crate::ui::store::{Enlarged, Lab, set_if_changed};
use gestures::Gestures;
use invitation::Invitation;
use leptos::prelude::*;

/// A change is announced to screen readers once it has stood for this many milliseconds.
const SETTLED: f64 = 700.0;

/// `is_bare` tells whether the page was opened without a link.
pub fn plot_area(lab: Lab, is_bare: bool) -> AnyView {
    let pinned = vec![
        main_plot(lab),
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
            announcer(lab),
        ],
    )
}

fn main_plot(lab: Lab) -> AnyView {
    let results = lab.results;
    let drawing = Memo::new(move |_| {
        let plot = results.main_plot.get();
        let drawing =
            plot.map(|plot| plot.drawing(&results.overlay.get(), lab.chrome.cursor.get()));
        let drawing = drawing.unwrap_or_default();
        results.drawing.set_value(drawing.clone());
        drawing
    });
    let canvas = FigureCanvas::new(lab, drawing.into());
    let gestures = Gestures::new(lab, canvas);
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
            aria-label="Plot. Arrows move a cursor, Enter adds a point, comma and full stop choose one, Delete removes it."
            on:pointerdown=move |event| gestures.down(&event)
            on:pointermove=move |event| gestures.moved(&event)
            on:pointerup=move |event| gestures.up(&event)
            on:pointercancel=move |event| gestures.up(&event)
            on:wheel=move |event| gestures.wheel(&event)
            on:keydown=move |event| keys::key_down(lab, canvas, &event)
            on:keyup=move |_| lab.document.end_drag()
            on:blur=move |_| set_if_changed(lab.chrome.cursor, None)
        >
            {canvas.view()}
        </div>
    }
    .into_any()
}

fn announcer(lab: Lab) -> AnyView {
    let spoken = RwSignal::new(String::new());
    let changes = StoredValue::new(0u32);
    Effect::new(move || {
        let summary = lab
            .results
            .main_plot
            .get()
            .map(|plot| plot.summary(&lab.results.overlay.read()));
        let sentence = keys::whereabouts(lab) + &summary.unwrap_or_default();
        let change = changes.get_value() + 1;
        changes.set_value(change);
        after(SETTLED, move || {
            if changes.get_value() == change {
                set_if_changed(spoken, sentence);
            }
        });
    });
    view! {
        <div class="spoken" aria-live="polite">
            {Signal::<String>::from(spoken)}
        </div>
    }
    .into_any()
}
