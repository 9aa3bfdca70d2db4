//! The workspace with its undo history, and the study of its open scene.

use super::signals::LocalSignal;
use crate::analysis::{Cache, Study};
use crate::scene::{Change, Gesture, History, Refusal, Workspace};
use leptos::prelude::*;
use std::rc::Rc;

/// What is being dragged. Its changes undo together, until something else is, or it is let go.
#[derive(Clone, Copy, PartialEq)]
pub enum Drag {
    /// By its name.
    Slider(&'static str),
    Figure,
    Plot,
    Keys,
    Animation,
    /// In the formula's box.
    Typing,
}

#[derive(Clone, Copy)]
pub struct Document {
    history: StoredValue<History>,
    drag: StoredValue<Option<Drag>>,
    gesture: StoredValue<Gesture>,
    /// The open scene, with its points. It is set anew on every change to the workspace.
    pub study: LocalSignal<Rc<Study>>,
}

impl Document {
    pub fn new(workspace: Workspace) -> Document {
        let study = Study::new(workspace.scene().clone(), Rc::new(Cache::default()));
        Document {
            history: StoredValue::new(History::new(workspace)),
            drag: StoredValue::default(),
            gesture: StoredValue::default(),
            study: RwSignal::new_local(Rc::new(study)),
        }
    }

    /// For a handler.
    pub fn workspace_now(self) -> Workspace {
        self.history.read_value().present().clone()
    }

    /// For a view that follows it.
    pub fn workspace(self) -> Workspace {
        self.study.track();
        self.workspace_now()
    }

    pub fn can_undo(self) -> bool {
        self.study.track();
        self.history.read_value().can_undo()
    }

    pub fn can_redo(self) -> bool {
        self.study.track();
        self.history.read_value().can_redo()
    }

    pub fn is_dragging(self, drag: Drag) -> bool {
        self.drag.get_value() == Some(drag)
    }

    pub fn end_drag(self) {
        self.drag.set_value(None);
        self.settle();
    }

    /// Once a drag is over, a fit that followed it gives way to the one that a fresh link has.
    fn settle(self) {
        if self.study.get_untracked().is_provisional && self.drag.get_value().is_none() {
            self.publish(false);
        }
    }

    /// Returns whether anything is different.
    pub(super) fn make(self, change: &Change, drag: Option<Drag>) -> Result<bool, Refusal> {
        // Looking, such as a turn of the wheel, does not split a drag in two.
        if !change.only_looks() && (drag.is_none() || drag != self.drag.get_value()) {
            self.drag.set_value(drag);
            self.gesture
                .update_value(|gesture| *gesture = gesture.next());
        }
        let changed = self
            .history
            .write_value()
            .make(change, Some(self.gesture.get_value()));
        match changed {
            Ok(true) => self.publish(self.drag.get_value().is_some()),
            Ok(false) | Err(_) => self.settle(),
        }
        changed
    }

    pub(super) fn travel(self, step: fn(&mut History)) {
        self.end_drag();
        self.history.update_value(step);
        self.publish(false);
    }

    fn publish(self, is_dragging: bool) {
        let scene = self.history.read_value().present().scene().clone();
        let last = self.study.get_untracked();
        let follows = is_dragging && (last.is_provisional || last.scene.data != scene.data);
        let cache = match last.is_provisional && !follows {
            true => Rc::default(),
            false => last.cache.clone(),
        };
        let study = Study::new(scene, cache);
        self.study
            .set(Rc::new(if follows { study.provisional() } else { study }));
    }
}
