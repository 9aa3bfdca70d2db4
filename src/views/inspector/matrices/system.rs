//! The numbers of one fit's matrices, in one choice of units.

use crate::analysis::Study;
use crate::analysis::algebra::{InverseFormula, inverse_of, ridge_diagonal};
use crate::analysis::entries::design_columns;
use crate::analysis::precision::{Computed, Precision, computed_weights};
use crate::export::feature_name;
use crate::regression::Penalised;
use crate::regression::basis::{BasisFit, Feature, Units};
use crate::scene::{MatrixEntry, MatrixKind};
use crate::text::number::subscript;
use crate::views::inspector::selected_weight::{selected_weight, weight_index};
use crate::views::inspector::weight_units::has_powers;
use std::rc::Rc;

pub struct System<'a> {
    pub study: &'a Study,
    pub basis: &'a BasisFit,
    pub units: Units,
    pub features: Vec<Feature>,
    pub weights: Vec<Computed>,
    /// What ridge adds to the diagonal of ΦᵀΦ. `None` in units other than those that it penalises.
    pub ridge: Option<Vec<f64>>,
    /// `None` unless it was asked for and came to something.
    pub inverse: Option<Rc<InverseFormula>>,
}

impl<'a> System<'a> {
    pub async fn new(study: &'a Study, basis: &'a BasisFit, units: Units) -> System<'a> {
        let layout = basis.layout();
        let is_penalised = units == layout.model.penalty.on().units() || !has_powers(layout);
        let ridge = match is_penalised && layout.model.ridge() > 0.0 {
            true => Some(ridge_diagonal(basis).await),
            false => None,
        };
        let inverse = if study.scene.views.matrices.show_inverse {
            inverse_of(study, basis, units).await
        } else {
            None
        };
        System {
            study,
            basis,
            units,
            features: layout.features(),
            weights: computed_weights(basis, units).await,
            ridge,
            inverse,
        }
    }

    pub fn size(&self) -> usize {
        self.features.len()
    }

    pub fn name(&self, matrix: MatrixKind) -> &'static str {
        let has_ridge = self.ridge.is_some();
        let model = &self.basis.layout().model;
        let needs_d = model.intercept || model.penalty.on() == Penalised::Standardised;
        match matrix {
            MatrixKind::Design => "Φ",
            MatrixKind::Outputs => "y",
            MatrixKind::Unknowns | MatrixKind::Weights => "w",
            MatrixKind::Moments => "Φᵀy",
            MatrixKind::ByFormula => "w by formula",
            MatrixKind::Gram if !has_ridge => "ΦᵀΦ",
            MatrixKind::Gram if needs_d => "ΦᵀΦ + λD",
            MatrixKind::Gram => "ΦᵀΦ + λI",
            MatrixKind::Inverse if !has_ridge => "(ΦᵀΦ)⁻¹",
            MatrixKind::Inverse if needs_d => "(ΦᵀΦ + λD)⁻¹",
            MatrixKind::Inverse => "(ΦᵀΦ + λI)⁻¹",
        }
    }

    /// Its rows and columns.
    pub fn shape(&self, matrix: MatrixKind) -> (usize, usize) {
        let size = self.size();
        match matrix {
            MatrixKind::Design => (self.study.points().len(), size),
            MatrixKind::Outputs => (self.study.points().len(), 1),
            MatrixKind::Gram | MatrixKind::Inverse => (size, size),
            MatrixKind::Unknowns
            | MatrixKind::Weights
            | MatrixKind::Moments
            | MatrixKind::ByFormula => (size, 1),
        }
    }

    /// The pressed entry, if it is still there. In Φ, y and w it follows the selection.
    pub fn pressed(&self) -> Option<MatrixEntry> {
        let entry = self.study.scene.plot.entry?;
        let row = match entry.matrix {
            MatrixKind::Design | MatrixKind::Outputs => self.study.selected()?,
            MatrixKind::Unknowns | MatrixKind::Weights => selected_weight(self.study, self.basis)?,
            MatrixKind::Gram | MatrixKind::Moments => entry.row,
            MatrixKind::Inverse | MatrixKind::ByFormula => {
                self.inverse.as_ref().map(|_| entry.row)?
            }
        };
        let (height, width) = self.shape(entry.matrix);
        (row < height && entry.column < width).then_some(MatrixEntry { row, ..entry })
    }

    /// The name of a column of Φ.
    pub fn feature_name(&self, column: usize) -> String {
        match &self.features[column] {
            Feature::Shifted { .. } => format!("φ{}", subscript(weight_index(self.study, column))),
            feature => feature_name(self.basis.layout(), feature, self.units),
        }
    }

    /// What ridge adds to an entry of ΦᵀΦ.
    pub fn penalty(&self, row: usize, column: usize) -> Option<Computed> {
        let is_penalised = row == column && !matches!(self.features[row], Feature::Intercept);
        let diagonal = self.ridge.as_ref().filter(|_| is_penalised)?;
        Some(rounded_once(diagonal[row]))
    }

    /// The `columns` of Φ at some of the `points`.
    pub async fn design(&self, points: &[usize], columns: &[usize]) -> Vec<Vec<Computed>> {
        let x = self.study.points().select(points).x;
        design_columns(self.basis, self.units, &x, columns).await
    }

    pub fn output(&self, point: usize) -> Computed {
        Computed::given(self.study.points().y[point])
    }

    /// What the formula loses beyond the solver's precision is what these are shown for.
    pub fn by_formula(&self, inverse: &InverseFormula, row: usize) -> Computed {
        Computed {
            value: inverse.weights[row],
            ..self.weights[row]
        }
    }
}

/// A number that is taken as f64 gives it, but for its last places.
pub fn rounded_once(value: f64) -> Computed {
    Computed {
        value,
        precision: Precision::of_terms(value),
    }
}
