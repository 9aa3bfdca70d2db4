//! The name in links of each value that a user can choose. Stored links depend on every one.

use crate::data::recipe::{Curve, Noise, Spacing};
use crate::regression::basis::Units;
use crate::regression::spline::Order;
use crate::regression::{Loss, ModelKind, Penalised, Term};
use crate::scene::Distribution;
use crate::scene::{
    BasisKind, CheckAgainst, ErrorMeasure, Knob, LocalKind, Method, Panel, Part, PathKind,
    Projection,
};
use strum::VariantArray;

pub trait Named: VariantArray + Copy + PartialEq {
    fn name(self) -> &'static str;
}

impl Named for ModelKind {
    fn name(self) -> &'static str {
        match self {
            ModelKind::Basis => "basis",
            ModelKind::Local => "lwr",
        }
    }
}

impl Named for LocalKind {
    fn name(self) -> &'static str {
        match self {
            LocalKind::Lwr => "lwr",
            LocalKind::Neighbours => "knn",
        }
    }
}

impl Named for BasisKind {
    fn name(self) -> &'static str {
        match self {
            BasisKind::Polynomial => "poly",
            BasisKind::Gaussian => "gauss",
            BasisKind::Sigmoid => "sigmoid",
            BasisKind::Tanh => "tanh",
            BasisKind::Spline => "spline",
            BasisKind::Terms => "terms",
            BasisKind::Formula => "formula",
        }
    }
}

impl Named for Order {
    fn name(self) -> &'static str {
        match self {
            Order::Steps => "0",
            Order::Linear => "1",
            Order::Quadratic => "2",
            Order::Cubic => "3",
        }
    }
}

impl Named for Term {
    fn name(self) -> &'static str {
        match self {
            Term::Linear => "x",
            Term::Square => "x2",
            Term::Cube => "x3",
            Term::SquareRoot => "sqrt",
            Term::Logarithm => "ln",
            Term::Exponential => "exp",
            Term::Reciprocal => "inv",
            Term::Sine => "sin",
            Term::Cosine => "cos",
        }
    }
}

impl Named for Loss {
    fn name(self) -> &'static str {
        match self {
            Loss::Squared => "squared",
            Loss::Absolute => "absolute",
        }
    }
}

impl Named for Penalised {
    fn name(self) -> &'static str {
        match self {
            Penalised::Scaled => "u",
            Penalised::Raw => "raw",
            Penalised::Standardised => "standard",
        }
    }
}

impl Named for PathKind {
    fn name(self) -> &'static str {
        match self {
            PathKind::Ridge => "ridge",
            PathKind::Lasso => "lasso",
        }
    }
}

impl Named for Knob {
    fn name(self) -> &'static str {
        match self {
            Knob::Degree => "degree",
            Knob::Count => "count",
            Knob::Width => "width",
            Knob::Ridge => "ridge",
            Knob::Lasso => "lasso",
            Knob::Tau => "tau",
            Knob::Neighbours => "k",
        }
    }
}

impl Named for Units {
    fn name(self) -> &'static str {
        match self {
            Units::Raw => "x",
            Units::Scaled => "u",
        }
    }
}

impl Named for Curve {
    fn name(self) -> &'static str {
        match self {
            Curve::Line => "line",
            Curve::Parabola => "parabola",
            Curve::Sine => "sine",
            Curve::Step => "step",
            Curve::Runge => "runge",
            Curve::Exponential => "exp",
            Curve::Chirp => "chirp",
            Curve::Drawn => "drawn",
        }
    }
}

impl Named for Noise {
    fn name(self) -> &'static str {
        match self {
            Noise::Gaussian => "gauss",
            Noise::Laplace => "laplace",
        }
    }
}

impl Named for Spacing {
    fn name(self) -> &'static str {
        match self {
            Spacing::Random => "random",
            Spacing::Even => "even",
        }
    }
}

impl Named for CheckAgainst {
    fn name(self) -> &'static str {
        match self {
            CheckAgainst::LeaveOneOut => "loo",
            CheckAgainst::Folds => "kfold",
            CheckAgainst::Validation => "validation",
            CheckAgainst::Test => "test",
        }
    }
}

impl Named for Distribution {
    fn name(self) -> &'static str {
        match self {
            Distribution::Gaussian => "gauss",
            Distribution::Laplace => "laplace",
            Distribution::Bernoulli => "bernoulli",
        }
    }
}

impl Named for Method {
    fn name(self) -> &'static str {
        match self {
            Method::Calculus => "calculus",
            Method::Traces => "traces",
        }
    }
}

impl Named for Projection {
    fn name(self) -> &'static str {
        match self {
            Projection::Observed => "observed",
            Projection::Residuals => "residuals",
            Projection::Slice => "slice",
            Projection::Surface => "surface",
        }
    }
}

impl Named for ErrorMeasure {
    fn name(self) -> &'static str {
        match self {
            ErrorMeasure::Rmse => "rmse",
            ErrorMeasure::Mse => "mse",
        }
    }
}

impl Named for Part {
    fn name(self) -> &'static str {
        match self {
            Part::Header => "header",
            Part::BasisCard => "basis",
            Part::LocalCard => "lwr",
            Part::Scores => "scores",
            Part::Toolbar => "toolbar",
            Part::Inspector => "inspector",
            Part::Verdict => "verdict",
        }
    }
}

impl Named for Panel {
    fn name(self) -> &'static str {
        match self {
            Panel::Errors => "errors",
            Panel::Bias => "bias",
            Panel::Holdout => "holdout",
            Panel::Guess => "guess",
            Panel::Weights => "weights",
            Panel::Summary => "summary",
            Panel::Formula => "formula",
            Panel::Paths => "paths",
            Panel::Window => "window",
            Panel::Shares => "shares",
            Panel::Discard => "discard",
            Panel::Matrices => "matrices",
            Panel::Derivation => "derivation",
            Panel::Slope => "slope",
            Panel::Line => "line",
            Panel::Squares => "squares",
            Panel::Contours => "contours",
            Panel::Descent => "descent",
            Panel::Likelihood => "likelihood",
            Panel::NoiseToLoss => "noise_to_loss",
            Panel::Bayes => "bayes",
            Panel::Logistic => "logistic",
            Panel::Outlier => "outlier",
            Panel::Residuals => "residuals",
            Panel::Leverage => "leverage",
            Panel::Coverage => "coverage",
            Panel::Sums => "sums",
            Panel::Table => "table",
            Panel::Columns => "columns",
            Panel::Export => "export",
        }
    }
}
