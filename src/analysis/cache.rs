//! Recent results, so that a change recomputes only what depends on it.

use super::algebra::InverseFormula;
use super::bayes::Spectra;
use super::coverage::Coverage;
use super::recent::Recent;
use super::resample::{Curves, Decomposition, Finished, ResamplingPlan};
use super::sweep::{Sweep, SweepPlan, Trial};
use crate::data::dataset::Dataset;
use crate::data::sample::Sample;
use crate::regression::basis::{Prior, Units};
use crate::regression::{BasisModel, Fit, FitError, Model};
use std::cell::RefCell;
use std::rc::Rc;

pub type Fitted = Result<Rc<Fit>, FitError>;

/// The capacities cover both models, four pins and what one view adds.
#[derive(Default)]
pub struct Cache {
    samples: Recent<Dataset, Rc<Sample>, 6>,
    fits: Recent<(Dataset, Model), Fitted, 9>,
    /// The newest fit of a nonlinear formula.
    searched: RefCell<Option<Rc<Fit>>>,
    /// Sums of disturbances, by how many each has.
    pub sums: Recent<usize, Rc<Vec<f64>>, 1>,
    /// One verdict's sweeps must all fit, or they would push each other out for ever.
    pub(super) sweeps: Recent<(Dataset, SweepPlan), Rc<Sweep>, 16>,
    pub(super) inverses: Recent<(Dataset, BasisModel, Units), Option<Rc<InverseFormula>>, 1>,
    /// By the number of samples asked for.
    pub(super) coverages: Recent<(Dataset, usize), Option<Rc<Coverage>>, 1>,
    pub(super) spectra: Recent<(Dataset, BasisModel, Prior), Rc<Spectra>, 1>,
    /// Single settings, as plans of one value.
    pub(super) trials: Recent<(Dataset, SweepPlan), Trial, 4>,
    pub(super) resamplings: Recent<(Dataset, ResamplingPlan), Finished<Curves>, 3>,
    pub(super) decompositions: Recent<(Dataset, ResamplingPlan), Finished<Decomposition>, 3>,
}

impl Cache {
    pub fn sample(&self, data: &Dataset) -> Rc<Sample> {
        self.samples
            .or_make(data.clone(), || Rc::new(Sample::new(data)))
    }

    /// If it `may_follow`, this goes downhill from the last fit of the same formula, and does not search.
    pub(super) async fn nonlinear_fit(
        &self,
        data: &Dataset,
        model: Model,
        may_follow: bool,
    ) -> Fitted {
        let key = (data.clone(), model);
        let last = self.searched.borrow().clone();
        let points = self.sample(data).training.points.clone();
        if let (Model::Basis(model), Some(last)) =
            (&key.1, last.as_deref().and_then(Fit::nonlinear))
            && may_follow
            && model.is_ordinary_least_squares()
            && model.formula() == Some(last.formula())
            && !points.is_empty()
            && self.fits.find(&key).is_none()
            && let Ok(fit) = last.followed_to(points).await
            && fit.is_settled()
        {
            drop(self.fits.keep(key.clone(), Ok(Rc::new(fit.into()))));
        }
        let fit = self.fit(data, key.1).await;
        self.searched.replace(fit.clone().ok());
        fit
    }

    pub async fn fit(&self, data: &Dataset, model: Model) -> Fitted {
        let key = (data.clone(), model.clone());
        if let Some(known) = self.fits.find(&key) {
            return known;
        }
        let fit = Fit::new(&model, self.sample(data).training.points.clone()).await;
        self.fits.keep(key, fit.map(Rc::new))
    }
}
