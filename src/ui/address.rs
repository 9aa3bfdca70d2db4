//! Keeps the address bar and the scene in step.

use super::browser::{after, listen, now, spawn};
use super::lab::Lab;
use super::shelf;
use crate::lessons::Lesson;
use crate::limits;
use crate::scene::Scene;
use crate::scene::link::{self, Audience, Opened, Shelf};
use leptos::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

/// Safari throws after 100 writes in 10 seconds. A few may come at once; after that, two a second.
const BURST: f64 = 20.0;
const INTERVAL: f64 = 500.0;

pub type Reader = fn(&str, Shelf) -> Opened;

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Reads a link or a scene file, with the stored tables that it names. `own` is the scene to come
/// back to, if it only names a lesson.
pub async fn read(text: &str, reader: Reader, own: &Scene) -> Opened {
    let mut tables = Vec::new();
    for fingerprint in link::stored_tables(text) {
        if !tables.iter().any(|(known, _)| *known == fingerprint) {
            tables.push((fingerprint, shelf::fetch(fingerprint).await));
        }
    }
    let mut opened = reader(text, &|wanted| {
        tables.iter().find(|(known, _)| *known == wanted)?.1.clone()
    });
    if let Some(scene) = opened
        .scene
        .as_mut()
        .filter(|scene| !scene.lesson.is_empty())
    {
        match Lesson::open_in(scene) {
            Some((lesson, _)) if scene.own.is_none() => {
                *scene = lesson.enter(scene.lesson_step.min(lesson.steps.len()), own)
            }
            Some((lesson, _)) => scene.lesson_step = scene.lesson_step.min(lesson.steps.len()),
            None => {
                *scene = crate::lessons::leave(scene);
                opened.problems.push(
                    "The “lesson” that this link names is not in this version of the lab.".into(),
                );
            }
        }
    }
    opened
}

/// Opens a link or a scene file as one undo step.
pub async fn open(lab: Lab, text: String, reader: Reader) {
    let Opened { scene, problems } = read(&text, reader, &lab.now()).await;
    scene.into_iter().for_each(|scene| lab.replace(scene));
    lab.alert.set(problems.join(" "));
}

#[derive(Default)]
struct Writer {
    /// The time until which earlier writes count against the limit.
    busy_until: f64,
    timer_set: bool,
    pointer_down: bool,
    unwritten: bool,
}

pub fn follow(lab: Lab) {
    let writer = Rc::new(RefCell::new(Writer::default()));
    listen(
        &window(),
        "hashchange",
        Box::new(move |_| spawn(Box::pin(open(lab, fragment(), link::read)))),
    );
    // A native menu swallows the release of the pointer, so a change or a key counts as one too.
    for name in [
        "pointerdown",
        "pointerup",
        "pointercancel",
        "change",
        "keydown",
    ] {
        let writer = writer.clone();
        let track = move |_| {
            writer.borrow_mut().pointer_down = name == "pointerdown";
            write_when_due(lab, &writer);
        };
        listen(&window(), name, Box::new(track));
    }
    // The address that the page was opened with stays as it is until something changes.
    Effect::new(move |earlier: Option<()>| {
        lab.study.track();
        shelf::keep(lab);
        writer.borrow_mut().unwritten = earlier.is_some();
        write_when_due(lab, &writer);
    });
}

fn write_when_due(lab: Lab, shared: &Rc<RefCell<Writer>>) {
    let mut writer = shared.borrow_mut();
    // A long link would cost a drag some frames, so it waits until the pointer lifts.
    if !writer.unwritten || writer.pointer_down {
        return;
    }
    let wait = writer.busy_until - BURST * INTERVAL - now();
    if wait <= 0.0 {
        writer.busy_until = writer.busy_until.max(now()) + INTERVAL;
        writer.unwritten = false;
        write(lab);
    } else if !std::mem::replace(&mut writer.timer_set, true) {
        let shared = shared.clone();
        after(wait + 1.0, move || {
            shared.borrow_mut().timer_set = false;
            write_when_due(lab, &shared);
        });
    }
}

fn write(lab: Lab) {
    let text = link::write(&lab.now(), Audience::AddressBar);
    if text.len() >= limits::LINK_BYTES {
        return lab.alert.set("This scene is too long for a link, so a reload will not restore it. To keep it, save the scene from Share.".into());
    }
    // A sandboxed frame may refuse; Share still works there.
    window()
        .history()
        .and_then(|history| {
            history.replace_state_with_url(
                &wasm_bindgen::JsValue::NULL,
                "",
                Some(&format!("#{text}")),
            )
        })
        .ok();
}
