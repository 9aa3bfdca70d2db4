//! The equation of a basis fit, with as many digits as it takes to reproduce the curve.

use super::notation::{Notation, Writer};
use super::phrases::Phrases;
use super::piecewise::b_splines;
use crate::analysis::precision::{Computed, computed_weights, places};
use crate::regression::basis::{BasisFit, Feature, Layout, Source, Units, apply, column};
use crate::regression::vector::{all_finite, extremes, largest_magnitude};
use crate::regression::{Basis, BasisModel, Fit, Points};
use crate::scene::StraightLine;
use crate::text::number::{counted, decade};
use nalgebra::DMatrix;

/// The fraction of y's range by which a brief equation may differ from the curve.
const BRIEF_TOLERANCE: f64 = 4e-3;
const FULL_TOLERANCE: f64 = 1e-7;
/// Fewer bumps or sigmoids than this are written out.
const FEWEST_SUMMED: usize = 3;

pub struct Equation {
    layout: Layout,
    /// Raw, unless powers of x cannot reproduce the curve in f64.
    pub units: Units,
    /// Without the terms that are only rounding error.
    terms: Vec<(f64, Feature)>,
    /// All the weights, with a formula's in the order that they were typed.
    typed_weights: Vec<f64>,
    /// How much larger the terms are than the range of y, which they cancel down to.
    cancellation: f64,
}

impl Equation {
    pub async fn of(fit: &BasisFit) -> Equation {
        let raw = Equation::in_units(fit, Units::Raw).await;
        if raw.cancellation * 1e-15 < FULL_TOLERANCE {
            return raw;
        }
        let scaled = Equation::in_units(fit, Units::Scaled).await;
        if raw.cancellation <= 10.0 * scaled.cancellation {
            raw
        } else {
            scaled
        }
    }

    /// That of any fit that has one.
    pub async fn of_fit(fit: &Fit) -> Option<Equation> {
        let Some(searched) = fit.nonlinear() else {
            return Some(Equation::of(fit.basis()?).await);
        };
        let points = fit.points();
        let expression = searched.expression();
        let weights = searched.weights();
        let x = places(points);
        // Rounding a weight moves the curve by that much of its derivative.
        let size = |(&derivative, weight): (&usize, &f64)| {
            let mut slopes = expression.values(derivative, weights, &x, x.len() / points.inputs);
            slopes.retain(|slope| slope.is_finite());
            weight.abs() * largest_magnitude(&slopes)
        };
        let total: f64 = expression.derivatives.iter().zip(weights).map(size).sum();
        Some(Equation {
            layout: Layout::new(&BasisModel::of_formula(searched.formula().clone()), points)
                .ok()?,
            units: Units::Raw,
            terms: Vec::new(),
            typed_weights: weights.to_vec(),
            cancellation: total / range_of(&points.y),
        })
    }

    /// The curve of any `weights` on the features of `fit`. `None` unless they are finite.
    pub async fn with_weights(fit: &BasisFit, weights: &[f64], units: Units) -> Option<Equation> {
        let features = fit.design().matrix(&places(fit.points()), units).await;
        Equation::by_hand(fit.layout(), units, weights, &features, fit.points())
    }

    /// A straight line among `points`. `None` unless it is finite.
    pub fn of_line(line: StraightLine, points: &Points) -> Option<Equation> {
        let layout = Layout::new(&BasisModel::LINE, points).ok()?;
        let x = places(points);
        let features = DMatrix::from_vec(x.len(), 2, [vec![1.0; x.len()], x].concat());
        let weights = [line.intercept, line.slope];
        Equation::by_hand(&layout, Units::Raw, &weights, &features, points)
    }

    /// A curve that was not fitted may range far beyond the points, and needs no more digits for it.
    fn by_hand(
        layout: &Layout,
        units: Units,
        weights: &[f64],
        features: &DMatrix<f64>,
        points: &Points,
    ) -> Option<Equation> {
        let range = range_of(&[&points.y[..], &apply(features, weights)].concat());
        all_finite(weights).then(|| Equation::new(layout, units, weights, features, range))
    }

    async fn in_units(fit: &BasisFit, units: Units) -> Equation {
        let points = fit.points();
        let features = fit.design().matrix(&places(points), units).await;
        let weights = computed_weights(fit, units).await;
        let weights = Vec::from_iter(weights.into_iter().map(Computed::tidy));
        Equation::new(
            fit.layout(),
            units,
            &weights,
            &features,
            range_of(&points.y),
        )
    }

    /// `features` holds the rows of Φ at [`places`].
    fn new(
        layout: &Layout,
        units: Units,
        weights: &[f64],
        features: &DMatrix<f64>,
        range: f64,
    ) -> Equation {
        // A term may be undefined between the points, as 1/x is at 0.
        let size =
            |j: usize| weights[j].abs() * largest_magnitude(column(features, j)).min(f64::MAX);
        let names = layout.features();
        // A B-spline reaches up to 1, and may do so between the places.
        let size = |j: usize| match names[j] {
            Feature::Spline { .. } => size(j).max(weights[j].abs()),
            _ => size(j),
        };
        let matters = |j: &usize| size(*j) > 1e-12 * range || size(*j).is_nan();
        let total: f64 = (0..weights.len()).map(size).sum();
        Equation {
            layout: layout.clone(),
            units,
            terms: (0..weights.len())
                .filter(matters)
                .map(|j| (weights[j], names[j]))
                .collect(),
            typed_weights: layout.in_typed_order(weights.to_vec()),
            cancellation: if total.is_finite() {
                total / range
            } else {
                f64::INFINITY
            },
        }
    }

    /// Whether its only term in x is a slope times x.
    pub fn has_one_slope(&self) -> bool {
        let mut features = self.terms.iter().map(|(_, feature)| feature);
        let is_slope = |feature: &Feature| matches!(feature, Feature::Power(_, 1));
        self.layout.inputs == 1
            && self.units == Units::Raw
            && features.clone().any(is_slope)
            && features.all(|feature| is_slope(feature) || matches!(feature, Feature::Intercept))
    }

    pub fn write(&self, notation: Notation) -> String {
        self.phrases(notation).to_string()
    }

    /// Every term, and what its symbols stand for.
    pub fn phrases(&self, notation: Notation) -> Phrases {
        self.every_term(&self.writer(notation))
    }

    fn every_term(&self, writer: &Writer) -> Phrases {
        let term = |(weight, feature): &(f64, Feature)| writer.term(*weight, feature);
        // A formula keeps the form that it was typed in, and only indicators are added to it.
        let is_piecewise = matches!(writer.notation, Notation::Text | Notation::Latex);
        let is_listed = |(_, feature): &&(f64, Feature)| match feature {
            Feature::Spline { .. } => !is_piecewise,
            _ => {
                self.layout.expression().is_none()
                    || matches!(feature.source(), Some(Source::Indicator(_)))
            }
        };
        let mut terms = writer.typed_terms(&self.typed_weights);
        terms.extend(self.terms.iter().filter(is_listed).map(term));
        for variable in self.layout.variables.iter().filter(|_| is_piecewise) {
            if let Some(spline) = self.layout.spline_on(variable) {
                terms.extend(writer.piecewise(spline, variable, &self.terms));
            }
        }
        writer.phrases(terms)
    }

    /// For the page. The B-splines, or the many bumps or sigmoids, on an input are one term, written
    /// with Σ. Each indicator goes by its name among `levels`.
    pub fn brief(&self, levels: &[String]) -> Phrases {
        let writer = Writer {
            levels,
            ..self.writer(Notation::Brief)
        };
        let count = match &self.layout.model.basis {
            Basis::Shifted(shifted) if shifted.count >= FEWEST_SUMMED => shifted.count,
            Basis::Spline(spline) => spline.count,
            Basis::Shifted(_) | Basis::Polynomial { .. } | Basis::Terms(_) | Basis::Formula(_) => {
                let phrases = self.every_term(&writer);
                return match self.layout.expression() {
                    Some(_) => phrases.breakable(),
                    None => phrases,
                };
            }
        };
        let mut terms = Vec::new();
        let mut summed = Vec::new();
        for (weight, feature) in &self.terms {
            match *feature {
                Feature::Shifted { source, .. } | Feature::Spline { source, .. }
                    if summed.contains(&source) => {}
                Feature::Spline { source, .. } => {
                    summed.push(source);
                    terms.push(writer.b_spline_sum(source));
                }
                Feature::Shifted {
                    source,
                    shape,
                    width,
                    ..
                } => {
                    summed.push(source);
                    terms.push(writer.sum(source, shape, width));
                }
                Feature::Intercept | Feature::Power(..) | Feature::Term(..) | Feature::Typed(_) => {
                    terms.push(writer.term(*weight, feature));
                }
            }
        }
        let mut phrases = writer.phrases(terms);
        if let Some(spline) = self
            .layout
            .model
            .basis
            .spline()
            .filter(|_| !summed.is_empty())
        {
            phrases.remark(
                ",",
                &format!("{} with {}", b_splines(spline), counted(count, "knot")),
            );
        } else if !summed.is_empty() {
            let ending = if self.layout.measured() > 1 {
                " on each input"
            } else {
                "ⱼ"
            };
            phrases.remark(",", &format!("with {count} centres μ{ending}"));
        }
        phrases
    }

    fn writer(&self, notation: Notation) -> Writer<'_> {
        let tolerance = match notation {
            Notation::Brief => BRIEF_TOLERANCE,
            Notation::Full | Notation::Text | Notation::Latex => FULL_TOLERANCE,
        };
        Writer {
            notation,
            digits: (decade((5.0 * self.cancellation / tolerance).clamp(1.0, 1e20)) + 1)
                .clamp(4, 17) as usize,
            layout: &self.layout,
            units: self.units,
            levels: &[],
        }
    }
}

/// The range of `y`, or the size of equal ones.
fn range_of(y: &[f64]) -> f64 {
    let (low, high) = extremes(y);
    if low < high {
        high - low
    } else {
        high.abs().max(f64::MIN_POSITIVE)
    }
}
