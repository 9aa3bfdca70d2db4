//! What is to be fitted. Every choice is an enum that is matched without a wildcard, so the
//! compiler lists all that a new variant needs.

use super::formula::{Expression, Formula};
use super::spline::{Order, Spline};
use super::{Points, Span};
use enumset::{EnumSet, EnumSetType};
use std::sync::Arc;
use strum::VariantArray;

/// LWR's bandwidth with several inputs, in standard deviations, unless it is set.
const TAU_IN_DEVIATIONS: f64 = 0.5;
/// With one input, the domain is this many bandwidths long, unless τ is set.
const TAUS_PER_DOMAIN: f64 = 10.0;

/// The two families of model.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum ModelKind {
    Basis,
    Local,
}

impl ModelKind {
    pub fn other(self) -> ModelKind {
        match self {
            ModelKind::Basis => ModelKind::Local,
            ModelKind::Local => ModelKind::Basis,
        }
    }
}

/// Everything that a fit depends on, besides its points. Equal models give equal fits.
#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    Basis(BasisModel),
    Local(LocalModel),
}

impl Model {
    pub fn kind(&self) -> ModelKind {
        match self {
            Model::Basis(_) => ModelKind::Basis,
            Model::Local(_) => ModelKind::Local,
        }
    }

    /// Whether its curve is level between jumps.
    pub fn is_stepped(&self) -> bool {
        match self {
            Model::Basis(model) => model.basis.is_stepped(),
            Model::Local(model) => matches!(model.method, LocalMethod::Neighbours { .. }),
        }
    }

    /// Whether each prediction is a fixed weighted sum of the y. Only such a model has leverages,
    /// and leave-one-out without refitting.
    pub fn is_linear_in_y(&self) -> bool {
        match self {
            Model::Basis(model) => model.is_linear_in_y(),
            Model::Local(model) => match model.method {
                LocalMethod::Lwr { .. } | LocalMethod::Neighbours { .. } => true,
            },
        }
    }

    /// Whether it is a formula that is not linear in its weights.
    pub fn is_nonlinear(&self) -> bool {
        matches!(self, Model::Basis(model) if model.is_nonlinear())
    }

    /// Whether it has degrees of freedom. The lasso does, being linear in y piece by piece.
    pub fn has_df(&self) -> bool {
        self.is_linear_in_y() || matches!(self, Model::Basis(model) if model.lasso() > 0.0)
    }
}

/// ŷ = Σ wⱼφⱼ(x), with the weights that minimise the loss plus the penalty.
#[derive(Clone, Debug, PartialEq)]
pub struct BasisModel {
    /// Applied to each input but the indicators.
    pub basis: Basis,
    /// Whether each pair of inputs adds its product as one more term.
    pub products: bool,
    /// Whether each indicator also multiplies the basis, so that its level has a curve of its own
    /// shape. Otherwise it only shifts the curve.
    pub own_slopes: bool,
    pub intercept: bool,
    pub loss: Loss,
    pub penalty: Penalty,
    /// The range that the basis is laid over. Unless set, each input's own.
    pub domain: Option<Span>,
}

impl BasisModel {
    /// The least-squares straight line.
    pub const LINE: BasisModel = BasisModel {
        basis: Basis::Polynomial { degree: 1 },
        products: false,
        own_slopes: false,
        intercept: true,
        loss: Loss::Squared,
        penalty: Penalty::None,
        domain: None,
    };

    /// Least squares on `formula`, which has an intercept if one of its weights is only added.
    pub fn of_formula(formula: Arc<Formula>) -> BasisModel {
        let expression = formula.meaning.as_ref().ok();
        BasisModel {
            intercept: expression.and_then(Expression::intercept).is_some(),
            basis: Basis::Formula(formula),
            ..BasisModel::LINE
        }
    }

    pub fn formula(&self) -> Option<&Arc<Formula>> {
        match &self.basis {
            Basis::Formula(formula) => Some(formula),
            _ => None,
        }
    }

    /// Whether it is a formula that is not linear in its weights, and so no basis at all.
    pub fn is_nonlinear(&self) -> bool {
        self.formula()
            .is_some_and(|formula| formula.nonlinear().is_some())
    }

    /// Whether it is a linear formula with a part that has no weight.
    pub fn has_offset(&self) -> bool {
        let linear = self.formula().and_then(|formula| formula.linear());
        linear.and_then(Expression::offset).is_some()
    }

    /// The ridge λ in force. Penalties apply to squared loss only.
    pub fn ridge(&self) -> f64 {
        match (self.loss, self.penalty) {
            (Loss::Squared, Penalty::Ridge { ridge, .. } | Penalty::Lasso { ridge, .. }) => ridge,
            (Loss::Squared, Penalty::None) | (Loss::Absolute, _) => 0.0,
        }
    }

    /// The lasso's λ₁ in force.
    pub fn lasso(&self) -> f64 {
        match (self.loss, self.penalty) {
            (Loss::Squared, Penalty::Lasso { lasso, .. }) => lasso,
            (Loss::Squared, Penalty::None | Penalty::Ridge { .. }) | (Loss::Absolute, _) => 0.0,
        }
    }

    pub fn is_linear_in_y(&self) -> bool {
        match (self.loss, self.penalty) {
            (Loss::Squared, Penalty::None | Penalty::Ridge { .. }) => !self.is_nonlinear(),
            (Loss::Squared, Penalty::Lasso { .. }) | (Loss::Absolute, _) => false,
        }
    }

    /// Whether this is squared loss with no penalty, which standard errors and bands need.
    pub fn is_ordinary_least_squares(&self) -> bool {
        self.loss == Loss::Squared && self.penalty == Penalty::None
    }

    /// Whether, on one input, the curves that it can take are the straight lines.
    pub fn is_straight_line(&self) -> bool {
        self.basis == BasisModel::LINE.basis && self.intercept
    }

    pub fn weight_count(&self, measured: usize, indicators: usize) -> usize {
        let products = if self.products {
            measured * (measured - 1) / 2
        } else {
            0
        };
        let curves = if self.own_slopes { 1 + indicators } else { 1 };
        // A formula is one function of all the inputs.
        let copies = if self.formula().is_some() {
            1
        } else {
            measured
        };
        let features = curves * copies * self.basis.feature_count();
        usize::from(self.intercept) + features + products + indicators
    }

    pub fn weight_count_on(&self, points: &Points) -> usize {
        self.weight_count(points.measured(), points.indicators)
    }
}

/// The features φⱼ of one input, besides the constant.
#[derive(Clone, Debug, PartialEq)]
pub enum Basis {
    Polynomial {
        degree: usize,
    },
    /// Copies of one shape, each at its own centre.
    Shifted(Shifted),
    Spline(Spline),
    Terms(EnumSet<Term>),
    /// The whole right-hand side. [`BasisModel::of_formula`] gives the rest of its model.
    Formula(Arc<Formula>),
}

impl Basis {
    pub fn feature_count(&self) -> usize {
        match self {
            Basis::Polynomial { degree } => *degree,
            Basis::Shifted(shifted) => shifted.count,
            Basis::Spline(spline) => spline.feature_count(),
            Basis::Terms(terms) => terms.len(),
            Basis::Formula(formula) => formula.meaning.as_ref().map_or(0, |expression| {
                expression.weights.len() - usize::from(expression.intercept().is_some())
            }),
        }
    }

    pub fn spline(&self) -> Option<&Spline> {
        if let Basis::Spline(spline) = self {
            Some(spline)
        } else {
            None
        }
    }

    /// Whether its curves are level between jumps.
    pub fn is_stepped(&self) -> bool {
        self.spline()
            .is_some_and(|spline| spline.order == Order::Steps)
    }

    /// Its centres or knots, if it has any.
    pub fn centres_on(&self, domain: Span) -> Vec<f64> {
        match self {
            Basis::Shifted(shifted) => shifted.centres_on(domain),
            Basis::Spline(spline) => spline.knots_on(domain),
            Basis::Polynomial { .. } | Basis::Terms(_) | Basis::Formula(_) => Vec::new(),
        }
    }

    /// Whether those were chosen, and are not evenly spaced over the domain.
    pub fn is_placed(&self) -> bool {
        match self {
            Basis::Shifted(shifted) => !shifted.centres.is_empty(),
            Basis::Spline(spline) => !spline.knots.is_empty(),
            Basis::Polynomial { .. } | Basis::Terms(_) | Basis::Formula(_) => false,
        }
    }

    /// The degree, if this is a polynomial.
    pub fn degree(&self) -> Option<usize> {
        match self {
            Basis::Polynomial { degree } => Some(*degree),
            Basis::Shifted(_) | Basis::Terms(_) | Basis::Formula(_) | Basis::Spline(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shifted {
    pub shape: Shape,
    pub count: usize,
    /// `count` of them, or else none for even spacing.
    pub centres: Vec<f64>,
    /// In the units of x. Unless set, the spacing of even centres.
    pub width: Option<f64>,
}

impl Shifted {
    pub fn centres_on(&self, domain: Span) -> Vec<f64> {
        if self.centres.is_empty() {
            domain.grid(self.count)
        } else {
            self.centres.clone()
        }
    }

    pub fn width_on(&self, domain: Span) -> f64 {
        let gaps = self.count.saturating_sub(1).max(1);
        self.width.unwrap_or(domain.length() / gaps as f64)
    }
}

/// A function of z = (x − centre) / width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// exp(−z²/2)
    Gaussian,
    /// 1/(1 + exp(−z))
    Sigmoid,
    Tanh,
}

/// A fixed function of x.
#[derive(Debug, EnumSetType, VariantArray)]
pub enum Term {
    Linear,
    Square,
    Cube,
    SquareRoot,
    Logarithm,
    Exponential,
    Reciprocal,
    Sine,
    Cosine,
}

impl Term {
    pub fn function(self) -> fn(f64) -> f64 {
        match self {
            Term::Linear => |x| x,
            Term::Square => |x| x * x,
            Term::Cube => |x| x * x * x,
            Term::SquareRoot => f64::sqrt,
            Term::Logarithm => libm::log,
            Term::Exponential => libm::exp,
            Term::Reciprocal => f64::recip,
            Term::Sine => libm::sin,
            Term::Cosine => libm::cos,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Loss {
    /// Σr²
    Squared,
    /// Σ|r|
    Absolute,
}

/// What is added to the loss for large weights. The intercept is never penalised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Penalty {
    None,
    /// λΣw², with λ > 0.
    Ridge {
        ridge: f64,
        on: Penalised,
    },
    /// λ₁Σ|w| + λΣw², with λ₁ > 0. If λ > 0 too, it is the elastic net.
    Lasso {
        lasso: f64,
        ridge: f64,
        on: Penalised,
    },
}

impl Penalty {
    /// The simplest variant that has this λ and λ₁.
    pub fn new(ridge: f64, lasso: f64, on: Penalised) -> Penalty {
        if lasso > 0.0 {
            Penalty::Lasso { lasso, ridge, on }
        } else if ridge > 0.0 {
            Penalty::Ridge { ridge, on }
        } else {
            Penalty::None
        }
    }

    /// Whose size has a say. Without a penalty, the weights on u choose among many exact fits.
    pub fn on(self) -> Penalised {
        match self {
            Penalty::None => Penalised::Scaled,
            Penalty::Ridge { on, .. } | Penalty::Lasso { on, .. } => on,
        }
    }
}

/// Whose weights a penalty measures.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Penalised {
    /// Those of the features, with a polynomial in powers of u.
    Scaled,
    /// The same with a polynomial in powers of x, as in Bishop.
    Raw,
    /// Those of the raw features over their standard deviations, as in glmnet.
    Standardised,
}

/// A model that keeps its points, and fits afresh around each query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalModel {
    pub method: LocalMethod,
    /// The range that an unset bandwidth follows. Unless set, the input's own.
    pub domain: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LocalMethod {
    /// Locally weighted regression, with kernel weights exp(−distance²/2τ²).
    Lwr { tau: Option<f64> },
    /// The mean y of the k nearest points.
    Neighbours { k: usize },
}

/// The τ that LWR takes unless it is set.
pub fn default_tau(domain: Span, inputs: usize) -> f64 {
    if inputs > 1 {
        TAU_IN_DEVIATIONS
    } else {
        (domain.length() / TAUS_PER_DOMAIN).max(f64::MIN_POSITIVE)
    }
}
