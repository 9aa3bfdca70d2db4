//! The scenes that the gallery pictures. Each is an action on the opening scene.

use super::outlier;
use super::ways_out::{USE_LINE, load_generated};
use crate::data::builtin::BuiltInSet;
use crate::data::dataset::{Dataset, Origin};
use crate::data::recipe::{Curve, Recipe, Spacing};
use crate::data::roles::Unseen;
use crate::regression::{ModelKind, Span};
use crate::scene::{
    Action, BasisKind, Layer, Look, ModelEdit, RecipeEdit, SplitEdit, StraightLine, ViewEdit,
    Window, Work,
};

fn basis_fit_alone() -> Action {
    Look::Layer(Layer::LocalFit, false).into()
}

/// A small picture has no room for the usual margins.
fn close_up() -> Action {
    Look::Window(Window::new(Span::UNIT.padded(0.03), Span::new(-1.5, 1.5))).into()
}

pub fn noisy_sine() -> Action {
    basis_fit_alone().and(close_up())
}

pub fn flexible_fit() -> Action {
    noisy_sine()
        .and(RecipeEdit::Spacing(Spacing::Even))
        .and(RecipeEdit::Noise(0.4))
        .and(ModelEdit::Degree(7))
        .and(close_up())
}

pub fn degree_six() -> Action {
    noisy_sine().and(ModelEdit::Degree(6))
}

pub fn even_points() -> Action {
    degree_six()
        .and(RecipeEdit::Spacing(Spacing::Even))
        .and(RecipeEdit::Count(31))
}

pub fn with_test_points() -> Action {
    noisy_sine().and(SplitEdit::Fresh(Unseen::Test, 12))
}

pub fn sketched_guess() -> Action {
    let recipe = Recipe::DEFAULT;
    let x = Span::UNIT.grid(40);
    let places: Vec<_> = x.iter().copied().zip(recipe.truth(&x)).collect();
    Action::several(places.windows(2).map(|pair| Work::DrawGuess {
        from: pair[0],
        to: pair[1],
    }))
    .and(close_up())
}

pub fn bumps() -> Action {
    noisy_sine()
        .and(ModelEdit::Basis(BasisKind::Gaussian))
        .and(ModelEdit::Count(6))
        .and(ModelEdit::Width(Some(0.16)))
}

pub fn few_points_entered() -> Action {
    bumps().and(ViewEdit::Entered(Some(4)))
}

pub fn local_fit() -> Action {
    Action::from(ModelEdit::Focus(ModelKind::Local))
        .and(Look::Layer(Layer::BasisFit, false))
        .and(close_up())
}

pub fn discarded() -> Action {
    noisy_sine().and(ViewEdit::Discarded(true))
}

pub fn noisy_line() -> Action {
    let recipe = Recipe {
        curve: Curve::Line,
        ..Recipe::DEFAULT
    };
    load_generated(recipe).and(USE_LINE).and(noisy_sine())
}

pub fn few_points() -> Action {
    noisy_line()
        .and(RecipeEdit::Count(6))
        .and(RecipeEdit::Spacing(Spacing::Even))
        .and(RecipeEdit::Noise(0.35))
        .and(close_up())
}

pub fn tilted_line() -> Action {
    few_points().and(ViewEdit::Line(Some(StraightLine {
        intercept: -0.2,
        slope: 0.5,
    })))
}

pub fn zigzag() -> Action {
    noisy_line().and(Action::several([
        ViewEdit::Scaled(false),
        ViewEdit::Rate(0.7),
        ViewEdit::DescentSteps(14),
    ]))
}

pub fn few_intervals() -> Action {
    noisy_line().and(ViewEdit::Samples(24))
}

pub fn with_outlier() -> Action {
    outlier::example((2.0, 15.0))
}

pub fn many_disturbances() -> Action {
    ViewEdit::Disturbances(12).into()
}

pub fn penguins() -> Action {
    let load = |set| Action::load(Dataset::new(Origin::BuiltIn(set)));
    Action::several(BuiltInSet::named("penguins").map(load))
        .and(USE_LINE)
        .and(basis_fit_alone())
}
