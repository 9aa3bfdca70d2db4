//! Plays a trace through Web Audio: one sine oscillator, with every change scheduled in advance.

use super::browser::{after, spawn};
use crate::views::Trace;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AudioContext, GainNode};

/// Seconds between scheduling and the first sound, so that none of it is already in the past.
const LEAD: f64 = 0.08;
/// The time constant, in seconds, with which a sound that is cut short dies away.
const DECAY: f64 = 0.015;
/// Milliseconds after which nothing of it is left.
const DIED_AWAY: f64 = 200.0;

/// Dropping it fades it out, and gives the audio device back.
pub struct Sound {
    context: AudioContext,
    /// Apart from the trace's own volume, whose schedule cannot be cut without a click.
    fader: GainNode,
    start: f64,
}

impl Sound {
    /// To be called while a press or a key is being handled, since only then may a page make sound.
    pub fn play(trace: &Trace) -> Result<Sound, JsValue> {
        let context = AudioContext::new()?;
        let oscillator = context.create_oscillator()?;
        let volume = context.create_gain()?;
        let fader = context.create_gain()?;
        oscillator
            .connect_with_audio_node(&volume)?
            .connect_with_audio_node(&fader)?
            .connect_with_audio_node(&context.destination())?;
        let start = context.current_time() + LEAD;
        let pitch = oscillator.frequency();
        let gain = volume.gain();
        gain.set_value(0.0);
        for moment in &trace.moments {
            let time = start + moment.time;
            pitch.exponential_ramp_to_value_at_time(moment.pitch as f32, time)?;
            gain.linear_ramp_to_value_at_time(moment.volume as f32, time)?;
        }
        oscillator.start_with_when(start)?;
        oscillator.stop_with_when(start + trace.length())?;
        settle(context.resume());
        Ok(Sound {
            context,
            fader,
            start,
        })
    }

    /// Seconds into the trace, by the audio device's clock.
    pub fn time(&self) -> f64 {
        self.context.current_time() - self.start
    }
}

impl Drop for Sound {
    fn drop(&mut self) {
        let context = self.context.clone();
        let now = context.current_time();
        self.fader.gain().set_target_at_time(0.0, now, DECAY).ok();
        after(DIED_AWAY, move || settle(context.close()));
    }
}

/// A rejection that nothing waits for would be logged as an error.
fn settle(promise: Result<Promise, JsValue>) {
    if let Ok(promise) = promise {
        spawn(async move { drop(JsFuture::from(promise).await) });
    }
}
