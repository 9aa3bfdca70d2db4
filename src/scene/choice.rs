//! The label on screen of each value that a user can choose.

use super::model::{BasisKind, Knob, LocalKind};
use super::plot::{ErrorMeasure, Part, Projection};
use super::probability::Distribution;
use super::views::{CheckAgainst, Method, PathKind};
use crate::data::recipe::{Curve, Noise, Spacing};
use crate::data::roles::{Role, Unseen};
use crate::regression::basis::Units;
use crate::regression::spline::Order;
use crate::regression::{Loss, ModelKind, Penalised, Term};
use strum::VariantArray;

/// One of a few values. Menus list every variant, in order.
pub trait Choice: VariantArray + Copy + PartialEq {
    fn label(self) -> &'static str;
}

impl Choice for ModelKind {
    fn label(self) -> &'static str {
        match self {
            ModelKind::Basis => "Basis fit",
            ModelKind::Local => "Local model",
        }
    }
}

impl Choice for LocalKind {
    fn label(self) -> &'static str {
        match self {
            LocalKind::Lwr => "LWR",
            LocalKind::Neighbours => "kNN",
        }
    }
}

impl Choice for BasisKind {
    fn label(self) -> &'static str {
        match self {
            BasisKind::Polynomial => "Polynomial",
            BasisKind::Gaussian => "Gaussian",
            BasisKind::Sigmoid => "Sigmoid",
            BasisKind::Tanh => "tanh",
            BasisKind::Spline => "Spline",
            BasisKind::Terms => "Terms",
            BasisKind::Formula => "Formula",
        }
    }
}

impl Choice for Order {
    fn label(self) -> &'static str {
        match self {
            Order::Steps => "Steps",
            Order::Linear => "Lines",
            Order::Quadratic => "Quadratic",
            Order::Cubic => "Cubic",
        }
    }
}

impl Choice for Term {
    fn label(self) -> &'static str {
        match self {
            Term::Linear => "x",
            Term::Square => "x²",
            Term::Cube => "x³",
            Term::SquareRoot => "√x",
            Term::Logarithm => "ln x",
            Term::Exponential => "eˣ",
            Term::Reciprocal => "1/x",
            Term::Sine => "sin x",
            Term::Cosine => "cos x",
        }
    }
}

impl Choice for Loss {
    fn label(self) -> &'static str {
        match self {
            Loss::Squared => "Squared",
            Loss::Absolute => "Absolute",
        }
    }
}

impl Choice for Penalised {
    fn label(self) -> &'static str {
        match self {
            Penalised::Scaled => "Weights on u",
            Penalised::Raw => "Raw weights",
            Penalised::Standardised => "Standardised weights",
        }
    }
}

impl Choice for PathKind {
    fn label(self) -> &'static str {
        match self {
            PathKind::Ridge => "Ridge",
            PathKind::Lasso => "Lasso",
        }
    }
}

impl Choice for Knob {
    fn label(self) -> &'static str {
        match self {
            Knob::Degree => "Degree",
            Knob::Count => "Count",
            Knob::Width => "Width",
            Knob::Ridge => "Ridge λ",
            Knob::Lasso => "Lasso λ₁",
            Knob::Tau => "Bandwidth τ",
            Knob::Neighbours => "Neighbours k",
        }
    }
}

impl Choice for Units {
    fn label(self) -> &'static str {
        match self {
            Units::Raw => "Powers of x",
            Units::Scaled => "Powers of u",
        }
    }
}

impl Choice for Curve {
    fn label(self) -> &'static str {
        match self {
            Curve::Line => "Line",
            Curve::Parabola => "Parabola",
            Curve::Sine => "Sine",
            Curve::Step => "Step",
            Curve::Runge => "Runge’s bump",
            Curve::Exponential => "Exponential",
            Curve::Chirp => "Chirp",
            Curve::Drawn => "Drawn curve",
        }
    }
}

impl Choice for Noise {
    fn label(self) -> &'static str {
        match self {
            Noise::Gaussian => "Gaussian",
            Noise::Laplace => "Laplace",
        }
    }
}

impl Choice for Spacing {
    fn label(self) -> &'static str {
        match self {
            Spacing::Random => "Random x",
            Spacing::Even => "Even x",
        }
    }
}

impl Choice for Role {
    fn label(self) -> &'static str {
        match self {
            Role::Training => "training",
            Role::Validation => "validation",
            Role::Test => "test",
        }
    }
}

impl Choice for CheckAgainst {
    fn label(self) -> &'static str {
        match self {
            CheckAgainst::LeaveOneOut => "Leave one out",
            CheckAgainst::Folds => "k-fold",
            CheckAgainst::Validation => "Validation points",
            CheckAgainst::Test => "Test points",
        }
    }
}

impl Choice for Distribution {
    fn label(self) -> &'static str {
        match self {
            Distribution::Gaussian => "Gaussian",
            Distribution::Laplace => "Laplace",
            Distribution::Bernoulli => "Bernoulli",
        }
    }
}

impl Choice for Method {
    fn label(self) -> &'static str {
        match self {
            Method::Calculus => "Matrix calculus",
            Method::Traces => "Traces",
        }
    }
}

impl Choice for Projection {
    fn label(self) -> &'static str {
        match self {
            Projection::Observed => "Predicted",
            Projection::Residuals => "Residuals",
            Projection::Slice => "Slice",
            Projection::Surface => "Surface",
        }
    }
}

impl Choice for ErrorMeasure {
    fn label(self) -> &'static str {
        match self {
            ErrorMeasure::Rmse => "RMSE",
            ErrorMeasure::Mse => "MSE",
        }
    }
}

impl Choice for Part {
    fn label(self) -> &'static str {
        match self {
            Part::Header => "Top bar",
            Part::BasisCard => "Basis card",
            Part::LocalCard => "LWR or kNN card",
            Part::Scores => "Scores",
            Part::Toolbar => "Equation and plot tools",
            Part::Inspector => "Inspector",
            Part::Verdict => "Verdict and best setting",
        }
    }
}

impl Choice for Unseen {
    fn label(self) -> &'static str {
        Role::from(self).label()
    }
}
