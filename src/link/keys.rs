//! The name in links of each setting. Stored links depend on every one.

use super::pairs::decode;
use super::problem::Problem;
use super::value::{Expected, Value};
use crate::scene::{Action, Scene, Setting, settings};

/// A setting of any type, as text.
trait Field: Sync {
    fn label(&self) -> &'static str;
    fn read(&self, text: &str) -> Result<Action, Expected>;
    fn write(&self, scene: &Scene) -> String;
    fn differs(&self, scene: &Scene, other: &Scene) -> bool;
}

impl<T: Value + PartialEq> Field for Setting<T> {
    fn label(&self) -> &'static str {
        self.label
    }

    fn read(&self, text: &str) -> Result<Action, Expected> {
        T::parse(text, self.range).map(|value| self.set(value))
    }

    fn write(&self, scene: &Scene) -> String {
        self.get(scene).text()
    }

    fn differs(&self, scene: &Scene, other: &Scene) -> bool {
        self.get(scene) != self.get(other)
    }
}

pub struct Key {
    pub name: &'static str,
    field: &'static dyn Field,
}

impl Key {
    pub fn named(name: &str) -> Option<&'static Key> {
        KEYS.iter().find(|key| key.name == name)
    }

    /// Whether this is the key of `setting`.
    pub fn is<T>(&self, setting: &Setting<T>) -> bool {
        std::ptr::addr_eq(self.field, setting)
    }

    /// The value in `scene`, as a link has it before percent-encoding.
    pub fn text(&self, scene: &Scene) -> String {
        self.field.write(scene)
    }

    pub(super) fn differs(&self, scene: &Scene, other: &Scene) -> bool {
        self.field.differs(scene, other)
    }

    /// The action that sets it to a percent-encoded value.
    pub(super) fn read(&self, encoded: &str) -> Result<Action, Problem> {
        let text = decode(encoded);
        let problem = |expected| Problem::bad_value(self.name, self.field.label(), expected, &text);
        self.field.read(&text).map_err(problem)
    }
}

/// The key of `setting`, which is also the `name` of its control on the page.
pub fn name_of<T>(setting: &Setting<T>) -> &'static str {
    let key = KEYS.iter().find(|key| key.is(setting));
    key.map_or("", |key| key.name)
}

const fn key(name: &'static str, field: &'static dyn Field) -> Key {
    Key { name, field }
}

/// In the order in which they are written.
pub static KEYS: &[Key] = &[
    key("model", &settings::MODEL),
    key("domain", &settings::DOMAIN),
    key("basis", &settings::BASIS),
    key("degree", &settings::DEGREE),
    key("order", &settings::ORDER),
    key("natural", &settings::NATURAL),
    key("centres", &settings::CENTRES),
    key("count", &settings::COUNT),
    key("width", &settings::WIDTH),
    key("terms", &settings::TERMS),
    key("formula", &settings::FORMULA),
    key("start", &settings::START),
    key("products", &settings::PRODUCTS),
    key("own_slopes", &settings::OWN_SLOPES),
    key("intercept", &settings::INTERCEPT),
    key("ridge", &settings::RIDGE),
    key("lasso", &settings::LASSO),
    key("penalise", &settings::PENALISED),
    key("loss", &settings::LOSS),
    key("tau", &settings::TAU),
    key("k", &settings::NEIGHBOURS),
    key("local", &settings::LOCAL),
    key("curve", &settings::CURVE),
    key("drawn", &settings::DRAWN),
    key("n", &settings::POINT_COUNT),
    key("noise", &settings::NOISE),
    key("noise_shape", &settings::NOISE_SHAPE),
    key("outliers", &settings::OUTLIERS),
    key("spacing", &settings::SPACING),
    key("seed", &settings::SEED),
    key("transform", &settings::TRANSFORMS),
    key("cells", &settings::CELLS),
    key("text_cells", &settings::TEXTS),
    key("categories", &settings::CATEGORIES),
    key("label", &settings::LABEL),
    key("removed", &settings::REMOVED),
    key("excluded", &settings::EXCLUDED),
    key("fresh", &settings::FRESH_TEST),
    key("validation_fresh", &settings::FRESH_VALIDATION),
    key("test_share", &settings::TEST_SHARE),
    key("validation_share", &settings::VALIDATION_SHARE),
    key("split_seed", &settings::SPLIT_SEED),
    key("marked", &settings::TEST_FLIPPED),
    key("validation_marked", &settings::VALIDATION_FLIPPED),
    key("training_rows", &settings::TRAINING_ROWS),
    key("validation_rows", &settings::VALIDATION_ROWS),
    key("test_rows", &settings::TEST_ROWS),
    key("view", &settings::WINDOW),
    key("panel", &settings::PANEL),
    key("show_basis", &settings::SHOW_BASIS),
    key("show_lwr", &settings::SHOW_LWR),
    key("show_residuals", &settings::SHOW_RESIDUALS),
    key("show_truth", &settings::SHOW_TRUTH),
    key("show_test", &settings::SHOW_TEST),
    key("show_confidence", &settings::SHOW_CONFIDENCE),
    key("show_prediction", &settings::SHOW_PREDICTION),
    key("show_outside", &settings::SHOW_OUTSIDE),
    key("show_probe", &settings::SHOW_PROBE),
    key("error", &settings::ERROR_MEASURE),
    key("drawing", &settings::DRAWING),
    key("click_adds", &settings::CLICK_ADDS),
    key("original_scale", &settings::ORIGINAL_SCALE),
    key("look", &settings::PROJECTION),
    key("along", &settings::ALONG),
    key("held", &settings::HELD),
    key("held_levels", &settings::HELD_LEVELS),
    key("turn", &settings::TURN),
    key("title", &settings::TITLE),
    key("locked", &settings::LOCKED),
    key("hide_fit", &settings::HIDE_FIT),
    key("hide_scores", &settings::HIDE_SCORES),
    key("hide", &settings::HIDDEN_PARTS),
    key("probe", &settings::PROBE),
    key("sweep", &settings::SWEEP),
    key("validation", &settings::CHECK_AGAINST),
    key("folds", &settings::FOLDS),
    key("fold", &settings::FOLD),
    key("df_axis", &settings::DF_AXIS),
    key("new_x", &settings::NEW_X),
    key("guess", &settings::GUESS),
    key("guess_revealed", &settings::GUESS_REVEALED),
    key("guess_placing", &settings::GUESS_PLACING),
    key("weight", &settings::WEIGHT),
    key("nudge", &settings::NUDGE),
    key("nudge_x", &settings::NUDGE_IN_X),
    key("discarded", &settings::DISCARDED),
    key("paths", &settings::PATHS),
    key("units", &settings::UNITS),
    key("show_inverse", &settings::SHOW_INVERSE),
    key("method", &settings::METHOD),
    key("step", &settings::DERIVATION_STEP),
    key("line", &settings::LINE),
    key("show_best", &settings::SHOW_BEST),
    key("show_perpendicular", &settings::SHOW_PERPENDICULAR),
    key("landscape", &settings::LANDSCAPE),
    key("centred", &settings::CENTRED),
    key("descent_steps", &settings::DESCENT_STEPS),
    key("rate", &settings::RATE),
    key("scaled", &settings::SCALED),
    key("density", &settings::DENSITY),
    key("sigma", &settings::SIGMA),
    key("distribution", &settings::DISTRIBUTION),
    key("loss_step", &settings::LOSS_STEP),
    key("prior_sd", &settings::PRIOR_SD),
    key("noise_sd", &settings::NOISE_SD),
    key("entered", &settings::ENTERED),
    key("prior_intercept", &settings::PRIOR_INTERCEPT),
    key("disturbances", &settings::DISTURBANCES),
    key("samples", &settings::SAMPLES),
];
