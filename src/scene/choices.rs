//! Settings that are one of a few named values, with their names in links and on screen.

use crate::data::recipe::{Curve, Noise, Spacing};
use crate::regression::basis::Units;
use crate::regression::{Basis, Loss, Model};

pub trait Named: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    /// (name in links, label), in the order of `ALL`.
    const NAMES: &'static [(&'static str, &'static str)];

    fn key(self) -> &'static str {
        Self::NAMES[Self::ALL
            .iter()
            .position(|&other| other == self)
            .unwrap_or(0)]
        .0
    }
    fn label(self) -> &'static str {
        Self::NAMES[Self::ALL
            .iter()
            .position(|&other| other == self)
            .unwrap_or(0)]
        .1
    }
}

macro_rules! choices {
    ($(#[$doc:meta])* enum $name:ident { $($variant:ident $key:literal $label:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $name { $($variant),* }
        choices!($name { $($variant $key $label),* });
    };
    ($name:ident { $($variant:ident $key:literal $label:literal),* $(,)? }) => {
        impl Named for $name {
            const ALL: &'static [Self] = &[$($name::$variant),*];
            const NAMES: &'static [(&'static str, &'static str)] = &[$(($key, $label)),*];
        }
    };
}

choices!(Model { Basis "basis" "Basis fit", Lwr "lwr" "LWR" });
choices!(Basis {
    Polynomial "poly" "Polynomial", Gaussian "gauss" "Gaussian", Sigmoid "sigmoid" "Sigmoid", Tanh "tanh" "tanh",
    Terms "terms" "Terms",
});
choices!(Loss { Squared "squared" "Squared", Absolute "absolute" "Absolute" });
choices!(Units { Raw "x" "Powers of x", Scaled "u" "Powers of u" });
choices!(Noise { Gaussian "gauss" "Gaussian", Laplace "laplace" "Laplace" });
choices!(Spacing { Random "random" "Random x", Even "even" "Even x" });
choices!(Curve {
    Line "line" "Line", Parabola "parabola" "Parabola", Sine "sine" "Sine", Step "step" "Step",
    Runge "runge" "Runge’s bump", Exponential "exp" "Exponential", Chirp "chirp" "Chirp", Drawn "drawn" "Drawn curve",
});

choices! {
    /// A setting that changes how flexible a model is.
    enum Knob { Degree "degree" "Degree", Count "count" "Count", Width "width" "Width", Ridge "ridge" "Ridge λ", Tau "tau" "Bandwidth τ" }
}

choices! {
    enum Validation { LeaveOneOut "loo" "Leave one out", Folds "kfold" "k-fold", Test "test" "Test points" }
}

choices! {
    enum Method { Calculus "calculus" "Matrix calculus", Traces "traces" "Traces" }
}

choices! {
    /// What the main plot shows when there are several inputs.
    enum Look { Observed "observed" "Predicted", Residuals "residuals" "Residuals", Slice "slice" "Slice", Surface "surface" "Surface" }
}

choices! {
    /// A part of the page that a link can hide.
    enum Part {
        Header "header" "Top bar", Basis "basis" "Basis card", Lwr "lwr" "LWR card", Scores "scores" "Scores",
        Toolbar "toolbar" "Equation and plot tools", Inspector "inspector" "Inspector",
    }
}

choices! {
    enum Tab { Overfitting "overfitting" "Overfitting", Model "model" "Model", Algebra "algebra" "Algebra", Loss "loss" "Loss", Noise "noise" "Noise", Data "data" "Data" }
}

choices! {
    /// The one view that is open in the inspector.
    enum Panel {
        Errors "errors" "Error as the model grows",
        Bias "bias" "Bias and variance over many samples",
        Holdout "holdout" "Hold out a test set",
        Guess "guess" "Draw your guess",
        Weights "weights" "Weights and basis functions",
        Paths "paths" "Weights as λ changes",
        Window "window" "The LWR window",
        Shares "shares" "Which points make a prediction",
        Discard "discard" "Discard the data",
        Matrices "matrices" "The matrices",
        Derivation "derivation" "Where the normal equation comes from",
        Slope "slope" "Slope = cov / var",
        Line "line" "My line",
        Squares "squares" "R² as squares",
        Contours "contours" "The loss as a landscape",
        Descent "descent" "Gradient descent",
        Likelihood "likelihood" "Likelihood",
        Outlier "outlier" "Squared against absolute loss",
        Residuals "residuals" "Are the residuals Gaussian?",
        Leverage "leverage" "Leverage",
        Sums "sums" "Why Gaussian?",
        Table "table" "Table",
        Columns "columns" "Columns and inputs",
        Export "export" "Export",
    }
}

impl Tab {
    pub fn panels(self) -> &'static [Panel] {
        let starts = [
            Panel::Errors,
            Panel::Weights,
            Panel::Matrices,
            Panel::Line,
            Panel::Likelihood,
            Panel::Table,
        ];
        let end = starts
            .get(self as usize + 1)
            .map_or(Panel::ALL.len(), |&next| next as usize);
        &Panel::ALL[starts[self as usize] as usize..end]
    }
}

impl Panel {
    pub fn tab(self) -> Tab {
        Tab::ALL
            .iter()
            .copied()
            .find(|tab| tab.panels().contains(&self))
            .unwrap_or(Tab::Data)
    }
}

/// A set of [`Part`]s, one bit each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts(pub u16);

impl Parts {
    pub fn contains(self, part: Part) -> bool {
        self.0 >> part as u16 & 1 == 1
    }
}
