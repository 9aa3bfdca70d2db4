//! What each view declares about itself.

use crate::analysis::Study;
use crate::plot::Chart;
use crate::scene::Action;
use crate::views::report::{Obstacle, Report};
use std::pin::Pin;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Tab {
    Overfitting,
    Model,
    Algebra,
    Loss,
    Noise,
    Data,
}

impl Tab {
    pub fn label(self) -> &'static str {
        match self {
            Tab::Overfitting => "Overfitting",
            Tab::Model => "Model",
            Tab::Algebra => "Algebra",
            Tab::Loss => "Loss",
            Tab::Noise => "Noise",
            Tab::Data => "Data",
        }
    }
}

/// Something that a scene must have before a view can show anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    OneInput,
    /// At least this many training points.
    Points(usize),
    /// Neither the fit nor its scores are hidden.
    Revealed,
    /// The model in focus can be fitted, and is revealed.
    Fit,
    /// As [`Need::Fit`], of a basis model with at least one weight.
    BasisFit,
    /// ŷ is Φw and nothing more: the basis model is no formula with a part that has no weight.
    NoOffset,
    /// As [`Need::BasisFit`], under squared loss with no penalty.
    LeastSquares,
}

/// What a view has added to its report before an obstacle stays there.
pub type Shown = Result<(), Obstacle>;

/// A view at work on its report.
type Showing<'a> = Pin<Box<dyn Future<Output = Shown> + 'a>>;

/// Where a view makes its point, which decides how the screen is shared out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// On the main plot, which keeps its room on a phone too.
    MainPlot,
    /// In the inspector, and it fits the usual column.
    Column,
    /// In the inspector, which takes half the stage.
    HalfStage,
}

/// The control of a model's card that a view is there to be watched under. A phone has no room for
/// the cards beside a view, and shows this one control with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    /// The view's own controls are enough.
    Own,
    /// The same, and they drive the main plot, so they stay ahead of its figures.
    OwnFirst,
    /// The degree, count or τ of the model in focus.
    MainKnob,
    /// The knob along its chart's axis.
    SweptKnob,
    /// τ or k.
    LocalKnob,
}

/// A view's picture in the gallery. An action turns the opening scene into the one pictured.
#[derive(Clone, Copy)]
pub enum Picture {
    LeadingFigure(fn() -> Action),
    MainPlot(fn() -> Action),
    /// For a view that is all text.
    Emblem(fn() -> Chart),
}

pub struct View {
    pub tab: Tab,
    /// The textbooks' name, where they have one.
    pub title: &'static str,
    pub subtitle: &'static str,
    /// What else a student may search for.
    pub keywords: &'static str,
    pub subject: Subject,
    pub driver: Driver,
    pub picture: Picture,
    /// Checked in this order, before `show` runs.
    pub needs: &'static [Need],
    pub show: for<'a> fn(&'a Study, &'a mut Report) -> Showing<'a>,
}
