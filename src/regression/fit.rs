//! A fitted model of either kind.

use super::basis::{BasisFit, Layout};
use super::lwr::LocalFit;
use super::{Model, Outcome, Points, Scores, Settings, Span, root_mean_square};
use std::cell::OnceCell;
use std::rc::Rc;

enum Kind {
    Basis(BasisFit),
    Local(LocalFit),
}

/// Residuals and scores are computed when first asked for, and kept.
pub struct Fit {
    kind: Kind,
    points: Rc<Points>,
    training: OnceCell<(Vec<f64>, Scores)>,
    left_out: OnceCell<Outcome<f64>>,
}

impl Fit {
    /// Fits the model that `settings.model` names.
    pub async fn new(settings: &Settings, points: Rc<Points>) -> Outcome<Fit> {
        if points.is_empty() {
            return Err("There are no points to fit.".into());
        }
        Ok(match settings.model {
            Model::Basis => Layout::new(settings, &points)?.fit(points).await?.into(),
            Model::Lwr => {
                let domain = settings.domain.unwrap_or_else(|| Span::of(points.input(0)));
                LocalFit::new(points.clone(), settings.tau_on(domain, points.inputs))?.into()
            }
        })
    }

    /// The same model, on the same domain, fitted to other points.
    pub async fn refit(&self, points: Points) -> Outcome<Fit> {
        Ok(match &self.kind {
            Kind::Basis(fit) => fit.layout().fit(Rc::new(points)).await?.into(),
            Kind::Local(fit) => fit.refit(Rc::new(points)).into(),
        })
    }

    pub fn points(&self) -> &Rc<Points> {
        &self.points
    }

    pub fn basis(&self) -> Option<&BasisFit> {
        if let Kind::Basis(fit) = &self.kind {
            Some(fit)
        } else {
            None
        }
    }

    pub fn local(&self) -> Option<&LocalFit> {
        if let Kind::Local(fit) = &self.kind {
            Some(fit)
        } else {
            None
        }
    }

    /// `at` holds one input's column after another. A prediction is not finite where a term is
    /// undefined or the curve overflows.
    pub async fn predict(&self, at: &[f64]) -> Vec<f64> {
        match &self.kind {
            Kind::Basis(fit) => fit.predict(at).await,
            Kind::Local(fit) => fit.predict(at).await,
        }
    }

    /// y − ŷ at points that need not be the training points.
    pub async fn residuals_on(&self, points: &Points) -> Vec<f64> {
        super::vector::difference(&points.y, &self.predict(&points.x).await)
    }

    async fn training(&self) -> &(Vec<f64>, Scores) {
        if let Some(known) = self.training.get() {
            return known;
        }
        let residuals = match &self.kind {
            Kind::Basis(fit) => fit.residuals().await,
            Kind::Local(fit) => fit.residuals().await,
        };
        let scores = Scores::new(&self.points.y, &residuals);
        self.training.get_or_init(|| (residuals, scores))
    }

    pub async fn residuals(&self) -> &[f64] {
        &self.training().await.0
    }

    pub async fn scores(&self) -> Scores {
        self.training().await.1
    }

    /// The diagonal of the smoother matrix, which absolute loss does not have.
    pub async fn leverages(&self) -> Option<Vec<f64>> {
        match &self.kind {
            Kind::Basis(fit) => fit.leverages().await,
            Kind::Local(fit) => Some(fit.leverages().await),
        }
    }

    /// The share of each y in the prediction at one row of inputs.
    pub async fn equivalent_kernel(&self, at: &[f64]) -> Option<Vec<f64>> {
        match &self.kind {
            Kind::Basis(fit) => fit.equivalent_kernel(at).await,
            Kind::Local(fit) => fit.equivalent_kernel(at),
        }
    }

    /// The trace of the smoother matrix.
    pub async fn df(&self) -> Option<f64> {
        match &self.kind {
            Kind::Basis(fit) => fit.df(),
            Kind::Local(fit) => {
                Some(fit.leverages().await.iter().sum::<f64>()).filter(|df| df.is_finite())
            }
        }
    }

    /// The RMSE of predicting each point from all the others, or why there is none.
    pub async fn leave_one_out(&self) -> Outcome<f64> {
        if let Some(known) = self.left_out.get() {
            return known.clone();
        }
        let residuals = self.residuals().await;
        let misses = match &self.kind {
            _ if residuals.len() < 2 => {
                Err("Leaving a point out needs at least two points.".into())
            }
            Kind::Basis(fit) => fit.left_out_residuals(residuals).await,
            Kind::Local(fit) => Ok(fit.left_out_residuals(residuals).await),
        };
        let overflow = || "A left-out prediction is too large to represent.".to_string();
        self.left_out
            .get_or_init(|| {
                misses.and_then(|misses| root_mean_square(&misses).ok_or_else(overflow))
            })
            .clone()
    }

    fn of(points: Rc<Points>, kind: Kind) -> Fit {
        Fit {
            kind,
            points,
            training: OnceCell::new(),
            left_out: OnceCell::new(),
        }
    }
}

impl From<BasisFit> for Fit {
    fn from(fit: BasisFit) -> Fit {
        Fit::of(fit.points().clone(), Kind::Basis(fit))
    }
}

impl From<LocalFit> for Fit {
    fn from(fit: LocalFit) -> Fit {
        Fit::of(fit.points().clone(), Kind::Local(fit))
    }
}
