//! The weights that a penalty measures: those on powers of u, on the raw features, or on the raw
//! features over their standard deviations.
//!
//! With v for those weights, the intercept aside, the coefficients are Tv. The least loss over the
//! intercept is then ‖z − Av‖² plus a constant, where A = RT and z = Qᵀy, both without the
//! intercept's row.

use super::active_set::length;
use super::factorisation::Factorisation;
use super::layout::{Layout, Units};
use super::matrix::{column, product, submatrix};
use super::{Design, Feature};
use crate::regression::vector::largest_magnitude;
use crate::regression::{Penalised, Points, deviation};
use nalgebra::DMatrix;
use std::rc::Rc;

/// Features are sized up on about this many of the points.
const SAMPLED_POINTS: usize = 64;

impl Penalised {
    /// The variable whose powers these weights multiply.
    pub fn units(self) -> Units {
        match self {
            Penalised::Scaled => Units::Scaled,
            Penalised::Raw | Penalised::Standardised => Units::Raw,
        }
    }
}

/// The loss as a function of the penalised weights v: ‖`target` − `columns`·v‖² plus a constant.
pub struct ReducedLoss {
    pub columns: DMatrix<f64>,
    pub target: Vec<f64>,
    /// T, which turns v into coefficients.
    pub(super) change: DMatrix<f64>,
    /// For each v, the weight in [`Penalised::units`] is v over this.
    pub divisors: Vec<f64>,
}

impl Layout {
    fn penalised_features(&self) -> Vec<Feature> {
        self.features().split_off(usize::from(self.model.intercept))
    }

    /// Roughly the largest value of any feature that these weights multiply.
    pub fn feature_reach(&self, points: &Points, on: Penalised) -> f64 {
        if on == Penalised::Standardised || points.is_empty() {
            return 1.0;
        }
        let stride = points.len().div_ceil(SAMPLED_POINTS);
        let some = points.select(&Vec::from_iter((0..points.len()).step_by(stride)));
        let design = Design::new(self, &some);
        let features = self.penalised_features().into_iter();
        let values = features.map(|feature| design.feature_values(&some.x, feature, on.units()));
        let sizes = values.map(|values| largest_magnitude(&values));
        let largest = sizes.filter(|size| size.is_normal()).reduce(f64::max);
        largest.unwrap_or(1.0)
    }
}

impl Factorisation {
    /// R without the intercept's row and column. A feature that is constant to within rounding is 0.
    fn centred_triangle(&self) -> DMatrix<f64> {
        self.triangle
            .centred(self.design.first(), self.targets.len())
    }

    /// The standard deviation of each raw feature but the intercept's, or 1 for a constant one. A
    /// refit keeps those of the fit that it came from.
    pub(super) async fn deviations(&self) -> Rc<[f64]> {
        let layout = &self.design.layout;
        if let Some(known) = layout.deviations.as_ref().or(self.deviations.get()) {
            return known.clone();
        }
        let mut deviations = Vec::new();
        if layout.model.intercept {
            let width = self.design.width();
            let change = submatrix(&self.design.of_weights(Units::Raw), 1, width, width);
            let centred = product(&self.centred_triangle(), &change).await;
            let root = (self.targets.len() as f64).sqrt();
            deviations.extend((0..width - 1).map(|j| length(column(&centred, j)) / root));
        } else {
            for feature in layout.penalised_features() {
                let x = &self.targets.x;
                deviations.push(deviation(&self.design.feature_values(
                    x,
                    feature,
                    Units::Raw,
                )));
                crate::pace::spend(20 * x.len()).await;
            }
        }
        let usable = |&deviation: &f64| Some(deviation).filter(|sd| sd.is_normal()).unwrap_or(1.0);
        let usable = deviations.iter().map(usable).collect();
        self.deviations.get_or_init(|| usable).clone()
    }

    /// What each weight but the intercept is multiplied by, in [`Penalised::units`], before the
    /// penalty measures it.
    pub async fn penalty_factors(&self, on: Penalised) -> Vec<f64> {
        match on {
            Penalised::Standardised => self.deviations().await.to_vec(),
            Penalised::Scaled | Penalised::Raw => {
                vec![1.0; self.design.width() - self.design.first()]
            }
        }
    }

    /// T, which turns the penalised weights into coefficients.
    pub(super) async fn of_penalised(&self, on: Penalised) -> DMatrix<f64> {
        let width = self.design.width();
        let whole = self.design.of_weights(on.units());
        let mut change = submatrix(&whole, self.design.first(), width, width);
        let height = change.nrows().max(1);
        let divisors = self.penalty_factors(on).await;
        for (entries, divisor) in change.as_mut_slice().chunks_mut(height).zip(divisors) {
            entries.iter_mut().for_each(|entry| *entry /= divisor);
        }
        change
    }

    pub async fn reduced_loss(&self, on: Penalised) -> ReducedLoss {
        let change = self.of_penalised(on).await;
        ReducedLoss {
            columns: product(&self.centred_triangle(), &change).await,
            target: self.triangle.target[self.design.first()..].to_vec(),
            change,
            divisors: self.penalty_factors(on).await,
        }
    }
}
