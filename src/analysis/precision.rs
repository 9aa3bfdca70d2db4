//! How much of a computed number is rounding error. Every view shows that much as 0.
//!
//! A result is uncertain by a few units in the last place of the terms that it was summed from,
//! however small the result itself is. For a residual those terms are y and slope × x, so the
//! size of y matters as well as its spread, and so does the distance of x from 0.

use crate::regression::basis::{BasisFit, Units, apply, column};
use crate::regression::vector::{extremes, largest_magnitude};
use crate::regression::{Fit, FitError, Points, Scores, Span, deviation};
use crate::text::number::{Numeral, recovered};

/// The error of a short sum, relative to its terms: a few units in the last place.
const OF_TERMS: f64 = 4.0 * f64::EPSILON;
/// What a solver, or leaving a point out, may add to that, relative to the spread of its data.
const OF_SOLVER: f64 = 1e-11;
/// However few digits the points differ in, an error that could be seen is never shown as 0.
/// These are the most that is put down to the size of y and to that of x, relative to y's spread.
const MOST_FROM_Y: f64 = 1e-3;
const MOST_FROM_X: f64 = 1e-6;
/// The most that an exact fit's error on other points is put down to rounding, relative to y's spread.
const MOST_AMPLIFIED: f64 = 1e-6;
/// Refining the weights is worth its pass over the data up to this many points.
const REFINED_POINTS: usize = 1000;

/// Terms are measured at this many places across the points.
const PLACES: usize = 33;

/// A bound on the rounding error of some quantity, in that quantity's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Precision {
    pub error: f64,
}

impl Precision {
    /// Of a sum whose terms have sizes that add up to `size`.
    pub fn of_terms(size: f64) -> Precision {
        Precision::new(OF_TERMS * size.abs())
    }

    /// Of a solver's results that do not depend on y, such as leverages, and are at most `size`.
    pub fn of_solution(size: f64) -> Precision {
        Precision::new(OF_SOLVER * size)
    }

    /// Of the residuals of a fit to `points`, and of their RMSE and MAE.
    pub fn of_residuals(points: &Points) -> Precision {
        let spread = spread_of(&points.y);
        Precision::new(storage_error(points, spread) + OF_SOLVER * spread)
    }

    /// A bound that overflows says nothing, and hides nothing.
    pub fn new(error: f64) -> Precision {
        Precision {
            error: if error.is_finite() { error } else { 0.0 },
        }
    }

    /// Of a sum of this quantity and another.
    pub fn plus(self, other: Precision) -> Precision {
        Precision::new(self.error + other.error)
    }

    /// Of this quantity times `factor`.
    pub fn times(self, factor: f64) -> Precision {
        Precision::new(self.error * factor.abs())
    }

    /// Whether `value` is only rounding error.
    pub fn hides(self, value: f64) -> bool {
        value.abs() <= self.error
    }

    /// `value`, or 0 if it is only rounding error.
    pub fn clean(self, value: f64) -> f64 {
        if self.hides(value) { 0.0 } else { value }
    }

    /// The same for a mean of squares, such as an MSE or a variance.
    pub fn clean_square(self, square: f64) -> f64 {
        if self.hides(square.abs().sqrt()) {
            0.0
        } else {
            square
        }
    }

    /// The `scores`, with errors of 0 if the residuals are only rounding error.
    pub fn clean_scores(self, scores: Scores) -> Scores {
        if !scores.rmse.is_some_and(|rmse| self.hides(rmse)) {
            return scores;
        }
        Scores {
            r2: scores.r2,
            mse: Some(0.0),
            rmse: Some(0.0),
            mae: Some(0.0),
        }
    }

    pub fn numeral(self, value: f64) -> Numeral {
        Numeral::new(value, self.error)
    }
}

/// A computed number, with its precision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Computed {
    pub value: f64,
    pub precision: Precision,
}

impl Computed {
    /// A value that was typed or read, and so has no rounding error.
    pub fn given(value: f64) -> Computed {
        Computed {
            value,
            precision: Precision::default(),
        }
    }

    pub fn plus(self, other: Computed) -> Computed {
        let value = self.value + other.value;
        let inherited = self.precision.plus(other.precision);
        Computed {
            value,
            precision: inherited.plus(Precision::of_terms(value)),
        }
    }

    pub fn clean(self) -> f64 {
        self.precision.clean(self.value)
    }

    /// The 0 or short decimal that it is but for rounding error, or else its value.
    pub fn tidy(self) -> f64 {
        recovered(self.value, self.precision.error).unwrap_or(self.value)
    }

    /// A dash if its terms overflowed.
    pub fn numeral(self) -> Numeral {
        if self.value.is_finite() {
            self.precision.numeral(self.value)
        } else {
            Numeral::undefined()
        }
    }
}

/// The `rmse` of `fit` on points that it has not seen, or 0 if that is only rounding error.
///
/// A fit that is exact with points to spare has found the curve that they lie on. Away from them,
/// a flexible one amplifies their rounding by far more than a residual's precision allows for.
pub async fn clean_unseen(fit: &Fit, rmse: f64) -> f64 {
    let points = fit.points();
    if rmse > MOST_AMPLIFIED * spread_of(&points.y) {
        return rmse;
    }
    let precision = Precision::of_residuals(points);
    let is_exact = (fit.scores().await.rmse).is_some_and(|training| precision.hides(training));
    let weights = fit.weight_count();
    if is_exact && weights.is_some_and(|weights| weights < points.len()) {
        0.0
    } else {
        rmse
    }
}

/// The scores of `fit` on other `points`, as they are shown.
pub async fn unseen_scores(fit: &Fit, points: &Points) -> Scores {
    let scores = Scores::new(&points.y, &fit.residuals_on(points).await);
    match scores.rmse {
        Some(rmse) if clean_unseen(fit, rmse).await == 0.0 => {
            Precision::new(rmse).clean_scores(scores)
        }
        _ => scores,
    }
}

/// The leave-one-out RMSE of `fit`, as it is shown.
pub async fn left_out_rmse(fit: &Fit) -> Result<f64, FitError> {
    Ok(clean_unseen(fit, fit.leave_one_out().await?).await)
}

/// The weights of `fit` in `units`, each with as much error as rounding the points could give it.
pub async fn computed_weights(fit: &BasisFit, units: Units) -> Vec<Computed> {
    let points = fit.points();
    let weights = if points.len() <= REFINED_POINTS {
        fit.refined_weights(units).await
    } else {
        fit.weights(units)
    };
    let of_each_y = Precision::new(storage_error(points, spread_of(&points.y)));
    let of_all_y = of_each_y.times((points.len() as f64).sqrt());
    let computed = |(value, sensitivity): (f64, f64)| Computed {
        value,
        precision: of_all_y.times(sensitivity).plus(Precision::of_terms(value)),
    };
    let sensitivities = fit.weight_sensitivities(units);
    let mut weights: Vec<Computed> = weights
        .into_iter()
        .zip(sensitivities)
        .map(computed)
        .collect();

    // Where large terms cancel, each weight alone can be lost in its error while the curve needs
    // them all. Then a weight is only as uncertain as leaves the curve where it is.
    let features = fit.design().matrix(&places(points), units).await;
    let size = |j: usize| largest_magnitude(column(&features, j));
    let terms: f64 = (0..weights.len())
        .map(|j| weights[j].value.abs() * size(j))
        .sum();
    let of_curve = Precision::of_residuals(points);
    let allowed = of_curve.plus(Precision::of_terms(terms));
    let changes = Vec::from_iter(weights.iter().map(|weight| weight.tidy() - weight.value));
    if !apply(&features, &changes)
        .iter()
        .all(|&shift| allowed.hides(shift))
    {
        for (j, weight) in weights.iter_mut().enumerate() {
            let harmless = of_curve
                .times(size(j).recip())
                .plus(Precision::of_terms(weight.value));
            weight.precision.error = weight.precision.error.min(harmless.error);
        }
    }
    weights
}

/// Evenly spaced rows of inputs, from the least of each to its greatest.
pub fn places(points: &Points) -> Vec<f64> {
    (0..points.inputs)
        .flat_map(|input| Span::of(points.input(input)).grid(PLACES))
        .collect()
}

/// The standard deviation, or the size of values that are all equal.
fn spread_of(y: &[f64]) -> f64 {
    Some(deviation(y))
        .filter(|&spread| spread > 0.0)
        .unwrap_or_else(|| largest_magnitude(y))
}

/// How far points that were typed on a curve can lie from it, once they are stored as f64.
fn storage_error(points: &Points, spread: f64) -> f64 {
    let remoteness = |input: usize| {
        let (low, high) = extremes(points.input(input));
        if low < high {
            2.0 * low.abs().max(high.abs()) / (high - low)
        } else {
            0.0
        }
    };
    let remoteness: f64 = (0..points.inputs).map(remoteness).sum();
    let from_x = (OF_TERMS * remoteness).min(MOST_FROM_X) * spread;
    let from_y = (OF_TERMS * largest_magnitude(&points.y)).min(MOST_FROM_Y * spread);
    from_x + from_y
}
