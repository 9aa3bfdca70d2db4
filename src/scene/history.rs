//! Undo and redo. One gesture is one step.

use super::state::Scene;
use std::sync::Arc;

/// Steps are cheap, because scenes share their tables; this only bounds a session that never ends.
const MOST_STEPS: usize = 5000;

pub struct History {
    past: Vec<Arc<Scene>>,
    present: Arc<Scene>,
    future: Vec<Arc<Scene>>,
    /// The gesture that made the latest step.
    gesture: Option<u32>,
}

impl History {
    pub fn new(scene: Scene) -> History {
        History {
            past: Vec::new(),
            present: Arc::new(scene),
            future: Vec::new(),
            gesture: None,
        }
    }

    pub fn present(&self) -> &Arc<Scene> {
        &self.present
    }

    /// Makes `scene` the present. Changes made by the same `gesture` undo together.
    pub fn record(&mut self, scene: Scene, gesture: Option<u32>) {
        let only_selection = Scene {
            selected: self.present.selected,
            ..scene.clone()
        } == *self.present;
        let before = std::mem::replace(&mut self.present, Arc::new(scene));
        if only_selection {
            return;
        }
        if gesture.is_none() || gesture != self.gesture {
            self.past
                .drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.past.push(before);
        }
        self.gesture = gesture;
        self.future.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.future.extend(
            self.past
                .pop()
                .map(|scene| std::mem::replace(&mut self.present, scene)),
        );
        self.gesture = None;
    }

    pub fn redo(&mut self) {
        self.past.extend(
            self.future
                .pop()
                .map(|scene| std::mem::replace(&mut self.present, scene)),
        );
        self.gesture = None;
    }
}
