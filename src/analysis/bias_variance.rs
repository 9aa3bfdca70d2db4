//! The many samples of a scene: fresh ones where the true curve is known, and otherwise the bootstrap.

use super::family::Family;
use super::resample::{Curves, Decomposition, ResamplingPlan, SAMPLES};
use super::study::Study;
use crate::data::random::{Purpose, Random};
use crate::pace;
use crate::regression::{Points, Span};
use crate::scene::Knob;
use std::rc::Rc;

/// Errors are averaged over the middles of this many equal parts of the range.
const PLACES: usize = 100;

impl Study {
    /// Sample number `round`.
    pub fn resample(&self, round: usize) -> Points {
        let count = self.points().len();
        let purpose = Purpose::Resample(round as u32);
        match self.scene.data.recipe() {
            Some(recipe) => recipe.points(count, purpose),
            None => {
                let mut random = Random::new(self.scene.data.roles.seed, purpose);
                let drawn: Vec<usize> = (0..count).map(|_| random.below(count)).collect();
                self.points().select(&drawn)
            }
        }
    }

    /// Each sample's predictions at `at`, for as many samples as there are when the round ends.
    pub async fn resampled(&self, knob: Knob, values: &[f64], at: &[f64]) -> Vec<Curves> {
        let plan = ResamplingPlan {
            model: knob.turned(&self.settings, 1.0),
            knob,
            values: values.to_vec(),
            at: at.to_vec(),
        };
        let key = (self.scene.data.clone(), plan);
        let resampling = self.cache.resamplings.or_make(key, Rc::default);
        let done = resampling.0.borrow().len();
        for round in done..SAMPLES {
            if self.should_show(round, SAMPLES) {
                break;
            }
            let family = Family::new(&self.settings, knob, values, Rc::new(self.resample(round)));
            pace::spend(100 * self.points().len()).await;
            let mut predictions = Vec::new();
            for &value in values {
                predictions.push(match family.fit(value).await {
                    Ok(fit) => fit.predict(at).await,
                    Err(_) => vec![f64::NAN; at.len()],
                });
                pace::spend(20_000).await;
            }
            resampling.0.borrow_mut().push(Rc::new(predictions));
        }
        resampling.0.borrow().clone()
    }

    /// Bias² and variance at each value, averaged over the x where new points fall.
    pub async fn decompositions(&self, knob: Knob, values: &[f64]) -> Vec<Decomposition> {
        let recipe = self.scene.data.recipe();
        let range = match recipe {
            Some(_) => Span::UNIT,
            None => Span::of(self.points().input(0)),
        };
        let at = range.padded(-0.5 / PLACES as f64).grid(PLACES);
        let samples = self.resampled(knob, values, &at).await;
        let truth = recipe.map(|recipe| recipe.truth(&at));
        let at_value = |position: usize| {
            let curves: Vec<&[f64]> = samples.iter().map(|sample| &sample[position][..]).collect();
            Decomposition::of(&curves, truth.as_deref())
        };
        (0..values.len()).map(at_value).collect()
    }
}
