//! The frame policy: what is computed in each frame, and for how long.
//!
//! A scene has three jobs, in this order: the main plot, the remaining scores and the inspector.
//! Each is a coroutine (see [`crate::pace`]), polled until its part of the frame is used up. A newer
//! scene drops the work in hand. Nothing here knows a browser, so it is tested with a fake clock.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

pub type Task<'a, T = ()> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// The most that computing may take of a frame during a drag. All times are in milliseconds.
const BUDGET: f64 = 10.0;
/// Between changes there is no drag to keep up with.
const IDLE_BUDGET: f64 = 12.0;
/// The part of the budget after which the scores give way to the inspector.
const SCORES_PART: f64 = 0.8;
/// The main plot may overrun a frame up to this, since nothing moves without it.
const PLOT_ALLOWANCE: f64 = 30.0;
/// A frame that took longer than this has missed a 60 Hz refresh.
const LATE: f64 = 24.0;
/// A gap longer than this is a pause, not a late frame.
const PAUSE: f64 = 120.0;
/// What a late frame takes from the budget, and what any other gives back.
const STRAIN_PER_LATE_FRAME: f64 = 2.0;
const RELIEF_PER_FRAME: f64 = 0.03;
/// During a drag, a main plot younger than this is finished before the next is begun, so that
/// something moves. It is also how long an overlay may lag, and work may go without a progress bar.
pub const PATIENCE: f64 = 300.0;

pub trait Clock {
    fn now(&self) -> f64;
}

/// Polls `task` until it ends or the clock passes `deadline`. It gets at least one slice.
pub fn advance<T>(task: &mut Task<T>, clock: &dyn Clock, deadline: f64) -> Option<T> {
    loop {
        match task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(value) => return Some(value),
            Poll::Pending if clock.now() > deadline => return None,
            Poll::Pending => {}
        }
    }
}

/// The work that one scene needs. Each is `None` once it is done.
#[derive(Default)]
pub struct Jobs {
    pub plot: Option<Task<'static>>,
    pub scores: Option<Task<'static>>,
    pub inspector: Option<Task<'static>>,
}

/// Which results are still those of an earlier scene.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Behind {
    pub plot: bool,
    pub scores: bool,
    pub inspector: bool,
}

impl Behind {
    pub fn any(self) -> bool {
        self.plot || self.scores || self.inspector
    }
}

/// What the policy needs to know about the page.
#[derive(Clone, Copy, Default)]
pub struct PageState {
    /// Whether the pointer or the focus is in the inspector.
    pub inspector_in_use: bool,
    /// Whether the open view draws on the main plot.
    pub has_overlay: bool,
}

/// What the page should do after a frame's work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameResult {
    pub behind: Behind,
    /// False while a device that cannot keep up leaves the inspector until the drag pauses.
    pub shows_inspector: bool,
    /// Whether the overlay has lagged its scene for too long to stay.
    pub overlay_is_stale: bool,
    /// Whether the work has gone on for long enough to need a progress bar.
    pub is_slow: bool,
}

#[derive(Default)]
pub struct Scheduler {
    jobs: Jobs,
    /// Whether the scene has changed since the jobs were begun.
    outdated: bool,
    jobs_begun: f64,
    last_frame: f64,
    /// What the main plot took of the last frame.
    plot_time: f64,
    /// How much of the budget late frames have taken away.
    strain: f64,
    /// When the overlay was last that of the scene.
    overlay_current: f64,
}

impl Scheduler {
    pub fn scene_changed(&mut self) {
        self.outdated = true;
    }

    pub fn behind(&self) -> Behind {
        Behind {
            plot: self.outdated || self.jobs.plot.is_some(),
            scores: self.outdated || self.jobs.scores.is_some(),
            inspector: self.outdated || self.jobs.inspector.is_some(),
        }
    }

    /// Does one frame's work. `begin` makes the jobs of the present scene.
    pub fn frame(
        &mut self,
        clock: &dyn Clock,
        page: PageState,
        begin: impl FnOnce() -> Jobs,
    ) -> FrameResult {
        let start = clock.now();
        let changing = self.outdated;
        self.adapt_to_frame_rate(start);
        // No frames run during a rest, and the overlay was current throughout it.
        if self.jobs.inspector.is_none() {
            self.overlay_current = start;
        }
        if changing && (self.jobs.plot.is_none() || start - self.jobs_begun > PATIENCE) {
            self.jobs = begin();
            self.jobs_begun = start;
            self.outdated = false;
        }
        let budget = if changing {
            BUDGET - self.strain
        } else {
            IDLE_BUDGET
        };
        let shows_inspector = !changing || self.strain < 0.5 * BUDGET || page.inspector_in_use;

        let run = |job: &mut Option<Task<'static>>, allowance: f64| {
            job.take_if(|task| advance(task, clock, start + allowance).is_some());
        };
        run(&mut self.jobs.plot, PLOT_ALLOWANCE);
        self.plot_time = clock.now() - start;
        if self.jobs.plot.is_none() {
            run(&mut self.jobs.scores, SCORES_PART * budget);
            if shows_inspector || page.has_overlay {
                run(&mut self.jobs.inspector, budget);
            }
        }
        if self.jobs.inspector.is_none() || !changing {
            self.overlay_current = start;
        }
        FrameResult {
            behind: self.behind(),
            shows_inspector,
            overlay_is_stale: start - self.overlay_current > PATIENCE,
            is_slow: self.behind().any() && clock.now() - self.jobs_begun > PATIENCE,
        }
    }

    fn adapt_to_frame_rate(&mut self, now: f64) {
        let was_late = (LATE..PAUSE).contains(&(now - self.last_frame));
        self.last_frame = now;
        // A frame that the main plot filled by itself would have been late whatever else was put off.
        if was_late && self.plot_time < BUDGET {
            self.strain = (self.strain + STRAIN_PER_LATE_FRAME).min(BUDGET);
        } else {
            self.strain = (self.strain - RELIEF_PER_FRAME).max(0.0);
        }
    }
}
