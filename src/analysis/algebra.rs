//! The normal equation as a textbook writes it. The solver itself never forms ΦᵀΦ.

use super::Study;
use super::precision::{Computed, Precision};
use crate::pace;
use crate::regression::BasisModel;
use crate::regression::basis::{BasisFit, Units, apply, apply_transposed, column};
use crate::regression::vector::{absolute_sum, add_scaled, all_finite, difference};
use nalgebra::DMatrix;
use std::rc::Rc;

/// How many times the error of a short sum an entry of RᵀR may have.
const FACTORISATION_ERROR: f64 = 16.0;

/// ΦᵀΦ and Φᵀy, summed directly in f64.
pub async fn normal_equation(fit: &BasisFit, units: Units) -> (DMatrix<f64>, Vec<f64>) {
    let points = fit.points();
    let width = fit.layout().weight_count();
    let mut gram = DMatrix::zeros(width, width);
    let mut moments = vec![0.0; width];
    for start in (0..points.len()).step_by(256) {
        let some = points.select(&(start..points.len().min(start + 256)).collect::<Vec<_>>());
        let block = fit.design().matrix(&some.x, units).await;
        for (sums, column) in gram
            .as_mut_slice()
            .chunks_mut(width.max(1))
            .zip(block.as_slice().chunks(some.len()))
        {
            add_scaled(sums, 1.0, &apply_transposed(&block, column));
        }
        add_scaled(&mut moments, 1.0, &apply_transposed(&block, &some.y));
        pace::spend(block.len() * width).await;
    }
    (gram, moments)
}

/// ΦᵀΦ and Φᵀy as RᵀR and RᵀQᵀy. That takes no pass over the points, but small entries are inexact.
pub fn normal_equation_from_factors(fit: &BasisFit, units: Units) -> (DMatrix<f64>, Vec<f64>) {
    let (r, target) = fit.factors().textbook_factors(units);
    let size = r.ncols();
    let columns = (0..size).flat_map(|j| apply_transposed(&r, column(&r, j)));
    (
        DMatrix::from_vec(size, size, columns.collect()),
        apply_transposed(&r, &target),
    )
}

/// What ridge adds to each entry of the diagonal of ΦᵀΦ, with powers in the units that it penalises.
pub async fn ridge_diagonal(fit: &BasisFit) -> Vec<f64> {
    let model = &fit.layout().model;
    let factors = fit.factors().penalty_factors(model.penalty.on()).await;
    let entries = factors.iter().map(|factor| model.ridge() * factor * factor);
    let intercept = model.intercept.then_some(0.0);
    intercept.into_iter().chain(entries).collect()
}

/// Whether the weights of `fit` solve the normal equation, with its [`ridge_diagonal`] or else none.
///
/// A fit that minimises something else may still do so, as absolute loss does on an exact fit.
pub fn solves_normal_equation(study: &Study, fit: &BasisFit, diagonal: Option<&[f64]>) -> bool {
    let model = study.basis_model();
    if model.is_linear_in_y() && (diagonal.is_some() || model.ridge() == 0.0) {
        return true;
    }
    let units = diagonal.map_or(Units::Scaled, |_| model.penalty.on().units());
    let (r, target) = fit.factors().textbook_factors(units);
    let weights = fit.weights(units);
    let slopes = apply_transposed(&r, &difference(&apply(&r, &weights), &target));
    let of_all_residuals = study.precision().times((fit.points().len() as f64).sqrt());
    slopes.iter().enumerate().all(|(j, slope)| {
        let penalty = diagonal.map_or(0.0, |diagonal| diagonal[j] * weights[j]);
        of_all_residuals
            .times(absolute_sum(column(&r, j)))
            .hides(slope + penalty)
    })
}

/// (ΦᵀΦ + λD)⁻¹Φᵀy in f64, where λD is the [`ridge_diagonal`].
pub struct InverseFormula {
    pub inverse: DMatrix<f64>,
    /// Φᵀy.
    pub moments: Vec<f64>,
    pub weights: Vec<f64>,
}

/// `None` if the inversion fails outright.
pub fn inverse_formula(
    mut gram: DMatrix<f64>,
    moments: Vec<f64>,
    diagonal: &[f64],
) -> Option<InverseFormula> {
    for (j, entry) in diagonal.iter().enumerate() {
        gram[(j, j)] += entry;
    }
    let mut inverse = gram.clone();
    let inverted = !moments.is_empty() && nalgebra::linalg::try_invert_to(gram, &mut inverse);
    let weights = apply(&inverse, &moments);
    (inverted && all_finite(&weights)).then_some(InverseFormula {
        inverse,
        moments,
        weights,
    })
}

/// The formula for the study's basis `fit`. It is kept, since forming ΦᵀΦ costs as much as fitting.
pub async fn inverse_of(study: &Study, fit: &BasisFit, units: Units) -> Option<Rc<InverseFormula>> {
    let model = BasisModel {
        domain: study.settings.domain,
        ..study.basis_model()
    };
    let key = (study.scene.data.clone(), model.clone(), units);
    if let Some(known) = study.cache.inverses.find(&key) {
        return known;
    }
    let (gram, moments) = normal_equation(fit, units).await;
    let formula = inverse_formula(gram, moments, &ridge_diagonal(fit).await);
    study.cache.inverses.keep(key, formula.map(Rc::new))
}

/// ΦᵀΦw − Φᵀy, the gradient of ½‖Φw − y‖² with respect to the weights in `units`, once the weights
/// on u have been moved by `moves` from those of least squares.
///
/// It is zero before the move, so it equals ΦᵀΦ times the move, in which the size of y cancels nothing.
pub fn gradient(fit: &BasisFit, moves: &[f64], units: Units) -> Vec<Computed> {
    let (on_u, _) = fit.factors().textbook_factors(Units::Scaled);
    let (in_units, _) = fit.factors().textbook_factors(units);
    let term = |(j, amount): (usize, &f64)| amount.abs() * absolute_sum(column(&on_u, j));
    let terms: f64 = moves.iter().enumerate().map(term).sum();
    let of_lift = Precision::of_terms(terms).times(FACTORISATION_ERROR);
    let entry = |(j, value): (usize, f64)| Computed {
        value,
        precision: of_lift.times(absolute_sum(column(&in_units, j))),
    };
    let slopes = apply_transposed(&in_units, &apply(&on_u, moves));
    slopes.into_iter().enumerate().map(entry).collect()
}

/// The curve that any `weights` in `units` give at `x`.
pub async fn curve(fit: &BasisFit, weights: &[f64], units: Units, x: &[f64]) -> Vec<f64> {
    apply(&fit.design().matrix(x, units).await, weights)
}
