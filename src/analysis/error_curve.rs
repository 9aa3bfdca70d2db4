//! The error curve of a scene: its folds, and its sweeps.

use super::family::Family;
use super::study::Study;
use super::sweep::{Examiner, Sweep, SweepPlan, Trial};
use crate::data::random::{Purpose, Random};
use crate::regression::Points;
use crate::scene::{CheckAgainst, Knob};
use crate::{limits, pace};
use std::cell::RefCell;
use std::rc::Rc;

impl Study {
    /// What the user chose to check against; by default the validation points, if there are any.
    pub fn chosen_check(&self) -> CheckAgainst {
        let default = if self.sample.validation.points.is_empty() {
            CheckAgainst::LeaveOneOut
        } else {
            CheckAgainst::Validation
        };
        self.scene.views.error_curve.against.unwrap_or(default)
    }

    /// The chosen check, or k-fold where leave-one-out would take too many refits.
    pub fn check_against(&self, knob: Knob) -> CheckAgainst {
        let is_slow = !self.settings.model(knob.model_kind()).is_linear_in_y()
            && self.points().len() > limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS;
        match self.chosen_check() {
            CheckAgainst::LeaveOneOut if is_slow => CheckAgainst::Folds,
            chosen => chosen,
        }
    }

    pub fn fold_count(&self) -> usize {
        self.scene.views.error_curve.folds.min(self.points().len())
    }

    /// The training points outside and inside one fold, from 0. Folds differ in size by at most one point.
    pub fn fold(&self, fold: usize, shuffled: &[usize]) -> (Points, Points) {
        let count = self.fold_count();
        let (inside, outside): (Vec<usize>, Vec<usize>) =
            (0..shuffled.len()).partition(|&point| shuffled[point] % count == fold);
        (
            self.points().select(&outside),
            self.points().select(&inside),
        )
    }

    pub fn fold_order(&self) -> Vec<usize> {
        Random::new(self.scene.data.roles.seed, Purpose::Folds).shuffled(self.points().len())
    }

    async fn examiner(&self, knob: Knob, values: &[f64]) -> Examiner {
        match self.check_against(knob) {
            CheckAgainst::LeaveOneOut => Examiner::LeaveOneOut,
            CheckAgainst::Validation => Examiner::Points(self.sample.validation.points.clone()),
            CheckAgainst::Test => Examiner::Points(self.sample.test.points.clone()),
            CheckAgainst::Folds => {
                let order = self.fold_order();
                let mut folds = Vec::new();
                for fold in 0..self.fold_count() {
                    let (outside, inside) = self.fold(fold, &order);
                    folds.push((
                        Family::new(&self.settings, knob, values, Rc::new(outside)),
                        inside,
                    ));
                    pace::spend(20 * order.len()).await;
                }
                Examiner::Folds(folds)
            }
        }
    }

    /// The trials over the knob's grid: all of them, or as many as there are when the round ends.
    pub async fn sweep(&self, knob: Knob) -> Vec<Trial> {
        let values = knob.grid(self);
        let plan = SweepPlan {
            model: knob.turned(&self.settings, 1.0),
            knob,
            values: values.clone(),
            against: self.check_against(knob),
            folds: self.fold_count(),
        };
        let key = (self.scene.data.clone(), plan);
        let sweep = match self.cache.sweeps.find(&key) {
            Some(sweep) => sweep,
            None => {
                let points = self.sample.training.points.clone();
                let sweep = Sweep {
                    family: Family::new(&self.settings, knob, &values, points),
                    examiner: self.examiner(knob, &values).await,
                    trials: RefCell::default(),
                };
                self.cache.sweeps.keep(key, Rc::new(sweep))
            }
        };
        let done = sweep.trials.borrow().len();
        for (position, &value) in values.iter().enumerate().skip(done) {
            if self.should_show(position, values.len()) {
                break;
            }
            let fit = sweep.family.fit(value).await;
            let trial = sweep.examiner.assess(value, fit.as_ref().ok()).await;
            sweep.trials.borrow_mut().push(trial);
        }
        sweep.trials.borrow().clone()
    }

    /// The trial at the knob's current value, which need not lie on the grid.
    pub async fn current_trial(&self, knob: Knob) -> Trial {
        let value = knob.value(self);
        // As it stands, so that the plot's own fit serves.
        let fit = self.fit(knob.model_kind()).await;
        let examiner = self.examiner(knob, &[value]).await;
        examiner.assess(value, fit.as_deref().ok()).await
    }
}
