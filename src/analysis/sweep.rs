//! The error curve: training error and error on unseen points, as one setting varies.

use super::family::Family;
use super::study::Study;
use crate::data::random::{Purpose, Random};
use crate::limits;
use crate::regression::{Fit, Loss, Points, Settings, root_mean_square};
use crate::scene::{Knob, Validation};
use std::cell::RefCell;
use std::rc::Rc;

/// Everything that a sweep depends on, besides the data.
#[derive(PartialEq)]
pub struct Plan {
    settings: Settings,
    knob: Knob,
    values: Vec<f64>,
    validation: Validation,
    folds: usize,
}

/// RMSEs at one value of the knob. NaN stands for a fit that could not be made.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub value: f64,
    pub df: f64,
    pub training: f64,
    pub unseen: f64,
}

/// A sweep keeps the steps that it has finished, so work resumes where it was dropped.
pub struct Sweep {
    whole: Family,
    /// For each fold, the fits without it and its own points.
    folds: Vec<(Family, Points)>,
    steps: RefCell<Vec<Step>>,
}

impl Study {
    /// The chosen kind of validation, or k-fold where leave-one-out would take too many refits.
    pub fn validation(&self, knob: Knob) -> Validation {
        let slow = knob != Knob::Tau
            && self.settings.loss == Loss::Absolute
            && self.points().len() > limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS;
        if slow && self.scene.validation == Validation::LeaveOneOut {
            Validation::Folds
        } else {
            self.scene.validation
        }
    }

    pub fn fold_count(&self) -> usize {
        self.scene.folds.min(self.points().len())
    }

    /// The training points outside and inside one fold, from 0. Folds differ in size by at most one point.
    pub fn fold(&self, fold: usize, shuffled: &[usize]) -> (Points, Points) {
        let rows = |inside: bool| {
            (0..shuffled.len())
                .filter(|&row| (shuffled[row] % self.fold_count() == fold) == inside)
                .collect::<Vec<_>>()
        };
        (
            self.points().select(&rows(false)),
            self.points().select(&rows(true)),
        )
    }

    pub fn fold_order(&self) -> Vec<usize> {
        Random::new(self.scene.data.split_seed, Purpose::Folds).shuffled(self.points().len())
    }

    async fn prepare(&self, knob: Knob, values: &[f64]) -> Sweep {
        let family = |points: Rc<Points>| Family::new(&self.settings, knob, values, points);
        let mut folds = Vec::new();
        if self.validation(knob) == Validation::Folds {
            let order = self.fold_order();
            for fold in 0..self.fold_count() {
                let (outside, inside) = self.fold(fold, &order);
                folds.push((family(Rc::new(outside)), inside));
                crate::pace::spend(20 * order.len()).await;
            }
        }
        Sweep {
            whole: family(self.sample.training.clone()),
            folds,
            steps: RefCell::default(),
        }
    }

    /// The steps over the knob's grid: all of them, or as many as there are when the round ends.
    pub async fn sweep(&self, knob: Knob) -> Vec<Step> {
        let values = knob.grid(self);
        let settings = knob.turned(&self.settings, 1.0);
        let validation = self.validation(knob);
        let key = (
            self.scene.data.clone(),
            Plan {
                settings,
                knob,
                values: values.clone(),
                validation,
                folds: self.scene.folds,
            },
        );
        let sweep = match self.cache.sweeps.find(&key) {
            Some(sweep) => sweep,
            None => self
                .cache
                .sweeps
                .keep(key, Rc::new(self.prepare(knob, &values).await)),
        };
        let done = sweep.steps.borrow().len();
        for (position, &value) in values.iter().enumerate().skip(done) {
            if self.should_show(position, values.len()) {
                break;
            }
            let fit = sweep.whole.fit(value).await;
            let step = self.assess(knob, value, fit.as_ref().ok(), &sweep).await;
            sweep.steps.borrow_mut().push(step);
        }
        sweep.steps.borrow().clone()
    }

    /// The step at the knob's current value, which need not lie on the grid.
    pub async fn current_step(&self, knob: Knob) -> Step {
        let value = knob.value(self);
        let fit = self.fit_with(knob.turned(&self.settings, value)).await;
        self.assess(
            knob,
            value,
            fit.as_deref().ok(),
            &self.prepare(knob, &[value]).await,
        )
        .await
    }

    async fn assess(&self, knob: Knob, value: f64, fit: Option<&Fit>, sweep: &Sweep) -> Step {
        let Some(fit) = fit else {
            return Step {
                value,
                df: f64::NAN,
                training: f64::NAN,
                unseen: f64::NAN,
            };
        };
        let unseen = match self.validation(knob) {
            Validation::LeaveOneOut => fit.leave_one_out().await.ok(),
            Validation::Test => root_mean_square(&fit.residuals_on(&self.sample.test).await),
            Validation::Folds => {
                let mut misses = Vec::new();
                for (outside, inside) in &sweep.folds {
                    match outside.fit(value).await {
                        Ok(fit) => misses.extend(fit.residuals_on(inside).await),
                        Err(_) => misses.push(f64::NAN),
                    }
                }
                root_mean_square(&misses)
            }
        };
        let [df, training, unseen] = [fit.df().await, fit.scores().await.rmse, unseen]
            .map(|value| value.unwrap_or(f64::NAN));
        // Even a tiny fit has overheads that its arithmetic does not show.
        crate::pace::spend(20_000).await;
        Step {
            value,
            df,
            training,
            unseen,
        }
    }
}
