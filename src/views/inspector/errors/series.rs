//! A sweep's errors as lines with dots.

use crate::analysis::Study;
use crate::analysis::sweep::Trial;
use crate::plot::{Mark, Marker, Paint, radius};

/// More dots than this are drawn smaller.
const FEW_DOTS: usize = 21;

/// The errors of each trial, in the measure that is shown.
pub struct Errors {
    pub training: Vec<f64>,
    pub unseen: Vec<f64>,
}

impl Errors {
    pub fn of(study: &Study, trials: &[Trial]) -> Errors {
        let measure = study.scene.plot.error_measure;
        Errors {
            training: trials
                .iter()
                .map(|trial| measure.of(trial.training))
                .collect(),
            unseen: trials
                .iter()
                .map(|trial| measure.of(trial.unseen))
                .collect(),
        }
    }
}

pub fn series(x: &[f64], y: &[f64], paint: Paint, shape: Marker) -> [Mark; 2] {
    let radius = if x.len() > FEW_DOTS {
        radius::TINY
    } else {
        radius::SMALL
    };
    let line = Mark::Line {
        x: x.to_vec(),
        y: y.to_vec(),
        paint,
        label: String::new(),
        arrows: true,
    };
    [line, Mark::dots(x, y, shape, paint.ink.dot(radius))]
}
