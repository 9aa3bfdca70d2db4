//! The settings of the inspector's views.

use super::setting::{FAR, POSITIVE, Setting};
use crate::data::recipe::Noise;
use crate::data::sketch::Sketch;
use crate::limits;
use crate::regression::Loss;
use crate::regression::basis::Units;
use crate::scene::action::Look;
use crate::scene::model::Knob;
use crate::scene::views::{CheckAgainst, Method, Panel, PathKind, StraightLine, ViewEdit};

pub static PANEL: Setting<Panel> = Setting::new(
    "Inspector view",
    |scene| scene.views.open,
    |value| Look::Open(value).into(),
);

pub static PROBE: Setting<Option<f64>> = Setting::new(
    "Query x",
    |scene| scene.views.probe,
    |value| ViewEdit::Probe(value).into(),
);

pub static SWEEP: Setting<Option<Knob>> = Setting::new(
    "Vary",
    |scene| scene.views.error_curve.knob,
    |value| ViewEdit::Sweep(value).into(),
);

pub static CHECK_AGAINST: Setting<Option<CheckAgainst>> = Setting::new(
    "Check against",
    |scene| scene.views.error_curve.against,
    |value| ViewEdit::CheckAgainst(value).into(),
);

pub static FOLDS: Setting<usize> = Setting::new(
    "Folds k",
    |scene| scene.views.error_curve.folds,
    |value| ViewEdit::Folds(value).into(),
)
.between(2, 20);

pub static FOLD: Setting<usize> = Setting::new(
    "Show fold",
    |scene| scene.views.error_curve.fold,
    |value| ViewEdit::Fold(value).into(),
)
.between(0, 20);

pub static DF_AXIS: Setting<bool> = Setting::new(
    "Compare by degrees of freedom",
    |scene| scene.views.error_curve.df_axis,
    |on| ViewEdit::DfAxis(on).into(),
);

pub static NEW_X: Setting<bool> = Setting::new(
    "New x in each sample",
    |scene| scene.views.new_x,
    |on| ViewEdit::NewX(on).into(),
);

pub static PATHS: Setting<Option<PathKind>> = Setting::new(
    "Paths",
    |scene| scene.views.paths,
    |kind| ViewEdit::Paths(kind).into(),
);

pub static GUESS: Setting<Option<Sketch>> = Setting::new(
    "Guess",
    |scene| scene.views.guess.sketch.clone(),
    |value| ViewEdit::Guess(value).into(),
)
.within(FAR);

pub static GUESS_REVEALED: Setting<bool> = Setting::new(
    "Reveal",
    |scene| scene.views.guess.revealed,
    |on| ViewEdit::GuessRevealed(on).into(),
);

pub static GUESS_PLACING: Setting<bool> = Setting::new(
    "Place points",
    |scene| scene.views.guess.placing,
    |on| ViewEdit::GuessPlacing(on).into(),
);

pub static WEIGHT: Setting<Option<usize>> = Setting::new(
    "Weight",
    |scene| scene.views.weights.selected,
    |value| Look::SelectWeight(value).into(),
)
.between(0, limits::WEIGHTS - 1);

pub static NUDGE: Setting<f64> = Setting::new(
    "Move it by",
    |scene| scene.views.weights.nudge,
    |value| ViewEdit::Nudge(value).into(),
);

pub static NUDGE_IN_X: Setting<f64> = Setting::new(
    "Move it in the units of x by",
    |scene| scene.views.weights.nudge_in_x,
    |value| ViewEdit::NudgeInX(value).into(),
);

pub static DISCARDED: Setting<bool> = Setting::new(
    "Discard the data",
    |scene| scene.views.discarded,
    |on| ViewEdit::Discarded(on).into(),
);

pub static UNITS: Setting<Units> = Setting::new(
    "Features",
    |scene| scene.views.matrices.units,
    |value| ViewEdit::Units(value).into(),
);

pub static SHOW_INVERSE: Setting<bool> = Setting::new(
    "Overlay the inverse formula",
    |scene| scene.views.matrices.show_inverse,
    |on| ViewEdit::ShowInverse(on).into(),
);

pub static METHOD: Setting<Method> = Setting::new(
    "Method",
    |scene| scene.views.derivation.method,
    |value| ViewEdit::Method(value).into(),
);

pub static DERIVATION_STEP: Setting<usize> = Setting::new(
    "Step",
    |scene| scene.views.derivation.step,
    |value| ViewEdit::DerivationStep(value).into(),
)
.between(1, 20);

pub static LINE: Setting<Option<StraightLine>> = Setting::new(
    "Intercept, slope",
    |scene| scene.views.line.mine,
    |value| ViewEdit::Line(value).into(),
);

pub static SHOW_BEST: Setting<bool> = Setting::new(
    "Show the best line",
    |scene| scene.views.line.show_best,
    |on| ViewEdit::ShowBest(on).into(),
);

pub static SHOW_PERPENDICULAR: Setting<bool> = Setting::new(
    "Show the perpendicular fit",
    |scene| scene.views.line.show_perpendicular,
    |on| ViewEdit::ShowPerpendicular(on).into(),
);

pub static LANDSCAPE: Setting<Loss> = Setting::new(
    "Loss",
    |scene| scene.views.line.landscape,
    |value| ViewEdit::Landscape(value).into(),
);

pub static CENTRED: Setting<bool> = Setting::new(
    "Centre x",
    |scene| scene.views.line.centred,
    |on| ViewEdit::Centred(on).into(),
);

pub static DESCENT_STEPS: Setting<usize> = Setting::new(
    "Steps",
    |scene| scene.views.descent.steps,
    |value| ViewEdit::DescentSteps(value).into(),
)
.between(0, limits::DESCENT_STEPS);

pub static RATE: Setting<f64> = Setting::new(
    "Learning rate",
    |scene| scene.views.descent.rate,
    |value| ViewEdit::Rate(value).into(),
)
.within(POSITIVE);

pub static SCALED: Setting<bool> = Setting::new(
    "Scale the features",
    |scene| scene.views.descent.scaled,
    |on| ViewEdit::Scaled(on).into(),
);

pub static DENSITY: Setting<Noise> = Setting::new(
    "Assumed noise",
    |scene| scene.views.likelihood.density,
    |value| ViewEdit::Density(value).into(),
);

pub static SIGMA: Setting<Option<f64>> = Setting::new(
    "Assumed σ",
    |scene| scene.views.likelihood.sigma,
    |value| ViewEdit::Sigma(value).into(),
)
.within(POSITIVE);

pub static DISTURBANCES: Setting<usize> = Setting::new(
    "Disturbances k",
    |scene| scene.views.disturbances,
    |value| ViewEdit::Disturbances(value).into(),
)
.between(1, 30);

pub static SAMPLES: Setting<usize> = Setting::new(
    "Samples",
    |scene| scene.views.samples,
    |value| ViewEdit::Samples(value).into(),
)
.between(20, 1000);
