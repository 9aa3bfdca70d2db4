//! The files that are on their way in, or have come in during this visit.

use super::signals::LocalSignal;
use crate::data::role_file::Pairing;
use crate::data::roles::Role;
use crate::data::table::Fingerprint;
use crate::reader::{Options, Reply, Request};
use crate::ui::platform::reader;
use leptos::prelude::*;
use std::collections::BTreeMap;
use std::rc::Rc;
use web_sys::Blob;

/// A file or pasted cells, with all that the user has said about them.
#[derive(Clone)]
pub struct Incoming {
    pub name: String,
    pub file: Blob,
    pub is_pasted: bool,
    pub role: Role,
    pub options: Options,
    pub pairings: Vec<Pairing>,
    /// Opens whatever is said about it, if it was one of several files.
    pub preface: String,
    /// What an earlier reading of it put in the scene.
    pub earlier: Option<EarlierReading>,
}

#[derive(Clone, Copy)]
pub struct EarlierReading {
    pub table: Fingerprint,
    /// The columns that started as x and y.
    pub input: usize,
    pub output: usize,
}

impl Incoming {
    pub fn new(name: String, file: Blob, role: Role) -> Incoming {
        Incoming {
            name,
            file,
            is_pasted: false,
            role,
            options: Options::default(),
            pairings: Vec::new(),
            preface: String::new(),
            earlier: None,
        }
    }

    pub fn request(&self, is_preview: bool) -> Request {
        Request {
            options: self.options.clone(),
            is_preview,
        }
    }

    /// `sentence`, after the preface if there is one.
    pub fn say(&self, sentence: &dyn ToString) -> String {
        let said = format!("{} {}", self.preface, sentence.to_string());
        said.trim_start().into()
    }
}

/// What "How this was read" shows.
#[derive(Clone)]
pub struct Review {
    pub incoming: Incoming,
    /// For the options before, while a newer reading is under way.
    pub reply: Rc<Reply>,
}

#[derive(Clone, Copy)]
pub struct Imports {
    /// Counts readings, so that a newer one stops an older one.
    latest: StoredValue<u32>,
    /// The name of the file that is being read.
    pub busy: RwSignal<Option<String>>,
    pub review: LocalSignal<Option<Review>>,
    /// The last file, with the note or the error about it. While that shows, so does the way to review it.
    pub last: LocalSignal<Option<(Incoming, String)>>,
    /// The file behind each table that was loaded for training.
    pub sources: LocalSignal<BTreeMap<Fingerprint, Incoming>>,
}

impl Imports {
    pub fn new() -> Imports {
        Imports {
            latest: StoredValue::default(),
            busy: RwSignal::default(),
            review: RwSignal::new_local(None),
            last: RwSignal::new_local(None),
            sources: RwSignal::new_local(BTreeMap::new()),
        }
    }

    /// Stops the reading in hand. The result tells whether this is still the latest call.
    pub fn supersede(self) -> impl Fn() -> bool + Copy + 'static {
        reader::stop();
        let number = self.latest.get_value() + 1;
        self.latest.set_value(number);
        move || self.latest.get_value() == number
    }
}
