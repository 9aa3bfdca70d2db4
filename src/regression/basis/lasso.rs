//! The lasso and the elastic net on a basis: one fit, the whole path, and leave-one-out.
//!
//! The weights are piecewise linear in λ₁ (Efron, Hastie, Johnstone and Tibshirani 2004). The path
//! goes from corner to corner. Just past each one the active-set method settles which columns are
//! in, so several may enter or leave at once.

use super::active_set::ActiveSet;
use super::factorisation::{Factorisation, Health, UNTRUSTED_CONDITION};
use super::fit::BasisFit;
use super::matrix::{apply, column, product};
use super::penalised::ReducedLoss;
use crate::regression::vector::{add_scaled, all_finite, dot, mean};
use crate::regression::{FitError, Penalised};
use crate::{limits, pace};
use nalgebra::DMatrix;

/// How far past a corner the active set is settled, as a share of λ₁.
const PAST_A_CORNER: f64 = 1e-9;
/// The share grows by this factor while rounding keeps the path from going on.
const LONGER_STEP: f64 = 8.0;
/// A path with more corners than this per weight is following rounding error.
const CORNERS_PER_WEIGHT: usize = 50;

pub(super) struct LassoSolution {
    /// In the units that are penalised, without the intercept. Those that vanish are exactly 0.
    pub weights: Vec<f64>,
    pub health: Health,
    pub coefficients: Vec<f64>,
    /// How the coefficients move with orthonormal coordinates of y.
    pub gain: DMatrix<f64>,
    pub df: f64,
}

/// The penalised weights at every λ₁. Between two corners they are linear in it.
pub struct LassoPath {
    /// λ₁ and the weights, from the least λ₁ that makes them all 0, downwards.
    pub corners: Vec<(f64, Vec<f64>)>,
}

impl LassoPath {
    /// Below the last corner, the weights are that corner's.
    pub fn at(&self, lasso: f64) -> Vec<f64> {
        let next = self.corners.partition_point(|corner| corner.0 > lasso);
        let (high, before) = &self.corners[next.saturating_sub(1)];
        let Some((low, after)) = self.corners.get(next).filter(|_| next > 0) else {
            return before.clone();
        };
        let share = (lasso - low) / (high - low);
        let between = |(before, after): (&f64, &f64)| after + share * (before - after);
        before.iter().zip(after).map(between).collect()
    }
}

impl ReducedLoss {
    fn active_set(&self, ridge: f64) -> Result<ActiveSet, FitError> {
        if !all_finite(self.columns.as_slice()) {
            return Err(FitError::Overflow);
        }
        Ok(ActiveSet::new(self.columns.clone(), &self.target, ridge))
    }

    /// The path down to λ₁ = `least`, which is above 0, beside a fixed `ridge`.
    pub async fn lasso_path(&self, ridge: f64, least: f64) -> Result<LassoPath, FitError> {
        let mut set = self.active_set(ridge)?;
        let mut corners: Vec<(f64, Vec<f64>)> = Vec::new();
        let mut lasso = f64::INFINITY;
        let mut step = PAST_A_CORNER;
        loop {
            let (corner, weights) = set.next_corner(lasso);
            if !corner.is_finite() || !all_finite(&weights) {
                return Err(FitError::Overflow);
            }
            if corner <= least {
                corners.push((least, set.weights_at(least)));
                return Ok(LassoPath { corners });
            }
            corners.push((corner, weights));
            lasso = (corner / (1.0 + step)).max(least);
            let has_changed = set.solve(lasso).await;
            let is_short = corners.len() < CORNERS_PER_WEIGHT * self.divisors.len();
            step = match has_changed && is_short {
                true => PAST_A_CORNER,
                false => LONGER_STEP * step,
            };
        }
    }
}

impl Factorisation {
    pub(super) async fn lasso(
        &self,
        lasso: f64,
        ridge: f64,
        on: Penalised,
    ) -> Result<LassoSolution, FitError> {
        let loss = self.reduced_loss(on).await;
        let mut set = loss.active_set(ridge)?;
        set.solve(lasso).await;
        let penalised = set.weights();
        let (derivative, df) = set.derivative();
        let first = self.design.first();
        // The intercept's coordinate, and then all of the one direction that the solution has.
        let coordinates = [&self.triangle.target[..first], &[1.0]].concat();
        let solution = DMatrix::from_vec(penalised.len(), 1, apply(&loss.change, &penalised));
        let pairs = penalised.iter().zip(&loss.divisors);
        Ok(LassoSolution {
            weights: pairs.map(|(weight, divisor)| weight / divisor).collect(),
            health: match set.is_doubtful || set.condition() > UNTRUSTED_CONDITION {
                true => Health::IllConditioned,
                false => Health::Ordinary,
            },
            coefficients: apply(&self.with_intercept(&solution), &coordinates),
            gain: self.with_intercept(&product(&loss.change, &derivative).await),
            df: first as f64 + df,
        })
    }
}

impl BasisFit {
    /// The path that ends at this fit. `None` without the lasso.
    pub async fn lasso_path(&self) -> Option<Result<LassoPath, FitError>> {
        let model = &self.layout().model;
        if model.lasso() == 0.0 {
            return None;
        }
        let loss = self.factors.reduced_loss(model.penalty.on()).await;
        Some(loss.lasso_path(model.ridge(), model.lasso()).await)
    }

    /// The residual of each point under the fit made without it. Each refit starts from this fit,
    /// whose active columns seldom need more than one change.
    pub(super) async fn left_out_of_lasso(&self) -> Result<Vec<f64>, FitError> {
        let points = self.targets();
        let count = points.len();
        if count > limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS {
            return Err(FitError::TooManyRefits);
        }
        let model = &self.layout().model;
        let on = model.penalty.on();
        let change = self.factors.of_penalised(on).await;
        let width = change.ncols();
        let first = self.design().first();
        let features = self
            .design()
            .times(&points.x, &padded(&change, first))
            .await;
        let factors = self.factors.penalty_factors(on).await;
        let weights = self.weights(on.units());
        let start = Vec::from_iter(weights[first..].iter().zip(factors).map(|(w, by)| w * by));
        let mut left_out = Vec::with_capacity(count);
        for row in 0..count {
            // Adds the other rows to `others`, and returns this one, all from the others' mean.
            let split = |values: &[f64], others: &mut Vec<f64>| {
                let begin = others.len();
                others.extend_from_slice(&values[..row]);
                others.extend_from_slice(&values[row + 1..]);
                let own = &mut others[begin..];
                let centre = if model.intercept { mean(own) } else { 0.0 };
                own.iter_mut().for_each(|value| *value -= centre);
                values[row] - centre
            };
            let mut entries = Vec::with_capacity((count - 1) * width);
            let at = Vec::from_iter((0..width).map(|j| split(column(&features, j), &mut entries)));
            let mut target = Vec::new();
            let y = split(&points.y, &mut target);
            let columns = DMatrix::from_vec(count - 1, width, entries);
            let mut set = ActiveSet::new(columns.clone(), &target, model.ridge());
            set.start_from(&start);
            set.solve(model.lasso()).await;
            // Among several minima, a refit takes the one that it reaches from zero.
            if set.is_tied {
                set = ActiveSet::new(columns, &target, model.ridge());
                set.solve(model.lasso()).await;
            }
            left_out.push(y - dot(&at, &set.weights()));
            pace::report(row, count);
            pace::spend(8 * count * width).await;
        }
        Ok(left_out)
    }
}

/// `matrix` under `rows` rows of zeros.
fn padded(matrix: &DMatrix<f64>, rows: usize) -> DMatrix<f64> {
    let height = rows + matrix.nrows();
    let mut entries = vec![0.0; height * matrix.ncols()];
    for j in 0..matrix.ncols() {
        add_scaled(
            &mut entries[j * height..][rows..height],
            1.0,
            column(matrix, j),
        );
    }
    DMatrix::from_vec(height, matrix.ncols(), entries)
}
