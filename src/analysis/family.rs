//! The fits of one set of points as a single setting varies.

use crate::regression::basis::{BasisFit, Factorisation, Layout};
use crate::regression::{BasisModel, Fit, FitError, Model, Points};
use crate::scene::{Knob, ModelSettings};
use std::cell::OnceCell;
use std::rc::Rc;

pub struct Family {
    settings: ModelSettings,
    knob: Knob,
    /// The largest value that will be asked for.
    top: f64,
    points: Rc<Points>,
    shared: OnceCell<Result<Rc<Factorisation>, FitError>>,
}

impl Family {
    /// `values` are in rising order.
    pub fn new(settings: &ModelSettings, knob: Knob, values: &[f64], points: Rc<Points>) -> Family {
        Family {
            settings: settings.clone(),
            knob,
            top: values.last().copied().unwrap_or(1.0),
            points,
            shared: OnceCell::new(),
        }
    }

    /// The fits at every ridge λ that share the factorisation of `fit`, which `settings` gave.
    pub fn sharing(fit: &BasisFit, settings: &ModelSettings) -> Family {
        Family {
            shared: OnceCell::from(Ok(fit.factors().clone())),
            ..Family::new(settings, Knob::Ridge, &[], fit.points().clone())
        }
    }

    /// Every λ, and every degree of one polynomial, comes from a single pass over the data.
    pub async fn fit(&self, value: f64) -> Result<Fit, FitError> {
        let (factors, penalty) = match (self.knob, self.knob.turned(&self.settings, self.top)) {
            _ if self.points.is_empty() => return Err(FitError::NoPoints),
            (Knob::Ridge | Knob::Lasso, Model::Basis(top)) if !top.is_nonlinear() => {
                let mut settings = self.settings.clone();
                settings.apply(self.knob.set(value));
                (self.shared(&top).await?, settings.basis_model().penalty)
            }
            (Knob::Degree, Model::Basis(top)) if self.points.inputs == 1 => {
                let lowered = self.shared(&top).await?.lowered(value as usize).await;
                (Rc::new(lowered.ok_or(FitError::Overflow)?), top.penalty)
            }
            _ => {
                let model = self.knob.turned(&self.settings, value);
                return Box::pin(Fit::new(&model, self.points.clone())).await;
            }
        };
        Ok(Box::pin(BasisFit::new(factors, penalty)).await?.into())
    }

    async fn shared(&self, top: &BasisModel) -> Result<Rc<Factorisation>, FitError> {
        if let Some(shared) = self.shared.get() {
            return shared.clone();
        }
        let layout = Layout::new(top, &self.points)?;
        let factors = Box::pin(Factorisation::new(&layout, self.points.clone())).await;
        self.shared.get_or_init(|| factors.map(Rc::new)).clone()
    }
}
