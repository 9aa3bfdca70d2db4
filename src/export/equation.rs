//! The equation of a basis fit, with as many digits as it takes to reproduce the curve.

use super::spelling::Spelling;
use crate::analysis::precision::{Computed, computed_weights, places};
use crate::regression::basis::{BasisFit, Feature, Layout, Source, Units, apply, column};
use crate::regression::vector::{all_finite, extremes, largest_magnitude};
use crate::regression::{Basis, BasisModel, Points, Shape};
use crate::scene::StraightLine;
use crate::text::number::{
    decade, exact, rounded, rounded_to, significant, subscript, superscript, to_resolution,
};
use nalgebra::DMatrix;

/// The fraction of y's range by which a brief equation may differ from the curve.
const BRIEF_TOLERANCE: f64 = 4e-3;
const FULL_TOLERANCE: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    /// For the page, accurate to about a pixel.
    Brief,
    Full,
    /// ASCII that a calculator can evaluate.
    Text,
    Latex,
}

pub struct Equation {
    layout: Layout,
    /// Raw, unless powers of x cannot reproduce the curve in f64.
    pub units: Units,
    /// Without the terms that are only rounding error.
    terms: Vec<(f64, Feature)>,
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
        let matters = |j: &usize| size(*j) > 1e-12 * range || size(*j).is_nan();
        let names = layout.features();
        let total: f64 = (0..weights.len()).map(size).sum();
        Equation {
            layout: layout.clone(),
            units,
            terms: (0..weights.len())
                .filter(matters)
                .map(|j| (weights[j], names[j]))
                .collect(),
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
        let tolerance = match notation {
            Notation::Brief => BRIEF_TOLERANCE,
            Notation::Full | Notation::Text | Notation::Latex => FULL_TOLERANCE,
        };
        let digits = (decade(5.0 * self.cancellation / tolerance) + 1).clamp(4, 17) as usize;
        let writer = Writer {
            notation,
            digits,
            layout: &self.layout,
            units: self.units,
        };
        let mut text = String::from(writer.pick("ŷ =", "y =", "\\hat{y} ="));
        for (position, (weight, feature)) in self.terms.iter().enumerate() {
            text += match (position, *weight < 0.0) {
                (0, false) => " ",
                (0, true) => writer.pick(" −", " -", " -"),
                (_, false) => " + ",
                (_, true) => writer.pick(" − ", " - ", " - "),
            };
            let size = writer.number(weight.abs(), digits);
            let factor = writer.feature(feature);
            let snug = factor.starts_with(['x', 'u']) && !size.contains('×');
            text += &match (size.as_str(), factor.as_str()) {
                (_, "1") => size,
                ("1", _) => factor,
                _ if factor.starts_with("1/") => format!("{size}{}", &factor[1..]),
                _ => format!(
                    "{size}{}{factor}",
                    writer.pick(if snug { "" } else { "\u{202f}" }, "*", "\\,")
                ),
            };
        }
        if self.terms.is_empty() {
            text += " 0";
        }
        text + &writer.definitions()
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

/// x, or x₁, x₂, … with several inputs.
pub fn input_symbol(letter: char, input: usize, inputs: usize) -> String {
    if inputs == 1 {
        letter.into()
    } else {
        format!("{letter}{}", subscript(input + 1))
    }
}

/// A short name for a table row or an axis.
pub fn feature_name(layout: &Layout, feature: &Feature, units: Units) -> String {
    let writer = Writer {
        notation: Notation::Brief,
        digits: 3,
        layout,
        units,
    };
    match *feature {
        Feature::Shifted {
            source,
            centre,
            width,
            ..
        } => {
            format!(
                "at {} = {}",
                writer.variable(source, Units::Raw),
                to_resolution(centre, width / 30.0)
            )
        }
        Feature::Intercept | Feature::Power(..) | Feature::Term(..) => writer.feature(feature),
    }
}

struct Writer<'a> {
    notation: Notation,
    digits: usize,
    layout: &'a Layout,
    units: Units,
}

impl Writer<'_> {
    fn pick<'t>(&self, shown: &'t str, text: &'t str, latex: &'t str) -> &'t str {
        match self.notation {
            Notation::Brief | Notation::Full => shown,
            Notation::Text => text,
            Notation::Latex => latex,
        }
    }

    fn number(&self, value: f64, digits: usize) -> String {
        let ascii = exact(rounded(value, digits));
        match (self.notation, ascii.split_once('e')) {
            (Notation::Brief | Notation::Full, _) => significant(value, digits),
            (Notation::Latex, Some((digits, power))) => format!("{digits} \\times 10^{{{power}}}"),
            _ => ascii,
        }
    }

    fn variable(&self, source: Source, units: Units) -> String {
        let letter = if units == Units::Raw { 'x' } else { 'u' };
        let indexed = |index: String| match self.notation {
            _ if self.layout.inputs == 1 => letter.into(),
            Notation::Text => format!("{letter}{}", index.replace(',', "_")),
            Notation::Latex => format!("{letter}_{{{index}}}"),
            _ => format!(
                "{letter}{}",
                index
                    .split(',')
                    .map(|part| subscript(part.parse().unwrap_or(0)))
                    .collect::<Vec<_>>()
                    .join(",")
            ),
        };
        match source {
            Source::Input(input) => indexed((input + 1).to_string()),
            Source::Product(a, b) if units == Units::Scaled => {
                indexed(format!("{},{}", a + 1, b + 1))
            }
            Source::Product(a, b) => [a, b]
                .map(|input| indexed((input + 1).to_string()))
                .join(self.pick("", "*", " ")),
        }
    }

    /// (x − centre)/scale.
    fn standardised(&self, source: Source, centre: f64, scale: f64, digits: usize) -> String {
        let x = self.variable(source, Units::Raw);
        let centre = rounded_to(centre, scale * libm::pow(10.0, -(digits as f64)));
        let sign = if centre < 0.0 {
            "+"
        } else {
            self.pick("−", "-", "-")
        };
        let shifted = if centre == 0.0 {
            x
        } else {
            format!("({x} {sign} {})", self.number(centre.abs(), 17))
        };
        let scale = self.number(scale, digits + 1);
        if scale.contains(['×', '\\']) {
            format!("{shifted}/({scale})")
        } else {
            format!("{shifted}/{scale}")
        }
    }

    fn feature(&self, feature: &Feature) -> String {
        let (template, x) = match *feature {
            Feature::Intercept => return "1".into(),
            Feature::Power(source, 1) => return self.variable(source, self.units),
            Feature::Power(source, power) => {
                let shown = superscript(&power.to_string());
                let text = format!("^{power}");
                let latex = format!("^{{{power}}}");
                return self.variable(source, self.units) + self.pick(&shown, &text, &latex);
            }
            Feature::Shifted {
                source,
                shape,
                centre,
                width,
            } => (
                match shape {
                    Shape::Gaussian => self.pick("g(@)", "exp(-0.5*(@)^2)", "e^{-(@)^2/2}"),
                    Shape::Sigmoid => {
                        self.pick("s(@)", "(1/(1 + exp(-(@))))", "\\frac{1}{1 + e^{-@}}")
                    }
                    Shape::Tanh => self.pick("tanh(@)", "tanh(@)", "\\tanh(@)"),
                },
                self.standardised(source, centre, width, self.digits),
            ),
            Feature::Term(source, term) => {
                let spelling = Spelling::of(term);
                (
                    self.pick(spelling.shown, spelling.code, spelling.latex),
                    self.variable(source, Units::Raw),
                )
            }
        };
        template.replace('@', &x)
    }

    /// What u and the one-letter functions stand for.
    fn definitions(&self) -> String {
        let scaled = self.layout.variables.iter().filter(|variable| {
            self.units == Units::Scaled && self.layout.degree_on(variable).is_some()
        });
        let mut parts: Vec<String> = scaled
            .map(|variable| {
                format!(
                    "{} = {}",
                    self.variable(variable.source, Units::Scaled),
                    self.standardised(
                        variable.source,
                        variable.centre,
                        variable.scale,
                        self.digits + 2
                    )
                )
            })
            .collect();
        parts.push(String::from(match self.layout.model.basis {
            Basis::Shifted(shifted) => match shifted.shape {
                Shape::Gaussian => self.pick("g(z) = exp(−z²/2)", "", ""),
                Shape::Sigmoid => self.pick("s(z) = 1/(1 + exp(−z))", "", ""),
                Shape::Tanh => "",
            },
            Basis::Polynomial { .. } | Basis::Terms(_) => "",
        }));
        parts.retain(|part| !part.is_empty());
        if parts.is_empty() {
            String::new()
        } else {
            self.pick(", where ", ", where ", ",\\quad ").to_string() + &parts.join(", ")
        }
    }
}
