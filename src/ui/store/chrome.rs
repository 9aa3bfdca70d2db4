//! What is open on the page, and how it looks. None of it is part of a scene.

use crate::plot::Point;
use crate::views::{Block, Traced};
use leptos::prelude::*;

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
    Views,
    /// "How this was read".
    Reading,
    Question(Question),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    /// A file or a typed value waits for the answer.
    HowToRead,
    /// A download may have been blocked.
    DidItSave,
    Other,
}

/// What has the whole stage.
#[derive(Clone, PartialEq)]
pub enum Enlarged {
    MainPlot,
    /// A figure of the open view, by its name.
    Figure(String),
    Matrices,
}

#[derive(Clone, Copy)]
pub struct Chrome {
    pub menu: RwSignal<Option<Menu>>,
    /// The content of [`Menu::Question`].
    pub question: RwSignal<Vec<Block>>,
    /// The glossary's open term.
    pub term: RwSignal<String>,
    pub presenting: RwSignal<bool>,
    /// Whether the window has the phone's layout: one pane at a time, and sheets for menus.
    pub narrow: RwSignal<bool>,
    /// Whether a phone shows the error curve, when that is open, rather than the models' controls.
    pub explores_errors: RwSignal<bool>,
    pub enlarged: RwSignal<Option<Enlarged>>,
    pub dark: RwSignal<bool>,
    /// Whether single keys are shortcuts; speech input can set them off by accident.
    pub letter_keys: RwSignal<bool>,
    /// The keyboard's place on the plot, while it is in use there.
    pub cursor: RwSignal<Option<Point>>,
    /// What the audio trace is playing.
    pub sounding: RwSignal<Option<Traced>>,
    /// The x that it has reached.
    pub playhead: RwSignal<Option<f64>>,
    /// The progress of an import or an export, from 0 to 1.
    pub transfer: RwSignal<Option<f64>>,
    /// Fires when the recent scenes or stored tables have changed.
    pub catalogue: Trigger,
}

impl Chrome {
    pub fn new() -> Chrome {
        Chrome {
            menu: RwSignal::default(),
            question: RwSignal::default(),
            term: RwSignal::default(),
            presenting: RwSignal::default(),
            narrow: RwSignal::default(),
            explores_errors: RwSignal::default(),
            enlarged: RwSignal::default(),
            dark: RwSignal::default(),
            letter_keys: RwSignal::new(true),
            cursor: RwSignal::default(),
            sounding: RwSignal::default(),
            playhead: RwSignal::default(),
            transfer: RwSignal::default(),
            catalogue: Trigger::new(),
        }
    }

    /// Opens a menu, or closes it if it is open.
    pub fn toggle(self, menu: Menu) {
        self.menu
            .update(|open| *open = (*open != Some(menu)).then_some(menu));
    }

    /// Enlarges something, or puts it back if it is enlarged.
    pub fn toggle_enlarged(self, what: Enlarged) {
        self.enlarged
            .update(|now| *now = (now.as_ref() != Some(&what)).then_some(what));
    }

    pub fn ask(self, kind: Question, blocks: Vec<Block>) {
        self.question.set(blocks);
        self.menu.set(Some(Menu::Question(kind)));
    }

    pub fn is_asking(self) -> bool {
        matches!(self.menu.get_untracked(), Some(Menu::Question(_)))
    }
}
