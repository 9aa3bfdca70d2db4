//! Fits to many samples, and how their error splits into bias and variance.
//!
//! For S fits with mean f̄, the variance v divides by S − 1. The squared gap between f̄ and the
//! truth has expectation bias² + v/S, so v/S is taken from it.

use crate::regression::vector::{difference, dot, gather, mean};
use crate::regression::{Model, Points};
use crate::scene::Knob;
use std::cell::RefCell;
use std::rc::Rc;

pub const SAMPLES: usize = 40;
/// A variance counts as measured if it rests on this many fits, by Kish's effective sample size.
const FEWEST_EFFECTIVE_FITS: f64 = 6.0;
/// A bias counts as measured if the mean fit is this many standard errors from the truth.
const STANDARD_ERRORS: f64 = 3.0;

/// Everything that a resampling depends on, besides the data.
#[derive(PartialEq)]
pub struct ResamplingPlan {
    /// With the knob at 1, wherever it stands.
    pub model: Model,
    pub knob: Knob,
    pub values: Vec<f64>,
    /// The x that are predicted at.
    pub at: Vec<f64>,
    pub new_x: bool,
}

/// One sample's predictions, for each value of the knob. `None` where there is no fit.
pub type Curves = Rc<Vec<Option<Vec<f64>>>>;

/// The units of work that are finished, so that it resumes where it was dropped.
pub type Finished<Unit> = Rc<RefCell<Vec<Unit>>>;

/// Why a part of the error has no number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unmeasured {
    NoTruth,
    /// A fit failed, or its predictions overflow.
    NoFit,
    Pending,
    /// Other samples would give a quite different number.
    FewWildFits,
    /// The mean fit is no further from the truth than chance would put it.
    WithinSamplingNoise,
}

pub type Measured = Result<f64, Unmeasured>;

/// The parts of the mean squared error on new points, noise aside.
#[derive(Clone, Copy, Debug)]
pub struct Decomposition {
    pub bias_squared: Measured,
    pub variance: Measured,
    /// Their sum, which can be known where the bias² is too small to measure.
    pub reducible: Measured,
}

impl Decomposition {
    pub fn unmeasured(reason: Unmeasured) -> Decomposition {
        Decomposition {
            bias_squared: Err(reason),
            variance: Err(reason),
            reducible: Err(reason),
        }
    }

    /// `bias_squared` is `None` without a true curve.
    pub fn new(bias_squared: Option<f64>, variance: f64) -> Decomposition {
        if !(bias_squared.unwrap_or(0.0) + variance).is_finite() {
            return Decomposition::unmeasured(Unmeasured::NoFit);
        }
        let bias_squared = bias_squared.ok_or(Unmeasured::NoTruth);
        Decomposition {
            bias_squared,
            variance: Ok(variance),
            reducible: bias_squared.map(|bias_squared| bias_squared + variance),
        }
    }

    /// Estimates from the fits to independent samples. A mean square up to `rounding` is 0.
    pub fn of(curves: &[&[f64]], truth: Option<&[f64]>, rounding: f64) -> Decomposition {
        if curves.len() < 2 {
            return Decomposition::unmeasured(Unmeasured::Pending);
        }
        let count = curves.len() as f64;
        let centre = mean_curve(curves);
        let squared_gap = |curve: &[f64]| mean_squared_gap(curve, &centre, rounding);
        let spreads: Vec<f64> = curves.iter().map(|curve| squared_gap(curve)).collect();
        let total: f64 = spreads.iter().sum();
        let concentration: f64 = spreads.iter().map(|one| (one / total).powi(2)).sum();
        if total > 0.0 && concentration * FEWEST_EFFECTIVE_FITS > 1.0 {
            return Decomposition::unmeasured(if curves.len() < SAMPLES {
                Unmeasured::Pending
            } else {
                Unmeasured::FewWildFits
            });
        }
        let variance = total / (count - 1.0);
        let chance = variance / count;
        let gap = truth.map(squared_gap);
        let mut parts = Decomposition::new(gap.map(|gap| gap - chance.min(gap)), variance);
        let least_gap = STANDARD_ERRORS.powi(2) * chance;
        if parts.bias_squared.is_ok() && gap.is_some_and(|gap| gap < least_gap) {
            parts.bias_squared = Err(Unmeasured::WithinSamplingNoise);
        }
        parts
    }
}

/// The mean of (a − b)², or 0 if that is at most `rounding`.
pub(super) fn mean_squared_gap(a: &[f64], b: &[f64], rounding: f64) -> f64 {
    let gaps = difference(a, b);
    let mean = dot(&gaps, &gaps) / gaps.len() as f64;
    if mean <= rounding { 0.0 } else { mean }
}

/// Equal curves give that curve exactly.
pub fn mean_curve(curves: &[&[f64]]) -> Vec<f64> {
    let at = |place: usize| mean(&Vec::from_iter(curves.iter().map(|curve| curve[place])));
    let places = curves.first().map_or(0, |curve| curve.len());
    (0..places).map(at).collect()
}

/// The pseudo-residuals of Gasser, Sroka and Jennen-Steinmetz: each inner point's distance from
/// the line through its two neighbours, scaled to have the noise's variance. They need no model.
pub(super) fn pseudo_residuals(points: &Points) -> Vec<f64> {
    let order = points.left_to_right();
    let x = gather(points.input(0), &order);
    let y = gather(&points.y, &order);
    let of_middle = |(x, y): (&[f64], &[f64])| {
        let gap = x[2] - x[0];
        let right = if gap > 0.0 { (x[1] - x[0]) / gap } else { 0.5 };
        let left = 1.0 - right;
        let residual = left * (y[1] - y[0]) + right * (y[1] - y[2]);
        residual / (1.0 + left * left + right * right).sqrt()
    };
    x.windows(3).zip(y.windows(3)).map(of_middle).collect()
}
