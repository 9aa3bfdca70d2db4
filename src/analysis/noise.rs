//! Noise models, and how residuals compare with them.

use crate::data::random::{Purpose, Random};
use crate::data::recipe::Noise;
use crate::regression::student::normal_quantile;
use crate::regression::vector::argsort;
use crate::regression::{Scores, Span};
use std::f64::consts::{SQRT_2, TAU};

/// The log-density of a residual, for noise with standard deviation `sigma`.
pub fn log_density(noise: Noise, sigma: f64, residual: f64) -> f64 {
    let z = residual / sigma;
    match noise {
        Noise::Gaussian => -0.5 * z * z - libm::log(sigma * TAU.sqrt()),
        Noise::Laplace => -SQRT_2 * z.abs() - libm::log(sigma * SQRT_2),
    }
}

/// The typical residual that the sum of log-densities depends on: the RMSE, or the MAE.
pub fn typical_residual(noise: Noise, scores: &Scores) -> f64 {
    if noise == Noise::Gaussian {
        scores.rmse
    } else {
        scores.mae
    }
    .unwrap_or(0.0)
}

pub fn most_likely_sigma(noise: Noise, scores: &Scores) -> f64 {
    typical_residual(noise, scores)
        * if noise == Noise::Gaussian {
            1.0
        } else {
            SQRT_2
        }
}

pub fn log_likelihood(noise: Noise, sigma: f64, scores: &Scores, count: usize) -> f64 {
    count as f64 * log_density(noise, sigma, typical_residual(noise, scores))
}

/// The height of each of `bins` equal bars over `span`, such that all values together have area 1.
pub fn histogram(values: &[f64], span: Span, bins: usize) -> Vec<f64> {
    let mut heights = vec![0.0; bins];
    let each = bins as f64 / (values.len() as f64 * span.length());
    for &value in values.iter().filter(|&&value| span.contains(value)) {
        heights[((span.fraction(value) * bins as f64) as usize).min(bins - 1)] += each;
    }
    heights
}

/// Points of a normal Q–Q plot, as (position in `values`, the normal quantile of its rank).
/// Of many values it keeps both tails and an even selection between them.
pub fn normal_scores(values: &[f64]) -> Vec<(usize, f64)> {
    let order = argsort(values);
    let count = values.len();
    let kept = (0..count)
        .filter(|&rank| rank < 30 || rank + 30 >= count || rank % count.div_ceil(100) == 0);
    kept.map(|rank| {
        (
            order[rank],
            normal_quantile((rank as f64 + 0.5) / count as f64),
        )
    })
    .collect()
}

/// `count` sums of `terms` flat disturbances each, scaled to a standard deviation of 1.
pub fn sums_of_disturbances(terms: usize, count: usize) -> Vec<f64> {
    let mut random = Random::new(1, Purpose::Disturbances);
    let scale = (12.0 / terms as f64).sqrt();
    (0..count)
        .map(|_| scale * (0..terms).map(|_| random.uniform() - 0.5).sum::<f64>())
        .collect()
}
