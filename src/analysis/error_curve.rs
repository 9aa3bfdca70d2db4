//! The error curve of a scene: its folds, and its sweeps.

use super::family::Family;
use super::study::Study;
use super::sweep::{Apparatus, Examiner, SweepPlan, Trial};
use super::verdict::Evidence;
use crate::data::random::{Purpose, Random};
use crate::regression::{Model, Points, Span};
use crate::scene::{CheckAgainst, Knob, ModelSettings};
use crate::{limits, pace};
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
        let is_slow = !knob.keeps_linear_in_y(self)
            && self.points().len() > limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS;
        match self.chosen_check() {
            CheckAgainst::LeaveOneOut if is_slow => CheckAgainst::Folds,
            chosen => chosen,
        }
    }

    pub fn evidence(&self, knob: Knob) -> Evidence {
        let scored = match self.check_against(knob) {
            CheckAgainst::LeaveOneOut | CheckAgainst::Folds => &self.sample.training,
            CheckAgainst::Validation => &self.sample.validation,
            CheckAgainst::Test => &self.sample.test,
        };
        Evidence {
            training_points: self.points().len(),
            unseen_points: scored.points.len(),
            rounding: self.precision().error,
        }
    }

    fn range_of_new_x(&self) -> Span {
        match self.scene.data.recipe() {
            Some(_) => Span::UNIT,
            None => Span::of(self.points().input(0)),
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

    async fn examiner(&self, settings: &ModelSettings, plan: &SweepPlan) -> Examiner {
        match plan.against {
            CheckAgainst::LeaveOneOut => Examiner::LeaveOneOut,
            CheckAgainst::Validation => Examiner::Points(self.sample.validation.points.clone()),
            CheckAgainst::Test => Examiner::Points(self.sample.test.points.clone()),
            CheckAgainst::Folds => {
                let order = self.fold_order();
                let mut folds = Vec::new();
                for fold in 0..self.fold_count() {
                    let (outside, inside) = self.fold(fold, &order);
                    let family = Family::new(settings, plan.knob, &plan.values, Rc::new(outside));
                    folds.push((family, inside));
                    pace::spend(20 * order.len()).await;
                }
                Examiner::Folds(folds)
            }
        }
    }

    fn plan(
        &self,
        settings: &ModelSettings,
        knob: Knob,
        values: Vec<f64>,
        against: CheckAgainst,
    ) -> SweepPlan {
        SweepPlan {
            model: knob.turned(settings, 1.0),
            knob,
            values,
            against,
            folds: self.fold_count(),
        }
    }

    /// The trials over the knob's whole range: all of them, or as many as there are when the round ends.
    pub async fn sweep(&self, knob: Knob) -> Vec<Trial> {
        self.sweep_from(
            &self.settings,
            knob,
            knob.whole_grid(self),
            self.check_against(knob),
        )
        .await
    }

    /// As [`Study::sweep`], with every other control as in `settings`. `values` are in rising order.
    pub(super) async fn sweep_from(
        &self,
        settings: &ModelSettings,
        knob: Knob,
        values: Vec<f64>,
        against: CheckAgainst,
    ) -> Vec<Trial> {
        let plan = self.plan(settings, knob, values, against);
        let sweep = self
            .cache
            .sweeps
            .or_make((self.scene.data.clone(), plan.clone()), Rc::default);
        let done = sweep.trials.borrow().len();
        for (position, &value) in plan.values.iter().enumerate().skip(done) {
            if self.should_show(position, plan.values.len()) {
                return sweep.trials.borrow().clone();
            }
            let kept = sweep.apparatus.borrow().clone();
            let apparatus = match kept {
                Some(apparatus) => apparatus,
                None => Rc::new(Apparatus {
                    family: Family::new(
                        settings,
                        knob,
                        &plan.values,
                        self.sample.training.points.clone(),
                    ),
                    examiner: self.examiner(settings, &plan).await,
                }),
            };
            sweep.apparatus.replace(Some(apparatus.clone()));
            let fit = apparatus.family.fit(value).await;
            let model = knob.turned(settings, value);
            let trial = apparatus
                .examiner
                .assess(value, model, fit.as_ref().ok(), self.range_of_new_x())
                .await;
            sweep.trials.borrow_mut().push(trial);
        }
        sweep.apparatus.take();
        sweep.trials.borrow().clone()
    }

    /// The trial at the knob's current value, which need not lie on the grid.
    pub async fn current_trial(&self, knob: Knob) -> Trial {
        let model = self.settings.model(knob.model_kind());
        let turned = knob.keeping_centres(self);
        let trial = self.trial(
            &self.settings,
            turned,
            turned.value(self),
            model,
            self.check_against(knob),
        );
        Trial {
            value: knob.value(self),
            ..trial.await
        }
    }

    /// The trial of predicting the mean of y everywhere.
    pub async fn mean_trial(&self, against: CheckAgainst) -> Trial {
        let settings = ModelSettings::DEFAULT;
        self.trial(
            &settings,
            Knob::Degree,
            0.0,
            Knob::Degree.turned(&settings, 0.0),
            against,
        )
        .await
    }

    /// `model` is `settings` with the knob at `value`, spelled as the plot's own fit is, so that serves.
    async fn trial(
        &self,
        settings: &ModelSettings,
        knob: Knob,
        value: f64,
        model: Model,
        against: CheckAgainst,
    ) -> Trial {
        let key = (
            self.scene.data.clone(),
            self.plan(settings, knob, vec![value], against),
        );
        if let Some(known) = self.cache.trials.find(&key) {
            return known;
        }
        let fit = self.fit_with(model.clone()).await;
        let examiner = self.examiner(settings, &key.1).await;
        let trial = examiner
            .assess(value, model, fit.as_deref().ok(), self.range_of_new_x())
            .await;
        self.cache.trials.keep(key, trial)
    }
}
