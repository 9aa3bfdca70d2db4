//! What one tab holds: a scene or a sequence of them, perhaps inside a lesson.

use super::action::{Action, DataEdit};
use super::refusal::Refusal;
use super::state::Scene;
use crate::data::dataset::Dataset;
use crate::limits;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct LessonPlace {
    pub id: String,
    /// From 1.
    pub step: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Workspace {
    /// Never empty.
    scenes: Vec<Arc<Scene>>,
    /// The position of the open scene.
    at: usize,
    pub lesson: Option<LessonPlace>,
    /// What to come back to from a lesson or the lecture.
    pub own: Option<Arc<Workspace>>,
}

/// Every way to change a workspace.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// The user acts on the open scene.
    Act(Action),
    /// A lesson's button acts on it. The lock stops it only from adding and moving points.
    Demonstrate(Action),
    /// Opens the scene at this position, which is no undo step.
    GoTo(usize),
    Sequence(SequenceEdit),
    Replace(Arc<Workspace>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SequenceEdit {
    /// The open scene stays behind as it is, and work goes on in a copy after it.
    Add,
    Remove,
    /// Swaps the open scene with the one at this position.
    Swap(usize),
    /// Returns to the user's own work, or else keeps the open scene alone.
    Close,
}

impl<T: Into<Action>> From<T> for Change {
    fn from(action: T) -> Change {
        Change::Act(action.into())
    }
}

impl Change {
    pub fn replace(workspace: Workspace) -> Change {
        Change::Replace(Arc::new(workspace))
    }

    pub fn action(&self) -> Option<&Action> {
        match self {
            Change::Act(action) | Change::Demonstrate(action) => Some(action),
            Change::GoTo(_) | Change::Sequence(_) | Change::Replace(_) => None,
        }
    }

    pub fn only_looks(&self) -> bool {
        matches!(self, Change::GoTo(_)) || self.action().is_some_and(Action::only_looks)
    }
}

impl From<Scene> for Workspace {
    fn from(scene: Scene) -> Workspace {
        Workspace::sequence(vec![Arc::new(scene)], 0)
    }
}

impl Default for Workspace {
    fn default() -> Workspace {
        Scene::default().into()
    }
}

impl Workspace {
    /// `scenes` is not empty.
    pub fn sequence(scenes: Vec<Arc<Scene>>, at: usize) -> Workspace {
        Workspace {
            at: at.min(scenes.len() - 1),
            scenes,
            lesson: None,
            own: None,
        }
    }

    /// The open scene.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.scenes[self.at]
    }

    pub fn scenes(&self) -> &[Arc<Scene>] {
        &self.scenes
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn is_sequence(&self) -> bool {
        self.scenes.len() > 1
    }

    /// With `scene` open, in place of the one at this `position`.
    pub fn with_scene(&self, position: usize, scene: Scene) -> Workspace {
        let mut next = self.clone();
        next.scenes[position] = Arc::new(scene);
        next.at = position;
        next
    }

    /// Every data set in its scenes and their pins.
    pub fn datasets(&self) -> impl Iterator<Item = &Dataset> {
        self.scenes.iter().flat_map(|scene| scene.datasets())
    }

    /// Itself, then what it returns to, and so on.
    pub fn with_own(&self) -> impl Iterator<Item = &Workspace> {
        std::iter::successors(Some(self), |workspace| workspace.own.as_deref())
    }

    /// The workspace after `change`, or the reason that it is refused.
    pub fn after(&self, change: &Change) -> Result<Workspace, Refusal> {
        self.permits(change)?;
        Ok(match change {
            Change::Act(action) | Change::Demonstrate(action) => {
                self.with_scene(self.at, self.scene().after(action)?)
            }
            Change::GoTo(position) => Workspace {
                at: (*position).min(self.scenes.len() - 1),
                ..self.clone()
            },
            Change::Sequence(edit) => self.edit_sequence(*edit)?,
            Change::Replace(other) => Workspace::clone(other),
        })
    }

    /// Whether `change` puts other work in the place of this, as opposed to editing it.
    pub fn is_replaced_by(&self, change: &Change) -> bool {
        let replaces_data = |edit: &DataEdit| match edit {
            DataEdit::Load(_) | DataEdit::Clear => true,
            DataEdit::Recipe(_) => self.scene().data.recipe().is_none(),
            _ => false,
        };
        match change {
            Change::Replace(_) | Change::Sequence(SequenceEdit::Close) => true,
            Change::Sequence(_) | Change::GoTo(_) => false,
            Change::Act(action) | Change::Demonstrate(action) => {
                !self.is_sequence() && action.data_edits().any(replaces_data)
            }
        }
    }

    /// Whether the lock, and the guard on real data, let `change` through.
    pub fn permits(&self, change: &Change) -> Result<(), Refusal> {
        let scene = self.scene();
        let is_by_user = matches!(change, Change::Act(_));
        let in_lesson = self.lesson.is_some();
        for edit in change.action().into_iter().flat_map(Action::data_edits) {
            let passes_lock = match edit {
                DataEdit::Add(_) | DataEdit::Move(..) => false,
                // A lesson shows only the controls that its step is about.
                DataEdit::Recipe(_)
                | DataEdit::Split(_)
                | DataEdit::Columns { .. }
                | DataEdit::Transforms(_)
                | DataEdit::Categories(_)
                | DataEdit::Label(_) => in_lesson || !is_by_user,
                _ => !is_by_user,
            };
            if scene.locked && !passes_lock {
                return Err(if in_lesson {
                    Refusal::LockedByLesson
                } else {
                    Refusal::Locked
                });
            }
            if is_by_user && matches!(edit, DataEdit::Add(_)) && !self.adds_by_click() {
                return Err(Refusal::ClickAddsOff);
            }
        }
        Ok(())
    }

    /// Whether a click on empty plot adds a point. On real data the user has to switch that on,
    /// except in a lesson, whose author has the lock to say so.
    pub fn adds_by_click(&self) -> bool {
        let scene = self.scene();
        scene.plot.click_adds || !scene.data.is_observed() || self.lesson.is_some()
    }

    fn edit_sequence(&self, edit: SequenceEdit) -> Result<Workspace, Refusal> {
        let mut next = self.clone();
        match edit {
            SequenceEdit::Add if self.scenes.len() >= limits::SLIDES => {
                return Err(Refusal::TooManyScenes);
            }
            SequenceEdit::Add => {
                let copy = Scene {
                    title: String::new(),
                    ..Scene::clone(self.scene())
                };
                next.at += 1;
                next.scenes.insert(next.at, Arc::new(copy));
            }
            SequenceEdit::Remove if self.is_sequence() => {
                next.scenes.remove(self.at);
                next.at = self.at.min(next.scenes.len() - 1);
            }
            SequenceEdit::Swap(position) if position < self.scenes.len() => {
                next.scenes.swap(self.at, position);
                next.at = position;
            }
            SequenceEdit::Remove | SequenceEdit::Swap(_) => {}
            SequenceEdit::Close => {
                next = match &self.own {
                    Some(own) => Workspace::clone(own),
                    None => Scene::clone(self.scene()).into(),
                };
            }
        }
        Ok(next)
    }
}
