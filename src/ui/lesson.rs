//! The lesson panel, the list of lessons with the student's progress, and the glossary.

use super::blocks::blocks;
use super::browser::{find, focus_soon, in_slices, next_frame, source, spawn};
use super::lab::{Lab, Menu, put};
use super::widgets::{
    Button, button, group, heading, keyed, live, markup, nothing, region, text, when,
};
use crate::lessons::{self, GLOSSARY, LESSONS, Lesson, Step};
use leptos::prelude::*;
use web_sys::ScrollLogicalPosition;

/// The furthest step reached in a lesson, kept under its own key so that tabs cannot clash.
fn progress_key(lesson: &Lesson) -> String {
    format!("regression-lab.lesson.{}", lesson.id)
}

fn reached(lesson: &Lesson) -> usize {
    let stored = || {
        window()
            .local_storage()
            .ok()??
            .get_item(&progress_key(lesson))
            .ok()??
            .parse()
            .ok()
    };
    stored().unwrap_or(0)
}

/// One past the last step means finished.
fn go_to(lab: Lab, lesson: &'static Lesson, number: usize) {
    let store = || {
        window()
            .local_storage()
            .ok()??
            .set_item(
                &progress_key(lesson),
                &number.max(reached(lesson)).to_string(),
            )
            .ok()
    };
    let stored = store().is_some();
    let finished = number > lesson.steps.len();
    lab.replace(if finished {
        lessons::leave(&lab.now())
    } else {
        lesson.enter(number, &lab.now())
    });
    lab.menu.set(finished.then_some(Menu::Lessons));
    if !stored && (number == 1 || finished) {
        lab.notice.set(
            "This browser’s storage is full or turned off, so lesson progress is not kept.".into(),
        );
    }
    if !finished {
        focus_soon(".lesson h2".into());
        next_frame(|| window().scroll_to_with_x_and_y(0.0, 0.0));
    }
}

pub fn lesson_list(lab: Lab) -> AnyView {
    let entry = |(number, lesson): (usize, &'static Lesson)| {
        let at = reached(lesson);
        let count = lesson.steps.len();
        let state = if at > count {
            "✓ done".into()
        } else if at > 1 {
            format!("step {at} of {count}")
        } else {
            String::new()
        };
        let start = button(
            "lesson-name",
            &format!("{number}. {}", lesson.title),
            move || go_to(lab, lesson, if at > count { 1 } else { at.max(1) }),
        );
        group(
            "lesson-entry",
            vec![start, text("state", &state), text("aside", lesson.summary)],
        )
    };
    let lecture = button("", "For teachers: open the 50-minute lecture", move || {
        lab.act(&lessons::lecture(&lab.now()));
        lab.menu.set(None);
        lab.notice.set(
            "Choose Present, then step with PageDown. To return to your own scene, press the scene number, then Close."
                .into(),
        );
    });
    group(
        "stack",
        vec![
            group("lesson-list", (1..).zip(LESSONS).map(entry).collect()),
            group("buttons", vec![lecture]),
        ],
    )
}

/// The term that was tapped comes first.
pub fn glossary(lab: Lab) -> AnyView {
    let wanted = lab.term.get_untracked();
    lab.term.set(String::new());
    let is_wanted = |term: &str| term.eq_ignore_ascii_case(&wanted);
    let ordered = GLOSSARY
        .iter()
        .filter(|(term, _)| is_wanted(term))
        .chain(GLOSSARY.iter().filter(|(term, _)| !is_wanted(term)));
    group(
        "stack",
        ordered
            .map(|(term, html)| {
                group(
                    if is_wanted(term) { "verdict" } else { "" },
                    vec![text("lesson-name", term), markup(html)],
                )
            })
            .collect(),
    )
}

/// `trying` tells the page when the step's inspector view may show.
pub fn lesson_panel(lab: Lab, trying: RwSignal<bool>) -> AnyView {
    let place = move || {
        let scene = lab.scene();
        LESSONS
            .iter()
            .position(|lesson| lesson.id == scene.lesson)
            .unwrap_or(0)
            * 1000
            + scene.lesson_step
    };
    let pressed = move |event: web_sys::MouseEvent| {
        let value = |name: &str| source(&event, &format!("[{name}]"))?.get_attribute(name);
        if let Some(term) = value("data-term") {
            lab.term.set(term);
            lab.menu.set(Some(Menu::Glossary));
        }
        value("data-do").inspect(|moves| play(lab, moves));
    };
    let render = move |place: usize| {
        LESSONS.get(place / 1000).map_or(nothing(), |lesson| {
            step(lab, lesson, (place % 1000).min(lesson.steps.len()), trying)
        })
    };
    view! { <div class="lesson-parts" on:click=pressed>{keyed(place, render)}</div> }.into_any()
}

fn play(lab: Lab, moves: &str) {
    match lessons::play(moves, &lab.now()) {
        Ok(scene) => lab.replace(scene),
        Err(reason) => lab.refuse(reason),
    }
}

fn step(lab: Lab, lesson: &'static Lesson, number: usize, trying: RwSignal<bool>) -> AnyView {
    let step = &lesson.steps[number - 1];
    let chosen = RwSignal::new(None::<usize>);
    let done = RwSignal::new(step.goal.is_empty());
    let committed = move || step.answers.is_empty() || chosen.get().is_some();
    Effect::new(move || {
        put(trying, committed());
        if committed() && !done.get_untracked() {
            watch_goal(lab, step, done);
        }
    });
    let answer = move |(position, answer): (usize, &'static lessons::Answer)| {
        live(move || {
            let mine = chosen.get() == Some(position);
            let judged = chosen.get().is_some() && done.get();
            let class = match (judged, answer.right, mine) {
                (true, true, true) => "answer right",
                (true, false, true) => "answer wrong",
                _ => "answer",
            };
            // The first answer stands: a prediction is worth something only if it cannot be taken back.
            let choose = move |_| chosen.update(|chosen| *chosen = chosen.or(Some(position)));
            let word = |flag: bool| if flag { "true" } else { "false" };
            view! { <button class=class aria-pressed=word(mine) aria-disabled=word(chosen.get().is_some()) inner_html=answer.text on:click=choose></button> }.into_any()
        })
    };
    let task = move || {
        let help = when(
            move || !done.get(),
            move || {
                group(
                    "buttons",
                    vec![button("quiet", "Show me", move || play(lab, step.solution))],
                )
            },
        );
        scroll_to(".task", true);
        group(
            "task stack",
            vec![
                text("phase", "Try it"),
                markup(step.task),
                blocks(lab, move || step.controls(&lab.study.get())),
                help,
            ],
        )
    };
    let explanation = move || {
        let reply = chosen
            .get_untracked()
            .map(|position| &step.answers[position])
            .map_or(nothing(), |answer| {
                let (class, word) = if answer.right {
                    ("verdict good", "Right.")
                } else {
                    ("verdict warning", "Not quite.")
                };
                let right = step
                    .answers
                    .iter()
                    .find(|other| other.right && !answer.right);
                let correction = right.map_or(nothing(), |right| {
                    group(
                        "correction",
                        vec![text("lead", "The answer: "), markup(right.text)],
                    )
                });
                group(
                    class,
                    vec![text("lead", word), markup(answer.reply), correction],
                )
            });
        let next = button(
            "main",
            if number == lesson.steps.len() {
                "Finish"
            } else {
                "Next"
            },
            move || go_to(lab, lesson, number + 1),
        );
        if step.goal.is_empty() && !step.answers.is_empty() {
            scroll_to(".why", false);
        }
        // Scrolling by itself would pull a slider from under the finger, so a small screen offers it instead.
        let cue = if step.goal.is_empty() {
            nothing()
        } else {
            button("main see-why", "✓ Done. See why", || {
                scroll_to(".why", false)
            })
        };
        let why = region(
            "card lesson why stack",
            "Explanation",
            vec![reply, markup(step.why), group("buttons", vec![next])],
        );
        group("lesson-parts", vec![cue, why])
    };
    let back = Button {
        name: Some("Previous step"),
        disabled: number == 1,
        ..Button::new("quiet symbol", "‹")
    }
    .view(move || go_to(lab, lesson, number - 1));
    let leave = button("quiet", "Leave", move || {
        lab.replace(lessons::leave(&lab.now()))
    });
    let explained =
        view! { <div class="lesson-parts" aria-live="polite">{when(move || committed() && done.get(), explanation)}</div> }.into_any();
    let asked = region(
        "card lesson stack",
        "Lesson",
        vec![
            group(
                "card-head",
                vec![
                    back,
                    text(
                        "aside",
                        &format!("{} · {number} of {}", lesson.title, lesson.steps.len()),
                    ),
                    leave,
                ],
            ),
            heading(step.title),
            markup(step.question),
            group(
                "answers",
                step.answers.iter().enumerate().map(answer).collect(),
            ),
            when(move || committed() && !step.task.is_empty(), task),
        ],
    );
    // On a phone the inspector goes between the two, so the explanation never pushes it from under a finger.
    group("lesson-parts", vec![asked, explained])
}

/// To the top of what scrolls, or only as far as it takes to be seen.
fn scroll_to(selector: &'static str, to_top: bool) {
    next_frame(move || {
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(if to_top {
            ScrollLogicalPosition::Start
        } else {
            ScrollLogicalPosition::Nearest
        });
        find(selector)
            .inspect(|element| element.scroll_into_view_with_scroll_into_view_options(&options));
    });
}

/// Checks the live scene against the step's goal. Once met, it stays met.
fn watch_goal(lab: Lab, step: &'static Step, done: RwSignal<bool>) {
    let study = lab.study.get();
    spawn(Box::pin(async move {
        let current = |_| std::rc::Rc::ptr_eq(&study, &lab.study.get_untracked());
        if in_slices(Box::pin(lessons::holds(step.goal, &study)), &current).await == Some(Ok(true))
        {
            done.try_set(true);
        }
    }));
}
