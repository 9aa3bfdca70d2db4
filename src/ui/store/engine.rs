//! Gives the [`Scheduler`] its jobs and its frames, and puts the results on the page.

use super::lab::Lab;
use super::results::{Inspected, Results};
use super::signals::set_if_changed;
use crate::analysis::Study;
use crate::pace;
use crate::scene::{Panel, Part};
use crate::schedule::{Behind, FrameResult, Jobs, PageState, Scheduler};
use crate::ui::platform::browser::{PageClock, find, next_frame};
use crate::views::{MainPlot, Scorecard, inspect};
use leptos::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// The inspector's newest report, until it is put on the page.
type Unshown = Rc<RefCell<Option<Inspected>>>;

struct Engine {
    lab: Lab,
    scheduler: RefCell<Scheduler>,
    unshown: Unshown,
    is_frame_requested: Cell<bool>,
}

pub fn run(lab: Lab) {
    let engine = Rc::new(Engine {
        lab,
        scheduler: RefCell::default(),
        unshown: Unshown::default(),
        is_frame_requested: Cell::new(false),
    });
    Effect::new(move || {
        lab.document.study.track();
        engine.scheduler.borrow_mut().scene_changed();
        // The first change is computed at once; further ones wait for the next frame.
        if !engine.is_frame_requested.get() {
            untrack(|| engine.clone().frame());
        }
    });
}

impl Engine {
    /// An idle page requests no frames.
    fn frame(self: Rc<Self>) {
        let has_work = self.scheduler.borrow().behind().any() || self.unshown.borrow().is_some();
        self.is_frame_requested.set(has_work);
        if !has_work {
            return;
        }
        let page = PageState {
            inspector_in_use: find(".inspector:active, .inspector:focus-within").is_some(),
            has_overlay: !self.lab.results.overlay.get_untracked().is_empty(),
        };
        let result = self
            .scheduler
            .borrow_mut()
            .frame(&PageClock, page, || self.jobs());
        self.show(result);
        next_frame(move || self.frame());
    }

    fn jobs(&self) -> Jobs {
        let results = self.lab.results;
        let study = self.lab.study_now();
        self.unshown.take();
        pace::report(0, 1);
        Jobs {
            plot: Some(Box::pin(main_plot(results, study.clone()))),
            scores: Some(Box::pin(remaining_scores(results, study.clone()))),
            inspector: Some(Box::pin(inspector(results, study, self.unshown.clone()))),
        }
    }

    fn show(&self, frame: FrameResult) {
        let results = self.lab.results;
        let overlay = results.overlay.get_untracked();
        // An overlay with handles may be the very thing that is being dragged.
        if frame.overlay_is_stale && !overlay.is_empty() && overlay.handles.is_empty() {
            results.overlay.set(Arc::default());
        }
        if frame.shows_inspector && self.unshown.borrow().is_some() {
            results.inspected.set(self.unshown.take());
        }
        let behind = Behind {
            inspector: frame.behind.inspector || self.unshown.borrow().is_some(),
            ..frame.behind
        };
        set_if_changed(results.behind, behind);
        // The inspector reports its own progress, round by round.
        let has_own_progress =
            !behind.plot && !behind.scores && results.progress.get_untracked().is_some();
        if !behind.any() {
            set_if_changed(results.progress, None);
        } else if frame.is_slow && !has_own_progress {
            set_if_changed(results.progress, Some(pace::progress()));
        }
    }
}

/// With the training scores of the model in focus.
async fn main_plot(results: Results, study: Rc<Study>) {
    let plot = MainPlot::new(study.clone()).await;
    let mut scores = Scorecard::new(&study);
    scores.add_training(&study, study.focus()).await;
    // An overlay never stays on for another view or other data.
    let has_moved_on = |old: &Rc<MainPlot>| {
        let old = &old.study.scene;
        let new = &study.scene;
        old.views.open != new.views.open || !old.data.has_source_of(&new.data)
    };
    if results
        .main_plot
        .get_untracked()
        .as_ref()
        .is_some_and(has_moved_on)
    {
        results.overlay.set(Arc::default());
    }
    scores.pins = results.scores.with_untracked(|old| old.pins.clone());
    results.main_plot.set(Some(Rc::new(plot)));
    results.scores.set(scores);
}

async fn remaining_scores(results: Results, study: Rc<Study>) {
    let mut scores = results.scores.get_untracked();
    let other = study.focus().other();
    scores.add_training(&study, other).await;
    results.scores.set(scores.clone());
    scores.add_later(&study, study.focus()).await;
    results.scores.set(scores.clone());
    scores.add_later(&study, other).await;
    scores.add_pins(&study).await;
    results.scores.set(scores);
}

async fn inspector(results: Results, study: Rc<Study>, unshown: Unshown) {
    let panel = study.scene.views.open;
    // A hidden inspector's view still draws on the main plot, but the error curve adds nothing there.
    if study.scene.hidden.contains(Part::Inspector) && panel == Panel::Errors {
        return;
    }
    study.next_round();
    loop {
        let report = inspect(&study).await;
        if !(report.overlay.is_empty() && results.overlay.get_untracked().is_empty()) {
            results.overlay.set(Arc::new(report.overlay));
        }
        unshown.replace(Some(Inspected {
            panel,
            blocks: report.blocks.list,
            figures: report.figures,
            motion: report.motion,
        }));
        match study.next_round() {
            Some(progress) => set_if_changed(results.progress, Some(progress)),
            None => break,
        }
    }
}
