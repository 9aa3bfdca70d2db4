//! The normal equation as a textbook writes it. The solver itself never forms ΦᵀΦ.

use super::precision::{Computed, Precision};
use crate::pace;
use crate::regression::basis::{BasisFit, Units, apply, apply_transposed, column};
use crate::regression::vector::{absolute_sum, add_scaled, all_finite};
use nalgebra::DMatrix;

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

/// (ΦᵀΦ + λP)⁻¹Φᵀy, where P leaves out the intercept. `None` if the inversion fails outright.
pub fn inverse_formula(
    mut gram: DMatrix<f64>,
    moments: &[f64],
    ridge: f64,
    intercept: bool,
) -> Option<Vec<f64>> {
    (usize::from(intercept)..moments.len()).for_each(|j| gram[(j, j)] += ridge);
    let mut inverse = gram.clone();
    let inverted = !moments.is_empty() && nalgebra::linalg::try_invert_to(gram, &mut inverse);
    Some(apply(&inverse, moments)).filter(|weights| inverted && all_finite(weights))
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
