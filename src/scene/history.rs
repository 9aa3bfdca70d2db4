//! Undo and redo. One gesture is one step, and looking is none.

use super::plot::follow;
use super::refusal::Refusal;
use super::state::Scene;
use super::workspace::{Change, Workspace};
use crate::data::dataset::Origin;
use std::collections::VecDeque;
use std::sync::Arc;

/// Steps are cheap, because scenes share their tables; this only bounds a visit that never ends.
const MOST_STEPS: usize = 5000;

/// Changes made under the same gesture undo together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gesture(u32);

impl Gesture {
    pub fn next(self) -> Gesture {
        Gesture(self.0.wrapping_add(1))
    }
}

/// The way back, or forward again.
enum UndoStep {
    /// The scene at `position` goes `from` one state `to` another.
    Scene {
        position: usize,
        from: Arc<Scene>,
        to: Arc<Scene>,
    },
    Whole(Workspace),
}

pub struct History {
    past: VecDeque<UndoStep>,
    present: Workspace,
    future: Vec<UndoStep>,
    /// The gesture that made the latest step.
    gesture: Option<Gesture>,
}

impl History {
    pub fn new(present: Workspace) -> History {
        History {
            past: VecDeque::new(),
            present,
            future: Vec::new(),
            gesture: None,
        }
    }

    pub fn present(&self) -> &Workspace {
        &self.present
    }

    /// Makes `change`, unless it is refused. Returns whether anything is different.
    pub fn make(&mut self, change: &Change, gesture: Option<Gesture>) -> Result<bool, Refusal> {
        let next = self.present.after(change)?;
        if next == self.present {
            return Ok(false);
        }
        let before = std::mem::replace(&mut self.present, next);
        if change.only_looks() {
            return Ok(true);
        }
        let goes_on = gesture.is_some() && gesture == self.gesture;
        let now = self.present.scene().clone();
        match (change.action(), self.past.back_mut()) {
            (Some(_), Some(UndoStep::Scene { position, from, .. }))
                if goes_on && *position == before.at() =>
            {
                *from = now;
            }
            (Some(_), _) => self.past.push_back(UndoStep::Scene {
                position: before.at(),
                from: now,
                to: before.scene().clone(),
            }),
            (None, _) => self.past.push_back(UndoStep::Whole(before)),
        }
        if self.past.len() > MOST_STEPS {
            self.past.pop_front();
        }
        self.gesture = gesture;
        self.future.clear();
        Ok(true)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.past.pop_back() {
            let reverse = self.take(step);
            self.future.push(reverse);
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.future.pop() {
            let reverse = self.take(step);
            self.past.push_back(reverse);
        }
    }

    /// Takes `step`, and returns its reverse.
    fn take(&mut self, step: UndoStep) -> UndoStep {
        self.gesture = None;
        match step {
            UndoStep::Whole(other) => UndoStep::Whole(std::mem::replace(&mut self.present, other)),
            UndoStep::Scene { position, from, to } => {
                let scene = stepped(&self.present.scenes()[position], &from, &to);
                self.present = self.present.with_scene(position, scene);
                UndoStep::Scene {
                    position,
                    from: to,
                    to: from,
                }
            }
        }
    }
}

/// The scene `to`, still looked at as it is `now`, which differs from `from` only by looking.
fn stepped(now: &Scene, from: &Scene, to: &Scene) -> Scene {
    let mut scene = to.clone();
    scene.plot = now.plot.following(&from.plot, &to.plot);
    scene.views.open = follow(&now.views.open, &from.views.open, &to.views.open);
    scene.model.focus = follow(&now.model.focus, &from.model.focus, &to.model.focus);
    // A nudge belongs to its weight.
    if from.views.weights == to.views.weights {
        scene.views.weights = now.views.weights.clone();
    }
    let is_same_table = match (&from.data.origin, &to.data.origin) {
        // A recipe's table changes with its settings, and own points become a new table under a share.
        (Origin::Generated(_), Origin::Generated(_)) | (Origin::Own(_), Origin::Own(_)) => true,
        (from, to) => from == to,
    };
    if !(is_same_table && from.data.has_axes_of(&to.data)) {
        scene.plot.window = to.plot.window;
        scene.plot.selected = to.plot.selected;
        scene.plot.along = to.plot.along;
        scene.plot.held = to.plot.held.clone();
    }
    // The step's window is in the units that the axes showed then.
    if scene.is_on_original_scale() != to.is_on_original_scale() {
        scene
            .plot
            .window
            .take_if(|window| Some(*window) == to.plot.window);
    }
    scene.drop_stale_selection();
    scene
}
