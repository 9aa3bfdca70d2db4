//! Plays an animation, as one undo step.

use super::document::Drag;
use super::lab::Lab;
use super::signals::set_if_changed;
use crate::ui::platform::browser::{prefers_reduced_motion, sleep};
use crate::views::Motion;
use leptos::prelude::*;
use std::cell::Cell;

/// Under reduced motion it moves in steps this many milliseconds apart.
const CALM_INTERVAL: f64 = 800.0;

thread_local! {
    /// Counts the starts, so that a run ends when a newer one begins.
    static LATEST_RUN: Cell<u32> = const { Cell::new(0) };
}

/// Starts `motion`, or pauses it if it is playing.
pub async fn toggle(lab: Lab, motion: Motion) {
    let run = LATEST_RUN.get() + 1;
    LATEST_RUN.set(run);
    let is_playing = || lab.playing.get_untracked() == Some(motion.moves);
    if is_playing() {
        return lab.playing.set(None);
    }
    lab.document.end_drag();
    lab.playing.set(Some(motion.moves));
    let stride = if prefers_reduced_motion() {
        (CALM_INTERVAL / motion.interval) as usize
    } else {
        1
    };
    for action in motion.actions(stride) {
        lab.drag(Drag::Animation, action);
        sleep(motion.interval * stride as f64).await;
        if LATEST_RUN.get() != run || !is_playing() {
            return;
        }
        // A view that stops offering the animation, as on divergence, ends it.
        let inspected = lab.results.inspected.read_untracked();
        if inspected.as_ref().is_none_or(|view| view.motion.is_none()) {
            break;
        }
    }
    set_if_changed(lab.playing, None);
}
