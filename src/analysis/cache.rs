//! Recent results, so that a change recomputes only what depends on it.

use super::resample::Resampling;
use super::sweep::{Plan, Sweep};
use crate::data::dataset::{Dataset, Sample};
use crate::regression::{Fit, Outcome, Settings};
use crate::scene::Knob;
use std::cell::RefCell;
use std::rc::Rc;

/// The `CAPACITY` most recently used values.
pub struct Recent<Key, Value, const CAPACITY: usize>(RefCell<Vec<(Key, Value)>>);

impl<Key, Value, const CAPACITY: usize> Default for Recent<Key, Value, CAPACITY> {
    fn default() -> Self {
        Recent(RefCell::default())
    }
}

impl<Key: PartialEq, Value: Clone, const CAPACITY: usize> Recent<Key, Value, CAPACITY> {
    pub fn find(&self, key: &Key) -> Option<Value> {
        let mut entries = self.0.borrow_mut();
        let position = entries.iter().position(|(known, _)| known == key)?;
        let entry = entries.remove(position);
        entries.push(entry);
        entries.last().map(|(_, value)| value.clone())
    }

    pub fn keep(&self, key: Key, value: Value) -> Value {
        let mut entries = self.0.borrow_mut();
        if entries.len() == CAPACITY {
            entries.remove(0);
        }
        entries.push((key, value.clone()));
        value
    }

    pub fn or_make(&self, key: Key, make: impl FnOnce() -> Value) -> Value {
        self.find(&key).unwrap_or_else(|| self.keep(key, make()))
    }
}

/// The last part is the values of the knob, and the places predicted at.
type ResamplingKey = (Dataset, Settings, Knob, [Vec<f64>; 2]);

/// The capacities cover both models, four pins and what one view adds.
#[derive(Default)]
pub struct Cache {
    samples: Recent<Dataset, Rc<Sample>, 6>,
    fits: Recent<(Dataset, Settings), Outcome<Rc<Fit>>, 9>,
    /// Sums of disturbances, by how many each has.
    pub sums: Recent<usize, Rc<Vec<f64>>, 1>,
    pub(super) sweeps: Recent<(Dataset, Plan), Rc<Sweep>, 4>,
    pub(super) resamplings: Recent<ResamplingKey, Rc<Resampling>, 3>,
}

impl Cache {
    pub fn sample(&self, data: &Dataset) -> Rc<Sample> {
        self.samples
            .or_make(data.clone(), || Rc::new(data.sample()))
    }

    pub async fn fit(&self, data: &Dataset, settings: &Settings) -> Outcome<Rc<Fit>> {
        let key = (data.clone(), settings.only_for(settings.model));
        match self.fits.find(&key) {
            Some(known) => known,
            None => self.fits.keep(
                key,
                Fit::new(settings, self.sample(data).training.clone())
                    .await
                    .map(Rc::new),
            ),
        }
    }
}
