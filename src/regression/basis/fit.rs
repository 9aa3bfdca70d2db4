//! Least squares, ridge regression and least absolute deviations, in orthonormal coordinates.
//!
//! With W such that ΦW has orthonormal columns, the least-squares coordinates are z = (ΦW)ᵀy and
//! the coefficients are c = Gz. G is W unless ridge, or the choice of the smallest weights, changes
//! it. Then S = ΦG(ΦW)ᵀ, so a leverage is (Gᵀφ)·(Wᵀφ) for a row φ of Φ, and S is never needed
//! whole. Absolute loss finds its z by the simplex method, and shares the rest.
//!
//! Shapes: Φ is N × P, W and G are P × K for rank K, z has K entries and c has P.

use super::absolute::least_absolute;
use super::design::Design;
use super::factorisation::{Factorisation, Health};
use super::layout::{Layout, Units};
use super::matrix::{apply, column};
use super::ridge::shrink;
use crate::regression::vector::{add_products, add_scaled, all_finite, dot, subtract_from};
use crate::regression::{FitError, Loss, Penalised, Penalty, Points};
use nalgebra::DMatrix;
use std::rc::Rc;

/// A fitted basis model. [`Layout::fit`] makes one, and [`BasisFit::weights`] has an example.
pub struct BasisFit {
    pub(super) factors: Rc<Factorisation>,
    layout: Layout,
    /// W, such that the columns of ΦW are orthonormal.
    pub(super) whiten: DMatrix<f64>,
    /// G, such that the coefficients are G·(ΦW)ᵀy. `None` where it equals W. Under the lasso it is
    /// their derivative, with respect to other orthonormal coordinates.
    gain: Option<DMatrix<f64>>,
    /// The multipliers of the design's features. They predict y less the factorisation's offset.
    pub(super) coefficients: Vec<f64>,
    df: f64,
    held_rows: Vec<usize>,
    /// The ridge on the coefficients that the penalty is at least as strong as.
    pub(super) damping: f64,
    /// The weights in the units that are penalised, without the intercept, where the way through
    /// the coefficients would bury zeros and small weights in rounding error.
    pub(super) solved_weights: Option<Vec<f64>>,
    /// Where the penalty decides it, and not the factorisation alone.
    health: Option<Health>,
}

impl Layout {
    /// Fits the model to `points`, with the errors of [`Factorisation::new`] and [`BasisFit::new`].
    pub async fn fit(&self, points: Rc<Points>) -> Result<BasisFit, FitError> {
        BasisFit::new(
            Rc::new(Factorisation::new(self, points).await?),
            self.model.penalty,
        )
        .await
    }
}

impl BasisFit {
    /// Solves with `penalty`, in place of that of the model that was factored.
    ///
    /// # Errors
    ///
    /// [`FitError::Overflow`] if the solution is not finite, or its weights are in neither
    /// units, and
    /// [`FitError::AbsoluteLossUnsettled`] if the simplex method runs out of pivots.
    pub async fn new(factors: Rc<Factorisation>, penalty: Penalty) -> Result<BasisFit, FitError> {
        let design = &factors.design;
        let subspace = &factors.subspace;
        let mut layout = design.layout.clone();
        layout.model.penalty = penalty;
        let first = design.first();
        let width = design.width();
        let ridge = layout.model.ridge();
        let whiten = factors.with_intercept(&subspace.backward);
        let on = penalty.on();
        if on == Penalised::Standardised {
            layout.deviations = Some(factors.deviations().await);
        }
        if layout.model.lasso() > 0.0 {
            let solution = Box::pin(factors.lasso(layout.model.lasso(), ridge, on)).await?;
            if !all_finite(&solution.coefficients) || !solution.df.is_finite() {
                return Err(FitError::Overflow);
            }
            return Ok(BasisFit {
                factors,
                layout,
                whiten,
                gain: Some(solution.gain),
                coefficients: solution.coefficients,
                df: solution.df,
                held_rows: Vec::new(),
                damping: 0.0,
                solved_weights: Some(solution.weights),
                health: Some(solution.health),
            });
        }
        let mut damping = ridge;
        let mut solved_weights = None;
        let mut health = None;
        // Without ridge, a rank-deficient fit takes the smallest weights. `whiten` gives the
        // smallest coefficients, which is the same thing unless the model has a polynomial.
        let (gain, df) = if factors.rank() > first
            && (ridge > 0.0 || (layout.is_rescaled() && factors.rank() < width))
        {
            let of_weights = factors.of_penalised(on).await;
            if on == Penalised::Standardised || (on == Penalised::Raw && layout.is_rescaled()) {
                damping /= dot(of_weights.as_slice(), of_weights.as_slice());
                health = factors
                    .magnifies_rounding(damping)
                    .then_some(Health::IllConditioned);
            }
            let shrunk = Box::pin(shrink(subspace, &of_weights, ridge))
                .await
                .ok_or(FitError::Overflow)?;
            if on != Penalised::Scaled {
                let penalised = apply(&shrunk.weights, &subspace.target);
                let pairs = penalised.iter().zip(factors.penalty_factors(on).await);
                solved_weights = Some(pairs.map(|(weight, factor)| weight / factor).collect());
            }
            (
                Some(factors.with_intercept(&shrunk.gain)),
                first as f64 + shrunk.df,
            )
        } else {
            (None, factors.rank() as f64)
        };
        let mut held_rows = Vec::new();
        let coordinates = match layout.model.loss {
            Loss::Squared => [&factors.triangle.target[..first], &subspace.target].concat(),
            Loss::Absolute => {
                let y: Vec<f64> = factors
                    .targets
                    .y
                    .iter()
                    .map(|y| y - factors.offset)
                    .collect();
                let vertex = Box::pin(least_absolute(
                    &design.times(&factors.targets.x, &whiten).await,
                    &y,
                ))
                .await?;
                held_rows = vertex.rows;
                vertex.coordinates
            }
        };
        let coefficients = apply(gain.as_ref().unwrap_or(&whiten), &coordinates);
        if !all_finite(&coefficients) || !df.is_finite() {
            return Err(FitError::Overflow);
        }
        let fit = BasisFit {
            factors,
            layout,
            whiten,
            gain,
            coefficients,
            df,
            held_rows,
            damping,
            solved_weights,
            health,
        };
        // Where x crowd together, finite coefficients can stand for weights that overflow.
        let is_finite_in = |units| all_finite(&fit.weights(units));
        if fit.layout.is_rescaled() && !is_finite_in(Units::Scaled) && !is_finite_in(Units::Raw) {
            return Err(FitError::Overflow);
        }
        Ok(fit)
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
        &self.factors.observed
    }

    /// The points that Φw is fitted to: their y are less the offset, if a formula has one.
    pub fn targets(&self) -> &Points {
        &self.factors.targets
    }

    pub fn rank(&self) -> usize {
        self.factors.rank()
    }

    /// Under absolute loss, points that the curve passes through and that settle it: as many as
    /// the rank. Empty under squared loss.
    pub fn held_rows(&self) -> &[usize] {
        &self.held_rows
    }

    pub fn health(&self) -> Health {
        self.health
            .unwrap_or_else(|| self.factors.health(self.damping))
    }

    /// Whether this is least squares without a penalty.
    pub fn is_plain(&self) -> bool {
        self.layout.model.is_ordinary_least_squares()
    }

    /// Whether the predictions are linear in y.
    fn is_linear(&self) -> bool {
        self.layout.model.is_linear_in_y()
    }

    pub(super) fn gain(&self) -> &DMatrix<f64> {
        self.gain.as_ref().unwrap_or(&self.whiten)
    }

    pub fn df(&self) -> Option<f64> {
        (self.layout.model.loss == Loss::Squared).then_some(self.df)
    }

    pub async fn predict(&self, at: &[f64]) -> Vec<f64> {
        let mut values = self.design().combine(at, &self.coefficients).await;
        values
            .iter_mut()
            .for_each(|value| *value += self.factors.offset);
        if let Some(offsets) = self.layout.offsets(at) {
            add_scaled(&mut values, 1.0, &offsets);
        }
        values
    }

    pub async fn residuals(&self) -> Vec<f64> {
        let mut values = self
            .design()
            .combine(&self.points().x, &self.coefficients)
            .await;
        subtract_from(&mut values, &self.targets().y, self.factors.offset);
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

    /// The weight of each y in the prediction at one row of inputs φ: ΦWGᵀφ.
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
}
