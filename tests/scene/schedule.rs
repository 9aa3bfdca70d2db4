//! The frame policy, on a fake clock. Every slice of work takes one millisecond.

use regression_lab::schedule::{
    Behind, Clock, FrameResult, Jobs, PATIENCE, PageState, Scheduler, Task,
};
use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

const REFRESH: f64 = 16.0;

#[derive(Default)]
struct FakeClock(Cell<f64>);

impl Clock for FakeClock {
    fn now(&self) -> f64 {
        self.0.get()
    }
}

#[derive(Default)]
struct Page {
    scheduler: Scheduler,
    state: PageState,
    clock: Rc<FakeClock>,
    /// The milliseconds that the present scene's plot, scores and inspector take.
    costs: [usize; 3],
    scenes_begun: usize,
    /// A letter for each slice of the last frame: p, s or i.
    slices: Rc<RefCell<String>>,
}

impl Page {
    fn change(&mut self, costs: [usize; 3]) {
        self.costs = costs;
        self.scheduler.scene_changed();
    }

    fn task(&self, letter: char, mut left: usize) -> Option<Task<'static>> {
        let clock = self.clock.clone();
        let slices = self.slices.clone();
        Some(Box::pin(poll_fn(move |_| {
            clock.0.set(clock.now() + 1.0);
            slices.borrow_mut().push(letter);
            left -= 1;
            if left == 0 {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })))
    }

    /// One frame. The next begins `length` after it began, or when its work ends.
    fn frame(&mut self, length: f64) -> FrameResult {
        self.slices.take();
        let start = self.clock.now();
        let jobs = Jobs {
            plot: self.task('p', self.costs[0]),
            scores: self.task('s', self.costs[1]),
            inspector: self.task('i', self.costs[2]),
        };
        let result = self.scheduler.frame(&*self.clock, self.state, || {
            self.scenes_begun += 1;
            jobs
        });
        self.clock.0.set(self.clock.now().max(start + length));
        result
    }

    /// A change in each of `frames` frames. Returns the last one's result.
    fn drag(&mut self, costs: [usize; 3], frames: usize, length: f64) -> FrameResult {
        let results = (0..frames).map(|_| {
            self.change(costs);
            self.frame(length)
        });
        results.reduce(|_, later| later).unwrap()
    }

    fn spent_on(&self, letter: char) -> usize {
        self.slices.borrow().matches(letter).count()
    }
}

#[test]
fn light_work_is_done_in_order_within_one_frame_and_only_once() {
    let mut page = Page::default();
    page.change([2, 1, 3]);
    page.change([2, 1, 3]);
    assert!(page.scheduler.behind().plot);
    assert_eq!(page.frame(REFRESH).behind, Behind::default());
    assert_eq!(*page.slices.borrow(), "ppsiii");
    page.frame(REFRESH);
    assert!(page.slices.borrow().is_empty() && page.scenes_begun == 1);
}

#[test]
fn long_work_shares_each_frame_and_leaves_time_to_paint() {
    let mut page = Page::default();
    page.change([1, 100, 100]);
    let mut total = 0;
    for frame in 0.. {
        let result = page.frame(REFRESH);
        total += page.slices.borrow().len();
        assert!(page.slices.borrow().len() < 15 && frame < 20);
        assert!(
            page.spent_on('i') > 0,
            "slow scores must not starve the inspector"
        );
        if !result.behind.any() {
            break;
        }
    }
    assert_eq!(total, 201);
}

#[test]
fn a_newer_scene_drops_the_work_in_hand() {
    let mut page = Page::default();
    page.change([1, 1, 1000]);
    assert!(page.frame(REFRESH).behind.inspector);
    page.change([1, 1, 1]);
    assert!(!page.frame(REFRESH).behind.any());
    assert_eq!(*page.slices.borrow(), "psi");
}

#[test]
fn during_a_drag_a_slow_plot_is_finished_so_that_something_moves_and_the_last_scene_is_shown() {
    let mut page = Page::default();
    page.drag([50, 1, 1], 1, REFRESH);
    assert_eq!(page.spent_on('s') + page.spent_on('i'), 0);
    let result = page.drag([50, 1, 1], 1, REFRESH);
    assert!(page.scenes_begun == 1 && page.spent_on('s') == 1 && result.behind.plot);
    page.frame(REFRESH);
    assert!(!page.frame(REFRESH).behind.any() && page.scenes_begun == 2);
}

#[test]
fn a_plot_that_outlasts_patience_gives_way_to_the_newer_scene() {
    let mut page = Page::default();
    page.drag([100_000, 1, 1], 1, REFRESH);
    page.change([1, 1, 1]);
    while page.frame(REFRESH).behind.any() {
        assert!(page.clock.now() < PATIENCE + 3.0 * REFRESH);
    }
    assert!(page.clock.now() > PATIENCE);
}

#[test]
fn late_frames_put_the_inspector_off_until_the_drag_pauses_or_it_is_in_use() {
    let mut page = Page::default();
    assert!(page.drag([1, 1, 5], 10, REFRESH).shows_inspector);
    assert!(!page.drag([1, 1, 5], 10, 40.0).shows_inspector);
    assert_eq!(page.spent_on('i'), 0);
    let paused = page.frame(REFRESH);
    assert!(paused.shows_inspector && !paused.behind.any());
    page.state.inspector_in_use = true;
    assert!(page.drag([1, 1, 5], 1, 40.0).shows_inspector);
    page.state.inspector_in_use = false;
    assert!(page.drag([1, 1, 5], 300, REFRESH).shows_inspector);
}

#[test]
fn neither_a_pause_nor_a_heavy_plot_counts_as_a_slow_device() {
    assert!(Page::default().drag([1, 1, 1], 10, 500.0).shows_inspector);
    assert!(Page::default().drag([25, 1, 1], 10, 40.0).shows_inspector);
}

#[test]
fn an_overlay_that_lags_a_drag_goes_stale_after_a_while() {
    let mut page = Page::default();
    page.state.has_overlay = true;
    assert!(!page.drag([1, 1, 1000], 5, REFRESH).overlay_is_stale);
    assert!(page.drag([1, 1, 1000], 20, REFRESH).overlay_is_stale);
    assert!(!page.drag([1, 1, 1], 1, REFRESH).overlay_is_stale);
}

#[test]
fn an_overlay_is_not_stale_in_the_first_frame_after_a_rest() {
    let mut page = Page::default();
    page.drag([1, 1, 1], 1, 5000.0);
    assert!(!page.drag([1, 1, 50], 1, REFRESH).overlay_is_stale);
}

#[test]
fn only_work_that_is_still_going_on_needs_a_progress_bar() {
    let mut page = Page::default();
    assert!(!page.drag([1, 1, 500], 1, REFRESH).is_slow);
    let slow: Vec<bool> = (0..60).map(|_| page.frame(REFRESH).is_slow).collect();
    assert_eq!([slow[10], slow[25], slow[59]], [false, true, false]);
}
