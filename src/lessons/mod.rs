//! The lessons, the glossary and the lecture. Their text is Markdown, compiled in at build time.

mod measure;
mod moves;

pub use measure::{holds, measure};
pub use moves::play;

use crate::analysis::Study;
use crate::scene::{Action, Key, Scene, link};
use crate::views::{Block, Blocks, control};
use std::sync::Arc;

pub struct Lesson {
    /// Its name in links and in the stored progress.
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub steps: &'static [Step],
}

/// Predict, try, explain. A recall question has no task. `question`, `task` and `why` are HTML.
pub struct Step {
    pub title: &'static str,
    /// Unless given, the step goes on from the scene as it is.
    pub scene: Option<&'static str>,
    /// Names of keys, and `inspector` for the scene's inspector view.
    pub controls: &'static str,
    pub question: &'static str,
    pub answers: &'static [Answer],
    pub task: &'static str,
    pub goal: &'static str,
    pub solution: &'static str,
    pub why: &'static str,
    pub claims: &'static [Claim],
}

pub struct Answer {
    pub right: bool,
    pub text: &'static str,
    pub reply: &'static str,
}

/// Something that a step's text promises, for the tests to confirm.
pub struct Claim {
    /// The number as written, if the expression is a measure; otherwise it is a condition.
    pub number: Option<&'static str>,
    pub expression: &'static str,
    /// Whether it is about the scene after the solution.
    pub solved: bool,
}

pub static LESSONS: &[Lesson] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));
/// Each term with its HTML.
pub static GLOSSARY: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/glossary.rs"));
/// Each scene's title and link.
pub static LECTURE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lecture.rs"));

fn scene_at(fragment: &str) -> Scene {
    link::read_file(fragment, &|_| None)
        .scene
        .unwrap_or_default()
}

impl Lesson {
    /// The lesson and step that a scene is in.
    pub fn open_in(scene: &Scene) -> Option<(&'static Lesson, &'static Step)> {
        let lesson = LESSONS.iter().find(|lesson| lesson.id == scene.lesson)?;
        Some((
            lesson,
            &lesson.steps[scene.lesson_step.min(lesson.steps.len()) - 1],
        ))
    }

    /// The scene for step `number`, from 1. The student's own scene is kept inside it.
    pub fn enter(&self, number: usize, current: &Scene) -> Scene {
        let goes_on = current.lesson == self.id && number == current.lesson_step + 1;
        let latest = self.steps[..number]
            .iter()
            .rev()
            .find_map(|step| step.scene);
        let scene = if goes_on && self.steps[number - 1].scene.is_none() {
            current.clone()
        } else {
            scene_at(latest.unwrap_or(""))
        };
        Scene {
            lesson: self.id.into(),
            lesson_step: number,
            own: Some(Arc::new(leave(current))),
            ..scene
        }
    }
}

/// The scene outside any lesson.
pub fn leave(scene: &Scene) -> Scene {
    match &scene.own {
        Some(own) if !scene.lesson.is_empty() => Scene::clone(own),
        _ => Scene {
            lesson: String::new(),
            lesson_step: 1,
            ..scene.clone()
        },
    }
}

impl Step {
    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.controls
            .split([',', ' '])
            .filter(|name| !name.is_empty())
    }

    pub fn shows_inspector(&self) -> bool {
        self.names().any(|name| name == "inspector")
    }

    pub fn controls(&self, study: &Study) -> Vec<Block> {
        let mut out = Blocks::new(&study.scene);
        self.names()
            .filter_map(Key::named)
            .for_each(|key| control(study, key, &mut out));
        out.list
    }
}

/// Opens the shipped lecture as a sequence, with the teacher's own scene kept inside it.
pub fn lecture(current: &Scene) -> Action {
    let outside = leave(current);
    let own = outside.own.clone().or(Some(Arc::new(outside)));
    let slide = |&(title, fragment): &(&str, &str)| {
        Arc::new(Scene {
            title: title.into(),
            ..scene_at(fragment)
        })
    };
    let slides: Vec<Arc<Scene>> = LECTURE.iter().map(slide).collect();
    Action::Replace(Arc::new(Scene {
        slides: slides.clone(),
        own,
        ..slides
            .first()
            .map(|first| Scene::clone(first))
            .unwrap_or_default()
    }))
}
