//! The list of lessons with the student's progress, and the glossary.

use super::storage_note::storage_note;
use crate::lessons::{self, GLOSSARY, LESSONS, Lesson};
use crate::ui::controls::widgets::{button, group, markup, text};
use crate::ui::store::lesson_progress::{go_to, reached};
use crate::ui::store::{Lab, Lasts};
use leptos::prelude::*;

pub fn lesson_list(lab: Lab) -> AnyView {
    let entry = |(number, lesson): (usize, &'static Lesson)| {
        let count = lesson.steps.len();
        let (state, resume_at) = match reached(lesson) {
            0 | 1 => (String::new(), 1),
            step if step > count => ("✓ done".into(), 1),
            step => (format!("step {step} of {count}"), step),
        };
        let title = format!("{number}. {}", lesson.title);
        let start = button("lesson-name", &title, move || go_to(lab, lesson, resume_at));
        group(
            "lesson-entry",
            vec![start, text("state", &state), text("aside", lesson.summary)],
        )
    };
    let lecture = button("", "For teachers: open the 50-minute lecture", move || {
        lab.act(lessons::lecture(&lab.document.workspace_now()));
        lab.chrome.menu.set(None);
        lab.messages.notify(
            "Step with › or PageDown, and choose Present for a projector. To return to your own scene, press the scene number, then Close.",
            Lasts::UntilNextEdit,
        );
    });
    let entries = (1..).zip(LESSONS).map(entry).collect();
    group(
        "stack",
        vec![
            group("lesson-list", entries),
            storage_note(
                "your progress",
                "A bookmark made in a lesson keeps its step.",
            ),
            group("buttons", vec![lecture]),
        ],
    )
}

/// The term that was tapped comes first.
pub fn glossary(lab: Lab) -> AnyView {
    let tapped = lab.chrome.term.get_untracked();
    lab.chrome.term.set(String::new());
    let (first, others): (Vec<_>, Vec<_>) = GLOSSARY
        .iter()
        .partition(|(term, _)| term.eq_ignore_ascii_case(&tapped));
    let entry = |class: &str, (term, html): &(&str, &'static str)| {
        group(class, vec![text("lesson-name", term), markup(html)])
    };
    let first = first.into_iter().map(|item| entry("verdict", item));
    group(
        "stack",
        first
            .chain(others.into_iter().map(|item| entry("", item)))
            .collect(),
    )
}
