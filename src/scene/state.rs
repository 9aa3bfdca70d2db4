//! Everything that the lab shows, as one plain value.

use super::choices::{Knob, Look, Method, Panel, Parts, Validation};
use super::window::Window;
use crate::data::dataset::{Dataset, Origin, Sample};
use crate::data::edits::Row;
use crate::data::recipe::Noise;
use crate::data::sketch::Sketch;
use crate::regression::basis::Units;
use crate::regression::{Loss, Settings, Span};
use std::sync::Arc;

/// An earlier fit, kept as what it takes to make it again.
#[derive(Clone, PartialEq)]
pub struct Pin {
    pub data: Dataset,
    pub settings: Settings,
}

macro_rules! scene {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $default:expr,)*) => {
        /// `keys` gives each setting's name in links, its range and its label.
        #[derive(Clone, PartialEq)]
        pub struct Scene { $($(#[$doc])* pub $field: $type,)* }

        impl Default for Scene {
            fn default() -> Scene {
                Scene { $($field: $default,)* }
            }
        }
    };
}

scene! {
    data: Dataset = Dataset::new(Origin::Generated),
    settings: Settings = Settings::DEFAULT,
    /// Unless set, fitted to the data.
    window: Option<Window> = None,
    /// Neither an undo step nor part of a link.
    selected: Option<Row> = None,
    pins: Vec<Pin> = Vec::new(),
    panel: Panel = Panel::Errors,

    show_basis: bool = true,
    show_lwr: bool = true,
    show_residuals: bool = true,
    show_truth: bool = false,
    show_test: bool = true,
    show_confidence: bool = false,
    show_prediction: bool = false,
    show_outside: bool = false,
    show_probe: bool = false,
    /// Unless set, the middle of the domain.
    probe: Option<f64> = None,
    /// Whether a drag on the plot draws the true curve.
    drawing: bool = false,

    /// Unless set, the main setting of the model in focus.
    sweep: Option<Knob> = None,
    validation: Validation = Validation::LeaveOneOut,
    folds: usize = 5,
    /// The fold shown on the plot, from 1; 0 for none.
    fold: usize = 0,
    df_axis: bool = false,
    guess: Option<Sketch> = None,
    guess_revealed: bool = false,

    /// The position of the selected weight.
    weight: Option<usize> = None,
    /// How far the selected weight has been moved by hand.
    nudge: f64 = 0.0,
    discarded: bool = false,
    units: Units = Units::Raw,
    show_inverse: bool = false,
    method: Method = Method::Calculus,
    step: usize = 1,

    /// The student's own intercept and slope. Unless set, level through the mean.
    line: Option<[f64; 2]> = None,
    show_best: bool = false,
    show_perpendicular: bool = false,
    landscape: Loss = Loss::Squared,
    descent_steps: usize = 0,
    rate: f64 = 0.3,
    scaled: bool = true,

    density: Noise = Noise::Gaussian,
    /// The assumed σ. Unless set, the most likely one.
    sigma: Option<f64> = None,
    disturbances: usize = 1,

    look: Look = Look::Observed,
    /// The input that a slice runs along, from 1.
    along: usize = 1,
    /// Where a slice holds each input. Unless set, at its mean.
    held: Vec<Option<f64>> = Vec::new(),
    /// The yaw and pitch of the surface, in radians.
    turn: [f64; 2] = [0.6, 0.35],

    title: String = String::new(),
    locked: bool = false,
    hide_fit: bool = false,
    hide_scores: bool = false,
    hidden: Parts = Parts(0),
    /// A sequence. While it is not empty, this scene is the live state of the one at `slide`, from 1.
    slides: Vec<Arc<Scene>> = Vec::new(),
    slide: usize = 1,
    /// The name of the open lesson, or empty.
    lesson: String = String::new(),
    lesson_step: usize = 1,
    /// The scene to come back to from a lesson or the lecture.
    own: Option<Arc<Scene>> = None,
}

impl Scene {
    pub fn has_several_inputs(&self) -> bool {
        self.data.inputs.len() > 1
    }

    pub fn domain(&self, sample: &Sample) -> Span {
        self.settings
            .domain
            .unwrap_or_else(|| Span::of(sample.training.input(0)))
    }

    pub fn window(&self, sample: &Sample) -> Window {
        self.window.unwrap_or_else(|| self.fitted_window(sample))
    }

    /// Around the points and, for generated data, wherever another sample is likely to fall.
    pub fn fitted_window(&self, sample: &Sample) -> Window {
        let mut x = sample.training.input(0).to_vec();
        let mut y = sample.training.y.clone();
        // Fresh test points are left out, so that asking for them does not move the axes.
        x.extend(&sample.test.input(0)[..sample.test_rows.len()]);
        y.extend(&sample.test.y[..sample.test_rows.len()]);
        if let Some(recipe) = self.data.generator() {
            let truth = Span::of(&recipe.truth(&Span::UNIT.grid(41)));
            x.extend([0.0, 1.0]);
            y.extend([
                truth.low - 2.0 * recipe.noise,
                truth.high + 2.0 * recipe.noise,
            ]);
        }
        Window::around(Span::of(&x), Span::of(&y))
    }

    /// Whether the student is still sketching a guess.
    pub fn is_guessing(&self) -> bool {
        self.panel == Panel::Guess && !self.guess_revealed && !self.has_several_inputs()
    }

    pub fn is_discarded(&self) -> bool {
        self.panel == Panel::Discard && self.discarded && !self.has_several_inputs()
    }

    /// Whether the fitted curves, and whatever would give them away, are being kept back.
    pub fn conceals_fit(&self) -> bool {
        self.hide_fit || self.is_guessing()
    }

    pub fn conceals_scores(&self) -> bool {
        self.hide_scores || self.is_guessing()
    }

    /// This scene alone, as a sequence holds it.
    pub fn as_slide(&self) -> Scene {
        Scene {
            slides: Vec::new(),
            slide: 1,
            lesson: String::new(),
            lesson_step: 1,
            own: None,
            selected: None,
            ..self.clone()
        }
    }

    /// Every data set in the scene, its pins and the scenes that it holds.
    pub fn datasets(&self) -> Vec<&Dataset> {
        let mut all = vec![&self.data];
        all.extend(self.pins.iter().map(|pin| &pin.data));
        self.slides
            .iter()
            .chain(&self.own)
            .for_each(|inner| all.extend(inner.datasets()));
        all
    }
}
