//! Leave-one-out for shifted shapes in double-double arithmetic, features included.
//!
//! With M = I − S, the left-out residual of point i is (My)ᵢ / Mᵢᵢ. Write M as a multiple of AᵀA.
//! The residual is then a·Ay / a·a, where a is column i of A, and 1 − h is never formed.
//!
//! - With more points than weights, Householder QR factors Φ stacked on √λ·I, and A is the rows of
//!   Qᵀ past the triangle.
//! - Otherwise it factors Φᵀ stacked on √λ·I as QT, once a reflection has taken the intercept out,
//!   and A is T⁻ᵀ. At λ = 0 this is Rippa's formula.
//!
//! Shapes: Φ is N × P. The factors take O(NP·min(N, P)) operations, and each point O(NP).

use super::double_double::DoubleDouble;
use super::fit::BasisFit;
use super::layout::{Feature, Source};
use crate::pace;
use crate::regression::{Basis, Penalised, Points, Shape};

/// The condition number of a left-out fit up to which 32 digits leave seven.
const LARGEST_CONDITION: f64 = 1e24;
/// Of N·P·min(N, P). This many take about a second.
const LARGEST_SIZE: usize = 30_000_000;
/// Operations on `f64` in one multiplication and addition.
const COST: usize = 30;

type Vector = Vec<DoubleDouble>;

fn dot(a: &[DoubleDouble], b: &[DoubleDouble]) -> DoubleDouble {
    let products = a.iter().zip(b).map(|(&a, &b)| a * b);
    products.fold(0.0.into(), |sum, product| sum + product)
}

/// `length` zeros, but for `value` at `position`.
fn spike(length: usize, position: usize, value: f64) -> Vector {
    let mut vector = vec![DoubleDouble::default(); length];
    vector[position] = value.into();
    vector
}

/// I − 2vvᵀ/vᵀv on the last entries of a vector, as many as v has.
struct Reflection {
    normal: Vector,
    half_square: DoubleDouble,
}

impl Reflection {
    /// The one that leaves `tail` with only its first entry.
    fn clearing(tail: &[DoubleDouble]) -> Reflection {
        let length = dot(tail, tail).sqrt() * tail[0].value().signum().into();
        let mut normal = tail.to_vec();
        normal[0] = normal[0] + length;
        let half_square = normal[0] * length;
        Reflection {
            normal,
            half_square,
        }
    }

    fn apply(&self, vector: &mut [DoubleDouble]) {
        let start = vector.len() - self.normal.len();
        let tail = &mut vector[start..];
        let factor = dot(&self.normal, tail) / self.half_square;
        for (entry, &normal) in tail.iter_mut().zip(&self.normal) {
            *entry = *entry - factor * normal;
        }
    }
}

/// Householder QR, which leaves the triangle at the top of `columns`.
async fn triangulate(columns: &mut [Vector]) -> Vec<Reflection> {
    let mut reflections = Vec::with_capacity(columns.len());
    for k in 0..columns.len() {
        let reflection = Reflection::clearing(&columns[k][k..]);
        for column in &mut columns[k..] {
            reflection.apply(column);
            pace::spend(2 * COST * reflection.normal.len()).await;
        }
        reflections.push(reflection);
    }
    reflections
}

/// The values of `feature` at the points, if it is a shifted shape or the constant.
fn feature_column(feature: Feature, points: &Points) -> Option<Vector> {
    let one = DoubleDouble::from(1.0);
    match feature {
        Feature::Intercept => Some(vec![one; points.len()]),
        Feature::Shifted {
            source: Source::Input(input),
            shape,
            centre,
            width,
        } => {
            let value = |&x: &f64| {
                let z = (DoubleDouble::from(x) - centre.into()) / width.into();
                let sign = z.value().signum();
                match shape {
                    Shape::Gaussian => (z * z * (-0.5).into()).exp(),
                    Shape::Sigmoid => {
                        let decay = (z * (-sign).into()).exp();
                        (if sign > 0.0 { one } else { decay }) / (one + decay)
                    }
                    Shape::Tanh => {
                        let decay = (z * (-2.0 * sign).into()).exp();
                        (one - decay) / (one + decay) * sign.into()
                    }
                }
            };
            Some(points.input(input).iter().map(value).collect())
        }
        Feature::Shifted { .. }
        | Feature::Power(..)
        | Feature::Term(..)
        | Feature::Typed(_)
        | Feature::Spline { .. } => None,
    }
}

/// The map A: reflections, of which the first entries are dropped, and then any triangle.
struct Map {
    /// The length that a vector is padded to with zeros.
    height: usize,
    reflections: Vec<Reflection>,
    /// The columns of T, where there are no more points than weights.
    triangle: Option<Vec<Vector>>,
}

impl Map {
    async fn with_spare_points(mut columns: Vec<Vector>, first: usize, ridge: f64) -> Map {
        let penalised = columns.len() - first;
        if ridge > 0.0 {
            for (j, column) in columns.iter_mut().enumerate() {
                let root = |k: usize| if first + k == j { ridge.sqrt() } else { 0.0 };
                column.extend((0..penalised).map(root).map(DoubleDouble::from));
            }
        }
        Map {
            height: columns[0].len(),
            reflections: triangulate(&mut columns).await,
            triangle: None,
        }
    }

    async fn without_spare_points(mut columns: Vec<Vector>, first: usize, ridge: f64) -> Map {
        let height = columns[0].len();
        let (constant, features) = columns.split_at_mut(first);
        let reflections = Vec::from_iter(constant.iter().map(|ones| Reflection::clearing(ones)));
        for reflection in &reflections {
            features.iter_mut().for_each(|one| reflection.apply(one));
        }
        let stacked = |row: usize| {
            let penalty = spike(height - first, row - first, ridge.sqrt());
            Vector::from_iter(features.iter().map(|one| one[row]).chain(penalty))
        };
        let mut triangle = Vec::from_iter((first..height).map(stacked));
        triangulate(&mut triangle).await;
        Map {
            height,
            reflections,
            triangle: Some(triangle),
        }
    }

    async fn apply(&self, mut vector: Vector) -> Vector {
        vector.resize(self.height, 0.0.into());
        for reflection in &self.reflections {
            reflection.apply(&mut vector);
        }
        vector.drain(..self.reflections.len());
        let triangle = self.triangle.as_deref().unwrap_or_default();
        for (k, column) in triangle.iter().enumerate() {
            vector[k] = (vector[k] - dot(&column[..k], &vector[..k])) / column[k];
        }
        pace::spend(2 * COST * self.height * (self.reflections.len() + triangle.len())).await;
        vector
    }
}

pub struct PreciseLeftOut {
    map: Map,
    /// Ay.
    target: Vector,
    /// That of the fit to all the points.
    condition: f64,
}

impl PreciseLeftOut {
    /// Whether `fit` is least squares on shifted shapes alone, of a size and a condition that
    /// double-double can handle.
    pub fn applies_to(fit: &BasisFit) -> bool {
        let model = &fit.layout().model;
        let count = fit.points().len();
        let width = fit.layout().weight_count();
        let condition = fit.factors.untruncated_condition(model.ridge());
        // Where only ridge keeps the problem from being singular, it loses twice the digits.
        let loss = if fit.rank() < count.min(width) {
            condition * condition
        } else {
            condition
        };
        matches!(model.basis, Basis::Shifted(_))
            && !fit.layout().is_rescaled()
            && fit.layout().indicators == 0
            && model.is_linear_in_y()
            && model.penalty.on() != Penalised::Standardised
            && (count * width).saturating_mul(count.min(width)) < LARGEST_SIZE
            && loss < LARGEST_CONDITION
    }

    /// `None` unless it [applies to](Self::applies_to) `fit`.
    pub async fn new(fit: &BasisFit) -> Option<PreciseLeftOut> {
        if !PreciseLeftOut::applies_to(fit) {
            return None;
        }
        let model = &fit.layout().model;
        let points = fit.points();
        let width = fit.layout().weight_count();
        let mut columns = Vec::with_capacity(width);
        for feature in fit.layout().features() {
            columns.push(feature_column(feature, points)?);
            pace::spend(30 * COST * points.len()).await;
        }
        let first = fit.design().first();
        let map = if points.len() > width {
            Map::with_spare_points(columns, first, model.ridge()).await
        } else {
            Map::without_spare_points(columns, first, model.ridge()).await
        };
        let centred = |&y: &f64| DoubleDouble::from(y) - fit.factors.offset.into();
        let target = map.apply(points.y.iter().map(centred).collect()).await;
        Some(PreciseLeftOut {
            map,
            target,
            condition: fit.factors.untruncated_condition(model.ridge()),
        })
    }

    /// The residual of `row` under the fit made without it, if 32 digits settle it.
    pub async fn residual(&self, row: usize) -> Option<f64> {
        let column = self.map.apply(spike(self.map.height, row, 1.0)).await;
        let square = dot(&column, &column);
        // With spare points the square is 1 − h, and the point's absence worsens the condition by
        // up to its root. Without them, it cannot worsen it.
        let is_settled = self.map.triangle.is_some()
            || self.condition < LARGEST_CONDITION * square.value().sqrt();
        let residual = (dot(&column, &self.target) / square).value();
        (is_settled && residual.is_finite()).then_some(residual)
    }
}
