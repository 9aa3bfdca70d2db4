//! The weights that a fit reports, and their standard errors √diag(s²(ΦᵀΦ)⁻¹), with
//! s² = Σr²/(N − P).
//!
//! Turning Newton coefficients into weights on powers of x cancels many digits, so it is done in
//! double-double arithmetic. The coefficients can first take one step of iterative refinement by
//! the corrected seminormal equations (Björck 1987): c ← c + WWᵀΦᵀr, where WWᵀ = (ΦᵀΦ)⁻¹.
//!
//! Shapes: Φ is N × P, W is P × K for rank K, and there are P weights and P standard errors.

use super::double_double::DoubleDouble;
use super::factorisation::Health;
use super::features::Features;
use super::fit::BasisFit;
use super::layout::Units;
use super::matrix::{apply, apply_transposed, column};
use crate::regression::root_mean_square;
use crate::regression::vector::add_scaled;

/// A solution after iterative refinement.
struct Refined {
    coefficients: Vec<DoubleDouble>,
    residuals: Vec<f64>,
}

impl BasisFit {
    /// The weights that minimise the loss plus the penalty, one for each of
    /// [`Layout::features`](super::Layout::features), with powers in `units`.
    ///
    /// Those far smaller than the largest have only absolute accuracy: see
    /// [`refined_weights`](Self::refined_weights). In raw units they may overflow, and are then not
    /// finite.
    ///
    /// ```
    /// use regression_lab::pace::finish;
    /// use regression_lab::regression::basis::{Layout, Units};
    /// use regression_lab::regression::{BasisModel, Points};
    /// use std::rc::Rc;
    ///
    /// // y = 1 + 2x. On [0, 4], u = (x − 2)/2, so this is also y = 5 + 4u.
    /// let points = Rc::new(Points::single(vec![0.0, 1.0, 4.0], vec![1.0, 3.0, 9.0]));
    /// let layout = Layout::new(&BasisModel::LINE, &points).unwrap();
    /// let fit = finish(layout.fit(points)).unwrap();
    /// for (units, intercept, slope) in [(Units::Raw, 1.0, 2.0), (Units::Scaled, 5.0, 4.0)] {
    ///     let weights = fit.weights(units);
    ///     assert!((weights[0] - intercept).abs() < 1e-12);
    ///     assert!((weights[1] - slope).abs() < 1e-12);
    /// }
    /// ```
    pub fn weights(&self, units: Units) -> Vec<f64> {
        self.reported(self.coefficients.iter().map(|&c| c.into()).collect(), units)
    }

    /// The weights to their last digits, at the price of another pass over the data.
    pub async fn refined_weights(&self, units: Units) -> Vec<f64> {
        self.reported(self.refined().await.coefficients, units)
    }

    /// The standard errors from refined residuals, which matters when the fit is nearly exact.
    pub async fn refined_standard_errors(&self, units: Units) -> Option<Vec<f64>> {
        self.standard_errors(&self.refined().await.residuals, units)
    }

    /// The refined weights and the refined residuals, from one pass.
    pub async fn refined_solution(&self, units: Units) -> (Vec<f64>, Vec<f64>) {
        let refined = self.refined().await;
        (
            self.reported(refined.coefficients, units),
            refined.residuals,
        )
    }

    /// For each weight, the most that it moves when y moves by a vector of length 1.
    pub fn weight_sensitivities(&self, units: Units) -> Vec<f64> {
        let gain = self.gain();
        let mut lengths = vec![0.0; gain.nrows()];
        for k in 0..gain.ncols() {
            let direction: Vec<DoubleDouble> = column(gain, k).iter().map(|&g| g.into()).collect();
            let weights = self.design().in_weights(&direction, units);
            for (length, weight) in lengths.iter_mut().zip(weights) {
                *length = libm::hypot(*length, weight);
            }
        }
        lengths
    }

    fn reported(&self, mut coefficients: Vec<DoubleDouble>, units: Units) -> Vec<f64> {
        if self.layout().model.intercept {
            coefficients[0] = coefficients[0] + self.factors.offset.into();
        }
        let layout = self.layout();
        let is_penalised = units == layout.model.penalty.on().units() || !layout.is_rescaled();
        let Some(solved) = self.solved_weights.as_ref().filter(|_| is_penalised) else {
            return self.design().in_weights(&coefficients, units);
        };
        // The constant coefficient is the intercept, plus a part of each power.
        let intercept = layout.model.intercept.then(|| {
            let change = self.design().of_weights(units);
            let used = solved.iter().zip(1..).filter(|(weight, _)| **weight != 0.0);
            let parts = used.map(|(weight, j)| weight * change[(0, j)]);
            coefficients[0].value() - parts.sum::<f64>()
        });
        intercept.iter().chain(solved).copied().collect()
    }

    /// One step of iterative refinement: with Φᵀr in double-double, the correction is WWᵀΦᵀr.
    async fn refined(&self) -> Refined {
        let mut coefficients: Vec<DoubleDouble> =
            self.coefficients.iter().map(|&c| c.into()).collect();
        // The correction is only as good as ε times the squared condition number.
        if !self.is_plain() || self.factors.subspace.condition > 1e6 {
            return Refined {
                coefficients,
                residuals: self.residuals().await,
            };
        }
        let design = self.design();
        let points = self.targets();
        let mut gradient = vec![DoubleDouble::default(); design.width()];
        let mut residuals = Vec::with_capacity(points.len());
        let mut row_values: Vec<DoubleDouble> = Vec::with_capacity(design.width());
        design
            .each_block(&points.x, 80 * design.width(), &mut |block| {
                let sources = design
                    .layout
                    .variables
                    .iter()
                    .map(|variable| variable.source);
                let inputs: Vec<_> = sources
                    .map(|source| source.values(&points.x, points.len(), block.rows.clone()))
                    .collect();
                for (row, &y) in points.y[block.rows.clone()].iter().enumerate() {
                    row_values.clear();
                    row_values.resize(design.first(), 1.0.into());
                    for ((part, variable), x) in design
                        .parts
                        .iter()
                        .zip(&design.layout.variables)
                        .zip(&inputs)
                    {
                        if let Features::Polynomial(newton) = part {
                            let indicator = variable.source.indicator();
                            let start = indicator
                                .map_or(1.0, |input| points.input(input)[block.rows.start + row]);
                            let mut value = DoubleDouble::from(start);
                            for factor in &newton.factors {
                                value = value
                                    * ((DoubleDouble::from(x[row]) - factor.node.into())
                                        * factor.scale.into());
                                row_values.push(value);
                            }
                        } else {
                            (0..part.len()).for_each(|_| {
                                row_values.push(block.column(row_values.len())[row].into())
                            });
                        }
                    }
                    let start = DoubleDouble::from(y) - self.factors.offset.into();
                    let residual = row_values
                        .iter()
                        .zip(&coefficients)
                        .fold(start, |r, (&value, &c)| r - value * c);
                    residuals.push(residual.value());
                    gradient
                        .iter_mut()
                        .zip(&row_values)
                        .for_each(|(sum, &value)| *sum = *sum + value * residual);
                }
            })
            .await;
        let gradient: Vec<f64> = gradient.iter().map(|sum| sum.value()).collect();
        let correction = apply(&self.whiten, &apply_transposed(&self.whiten, &gradient));
        add_scaled(
            &mut residuals,
            -1.0,
            &design.combine(&points.x, &correction).await,
        );
        coefficients
            .iter_mut()
            .zip(correction)
            .for_each(|(c, change)| *c = *c + change.into());
        Refined {
            coefficients,
            residuals,
        }
    }

    /// The residual standard deviation √(SSE / (N − rank)), for least squares with a point to
    /// spare.
    pub fn noise_estimate(&self, residuals: &[f64]) -> Option<f64> {
        let spare = residuals
            .len()
            .checked_sub(self.rank())
            .filter(|&spare| spare > 0 && self.is_plain())?;
        Some(root_mean_square(residuals)? * (residuals.len() as f64 / spare as f64).sqrt())
    }

    /// √diag(s²(ΦᵀΦ)⁻¹). Defined for least squares without a penalty, at full rank, with a point to
    /// spare.
    pub fn standard_errors(&self, residuals: &[f64], units: Units) -> Option<Vec<f64>> {
        let noise = self
            .noise_estimate(residuals)
            .filter(|_| self.health() == Health::Ordinary)?;
        let mut errors = vec![0.0; self.rank()];
        for k in 0..self.rank() {
            let direction: Vec<DoubleDouble> = column(&self.whiten, k)
                .iter()
                .map(|&w| (w * noise).into())
                .collect();
            let weights = self.design().in_weights(&direction, units);
            errors
                .iter_mut()
                .zip(weights)
                .for_each(|(error, weight)| *error = libm::hypot(*error, weight));
        }
        errors
            .iter()
            .all(|error| error.is_finite())
            .then_some(errors)
    }
}
