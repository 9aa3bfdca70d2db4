//! A fitted basis model.

use super::absolute::least_absolute;
use super::design::Design;
use super::factorisation::{Factorisation, Health, OVERFLOW};
use super::layout::{Layout, Units};
use super::matrix::{apply, apply_transposed, column, submatrix};
use super::ridge::shrink;
use crate::regression::vector::{add_products, add_scaled, all_finite, dot, subtract_from};
use crate::regression::{Loss, Outcome, Points};
use crate::{limits, pace};
use nalgebra::DMatrix;
use std::rc::Rc;

/// Refitting for every left-out point is affordable up to about this many operations.
const REFIT_BUDGET: usize = 4_000_000;

pub struct BasisFit {
    pub(super) factors: Rc<Factorisation>,
    layout: Layout,
    /// W, such that the columns of ΦW are orthonormal.
    pub(super) whiten: DMatrix<f64>,
    /// G, such that the coefficients are G·(ΦW)ᵀy. `None` where it equals W.
    gain: Option<DMatrix<f64>>,
    /// They predict y − offset.
    pub(super) coefficients: Vec<f64>,
    df: f64,
}

impl Layout {
    pub async fn fit(&self, points: Rc<Points>) -> Outcome<BasisFit> {
        BasisFit::new(
            Rc::new(Factorisation::new(self, points).await?),
            self.settings.ridge,
        )
        .await
    }
}

impl BasisFit {
    /// Solves with λ = `ridge`, whatever the settings that were factored say.
    pub async fn new(factors: Rc<Factorisation>, ridge: f64) -> Outcome<BasisFit> {
        let design = &factors.design;
        let subspace = &factors.subspace;
        let mut layout = design.layout.clone();
        layout.settings.ridge = ridge;
        let first = design.first();
        let width = design.width();
        let penalty = layout.settings.penalty();
        let whiten = factors.with_intercept(&subspace.backward);
        // Other features are their own weights, so the smallest coefficients are the answer already.

        let (gain, df) = if factors.rank() > first
            && (penalty > 0.0 || (layout.is_rescaled() && factors.rank() < width))
        {
            let of_weights = submatrix(&design.of_weights(Units::Scaled), first, width, width);
            let shrunk = Box::pin(shrink(subspace, &of_weights, penalty))
                .await
                .ok_or(OVERFLOW)?;
            (
                Some(factors.with_intercept(&shrunk.gain)),
                first as f64 + shrunk.df,
            )
        } else {
            (None, factors.rank() as f64)
        };
        let coordinates = match layout.settings.loss {
            Loss::Squared => [&factors.triangle.target[..first], &subspace.target].concat(),
            Loss::Absolute => {
                let y: Vec<f64> = factors
                    .points
                    .y
                    .iter()
                    .map(|y| y - factors.offset)
                    .collect();
                Box::pin(least_absolute(
                    &design.times(&factors.points.x, &whiten).await,
                    &y,
                ))
                .await?
            }
        };
        let coefficients = apply(gain.as_ref().unwrap_or(&whiten), &coordinates);
        if !all_finite(&coefficients) || !df.is_finite() {
            return Err(OVERFLOW.into());
        }
        Ok(BasisFit {
            factors,
            layout,
            whiten,
            gain,
            coefficients,
            df,
        })
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn design(&self) -> &Design {
        &self.factors.design
    }

    pub fn factors(&self) -> &Rc<Factorisation> {
        &self.factors
    }

    pub fn points(&self) -> &Rc<Points> {
        &self.factors.points
    }

    pub fn rank(&self) -> usize {
        self.factors.rank()
    }

    pub fn health(&self) -> Health {
        self.factors.health(self.layout.settings.penalty())
    }

    /// Whether this is least squares without ridge.
    pub fn is_plain(&self) -> bool {
        self.is_linear() && self.layout.settings.ridge == 0.0
    }

    /// Whether the predictions are linear in y.
    fn is_linear(&self) -> bool {
        self.layout.settings.loss == Loss::Squared
    }

    fn gain(&self) -> &DMatrix<f64> {
        self.gain.as_ref().unwrap_or(&self.whiten)
    }

    pub fn df(&self) -> Option<f64> {
        self.is_linear().then_some(self.df)
    }

    pub async fn predict(&self, at: &[f64]) -> Vec<f64> {
        let mut values = self.design().combine(at, &self.coefficients).await;
        values
            .iter_mut()
            .for_each(|value| *value += self.factors.offset);
        values
    }

    pub async fn residuals(&self) -> Vec<f64> {
        let mut values = self
            .design()
            .combine(&self.points().x, &self.coefficients)
            .await;
        subtract_from(&mut values, &self.points().y, self.factors.offset);
        values
    }

    pub async fn leverages(&self) -> Option<Vec<f64>> {
        if !self.is_linear() {
            return None;
        }
        Some(
            self.row_products(&self.points().x, &self.whiten, self.gain.as_ref())
                .await,
        )
    }

    /// The variance of the prediction at each row of `at`, in units of the noise variance.
    pub async fn variance_factors(&self, at: &[f64]) -> Vec<f64> {
        self.row_products(at, self.gain(), None).await
    }

    /// (Aᵀφ)·(Bᵀφ) for each row φ of the design at `x`; B is A unless given.
    async fn row_products(
        &self,
        x: &[f64],
        a: &DMatrix<f64>,
        b: Option<&DMatrix<f64>>,
    ) -> Vec<f64> {
        let mut sums = vec![0.0; x.len() / self.layout.inputs];
        let mut left = Vec::new();
        let mut right = Vec::new();
        self.design()
            .each_block(x, a.len(), &mut |block| {
                for k in 0..a.ncols() {
                    left.clear();
                    block.combine(column(a, k), &mut left);
                    right.clear();
                    b.inspect(|b| block.combine(column(b, k), &mut right));
                    add_products(
                        &mut sums[block.rows.clone()],
                        &left,
                        if b.is_some() { &right } else { &left },
                    );
                }
            })
            .await;
        sums
    }

    pub async fn equivalent_kernel(&self, at: &[f64]) -> Option<Vec<f64>> {
        if !self.is_linear() {
            return None;
        }
        let coordinates = self.design().times(at, self.gain()).await;
        Some(
            self.design()
                .combine(
                    &self.points().x,
                    &apply(&self.whiten, coordinates.as_slice()),
                )
                .await,
        )
    }

    /// What each point is missed by when the fit is made without it.
    pub async fn left_out_residuals(&self, residuals: &[f64]) -> Outcome<Vec<f64>> {
        let points = self.points();
        let count = points.len();
        if self.is_plain()
            && self.rank() == count
            && self.factors.sensitivity(0.0) < 1e7
            && !self.layout.is_rescaled()
        {
            return Ok(self.left_out_of_interpolation().await);
        }
        let leverages = match self.leverages().await {
            Some(leverages) => leverages,
            None if count <= limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS => vec![1.0; count],
            None => {
                return Err(
                    "With absolute loss, leave-one-out needs a refit per point, so it stops at 200 points.".into()
                );
            }
        };
        // r/(1 − h) is exact in theory, but its rounding error grows as h nears 1. There, really refit.
        let affordable =
            (count * self.layout.weight_count().min(count)).saturating_pow(2) < REFIT_BUDGET;
        let rounding = f64::EPSILON * self.factors.sensitivity(self.layout.settings.penalty());
        let least_slack = (1e7 * rounding).clamp(1e-6, if affordable { 2.0 } else { 1e-3 });
        let mut misses = Vec::with_capacity(count);
        for (row, (residual, leverage)) in residuals.iter().zip(leverages).enumerate() {
            misses.push(if 1.0 - leverage > least_slack {
                residual / (1.0 - leverage)
            } else {
                pace::report(row, count);
                let others = Box::pin(self.layout.fit(Rc::new(points.without(row)))).await?;
                points.y[row] - others.predict(&points.row(row)).await[0]
            });
        }
        Ok(misses)
    }

    /// For a curve through every point. Leaving one out frees its y to make the weights w smallest;
    /// if a is their change per unit of that y, it moves by a·w / a·a.
    async fn left_out_of_interpolation(&self) -> Vec<f64> {
        let first = self.design().first();
        let coordinates = self
            .design()
            .times(&self.points().x, &self.whiten)
            .await
            .transpose();
        pace::spend(self.whiten.len() * self.rank()).await;
        let miss = |row: usize| {
            let change = apply(&self.whiten, column(&coordinates, row));
            dot(&change[first..], &self.coefficients[first..])
                / dot(&change[first..], &change[first..])
        };
        (0..self.rank()).map(miss).collect()
    }
}

impl Factorisation {
    /// Extends a map from coordinates to coefficients by the intercept, which absorbs the features' means.
    fn with_intercept(&self, map: &DMatrix<f64>) -> DMatrix<f64> {
        if !self.design.layout.settings.intercept {
            return map.clone();
        }
        let r = &self.triangle.r;
        let mut means = vec![0.0; map.nrows()];
        add_scaled(
            &mut means,
            -r[(0, 0)].recip(),
            &(1..r.ncols()).map(|j| r[(0, j)]).collect::<Vec<_>>(),
        );
        let mut entries = Vec::with_capacity(r.ncols() * (map.ncols() + 1));
        entries.push(r[(0, 0)].recip());
        entries.resize(r.ncols(), 0.0);
        for (k, shift) in apply_transposed(map, &means).into_iter().enumerate() {
            entries.push(shift);
            entries.extend_from_slice(column(map, k));
        }
        DMatrix::from_vec(r.ncols(), map.ncols() + 1, entries)
    }
}
