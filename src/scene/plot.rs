//! How the main plot and the scores are looked at. Nothing here can change a fit.

use super::window::Window;
use crate::data::categories::LevelId;
use crate::data::rows::RowId;
use crate::regression::ModelKind;
use enumset::{EnumSet, EnumSetType};
use strum::VariantArray;

#[derive(Debug, EnumSetType, VariantArray)]
pub enum Layer {
    BasisFit,
    LocalFit,
    Residuals,
    TrueCurve,
    /// While it is off, the test set is sealed: its points, values and scores are all kept back.
    TestPoints,
    ConfidenceBand,
    PredictionBand,
    OutsideData,
    Probe,
}

impl Layer {
    pub fn of(model: ModelKind) -> Layer {
        match model {
            ModelKind::Basis => Layer::BasisFit,
            ModelKind::Local => Layer::LocalFit,
        }
    }
}

/// A part of the page that a link can hide.
#[derive(Debug, EnumSetType, VariantArray)]
pub enum Part {
    Header,
    BasisCard,
    LocalCard,
    Scores,
    Toolbar,
    Inspector,
    /// The error curve's verdict and its mark on the best setting, which would answer an exercise.
    Verdict,
}

/// What the main plot shows when there are several inputs.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Projection {
    Observed,
    Residuals,
    Slice,
    Surface,
}

/// How the squared error of every role is given.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum ErrorMeasure {
    Rmse,
    Mse,
}

impl ErrorMeasure {
    pub fn of(self, rmse: f64) -> f64 {
        match self {
            ErrorMeasure::Rmse => rmse,
            ErrorMeasure::Mse => rmse * rmse,
        }
    }
}

/// The angles from which the surface is seen, in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub yaw: f64,
    pub pitch: f64,
}

/// A matrix of the matrices view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatrixKind {
    /// Φ.
    Design,
    /// The w of Φw ≈ y.
    Unknowns,
    /// y.
    Outputs,
    /// ΦᵀΦ.
    Gram,
    /// The w of the normal equation.
    Weights,
    /// Φᵀy.
    Moments,
    /// (ΦᵀΦ)⁻¹.
    Inverse,
    /// The w that the inverse formula gives.
    ByFormula,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatrixEntry {
    pub matrix: MatrixKind,
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlotState {
    /// In the units that the axes show. Unless set, fitted to the data.
    pub window: Option<Window>,
    /// Not part of a link.
    pub selected: Option<RowId>,
    /// The one whose sum is shown. Not part of a link.
    pub entry: Option<MatrixEntry>,
    pub layers: EnumSet<Layer>,
    pub error_measure: ErrorMeasure,
    pub hide_fit: bool,
    pub hide_scores: bool,
    /// Whether a drag draws the true curve.
    pub drawing: bool,
    /// Whether a click adds a point to imported or built-in data too.
    pub click_adds: bool,
    /// Whether transformed columns are plotted in their original units.
    pub original_scale: bool,
    pub projection: Projection,
    /// The input that a slice runs along, from 1.
    pub along: usize,
    /// Where a slice holds each input. Unless set, at its mean.
    pub held: Vec<Option<f64>>,
    /// The level of each category that the Summary predicts for. Unless set, its baseline.
    pub held_levels: Vec<Option<LevelId>>,
    pub turn: Turn,
}

impl Default for PlotState {
    fn default() -> PlotState {
        PlotState {
            window: None,
            selected: None,
            entry: None,
            layers: Layer::BasisFit | Layer::LocalFit | Layer::Residuals | Layer::TestPoints,
            error_measure: ErrorMeasure::Rmse,
            hide_fit: false,
            hide_scores: false,
            drawing: false,
            click_adds: false,
            original_scale: false,
            projection: Projection::Observed,
            along: 1,
            held: Vec::new(),
            held_levels: Vec::new(),
            turn: Turn {
                yaw: 0.6,
                pitch: 0.35,
            },
        }
    }
}

/// A three-way merge: `now` follows a step `from` one value `to` another, unless it has moved on.
pub(super) fn follow<T: PartialEq + Clone>(now: &T, from: &T, to: &T) -> T {
    if now == from { to } else { now }.clone()
}

impl PlotState {
    pub fn shows(&self, layer: Layer) -> bool {
        self.layers.contains(layer)
    }

    pub(super) fn show(&mut self, layer: Layer, on: bool) {
        if on {
            self.layers.insert(layer);
        } else {
            self.layers.remove(layer);
        }
    }

    pub(super) fn hold(&mut self, input: usize, value: Option<f64>) {
        self.held.resize(self.held.len().max(input + 1), None);
        self.held[input] = value;
        while self.held.pop_if(|last| last.is_none()).is_some() {}
    }

    /// Drops what was in the units of other columns.
    pub(super) fn leave_units(&mut self) {
        self.window = None;
        self.along = 1;
        self.held = Vec::new();
    }

    /// This state after an undo or redo of a step `from` one state `to` another. What the user has
    /// looked at since then stays.
    pub(super) fn following(&self, from: &PlotState, to: &PlotState) -> PlotState {
        let stepped = from.layers ^ to.layers;
        PlotState {
            window: follow(&self.window, &from.window, &to.window),
            selected: follow(&self.selected, &from.selected, &to.selected),
            entry: follow(&self.entry, &from.entry, &to.entry),
            layers: (self.layers - stepped) | (to.layers & stepped),
            error_measure: follow(&self.error_measure, &from.error_measure, &to.error_measure),
            hide_fit: follow(&self.hide_fit, &from.hide_fit, &to.hide_fit),
            hide_scores: follow(&self.hide_scores, &from.hide_scores, &to.hide_scores),
            drawing: follow(&self.drawing, &from.drawing, &to.drawing),
            click_adds: follow(&self.click_adds, &from.click_adds, &to.click_adds),
            original_scale: follow(
                &self.original_scale,
                &from.original_scale,
                &to.original_scale,
            ),
            projection: follow(&self.projection, &from.projection, &to.projection),
            along: follow(&self.along, &from.along, &to.along),
            held: follow(&self.held, &from.held, &to.held),
            held_levels: follow(&self.held_levels, &from.held_levels, &to.held_levels),
            turn: follow(&self.turn, &from.turn, &to.turn),
        }
    }
}
