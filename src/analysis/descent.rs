//! Gradient descent on ½·MSE, from all weights zero.
//!
//! It runs on R from Φ = QR, which gives the same iterates as Φ at a cost that does not grow with N.

use super::precision::Precision;
use crate::pace;
use crate::regression::basis::{BasisFit, Units, apply, apply_transposed};
use crate::regression::svd::singular_values;
use crate::regression::vector::{
    add_scaled, all_finite, difference, dot, extremes, largest_magnitude, sorted,
};

/// The run stops once the loss is this many times what it started at.
const DIVERGED: f64 = 1e3;

/// A run has converged once its MSE is within this share of the least.
const CLOSE: f64 = 1e-4;
/// Thousands of steps pile up rounding error, until they stall at residuals of this share of y.
const STALL_OF_Y: f64 = 4e-13;
/// However large y is, a residual above this share of its spread is no stall.
const LARGEST_STALL: f64 = 1e-5;
/// Past this condition number, the least singular value is lost in rounding.
const LARGEST_CONDITION: f64 = 1e28;
/// Past this condition number, no rate is quick.
const ILL_CONDITIONED: f64 = 50.0;
/// A run is slow if a step closes less than this share of the distance, in some direction.
const SLOW: f64 = 1.0 / 30.0;

/// What keeps a descent from arriving soon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    RateTooHigh,
    /// The loss is a long, narrow valley.
    IllConditioned,
    RateNearLimit,
    RateTooLow,
}

pub struct Descent {
    /// The weights in the units of x, before the first step and after each one.
    pub path: Vec<Vec<f64>>,
    /// The MSE of each.
    pub losses: Vec<f64>,
    pub diverged: bool,
    /// Any larger learning rate diverges.
    pub rate_limit: f64,
    /// Of ΦᵀΦ, for the features that are descended on and the directions that change the fit.
    /// `None` if it is too large to compute.
    pub condition: Option<f64>,
}

impl Descent {
    /// A step multiplies the distance along an eigenvector of ΦᵀΦ/N by 1 − rate·eigenvalue.
    pub fn hindrance(&self, rate: f64) -> Option<Hindrance> {
        let steepest = 2.0 * rate / self.rate_limit;
        let condition = self.condition.unwrap_or(LARGEST_CONDITION);
        if steepest > 2.0 + 1e-9 {
            Some(Hindrance::RateTooHigh)
        } else if condition > ILL_CONDITIONED {
            Some(Hindrance::IllConditioned)
        } else if 2.0 - steepest < SLOW {
            Some(Hindrance::RateNearLimit)
        } else if steepest / condition < SLOW {
            Some(Hindrance::RateTooLow)
        } else {
            None
        }
    }
}

/// The MSE that descent is heading for, and the one at which it counts as there.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// 0 if the closed form misses only by rounding.
    pub least_mse: f64,
    pub converged_mse: f64,
    /// Of the residuals of the curve that descent has reached.
    pub precision: Precision,
}

impl Goal {
    /// `spread` is the standard deviation of `y`. The starting loss plays no part: it grows with
    /// the mean of y, which says nothing about how close a fit is.
    pub fn new(least_mse: f64, y: &[f64], spread: f64, of_fit: Precision) -> Goal {
        let stall = (STALL_OF_Y * largest_magnitude(y)).min(LARGEST_STALL * spread);
        let precision = Precision::new(stall.max(of_fit.error));
        let converged_mse = if precision.hides(least_mse.sqrt()) {
            least_mse + precision.error.powi(2)
        } else {
            (1.0 + CLOSE) * least_mse
        };
        Goal {
            least_mse: of_fit.clean_square(least_mse),
            converged_mse,
            precision,
        }
    }
}

/// `least_mse` is the MSE of the exact fit. With `scaled`, each feature is standardised first.
pub async fn descend(
    fit: &BasisFit,
    least_mse: f64,
    rate: f64,
    steps: usize,
    scaled: bool,
) -> Option<Descent> {
    let (mut r, target) = fit.factors().textbook_factors(Units::Raw);
    let count = fit.points().len() as f64;
    let width = r.ncols();
    let first = usize::from(fit.layout().model.intercept);
    let mut means = vec![0.0; width];
    let mut spreads = vec![1.0; width];
    let height = r.nrows();
    for j in (first..width).filter(|_| scaled) {
        // With an intercept, a column's first entry is √N times its mean, and the rest is its variation.
        if first == 1 {
            means[j] = std::mem::take(&mut r[(0, j)]) / r[(0, 0)];
        }
        let column = &mut r.as_mut_slice()[j * height..][..height];
        spreads[j] = Some((dot(column, column) / count).sqrt())
            .filter(|&sd| sd > 1e-14 * means[j].abs())
            .unwrap_or(1.0);
        column.iter_mut().for_each(|entry| *entry /= spreads[j]);
    }
    let singular = sorted(&singular_values(&r).await);
    let greatest = extremes(&singular).1;
    let rate_limit = 2.0 * count / greatest.powi(2);
    let least = singular.iter().rev().take(fit.rank()).next_back();
    let condition = least.map(|least| (greatest / least).powi(2));
    if !all_finite(&spreads) || !all_finite(r.as_slice()) || !rate_limit.is_normal() {
        return None;
    }
    // Coordinates past the rank are out of every curve's reach, and already part of the least MSE.
    let rank = if fit.layout().is_one_polynomial() {
        fit.rank()
    } else {
        height
    };
    let floor = match rank > fit.rank() {
        false => least_mse,
        true => {
            let gap = difference(
                &apply(
                    &fit.factors().textbook_factors(Units::Scaled).0,
                    &fit.weights(Units::Scaled),
                ),
                &target,
            );
            (least_mse - dot(&gap, &gap) / count).max(0.0)
        }
    };
    let mut run = Descent {
        path: Vec::new(),
        losses: Vec::new(),
        diverged: false,
        rate_limit,
        condition: condition.filter(|&condition| condition < LARGEST_CONDITION),
    };
    let mut weights = vec![0.0; width];
    while run.path.len() <= steps && !run.diverged {
        let gap = difference(&apply(&r, &weights), &target);
        let loss = floor + dot(&gap[..rank], &gap[..rank]) / count;
        run.diverged = !loss.is_finite() || loss > DIVERGED * *run.losses.first().unwrap_or(&loss);
        let mut raw: Vec<f64> = weights
            .iter()
            .zip(&spreads)
            .map(|(weight, spread)| weight / spread)
            .collect();
        raw[0] -= dot(&raw, &means);
        run.path.push(raw);
        run.losses.push(loss);
        add_scaled(&mut weights, -rate / count, &apply_transposed(&r, &gap));
        pace::spend(500 + 2 * r.len()).await;
    }
    Some(run)
}

/// Multiply-adds for the closed form, Nd² + d³, and for one step of descent, 2Nd.
pub fn operation_counts(points: f64, weights: f64) -> (f64, f64) {
    (
        weights * weights * (points + weights),
        2.0 * points * weights,
    )
}
