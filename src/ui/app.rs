//! Puts the page together.

use super::controls::widgets::{classes, keyed, styled};
use super::dialogs::menu::open_menu;
use super::dialogs::reading::cancel_bar;
use super::layout::columns::{columns, lesson_columns};
use super::layout::header::header;
use super::layout::panes::panes;
use super::platform::browser::{after, announce, follow_media, listen, spawn};
use super::platform::eviction::ask_to_keep_storage;
use super::platform::keyboard::keep_focus;
use super::plot::plot_area;
use super::shortcuts::listen_for_keys;
use super::store::address::{self, Arrival};
use super::store::{Enlarged, Lab, engine, files, forget, set_if_changed, tracer};
use crate::data::roles::Role;
use crate::scene::Part;
use crate::views::{Subject, subject_of};
use leptos::prelude::*;
use strum::VariantArray;
use web_sys::{Event, HtmlInputElement};

/// Where the phone's layout applies. `style/tokens.css` enlarges the targets under the same query.
const NARROW: &str = "(width < 56rem), (height < 30rem)";

const BESIDE_THE_PLOT: [Part; 4] = [
    Part::BasisCard,
    Part::LocalCard,
    Part::Scores,
    Part::Inspector,
];

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        announce("regression-lab-crashed");
    }));
    ask_to_keep_storage();
    spawn(async {
        let arrival = Arrival::read().await;
        leptos::mount::mount_to_body(move || app(arrival));
        // Effects run first, so the first scene is on the page when scripts hear that it is ready.
        after(0.0, || announce("regression-lab-ready"));
    });
}

fn app(arrival: Arrival) -> AnyView {
    let lab = Lab::new(arrival.workspace());
    follow_system(lab);
    let is_bare = arrival.is_bare();
    engine::run(lab);
    address::follow(lab, arrival);
    forget::answer_other_tabs(lab);
    files::listen_for_tables(lab);
    listen_for_keys(lab);
    keep_focus();
    tracer::stop_on_changes(lab);

    let hides = move |part: Part| lab.scene().hidden.contains(part);
    let class = move || {
        let narrow = lab.chrome.narrow.get();
        let subject = subject_of(&lab.scene());
        let enlarged = lab.enlarged();
        let states = [
            ("narrow", narrow),
            ("wide", !narrow),
            ("half-stage", subject == Subject::HalfStage),
            ("about-the-plot", subject == Subject::MainPlot),
            ("plot-enlarged", enlarged == Some(Enlarged::MainPlot)),
            (
                "figure-enlarged",
                matches!(enlarged, Some(Enlarged::Figure(_) | Enlarged::Matrices)),
            ),
            (
                "side-by-side",
                enlarged.is_none() && !lab.in_lesson() && !hides(Part::Inspector),
            ),
            (
                "plot-alone",
                !lab.in_lesson() && BESIDE_THE_PLOT.into_iter().all(hides),
            ),
            ("has-menu", lab.chrome.menu.get().is_some()),
            ("presenting", lab.chrome.presenting.get()),
            ("in-lesson", lab.in_lesson()),
            ("no-scores", hides(Part::Scores)),
            ("no-header", hides(Part::Header)),
        ];
        classes("lab", &states)
    };
    let mut parts = vec![plot_area(lab, is_bare), panels(lab)];
    parts.extend(Role::VARIANTS.iter().map(|&role| file_input(lab, role)));
    let main = view! { <main>{parts}</main> }.into_any();
    styled(
        class,
        vec![header(lab), main, open_menu(lab), cancel_bar(lab)],
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    Columns,
    Panes,
    /// The same at any width, so that turning a tablet loses no answer.
    Lesson,
}

/// Everything beside or under the plot.
fn panels(lab: Lab) -> AnyView {
    let arrangement = move || match (lab.in_lesson(), lab.chrome.narrow.get()) {
        (true, _) => Arrangement::Lesson,
        (false, true) => Arrangement::Panes,
        (false, false) => Arrangement::Columns,
    };
    keyed(arrangement, move |arrangement| match arrangement {
        Arrangement::Columns => columns(lab),
        Arrangement::Panes => panes(lab),
        Arrangement::Lesson => lesson_columns(lab),
    })
}

fn file_input(lab: Lab, role: Role) -> AnyView {
    let chosen = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        if let Some(chosen) = input.files() {
            files::open_first(lab, &chosen, role);
        }
        input.set_value("");
    };
    view! { <input type="file" name=files::input_name(role) hidden on:change=chosen /> }.into_any()
}

/// The colour scheme, the window's shape, and leaving full screen by the browser's own means.
fn follow_system(lab: Lab) {
    let chrome = lab.chrome;
    follow_media("(prefers-color-scheme: dark)", move |dark| {
        set_if_changed(chrome.dark, dark)
    });
    follow_media(NARROW, move |narrow| set_if_changed(chrome.narrow, narrow));
    listen(&document(), "fullscreenchange", move |_| {
        if document().fullscreen_element().is_none() {
            set_if_changed(chrome.presenting, false);
        }
    });
}
