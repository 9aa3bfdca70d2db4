//! The normal equation as a textbook writes it. The solver itself never forms ΦᵀΦ.

use crate::pace;
use crate::regression::basis::{BasisFit, Units, apply, apply_transposed};
use crate::regression::vector::{add_scaled, all_finite, difference};
use nalgebra::DMatrix;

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

/// ΦᵀΦw − Φᵀy, the gradient of ½‖Φw − y‖², for weights on u.
pub fn gradient(fit: &BasisFit, weights: &[f64]) -> Vec<f64> {
    let (r, target) = fit.factors().textbook_factors(Units::Scaled);
    apply_transposed(&r, &difference(&apply(&r, weights), &target))
}

/// The curve that any `weights` in `units` give at `x`.
pub async fn curve(fit: &BasisFit, weights: &[f64], units: Units, x: &[f64]) -> Vec<f64> {
    apply(&fit.design().matrix(x, units).await, weights)
}
