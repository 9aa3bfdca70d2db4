//! The ranges of λ and λ₁: from next to no effect, to where the weights have all but vanished.
//!
//! Their ends are powers of ten, so they seldom move while a point is dragged.

use super::study::Study;
use crate::limits;
use crate::regression::basis::Layout;
use crate::regression::{Penalised, Span, deviation, root_mean_square};

const LEAST_RIDGE: f64 = 1e-10;
/// On features of size 1, the range of λ₁ spans this ratio.
const LASSO_RATIO: f64 = 1e7;
/// The ends of a range stay far from overflow and underflow.
const EXTREMES: Span = Span::new(1e-250, limits::MAGNITUDE);

/// The size of the largest feature that is penalised.
fn reach(study: &Study) -> f64 {
    let points = study.points();
    let layout = Layout::new(&study.basis_model(), points);
    layout.map_or(1.0, |layout| {
        layout.feature_reach(points, study.settings.penalised)
    })
}

fn next_power_of_ten(value: f64) -> f64 {
    libm::pow(10.0, libm::log10(EXTREMES.clamp(value)).ceil())
}

/// `order` is the power of ten of the number of points.
pub(super) fn ridge_range(study: &Study, order: f64) -> Span {
    let top = 100.0 * order;
    let top = match study.settings.penalised {
        Penalised::Scaled | Penalised::Standardised => top,
        Penalised::Raw => next_power_of_ten(top * reach(study).max(1.0).powi(2)),
    };
    Span::new(LEAST_RIDGE, top)
}

/// Every weight is 0 once λ₁ is above 2|φᵀy| for every centred feature φ. By the Cauchy–Schwarz
/// inequality, that is at most 2N times the sizes of φ and y.
pub(super) fn lasso_range(study: &Study) -> Span {
    let y = &study.points().y;
    let size = match study.settings.intercept {
        true => Some(deviation(y)),
        false => root_mean_square(y),
    };
    let bound = size.map(|size| 2.0 * y.len() as f64 * size);
    let bound = bound.filter(|bound| bound.is_normal()).unwrap_or(1.0);
    let reach = reach(study);
    let low = next_power_of_ten(bound * reach.min(1.0)) / LASSO_RATIO;
    Span::new(low, next_power_of_ten(bound * reach))
}
