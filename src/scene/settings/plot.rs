//! The settings of the main plot, and of a scene for the classroom.

use super::setting::{FAR, Setting};
use crate::data::categories::LevelId;
use crate::limits;
use crate::regression::Span;
use crate::scene::action::{Look, Work};
use crate::scene::plot::{ErrorMeasure, Layer, Part, Projection, Turn};
use crate::scene::window::Window;
use enumset::EnumSet;

pub static WINDOW: Setting<Option<Window>> = Setting::new(
    "View",
    |scene| scene.plot.window,
    |value| Look::Window(value).into(),
)
.within(FAR);

pub static SHOW_BASIS: Setting<bool> = Setting::new(
    "Basis fit",
    |scene| scene.plot.shows(Layer::BasisFit),
    |on| Look::Layer(Layer::BasisFit, on).into(),
);

pub static SHOW_LWR: Setting<bool> = Setting::new(
    "Local model",
    |scene| scene.plot.shows(Layer::LocalFit),
    |on| Look::Layer(Layer::LocalFit, on).into(),
);

pub static SHOW_RESIDUALS: Setting<bool> = Setting::new(
    "Residuals",
    |scene| scene.plot.shows(Layer::Residuals),
    |on| Look::Layer(Layer::Residuals, on).into(),
);

pub static SHOW_TRUTH: Setting<bool> = Setting::new(
    "True curve",
    |scene| scene.plot.shows(Layer::TrueCurve),
    |on| Look::Layer(Layer::TrueCurve, on).into(),
);

pub static SHOW_TEST: Setting<bool> = Setting::new(
    "Reveal test points",
    |scene| scene.plot.shows(Layer::TestPoints),
    |on| Look::Layer(Layer::TestPoints, on).into(),
);

pub static SHOW_CONFIDENCE: Setting<bool> = Setting::new(
    "95% confidence band",
    |scene| scene.plot.shows(Layer::ConfidenceBand),
    |on| Look::Layer(Layer::ConfidenceBand, on).into(),
);

pub static SHOW_PREDICTION: Setting<bool> = Setting::new(
    "95% prediction band",
    |scene| scene.plot.shows(Layer::PredictionBand),
    |on| Look::Layer(Layer::PredictionBand, on).into(),
);

pub static SHOW_OUTSIDE: Setting<bool> = Setting::new(
    "Shade outside the data",
    |scene| scene.plot.shows(Layer::OutsideData),
    |on| Look::Layer(Layer::OutsideData, on).into(),
);

pub static SHOW_PROBE: Setting<bool> = Setting::new(
    "Probe",
    |scene| scene.plot.shows(Layer::Probe),
    |on| Look::Layer(Layer::Probe, on).into(),
);

pub static ERROR_MEASURE: Setting<ErrorMeasure> = Setting::new(
    "Error measure",
    |scene| scene.plot.error_measure,
    |value| Look::ErrorMeasure(value).into(),
);

pub static DRAWING: Setting<bool> = Setting::new(
    "Draw the true curve",
    |scene| scene.plot.drawing,
    |on| Look::Drawing(on).into(),
);

pub static CLICK_ADDS: Setting<bool> = Setting::new(
    "Add points by clicking",
    |scene| scene.plot.click_adds,
    |on| Look::ClickAdds(on).into(),
);

pub static ORIGINAL_SCALE: Setting<bool> = Setting::new(
    "Original scale",
    |scene| scene.plot.original_scale,
    |on| Look::OriginalScale(on).into(),
);

pub static PROJECTION: Setting<Projection> = Setting::new(
    "Main plot",
    |scene| scene.plot.projection,
    |value| Look::Projection(value).into(),
);

pub static ALONG: Setting<usize> = Setting::new(
    "Slice along",
    |scene| scene.plot.along,
    |value| Look::Along(value).into(),
)
.between(1, limits::INPUTS);

pub static HELD: Setting<Vec<Option<f64>>> = Setting::new(
    "Held values",
    |scene| scene.plot.held.clone(),
    |value| Look::Held(value).into(),
);

pub static HELD_LEVELS: Setting<Vec<Option<LevelId>>> = Setting::new(
    "Held levels",
    |scene| scene.plot.held_levels.clone(),
    |value| Look::HeldLevels(value).into(),
);

pub static TURN: Setting<Turn> = Setting::new(
    "Yaw, pitch",
    |scene| scene.plot.turn,
    |value| Look::Turn(value).into(),
)
.within(Span::new(-7.0, 7.0));

pub static TITLE: Setting<String> = Setting::new(
    "Title",
    |scene| scene.title.clone(),
    |value| Work::Title(value).into(),
)
.between(0, limits::TITLE_CHARACTERS);

pub static LOCKED: Setting<bool> = Setting::new(
    "Lock the data",
    |scene| scene.locked,
    |on| Work::Lock(on).into(),
);

pub static HIDE_FIT: Setting<bool> = Setting::new(
    "Hide the fit",
    |scene| scene.plot.hide_fit,
    |on| Look::HideFit(on).into(),
);

pub static HIDE_SCORES: Setting<bool> = Setting::new(
    "Hide the scores",
    |scene| scene.plot.hide_scores,
    |on| Look::HideScores(on).into(),
);

pub static HIDDEN_PARTS: Setting<EnumSet<Part>> = Setting::new(
    "Hide in the link",
    |scene| scene.hidden,
    |value| Work::Hide(value).into(),
);
