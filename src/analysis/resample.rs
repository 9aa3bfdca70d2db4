//! Fits to many samples, and how their error splits into bias and variance.

use crate::regression::Model;
use crate::regression::vector::{add_scaled, difference, dot, mean};
use crate::scene::Knob;
use std::cell::RefCell;
use std::rc::Rc;

pub const SAMPLES: usize = 40;

/// Everything that a resampling depends on, besides the data.
#[derive(PartialEq)]
pub struct ResamplingPlan {
    /// With the knob at 1, wherever it stands.
    pub model: Model,
    pub knob: Knob,
    pub values: Vec<f64>,
    /// The x that are predicted at.
    pub at: Vec<f64>,
}

/// One sample's predictions, for each value of the knob.
pub type Curves = Rc<Vec<Vec<f64>>>;

/// The samples that are finished, so that work resumes where it was dropped.
#[derive(Default)]
pub struct Resampling(pub(super) RefCell<Vec<Curves>>);

/// The parts of the mean squared error on new points.
#[derive(Clone, Copy, Debug)]
pub struct Decomposition {
    /// Known only with a true curve.
    pub bias_squared: Option<f64>,
    pub variance: f64,
}

impl Decomposition {
    pub fn of(curves: &[&[f64]], truth: Option<&[f64]>) -> Decomposition {
        let centre = mean_curve(curves);
        let squared_gap = |curve: &[f64]| {
            let gaps = difference(curve, &centre);
            dot(&gaps, &gaps) / gaps.len() as f64
        };
        let spreads: Vec<f64> = curves.iter().map(|curve| squared_gap(curve)).collect();
        Decomposition {
            bias_squared: truth.map(squared_gap),
            variance: mean(&spreads),
        }
    }
}

pub fn mean_curve(curves: &[&[f64]]) -> Vec<f64> {
    let mut centre = vec![0.0; curves.first().map_or(0, |curve| curve.len())];
    for curve in curves {
        add_scaled(&mut centre, (curves.len() as f64).recip(), curve);
    }
    centre
}
