//! A sweep's errors as lines with dots.

use crate::analysis::Study;
use crate::analysis::sweep::Trial;
use crate::plot::{Mark, Marker, Paint, radius};
use crate::scene::{CheckAgainst, Choice, Knob};
use crate::views::readout::measured;

/// More dots than this are drawn smaller.
const FEW_DOTS: usize = 21;

/// The errors of each trial, in the measure that is shown. A line breaks at the NaN of an undefined one.
pub struct Errors {
    pub training: Vec<f64>,
    pub unseen: Vec<f64>,
    /// One standard error below and above the unseen errors.
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
}

impl Errors {
    pub fn of(study: &Study, trials: &[Trial]) -> Errors {
        let measure = study.scene.plot.error_measure;
        let shown = |rmse: Option<f64>| rmse.map_or(f64::NAN, |rmse| measure.of(rmse));
        let moved = |by: f64| {
            trials
                .iter()
                .map(|trial| shown(trial.unseen_moved_by(by)))
                .collect()
        };
        Errors {
            lower: moved(-1.0),
            upper: moved(1.0),
            training: trials.iter().map(|trial| shown(trial.training)).collect(),
            unseen: trials.iter().map(|trial| shown(trial.unseen)).collect(),
        }
    }
}

pub fn series(x: &[f64], y: &[f64], paint: Paint, shape: Marker, label: &str) -> [Mark; 2] {
    let radius = if x.len() > FEW_DOTS {
        radius::TINY
    } else {
        radius::SMALL
    };
    let line = Mark::labelled(x, y, paint, label).with_arrows();
    [line, Mark::dots(x, y, shape, paint.ink.dot(radius))]
}

/// A trial's numbers, each after its name, for a readout.
pub fn named_errors(study: &Study, knob: Knob, trial: &Trial) -> Vec<(String, String)> {
    let measure = study.scene.plot.error_measure;
    let error = |points: &str, rmse: Option<f64>| {
        let error = rmse.map(|rmse| measure.of(study.precision().clean(rmse)));
        let name = format!("{}, {points}", measure.label());
        (name, error.map_or("none".into(), measured))
    };
    let unseen = match study.check_against(knob) {
        CheckAgainst::LeaveOneOut => "left out",
        CheckAgainst::Folds => "k-fold",
        CheckAgainst::Validation => "validation",
        CheckAgainst::Test => "test",
    };
    let mut named = vec![
        error("training", trial.training),
        error(unseen, trial.unseen),
    ];
    named.extend(trial.df.map(|df| ("df".into(), measured(df))));
    named
}
