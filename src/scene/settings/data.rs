//! The settings of the generator, of edits and of roles.

use super::setting::Setting;
use crate::data::categories::Category;
use crate::data::edits::{EditedCell, EditedText};
use crate::data::recipe::{Curve, Noise, Recipe, Spacing};
use crate::data::roles::{Role, Unseen};
use crate::data::rows::RowSet;
use crate::data::sketch::Sketch;
use crate::data::transform::Transforms;
use crate::limits;
use crate::regression::Span;
use crate::scene::action::{DataEdit, RecipeEdit, SplitEdit};
use crate::scene::apply::DRAWN_HEIGHTS;
use crate::scene::state::Scene;
use std::sync::Arc;

/// Data that is not generated shows the defaults.
fn recipe(scene: &Scene) -> &Recipe {
    scene.data.recipe().unwrap_or(&Recipe::DEFAULT)
}

pub static CURVE: Setting<Curve> = Setting::new(
    "True curve",
    |scene| recipe(scene).curve,
    |value| RecipeEdit::Curve(value).into(),
);

pub static DRAWN: Setting<Option<Sketch>> = Setting::new(
    "Drawn curve",
    |scene| recipe(scene).drawn.clone(),
    |value| RecipeEdit::Drawn(value).into(),
)
.within(DRAWN_HEIGHTS);

pub static POINT_COUNT: Setting<usize> = Setting::new(
    "Points N",
    |scene| recipe(scene).count,
    |value| RecipeEdit::Count(value).into(),
)
.between(1, limits::ROWS);

pub static NOISE: Setting<f64> = Setting::new(
    "Noise σ",
    |scene| recipe(scene).noise,
    |value| RecipeEdit::Noise(value).into(),
)
.between(0, 100);

pub static NOISE_SHAPE: Setting<Noise> = Setting::new(
    "Noise shape",
    |scene| recipe(scene).shape,
    |value| RecipeEdit::Shape(value).into(),
);

pub static OUTLIERS: Setting<f64> = Setting::new(
    "Share of outliers",
    |scene| recipe(scene).outliers,
    |value| RecipeEdit::Outliers(value).into(),
)
.within(Span::new(0.0, 0.5));

pub static SPACING: Setting<Spacing> = Setting::new(
    "Spacing",
    |scene| recipe(scene).spacing,
    |value| RecipeEdit::Spacing(value).into(),
);

pub static SEED: Setting<usize> = Setting::new(
    "Seed",
    |scene| recipe(scene).seed,
    |value| RecipeEdit::Seed(value).into(),
)
.between(0, limits::SEED);

pub static TRANSFORMS: Setting<Transforms> = Setting::new(
    "Transformed columns",
    |scene| scene.data.transforms.clone(),
    |value| DataEdit::Transforms(value).into(),
)
.between(1, limits::COLUMNS);

pub static CELLS: Setting<Arc<Vec<EditedCell>>> = Setting::new(
    "Edited cells",
    |scene| scene.data.edits.cells.clone(),
    |value| DataEdit::Cells(value).into(),
);

pub static TEXTS: Setting<Arc<Vec<EditedText>>> = Setting::new(
    "Edited texts",
    |scene| scene.data.edits.texts.clone(),
    |value| DataEdit::Texts(value).into(),
);

pub static CATEGORIES: Setting<Vec<Category>> = Setting::new(
    "Categories",
    |scene| scene.data.categories.clone(),
    |value| DataEdit::Categories(value).into(),
);

/// The column's number, from 1.
pub static LABEL: Setting<Option<usize>> = Setting::new(
    "Label the points",
    |scene| scene.data.label.map(|column| column + 1),
    |number: Option<usize>| DataEdit::Label(number.map(|number| number - 1)).into(),
)
.within(Span::new(1.0, limits::COLUMNS as f64));

pub static REMOVED: Setting<RowSet> = Setting::new(
    "Removed rows",
    |scene| scene.data.edits.removed.clone(),
    |value| DataEdit::Removed(value).into(),
);

pub static EXCLUDED: Setting<RowSet> = Setting::new(
    "Excluded rows",
    |scene| scene.data.edits.excluded.clone(),
    |value| DataEdit::Excluded(value).into(),
);

pub static FRESH_TEST: Setting<usize> = Setting::new(
    "Fresh test points",
    |scene| scene.data.roles.test.fresh,
    |value| SplitEdit::Fresh(Unseen::Test, value).into(),
)
.between(0, limits::FRESH_POINTS);

pub static FRESH_VALIDATION: Setting<usize> = Setting::new(
    "Fresh validation points",
    |scene| scene.data.roles.validation.fresh,
    |value| SplitEdit::Fresh(Unseen::Validation, value).into(),
)
.between(0, limits::FRESH_POINTS);

pub static TEST_SHARE: Setting<f64> = Setting::new(
    "Share held out",
    |scene| scene.data.roles.test.share,
    |value| SplitEdit::Share(Unseen::Test, value).into(),
)
.within(Span::new(0.0, limits::HELD_OUT_SHARE));

pub static VALIDATION_SHARE: Setting<f64> = Setting::new(
    "Share for validation",
    |scene| scene.data.roles.validation.share,
    |value| SplitEdit::Share(Unseen::Validation, value).into(),
)
.within(Span::new(0.0, limits::HELD_OUT_SHARE));

pub static SPLIT_SEED: Setting<usize> = Setting::new(
    "Seed of the split",
    |scene| scene.data.roles.seed,
    |value| SplitEdit::Seed(value).into(),
)
.between(0, limits::SEED);

pub static TEST_FLIPPED: Setting<RowSet> = Setting::new(
    "Marked rows",
    |scene| scene.data.roles.test.flipped.clone(),
    |value| SplitEdit::Flipped(Unseen::Test, value).into(),
);

pub static VALIDATION_FLIPPED: Setting<RowSet> = Setting::new(
    "Rows marked for validation",
    |scene| scene.data.roles.validation.flipped.clone(),
    |value| SplitEdit::Flipped(Unseen::Validation, value).into(),
);

pub static TRAINING_ROWS: Setting<RowSet> = Setting::new(
    "Training rows",
    |scene| scene.data.roles.training_by_hand.clone(),
    |value| SplitEdit::ByHand(Role::Training, value).into(),
);

pub static VALIDATION_ROWS: Setting<RowSet> = Setting::new(
    "Validation rows",
    |scene| scene.data.roles.validation.by_hand.clone(),
    |value| SplitEdit::ByHand(Role::Validation, value).into(),
);

pub static TEST_ROWS: Setting<RowSet> = Setting::new(
    "Test rows",
    |scene| scene.data.roles.test.by_hand.clone(),
    |value| SplitEdit::ByHand(Role::Test, value).into(),
);
