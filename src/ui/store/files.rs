//! Tables and scenes from a file, a drop or the clipboard. A table is stored before it is loaded, so
//! that a reload at any moment finds either the old scene or the whole new one.

use super::chrome::Question;
use super::imports::{EarlierReading, Incoming};
use super::lab::Lab;
use super::messages::Lasts;
use super::signals::set_if_changed;
use super::{links, review};
use crate::data::dataset::{Dataset, Origin};
use crate::data::role_file::Pairing;
use crate::data::roles::{Role, Unseen};
use crate::data::table::SharedTable;
use crate::export::reopen_csv;
use crate::import::{ImportError, Imported};
use crate::reader::{Form, Loaded, Outcome, Reply};
use crate::scene::{Action, Change, Choice, DataEdit};
use crate::text::number::counted;
use crate::text::words::listed;
use crate::ui::platform::browser::{find, is_typing, listen, spawn};
use crate::ui::platform::reader::{self, Failure};
use crate::views::{RoleFileOutcome, place_role_file, reading, where_to_choose_columns};
use crate::{limits, link};
use js_sys::Array;
use leptos::prelude::*;
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use web_sys::{Blob, ClipboardEvent, DragEvent, FileList};

thread_local! {
    /// The validation or test file whose columns a question is open about.
    static UNPAIRED: RefCell<Option<Incoming>> = const { RefCell::new(None) };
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
    review::follow_dialog(lab);
    // An answer takes the waiting import at once, so one that outlasts its question was turned down.
    Effect::new(move || {
        lab.chrome.menu.track();
        if !lab.chrome.is_asking()
            && let Some(incoming) = UNPAIRED.take()
        {
            turn_down(lab, &incoming);
        }
    });
    listen(&window(), "dragover", |event| event.prevent_default());
    listen(&window(), "drop", move |event| {
        let data = event.unchecked_ref::<DragEvent>().data_transfer();
        let files = data.and_then(|data| data.files());
        if let Some(files) = files.filter(|files| files.length() > 0) {
            event.prevent_default();
            open_first(lab, &files, Role::Training);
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
            open_pasted(lab, &text);
        } else if let Some(files) = data.files() {
            open_first(lab, &files, Role::Training);
        }
    });
}

pub fn open_first(lab: Lab, files: &FileList, role: Role) {
    if let Some(file) = files.get(0) {
        let mut incoming = Incoming::new(file.name(), file.into(), role);
        incoming.preface = reading::which_file(&incoming.name, files.length() as usize);
        load(lab, incoming);
    }
}

/// Opens pasted cells as a new table, or a pasted link as a scene.
pub fn open_pasted(lab: Lab, text: &str) {
    if let Some(fragment) = link::fragment_in(text).map(String::from) {
        stop(lab);
        set_if_changed(lab.chrome.menu, None);
        spawn(async move { drop(links::open(lab, &fragment, link::read_file).await) });
    } else if let Ok(bytes) = Blob::new_with_str_sequence(&Array::of1(&text.into())) {
        let mut incoming = Incoming::new("Pasted cells".into(), bytes, Role::Training);
        incoming.is_pasted = true;
        incoming.options.encoding = Some("UTF-8".into());
        load(lab, incoming);
    }
}

pub fn pair(lab: Lab, pairing: Pairing) {
    if let Some(mut incoming) = UNPAIRED.take() {
        incoming.pairings.push(pairing);
        load(lab, incoming);
    }
}

/// Ends the reading in hand, if there is one, and takes its progress off the page.
pub(super) fn stop(lab: Lab) {
    let _ = lab.imports.supersede();
    set_if_changed(lab.imports.busy, None);
    set_if_changed(lab.chrome.transfer, None);
}

pub fn cancel(lab: Lab) {
    if let Some(name) = lab.imports.busy.get_untracked() {
        stop(lab);
        let note = format!("Stopped reading “{name}”. Nothing has changed.");
        lab.messages.notify(&note, Lasts::UntilNextEdit);
    }
}

pub(super) fn turn_down(lab: Lab, incoming: &Incoming) {
    let note = format!("“{}” was not loaded.", incoming.name);
    lab.messages.notify(&note, Lasts::UntilNextEdit);
    lab.imports.last.set(Some((incoming.clone(), note)));
}

/// Shows progress at once. The reply comes with a way to tell whether it is still wanted.
pub(super) fn begin(
    lab: Lab,
    incoming: &Incoming,
    is_preview: bool,
) -> impl Future<Output = (Result<Reply, Failure>, impl Fn() -> bool + use<>)> + use<> {
    let is_latest = lab.imports.supersede();
    lab.imports.busy.set(Some(incoming.name.clone()));
    lab.chrome.transfer.set(Some(0.0));
    let file = incoming.file.clone();
    let mut request = incoming.request(is_preview);
    if incoming.role != Role::Training {
        request.options.answers.text_columns = lab.scene_now().data.text_levels();
    }
    let report = move |fraction| lab.chrome.transfer.set(Some(fraction));
    async move { (reader::read(&file, &request, report).await, is_latest) }
}

pub(super) fn load(lab: Lab, incoming: Incoming) {
    if incoming.file.size() > limits::FILE_BYTES as f64 {
        return lab
            .messages
            .refuse(&incoming.say(&ImportError::FileTooLarge));
    }
    // A file that was waiting for an answer gives way to this one.
    lab.imports.review.set(None);
    set_if_changed(lab.chrome.menu, None);
    let reading = begin(lab, &incoming, false);
    spawn(async move {
        let (reply, is_latest) = reading.await;
        match reply {
            _ if !is_latest() => {}
            Ok(reply) => take_reply(lab, incoming, reply, &is_latest).await,
            Err(failure) => lab.messages.refuse(&incoming.say(&failure)),
        }
        if is_latest() {
            stop(lab);
        }
    });
}

async fn take_reply(lab: Lab, incoming: Incoming, reply: Reply, is_latest: &dyn Fn() -> bool) {
    let any_load = Action::load(Dataset::default()).into();
    let permission = lab.document.workspace_now().permits(&any_load);
    match (reply.outcome, permission) {
        (Outcome::Scene(fragment), _) => open_scene(lab, &incoming, &fragment).await,
        (_, Err(refusal)) => lab.messages.refuse(&refusal),
        (Outcome::Failed { reason, .. }, _)
            if reply.form == Form::Unknown || incoming.file.size() == 0.0 =>
        {
            lab.messages.refuse(&incoming.say(&reason))
        }
        (Outcome::Failed { reason, .. }, _) => refuse_reading(lab, incoming, &reason),
        (Outcome::Question { question, choices }, _) => {
            if incoming.earlier.is_none() {
                note_question(lab, &incoming, &question);
            }
            let outcome = Outcome::Question { question, choices };
            review::show(lab, incoming, Reply { outcome, ..reply });
        }
        (Outcome::Table(loaded), _) => {
            let role = match incoming.role {
                Role::Training => return load_training(lab, loaded, incoming, is_latest).await,
                Role::Validation => Unseen::Validation,
                Role::Test => Unseen::Test,
            };
            load_unseen(lab, loaded.imported, role, incoming, is_latest).await
        }
    }
}

async fn open_scene(lab: Lab, incoming: &Incoming, fragment: &str) {
    // A scene is opened on the page, where Cancel cannot stop it.
    set_if_changed(lab.imports.busy, None);
    if incoming.role == Role::Training {
        links::open(lab, fragment, link::read_whole_file).await;
        lab.messages
            .notify_first(&incoming.preface, Lasts::UntilNextEdit);
    } else {
        let whose = incoming.role.label();
        lab.messages.refuse(&format!(
            "This is a scene, so it cannot be the {whose} set. Open it from the data menu."
        ));
    }
}

fn note_question(lab: Lab, incoming: &Incoming, question: &str) {
    let note = incoming.say(&format!("Nothing is loaded yet. {question}"));
    lab.messages.notify(&note, Lasts::UntilNextEdit);
}

/// Refuses a file that might be read in another way.
fn refuse_reading(lab: Lab, incoming: Incoming, reason: &str) {
    let reason = incoming.say(&reason);
    lab.messages.refuse(&reason);
    lab.imports.last.set(Some((incoming, reason)));
}

async fn load_training(
    lab: Lab,
    loaded: Loaded,
    mut incoming: Incoming,
    is_latest: &dyn Fn() -> bool,
) {
    let Imported {
        table,
        input,
        output,
        is_export,
        notes,
    } = loaded.imported;
    let table = SharedTable::with_fingerprint(table, loaded.fingerprint);
    let mut data = Dataset {
        inputs: vec![input],
        output,
        ..Dataset::new(Origin::Imported(table))
    };
    if is_export {
        reopen_csv(&mut data);
    }
    let is_shown = lab.scene_now().data.origin == data.origin;
    if is_shown && incoming.earlier.is_some() {
        let source = keep_as_it_is(lab, incoming, notes);
        lab.imports
            .sources
            .write()
            .insert(loaded.fingerprint, source);
        return;
    }
    lab.tables.store(data.table()).await;
    if !is_latest() {
        return;
    }
    let now = EarlierReading {
        table: loaded.fingerprint,
        input,
        output,
    };
    if let Some(earlier) = incoming.earlier.replace(now) {
        keep_chosen_columns(&lab.scene_now().data, earlier, &mut data);
    }
    lab.tables.name(&data, &incoming.name);

    let inputs = Vec::from_iter(data.inputs.iter().map(|&input| data.column_name(input)));
    let axes = format!(
        "{} against {}",
        data.column_name(data.output),
        listed(&inputs)
    );
    if make_quietly(lab, Action::load(data)) {
        let count = counted(lab.study_now().points().len(), "point");
        let choice = where_to_choose_columns(&lab.document.workspace_now());
        let loaded = format!("Loaded {count}: {axes}. {}", choice.unwrap_or_default());
        let source = announce(lab, incoming, loaded.trim_end().into(), notes);
        lab.imports.sources.write().insert(now.table, source);
    }
}

/// If the user has chosen other columns than the `earlier` reading did, a correction keeps them, by name.
fn keep_chosen_columns(shown: &Dataset, earlier: EarlierReading, corrected: &mut Dataset) {
    let is_same_file =
        matches!(&shown.origin, Origin::Imported(table) if table.fingerprint() == earlier.table);
    if !is_same_file {
        return;
    }
    corrected.transform_like(shown);
    let table = corrected.table();
    let find = |&column: &usize| {
        let name = shown.column_name(column);
        let mut alike = (0..table.columns.len())
            .filter(|&other| table.name(other) == name && !table.columns[other].is_text());
        alike.next().filter(|_| alike.next().is_none())
    };
    let inputs: Option<Vec<usize>> = shown.inputs.iter().map(find).collect();
    let has_chosen = shown.inputs != [earlier.input] || shown.output != earlier.output;
    if let (true, Some(inputs), Some(output)) = (has_chosen, inputs, find(&shown.output)) {
        corrected.inputs = inputs;
        corrected.output = output;
    }
    corrected.group_like(shown);
}

async fn load_unseen(
    lab: Lab,
    imported: Imported,
    role: Unseen,
    mut incoming: Incoming,
    is_latest: &dyn Fn() -> bool,
) {
    let scene = lab.scene_now();
    let (table, note) = match place_role_file(&scene, role, &imported.table, &incoming.pairings) {
        RoleFileOutcome::Placed { table, note } => (table, note),
        RoleFileOutcome::Question { text, blocks } => {
            note_question(lab, &incoming, &text);
            UNPAIRED.set(Some(incoming));
            return lab.chrome.ask(Question::HowToRead, blocks.list);
        }
        RoleFileOutcome::Refused(reason) => return refuse_reading(lab, incoming, &reason),
    };
    if incoming.earlier.is_some() && scene.data.roles.of(role).file.as_ref() == Some(&table) {
        keep_as_it_is(lab, incoming, imported.notes);
        return;
    }
    lab.tables.store(table.clone()).await;
    lab.tables.name(
        &Dataset::new(Origin::Imported(table.clone())),
        &format!("{} ({} set)", incoming.name, role.label()),
    );
    incoming.earlier = Some(EarlierReading {
        table: table.fingerprint(),
        input: imported.input,
        output: imported.output,
    });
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
        announce(lab, incoming, loaded, imported.notes);
    }
}

/// A review that comes to the same table must not drop the edits, the roles and the pins.
fn keep_as_it_is(lab: Lab, incoming: Incoming, notes: Vec<String>) -> Incoming {
    set_if_changed(lab.messages.notice, String::new());
    announce(lab, incoming, reading::UNCHANGED.into(), notes)
}

/// Leaves only what this action dropped as the notice.
fn make_quietly(lab: Lab, action: Action) -> bool {
    set_if_changed(lab.messages.notice, String::new());
    set_if_changed(lab.messages.alert, String::new());
    lab.make(&Change::Act(action), None)
}

/// Returns the file, as it is to be reviewed.
fn announce(lab: Lab, mut incoming: Incoming, loaded: String, notes: Vec<String>) -> Incoming {
    let lasts = if notes.is_empty() {
        Lasts::UntilNextEdit
    } else {
        Lasts::UntilDataChanges
    };
    let note = incoming.say(&[vec![loaded], notes].concat().join(" "));
    lab.messages.notify_first(&note, lasts);
    incoming.preface.clear();
    lab.imports.last.set(Some((incoming.clone(), note)));
    incoming
}
