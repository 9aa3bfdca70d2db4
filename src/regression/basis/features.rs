//! The values of basis functions, four rows at a time.
//!
//! With z = (x − centre) / width, the Gaussian is exp(−z²/2), the sigmoid is 1/(1 + exp(−z)), and
//! tanh z is (1 − exp(−2z))/(1 + exp(−2z)). By symmetry each is computed from one exponential of a
//! number that is never positive, so nothing overflows however far x is from the centre.

use super::layout::Feature;
use super::newton::Newton;
use super::typed::Typed;
use crate::regression::Shape;
use crate::regression::lanes::{Lanes, Packed};
use crate::regression::spline::Pieces;

/// Past this exponent a tail is below 1e-100. It becomes 0, because subnormal products are slow.
const TAIL: f64 = 230.0;

/// The solver's features on one variable.
#[derive(Clone)]
pub enum Features {
    Polynomial(Newton),
    Listed(Vec<Feature>),
    Typed(Typed),
    Spline(Pieces),
}

impl Features {
    pub fn len(&self) -> usize {
        match self {
            Features::Polynomial(newton) => newton.factors.len(),
            Features::Listed(features) => features.len(),
            Features::Spline(pieces) => pieces.features,
            Features::Typed(typed) => typed.factors.len(),
        }
    }

    /// What a formula's features are multiplied by. Other features have no such factors.
    pub fn factors(&self) -> &[f64] {
        match self {
            Features::Typed(typed) => &typed.factors,
            Features::Polynomial(_) | Features::Listed(_) | Features::Spline(_) => &[],
        }
    }

    /// Fills `columns` with one column per feature.
    #[inline(never)]
    pub fn evaluate(&self, x: &[Packed], columns: &mut [Packed]) {
        match self {
            Features::Spline(pieces) => {
                pieces.evaluate(x.as_flattened(), columns.as_flattened_mut())
            }
            Features::Polynomial(newton) => {
                let mut previous: &[Packed] = &[];
                for (factor, column) in newton.factors.iter().zip(columns.chunks_exact_mut(x.len()))
                {
                    let step = |x: Packed| (Lanes::from(x) - factor.node) * factor.scale;
                    if previous.is_empty() {
                        fill(column, x, |x| step(x.to_array()));
                    }
                    for ((value, &x), &previous) in column.iter_mut().zip(x).zip(previous) {
                        *value = (step(x) * previous).to_array();
                    }
                    previous = column;
                }
            }
            Features::Typed(_) => unreachable!("a formula takes all the inputs, and not one"),
            Features::Listed(features) => features
                .iter()
                .zip(columns.chunks_exact_mut(x.len()))
                .for_each(|(feature, column)| listed(feature, x, column)),
        }
    }
}

#[inline(always)]
fn fill(column: &mut [Packed], x: &[Packed], value: impl Fn(Lanes) -> Lanes) {
    for (entry, &x) in column.iter_mut().zip(x) {
        *entry = value(x.into()).to_array();
    }
}

fn listed(feature: &Feature, x: &[Packed], column: &mut [Packed]) {
    match *feature {
        Feature::Term(_, term) => fill(column, x, |x| x.to_array().map(term.function()).into()),
        Feature::Shifted {
            shape,
            centre,
            width,
            ..
        } => fill(column, x, |x| {
            let z = (x - centre) / width;
            let exponent = match shape {
                Shape::Gaussian => z * z * 0.5,
                Shape::Sigmoid => z.abs(),
                Shape::Tanh => z.abs() * 2.0,
            };
            let decay =
                exponent.choose(TAIL, (exponent.min(TAIL.into()) * -1.0).exp(), Lanes::ZERO);
            match shape {
                Shape::Gaussian => decay,
                Shape::Sigmoid => z.choose(0.0, decay, Lanes::ONE) / (decay + 1.0),
                Shape::Tanh => z.choose(0.0, decay - 1.0, Lanes::ONE - decay) / (decay + 1.0),
            }
        }),
        Feature::Intercept | Feature::Power(..) | Feature::Typed(_) | Feature::Spline { .. } => {
            unreachable!("the design has its own columns for these")
        }
    }
}
