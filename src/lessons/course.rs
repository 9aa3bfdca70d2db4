//! Entering and leaving lessons and the lecture. The user's own work waits inside the workspace.

use super::content::{LECTURE, LESSONS, Lesson, Step};
use crate::analysis::Study;
use crate::link::{self, Key, Opened, Problem};
use crate::scene::{Change, LessonPlace, Scene, Workspace, settings};
use crate::views::{Block, Blocks, Item, Style, control_named, view_in};
use std::sync::Arc;
use strum::VariantArray;

fn scene_at(fragment: &str) -> Scene {
    let workspace = link::read_file(fragment, &|_| None)
        .workspace
        .unwrap_or_default();
    Scene::clone(workspace.scene())
}

impl Lesson {
    pub fn named(id: &str) -> Option<&'static Lesson> {
        LESSONS.iter().find(|lesson| lesson.id == id)
    }

    /// The lesson that a workspace is in, and the number of its step.
    pub fn open_in(workspace: &Workspace) -> Option<(&'static Lesson, usize)> {
        let place = workspace.lesson.as_ref()?;
        let lesson = Lesson::named(&place.id)?;
        Some((lesson, place.step.min(lesson.steps.len())))
    }

    /// The workspace for step `number`, from 1.
    pub fn enter(&self, number: usize, current: &Workspace) -> Workspace {
        let place = |step: usize| {
            Some(LessonPlace {
                id: self.id.into(),
                step,
            })
        };
        let goes_on = current.lesson == place(number - 1) && self.steps[number - 1].scene.is_none();
        let mut entered = Workspace::from(if goes_on {
            Scene::clone(current.scene())
        } else {
            let latest = self.steps[..number]
                .iter()
                .rev()
                .find_map(|step| step.scene);
            scene_at(latest.unwrap_or(""))
        });
        entered.lesson = place(number);
        entered.own = Some(Arc::new(leave(current)));
        entered
    }
}

/// The workspace outside any lesson.
pub fn leave(workspace: &Workspace) -> Workspace {
    let mut outside = match (&workspace.lesson, &workspace.own) {
        (Some(_), Some(own)) => Workspace::clone(own),
        _ => workspace.clone(),
    };
    outside.lesson = None;
    outside
}

/// Starts the lesson that a link only names, with `current` as the work to come back to.
pub fn resolve(opened: &mut Opened, current: &Workspace) {
    let Some(workspace) = opened
        .workspace
        .as_mut()
        .filter(|workspace| workspace.lesson.is_some())
    else {
        return;
    };
    match Lesson::open_in(workspace) {
        Some((lesson, number)) if workspace.own.is_none() => {
            *workspace = lesson.enter(number, current)
        }
        Some(_) => {}
        None => {
            *workspace = leave(workspace);
            opened.problems.push(Problem::UnknownLesson);
        }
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
        for key in self.names().filter_map(Key::named) {
            if key.is(&settings::PANEL) {
                let item = |&panel| {
                    let is_open = study.scene.views.open == panel;
                    Item::new(
                        view_in(panel, study.settings.local).title,
                        settings::PANEL.set(panel),
                    )
                    .on(is_open)
                };
                let items = VariantArray::VARIANTS.iter().map(item).collect();
                out.items(settings::PANEL.label, Style::Menu, items);
            } else {
                control_named(study, key, &mut out);
            }
        }
        out.list
    }
}

/// Opens the shipped lecture as a sequence.
pub fn lecture(current: &Workspace) -> Change {
    let slide = |&(title, fragment): &(&str, &str)| {
        Arc::new(Scene {
            title: title.into(),
            ..scene_at(fragment)
        })
    };
    let mut lecture = Workspace::sequence(LECTURE.iter().map(slide).collect(), 0);
    let outside = leave(current);
    lecture.own = outside.own.clone().or(Some(Arc::new(outside)));
    Change::replace(lecture)
}
