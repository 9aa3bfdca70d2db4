//! The settings of the views about probability.

use super::setting::{POSITIVE, Setting};
use crate::limits;
use crate::scene::probability::Distribution;
use crate::scene::views::ViewEdit;

pub static PRIOR_SD: Setting<Option<f64>> = Setting::new(
    "Prior width",
    |scene| scene.views.bayes.prior_sd,
    |value| ViewEdit::PriorSd(value).into(),
)
.within(POSITIVE);

pub static NOISE_SD: Setting<Option<f64>> = Setting::new(
    "Noise σ",
    |scene| scene.views.bayes.noise_sd,
    |value| ViewEdit::NoiseSd(value).into(),
)
.within(POSITIVE);

pub static ENTERED: Setting<Option<usize>> = Setting::new(
    "Points so far",
    |scene| scene.views.bayes.entered,
    |value| ViewEdit::Entered(value).into(),
)
.between(0, limits::ROWS);

pub static PRIOR_INTERCEPT: Setting<bool> = Setting::new(
    "Put the prior on the intercept too",
    |scene| scene.views.bayes.covers_intercept,
    |on| ViewEdit::PriorIntercept(on).into(),
);

pub static DISTRIBUTION: Setting<Distribution> = Setting::new(
    "Distribution of y",
    |scene| scene.views.noise_to_loss.distribution,
    |value| ViewEdit::Distribution(value).into(),
);

pub static LOSS_STEP: Setting<usize> = Setting::new(
    "Step towards the loss",
    |scene| scene.views.noise_to_loss.step,
    |value| ViewEdit::LossStep(value).into(),
)
.between(1, 20);
