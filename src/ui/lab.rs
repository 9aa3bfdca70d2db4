//! The page's state: the scene with its history, what has been computed from it, and what is open.

use crate::analysis::{Cache, Study};
use crate::scene::{Action, History, Key, Panel, Scene};
use crate::views::{Block, Drawing, Overlay, Scorecard, Stage};
use leptos::prelude::*;
use std::rc::Rc;
use std::sync::Arc;

pub type Local<T> = RwSignal<T, LocalStorage>;

#[derive(Clone, Copy, PartialEq)]
pub enum Menu {
    Data,
    Layers,
    More,
    Share,
    Sequence,
    Lessons,
    Glossary,
    Shortcuts,
    /// Whatever `Lab::question` holds.
    Question,
}

/// Which results are still those of an earlier scene.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Behind {
    pub stage: bool,
    pub scores: bool,
    pub report: bool,
}

#[derive(Clone, Copy)]
pub struct Lab {
    history: StoredValue<History>,
    /// The name of the gesture in progress, and a number that is new for each gesture.
    gesture: StoredValue<(&'static str, u32)>,
    /// The present scene, with its points.
    pub study: Local<Rc<Study>>,
    /// Counts refused actions, so that controls can return to the scene's values.
    pub refusals: RwSignal<u32>,

    pub stage: Local<Option<Rc<Stage>>>,
    pub scores: RwSignal<Scorecard>,
    pub report: RwSignal<(Panel, Vec<Block>)>,
    pub overlay: RwSignal<Arc<Overlay>>,
    /// The main plot as last drawn.
    pub drawing: StoredValue<Drawing>,
    pub behind: RwSignal<Behind>,
    /// Of long analysis, from 0 to 1.
    pub progress: RwSignal<Option<f64>>,
    /// Of an import or an export.
    pub transfer: RwSignal<Option<f64>>,

    pub alert: RwSignal<String>,
    pub notice: RwSignal<String>,
    pub menu: RwSignal<Option<Menu>>,
    pub question: RwSignal<Vec<Block>>,
    /// The glossary's open term.
    pub term: RwSignal<String>,
    pub presenting: RwSignal<bool>,
    pub dark: RwSignal<bool>,
    /// The setting that an animation is moving.
    pub playing: RwSignal<Option<&'static Key>>,
    /// The keyboard's place on the plot.
    pub cursor: RwSignal<Option<(f64, f64)>>,
}

/// Sets a signal only if that changes it.
pub fn put<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.with_untracked(|old| *old != value) {
        signal.set(value);
    }
}

impl Lab {
    pub fn new(scene: Scene) -> Lab {
        let history = History::new(scene);
        Lab {
            study: RwSignal::new_local(Rc::new(Study::new(
                history.present().clone(),
                Rc::new(Cache::default()),
            ))),
            report: RwSignal::new((history.present().panel, Vec::new())),
            history: StoredValue::new(history),
            gesture: StoredValue::new(("", 0)),
            refusals: RwSignal::new(0),
            stage: RwSignal::new_local(None),
            scores: RwSignal::default(),
            overlay: RwSignal::default(),
            drawing: StoredValue::default(),
            behind: RwSignal::default(),
            progress: RwSignal::default(),
            transfer: RwSignal::default(),

            alert: RwSignal::default(),
            notice: RwSignal::default(),
            menu: RwSignal::default(),
            question: RwSignal::default(),
            term: RwSignal::default(),
            presenting: RwSignal::default(),
            dark: RwSignal::default(),
            playing: RwSignal::default(),
            cursor: RwSignal::default(),
        }
    }

    /// The scene, for a view that follows it.
    pub fn scene(self) -> Arc<Scene> {
        self.study.get().scene.clone()
    }

    /// The scene, for a handler.
    pub fn now(self) -> Arc<Scene> {
        self.study.get_untracked().scene.clone()
    }

    /// Whether there is something to undo, and to redo.
    pub fn steps(self) -> [bool; 2] {
        self.study.track();
        self.history
            .with_value(|history| [history.can_undo(), history.can_redo()])
    }

    /// One undo step.
    pub fn act(self, action: &Action) {
        put(self.playing, None);
        self.end_gesture();
        self.perform(action, None);
    }

    /// Part of a gesture, which undoes as a whole. It lasts until another one starts, or it is ended.
    pub fn drag(self, name: &'static str, action: &Action) {
        let (current, number) = self.gesture.get_value();
        let number = number + u32::from(current != name);
        self.gesture.set_value((name, number));
        self.perform(action, Some(number));
    }

    pub fn end_gesture(self) {
        self.gesture.update_value(|gesture| gesture.0 = "");
    }

    /// Changes settings, given in link syntax.
    pub fn apply(self, settings: &str) {
        self.act(&Action::apply(settings));
    }

    pub fn toggle(self, key: &'static Key) {
        self.act(&Action::Set(
            key,
            u8::from(key.text(&self.now()) != "1").to_string(),
        ));
    }

    pub fn replace(self, scene: Scene) {
        self.act(&Action::Replace(Arc::new(scene)));
    }

    fn perform(self, action: &Action, gesture: Option<u32>) {
        let before = self.now();
        match before.after(action) {
            Ok(scene) if scene == *before => {}
            Ok(scene) => self.change(Box::new(move |history| history.record(scene, gesture))),
            Err(reason) => self.refuse(reason),
        }
    }

    pub fn refuse(self, reason: String) {
        put(self.alert, reason);
        self.refusals.update(|count| *count += 1);
    }

    pub fn refuse_as_number(self, label: &str) {
        self.refuse(format!("{label} needs a number, up to ±1e100."));
    }

    pub fn undo(self) {
        put(self.playing, None);
        self.change(Box::new(History::undo));
    }

    pub fn redo(self) {
        put(self.playing, None);
        self.change(Box::new(History::redo));
    }

    fn change(self, change: Box<dyn FnOnce(&mut History)>) {
        self.history.update_value(change);
        put(self.alert, String::new());
        put(self.notice, String::new());
        let scene = self.history.with_value(|history| history.present().clone());
        let cache = self.study.get_untracked().cache.clone();
        self.study.set(Rc::new(Study::new(scene, cache)));
    }

    /// Opens a menu, or closes it if it is open.
    pub fn open(self, menu: Menu) {
        self.menu
            .update(|open| *open = (*open != Some(menu)).then_some(menu));
    }

    pub fn ask(self, blocks: Vec<Block>) {
        self.question.set(blocks);
        self.menu.set(Some(Menu::Question));
    }
}
