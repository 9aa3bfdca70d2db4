//! What each view declares about itself.

use crate::analysis::Study;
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
    /// As [`Need::BasisFit`], under squared loss with no penalty.
    LeastSquares,
}

/// What a view has added to its report before an obstacle stays there.
pub type Shown = Result<(), Obstacle>;

/// A view at work on its report.
type Showing<'a> = Pin<Box<dyn Future<Output = Shown> + 'a>>;

pub struct View {
    pub tab: Tab,
    pub title: &'static str,
    /// Checked in this order, before `show` runs.
    pub needs: &'static [Need],
    pub show: for<'a> fn(&'a Study, &'a mut Report) -> Showing<'a>,
}
