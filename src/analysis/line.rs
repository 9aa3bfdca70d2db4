//! Straight lines through points of one input: their moments, and the loss over all lines.

use super::precision::{Computed, Precision};
use crate::pace;
use crate::regression::vector::{absolute_sum, difference, dot, largest_magnitude, mean};
use crate::regression::{Loss, Points};
use crate::scene::StraightLine;

/// Means, variances and the covariance, all dividing by N.
#[derive(Clone, Copy, Debug)]
pub struct Moments {
    pub mean: (f64, f64),
    pub variance: (f64, f64),
    pub covariance: f64,
}

impl Moments {
    pub fn of(points: &Points) -> Moments {
        let centre = (mean(&points.x), mean(&points.y));
        let about = |values: &[f64], centre: f64| {
            values
                .iter()
                .map(|value| value - centre)
                .collect::<Vec<_>>()
        };
        let x = about(&points.x, centre.0);
        let y = about(&points.y, centre.1);
        let count = points.len() as f64;
        Moments {
            mean: centre,
            variance: (dot(&x, &x) / count, dot(&y, &y) / count),
            covariance: dot(&x, &y) / count,
        }
    }

    /// The line that minimises the squared perpendicular distances. `None` if it is vertical, or any line will do.
    pub fn perpendicular(&self) -> Option<StraightLine> {
        let lean = self.variance.0 - self.variance.1;
        let root = libm::hypot(lean, 2.0 * self.covariance);
        let slope = if lean > 0.0 {
            2.0 * self.covariance / (lean + root)
        } else {
            (root - lean) / (2.0 * self.covariance)
        };
        slope.is_finite().then_some(StraightLine {
            intercept: self.mean.1 - slope * self.mean.0,
            slope,
        })
    }
}

/// The terms of slope = cov / var, with their precision.
pub struct SlopeTerms {
    pub mean_x: Computed,
    pub mean_y: Computed,
    pub covariance: Computed,
    pub variance: Computed,
    pub slope: Computed,
}

impl SlopeTerms {
    pub fn of(points: &Points, moments: &Moments) -> SlopeTerms {
        let computed = |value, precision| Computed { value, precision };
        let of_x = Precision::of_terms(largest_magnitude(&points.x));
        let of_y = Precision::of_terms(largest_magnitude(&points.y));
        let (variance, y_variance) = moments.variance;
        let of_variance = of_x.times(2.0 * variance.sqrt());
        let of_covariance = of_x
            .times(y_variance.sqrt())
            .plus(of_y.times(variance.sqrt()));
        let slope = moments.covariance / variance;
        let of_slope = of_covariance
            .plus(of_variance.times(slope))
            .times(variance.recip());
        SlopeTerms {
            mean_x: computed(moments.mean.0, of_x),
            mean_y: computed(moments.mean.1, of_y),
            covariance: computed(moments.covariance, of_covariance),
            // It is a sum of squares, which cancels nothing.
            variance: computed(
                variance,
                Precision::new(of_variance.error.min(variance / 2.0)),
            ),
            slope: computed(slope, of_slope),
        }
    }

    /// (x − x̄)(y − ȳ).
    pub fn area(&self, x: f64, y: f64) -> Computed {
        let width = x - self.mean_x.value;
        let height = y - self.mean_y.value;
        let from_x = self.mean_x.precision.times(height);
        let from_y = self.mean_y.precision.times(width);
        Computed {
            value: width * height,
            precision: from_x.plus(from_y),
        }
    }
}

/// Of the line's heights at the points, where its two terms may cancel.
pub fn precision_of(line: StraightLine, points: &Points) -> Precision {
    Precision::of_terms(line.intercept.abs() + line.slope.abs() * largest_magnitude(&points.x))
}

pub fn heights(line: StraightLine, x: &[f64]) -> Vec<f64> {
    x.iter().map(|x| line.intercept + line.slope * x).collect()
}

pub fn residuals_of(line: StraightLine, points: &Points) -> Vec<f64> {
    difference(&points.y, &heights(line, &points.x))
}

const RAYS: usize = 96;

/// Closed curves of lines whose mean loss is above that of the `best` line by each of the ascending `rises`.
///
/// The loss is convex, so a ray from its minimum crosses each level once. Rays are spread evenly in
/// coordinates where the squared loss is round; `x_unit` stands in for the spread of equal x.
pub async fn contours(
    points: &Points,
    loss: Loss,
    best: StraightLine,
    rises: &[f64],
    x_unit: f64,
) -> Vec<Vec<StraightLine>> {
    let Moments {
        mean: (centre, _),
        variance: (variance, _),
        ..
    } = Moments::of(points);
    let spread = variance.sqrt().max(1e-4 * x_unit);
    let residuals = residuals_of(best, points);
    let count = points.len() as f64;
    let least = absolute_sum(&residuals) / count;
    let mut curves = vec![Vec::new(); rises.len()];
    for ray in 0..=RAYS {
        let angle = std::f64::consts::TAU * (ray as f64 + 0.5) / RAYS as f64;
        let lift = libm::cos(angle);
        let tilt = libm::sin(angle) / spread;
        let rates: Vec<f64> = if loss == Loss::Absolute {
            points
                .x
                .iter()
                .map(|x| lift + tilt * (x - centre))
                .collect()
        } else {
            vec![]
        };
        let mut distance = f64::INFINITY;
        for (curve, &rise) in curves.iter_mut().zip(rises).rev() {
            if loss == Loss::Squared {
                distance = (rise / (lift * lift + tilt * tilt * variance)).sqrt();
            } else {
                // Newton's method from outside never overshoots on a convex function.
                for _ in 0..8 {
                    let (offset, slope) = tangent(&residuals, &rates, distance);
                    let next = ((least + rise) * count - offset) / slope;
                    pace::spend(2 * rates.len()).await;
                    if std::mem::replace(&mut distance, next) < 1.01 * next {
                        break;
                    }
                }
            }
            curve.push(StraightLine {
                intercept: best.intercept + distance * (lift - tilt * centre),
                slope: best.slope + distance * tilt,
            });
        }
    }
    curves
}

/// The straight piece of t ↦ Σ|t·rate − residual| at `distance`, as its value at 0 and its slope.
fn tangent(residuals: &[f64], rates: &[f64], distance: f64) -> (f64, f64) {
    residuals
        .iter()
        .zip(rates)
        .fold((0.0, 0.0), |(offset, slope), (residual, rate)| {
            let side = 1f64.copysign(distance.min(1e300) * rate - residual);
            (offset - side * residual, slope + side * rate)
        })
}
