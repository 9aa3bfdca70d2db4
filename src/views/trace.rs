//! The audio trace: the drawn curve, or its residuals, as pitch from left to right.
//!
//! Equal steps in height are equal musical intervals. The middle of the plot, or a residual of 0,
//! is 440 Hz, and the top and the bottom are an octave from there.

use super::main_plot::{MainPlot, is_plotted, residual_reach};
use super::overlay::Overlay;
use crate::data::roles::Role;
use crate::plot::Point;
use crate::regression::Span;
use crate::regression::vector::argsort;
use std::fmt;

const MIDDLE_PITCH: f64 = 440.0;
/// Of full scale.
const VOLUME: f64 = 0.15;
/// In seconds, for a curve across the whole plot, and for the most notes.
const LENGTH: f64 = 4.0;
/// The steps in which a curve glides. Its sound also takes one of them to come and to go.
const GLIDES: usize = 200;
/// Of more residuals than this, an even selection is played.
const MOST_NOTES: usize = 50;
/// In seconds.
const LONGEST_NOTE: f64 = 0.25;
/// A note takes this many seconds to come and to go, so that it does not click.
const FADE: f64 = 0.015;
/// The share of its time after which a note is over.
const NOTE_SHARE: f64 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Traced {
    Curve,
    Residuals,
}

/// Pitch, volume and place all move evenly from one moment to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// In seconds from the start.
    pub time: f64,
    /// On the plot's x axis.
    pub x: f64,
    /// In hertz.
    pub pitch: f64,
    pub volume: f64,
}

/// It begins and ends in silence.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    pub moments: Vec<Moment>,
}

/// Why there is nothing to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Silence {
    Computing,
    FitHidden,
    NoFit,
    NoCurveInProjection,
    Undefined,
    NoResiduals,
    NoAudio,
}

impl fmt::Display for Silence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Silence::Computing => "The fit is still being computed, so it cannot be played yet.",
            Silence::FitHidden => "The fit is hidden, so there is nothing to play.",
            Silence::NoFit => "No fit is on the plot, so there is nothing to play.",
            Silence::NoCurveInProjection => {
                "Of several inputs, only a slice has a curve to play. Layers offers one."
            }
            Silence::Undefined => {
                "The curve is undefined all across the plot, so there is nothing to play."
            }
            Silence::NoResiduals => "No residuals are in sight, so there is nothing to play.",
            Silence::NoAudio => "This browser cannot play sound.",
        })
    }
}

/// Of a height among `heights`. One beyond them sounds as the nearer end does.
fn pitch(height: f64, heights: Span) -> f64 {
    let octaves = 2.0 * Span::UNIT.clamp(heights.fraction(height)) - 1.0;
    MIDDLE_PITCH * libm::exp2(octaves)
}

impl Trace {
    /// One gliding tone along `path`, which is silent where its height is NaN.
    pub fn of_curve(path: &[Point], heights: Span) -> Option<Trace> {
        let across = Span::new(path.first()?.0, path.last()?.0);
        let height_at = |x: f64| {
            let after = path.partition_point(|at| at.0 < x).min(path.len() - 1);
            let before = after.saturating_sub(1);
            let is_nearer_before = x - path[before].0 < path[after].0 - x;
            path[if is_nearer_before { before } else { after }].1
        };
        let mut samples = vec![(across.low, f64::NAN)];
        let grid = across.grid(GLIDES + 1);
        samples.extend(grid.into_iter().map(|x| (x, height_at(x))));
        samples.push((across.high, f64::NAN));

        let mut held = samples.iter().find(|at| !at.1.is_nan())?.1;
        let moment = |step: usize| {
            let (x, height) = samples[step];
            // A gap takes the pitch of the sound beside it, which then fades without sliding.
            let next = samples.get(step + 1).map_or(f64::NAN, |at| at.1);
            let nearest = [height, next].into_iter().find(|y| !y.is_nan());
            held = nearest.unwrap_or(held);
            Moment {
                time: LENGTH * step as f64 / GLIDES as f64,
                x,
                pitch: pitch(held, heights),
                volume: if height.is_nan() { 0.0 } else { VOLUME },
            }
        };
        let moments = (0..samples.len()).map(moment).collect();
        Some(Trace { moments })
    }

    /// A note for each of the residuals whose x is `across` the plot, at an even pace.
    pub fn of_residuals(x: &[f64], residuals: &[f64], across: Span, reach: f64) -> Option<Trace> {
        let mut order = argsort(&x[..residuals.len().min(x.len())]);
        order.retain(|&point| across.contains(x[point]) && !residuals[point].is_nan());
        let last = order.len().checked_sub(1)?;
        let count = order.len().min(MOST_NOTES);
        let beat = (LENGTH / count as f64).min(LONGEST_NOTE);
        let end = NOTE_SHARE * beat;
        let envelope = [(0.0, 0.0), (FADE, VOLUME), (end - FADE, VOLUME), (end, 0.0)];
        let note = |number: usize| {
            let point = order[number * last / (count - 1).max(1)];
            envelope.map(|(time, volume)| Moment {
                time: number as f64 * beat + time,
                x: x[point],
                pitch: pitch(residuals[point], Span::new(-reach, reach)),
                volume,
            })
        };
        let moments = (0..count).flat_map(note).collect();
        Some(Trace { moments })
    }

    /// In seconds.
    pub fn length(&self) -> f64 {
        self.moments.last().map_or(0.0, |moment| moment.time)
    }

    /// Where the playhead is at `time`, unless the trace is over.
    pub fn x_at(&self, time: f64) -> Option<f64> {
        let next = self.moments.partition_point(|moment| moment.time <= time);
        let to = self.moments.get(next)?;
        let Some(from) = self.moments[..next].last() else {
            return Some(to.x);
        };
        Some(Span::new(from.x, to.x).at(Span::new(from.time, to.time).fraction(time)))
    }
}

impl MainPlot {
    pub fn trace(&self, overlay: &Overlay, traced: Traced) -> Result<Trace, Silence> {
        let study = &self.study;
        let curve = self.drawn_curve(overlay);
        let curve = curve.ok_or(match study.scene.conceals_fit() {
            true => Silence::FitHidden,
            false => Silence::NoFit,
        })?;
        match traced {
            Traced::Curve if curve.path().is_empty() => Err(Silence::NoCurveInProjection),
            Traced::Curve => {
                Trace::of_curve(curve.path(), study.window.y).ok_or(Silence::Undefined)
            }
            Traced::Residuals if !is_plotted(&study.scene, Role::Training) => {
                Err(Silence::NoResiduals)
            }
            Traced::Residuals => {
                let (x, _) = self.places(overlay, Role::Training, false);
                let residuals = self.residuals(overlay);
                let reach = residual_reach(study, residuals);
                Trace::of_residuals(x, residuals, self.across(), reach).ok_or(Silence::NoResiduals)
            }
        }
    }
}
