//! The entries of Φ, ΦᵀΦ and Φᵀy as a student would work them out, each with its precision.

use super::precision::{Computed, Precision};
use crate::pace;
use crate::regression::Shape;
use crate::regression::basis::{BasisFit, Feature, Layout, Source, Units};

const BLOCK_ROWS: usize = 256;
/// The operations that one product and its bound take, roughly.
const COST_OF_TERM: usize = 20;

/// A sum of products, by Neumaier's compensated summation, so that only its terms have error.
#[derive(Clone, Copy, Default)]
struct ProductSum {
    sum: f64,
    lost: f64,
    precision: Precision,
}

impl ProductSum {
    fn add(&mut self, a: Computed, b: Computed) {
        let term = a.value * b.value;
        let sum = self.sum + term;
        self.lost += if self.sum.abs() >= term.abs() {
            (self.sum - sum) + term
        } else {
            (term - sum) + self.sum
        };
        self.sum = sum;
        let inherited = a.precision.times(b.value).plus(b.precision.times(a.value));
        self.precision = self
            .precision
            .plus(inherited)
            .plus(Precision::of_terms(term));
    }

    fn total(self) -> Computed {
        Computed {
            value: self.sum + self.lost,
            precision: self.precision,
        }
    }
}

/// The precision of a feature that has come to `value`.
fn precision_of(layout: &Layout, feature: Feature, units: Units, value: f64) -> Precision {
    match (feature, units) {
        (Feature::Intercept, _) | (Feature::Power(Source::Input(_), 1), Units::Raw) => {
            Precision::default()
        }
        (Feature::Power(_, power), Units::Raw) => {
            Precision::new(power as f64 * f64::EPSILON * value.abs())
        }
        (Feature::Power(source, power), Units::Scaled) => {
            // u = (x − centre) / scale cancels, and uᵏ moves by k·uᵏ⁻¹ times as much as u does.
            let variable = layout
                .variables
                .iter()
                .find(|variable| variable.source == source);
            let remoteness =
                variable.map_or(0.0, |variable| variable.centre.abs() / variable.scale);
            let power = power as f64;
            let rate = power * libm::pow(value.abs(), (power - 1.0) / power);
            Precision::of_terms(1.0 + remoteness).times(rate)
        }
        (
            Feature::Shifted {
                shape,
                centre,
                width,
                ..
            },
            _,
        ) => {
            let of_argument = Precision::of_terms(1.0 + centre.abs() / width);
            match shape {
                Shape::Gaussian | Shape::Sigmoid => of_argument.times(value),
                Shape::Tanh => of_argument,
            }
        }
        (Feature::Spline { .. }, _) => Precision::of_terms(1.0 + value.abs()),
        (Feature::Term(..) | Feature::Typed(_), _) => Precision::of_terms(value),
    }
}

/// The `chosen` columns of Φ, at the rows of `x`.
pub async fn design_columns(
    fit: &BasisFit,
    units: Units,
    x: &[f64],
    chosen: &[usize],
) -> Vec<Vec<Computed>> {
    let layout = fit.layout();
    let features = layout.features();
    let mut columns = Vec::new();
    for &j in chosen {
        let entry = |value: f64| Computed {
            value,
            precision: precision_of(layout, features[j], units, value),
        };
        let values = fit.design().feature_values(x, features[j], units);
        pace::spend(COST_OF_TERM * values.len()).await;
        columns.push(values.into_iter().map(entry).collect());
    }
    columns
}

/// For each of the `chosen` columns of Φ, its products with each of them, and then with y.
pub async fn normal_rows(fit: &BasisFit, units: Units, chosen: &[usize]) -> Vec<Vec<Computed>> {
    let points = fit.points();
    let mut rows = vec![vec![ProductSum::default(); chosen.len() + 1]; chosen.len()];
    for start in (0..points.len()).step_by(BLOCK_ROWS) {
        let end = points.len().min(start + BLOCK_ROWS);
        let block = points.select(&Vec::from_iter(start..end));
        let mut columns = design_columns(fit, units, &block.x, chosen).await;
        columns.push(block.y.iter().copied().map(Computed::given).collect());
        for (row, left) in rows.iter_mut().zip(&columns) {
            for (sum, right) in row.iter_mut().zip(&columns) {
                left.iter().zip(right).for_each(|(&a, &b)| sum.add(a, b));
            }
        }
        pace::spend(COST_OF_TERM * block.len() * columns.len().pow(2)).await;
    }
    let totals = |row: Vec<ProductSum>| row.into_iter().map(ProductSum::total).collect();
    rows.into_iter().map(totals).collect()
}
