//! Bias and variance over the many samples that a scene could have had.
//!
//! By default every sample has the training x, and new noise. A fit that is linear in y is then
//! ŷ(x) = Σ lᵢ(x)·yᵢ, so its mean is the fit to the noiseless y, and its variance is σ²·Σ lᵢ(x)².
//! Absolute loss, the lasso and samples with new x, are simulated.

use super::family::Family;
use super::resample::{
    Curves, Decomposition, ResamplingPlan, SAMPLES, Unmeasured, mean_squared_gap, pseudo_residuals,
};
use super::study::Study;
use crate::data::random::{Purpose, Random};
use crate::data::recipe::{Recipe, Spacing};
use crate::pace;
use crate::regression::vector::{add_scaled, difference, mean};
use crate::regression::{Fit, Points, Span, root_mean_square};
use crate::scene::Knob;
use std::rc::Rc;

/// Errors are averaged over the middles of this many equal parts of the range.
const PLACES: usize = 100;
/// The relative error that a solver leaves in y. A fit magnifies it as it does the noise.
const SOLVER_ROUNDING: f64 = 1e-14;

impl Study {
    /// Whether bias and variance follow from a formula, with no sampling.
    pub fn has_exact_decomposition(&self, knob: Knob) -> bool {
        !self.scene.views.new_x && knob.keeps_linear_in_y(self)
    }

    /// The standard deviation of the noise, outliers included. Without a true curve it is estimated.
    pub fn noise_level(&self) -> f64 {
        self.precision().clean(match self.scene.data.recipe() {
            Some(recipe) => recipe.noise_floor(),
            None => root_mean_square(&pseudo_residuals(self.points())).unwrap_or(0.0),
        })
    }

    /// The mean of the samples that keep the training x: the true y, or else the observed ones.
    pub fn mean_sample(&self) -> Points {
        let points = self.points();
        match self.scene.data.recipe() {
            Some(recipe) => Points::single(points.x.clone(), recipe.truth(&points.x)),
            None => points.clone(),
        }
    }

    /// Sample number `round`.
    pub fn resample(&self, round: usize) -> Points {
        let count = self.points().len();
        let purpose = Purpose::Resample(round as u32);
        let mut random = Random::new(self.scene.data.roles.seed, purpose);
        let fresh = self.scene.data.recipe().map(|recipe| {
            let scattered = Recipe {
                spacing: Spacing::Random,
                ..recipe.clone()
            };
            (recipe, scattered.points(count, purpose))
        });
        let noise = match (fresh, self.scene.views.new_x) {
            (Some((_, points)), true) => return points,
            (Some((recipe, points)), false) => difference(&points.y, &recipe.truth(&points.x)),
            (None, true) => {
                let drawn: Vec<usize> = (0..count).map(|_| random.below(count)).collect();
                return self.points().select(&drawn);
            }
            (None, false) => {
                let clean = |residual| self.precision().clean(residual);
                let residuals = pseudo_residuals(self.points()).into_iter().map(clean);
                signed_draws(&Vec::from_iter(residuals), count, &mut random)
            }
        };
        let mut points = self.mean_sample();
        add_scaled(&mut points.y, 1.0, &noise);
        points
    }

    fn resampling_plan(&self, knob: Knob, values: &[f64], at: &[f64]) -> ResamplingPlan {
        ResamplingPlan {
            model: knob.turned(&self.settings, 1.0),
            knob,
            values: values.to_vec(),
            at: at.to_vec(),
            new_x: self.scene.views.new_x,
        }
    }

    /// The predictions at `at` of `count` samples, or of as many as there are when the round ends.
    pub async fn resampled(
        &self,
        knob: Knob,
        values: &[f64],
        at: &[f64],
        count: usize,
    ) -> Vec<Curves> {
        let plan = self.resampling_plan(knob, values, at);
        let key = (self.scene.data.clone(), plan);
        let finished = self.cache.resamplings.or_make(key, Rc::default);
        let done = finished.borrow().len();
        for round in done..count {
            if self.should_show(round, count) {
                break;
            }
            let family = Family::new(&self.settings, knob, values, Rc::new(self.resample(round)));
            pace::spend(100 * self.points().len()).await;
            let mut predictions = Vec::new();
            for &value in values {
                predictions.push(match family.fit(value).await {
                    Ok(fit) => Some(fit.predict(at).await),
                    Err(_) => None,
                });
                pace::spend(20_000).await;
            }
            // Another job may have finished this sample during a pause.
            if finished.borrow().len() == round {
                finished.borrow_mut().push(Rc::new(predictions));
            }
        }
        finished.borrow().clone()
    }

    /// Bias² and variance at each value, averaged over the x where new points fall.
    pub async fn decompositions(&self, knob: Knob, values: &[f64]) -> Vec<Decomposition> {
        let recipe = self.scene.data.recipe();
        let range = match recipe {
            Some(_) => Span::UNIT,
            None => Span::of(self.points().input(0)),
        };
        let at = range.padded(-0.5 / PLACES as f64).grid(PLACES);
        let truth = recipe.map(|recipe| recipe.truth(&at));
        if self.has_exact_decomposition(knob) {
            return Box::pin(self.exact_decompositions(knob, values, &at, truth.as_deref())).await;
        }
        let samples = self.resampled(knob, values, &at, SAMPLES).await;
        let rounding = self.precision().error.powi(2);
        let at_value = |position: usize| {
            let curves = samples.iter().map(|sample| sample[position].as_deref());
            match curves.collect::<Option<Vec<&[f64]>>>() {
                Some(curves) => Decomposition::of(&curves, truth.as_deref(), rounding),
                None => Decomposition::unmeasured(Unmeasured::NoFit),
            }
        };
        (0..values.len()).map(at_value).collect()
    }

    async fn exact_decompositions(
        &self,
        knob: Knob,
        values: &[f64],
        at: &[f64],
        truth: Option<&[f64]>,
    ) -> Vec<Decomposition> {
        let plan = self.resampling_plan(knob, values, at);
        let key = (self.scene.data.clone(), plan);
        let finished = self.cache.decompositions.or_make(key, Rc::default);
        let done = finished.borrow().len();
        if done < values.len() {
            let noise = self.noise_level();
            let family = Family::new(&self.settings, knob, values, Rc::new(self.mean_sample()));
            for (position, &value) in values.iter().enumerate().skip(done) {
                if self.should_show(position, values.len()) {
                    break;
                }
                let parts = match family.fit(value).await {
                    Ok(fit) => self.exact_decomposition(&fit, noise, at, truth).await,
                    Err(_) => Decomposition::unmeasured(Unmeasured::NoFit),
                };
                if finished.borrow().len() == position {
                    finished.borrow_mut().push(parts);
                }
                pace::spend(20_000).await;
            }
        }
        let mut parts = finished.borrow().clone();
        parts.resize(values.len(), Decomposition::unmeasured(Unmeasured::Pending));
        parts
    }

    /// `fit` is that of the mean sample.
    async fn exact_decomposition(
        &self,
        fit: &Fit,
        noise: f64,
        at: &[f64],
        truth: Option<&[f64]>,
    ) -> Decomposition {
        let Some(factors) = fit.variance_factors(at).await else {
            return Decomposition::unmeasured(Unmeasured::NoFit);
        };
        let factor = mean(&factors);
        let magnified = factor * (SOLVER_ROUNDING * self.y_scale()).powi(2);
        let rounding = self.precision().error.powi(2) + magnified;
        let mean_fit = fit.predict(at).await;
        let bias_squared = truth.map(|truth| mean_squared_gap(&mean_fit, truth, rounding));
        Decomposition::new(bias_squared, noise * noise * factor)
    }
}

/// Draws with replacement, each with a random sign, so that their mean is 0.
fn signed_draws(pool: &[f64], count: usize, random: &mut Random) -> Vec<f64> {
    if pool.is_empty() {
        return vec![0.0; count];
    }
    let draw = |_| pool[random.below(pool.len())].copysign(random.uniform() - 0.5);
    (0..count).map(draw).collect()
}
