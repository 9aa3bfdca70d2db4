//! The lesson panel: one step's question, task and explanation.

use crate::lessons::{self, Answer, Lesson, Step};
use crate::scene::Change;
use crate::ui::controls::blocks::blocks;
use crate::ui::controls::widgets::{
    Button, button, group, heading, keyed, live, markup, nothing, region, text, when,
};
use crate::ui::platform::browser::{in_slices, scroll_to, source, spawn};
use crate::ui::store::lesson_progress::go_to;
use crate::ui::store::{Lab, Menu, set_if_changed};
use leptos::prelude::*;
use std::rc::Rc;
use web_sys::{MouseEvent, ScrollLogicalPosition};

/// `trying` tells the page when the step's inspector view may show.
pub fn lesson_panel(lab: Lab, trying: RwSignal<bool>) -> AnyView {
    let place = move || {
        Lesson::open_in(&lab.document.workspace()).map(|(lesson, number)| (lesson.id, number))
    };
    let render = move |place: Option<(&'static str, usize)>| {
        let found = place.and_then(|(id, number)| Some((Lesson::named(id)?, number)));
        found.map_or_else(nothing, |(lesson, number)| {
            OpenStep::new(lab, lesson, number).view(trying)
        })
    };
    let pressed = move |event: MouseEvent| {
        let value = |name: &str| source(&event, &format!("[{name}]"))?.get_attribute(name);
        if let Some(term) = value("data-term") {
            lab.chrome.term.set(term);
            lab.chrome.menu.set(Some(Menu::Glossary));
        }
        if let Some(moves) = value("data-do") {
            play(lab, &moves);
        }
    };
    view! {
        <div class="lesson-parts" on:click=pressed>
            {keyed(place, render)}
        </div>
    }
    .into_any()
}

fn play(lab: Lab, moves: &str) {
    match lessons::play(moves, &lab.scene_now()) {
        Ok(change) => lab.act(change),
        Err(error) => lab.messages.refuse(&error),
    }
}

#[derive(Clone, Copy)]
struct OpenStep {
    lab: Lab,
    lesson: &'static Lesson,
    /// From 1.
    number: usize,
    step: &'static Step,
    /// The position of the student's answer.
    chosen: RwSignal<Option<usize>>,
    /// Whether the goal has been met. Once met, it stays met.
    done: RwSignal<bool>,
}

impl OpenStep {
    fn new(lab: Lab, lesson: &'static Lesson, number: usize) -> OpenStep {
        let step = &lesson.steps[number - 1];
        OpenStep {
            lab,
            lesson,
            number,
            step,
            chosen: RwSignal::new(None),
            done: RwSignal::new(step.goal.is_empty()),
        }
    }

    fn has_committed(self) -> bool {
        self.step.answers.is_empty() || self.chosen.get().is_some()
    }

    fn view(self, trying: RwSignal<bool>) -> AnyView {
        Effect::new(move || {
            set_if_changed(trying, self.has_committed());
            if self.has_committed() && !self.done.get_untracked() {
                self.watch_goal();
            }
        });
        let answers = self.step.answers.iter().enumerate();
        let asked = vec![
            self.head(),
            heading(self.step.title),
            markup(self.step.question),
            group(
                "answers",
                answers
                    .map(|(position, answer)| self.answer(position, answer))
                    .collect(),
            ),
            when(
                move || self.has_committed() && !self.step.task.is_empty(),
                move || self.task(),
            ),
        ];
        let explanation = when(
            move || self.has_committed() && self.done.get(),
            move || self.explanation(),
        );
        let explained = view! {
            <div class="lesson-parts" aria-live="polite">
                {explanation}
            </div>
        }
        .into_any();
        // On a phone the inspector goes between the two, so the explanation never pushes it from under a finger.
        group(
            "lesson-parts",
            vec![region("card lesson stack", "Lesson", asked), explained],
        )
    }

    fn head(self) -> AnyView {
        let OpenStep {
            lab,
            lesson,
            number,
            ..
        } = self;
        let back = Button::symbol("quiet symbol", "‹", "Previous step")
            .enabled(number > 1)
            .view(move || go_to(lab, lesson, number - 1));
        let place = text(
            "aside",
            &format!("{} · {number} of {}", lesson.title, lesson.steps.len()),
        );
        let leave = button("quiet", "Leave", move || {
            lab.act(Change::replace(lessons::leave(
                &lab.document.workspace_now(),
            )));
        });
        group("card-head", vec![back, place, leave])
    }

    fn answer(self, position: usize, answer: &'static Answer) -> AnyView {
        let chosen = self.chosen;
        live(move || {
            let is_mine = chosen.get() == Some(position);
            let class = match (is_mine && self.done.get(), answer.right) {
                (true, true) => "answer right",
                (true, false) => "answer wrong",
                (false, _) => "answer",
            };
            // The first answer stands: a prediction is worth something only if it cannot be taken back.
            let choose = move |_| chosen.update(|chosen| *chosen = chosen.or(Some(position)));
            let word = |flag: bool| if flag { "true" } else { "false" };
            view! {
                <button
                    class=class
                    aria-pressed=word(is_mine)
                    aria-disabled=word(chosen.get().is_some())
                    inner_html=answer.text
                    on:click=choose
                ></button>
            }
            .into_any()
        })
    }

    fn task(self) -> AnyView {
        let OpenStep {
            lab, step, done, ..
        } = self;
        let show_me = move || {
            group(
                "buttons",
                vec![button("quiet", "Show me", move || play(lab, step.solution))],
            )
        };
        if !step.answers.is_empty() {
            scroll_to(".task", ScrollLogicalPosition::Start);
        }
        let parts = vec![
            text("phase", "Try it"),
            markup(step.task),
            blocks(lab, move || step.controls(&lab.study())),
            when(move || !done.get(), show_me),
        ];
        group("task stack", parts)
    }

    fn reply(self, answer: &Answer) -> AnyView {
        if answer.right {
            return group(
                "verdict good",
                vec![text("lead", "Right."), markup(answer.reply)],
            );
        }
        let right = self.step.answers.iter().find(|other| other.right);
        let correction = right.map_or_else(nothing, |right| {
            group(
                "correction",
                vec![text("lead", "The answer: "), markup(right.text)],
            )
        });
        group(
            "verdict warning",
            vec![text("lead", "Not quite."), markup(answer.reply), correction],
        )
    }

    fn explanation(self) -> AnyView {
        let OpenStep {
            lab,
            lesson,
            number,
            step,
            ..
        } = self;
        let reply = self
            .chosen
            .get_untracked()
            .map_or_else(nothing, |position| self.reply(&step.answers[position]));
        let label = if number == lesson.steps.len() {
            "Finish"
        } else {
            "Next"
        };
        let next = button("main", label, move || go_to(lab, lesson, number + 1));
        let show_why = || scroll_to(".why", ScrollLogicalPosition::Nearest);
        if step.goal.is_empty() && !step.answers.is_empty() {
            show_why();
        }
        // Scrolling by itself would pull a slider from under the finger, so a small screen offers it instead.
        let cue = if step.goal.is_empty() {
            nothing()
        } else {
            button("main see-why", "✓ Done. See why", show_why)
        };
        let why = vec![reply, markup(step.why), group("buttons", vec![next])];
        group(
            "lesson-parts",
            vec![cue, region("card lesson why stack", "Explanation", why)],
        )
    }

    /// Checks the live scene against the step's goal.
    fn watch_goal(self) {
        let study = self.lab.study();
        spawn(async move {
            let is_current = |_| Rc::ptr_eq(&study, &self.lab.study_now());
            if in_slices(
                Box::pin(lessons::holds(self.step.goal, &study)),
                &is_current,
            )
            .await
                == Some(Ok(true))
            {
                self.done.try_set(true);
            }
        });
    }
}
