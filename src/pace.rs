//! Long work as coroutines.
//!
//! Heavy routines are `async` and call [`spend`] in their outer loops. The page polls them for a
//! part of each frame and drops them when they go stale; everything else runs them with [`finish`].

use std::cell::Cell;
use std::future::{Future, poll_fn};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// Arithmetic operations between two pauses: a few tenths of a millisecond.
const SLICE: usize = 300_000;

thread_local! {
    static SPENT: Cell<usize> = const { Cell::new(0) };
    static SLICES: Cell<usize> = const { Cell::new(0) };
    static PROGRESS: Cell<f64> = const { Cell::new(0.0) };
}

/// Counts roughly `operations` arithmetic operations, and pauses once a slice is used up.
pub fn spend(operations: usize) -> impl Future<Output = ()> {
    SPENT.set(SPENT.get().saturating_add(operations));
    poll_fn(|_| {
        if SPENT.get() < SLICE {
            return Poll::Ready(());
        }
        SLICES.set(SLICES.get().wrapping_add(SPENT.replace(0) / SLICE));
        Poll::Pending
    })
}

/// The slices used so far: a clock that needs no browser.
pub fn slices() -> usize {
    SLICES.get()
}

/// Says how far the running loop has come.
pub fn report(done: usize, total: usize) {
    PROGRESS.set(done as f64 / total.max(1) as f64);
}

/// The last share given to [`report`], from 0 to 1.
pub fn progress() -> f64 {
    PROGRESS.get()
}

/// Runs `work` to its end without pausing.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(value) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
}
