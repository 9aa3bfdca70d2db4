//! The values of basis functions, a few rows at a time.

use super::layout::Feature;
use super::newton::Newton;
use crate::regression::Basis;
use crate::regression::vector::Lanes;

/// Past this exponent a tail is below 1e-100. It becomes 0, because subnormal products are slow.
const TAIL: f64 = 230.0;

/// The solver's features on one axis.
#[derive(Clone)]
pub enum Features {
    Polynomial(Newton),
    Listed(Vec<Feature>),
}

impl Features {
    pub fn len(&self) -> usize {
        match self {
            Features::Polynomial(newton) => newton.factors.len(),
            Features::Listed(features) => features.len(),
        }
    }

    /// Appends one column per feature to `columns`.
    pub fn evaluate(&self, x: &[Lanes], columns: &mut Vec<Lanes>) {
        match self {
            Features::Polynomial(newton) => {
                let start = columns.len();
                columns.resize(start + x.len() * newton.factors.len(), Lanes::ZERO);
                let columns = &mut columns[start..];
                for (row, &at) in x.iter().enumerate() {
                    let mut value = Lanes::ONE;
                    for (j, factor) in newton.factors.iter().enumerate() {
                        value *= (at - factor.node) * factor.scale;
                        columns[j * x.len() + row] = value;
                    }
                }
            }
            Features::Listed(features) => {
                for feature in features {
                    columns.extend(x.iter().map(|&x| value(feature, x)));
                }
            }
        }
    }
}

#[inline(always)]
fn value(feature: &Feature, x: Lanes) -> Lanes {
    match *feature {
        Feature::Intercept => Lanes::ONE,
        Feature::Power(_, power) => Lanes::from_array(x.to_array().map(|x| x.powi(power as i32))),
        Feature::Term(_, term) => Lanes::from_array(x.to_array().map(term.value)),
        Feature::Shifted { shape, centre, width, .. } => {
            let z = (x - centre) / width;
            let decay = decay(match shape {
                Basis::Gaussian => z * z * 0.5,
                Basis::Sigmoid => z.abs(),
                _ => z.abs() * 2.0,
            });
            match shape {
                Basis::Gaussian => decay,
                Basis::Sigmoid => z.simd_lt(Lanes::ZERO).select(decay, Lanes::ONE) / (decay + 1.0),
                _ => ((Lanes::ONE - decay) / (decay + 1.0)).copysign(z),
            }
        }
    }
}

/// e^(−exponent), for exponents from 0 up.
#[inline(always)]
fn decay(exponent: Lanes) -> Lanes {
    let tail = Lanes::splat(TAIL);
    exponent.simd_lt(tail).select((-exponent.fast_min(tail)).exp(), Lanes::ZERO)
}
