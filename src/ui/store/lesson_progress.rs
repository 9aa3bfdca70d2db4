//! Moving through a lesson, and the furthest step reached in each.

use super::{Lab, Lasts, Menu};
use crate::lessons::{self, Lesson};
use crate::scene::Change;
use crate::ui::platform::browser::{focus_soon, scroll_to_top};
use crate::ui::platform::web_storage::WebStorage;
use leptos::prelude::*;

/// Each lesson has a key of its own, so that tabs cannot clash.
fn progress_key(lesson: &Lesson) -> String {
    format!("lesson.{}", lesson.id)
}

/// One past the last step means finished, and 0 not begun.
pub fn reached(lesson: &Lesson) -> usize {
    let stored = WebStorage::Lasting.get(&progress_key(lesson));
    stored.and_then(|text| text.parse().ok()).unwrap_or(0)
}

/// One past the last step finishes the lesson.
pub fn go_to(lab: Lab, lesson: &'static Lesson, number: usize) {
    let furthest = number.max(reached(lesson));
    let is_stored = WebStorage::Lasting.set(&progress_key(lesson), &furthest.to_string());
    let finished = number > lesson.steps.len();
    let current = lab.document.workspace_now();
    lab.act(Change::replace(if finished {
        lessons::leave(&current)
    } else {
        lesson.enter(number, &current)
    }));
    lab.chrome.menu.set(finished.then_some(Menu::Lessons));
    if !is_stored && (number == 1 || finished) {
        let text = "This browser’s storage is full or turned off, so lesson progress is not kept.";
        lab.messages.notify(text, Lasts::UntilNextEdit);
    }
    if !finished {
        focus_soon(".lesson h2".into());
        scroll_to_top(".panels");
        scroll_to_top(".side");
    }
}
