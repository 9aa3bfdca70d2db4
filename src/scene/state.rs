//! One scene, as a plain value.

use super::action::Pen;
use super::model::ModelSettings;
use super::plot::{Layer, Part, PlotState, Projection};
use super::views::{Panel, ViewStates};
use super::window::Window;
use crate::data::dataset::Dataset;
use crate::data::recipe::Curve;
use crate::data::roles::Role;
use crate::data::sample::Sample;
use crate::regression::vector::extremes;
use crate::regression::{Model, Span};
use enumset::EnumSet;
use strum::VariantArray;

/// An earlier fit, kept as what it takes to make it again.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    /// It stays while other pins come and go.
    pub letter: char,
    pub data: Dataset,
    pub model: Model,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub data: Dataset,
    pub model: ModelSettings,
    pub plot: PlotState,
    pub views: ViewStates,
    pub pins: Vec<Pin>,
    pub title: String,
    pub locked: bool,
    pub hidden: EnumSet<Part>,
}

impl Default for Scene {
    fn default() -> Scene {
        Scene {
            data: Dataset::default(),
            model: ModelSettings::DEFAULT,
            plot: PlotState::default(),
            views: ViewStates::default(),
            pins: Vec::new(),
            title: String::new(),
            locked: false,
            hidden: EnumSet::empty(),
        }
    }
}

impl Scene {
    /// A guess needs this many points to be drawn through.
    pub const POINTS_FOR_A_GUESS: usize = 3;

    /// Whether the fit has more than one x. A category counts as an input.
    pub fn has_several_inputs(&self) -> bool {
        self.is_projected() || !self.data.categories.is_empty()
    }

    /// Whether the main plot is a [`Projection`], and not simply y against x.
    pub fn is_projected(&self) -> bool {
        self.data.inputs.len() > 1
    }

    /// The ways to plot several inputs. A surface needs exactly two, and no category.
    pub fn offered_projections(&self) -> Vec<Projection> {
        let has_surface = self.data.inputs.len() == 2 && self.data.categories.is_empty();
        let mut offered = Projection::VARIANTS.to_vec();
        offered.retain(|&projection| projection != Projection::Surface || has_surface);
        offered
    }

    /// The chosen projection, or a slice if that one is not on offer.
    pub fn projection(&self) -> Projection {
        if self.offered_projections().contains(&self.plot.projection) {
            self.plot.projection
        } else {
            Projection::Slice
        }
    }

    pub fn domain(&self, sample: &Sample) -> Span {
        let training = || Span::of(sample.training.points.input(0));
        self.model.domain.unwrap_or_else(training)
    }

    /// What the plot shows, in the units of the fits.
    pub fn window(&self, sample: &Sample) -> Window {
        let fitted = || self.fitted_window(sample);
        if self.is_on_original_scale() {
            return self.plane(sample).transformed(fitted());
        }
        self.plot.window.unwrap_or_else(fitted)
    }

    /// Around the rows and, for generated data, wherever another sample is likely to fall.
    pub fn fitted_window(&self, sample: &Sample) -> Window {
        let (x, y) = self.extremes(sample);
        Window::around(Span::of(&x), Span::of(&y))
    }

    /// The values of x and of y that a fitted window must hold.
    pub(super) fn extremes(&self, sample: &Sample) -> (Vec<f64>, Vec<f64>) {
        let mut x = Vec::new();
        let mut y = Vec::new();
        let parts = |&role: &Role| [sample.of(role), sample.excluded(role)];
        for part in Role::VARIANTS.iter().flat_map(parts) {
            // Fresh points are left out, so that asking for them does not move the axes.
            let count = part.rows.len();
            if count > 0 {
                x.extend(<[f64; 2]>::from(extremes(&part.points.input(0)[..count])));
                y.extend(<[f64; 2]>::from(extremes(&part.points.y[..count])));
            }
        }
        if let Some(recipe) = self.data.recipe() {
            let truth = Span::of(&recipe.truth(&Span::UNIT.grid(41)));
            let margin = 2.0 * recipe.noise;
            x.extend([0.0, 1.0]);
            y.extend([truth.low - margin, truth.high + margin]);
        }
        (x, y)
    }

    /// What a drag on the plot draws, if it does not move points.
    pub fn pen(&self, sample: &Sample) -> Option<Pen> {
        let recipe = self.data.recipe();
        if self.plot.drawing && recipe.is_some_and(|recipe| recipe.curve == Curve::Drawn) {
            return Some(Pen::Truth);
        }
        let has_points = sample.training.points.len() >= Scene::POINTS_FOR_A_GUESS;
        (self.is_guessing() && has_points && !self.views.guess.placing).then_some(Pen::Guess)
    }

    /// Whether the student has yet to reveal a guess.
    pub fn is_guessing(&self) -> bool {
        self.views.open == Panel::Guess && !self.views.guess.revealed && !self.has_several_inputs()
    }

    pub fn is_discarded(&self) -> bool {
        self.views.open == Panel::Discard && self.views.discarded && !self.has_several_inputs()
    }

    /// Whether the points, values and scores of `role` are being kept back.
    pub fn seals(&self, role: impl Into<Role>) -> bool {
        role.into() == Role::Test && !self.plot.shows(Layer::TestPoints)
    }

    /// Whether the fitted curves, and whatever would give them away, are being kept back.
    pub fn conceals_fit(&self) -> bool {
        self.plot.hide_fit || self.is_guessing()
    }

    pub fn conceals_scores(&self) -> bool {
        self.plot.hide_scores || self.is_guessing()
    }

    /// Its own data, and that of its pins.
    pub fn datasets(&self) -> impl Iterator<Item = &Dataset> {
        std::iter::once(&self.data).chain(self.pins.iter().map(|pin| &pin.data))
    }

    /// The first letter that no pin has.
    pub fn free_pin_letter(&self) -> char {
        let is_free = |letter: &char| self.pins.iter().all(|pin| pin.letter != *letter);
        ('A'..='Z').find(is_free).unwrap_or('A')
    }
}
