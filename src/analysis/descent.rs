//! Gradient descent on ½·MSE, from all weights zero.
//!
//! It runs on R from Φ = QR, which gives the same iterates as Φ at a cost that does not grow with N.

use crate::pace;
use crate::regression::basis::{BasisFit, Units, apply, apply_transposed};
use crate::regression::svd::singular_values;
use crate::regression::vector::{add_scaled, all_finite, difference, dot, extremes};

/// The run stops once the loss is this many times what it started at.
const DIVERGED: f64 = 1e3;

pub struct Descent {
    /// The weights in the units of x, before the first step and after each one.
    pub path: Vec<Vec<f64>>,
    /// The MSE of each.
    pub losses: Vec<f64>,
    pub diverged: bool,
    /// Any larger learning rate diverges.
    pub rate_limit: f64,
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
    let rate_limit = 2.0 * count / extremes(&singular_values(&r).await).1.powi(2);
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
