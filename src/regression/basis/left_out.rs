//! The residual of each point under the fit made without it.
//!
//! In theory it is r/(1 − h). That loses digits as the leverage h nears 1, as it does at most
//! points when N is near the number of weights. Such a point is refitted, or computed in
//! double-double arithmetic. If neither settles it, the answer is an error and not a number.

use super::factorisation::Health;
use super::fit::BasisFit;
use super::matrix::{apply, column};
use super::precise::PreciseLeftOut;
use crate::regression::FitError;
use crate::regression::vector::dot;
use crate::{limits, pace};
use std::rc::Rc;

/// Refitting for every left-out point is affordable up to about this many operations.
const REFIT_BUDGET: usize = 4_000_000;
/// Rippa's formula in `f64` can lose twice the digits of the condition number.
const INTERPOLATION_CONDITION: f64 = 1e5;
/// Up to this condition number, a refit in `f64` is good to about seven digits.
const REFIT_CONDITION: f64 = 1e9;

/// Finds the residuals that r/(1 − h) cannot.
struct Refitter<'a> {
    fit: &'a BasisFit,
    /// Made when first needed. The inner `None` means that it does not apply.
    precise: Option<Option<PreciseLeftOut>>,
}

impl Refitter<'_> {
    async fn precisely(&mut self, row: usize) -> Option<f64> {
        if self.precise.is_none() {
            self.precise = Some(Box::pin(PreciseLeftOut::new(self.fit)).await);
        }
        self.precise.as_ref()?.as_ref()?.residual(row).await
    }

    async fn residual(&mut self, row: usize) -> Result<f64, FitError> {
        let fit = self.fit;
        // With few points most rows come here, and one precise factorisation serves them all.
        if fit.has_few_points()
            && let Some(residual) = self.precisely(row).await
        {
            return Ok(residual);
        }
        let points = fit.points();
        let others = Box::pin(fit.layout().fit(Rc::new(points.without(row)))).await?;
        let refitted = points.y[row] - others.predict(&points.row(row)).await[0];
        // With many points, this describes the untrusted curve that is drawn, as its other scores
        // do.
        let shares_the_warning = !fit.has_few_points() && fit.health() == Health::IllConditioned;
        if shares_the_warning || others.sensitivity() < REFIT_CONDITION {
            return Ok(refitted);
        }
        match self.precisely(row).await {
            Some(residual) => Ok(residual),
            None if others.is_decided_by_rounding() => Err(FitError::LeftOutDecidedByRounding),
            None => Ok(refitted),
        }
    }
}

impl BasisFit {
    fn sensitivity(&self) -> f64 {
        self.factors.sensitivity(self.damping)
    }

    fn is_decided_by_rounding(&self) -> bool {
        self.health() == Health::IllConditioned && !self.factors.has_dependent_features()
    }

    /// Whether N is near enough to the number of weights for single points to settle some of them.
    fn has_few_points(&self) -> bool {
        self.points().len() < 2 * self.layout().weight_count() + 10
    }

    /// The residual of each point under the fit made without it, given the ordinary `residuals`.
    pub async fn left_out_residuals(&self, residuals: &[f64]) -> Result<Vec<f64>, FitError> {
        if self.layout().model.lasso() > 0.0 {
            return Box::pin(self.left_out_of_lasso()).await;
        }
        let count = self.points().len();
        if self.has_few_points() && self.factors.has_dropped() && self.is_decided_by_rounding() {
            return Err(FitError::LeftOutDecidedByRounding);
        }
        if self.is_plain()
            && self.rank() == count
            && self.sensitivity() < INTERPOLATION_CONDITION
            && !self.layout().is_rescaled()
        {
            return Ok(self.left_out_of_interpolation().await);
        }
        let leverages = match self.leverages().await {
            Some(leverages) => leverages,
            // Absolute loss has no shortcut. A leverage of 1 makes every point a refit.
            None if count <= limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS => vec![1.0; count],
            None => return Err(FitError::TooManyRefits),
        };
        let least_slack = self.least_slack();
        let mut refitter = Refitter {
            fit: self,
            precise: None,
        };
        let mut left_out = Vec::with_capacity(count);
        for (row, (residual, leverage)) in residuals.iter().zip(leverages).enumerate() {
            left_out.push(if 1.0 - leverage > least_slack {
                residual / (1.0 - leverage)
            } else {
                pace::report(row, count);
                Box::pin(refitter.residual(row)).await?
            });
        }
        Ok(left_out)
    }

    /// The 1 − h above which r/(1 − h) keeps about six digits, as far as that is affordable.
    fn least_slack(&self) -> f64 {
        let count = self.points().len();
        let size = count * self.layout().weight_count().min(count);
        let is_affordable = size.saturating_pow(2) < REFIT_BUDGET
            || (self.has_few_points() && PreciseLeftOut::applies_to(self));
        let rounding = f64::EPSILON * self.sensitivity();
        (1e7 * rounding).clamp(1e-6, if is_affordable { 2.0 } else { 1e-3 })
    }

    /// Left-out residuals for a curve through every point, where r/(1 − h) is 0/0: Rippa's formula
    /// (1999). Leaving a point out frees its y to make the weights w smallest. If a is their change
    /// per unit of that y, the residual is a·w / a·a.
    async fn left_out_of_interpolation(&self) -> Vec<f64> {
        let first = self.design().first();
        let coordinates = self
            .design()
            .times(&self.points().x, &self.whiten)
            .await
            .transpose();
        pace::spend(self.whiten.len() * self.rank()).await;
        let residual = |row: usize| {
            let change = apply(&self.whiten, column(&coordinates, row));
            dot(&change[first..], &self.coefficients[first..])
                / dot(&change[first..], &change[first..])
        };
        (0..self.rank()).map(residual).collect()
    }
}
