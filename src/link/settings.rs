//! Settings in link syntax outside a link: those of a script's fit, and of a lesson's moves.

use super::keys::{KEYS, Key};
use super::pairs::{Pairs, is_structural, pieces, push};
use super::problem::Problem;
use crate::regression::Model;
use crate::scene::{Action, ModelSettings, Scene};

/// The model in focus under `text`. A name that is no key is an error; other keys are passed over,
/// so a whole link will do.
pub fn read_model(text: &str) -> Result<Model, Problem> {
    let mut settings = ModelSettings::DEFAULT;
    for piece in pieces(text).filter(|piece| !piece.trim().is_empty()) {
        let (name, value) = match piece.split_once('=') {
            Some((name, value)) => (name.trim(), Some(value.trim())),
            None => (piece.trim(), None),
        };
        let quoted = || name.chars().take(40).collect();
        match (Key::named(name), value) {
            (None, _) if !is_structural(name) => return Err(Problem::UnknownKey(quoted())),
            (_, None) => return Err(Problem::NoValue(quoted())),
            (Some(key), Some(value)) => {
                if let Action::Model(edit) = key.read(value)? {
                    settings.apply(edit);
                }
            }
            (None, Some(_)) => {}
        }
    }
    Ok(settings.model(settings.focus))
}

/// Every model key, defaults included, so that it gives `model` even after other settings.
pub fn write_model(model: Model) -> String {
    let scene = Scene {
        model: ModelSettings::showing(model),
        ..Scene::default()
    };
    let mut text = String::new();
    for key in KEYS {
        let value = key.text(&scene);
        if matches!(key.read(&value), Ok(Action::Model(_))) {
            push(&mut text, key.name, &value);
        }
    }
    text
}

/// The action that changes each setting of `text`, in order.
pub fn read_action(text: &str) -> Result<Action, Problem> {
    let pairs = Pairs::new(text);
    let actions = pairs
        .iter()
        .filter_map(|(name, value)| Some(Key::named(name)?.read(value)));
    actions.collect::<Result<_, _>>().map(Action::Several)
}
