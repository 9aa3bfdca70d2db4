//! Puts the page together.

use super::browser::{announce, listen, spawn};
use super::files::file_input;
use super::header::header;
use super::lab::{Lab, put};
use super::lesson::lesson_panel;
use super::menu::menu;
use super::models::model_card;
use super::plot::plot;
use super::scores::scores;
use super::shortcuts::listen_for_keys;
use super::tabs::{inspector, open_view};
use super::widgets::{Button, group, keyed, nothing, region, styled, when};
use super::{address, engine};
use crate::lessons::Lesson;
use crate::regression::Model;
use crate::scene::link::{self, Opened};
use crate::scene::{Named, Panel, Part, Scene};
use leptos::prelude::*;

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        announce("regression-lab-crashed");
    }));
    spawn(Box::pin(async {
        let opened = address::read(&address::fragment(), link::read, &Scene::default()).await;
        leptos::mount::mount_to_body(move || app(opened));
        // Effects run first, so the first scene is on the page when scripts hear that it is ready.
        super::browser::after(0.0, || announce("regression-lab-ready"));
    }));
}

fn app(Opened { scene, problems }: Opened) -> AnyView {
    let lab = Lab::new(scene.unwrap_or_default());
    let letters = RwSignal::new(true);
    let trying = RwSignal::new(false);
    lab.alert.set(problems.join(" "));
    follow_system(lab);
    engine::run(lab);
    address::follow(lab);
    listen_for_keys(lab, letters);

    let in_lesson = move || !lab.scene().lesson.is_empty();
    let shown = move |part: Part| !lab.scene().hidden.contains(part);
    let card = move |part: Part, model: Model| {
        when(
            move || shown(part) && !in_lesson(),
            move || model_card(lab, model),
        )
    };
    let side = vec![
        when(in_lesson, move || lesson_panel(lab, trying)),
        card(Part::Basis, Model::Basis),
        card(Part::Lwr, Model::Lwr),
        when(
            move || shown(Part::Scores) && !in_lesson(),
            move || scores(lab),
        ),
    ];
    // None, the whole inspector, or a lesson's one view.
    let inspected = move || match Lesson::open_in(&lab.scene()) {
        Some((_, step)) if step.shows_inspector() && trying.get() => 2 + lab.scene().panel as usize,
        Some(_) => 0,
        None => shown(Part::Inspector).into(),
    };
    let inspect = move |which: usize| match which {
        0 => nothing(),
        1 => inspector(lab),
        _ => region(
            "card inspector",
            "Inspector",
            vec![open_view(lab, Panel::ALL[which - 2])],
        ),
    };
    let class = move || {
        let flags = [
            (lab.presenting.get(), " presenting"),
            (in_lesson(), " in-lesson"),
            (!shown(Part::Scores), " no-scores"),
            (!shown(Part::Header), " no-header"),
        ];
        flags
            .into_iter()
            .filter(|flag| flag.0)
            .fold(String::from("lab"), |class, flag| class + flag.1)
    };
    let main = view! { <main>{vec![plot(lab), group("panels", vec![group("side", side), keyed(inspected, inspect)]), alert(lab), file_input(lab)]}</main> };
    styled(
        class,
        vec![header(lab), main.into_any(), menu(lab, letters)],
    )
}

fn alert(lab: Lab) -> AnyView {
    let message = Memo::new(move |_| {
        let problems = lab
            .stage
            .get()
            .map(|stage| stage.problems.clone())
            .unwrap_or_default();
        std::iter::once(lab.alert.get())
            .chain(problems)
            .collect::<Vec<_>>()
            .join(" ")
            .trim()
            .to_string()
    });
    let dismiss = move || {
        Button {
            name: Some("Dismiss"),
            ..Button::new("quiet symbol", "✕")
        }
        .view(move || lab.alert.set(String::new()))
    };
    let text = view! { <span role="alert">{Signal::<String>::from(message)}</span> }.into_any();
    styled(
        move || {
            if message.with(String::is_empty) {
                ""
            } else {
                "toast"
            }
            .into()
        },
        vec![
            text,
            when(move || !lab.alert.with(String::is_empty), dismiss),
        ],
    )
}

/// The colour scheme, and leaving full screen by the browser's own means.
fn follow_system(lab: Lab) {
    if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
        lab.dark.set(query.matches());
        listen(
            &query.clone(),
            "change",
            Box::new(move |_| put(lab.dark, query.matches())),
        );
    }
    listen(
        &document(),
        "fullscreenchange",
        Box::new(move |_| {
            put(
                lab.presenting,
                lab.presenting.get_untracked() && document().fullscreen_element().is_some(),
            )
        }),
    );
}
