//! The handle that every part of the page holds, and the one way in which a change is made.

use super::chrome::{Chrome, Enlarged, Question};
use super::document::{Document, Drag};
use super::imports::Imports;
use super::kept_tables::KeptTables;
use super::messages::{Lasts, Messages};
use super::recent_scenes;
use super::results::Results;
use super::signals::set_if_changed;
use crate::analysis::Study;
use crate::scene::{Change, History, Look, Panel, Scene, SequenceEdit, Workspace};
use crate::text::number::counted;
use crate::ui::platform::browser::set_full_screen;
use crate::views::{Animated, Block, Blocks, Item, Reading, messages};
use leptos::prelude::*;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Lab {
    pub document: Document,
    pub results: Results,
    pub messages: Messages,
    pub chrome: Chrome,
    pub imports: Imports,
    pub(super) tables: KeptTables,
    /// The setting that an animation is moving.
    pub playing: RwSignal<Option<Animated>>,
}

impl Lab {
    pub fn new(workspace: Workspace) -> Lab {
        let document = Document::new(workspace);

        Lab {
            document,
            results: Results::new(&document.study.get_untracked()),
            messages: Messages::default(),
            chrome: Chrome::new(),
            imports: Imports::new(),
            tables: KeptTables::default(),
            playing: RwSignal::default(),
        }
    }

    /// For a view that follows it.
    pub fn study(self) -> Rc<Study> {
        self.document.study.get()
    }

    /// For a handler.
    pub fn study_now(self) -> Rc<Study> {
        self.document.study.get_untracked()
    }

    /// For a view that follows it.
    pub fn scene(self) -> Arc<Scene> {
        self.study().scene.clone()
    }

    /// For a handler.
    pub fn scene_now(self) -> Arc<Scene> {
        self.study_now().scene.clone()
    }

    pub fn in_lesson(self) -> bool {
        self.document.workspace().lesson.is_some()
    }

    /// One undo step, unless it only looks.
    pub fn act(self, change: impl Into<Change>) {
        self.make(&change.into(), None);
    }

    /// Part of a drag, which undoes as a whole.
    pub fn drag(self, drag: Drag, change: impl Into<Change>) {
        self.make(&change.into(), Some(drag));
    }

    /// Returns false if it is refused, which the user is told.
    pub fn make(self, change: &Change, drag: Option<Drag>) -> bool {
        let before = self.scene_now();
        let goes_on = drag.is_some_and(|drag| self.document.is_dragging(drag));
        let scenes_before = self.document.workspace_now().scenes().len();
        let replaces_work = self.document.workspace_now().is_replaced_by(change);
        if replaces_work {
            recent_scenes::save(self.document, None);
        }
        let outcome = self.document.make(change, drag);
        if replaces_work && outcome == Ok(true) {
            recent_scenes::set_aside();
        }
        let after = self.scene_now();
        // The user's own edit takes over from an animation, and so does another view or scene.
        let is_elsewhere = before.views.open != after.views.open || change.action().is_none();
        if drag != Some(Drag::Animation) && (is_elsewhere || !change.only_looks()) {
            set_if_changed(self.playing, None);
        }
        if is_elsewhere {
            set_if_changed(self.chrome.enlarged, None);
        }
        if matches!(change, Change::GoTo(_)) {
            self.messages.clear_after_edit(false);
        }
        match outcome {
            Err(refusal) => self.messages.refuse(&refusal),
            Ok(false) if drag.is_none() => self.messages.controls_reset.notify(),
            Ok(true) if !change.only_looks() && !goes_on => {
                self.messages.clear_after_edit(before.data != after.data);
                let dropped = change
                    .action()
                    .map(|action| before.discarded_by(action, &after));
                if *change == Change::Sequence(SequenceEdit::Close) {
                    let text = format!(
                        "That closed the sequence of {}. Undo restores it.",
                        counted(scenes_before, "scene")
                    );
                    self.messages.notify(&text, Lasts::UntilNextEdit);
                }
                let by_user = dropped.filter(|_| matches!(change, Change::Act(_)));
                if let Some(text) = by_user.and_then(messages::discarded) {
                    self.messages.notify(&text, Lasts::UntilNextEdit);
                }
            }
            Ok(_) => {}
        }
        outcome.is_ok()
    }

    /// Opens a view, and clears whatever is in front of it.
    pub fn show(self, panel: Panel) {
        self.act(Look::Open(panel));
        set_if_changed(self.chrome.explores_errors, panel == Panel::Errors);
        set_if_changed(self.chrome.enlarged, None);
        set_if_changed(self.chrome.menu, None);
    }

    /// What is enlarged, for as long as it is on the page.
    pub fn enlarged(self) -> Option<Enlarged> {
        self.chrome
            .enlarged
            .get()
            .filter(|enlarged| match enlarged {
                Enlarged::MainPlot => true,
                Enlarged::Matrices => {
                    let view = self.results.inspected.read();
                    let mut blocks = view.iter().flat_map(|view| &view.blocks);
                    blocks.any(|block| matches!(block, Block::Matrices(_)))
                }
                Enlarged::Figure(name) => {
                    let view = self.results.inspected.read();
                    let mut figures = view.iter().flat_map(|view| &view.figures);
                    figures.any(|figure| figure.name == *name)
                }
            })
    }

    /// Acts on what `text`, typed into a box, was read as.
    pub fn take_typed(self, text: &str, reading: Reading) {
        match reading {
            Reading::Sure(action) => self.act(action),
            Reading::Refused(error) => self.messages.refuse(&error),
            Reading::Doubtful(meanings) => {
                let mut out = Blocks::new(&self.scene_now());
                out.text(&format!(
                    "“{}” can be read in more than one way. Which do you mean?",
                    text.trim()
                ));
                out.buttons(
                    meanings
                        .into_iter()
                        .map(|(shown, action)| Item::new(&shown, action))
                        .collect(),
                );
                self.messages.controls_reset.notify();
                self.chrome.ask(Question::HowToRead, out.list);
            }
        }
    }

    pub fn undo(self) {
        self.travel(History::undo);
    }

    pub fn redo(self) {
        self.travel(History::redo);
    }

    fn travel(self, step: fn(&mut History)) {
        let before = self.scene_now();
        set_if_changed(self.playing, None);
        let was_sequence = self.document.workspace_now().is_sequence();
        recent_scenes::save(self.document, None);
        self.document.travel(step);
        let is_sequence = self.document.workspace_now().is_sequence();
        if was_sequence != is_sequence || !before.data.has_source_of(&self.scene_now().data) {
            recent_scenes::set_aside();
        }
        self.messages
            .clear_after_edit(before.data != self.scene_now().data);
    }

    pub fn present(self, on: bool) {
        set_if_changed(self.chrome.menu, None);
        set_if_changed(self.messages.notice, String::new());
        set_if_changed(self.chrome.presenting, on);
        set_full_screen(on);
    }
}
