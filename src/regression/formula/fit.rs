//! A nonlinear formula fitted by least squares.
//!
//! Standard errors and bands come from the tangent at the fit: J, whose columns are the ∂ŷ/∂w,
//! stands in for Φ. They are exact only in the limit of little noise or many points.

use super::graph::only;
use super::levenberg::Landing;
use super::program::Program;
use super::projection::{Orthonormal, run_at, zero_undefined};
use super::search::{search, settle};
use super::{Expression, Formula};
use crate::regression::vector::{
    add_products, add_scaled, all_finite, difference, largest_magnitude,
};
use crate::regression::{FitError, Points, root_mean_square};
use crate::{limits, pace};
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

/// A term this many times larger than any y is on its way to infinity.
const MOST_CANCELLATION: f64 = 1e7;

pub struct NonlinearFit {
    formula: Arc<Formula>,
    points: Rc<Points>,
    weights: Vec<f64>,
    is_settled: bool,
    /// The columns of W, such that JW is orthonormal. The inner `None` means that J is singular.
    whiten: OnceCell<Option<Vec<Vec<f64>>>>,
}

impl NonlinearFit {
    /// Searches for the weights with the least Σr². The same points and formula give the same fit.
    ///
    /// # Errors
    ///
    /// Those of [`Formula::usable_on`], [`FitError::NonlinearWithCategories`],
    /// [`FitError::GuessForNoWeight`], and [`FitError::FormulaNeverDefined`] if no weights were
    /// found that give every point a finite ŷ.
    pub async fn new(formula: &Arc<Formula>, points: Rc<Points>) -> Result<NonlinearFit, FitError> {
        let expression = formula.usable_on(&points)?;
        if points.indicators > 0 {
            return Err(FitError::NonlinearWithCategories);
        }
        let mut guesses = vec![None; expression.weights.len()];
        for guess in &formula.start {
            let weight = expression
                .weights
                .iter()
                .position(|name| *name == guess.weight);
            guesses[weight.ok_or(FitError::GuessForNoWeight)?] = Some(guess.value);
        }
        let landing = search(expression, &points, &guesses).await;
        NonlinearFit::at(formula, points, landing)
    }

    /// The minimum that lies downhill from this fit's weights, on other `points`. It is quick, and
    /// need not be the one that a search would find.
    pub async fn followed_to(&self, points: Rc<Points>) -> Result<NonlinearFit, FitError> {
        let landing = settle(
            self.formula.usable_on(&points)?,
            &points,
            self.weights.clone(),
        )
        .await;
        NonlinearFit::at(&self.formula, points, landing)
    }

    fn at(formula: &Arc<Formula>, points: Rc<Points>, landing: Landing) -> Result<Self, FitError> {
        if !landing.loss.is_finite() {
            return Err(FitError::FormulaNeverDefined);
        }
        Ok(NonlinearFit {
            formula: formula.clone(),
            points,
            weights: landing.weights,
            is_settled: landing.is_settled,
            whiten: OnceCell::new(),
        })
    }

    pub fn formula(&self) -> &Arc<Formula> {
        &self.formula
    }

    pub fn expression(&self) -> &Expression {
        let meaning = self.formula.meaning.as_ref();
        meaning.expect("only a formula that has been read is fitted")
    }

    pub fn points(&self) -> &Rc<Points> {
        &self.points
    }

    /// In order of first appearance.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Whether the search ended where the loss is level. If not, the loss was still falling, as it
    /// does when a weight runs off to infinity, or the search stopped at an edge or a corner.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    pub async fn predict(&self, at: &[f64]) -> Vec<f64> {
        self.predict_with(&self.weights, at).await
    }

    /// The formula's values under any `weights`.
    pub async fn predict_with(&self, weights: &[f64], at: &[f64]) -> Vec<f64> {
        let expression = self.expression();
        let height = at.len() / self.points.inputs;
        let mut values = vec![0.0; height];
        let mut program = Program::new(&expression.graph, &[expression.root], height);
        run_at(&mut program, weights, at, height, &mut values).await;
        values
    }

    pub async fn residuals(&self) -> Vec<f64> {
        difference(&self.points.y, &self.predict(&self.points.x).await)
    }

    /// The residual of each point under a whole new search without it.
    pub async fn left_out_residuals(&self) -> Result<Vec<f64>, FitError> {
        let points = &self.points;
        if points.len() > limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS {
            return Err(FitError::TooManySearches);
        }
        let mut residuals = Vec::with_capacity(points.len());
        for row in 0..points.len() {
            pace::report(row, points.len());
            let others = Box::pin(NonlinearFit::new(
                &self.formula,
                Rc::new(points.without(row)),
            ))
            .await?;
            let predicted = others.predict(&points.row(row)).await[0];
            if predicted.is_nan() {
                return Err(FitError::LeftOutUndefined);
            }
            residuals.push(points.y[row] - predicted);
        }
        Ok(residuals)
    }

    /// Writes J at the rows of `at` into `columns`.
    async fn jacobian(&self, at: &[f64], columns: &mut [f64]) {
        let expression = self.expression();
        let height = at.len() / self.points.inputs;
        let mut program = Program::new(&expression.graph, &expression.derivatives, height);
        run_at(&mut program, &self.weights, at, height, columns).await;
        zero_undefined(columns);
    }

    /// Whether terms have grown until they only cancel, as in a + b·exp(c·x) on a straight line.
    fn has_run_off(&self, jacobian: &[f64]) -> bool {
        let bound = MOST_CANCELLATION * largest_magnitude(&self.points.y);
        let separable = self.expression().separable;
        let terms = self
            .weights
            .iter()
            .zip(jacobian.chunks(self.points.len()))
            .enumerate();
        terms
            .filter(|&(j, _)| separable & only(j) != 0)
            .any(|(_, (weight, column))| weight.abs() * largest_magnitude(column) > bound)
    }

    async fn whiten(&self) -> Option<&[Vec<f64>]> {
        if self.whiten.get().is_none() {
            let width = self.weights.len();
            let mut basis = Orthonormal::new(self.points.len(), width, 0);
            self.jacobian(&self.points.x, &mut basis.columns).await;
            let has_run_off = self.has_run_off(&basis.columns);
            let mut columns = Vec::new();
            for k in 0..width {
                basis.absorb(k);
                let mut column = vec![0.0; width];
                column[k] = 1.0;
                basis.solve(&mut column[..=k]);
                columns.extend((basis.r(k, k) != 0.0 && all_finite(&column)).then_some(column));
                pace::spend(2 * self.points.len() * (k + 2)).await;
            }
            self.whiten
                .get_or_init(|| (columns.len() == width && !has_run_off).then_some(columns));
        }
        self.whiten.get()?.as_deref()
    }

    /// Whether the points fix every weight, so that no small change of them gives the same curve.
    pub async fn is_determined(&self) -> bool {
        self.whiten().await.is_some()
    }

    /// s = √(Σr² / (N − P)), at a minimum that is determined and has a point to spare.
    pub async fn noise_estimate(&self, residuals: &[f64]) -> Option<f64> {
        let spare = residuals.len().checked_sub(self.weights.len())?;
        if spare == 0 || !self.is_settled || !self.is_determined().await {
            return None;
        }
        Some(root_mean_square(residuals)? * (residuals.len() as f64 / spare as f64).sqrt())
    }

    /// √diag(s²(JᵀJ)⁻¹).
    pub async fn standard_errors(&self, residuals: &[f64]) -> Option<Vec<f64>> {
        let noise = self.noise_estimate(residuals).await?;
        let whiten = self.whiten().await?;
        let error = |j: usize| {
            whiten
                .iter()
                .fold(0.0, |sum, w| libm::hypot(sum, noise * w[j]))
        };
        Some(Vec::from_iter((0..self.weights.len()).map(error))).filter(|errors| all_finite(errors))
    }

    /// The variance of the prediction at each row of `at`, in units of the noise variance, by the
    /// delta method.
    pub async fn variance_factors(&self, at: &[f64]) -> Option<Vec<f64>> {
        let whiten = self.whiten().await?;
        let height = at.len() / self.points.inputs;
        let mut jacobian = vec![0.0; height * self.weights.len()];
        self.jacobian(at, &mut jacobian).await;
        // Where the curve is undefined, so is its variance.
        let mut sums = Vec::from_iter(self.predict(at).await.iter().map(|value| 0.0 * value.abs()));
        for direction in whiten {
            let mut change = vec![0.0; height];
            for (&factor, column) in direction.iter().zip(jacobian.chunks(height.max(1))) {
                add_scaled(&mut change, factor, column);
            }
            add_products(&mut sums, &change, &change);
        }
        Some(sums)
    }
}
