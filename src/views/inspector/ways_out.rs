//! Obstacles, and the buttons out of them that several views offer.

use crate::analysis::Study;
use crate::data::dataset::{Dataset, Origin};
use crate::data::recipe::Recipe;
use crate::data::roles::Unseen;
use crate::data::sample::Sample;
use crate::limits;
use crate::regression::{Basis, BasisModel, FitError, Loss, Model};
use crate::scene::{Action, BasisKind, ModelEdit, SplitEdit};
use crate::views::messages;
use crate::views::report::Obstacle;

pub const USE_LINE: ModelEdit = ModelEdit::Whole(Model::Basis(BasisModel::LINE));
pub const USE_CUBIC: ModelEdit = ModelEdit::Whole(Model::Basis(CUBIC));

const CUBIC: BasisModel = BasisModel {
    basis: Basis::Polynomial { degree: 3 },
    ..BasisModel::LINE
};

/// How many unseen points a button generates.
const FRESH_POINTS: usize = 100;
/// The share of the rows that a button holds out, where none can be generated.
const HELD_OUT_SHARE: f64 = 0.3;

pub fn obstacle(reason: &str, way_out: &'static str, action: impl Into<Action>) -> Obstacle {
    Obstacle {
        reason: reason.into(),
        way_out,
        action: action.into(),
    }
}

/// A whole new data set, so that no edit, share or setting of the present one can get in the way.
pub fn load_generated(recipe: Recipe) -> Action {
    Action::load(Dataset::new(Origin::Generated(recipe)))
}

pub fn use_sample_data(reason: &str) -> Obstacle {
    obstacle(reason, "Use sample data", load_generated(Recipe::DEFAULT))
}

/// Fits this formula by plain least squares.
pub fn use_formula(text: &str) -> Action {
    let edits = [
        ModelEdit::Formula(text.into()),
        ModelEdit::Basis(BasisKind::Formula),
    ];
    plain_least_squares().and(Action::several(edits))
}

pub fn use_squared_loss(reason: &str) -> Obstacle {
    obstacle(reason, "Use squared loss", ModelEdit::Loss(Loss::Squared))
}

/// Brings the basis fit into focus, under squared loss with no penalty.
pub fn plain_least_squares() -> Action {
    Action::several([
        ModelEdit::Ridge(0.0),
        ModelEdit::Lasso(0.0),
        ModelEdit::Loss(Loss::Squared),
    ])
}

/// For a fit that is not linear in y, with the reason that suits its cause.
pub fn not_linear_in_y(study: &Study, of_absolute_loss: &str, of_lasso: &str) -> Obstacle {
    if study.basis_model().lasso() > 0.0 {
        obstacle(of_lasso, "Turn the lasso off", ModelEdit::Lasso(0.0))
    } else {
        // A λ₁ that is set would come into force with squared loss.
        let mut obstacle = use_squared_loss(of_absolute_loss);
        obstacle.action = obstacle.action.and(ModelEdit::Lasso(0.0));
        obstacle
    }
}

/// For a model that cannot be fitted. If that is the cubic already, the data is at fault.
pub fn unfittable(study: &Study, error: FitError) -> Obstacle {
    let reason = messages::fit_error(error);
    if error == FitError::NonlinearNeedsLeastSquares {
        return obstacle(&reason, "Use plain least squares", plain_least_squares());
    }
    let is_cubic = study.scene.model.model(study.focus()) == Model::Basis(CUBIC);
    if is_cubic || study.points().is_empty() {
        return use_sample_data(&reason);
    }
    let action = Action::several([USE_CUBIC, ModelEdit::Domain(None)]);
    obstacle(&reason, "Use a cubic", action)
}

/// For a `role` with no points. The button generates some, or else holds out a share of the rows.
/// If that would leave fewer than `least_training` points, it offers sample data instead.
pub fn add_unseen_points(
    study: &Study,
    role: Unseen,
    least_training: usize,
    reason: &str,
    way_out: &'static str,
) -> Obstacle {
    let generate = SplitEdit::Fresh(role, FRESH_POINTS);
    if study.scene.data.recipe().is_some() {
        return obstacle(reason, way_out, generate);
    }
    let other = match role {
        Unseen::Validation => Unseen::Test,
        Unseen::Test => Unseen::Validation,
    };
    let room = limits::HELD_OUT_SHARE - study.scene.data.roles.of(other).share;
    let hold_out = Action::from(SplitEdit::Share(role, room.clamp(0.0, HELD_OUT_SHARE)));
    let leaves_enough = study.scene.after(&hold_out).is_ok_and(|scene| {
        let sample = Sample::new(&scene.data);
        !sample.of(role).points.is_empty() && sample.training.points.len() >= least_training
    });
    if leaves_enough {
        return obstacle(reason, way_out, hold_out);
    }
    let reason = format!("{reason} There are too few training points to spare any.");
    let action = load_generated(Recipe::DEFAULT).and(generate);
    obstacle(&reason, "Use sample data", action)
}
