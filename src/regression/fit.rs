//! A fitted model of either kind, and the measures that both kinds share.
//!
//! Where ŷ = Sy, the leverages are hᵢ = Sᵢᵢ, the degrees of freedom are tr S, and the leave-one-out
//! residuals are rᵢ / (1 − hᵢ). These put a basis model and LWR on one scale of flexibility.

use super::basis::{BasisFit, Layout};
use super::formula::NonlinearFit;
use super::lwr::LocalFit;
use super::neighbours::NeighbourFit;
use super::{FitError, LocalMethod, Model, Points, Scores, Span, default_tau, root_mean_square};
use std::cell::OnceCell;
use std::rc::Rc;

enum Kind {
    Basis(BasisFit),
    Nonlinear(NonlinearFit),
    Local(LocalFit),
    Neighbours(NeighbourFit),
}

/// How the fit does on its own points.
struct Training {
    residuals: Vec<f64>,
    scores: Scores,
}

/// A model fitted to points. Residuals and scores are computed when first asked for, and kept.
pub struct Fit {
    kind: Kind,
    points: Rc<Points>,
    training: OnceCell<Training>,
    left_out: OnceCell<Result<f64, FitError>>,
}

impl Fit {
    /// Fits `model` to `points`.
    ///
    /// A basis model minimises Σrᵢ² + λΣwⱼ² + λ₁Σ|wⱼ|, with the intercept unpenalised, or else Σ|rᵢ|. If the
    /// points do not determine the weights, it takes the smallest that give the same fitted values.
    /// LWR only prepares its points here, and solves at each query: see [`LocalFit`].
    ///
    /// # Errors
    ///
    /// - [`FitError::NoPoints`], for any model.
    /// - [`FitError::TooManyWeights`] and [`FitError::TooManyRowsForLwr`], past the limits.
    /// - [`FitError::TermUndefined`] and [`FitError::TermTooLarge`], as for ln x at x = 0.
    /// - Those of [`NonlinearFit::new`], and [`FitError::FormulaUndefined`], for a formula.
    /// - [`FitError::Overflow`] and [`FitError::AbsoluteLossUnsettled`], from the solvers.
    ///
    /// # Example
    ///
    /// Least squares follows an outlier, and absolute loss does not. With degree 0 they give the
    /// mean and the median.
    ///
    /// ```
    /// use regression_lab::pace::finish;
    /// use regression_lab::regression::{Basis, BasisModel, Fit, Loss, Model, Points};
    /// use std::rc::Rc;
    ///
    /// let points = Rc::new(Points::single(vec![0.0, 1.0, 2.0], vec![1.0, 2.0, 9.0]));
    /// let basis = Basis::Polynomial { degree: 0 };
    /// for (loss, level) in [(Loss::Squared, 4.0), (Loss::Absolute, 2.0)] {
    ///     let model = Model::Basis(BasisModel { basis: basis.clone(), loss, ..BasisModel::LINE });
    ///     let fit = finish(Fit::new(&model, points.clone())).unwrap();
    ///     assert!((finish(fit.predict(&[0.0]))[0] - level).abs() < 1e-12);
    /// }
    /// ```
    pub async fn new(model: &Model, points: Rc<Points>) -> Result<Fit, FitError> {
        if points.is_empty() {
            return Err(FitError::NoPoints);
        }
        Ok(match model {
            Model::Basis(model)
                if let Some(formula) = model.formula().filter(|_| model.is_nonlinear()) =>
            {
                if !model.is_ordinary_least_squares() {
                    return Err(FitError::NonlinearNeedsLeastSquares);
                }
                Box::pin(NonlinearFit::new(formula, points)).await?.into()
            }
            Model::Basis(model) => Layout::new(model, &points)?.fit(points).await?.into(),
            Model::Local(model) => match model.method {
                LocalMethod::Lwr { tau } => {
                    let domain = || model.domain.unwrap_or_else(|| Span::of(points.input(0)));
                    let tau = tau.unwrap_or_else(|| default_tau(domain(), points.inputs));
                    LocalFit::new(points, tau)?.into()
                }
                LocalMethod::Neighbours { k } => NeighbourFit::new(points, k)?.into(),
            },
        })
    }

    /// The same model, on the same domain, fitted to other points.
    pub async fn refit(&self, points: Points) -> Result<Fit, FitError> {
        Ok(match &self.kind {
            Kind::Basis(fit) => fit.layout().fit(Rc::new(points)).await?.into(),
            Kind::Nonlinear(fit) => Box::pin(NonlinearFit::new(fit.formula(), Rc::new(points)))
                .await?
                .into(),
            Kind::Local(fit) => fit.refit(Rc::new(points)).into(),
            Kind::Neighbours(fit) => fit.refit(Rc::new(points)).into(),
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

    pub fn nonlinear(&self) -> Option<&NonlinearFit> {
        if let Kind::Nonlinear(fit) = &self.kind {
            Some(fit)
        } else {
            None
        }
    }

    /// `None` for a local model, which has no one set of weights.
    pub fn weight_count(&self) -> Option<usize> {
        let searched = self.nonlinear().map(|fit| fit.weights().len());
        searched.or(self.basis().map(|fit| fit.layout().weight_count()))
    }

    /// The weights, with a formula's in the order that they were typed. A basis fit's come from
    /// `weights_of`.
    pub fn typed_weights(&self, weights_of: fn(&BasisFit) -> Vec<f64>) -> Vec<f64> {
        match &self.kind {
            Kind::Basis(fit) => fit.layout().in_typed_order(weights_of(fit)),
            Kind::Nonlinear(fit) => fit.weights().to_vec(),
            Kind::Local(_) | Kind::Neighbours(_) => Vec::new(),
        }
    }

    pub fn local(&self) -> Option<&LocalFit> {
        if let Kind::Local(fit) = &self.kind {
            Some(fit)
        } else {
            None
        }
    }

    pub fn neighbours(&self) -> Option<&NeighbourFit> {
        if let Kind::Neighbours(fit) = &self.kind {
            Some(fit)
        } else {
            None
        }
    }

    /// Whether its curve is level between jumps.
    pub fn is_stepped(&self) -> bool {
        let has_steps = |fit: &BasisFit| {
            let layout = fit.layout();
            layout.model.basis.is_stepped() && (layout.measured() == 1 || !layout.model.products)
        };
        self.neighbours().is_some() || self.basis().is_some_and(has_steps)
    }

    /// On one input, the x within `span` at which its curve may jump or have a corner.
    pub fn breaks(&self, span: Span) -> Vec<f64> {
        if let Some(fit) = self.basis() {
            let mut knots = fit.layout().knots(0);
            knots.retain(|&knot| span.contains(knot));
            return knots;
        }
        self.neighbours().map_or(Vec::new(), |fit| fit.jumps(span))
    }

    /// ŷ at each row of `at`, which holds one input's column after another.
    ///
    /// It does not fail: a prediction is not finite where a term is undefined or the curve
    /// overflows.
    ///
    /// ```
    /// # use regression_lab::pace::finish;
    /// # use regression_lab::regression::{BasisModel, Fit, Model, Points};
    /// # use std::rc::Rc;
    /// // The plane y = 1 + 2a + 3b, through (a, b) = (0, 0), (1, 0) and (0, 1).
    /// let x = vec![0.0, 1.0, 0.0, 0.0, 0.0, 1.0];
    /// let points = Points { x, y: vec![1.0, 3.0, 4.0], inputs: 2, indicators: 0 };
    /// let fit = finish(Fit::new(&Model::Basis(BasisModel::LINE), Rc::new(points))).unwrap();
    /// // At (1, 10) and (2, 20).
    /// let predictions = finish(fit.predict(&[1.0, 2.0, 10.0, 20.0]));
    /// assert!((predictions[0] - 33.0).abs() < 1e-12);
    /// assert!((predictions[1] - 65.0).abs() < 1e-12);
    /// ```
    pub async fn predict(&self, at: &[f64]) -> Vec<f64> {
        match &self.kind {
            Kind::Basis(fit) => fit.predict(at).await,
            Kind::Nonlinear(fit) => fit.predict(at).await,
            Kind::Local(fit) => fit.predict(at).await,
            Kind::Neighbours(fit) => fit.predict(at).await,
        }
    }

    /// y − ŷ at points that need not be the training points.
    pub async fn residuals_on(&self, points: &Points) -> Vec<f64> {
        super::vector::difference(&points.y, &self.predict(&points.x).await)
    }

    async fn training(&self) -> &Training {
        if let Some(known) = self.training.get() {
            return known;
        }
        let residuals = match &self.kind {
            Kind::Basis(fit) => fit.residuals().await,
            Kind::Nonlinear(fit) => fit.residuals().await,
            Kind::Local(fit) => fit.residuals().await,
            Kind::Neighbours(fit) => fit.residuals().await,
        };
        let scores = Scores::new(&self.points.y, &residuals);
        self.training.get_or_init(|| Training { residuals, scores })
    }

    /// y − ŷ at the training points.
    pub async fn residuals(&self) -> &[f64] {
        &self.training().await.residuals
    }

    /// R², MSE, RMSE and MAE on the training points. One that is undefined is `None`.
    ///
    /// ```
    /// # use regression_lab::pace::finish;
    /// # use regression_lab::regression::{BasisModel, Fit, Model, Points};
    /// # use std::rc::Rc;
    /// let points = Points::single(vec![0.0, 1.0, 2.0], vec![0.0, 3.0, 0.0]);
    /// let fit = finish(Fit::new(&Model::Basis(BasisModel::LINE), Rc::new(points))).unwrap();
    /// // The line is y = 1, so the residuals are −1, 2 and −1.
    /// let scores = finish(fit.scores());
    /// assert!((scores.mse.unwrap() - 2.0).abs() < 1e-12);
    /// assert!(scores.r2.unwrap().abs() < 1e-12);
    /// ```
    pub async fn scores(&self) -> Scores {
        self.training().await.scores
    }

    /// The diagonal of the smoother matrix, which absolute loss and the lasso do not have.
    pub async fn leverages(&self) -> Option<Vec<f64>> {
        match &self.kind {
            Kind::Basis(fit) => fit.leverages().await,
            Kind::Nonlinear(_) => None,
            Kind::Local(fit) => Some(fit.leverages().await),
            Kind::Neighbours(fit) => Some(fit.leverages().await),
        }
    }

    /// The weight of each y in the prediction at one row of inputs. `None` for absolute loss, and
    /// for LWR on several inputs.
    pub async fn equivalent_kernel(&self, at: &[f64]) -> Option<Vec<f64>> {
        match &self.kind {
            Kind::Basis(fit) => fit.equivalent_kernel(at).await,
            Kind::Nonlinear(_) => None,
            Kind::Local(fit) => fit.equivalent_kernel(at),
            Kind::Neighbours(fit) => Some(fit.equivalent_kernel(at).await),
        }
    }

    /// The sum of the squared weights on y at each row of `at`: the variance of the prediction, in
    /// units of the noise variance. `None` for absolute loss, and for LWR on several inputs.
    pub async fn variance_factors(&self, at: &[f64]) -> Option<Vec<f64>> {
        match &self.kind {
            Kind::Basis(fit) if !fit.layout().model.is_linear_in_y() => None,
            Kind::Basis(fit) => Some(fit.variance_factors(at).await),
            Kind::Nonlinear(fit) => fit.variance_factors(at).await,
            Kind::Local(fit) => fit.variance_factors(at).await,
            Kind::Neighbours(fit) => Some(fit.variance_factors(at).await),
        }
    }

    /// The effective degrees of freedom: the trace of ∂ŷ/∂y, which is the smoother matrix if there
    /// is one. `None` for absolute loss.
    pub async fn df(&self) -> Option<f64> {
        match &self.kind {
            Kind::Basis(fit) => fit.df(),
            Kind::Nonlinear(_) => None,
            Kind::Local(fit) => {
                Some(fit.leverages().await.iter().sum::<f64>()).filter(|df| df.is_finite())
            }
            Kind::Neighbours(fit) => Some(fit.leverages().await.iter().sum()),
        }
    }

    /// Leave-one-out cross-validation: √(Σ(yᵢ − ŷ₋ᵢ)² / N), where ŷ₋ᵢ is predicted without point i.
    ///
    /// The domain, τ and the scaling of the inputs stay those of the whole fit. A model that is
    /// linear in y uses yᵢ − ŷ₋ᵢ = rᵢ / (1 − hᵢ), as in the PRESS statistic (Allen 1974), and
    /// refits, or works in double-double, only where that would lose digits. Absolute loss refits
    /// for every point, and nearest neighbours pass over it in their search.
    ///
    /// # Errors
    ///
    /// [`FitError::OnlyPointLeftOut`] with one point, [`FitError::TooManyRefits`] for absolute loss
    /// on many, [`FitError::LeftOutOverflow`] if the result is not finite,
    /// [`FitError::LeftOutDecidedByRounding`], or the error of a refit.
    ///
    /// # Example
    ///
    /// ```
    /// # use regression_lab::pace::finish;
    /// # use regression_lab::regression::{BasisModel, Fit, Model, Points};
    /// # use std::rc::Rc;
    /// let points = Points::single(vec![0.0, 1.0, 2.0], vec![0.0, 3.0, 0.0]);
    /// let fit = finish(Fit::new(&Model::Basis(BasisModel::LINE), Rc::new(points))).unwrap();
    /// // The lines through the other two points predict 6, 0 and 6: residuals of −6, 3 and −6.
    /// let rmse = finish(fit.leave_one_out()).unwrap();
    /// assert!((rmse - 27.0_f64.sqrt()).abs() < 1e-12);
    /// ```
    pub async fn leave_one_out(&self) -> Result<f64, FitError> {
        if let Some(known) = self.left_out.get() {
            return *known;
        }
        let residuals = self.residuals().await;
        let left_out = match &self.kind {
            _ if residuals.len() < 2 => Err(FitError::OnlyPointLeftOut),
            Kind::Basis(fit) => fit.left_out_residuals(residuals).await,
            Kind::Nonlinear(fit) => Box::pin(fit.left_out_residuals()).await,
            Kind::Local(fit) => Ok(fit.left_out_residuals(residuals).await),
            Kind::Neighbours(fit) => Ok(fit.left_out_residuals().await),
        };

        *self.left_out.get_or_init(|| {
            left_out
                .and_then(|residuals| root_mean_square(&residuals).ok_or(FitError::LeftOutOverflow))
        })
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

impl From<NonlinearFit> for Fit {
    fn from(fit: NonlinearFit) -> Fit {
        Fit::of(fit.points().clone(), Kind::Nonlinear(fit))
    }
}

impl From<LocalFit> for Fit {
    fn from(fit: LocalFit) -> Fit {
        Fit::of(fit.points().clone(), Kind::Local(fit))
    }
}

impl From<NeighbourFit> for Fit {
    fn from(fit: NeighbourFit) -> Fit {
        Fit::of(fit.points().clone(), Kind::Neighbours(fit))
    }
}
