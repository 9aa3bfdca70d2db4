//! Tables and scenes from a file, a drop or the clipboard. A table is stored before it is loaded, so
//! that a reload at any moment finds either the old scene or the whole new one.

use super::chrome::Question;
use super::lab::Lab;
use super::links;
use super::messages::Lasts;
use super::signals::set_if_changed;
use crate::data::dataset::{Dataset, Origin};
use crate::data::role_file::Pairing;
use crate::data::roles::{Role, Unseen};
use crate::import::{self, Answers, ImportError, Imported, Refusal};
use crate::scene::{Action, Change, Choice, DataEdit};
use crate::text::number::counted;
use crate::ui::platform::browser::{find, in_slices, is_typing, listen, read_text, spawn};
use crate::views::{Blocks, Command, Item, RoleFileOutcome, place_role_file};
use crate::{limits, link};
use leptos::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, File};

/// A table on its way in.
#[derive(Clone)]
struct Incoming {
    name: String,
    text: Rc<str>,
    role: Role,
    answers: Answers,
    pairings: Vec<Pairing>,
}

thread_local! {
    /// Counts imports, so that a newer one stops an older one.
    static LATEST: Cell<u32> = const { Cell::new(0) };
    /// The import that a question is open about.
    static WAITING: RefCell<Option<Incoming>> = const { RefCell::new(None) };
}

/// The `name` of the file input for `role`.
pub fn input_name(role: Role) -> &'static str {
    match role {
        Role::Training => "file",
        Role::Validation => "validation_file",
        Role::Test => "test_file",
    }
}

pub fn choose(role: Role) {
    find(&format!("[name={}]", input_name(role))).inspect(|input| input.click());
}

/// Takes drops and pastes anywhere on the page.
pub fn listen_for_tables(lab: Lab) {
    // An answer takes the waiting import at once, so one that outlasts its question was turned down.
    Effect::new(move || {
        lab.chrome.menu.track();
        if !lab.chrome.is_asking()
            && let Some(incoming) = WAITING.take()
        {
            lab.messages.notify(
                &format!("“{}” was not loaded.", incoming.name),
                Lasts::UntilNextEdit,
            );
        }
    });
    listen(&window(), "dragover", |event| event.prevent_default());
    listen(&window(), "drop", move |event| {
        let data = event.unchecked_ref::<DragEvent>().data_transfer();
        if let Some(file) = data.and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            spawn(read_file(lab, file, Role::Training));
        }
    });
    listen(&window(), "paste", move |event| {
        let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else {
            return;
        };
        let text = data.get_data("text/plain").unwrap_or_default();
        // One value pasted into a box is typing; several rows are a table wherever they land.
        if text.trim().contains(['\n', '\r']) || (!is_typing(event) && !text.trim().is_empty()) {
            event.prevent_default();
            spawn(load(
                lab,
                Incoming::new("Pasted cells".into(), text, Role::Training),
            ));
        } else if let Some(file) = data.files().and_then(|files| files.get(0)) {
            spawn(read_file(lab, file, Role::Training));
        }
    });
}

pub async fn read_file(lab: Lab, file: File, role: Role) {
    if file.size() > limits::FILE_BYTES as f64 {
        return lab.messages.refuse(&ImportError::FileTooLarge);
    }
    lab.chrome.transfer.set(Some(0.0));
    let text = read_text(&file).await;
    set_if_changed(lab.chrome.transfer, None);
    match text {
        Some(text) => load(lab, Incoming::new(file.name(), text, role)).await,
        None => lab.messages.refuse(&"This file could not be read."),
    }
}

pub fn answer(lab: Lab, answers: Answers) {
    if let Some(incoming) = WAITING.take() {
        spawn(load(
            lab,
            Incoming {
                answers,
                ..incoming
            },
        ));
    }
}

pub fn pair(lab: Lab, pairing: Pairing) {
    if let Some(mut incoming) = WAITING.take() {
        incoming.pairings.push(pairing);
        spawn(load(lab, incoming));
    }
}

impl Incoming {
    fn new(name: String, text: String, role: Role) -> Incoming {
        Incoming {
            name,
            text: text.into(),
            role,
            answers: Answers::default(),
            pairings: Vec::new(),
        }
    }

    fn ask(self, lab: Lab, question: &str, blocks: Blocks) {
        WAITING.set(Some(self));
        lab.messages.notify(
            &format!("Nothing is loaded yet. {question}"),
            Lasts::UntilNextEdit,
        );
        lab.chrome.ask(Question::HowToRead, blocks.list);
    }
}

async fn load(lab: Lab, incoming: Incoming) {
    let number = LATEST.get() + 1;
    LATEST.set(number);
    set_if_changed(lab.chrome.menu, None);
    lab.chrome.transfer.set(Some(0.0));
    import_text(lab, incoming, &|| LATEST.get() == number).await;
    if LATEST.get() == number {
        set_if_changed(lab.chrome.transfer, None);
    }
}

async fn import_text(lab: Lab, incoming: Incoming, is_latest: &dyn Fn() -> bool) {
    let text = incoming.text.clone();
    if let Some(fragment) = link::fragment_in(&text) {
        if incoming.role == Role::Training {
            links::open(lab, fragment, link::read_file).await;
        } else {
            let whose = incoming.role.label();
            lab.messages.refuse(&format!(
                "This is a scene, so it cannot be the {whose} set. Open it from the data menu."
            ));
        }
        return;
    }
    let any_load = Action::load(Dataset::default()).into();
    if let Err(refusal) = lab.document.workspace_now().permits(&any_load) {
        return lab.messages.refuse(&refusal);
    }
    let show = |fraction: f64| {
        lab.chrome.transfer.set(Some(fraction));
        is_latest()
    };
    match in_slices(Box::pin(import::read(&text, incoming.answers)), &show).await {
        None => {}
        Some(Err(Refusal::Failed(error))) => lab.messages.refuse(&error),
        Some(Err(Refusal::Ambiguous { question, choices })) => {
            let mut out = Blocks::new(&lab.scene_now());
            out.text(&question);
            let button =
                |(label, answers): &(String, Answers)| Item::new(label, Command::Answer(*answers));
            out.buttons(choices.iter().map(button).collect());
            incoming.ask(lab, &question, out);
        }
        Some(Ok(imported)) => match incoming.role {
            Role::Training => load_training(lab, imported, &incoming.name, is_latest).await,
            Role::Validation => {
                load_unseen(lab, imported, Unseen::Validation, incoming, is_latest).await
            }
            Role::Test => load_unseen(lab, imported, Unseen::Test, incoming, is_latest).await,
        },
    }
}

async fn load_training(lab: Lab, imported: Imported, name: &str, is_latest: &dyn Fn() -> bool) {
    let Imported {
        table,
        input,
        output,
        notes,
    } = imported;
    let axes = format!("{} against {}", table.name(output), table.name(input));
    let data = Dataset {
        inputs: vec![input],
        output,
        ..Dataset::imported(table)
    };
    lab.tables.store(data.table()).await;
    lab.tables.name(&data, name);
    if !is_latest() {
        return;
    }

    if make_quietly(lab, Action::load(data)) {
        let count = counted(lab.study_now().points().len(), "point");
        announce(lab, format!("Loaded {count}: {axes}."), notes);
    }
}

async fn load_unseen(
    lab: Lab,
    imported: Imported,
    role: Unseen,
    incoming: Incoming,
    is_latest: &dyn Fn() -> bool,
) {
    let scene = lab.scene_now();
    let (table, note) = match place_role_file(&scene, role, &imported.table, &incoming.pairings) {
        RoleFileOutcome::Placed { table, note } => (table, note),
        RoleFileOutcome::Question { text, blocks } => return incoming.ask(lab, &text, blocks),
        RoleFileOutcome::Refused(reason) => return lab.messages.refuse(&reason),
    };
    lab.tables.store(table.clone()).await;
    lab.tables.name(
        &Dataset::new(Origin::Imported(table.clone())),
        &format!("{} ({} set)", incoming.name, role.label()),
    );
    let count = || lab.study_now().sample.of(role).points.len();
    let earlier = count();
    // The match holds only for the table that it was made against.
    let is_same_table = lab.scene_now().data.origin == scene.data.origin;
    if is_latest()
        && is_same_table
        && make_quietly(lab, DataEdit::RoleFile(role, Some(table)).into())
    {
        let replaced = match earlier {
            0 => String::new(),
            _ => format!(", in place of the {earlier} before"),
        };
        let loaded = format!(
            "Loaded the {} set: {}{replaced}. {note}",
            role.label(),
            counted(count(), "point")
        );
        announce(lab, loaded, imported.notes);
    }
}

/// Leaves only what this action dropped as the notice.
fn make_quietly(lab: Lab, action: Action) -> bool {
    set_if_changed(lab.messages.notice, String::new());
    set_if_changed(lab.messages.alert, String::new());
    lab.make(&Change::Act(action), None)
}

fn announce(lab: Lab, loaded: String, notes: Vec<String>) {
    let lasts = if notes.is_empty() {
        Lasts::UntilNextEdit
    } else {
        Lasts::UntilDataChanges
    };
    lab.messages
        .notify_first(&[vec![loaded], notes].concat().join(" "), lasts);
}
