//! Bias and variance, from fits to many samples: fresh ones where the true curve is known, and
//! otherwise the bootstrap.

use super::family::Family;
use super::study::Study;
use crate::data::random::{Purpose, Random};
use crate::regression::vector::mean;
use crate::regression::{Points, Span};
use crate::scene::Knob;
use std::cell::RefCell;
use std::rc::Rc;

pub const SAMPLES: usize = 40;
/// Errors are averaged over the middles of this many equal parts of the range.
const PLACES: usize = 100;

/// For each finished sample, for each value of the knob, the predictions.
#[derive(Default)]
pub struct Resampling(RefCell<Vec<Rc<Vec<Vec<f64>>>>>);

/// The parts of the mean squared error on new points.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    /// Known only with a true curve.
    pub bias_squared: Option<f64>,
    pub variance: f64,
}

impl Study {
    /// Sample number `round`.
    pub fn resample(&self, round: usize) -> Points {
        let count = self.points().len();
        let purpose = Purpose::Resample(round as u32);
        match self.scene.data.generator() {
            Some(recipe) => recipe.points(count, purpose),
            None => {
                let mut random = Random::new(self.scene.data.split_seed, purpose);
                self.points()
                    .select(&(0..count).map(|_| random.below(count)).collect::<Vec<_>>())
            }
        }
    }

    /// Predictions at `at` by sample and by value, for as many samples as there are when the round ends.
    pub async fn resampled(
        &self,
        knob: Knob,
        values: &[f64],
        at: &[f64],
    ) -> Vec<Rc<Vec<Vec<f64>>>> {
        let key = (
            self.scene.data.clone(),
            knob.turned(&self.settings, 1.0),
            knob,
            [values.to_vec(), at.to_vec()],
        );
        let resampling = self.cache.resamplings.or_make(key, Rc::default);
        let done = resampling.0.borrow().len();
        for round in done..SAMPLES {
            if self.should_show(round, SAMPLES) {
                break;
            }
            let family = Family::new(&self.settings, knob, values, Rc::new(self.resample(round)));
            crate::pace::spend(100 * self.points().len()).await;
            let mut predictions = Vec::new();
            for &value in values {
                predictions.push(match family.fit(value).await {
                    Ok(fit) => fit.predict(at).await,
                    Err(_) => vec![f64::NAN; at.len()],
                });
                crate::pace::spend(20_000).await;
            }
            resampling.0.borrow_mut().push(Rc::new(predictions));
        }
        resampling.0.borrow().clone()
    }

    /// Bias² and variance at each value, averaged over the x where new points fall.
    pub async fn splits(&self, knob: Knob, values: &[f64]) -> Vec<Split> {
        let recipe = self.scene.data.generator();
        let range = if recipe.is_some() {
            Span::UNIT
        } else {
            Span::of(self.points().input(0))
        };
        let at = range.padded(-0.5 / PLACES as f64).grid(PLACES);
        let samples = self.resampled(knob, values, &at).await;
        let truth = recipe.map(|recipe| recipe.truth(&at));
        let squared_gap = |a: &[f64], b: &[f64]| {
            mean(
                &a.iter()
                    .zip(b)
                    .map(|(a, b)| (a - b) * (a - b))
                    .collect::<Vec<_>>(),
            )
        };
        let split = |position: usize| {
            let curves: Vec<&[f64]> = samples
                .iter()
                .map(|sample| sample[position].as_slice())
                .collect();
            let centre = mean_curve(&curves);
            Split {
                bias_squared: truth.as_ref().map(|truth| squared_gap(&centre, truth)),
                variance: mean(
                    &curves
                        .iter()
                        .map(|curve| squared_gap(curve, &centre))
                        .collect::<Vec<_>>(),
                ),
            }
        };
        (0..values.len()).map(split).collect()
    }
}

pub fn mean_curve(curves: &[&[f64]]) -> Vec<f64> {
    let mut centre = vec![0.0; curves.first().map_or(0, |curve| curve.len())];
    curves.iter().for_each(|curve| {
        crate::regression::vector::add_scaled(&mut centre, (curves.len() as f64).recip(), curve)
    });
    centre
}
