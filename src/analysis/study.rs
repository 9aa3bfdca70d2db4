//! A scene together with its points and fits: what every view starts from.

use super::cache::{Cache, Fitted};
use super::precision::Precision;
use crate::data::sample::Sample;
use crate::pace;
use crate::regression::vector::sorted;
use crate::regression::{BasisModel, Model, ModelKind, Points, Span, deviation};
use crate::scene::{ModelSettings, Pen, Plane, Scene, Window};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;

/// Samples of a curve across the plot.
const CURVE_SAMPLES: usize = 600;
/// Up to this many points, a curve is also sampled at each point's x.
const THROUGH_POINTS: usize = 400;
/// Slices of work between two interim results: about a tenth of a second.
const ROUND: usize = 400;

pub struct Study {
    pub scene: Arc<Scene>,
    pub sample: Rc<Sample>,
    pub domain: Span,
    /// What the main plot shows, in the units of the fits.
    pub window: Window,
    /// The scene's settings with the domain made explicit, so that refits on other points keep it.
    pub settings: ModelSettings,
    /// Where to sample a curve for the main plot.
    pub grid: Vec<f64>,
    pub cache: Rc<Cache>,
    /// Whether the points are being dragged, so that a nonlinear fit may follow the last one.
    pub is_provisional: bool,
    precision: OnceCell<Precision>,
    round_start: Cell<usize>,
    round_length: usize,
    /// Whether this round has begun a unit of long work.
    has_advanced: Cell<bool>,
    /// How far the view's long work has come, if it was cut short.
    unfinished: Cell<Option<f64>>,
}

impl Study {
    pub fn new(scene: Arc<Scene>, cache: Rc<Cache>) -> Study {
        let sample = cache.sample(&scene.data);
        let domain = scene.domain(&sample);
        let window = scene.window(&sample);
        let settings = ModelSettings {
            domain: (!scene.has_several_inputs()).then_some(domain),
            ..scene.model_settings()
        };
        let mut grid = window.x.grid(CURVE_SAMPLES);
        let x = sample.training.points.input(0);
        if x.len() <= THROUGH_POINTS {
            grid.extend(x.iter().filter(|&&x| window.x.contains(x)));
            grid = sorted(&grid);
        }
        if let Some(spline) = settings.basis_model().basis.spline() {
            grid.extend(window.x.either_side_of(&spline.knots_on(domain)));
            grid = sorted(&grid);
        }
        let round_start = Cell::new(pace::slices());
        let unfinished = Cell::new(None);
        Study {
            scene,
            sample,
            domain,
            window,
            settings,
            grid,
            cache,
            is_provisional: false,
            precision: OnceCell::new(),
            round_start,
            round_length: ROUND,
            has_advanced: Cell::new(false),
            unfinished,
        }
    }

    pub fn points(&self) -> &Points {
        &self.sample.training.points
    }

    pub fn focus(&self) -> ModelKind {
        self.settings.focus
    }

    /// The model in focus.
    pub fn model(&self) -> Model {
        self.settings.model(self.focus())
    }

    pub fn basis_model(&self) -> BasisModel {
        self.settings.basis_model()
    }

    pub async fn fit(&self, kind: ModelKind) -> Fitted {
        self.fit_with(self.settings.model(kind)).await
    }

    /// The training points under another model, on the same domain.
    pub async fn fit_with(&self, mut model: Model) -> Fitted {
        match &mut model {
            Model::Basis(model) => model.domain = self.settings.domain,
            Model::Local(model) => model.domain = self.settings.domain,
        }
        if model.is_nonlinear() {
            return Box::pin(self.cache.nonlinear_fit(
                &self.scene.data,
                model,
                self.is_provisional,
            ))
            .await;
        }
        Box::pin(self.cache.fit(&self.scene.data, model)).await
    }

    pub fn plane(&self) -> Plane {
        self.scene.plane(&self.sample)
    }

    pub fn pen(&self) -> Option<Pen> {
        self.scene.pen(&self.sample)
    }

    pub fn probe(&self) -> f64 {
        self.scene.views.probe.unwrap_or(self.domain.middle())
    }

    /// The position of the selected point among the training points.
    pub fn selected(&self) -> Option<usize> {
        self.sample.training.position(self.scene.plot.selected?)
    }

    /// The standard deviation of the training y, or a stand-in if they are all equal.
    pub fn y_scale(&self) -> f64 {
        Some(deviation(&self.points().y))
            .filter(|&sd| sd > 0.0)
            .unwrap_or(self.window.y.length() / 4.0)
    }

    /// Of residuals and errors. Every view shows what it hides as 0.
    pub fn precision(&self) -> Precision {
        *self
            .precision
            .get_or_init(|| Precision::of_residuals(self.points()))
    }

    /// The same study, as one frame of a drag. It must be followed by one with a new cache.
    pub fn provisional(self) -> Study {
        Study {
            is_provisional: self.basis_model().is_nonlinear(),
            ..self
        }
    }

    /// The same study, with another number of slices to a round.
    pub fn with_rounds_of(self, slices: usize) -> Study {
        Study {
            round_length: slices,
            ..self
        }
    }

    /// Asked before each unit of long work, of which `done` of `total` are finished: whether to stop
    /// for now, so that the view can show what there is. A round's first unit always goes ahead,
    /// however much was spent before it, so every round makes progress.
    pub(super) fn should_show(&self, done: usize, total: usize) -> bool {
        let has_advanced = self.has_advanced.replace(true);
        let spent = pace::slices().wrapping_sub(self.round_start.get());
        let due = has_advanced && spent >= self.round_length;
        if due && self.unfinished.get().is_none() {
            self.unfinished.set(Some(done as f64 / total as f64));
        }
        due
    }

    /// Whether long work was cut short in this round.
    pub fn is_interim(&self) -> bool {
        self.unfinished.get().is_some()
    }

    /// Repeats `work`, which may stop early with an interim result, until it is complete.
    pub async fn complete<T>(&self, work: impl AsyncFn() -> T) -> T {
        loop {
            let result = work().await;
            if self.next_round().is_none() {
                return result;
            }
        }
    }

    /// Starts another round of long work. Returns the progress of the last one, if it was cut short.
    pub fn next_round(&self) -> Option<f64> {
        self.round_start.set(pace::slices());
        self.has_advanced.set(false);
        self.unfinished.take()
    }
}
