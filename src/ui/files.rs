//! Tables and scenes from a file, a drop or the clipboard.

use super::browser::{find, in_slices, is_typing, listen, settled, spawn};
use super::lab::{Lab, put};
use crate::data::dataset::Dataset;
use crate::import::{self, Answers, Imported, Refusal};
use crate::limits;
use crate::scene::{Action, link};
use crate::views::{Blocks, Command, Item};
use leptos::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Event, File, FileReader, HtmlInputElement};

thread_local! {
    /// Whether the file being chosen is to be the test set.
    static AS_TEST: Cell<bool> = const { Cell::new(false) };
    /// Counts imports, so that a newer one stops an older one.
    static LATEST: Cell<u32> = const { Cell::new(0) };
    /// The text that a question is open about, and whether it is the test set.
    static WAITING: RefCell<Option<(Rc<str>, bool)>> = const { RefCell::new(None) };
}

/// The file input, and the listeners for drops and pastes anywhere on the page.
pub fn file_input(lab: Lab) -> AnyView {
    listen(
        &window(),
        "dragover",
        Box::new(|event| event.prevent_default()),
    );
    let drop = move |event: Event| {
        if let Some(file) = event
            .unchecked_ref::<DragEvent>()
            .data_transfer()
            .and_then(|data| data.files()?.get(0))
        {
            event.prevent_default();
            spawn(Box::pin(read(lab, file, false)));
        }
    };
    listen(&window(), "drop", Box::new(drop));
    let paste = move |event: Event| {
        let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else {
            return;
        };
        let text = data.get_data("text/plain").unwrap_or_default();
        // One value pasted into a box is typing; several rows are a table wherever they land.
        if text.trim().contains(['\n', '\r']) || (!is_typing(&event) && !text.trim().is_empty()) {
            event.prevent_default();
            spawn(Box::pin(load(lab, text.into(), Answers::default(), false)));
        } else if let Some(file) = data.files().and_then(|files| files.get(0)) {
            spawn(Box::pin(read(lab, file, false)));
        }
    };
    listen(&window(), "paste", Box::new(paste));
    let chosen = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            spawn(Box::pin(read(lab, file, AS_TEST.take())));
        }
        input.set_value("");
    };
    view! { <input type="file" name="file" hidden on:change=chosen /> }.into_any()
}

pub fn choose(as_test: bool) {
    AS_TEST.set(as_test);
    find("[name=file]").inspect(|input| input.click());
}

pub fn answer(lab: Lab, answers: Answers) {
    if let Some((text, as_test)) = WAITING.take() {
        spawn(Box::pin(load(lab, text, answers, as_test)));
    }
}

async fn read(lab: Lab, file: File, as_test: bool) {
    if file.size() > limits::FILE_BYTES as f64 {
        return lab.refuse("This file is larger than the limit of 50 MB.".into());
    }
    let Ok(reader) = FileReader::new() else {
        return;
    };
    let finished = settled(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
    reader.read_as_text(&file).ok();
    finished.await.ok();
    match reader.result().ok().and_then(|text| text.as_string()) {
        Some(text) => load(lab, text.into(), Answers::default(), as_test).await,
        None => lab.refuse("This file could not be read.".into()),
    }
}

async fn load(lab: Lab, text: Rc<str>, answers: Answers, as_test: bool) {
    let number = LATEST.get() + 1;
    LATEST.set(number);
    put(lab.menu, None);
    // A scene file, or a whole link.
    if let Some((_, pairs)) = text
        .split_once("#v=")
        .filter(|(before, rest)| !before.contains(['\n', ',', '\t']) && !rest.trim().contains('\n'))
    {
        return super::address::open(lab, format!("v={pairs}"), link::read_file).await;
    }
    let show = |share: f64| {
        lab.transfer.set(Some(share));
        LATEST.get() == number
    };
    let outcome = in_slices(Box::pin(import::read(&text, answers)), &show).await;
    put(lab.transfer, None);
    match outcome {
        None => {}
        Some(Ok(imported)) => accept(lab, imported, as_test),
        Some(Err(Refusal::Failed(reason))) => lab.refuse(reason),
        Some(Err(Refusal::Ambiguous { question, choices })) => {
            WAITING.set(Some((text, as_test)));
            let mut out = Blocks::new(&lab.now());
            out.text(&question);
            out.buttons(
                choices
                    .iter()
                    .map(|(label, answers)| Item::new(label, Command::Answer(*answers)))
                    .collect(),
            );
            lab.notice.set(format!("Nothing is loaded yet. {question}"));
            lab.ask(out.list);
        }
    }
}

fn accept(
    lab: Lab,
    Imported {
        table,
        input,
        output,
        notes,
    }: Imported,
    as_test: bool,
) {
    let scene = lab.now();
    let roles = format!("{} against {}", table.name(output), table.name(input));
    if !as_test {
        lab.act(&Action::Load(Box::new(Dataset {
            inputs: vec![input],
            output,
            ..Dataset::imported(table)
        })));
    } else {
        match scene.data.with_test_rows(&table, [input, output]) {
            Ok(data) => lab.replace(crate::scene::Scene {
                data,
                selected: None,
                ..crate::scene::Scene::clone(&scene)
            }),
            Err(reason) => return lab.refuse(reason),
        }
    }
    let sample = lab.study.get_untracked().sample.clone();
    let loaded = match as_test {
        true => format!(
            "Loaded the test set: {}.",
            crate::text::number::counted(sample.test.len(), "point")
        ),
        false => format!(
            "Loaded {}: {roles}.",
            crate::text::number::counted(sample.training.len(), "point")
        ),
    };
    lab.notice.set([vec![loaded], notes].concat().join(" "));
}
