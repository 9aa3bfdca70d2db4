//! A scene as `key=value` pairs: the link format, and the scene file.

use super::keys::{self, Group, Key};
use super::link_data;
pub use super::link_data::{Audience, Shelf};
pub use super::pairs::pairs;
use super::pairs::{decode, push};
use super::state::{Pin, Scene};
use crate::data::dataset::Dataset;
use crate::limits;
use crate::regression::{Outcome, Settings, Span};
use std::sync::Arc;

pub const VERSION: u32 = 1;

pub struct Opened {
    /// `None` if the whole link is refused.
    pub scene: Option<Scene>,
    /// One sentence for each value that could not be used.
    pub problems: Vec<String>,
}

/// Model settings alone, for the script interface: any bad value is an error.
pub fn read_settings(text: &str) -> Outcome<Settings> {
    thread_local! {
        static SCRATCH: std::cell::RefCell<Scene> = Default::default();
    }
    if let Some(stray) = text
        .split('&')
        .find(|pair| !pair.contains('=') && Key::named(pair.trim()).is_some())
    {
        return Err(format!(
            "“{stray}” has no value: settings are written as in degree=9&ridge=0.1."
        ));
    }
    SCRATCH.with_borrow_mut(|scene| {
        scene.settings = Settings::DEFAULT;
        for (name, value) in pairs(text) {
            let is_model =
                |key: &&Key| matches!(key.group, Group::Focus | Group::Basis | Group::Lwr);
            Key::named(name.trim())
                .filter(is_model)
                .map_or(Ok(()), |key| key.read(scene, decode(value).trim()))?;
        }
        Ok(scene.settings)
    })
}

/// Opens a link, or refuses it whole if it is past the limit.
pub fn read(text: &str, shelf: Shelf) -> Opened {
    if text.len() > limits::LINK_BYTES {
        return Opened {
            scene: None,
            problems: vec![
                "This link is longer than the limit of 1 MB. A scene file can hold more.".into(),
            ],
        };
    }
    read_file(text, shelf)
}

pub fn read_file(text: &str, shelf: Shelf) -> Opened {
    let mut problems = Vec::new();
    match pairs(text).find(|(name, _)| *name == "v").map(|(_, value)| (value, value.parse::<u32>())) {
        None | Some((_, Ok(VERSION))) => {}
        Some((_, Ok(newer @ 2..))) => problems.push(format!(
            "This link is from a newer version of Regression Lab (v={newer}), so parts of it may be missing. Reload to update."
        )),
        Some((value, _)) => problems.push(keys::complaint("v", "1", value)),
    }
    let scene = read_scene(text, shelf, None, Level::Top, &mut problems);
    problems.dedup();
    problems.truncate(6);
    Opened {
        scene: Some(scene),
        problems,
    }
}

/// What a scene may hold: a lesson may keep the lecture, which keeps an own scene, whose slides have pins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Top,
    Own,
    OwnOfOwn,
    Slide,
    Pin,
}

fn read_scene(
    text: &str,
    shelf: Shelf,
    outer: Option<&Dataset>,
    level: Level,
    problems: &mut Vec<String>,
) -> Scene {
    let mut scene = Scene {
        data: link_data::read(text, shelf, outer, problems),
        ..Scene::default()
    };
    for (name, value) in pairs(text) {
        problems
            .extend(Key::named(name).and_then(|key| key.read(&mut scene, &decode(value)).err()));
    }
    link_data::tidy(&mut scene.data, problems);
    for (name, value) in pairs(text) {
        let (inner, room) = match name {
            "own" => (
                if level == Level::Top {
                    Level::Own
                } else {
                    Level::OwnOfOwn
                },
                scene.own.is_none(),
            ),
            "slide" => (Level::Slide, scene.slides.len() < limits::SLIDES),
            "pin" => (Level::Pin, scene.pins.len() < limits::PINS),
            _ => continue,
        };
        if inner <= level || !room {
            problems.push(format!(
                "There are too many of “{name}”: the limits are 4 pins and 100 scenes."
            ));
            continue;
        }
        let held = read_scene(&decode(value), shelf, Some(&scene.data), inner, problems);
        match inner {
            Level::Own | Level::OwnOfOwn => scene.own = Some(Arc::new(held)),
            Level::Slide => scene.slides.push(Arc::new(held)),
            _ => scene.pins.push(Pin {
                data: held.data,
                settings: held.settings,
            }),
        }
    }
    scene.slide = scene.slide.min(scene.slides.len().max(1));
    if scene.has_several_inputs() {
        scene.settings.domain = None;
    }
    scene
}

/// The scene as a fragment, without the #.
pub fn write(scene: &Scene, audience: Audience) -> String {
    format!("v={VERSION}{}", write_scene(scene, audience, None))
}

fn write_scene(scene: &Scene, audience: Audience, outer: Option<&Dataset>) -> String {
    let mut link = String::new();
    let mut plain = Scene {
        data: link_data::write(&scene.data, audience, outer, &mut link),
        ..scene.clone()
    };
    if scene.settings.domain.is_some() || scene.window.is_some() {
        let sample = scene.data.sample();
        plain
            .settings
            .domain
            .take_if(|domain| *domain == Span::of(sample.training.input(0)));
        plain
            .window
            .take_if(|window| *window == scene.fitted_window(&sample));
    }
    let defaults = Scene::default();
    for key in keys::ALL
        .iter()
        .filter(|key| key.group != Group::Recipe || plain.data.generator().is_some())
    {
        let text = key.text(&plain);
        if text != key.text(&defaults) {
            push(&mut link, key.name, &text);
        }
    }
    let mut nest = |name: &str, inner: &Scene| {
        push(
            &mut link,
            name,
            write_scene(inner, audience, Some(&scene.data)).trim_start_matches('&'),
        );
    };
    for Pin { data, settings } in scene.pins.iter().cloned() {
        nest(
            "pin",
            &Scene {
                data,
                settings,
                ..Scene::default()
            },
        );
    }
    for (number, slide) in (1..).zip(&scene.slides) {
        // The live scene stands in for its own slide, which may hold data that has since been replaced.
        nest(
            "slide",
            if number == scene.slide {
                &defaults
            } else {
                slide
            },
        );
    }
    // What the user was doing before a lesson or the lecture is not for others to see.
    scene
        .own
        .iter()
        .filter(|_| audience == Audience::AddressBar)
        .for_each(|own| nest("own", own));
    link
}

/// The fingerprints of the stored tables that a link needs, at any depth.
pub fn stored_tables(text: &str) -> Vec<u64> {
    text.split("stored=")
        .skip(1)
        .filter_map(|rest| u64::from_str_radix(rest.get(..16)?, 16).ok())
        .collect()
}
