//! Puts the page together.

use super::controls::widgets::{classes, group, keyed, nothing, region, styled, when};
use super::dialogs::menu::open_menu;
use super::layout::alert::alert;
use super::layout::header::header;
use super::layout::inspector::{inspector, open_view};
use super::layout::lesson::lesson_panel;
use super::layout::models::model_card;
use super::layout::scores::scores;
use super::platform::browser::{after, announce, listen, spawn};
use super::plot::plot_area;
use super::shortcuts::listen_for_keys;
use super::store::address::{self, Arrival};
use super::store::{Lab, engine, files, forget, set_if_changed};
use crate::data::roles::Role;
use crate::lessons::Lesson;
use crate::regression::ModelKind;
use crate::scene::{Panel, Part};
use leptos::prelude::*;
use strum::VariantArray;
use web_sys::{Event, HtmlInputElement};

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        announce("regression-lab-crashed");
    }));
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
    engine::run(lab);
    address::follow(lab, arrival);
    forget::answer_other_tabs(lab);
    files::listen_for_tables(lab);
    listen_for_keys(lab);

    let hides = move |part: Part| lab.scene().hidden.contains(part);
    let class = move || {
        let states = [
            ("presenting", lab.chrome.presenting.get()),
            ("in-lesson", lab.in_lesson()),
            ("no-scores", hides(Part::Scores)),
            ("no-header", hides(Part::Header)),
        ];
        classes("lab", &states)
    };
    let mut parts = vec![plot_area(lab), panels(lab), alert(lab)];
    parts.extend(Role::VARIANTS.iter().map(|&role| file_input(lab, role)));
    let main = view! { <main>{parts}</main> }.into_any();
    styled(class, vec![header(lab), main, open_menu(lab)])
}

/// How much of the inspector is on the page.
#[derive(Clone, Copy, PartialEq)]
enum Inspecting {
    Nothing,
    Everything,
    /// The view of a lesson's step.
    Only(Panel),
}

fn panels(lab: Lab) -> AnyView {
    let trying = RwSignal::new(false);
    let shows = move |part: Part| !lab.scene().hidden.contains(part) && !lab.in_lesson();
    let side = vec![
        when(move || lab.in_lesson(), move || lesson_panel(lab, trying)),
        when(
            move || shows(Part::BasisCard),
            move || model_card(lab, ModelKind::Basis),
        ),
        when(
            move || shows(Part::LocalCard),
            move || model_card(lab, ModelKind::Local),
        ),
        when(move || shows(Part::Scores), move || scores(lab)),
    ];
    let inspecting = move || match Lesson::open_in(&lab.document.workspace()) {
        Some((lesson, number)) if lesson.steps[number - 1].shows_inspector() && trying.get() => {
            Inspecting::Only(lab.scene().views.open)
        }
        None if shows(Part::Inspector) => Inspecting::Everything,
        Some(_) | None => Inspecting::Nothing,
    };
    let inspected = keyed(inspecting, move |inspecting| match inspecting {
        Inspecting::Nothing => nothing(),
        Inspecting::Everything => inspector(lab),
        Inspecting::Only(panel) => {
            region("card inspector", "Inspector", vec![open_view(lab, panel)])
        }
    });
    group("panels", vec![group("side", side), inspected])
}

fn file_input(lab: Lab, role: Role) -> AnyView {
    let chosen = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            spawn(files::read_file(lab, file, role));
        }
        input.set_value("");
    };
    view! { <input type="file" name=files::input_name(role) hidden on:change=chosen /> }.into_any()
}

/// The colour scheme, and leaving full screen by the browser's own means.
fn follow_system(lab: Lab) {
    let chrome = lab.chrome;
    if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
        chrome.dark.set(query.matches());
        listen(&query.clone(), "change", move |_| {
            set_if_changed(chrome.dark, query.matches())
        });
    }
    listen(&document(), "fullscreenchange", move |_| {
        if document().fullscreen_element().is_none() {
            set_if_changed(chrome.presenting, false);
        }
    });
}
