//! The evidence, or marginal likelihood, of a linear model with a Gaussian prior (Bishop 2006, §3.5).
//!
//! The prior gives each weight a standard deviation s, and the noise has σ. Along the singular
//! directions of the design, with singular values dₖ, the coordinates zₖ of y are then independent,
//! with variance σ² + s²dₖ². What is left of y is noise alone. So the evidence for any s and σ costs
//! O(P), and no N × N covariance is ever formed.
//!
//! An intercept with a flat prior, of density 1, takes up one of the N dimensions and leaves a
//! factor of 1/√N.

use super::active_set::length;
use crate::regression::Span;
use crate::regression::vector::dot;
use std::f64::consts::TAU;

/// The values of ln(s/σ), in natural units, that an estimate averages over.
const RATIOS: Span = Span::new(-4.0, 20.0);
const RATIO_COUNT: usize = 97;
/// The estimate counts one more residual, of this share of y's scale, so that σ is never 0.
const LEAST_MISS: f64 = 0.01;

/// Two standard deviations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spreads {
    /// Of each weight under the prior: 1/√α.
    pub prior: f64,
    pub noise: f64,
}

impl Spreads {
    /// The λ = σ²α at which ridge gives the posterior mean.
    pub fn ridge(self) -> f64 {
        (self.noise / self.prior).powi(2)
    }

    /// How many times the noise the prior's spread is, along a direction of this singular `value`.
    pub(super) fn signal(self, value: f64) -> f64 {
        value * self.prior / self.noise
    }
}

/// Spreads in natural units, and how much the evidence favours them.
struct Candidate {
    log_weight: f64,
    log_prior: f64,
    log_noise: f64,
}

/// All that the evidence needs of some points and features.
#[derive(Clone, Debug)]
pub struct Spectrum {
    /// The singular values dₖ.
    pub(super) values: Vec<f64>,
    /// The coordinates zₖ of y.
    pub(super) target: Vec<f64>,
    /// The length of what is left of y.
    pub(super) rest: f64,
    pub(super) count: usize,
    pub(super) has_flat_intercept: bool,
}

impl Spectrum {
    fn dimensions(&self) -> f64 {
        self.count
            .saturating_sub(usize::from(self.has_flat_intercept)) as f64
    }

    /// ln p(y), with the weights integrated out.
    pub fn log_evidence(&self, spreads: Spreads) -> f64 {
        let noise = spreads.noise;
        let mut total = -self.dimensions() * (libm::log(noise) + libm::log(TAU) / 2.0);
        if self.has_flat_intercept {
            total -= libm::log(self.count.max(1) as f64) / 2.0;
        }
        for (&value, &z) in self.values.iter().zip(&self.target) {
            let widening = libm::hypot(1.0, spreads.signal(value));
            total -= libm::log(widening) + (z / noise / widening).powi(2) / 2.0;
        }
        total - (self.rest / noise).powi(2) / 2.0
    }

    /// The spreads at which the prior's curves, and the noise, would each vary as much as y does.
    /// `y_scale` is the least that y is taken to vary by.
    pub fn natural_spreads(&self, y_scale: f64) -> Spreads {
        let root = (self.count.max(1) as f64).sqrt();
        let noise = y_scale.max(libm::hypot(length(&self.target), self.rest) / root);
        let prior = noise / (length(&self.values) / root);
        Spreads {
            prior: if prior.is_normal() { prior } else { noise },
            noise,
        }
    }

    /// The means of ln s and ln σ, weighted by the evidence. Its peak would leap between "all noise"
    /// and "mostly signal" as a point moves; a mean does not. It counts one more weight of the
    /// natural size and one more small residual, so that neither spread collapses to 0.
    ///
    /// For a given ratio s/σ, the likeliest σ² is a sum of squares over their count, and
    /// integrating over σ leaves a power of that sum. So only the ratio needs a grid.
    pub fn estimated_spreads(&self, y_scale: f64) -> Spreads {
        let natural = self.natural_spreads(y_scale);
        let misses = (libm::hypot(LEAST_MISS * y_scale, self.rest) / natural.noise).powi(2);
        let count = self.dimensions() + 1.0;
        let at_ratio = |log_ratio: f64| {
            let ratio = libm::exp(log_ratio);
            let mut squares = misses + ratio.powi(-2);
            let mut log_weight = -log_ratio;
            for (&value, &z) in self.values.iter().zip(&self.target) {
                let widening = 1.0 + (natural.signal(value) * ratio).powi(2);
                squares += (z / natural.noise).powi(2) / widening;
                log_weight -= libm::log(widening) / 2.0;
            }
            let log_noise = libm::log(squares / count) / 2.0;
            Candidate {
                log_weight: log_weight - count * log_noise,
                log_prior: log_ratio + log_noise,
                log_noise,
            }
        };
        let all = Vec::from_iter(RATIOS.grid(RATIO_COUNT).into_iter().map(at_ratio));
        let peak = all
            .iter()
            .map(|one| one.log_weight)
            .fold(f64::MIN, f64::max);
        let weights = Vec::from_iter(all.iter().map(|one| libm::exp(one.log_weight - peak)));
        let averaged = |logarithm: fn(&Candidate) -> f64| {
            let logarithms = Vec::from_iter(all.iter().map(logarithm));
            libm::exp(dot(&weights, &logarithms) / weights.iter().sum::<f64>())
        };
        Spreads {
            prior: natural.prior * averaged(|one| one.log_prior),
            noise: natural.noise * averaged(|one| one.log_noise),
        }
    }

    /// The factor by which rounding error in the design can grow in the posterior.
    pub fn sensitivity(&self, spreads: Spreads) -> f64 {
        spreads.signal(length(&self.values))
    }
}
