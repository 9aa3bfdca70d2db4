//! Computes what the scene implies, a part of each frame at a time: the main plot first, then the
//! remaining scores, then the inspector. A newer scene drops the work in hand.

use super::browser::{Task, advance, find, next_frame, now};
use super::lab::{Behind, Lab, put};
use crate::analysis::Study;
use crate::pace;
use crate::regression::Model;
use crate::scene::{Panel, Part};
use crate::views::{Block, Scorecard, Stage, inspect};
use leptos::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// The most that computing may take of a frame, in milliseconds. The budget shrinks when frames come late.
const BUDGET: f64 = 10.0;
/// A frame that took longer than this has missed a 60 Hz refresh.
const LATE: f64 = 24.0;
/// The main plot may overrun a frame by this much, since nothing moves without it.
const STAGE: f64 = 30.0;
/// During a drag, a main plot younger than this is finished before the next is begun, so that something moves.
const PATIENCE: f64 = 300.0;

#[derive(Default)]
struct Engine {
    /// In the order of `Behind`'s fields.
    tasks: [Option<Task<'static>>; 3],
    started: f64,
    outdated: bool,
    frame_requested: bool,
    last_step: f64,
    /// What the main plot took of the last step.
    stage_time: f64,
    /// How much of `BUDGET` late frames have taken away.
    strain: f64,
    /// The inspector's newest blocks, until they are put on the page.
    waiting: Waiting,
    overlay_current: f64,
}

type Waiting = Rc<RefCell<Option<(Panel, Vec<Block>)>>>;

pub fn run(lab: Lab) {
    let engine = Rc::new(RefCell::new(Engine::default()));
    Effect::new(move || {
        lab.study.track();
        engine.borrow_mut().outdated = true;
        // The first change is computed at once; further ones wait for the next frame.
        if !engine.borrow().frame_requested {
            untrack(|| step(lab, engine.clone()));
        }
    });
}

fn step(lab: Lab, shared: Rc<RefCell<Engine>>) {
    let mut engine = shared.borrow_mut();
    engine.frame_requested = engine.outdated
        || engine.tasks.iter().any(Option::is_some)
        || engine.waiting.borrow().is_some();
    if !engine.frame_requested {
        return;
    }
    let start = now();
    let changing = engine.outdated;
    let late =
        (LATE..5.0 * LATE).contains(&(start - std::mem::replace(&mut engine.last_step, start)));
    // A frame that the main plot filled by itself would have been late whatever else was put off.
    engine.strain = (engine.strain
        + if late && engine.stage_time < BUDGET {
            2.0
        } else {
            -0.03
        })
    .clamp(0.0, BUDGET);
    if changing && (engine.tasks[0].is_none() || start - engine.started > PATIENCE) {
        let study = lab.study.get_untracked();
        let waiting = engine.waiting.clone();
        engine.tasks = [
            Some(Box::pin(stage(lab, study.clone()))),
            Some(Box::pin(scores(lab, study.clone()))),
            Some(Box::pin(report(lab, study, waiting))),
        ];
        engine.started = start;
        engine.outdated = false;
        engine.waiting.take();
        pace::report(0, 1);
    }
    // Between changes there is no drag to keep up with.
    let budget = if changing {
        BUDGET - engine.strain
    } else {
        1.2 * BUDGET
    };
    // A device that cannot keep up leaves the inspector until the drag pauses, unless the drag is in it.
    let inspects = !changing
        || engine.strain < 0.5 * BUDGET
        || find(".inspector:active, .inspector:focus-within").is_some();
    let overlay = lab.overlay.get_untracked();
    for (position, allowance) in [STAGE, 0.8 * budget, budget].into_iter().enumerate() {
        // Each task gets at least one slice, so a slow one cannot starve the next.
        if (position == 0 || engine.tasks[0].is_none())
            && (position < 2 || inspects || !overlay.is_empty())
        {
            engine.tasks[position].take_if(|task| advance(task, start + allowance).is_some());
        }
        if position == 0 {
            engine.stage_time = now() - start;
        }
    }
    // An overlay may lag its scene by a moment, but no longer, unless it is being held by a handle.
    if engine.tasks[2].is_none() || !changing {
        engine.overlay_current = start;
    } else if start - engine.overlay_current > PATIENCE
        && !overlay.is_empty()
        && overlay.handles.is_empty()
    {
        lab.overlay.set(Arc::default());
    }
    if let Some(report) = inspects.then(|| engine.waiting.take()).flatten() {
        lab.report.set(report);
    }
    let [stage, scores, report] =
        [0, 1, 2].map(|position| engine.outdated || engine.tasks[position].is_some());
    let report = report || engine.waiting.borrow().is_some();
    put(
        lab.behind,
        Behind {
            stage,
            scores,
            report,
        },
    );
    let slow = now() - engine.started > PATIENCE;
    if !(stage || scores || report) {
        put(lab.progress, None);
    } else if slow && (stage || scores || lab.progress.get_untracked().is_none()) {
        put(lab.progress, Some(pace::progress()));
    }
    drop(engine);
    next_frame(move || step(lab, shared));
}

async fn stage(lab: Lab, study: Rc<Study>) {
    let stage = Stage::new(study.clone()).await;
    let mut scores = Scorecard::new(&study);
    scores.add_training(&study, study.focus()).await;
    // An overlay never stays on for another view or other data.
    let moved_on = |old: &Rc<Stage>| {
        old.study.scene.panel != study.scene.panel
            || old.study.scene.data.origin != study.scene.data.origin
    };
    if lab.stage.get_untracked().as_ref().is_some_and(moved_on) {
        lab.overlay.set(Arc::default());
    }
    scores.pins = lab.scores.with_untracked(|old| old.pins.clone());
    lab.stage.set(Some(Rc::new(stage)));
    lab.scores.set(scores);
}

async fn scores(lab: Lab, study: Rc<Study>) {
    let mut scores = lab.scores.get_untracked();
    let other = Model::BOTH[1 - study.focus() as usize];
    scores.add_training(&study, other).await;
    lab.scores.set(scores.clone());
    scores.add_unseen(&study, study.focus()).await;
    lab.scores.set(scores.clone());
    scores.add_unseen(&study, other).await;
    scores.add_pins(&study).await;
    lab.scores.set(scores);
}

async fn report(lab: Lab, study: Rc<Study>, waiting: Waiting) {
    // A hidden inspector's view still draws on the main plot, but the error curve adds nothing there.
    let scene = &study.scene;
    if scene.hidden.contains(Part::Inspector) && scene.panel == Panel::Errors {
        return;
    }
    study.next_round();
    loop {
        let report = inspect(&study).await;
        if !(report.overlay.is_empty() && lab.overlay.get_untracked().is_empty()) {
            lab.overlay.set(Arc::new(report.overlay));
        }
        waiting.replace(Some((scene.panel, report.blocks.list)));
        match study.next_round() {
            Some(progress) => put(lab.progress, Some(progress)),
            None => break,
        }
    }
}
