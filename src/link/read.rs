//! Opens a link. Time and memory follow its length: no points are generated, and runs stay runs.

use super::keys::{Key, name_of};
use super::pairs::{Pairs, VERSION, decode};
use super::problem::Problem;
use super::read_data::{DataReader, FindTable};
use super::value::{Expected, Value};
use crate::data::dataset::Dataset;
use crate::data::roles::Roles;
use crate::data::table::Fingerprint;
use crate::limits;
use crate::regression::Span;
use crate::scene::{LessonPlace, Pin, Refusal, Scene, Workspace, settings};
use std::collections::BTreeSet;
use std::sync::Arc;

/// More would not be read.
const MOST_PROBLEMS: usize = 6;
/// A lesson may return to the lecture, which returns to the user's own work.
const MOST_RETURNS: usize = 2;
const MOST_LESSON_STEPS: usize = 100;

pub struct Opened {
    /// `None` if the whole link is refused.
    pub workspace: Option<Workspace>,
    /// One for each value that could not be used.
    pub problems: Vec<Problem>,
}

/// Opens a link, or refuses it whole if it is past the limit.
pub fn read(text: &str, find_table: FindTable) -> Opened {
    if text.len() > limits::LINK_BYTES {
        return Opened {
            workspace: None,
            problems: vec![Problem::TooLong],
        };
    }
    read_file(text, find_table)
}

pub fn read_file(text: &str, find_table: FindTable) -> Opened {
    let pairs = Pairs::new(text);
    let mut reader = DataReader {
        find_table,
        problems: Vec::new(),
    };
    if let Some(value) = pairs.all("v").next() {
        reader.noting(match value.parse() {
            Ok(VERSION) => Ok(()),
            Ok(newer @ 2..) => Err(Problem::NewerVersion(newer)),
            _ => Err(Problem::bad_value(
                "v",
                "The version",
                Expected::OneOf(vec!["1"]),
                value,
            )),
        });
    }
    let workspace = read_workspace(&mut reader, &pairs, None, MOST_RETURNS);
    let mut problems = reader.problems;
    problems.dedup();
    problems.truncate(MOST_PROBLEMS);
    Opened {
        workspace: Some(workspace),
        problems,
    }
}

/// Opens a scene file, or refuses it whole if it is broken. A link is opened as far as it goes,
/// because people type links; a file is written by the lab, so a fault in it is damage.
pub fn read_whole_file(text: &str, find_table: FindTable) -> Opened {
    let opened = read_file(text, find_table);
    let is_newer = |problem: &Problem| matches!(problem, Problem::NewerVersion(_));
    let problem = match &opened.problems[..] {
        [] | [Problem::UnknownLesson] => return opened,
        problems if problems.iter().any(is_newer) => return opened,
        [Problem::NotStored, ..] => Problem::NotStored,
        _ => Problem::BrokenFile,
    };
    Opened {
        workspace: None,
        problems: vec![problem],
    }
}

/// The link in the text of a scene file or of a pasted address, if that is what `text` is.
pub fn fragment_in(text: &str) -> Option<&str> {
    let (address, fragment) = text.split_at(text.find("#v=")?);
    (!address.contains(['\n', ',', '\t']) && !fragment.trim().contains('\n')).then_some(fragment)
}

/// The stored tables that a link needs, at any depth.
pub fn stored_tables(text: &str) -> BTreeSet<Fingerprint> {
    let names = text.split("stored=").skip(1);
    names
        .filter_map(|rest| Fingerprint::from_str_radix(rest.get(..16)?, 16).ok())
        .collect()
}

fn read_workspace(
    reader: &mut DataReader,
    pairs: &Pairs,
    outer: Option<&Dataset>,
    returns_left: usize,
) -> Workspace {
    let (open, data) = read_scene_with_pins(reader, pairs, outer);
    let mut scenes = nested(reader, pairs, "slide", limits::SLIDES, |reader, slide| {
        Arc::new(read_scene_with_pins(reader, slide, Some(&data)).0)
    });
    // The enclosing scene stands in for the open one.
    let at = number(reader, pairs, "at", "The open scene", limits::SLIDES);
    let at = at.min(scenes.len().max(1)) - 1;
    scenes.splice(at..scenes.len().min(at + 1), [Arc::new(open)]);
    let mut workspace = Workspace::sequence(scenes, at);

    let step = number(
        reader,
        pairs,
        "lesson_step",
        "The lesson step",
        MOST_LESSON_STEPS,
    );
    let id = pairs.get("lesson").filter(|id| !id.is_empty());
    workspace.lesson = id.map(|id| LessonPlace {
        id: decode(id).into(),
        step,
    });
    let mut own = nested(reader, pairs, "own", returns_left.min(1), |reader, own| {
        Arc::new(read_workspace(reader, own, Some(&data), returns_left - 1))
    });
    workspace.own = own.pop();
    workspace
}

/// The scene, and its data as `data=same` means it in the scenes that it encloses.
fn read_scene_with_pins(
    reader: &mut DataReader,
    pairs: &Pairs,
    outer: Option<&Dataset>,
) -> (Scene, Dataset) {
    let mut scene = read_scene(reader, pairs, outer);
    let data = scene.data.clone();
    nested(reader, pairs, "pin", limits::PINS, |reader, pin| {
        let held = read_scene(reader, pin, Some(&data));
        let is_free = |letter: &char| {
            letter.is_ascii_uppercase() && scene.pins.iter().all(|pin| pin.letter != *letter)
        };
        let letter = pin.get("letter").and_then(|text| text.parse().ok());
        let model = held.model_settings().model(held.model.focus);
        scene.pins.push(Pin {
            letter: letter.filter(is_free).unwrap_or(scene.free_pin_letter()),
            data: with_marks_by_hand(held.data),
            model,
        });
    });
    scene.data = with_marks_by_hand(scene.data);
    (scene, data)
}

fn read_scene(reader: &mut DataReader, pairs: &Pairs, outer: Option<&Dataset>) -> Scene {
    let mut scene = Scene {
        data: reader.dataset(pairs, outer),
        ..Scene::default()
    };
    for (name, value) in pairs.iter() {
        if let Some(action) = Key::named(name).and_then(|key| reader.noting(key.read(value))) {
            scene.apply(&action);
        }
    }
    let data = &mut scene.data;
    if pairs.get("cells").or(pairs.get("text_cells")).is_some() {
        let count = |data: &Dataset| data.edits.cells.len() + data.edits.texts.len();
        let given = count(data);
        data.drop_stray_cells();
        if count(data) < given {
            reader.problems.push(Problem::CellOutsideTable);
        }
    }
    let given = std::mem::take(&mut scene.data.transforms);
    let possible = given
        .iter()
        .filter(|&(column, _)| scene.data.can_transform(column));
    scene.data.transforms = possible.collect();
    if scene.data.transforms != given {
        reader
            .problems
            .push(Problem::Refused(Refusal::BadTransform));
    }
    let data = &mut scene.data;
    if !data.can_have_categories(&data.categories) {
        data.categories.clear();
        reader
            .problems
            .push(Problem::Refused(Refusal::BadCategories));
    }
    let texts = data.text_columns();
    if data
        .label
        .take_if(|column| !texts.contains(column))
        .is_some()
    {
        reader.problems.push(Problem::Refused(Refusal::BadLabel));
    }
    let roles = &mut scene.data.roles;
    if !Roles::leave_rows_to_train_on(roles.test.share + roles.validation.share) {
        roles.validation.share = 0.0;
        reader
            .problems
            .push(Problem::Refused(Refusal::SharesTooLarge));
    }
    if scene.has_several_inputs() {
        scene.model.domain = None;
    }
    scene
}

/// With no share to reverse, `marked` rows are test rows chosen by hand.
fn with_marks_by_hand(mut data: Dataset) -> Dataset {
    let test = &mut data.roles.test;
    if test.share == 0.0 && test.by_hand.is_empty() {
        test.by_hand = std::mem::take(&mut test.flipped);
    }
    data
}

/// Reads the first `most` links that are nested under `key`.
fn nested<T>(
    reader: &mut DataReader,
    pairs: &Pairs,
    key: &'static str,
    most: usize,
    mut read: impl FnMut(&mut DataReader, &Pairs) -> T,
) -> Vec<T> {
    if pairs.all(key).count() > most {
        reader.problems.push(Problem::TooMany { key });
    }
    let values = pairs.all(key).take(most);
    values
        .map(|value| read(reader, &Pairs::new(&decode(value))))
        .collect()
}

/// A number from 1 to `most`, which is 1 unless given.
fn number(
    reader: &mut DataReader,
    pairs: &Pairs,
    key: &str,
    label: &'static str,
    most: usize,
) -> usize {
    let text = pairs.get(key).unwrap_or("1");
    let number = usize::parse(text, Span::new(1.0, most as f64))
        .map_err(|expected| Problem::bad_value(key, label, expected, text));
    reader.noting(number).unwrap_or(1)
}

/// Whether a link says which view to open, be it only the default one.
pub fn names_view(text: &str) -> bool {
    Pairs::new(text).get(name_of(&settings::PANEL)).is_some()
}
