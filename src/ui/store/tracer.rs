//! Starts and stops the audio trace, and moves its playhead.

use super::lab::Lab;
use super::signals::set_if_changed;
use crate::schedule::Clock;
use crate::ui::platform::audio::Sound;
use crate::ui::platform::browser::{PageClock, next_frame};
use crate::views::{Silence, Trace, Traced};
use leptos::prelude::*;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

/// A trace ends this many seconds after it should have, even if the audio device never started.
const PATIENCE: f64 = 3.0;

struct Playing {
    sound: Sound,
    trace: Trace,
    /// On the page's clock, in milliseconds.
    deadline: f64,
}

thread_local! {
    static PLAYING: RefCell<Option<Rc<Playing>>> = const { RefCell::new(None) };
}

/// Plays `traced`, or stops it if it is playing.
pub fn toggle(lab: Lab, traced: Traced) {
    let was_playing = lab.chrome.sounding.get_untracked() == Some(traced);
    stop(lab);
    if !was_playing && let Err(reason) = start(lab, traced) {
        lab.messages.refuse(&reason);
    }
}

pub fn stop(lab: Lab) {
    PLAYING.take();
    set_if_changed(lab.chrome.sounding, None);
    set_if_changed(lab.chrome.playhead, None);
}

/// A trace is of one scene, so any change ends it.
pub fn stop_on_changes(lab: Lab) {
    Effect::new(move || {
        lab.document.study.track();
        stop(lab);
    });
}

fn start(lab: Lab, traced: Traced) -> Result<(), Silence> {
    let plot = lab.results.main_plot.get_untracked();
    let plot = plot.filter(|plot| Rc::ptr_eq(&plot.study, &lab.study_now()));
    let overlay = lab.results.overlay.get_untracked();
    let trace = plot.ok_or(Silence::Computing)?.trace(&overlay, traced)?;
    let playing = Rc::new(Playing {
        sound: Sound::play(&trace).map_err(|_| Silence::NoAudio)?,
        deadline: PageClock.now() + 1000.0 * (trace.length() + PATIENCE),
        trace,
    });
    set_if_changed(lab.messages.alert, String::new());
    lab.chrome.sounding.set(Some(traced));
    let followed = Rc::downgrade(&playing);
    PLAYING.set(Some(playing));
    follow(lab, followed);
    Ok(())
}

fn follow(lab: Lab, followed: Weak<Playing>) {
    let Some(playing) = followed.upgrade() else {
        return;
    };
    let x = playing.trace.x_at(playing.sound.time());
    if x.is_none() || PageClock.now() > playing.deadline {
        return stop(lab);
    }
    set_if_changed(lab.chrome.playhead, x);
    next_frame(move || follow(lab, followed));
}
