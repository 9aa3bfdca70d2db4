//! The state of "How this was read". Its controls change only the preview, so that however many of
//! them a correction takes, it is one undo step.

use super::chrome::Menu;
use super::files;
use super::imports::Incoming;
pub use super::imports::Review;
use super::lab::Lab;
use super::signals::set_if_changed;
use crate::data::dataset::Origin;
use crate::import::Answers;
use crate::reader::{Options, Outcome, Reply};
use crate::ui::platform::browser::spawn;
use leptos::prelude::*;
use std::rc::Rc;

/// Closing the dialog stops its preview, and turns down a file that was waiting in it.
pub fn follow_dialog(lab: Lab) {
    Effect::new(move || {
        if lab.chrome.menu.get() != Some(Menu::Reading)
            && let Some(incoming) = take(lab)
        {
            files::stop(lab);
            if incoming.earlier.is_none() {
                files::turn_down(lab, &incoming);
            }
        }
    });
}

/// The file that the message under the plot is about, if it is about one.
pub fn noted_file(lab: Lab) -> Option<Incoming> {
    let (incoming, message) = lab.imports.last.get()?;
    let shown = [lab.messages.notice, lab.messages.alert];
    let is_shown = shown.iter().any(|text| text.read().contains(&message));
    is_shown.then_some(incoming)
}

/// The file behind the scene's table, if it came in during this visit.
pub fn scene_file(lab: Lab) -> Option<Incoming> {
    let Origin::Imported(table) = &lab.scene().data.origin else {
        return None;
    };
    let sources = lab.imports.sources.read();
    sources.get(&table.fingerprint()).cloned()
}

pub fn show(lab: Lab, incoming: Incoming, reply: Reply) {
    let reply = Rc::new(reply);
    lab.imports.review.set(Some(Review { incoming, reply }));
    set_if_changed(lab.chrome.menu, Some(Menu::Reading));
}

/// Reads `incoming` for the dialog, and leaves the scene alone.
pub fn preview(lab: Lab, incoming: Incoming) {
    let reading = files::begin(lab, &incoming, true);
    spawn(async move {
        let (reply, is_latest) = reading.await;
        if !is_latest() {
            return;
        }
        files::stop(lab);
        match reply {
            Ok(reply) => show(lab, incoming, reply),
            Err(failure) => {
                take(lab);
                set_if_changed(lab.chrome.menu, None);
                lab.messages.refuse(&failure);
            }
        }
    });
}

pub fn adjust(lab: Lab, options: Options) {
    let incoming = lab.imports.review.write().as_mut().map(|review| {
        review.incoming.options = options;
        review.incoming.pairings.clear();
        review.incoming.clone()
    });
    if let Some(incoming) = incoming {
        preview(lab, incoming);
    }
}

/// Loads the file as the dialog has it.
pub fn accept(lab: Lab) {
    if let Some(incoming) = take(lab) {
        files::load(lab, incoming);
    }
}

/// Loads the file, now that its doubt is settled.
pub fn answer(lab: Lab, answers: Answers) {
    if let Some(mut incoming) = take(lab) {
        incoming.options.answers = answers;
        files::load(lab, incoming);
    }
}

pub fn is_asking(lab: Lab) -> bool {
    let review = lab.imports.review.get();
    review.is_some_and(|review| matches!(review.reply.outcome, Outcome::Question { .. }))
}

fn take(lab: Lab) -> Option<Incoming> {
    let review = lab.imports.review.get_untracked()?;
    lab.imports.review.set(None);
    Some(review.incoming)
}
