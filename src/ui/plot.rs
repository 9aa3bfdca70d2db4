//! The centre of the page: the equation, the plot's tools, the plot and the line under it.

use super::browser::after;
use super::commands::run;
use super::figure::Surface;
use super::gestures::Gestures;
use super::lab::{Lab, Menu, put};
use super::plot_keys::{key_down, whereabouts};
use super::scores::headline;
use super::widgets::{
    Button, button, group, keyed, live, nothing, progress, region, styled, text, when,
};
use crate::export::Notation;
use crate::lessons::Lesson;
use crate::regression::Model;
use crate::scene::{Action, Part, Pen, keys};
use crate::views::{Command, Export};
use leptos::prelude::*;

/// A change is announced to screen readers once it has stood for this many milliseconds.
const SETTLED: f64 = 700.0;

pub fn plot(lab: Lab) -> AnyView {
    let drawing = Memo::new(move |_| {
        let drawing = lab
            .stage
            .get()
            .map(|stage| stage.drawing(&lab.overlay.get(), lab.cursor.get()))
            .unwrap_or_default();
        lab.drawing.set_value(drawing.clone());
        drawing
    });
    let surface = Surface::new(lab, drawing.into());
    let gestures = Gestures::new(lab, surface);
    let canvas = view! {
        <div
            data-plot="fit"
            class=Signal::derive(move || format!("plot {} {}", gestures.hover.get(), if lab.behind.get().stage { "behind" } else { "" }))
            role="application"
            tabindex="0"
            aria-label="Plot. Arrows move a cursor, Enter adds a point, comma and full stop choose one, Delete removes it."
            on:pointerdown=move |event| gestures.down(event)
            on:pointermove=move |event| gestures.moved(event)
            on:pointerup=move |event| gestures.up(event)
            on:pointercancel=move |event| gestures.up(event)
            on:wheel=move |event| gestures.wheel(event)
            on:keydown=move |event| key_down(lab, surface, event)
            on:keyup=move |_| lab.end_gesture()
            on:blur=move |_| put(lab.cursor, None)
        >
            {surface.view()}
        </div>
    };
    let pinned = region(
        "pinned",
        "Plot",
        vec![
            canvas.into_any(),
            headline(lab),
            progress("Computing", lab.progress),
            progress("Loading", lab.transfer),
        ],
    );
    let toolbar = when(
        move || !lab.scene().hidden.contains(Part::Toolbar),
        move || group("toolbar", vec![equation(lab), tools(lab)]),
    );
    group("stage", vec![toolbar, pinned, foot(lab), announcer(lab)])
}

fn equation(lab: Lab) -> AnyView {
    let open = RwSignal::new(false);
    let written = move |full: usize| {
        lab.stage
            .get()
            .map(|stage| stage.equation[full].clone())
            .unwrap_or_default()
    };
    let brief = live(move || match written(0) {
        brief if brief.is_empty() => text("equation", ""),
        brief => Button {
            expanded: Some(open.get()),
            ..Button::new("equation", &brief)
        }
        .view(move || open.update(|open| *open ^= true)),
    });
    let full = move || {
        let copy = move |label: &str, notation| {
            button("", label, move || {
                run(lab, &Command::Export(Export::Equation(notation)))
            })
        };
        let copies = when(
            move || lab.scene().settings.model == Model::Basis,
            move || {
                group(
                    "buttons",
                    vec![
                        copy("Copy as text", Notation::Text),
                        copy("Copy as LaTeX", Notation::Latex),
                    ],
                )
            },
        );
        group(
            "full-equation card stack",
            vec![live(move || text("formula", &written(1))), copies],
        )
    };
    styled(
        move || {
            if lab.behind.get().stage {
                "equations behind"
            } else {
                "equations"
            }
            .into()
        },
        vec![
            brief,
            when(move || open.get() && !written(0).is_empty(), full),
        ],
    )
}

fn tools(lab: Lab) -> AnyView {
    let act = move |label: &str, action: Action| button("quiet", label, move || lab.act(&action));
    let render = move |mode: usize| {
        let layers = live(move || {
            Button {
                expanded: Some(lab.menu.get() == Some(Menu::Layers)),
                ..Button::new("quiet opens", "Layers")
            }
            .view(move || lab.open(Menu::Layers))
        });
        group(
            "tools",
            match mode {
                0 => vec![
                    layers,
                    act("Pin fit", Action::Pin),
                    act("Fit view", Action::FitView),
                    act("Clear", Action::Clear),
                ],
                1 => vec![layers, act("Pin fit", Action::Pin)],
                _ => vec![act("Fit view", Action::FitView)],
            },
        )
    };
    keyed(
        move || {
            if Lesson::open_in(&lab.scene()).is_some() {
                2
            } else {
                lab.scene().has_several_inputs().into()
            }
        },
        render,
    )
}

/// Notes on the fit if there are any, and otherwise how to use the plot.
fn foot(lab: Lab) -> AnyView {
    let notes = Memo::new(move |_| {
        let mut notes = lab
            .stage
            .get()
            .map(|stage| stage.notes.clone())
            .unwrap_or_default();
        notes.extend(Some(lab.notice.get()).filter(|notice| !notice.is_empty()));
        notes.reverse();
        notes.join(" ")
    });
    let instruction = move || {
        let scene = lab.scene();
        match scene.pen() {
            Some(Pen::Guess) => "Drag across the plot to draw your guess.",
            Some(Pen::Truth) => {
                "Drag across the plot to draw the true curve. The points follow it."
            }
            _ if !scene.lesson.is_empty() || scene.is_discarded() => "",
            _ if scene.has_several_inputs() => {
                "Layers chooses what this plot shows. Edit points in the Data tab."
            }
            _ if scene.locked => "The data is locked.",
            _ if lab.study.get().points().is_empty() => "Click or tap to add a point.",
            _ if !notes.with(String::is_empty) => "",
            _ => "Click or tap to add a point. Drag it to move it, or select it to delete it.",
        }
    };
    let offer = move || {
        let scene = lab.scene();
        let editable = scene.selected.is_some() && !scene.locked;
        [
            scene.pen() == Some(Pen::Truth),
            scene.hide_fit || scene.hide_scores,
            editable,
        ]
        .iter()
        .position(|&offered| offered)
        .unwrap_or(3)
    };
    let offered = move |offer: usize| match offer {
        0 => button("main", "Done drawing", move || lab.toggle(&keys::DRAWING)),
        1 => button("main", "Reveal", move || {
            lab.apply("hide_fit=0&hide_scores=0")
        }),
        2 => button("", "Delete point", move || {
            lab.now()
                .selected
                .into_iter()
                .for_each(|row| lab.act(&Action::Remove(row)))
        }),
        _ => nothing(),
    };
    let status = view! { <span role="status">{Signal::<String>::from(notes)}</span> }.into_any();
    let instruction = Memo::new(move |_| instruction());
    region(
        "foot",
        "Notes",
        vec![
            group(
                "notes",
                vec![status, live(move || text("instruction", instruction.get()))],
            ),
            keyed(offer, offered),
        ],
    )
}

fn announcer(lab: Lab) -> AnyView {
    let spoken = RwSignal::new(String::new());
    let changes = StoredValue::new(0u32);
    Effect::new(move || {
        let sentence = whereabouts(lab)
            + &lab
                .stage
                .get()
                .map(|stage| stage.summary.clone())
                .unwrap_or_default();
        let change = changes.get_value() + 1;
        changes.set_value(change);
        after(SETTLED, move || {
            if changes.get_value() == change {
                put(spoken, sentence);
            }
        });
    });
    view! { <div class="spoken" aria-live="polite">{Signal::<String>::from(spoken)}</div> }
        .into_any()
}
