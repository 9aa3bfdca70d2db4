//! Bayesian linear regression (Bishop 2006, §3.3), from the triangle of Φ = QR.
//!
//! The prior is v ~ N(0, s²I) on the weights that a penalty measures, and the coefficients are Tv.
//! With A = RT = UDVᵀ, z = UᵀQᵀy, gₖ = s·dₖ/σ and hₖ = √(1 + gₖ²), the posterior of v has
//!
//! - the mean Σ Vₖ·(s·zₖ/σ)·gₖ/hₖ², which is ridge with λ = σ²/s²;
//! - the covariance S², where S = s·(I − Σ (1 − 1/hₖ)·VₖVₖᵀ).
//!
//! S is the symmetric root, which is unique. It does not depend on the signs or the order of the
//! singular vectors, so a sample, mean + Sε for a fixed ε, moves continuously with s, σ and the data.
//!
//! A flat prior on the intercept takes the first row out of R. Given the other weights, the curve's
//! mean height over the points is then Gaussian about the mean y, with variance σ²/N.

use super::active_set::length;
use super::double_double::DoubleDouble;
use super::evidence::{Spectrum, Spreads};
use super::factorisation::Factorisation;
use super::layout::Units;
use super::matrix::{apply, column, product};
use super::triangle::Triangle;
use crate::pace;
use crate::regression::svd::orthogonalise;
use crate::regression::vector::{add_scaled, all_finite, dot, largest_magnitude};
use crate::regression::{FitError, Penalised, Points};
use nalgebra::DMatrix;
use std::rc::Rc;

/// A singular value below this share of the largest entry could not be squared, and counts as 0.
const NEGLIGIBLE: f64 = 1e-140;
/// A smaller share of Σy² than this, outside the features' span, is rounding error.
const ROUNDING: f64 = 1e-14;

/// Which weights have the Gaussian prior.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prior {
    pub on: Penalised,
    /// Otherwise an intercept has a flat prior, just as ridge leaves it free.
    pub covers_intercept: bool,
}

/// Some points as a prior sees them, from which the posterior for any spreads follows.
pub struct Observations {
    factors: Rc<Factorisation>,
    /// T.
    change: DMatrix<f64>,
    /// V, with a column of zeros for a singular value of 0.
    directions: DMatrix<f64>,
    /// With a flat prior on the intercept: the means of the other features, and of y.
    means: Option<(Vec<f64>, f64)>,
    pub spectrum: Spectrum,
}

impl Observations {
    /// Those of the factorisation's own points, or else of `some` others under the same features.
    ///
    /// # Errors
    ///
    /// [`FitError::Overflow`] if the features that the prior is on are not finite.
    pub async fn new(
        factors: &Rc<Factorisation>,
        prior: Prior,
        some: Option<Points>,
    ) -> Result<Observations, FitError> {
        let design = &factors.design;
        let offset = factors.offset;
        let some = some.map(|points| design.layout.targets(&Rc::new(points)));
        let some = some.transpose()?;
        let points = some.as_ref().unwrap_or(&factors.targets);
        let triangle = match &some {
            Some(points) => {
                let empty = Triangle::empty(design.width());
                empty.with_rows(design, points, offset).await
            }
            None => factors.triangle.clone(),
        };
        let has_flat_intercept = design.first() == 1 && !prior.covers_intercept;
        let skipped = usize::from(has_flat_intercept);
        let change = factors.of_covered(prior).await;
        let mut target = triangle.target.clone();
        let columns = if points.is_empty() {
            DMatrix::zeros(0, change.ncols())
        } else {
            target[..design.first()]
                .iter_mut()
                .for_each(|level| *level += offset * triangle.r[(0, 0)]);
            target.drain(..skipped);
            product(&triangle.centred(skipped, points.len()), &change).await
        };
        if !all_finite(columns.as_slice()) || !all_finite(change.as_slice()) {
            return Err(FitError::Overflow);
        }
        let (directions, values, target) = decomposed(&columns, &target).await;
        let levelling = if points.is_empty() {
            &factors.triangle
        } else {
            &triangle
        };
        let means = has_flat_intercept.then(|| {
            let r = &levelling.r;
            let features = (1..r.ncols()).map(|j| r[(0, j)] / r[(0, 0)]);
            (features.collect(), offset + levelling.target[0] / r[(0, 0)])
        });
        Ok(Observations {
            factors: factors.clone(),
            change,
            directions,
            means,
            spectrum: Spectrum {
                values,
                target,
                rest: unexplained(points, offset, &triangle),
                count: points.len(),
                has_flat_intercept,
            },
        })
    }

    /// Whether nothing settles the curves' height: a flat prior on the intercept, and no points.
    pub fn is_improper(&self) -> bool {
        self.spectrum.has_flat_intercept && self.spectrum.count == 0
    }

    /// If it [is improper](Self::is_improper), the curves' heights are scattered by `scatter` about
    /// the mean y of the factorisation's points.
    ///
    /// # Errors
    ///
    /// [`FitError::Overflow`] if it is not finite.
    pub async fn posterior(&self, spreads: Spreads, scatter: f64) -> Result<Posterior, FitError> {
        let spectrum = &self.spectrum;
        let size = self.change.ncols();
        let mut mean = vec![0.0; size];
        let mut root = DMatrix::from_fn(size, size, |i, j| spreads.prior * f64::from(i == j));
        for (k, (&value, &z)) in spectrum.values.iter().zip(&spectrum.target).enumerate() {
            let direction = column(&self.directions, k);
            let signal = spreads.signal(value);
            let widening = libm::hypot(1.0, signal);
            let narrowed = spreads.prior / widening;
            let along = narrowed / spreads.noise * z * (signal / widening);
            add_scaled(&mut mean, along, direction);
            for (entries, entry) in root.as_mut_slice().chunks_mut(size.max(1)).zip(direction) {
                add_scaled(entries, (narrowed - spreads.prior) * entry, direction);
            }
            pace::spend(size * size).await;
        }
        let mut mean = apply(&self.change, &mean);
        let mut root = product(&self.change, &root).await;
        if let Some((features, y)) = &self.means {
            let height = match spectrum.count {
                0 => scatter,
                count => spreads.noise / (count as f64).sqrt(),
            };
            mean.insert(0, y - dot(features, &mean));
            root = DMatrix::from_fn(size + 1, size + 1, |i, j| match (i, j) {
                (0, 0) => height,
                (0, _) => -dot(features, column(&root, j - 1)),
                (_, 0) => 0.0,
                _ => root[(i - 1, j - 1)],
            });
        }
        if !all_finite(&mean) || !all_finite(root.as_slice()) {
            return Err(FitError::Overflow);
        }
        Ok(Posterior {
            factors: self.factors.clone(),
            mean,
            root,
        })
    }
}

impl Factorisation {
    /// T, which turns the weights that `prior` covers into coefficients.
    async fn of_covered(&self, prior: Prior) -> DMatrix<f64> {
        if !prior.covers_intercept || self.design.first() == 0 {
            return self.of_penalised(prior.on).await;
        }
        let divisors = [vec![1.0], self.penalty_factors(prior.on).await].concat();
        let whole = self.design.of_weights(prior.on.units());
        DMatrix::from_fn(whole.nrows(), whole.ncols(), |i, j| {
            whole[(i, j)] / divisors[j]
        })
    }
}

/// V, the singular values and Uᵀ·`target`, for `matrix` = UDVᵀ.
async fn decomposed(matrix: &DMatrix<f64>, target: &[f64]) -> (DMatrix<f64>, Vec<f64>, Vec<f64>) {
    let (rows, width) = matrix.shape();
    let unit = largest_magnitude(matrix.as_slice()).max(f64::MIN_POSITIVE);
    let mut vectors = DMatrix::from_fn(width + 1, rows, |j, i| {
        if j < width {
            matrix[(i, j)] / unit
        } else {
            target[i]
        }
    });
    let lengths = orthogonalise(&mut vectors, width, NEGLIGIBLE).await;
    let unless_negligible =
        |k: usize, value: f64| if lengths[k] > NEGLIGIBLE { value } else { 0.0 };
    (
        DMatrix::from_fn(width, rows, |j, k| {
            unless_negligible(k, vectors[(j, k)] / lengths[k])
        }),
        Vec::from_iter((0..rows).map(|k| unless_negligible(k, lengths[k] * unit))),
        Vec::from_iter((0..rows).map(|k| vectors[(width, k)])),
    )
}

/// The length of the part of y that is orthogonal to Q, by Pythagoras.
fn unexplained(points: &Points, offset: f64, triangle: &Triangle) -> f64 {
    let whole = length(&Vec::from_iter(points.y.iter().map(|y| y - offset)));
    let share = 1.0 - (length(&triangle.target) / whole).powi(2);
    if share > ROUNDING {
        whole * share.sqrt()
    } else {
        0.0
    }
}

/// A Gaussian over the design's coefficients.
pub struct Posterior {
    factors: Rc<Factorisation>,
    mean: Vec<f64>,
    /// A square root of the covariance, P × P.
    root: DMatrix<f64>,
}

/// A posterior's curves, each with a value for every row of inputs.
pub struct PosteriorCurves {
    pub mean: Vec<f64>,
    /// The standard deviation of the curve, without the noise.
    pub deviation: Vec<f64>,
    pub samples: Vec<Vec<f64>>,
}

impl Posterior {
    pub fn weight_count(&self) -> usize {
        self.mean.len()
    }

    pub async fn predict(&self, at: &[f64]) -> Vec<f64> {
        let design = &self.factors.design;
        let mut values = design.combine(at, &self.mean).await;
        if let Some(offsets) = design.layout.offsets(at) {
            add_scaled(&mut values, 1.0, &offsets);
        }
        values
    }

    /// Those of the mean, with powers in `units`.
    pub fn weights(&self, units: Units) -> Vec<f64> {
        let coefficients = Vec::from_iter(self.mean.iter().map(|&c| DoubleDouble::from(c)));
        self.factors.design.in_weights(&coefficients, units)
    }

    /// With one sample for each list of `normals`, which has a standard normal number per weight.
    pub async fn curves(&self, at: &[f64], normals: &[Vec<f64>]) -> PosteriorCurves {
        let mean = self.predict(at).await;
        let modes = self.factors.design.times(at, &self.root).await;
        let mut row = vec![0.0; modes.ncols()];
        let deviation = |i: usize| {
            (0..row.len()).for_each(|k| row[k] = modes[(i, k)]);
            if all_finite(&row) {
                length(&row)
            } else {
                f64::NAN
            }
        };
        let sample = |normals: &Vec<f64>| {
            let mut curve = apply(&modes, normals);
            add_scaled(&mut curve, 1.0, &mean);
            curve
        };
        PosteriorCurves {
            deviation: (0..mean.len()).map(deviation).collect(),
            samples: normals.iter().map(sample).collect(),
            mean,
        }
    }
}
