//! The state of the lab as plain values, the typed actions on it, and its undo history.
//!
//! A [`Scene`] is data, a model, a plot and the settings of each view. A [`Workspace`] holds one
//! scene or a sequence of them. An [`Action`] says by its type whether it edits the data, edits the
//! model, edits the work in a view, or only looks; the lock, undo and resets follow from that.

mod action;
mod apply;
mod checks;
mod choice;
mod classes;
mod consequences;
mod discarding;
mod formula;
mod history;
mod model;
mod nearest_levels;
mod plot;
mod probability;
mod refusal;
mod scales;
pub mod settings;
mod state;
mod views;
mod window;
mod workspace;

pub use action::{Action, DataEdit, Look, Pen, RecipeEdit, SplitEdit, Work};
pub use choice::Choice;
pub use consequences::Discarded;
pub use formula::{FormulaSetting, names_in};
pub use history::{Gesture, History};
pub use model::{BasisKind, Knob, LocalKind, ModelEdit, ModelSettings};
pub use plot::{ErrorMeasure, Layer, MatrixEntry, MatrixKind, Part, PlotState, Projection, Turn};
pub use probability::{BayesState, Distribution, NoiseToLossState};
pub use refusal::Refusal;
pub use scales::Plane;
pub use settings::Setting;
pub use state::{Pin, Scene};
pub use views::{
    CheckAgainst, Derivation, DescentState, ErrorCurveState, GuessState, LandscapeAxes,
    LikelihoodState, LineState, MatricesState, Method, Panel, PathKind, StraightLine, ViewEdit,
    ViewStates, WeightsState,
};
pub use window::{REACH, Window};
pub use workspace::{Change, LessonPlace, SequenceEdit, Workspace};
