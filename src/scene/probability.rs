//! The state of the views about probability.

use strum::VariantArray;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BayesState {
    /// The prior's standard deviation of each weight, 1/√α. Unless set, it is estimated.
    pub prior_sd: Option<f64>,
    /// Unless set, it is estimated.
    pub noise_sd: Option<f64>,
    /// How many training points have entered. Unless set, all.
    pub entered: Option<usize>,
    /// Whether the intercept has the same prior as the other weights, and not a flat one.
    pub covers_intercept: bool,
}

impl BayesState {
    /// Drops what belonged to other data.
    pub(super) fn leave_units(&mut self) {
        *self = BayesState {
            covers_intercept: self.covers_intercept,
            ..BayesState::default()
        };
    }
}

/// How y is assumed to scatter about the model.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Distribution {
    Gaussian,
    Laplace,
    Bernoulli,
}

/// The place in the derivation of a loss.
#[derive(Clone, Debug, PartialEq)]
pub struct NoiseToLossState {
    pub distribution: Distribution,
    /// From 1.
    pub step: usize,
}

impl Default for NoiseToLossState {
    fn default() -> Self {
        NoiseToLossState {
            distribution: Distribution::Gaussian,
            step: 1,
        }
    }
}
