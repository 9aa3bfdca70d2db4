//! How the parts of an equation are written in each notation.

use super::formula::{Dialect, Piece, Printer};
use super::phrases::Phrases;
use super::spelling::Spelling;
use crate::regression::basis::{Feature, Layout, Source, Units};
use crate::regression::formula::Expression;
use crate::regression::{Basis, Shape};
use crate::text::number::{
    exact, rounded, rounded_to, significant, subscript, superscript, to_resolution,
};
use crate::text::words::shortened;

const LONGEST_LEVEL: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    /// For the page, accurate to about a pixel.
    Brief,
    Full,
    /// ASCII that a calculator can evaluate.
    Text,
    Latex,
}

/// x, or x₁, x₂, … with several inputs.
pub fn input_symbol(letter: char, input: usize, inputs: usize) -> String {
    if inputs == 1 {
        letter.into()
    } else {
        format!("{letter}{}", subscript(input + 1))
    }
}

/// d₁, d₂, … for the indicators, from 0.
pub fn indicator_symbol(indicator: usize) -> String {
    format!("d{}", subscript(indicator + 1))
}

/// A short name for a table row or an axis.
pub fn feature_name(layout: &Layout, feature: &Feature, units: Units) -> String {
    let writer = Writer {
        notation: Notation::Brief,
        digits: 3,
        layout,
        units,
        levels: &[],
    };
    match *feature {
        Feature::Shifted {
            source,
            centre,
            width,
            ..
        } => {
            let name = format!(
                "at {} = {}",
                writer.variable(source, Units::Raw),
                to_resolution(centre, width / 30.0)
            );
            match source.indicator() {
                Some(indicator) => format!("{name}, × {}", writer.indicator(indicator)),
                None => name,
            }
        }
        Feature::Intercept
        | Feature::Power(..)
        | Feature::Term(..)
        | Feature::Typed(_)
        | Feature::Spline { .. } => writer.feature(feature),
    }
}

pub(super) struct SignedTerm {
    pub is_negative: bool,
    /// Without its sign.
    pub text: String,
}

pub(super) struct Writer<'a> {
    pub notation: Notation,
    pub digits: usize,
    pub layout: &'a Layout,
    pub units: Units,
    /// The level of each indicator, which then stands in brackets for its symbol. It may be empty.
    pub levels: &'a [String],
}

impl Writer<'_> {
    pub fn term(&self, weight: f64, feature: &Feature) -> SignedTerm {
        let size = self.number(weight.abs(), self.digits);
        let factor = self.feature(feature);
        let snug = factor.starts_with(['x', 'u', 'd']) && !size.contains('×');
        let times = self.pick(if snug { "" } else { "\u{202f}" }, "*", "\\,");
        SignedTerm {
            is_negative: weight < 0.0,
            text: match (size.as_str(), factor.as_str()) {
                (_, "1") => size,
                ("1", _) => factor,
                _ if factor.starts_with("1/") => format!("{size}{}", &factor[1..]),
                _ => format!("{size}{times}{factor}"),
            },
        }
    }

    /// Calls `write` with a printer of the layout's formula, if it has one, under these `weights`.
    fn printing<T: Default>(
        &self,
        weights: &[f64],
        write: impl Fn(&Printer, &Expression) -> T,
    ) -> T {
        let dialect = match self.notation {
            Notation::Brief | Notation::Full => Dialect::Shown,
            Notation::Text => Dialect::Text,
            Notation::Latex => Dialect::Latex,
        };
        self.layout
            .expression()
            .map_or_else(T::default, |expression| {
                let printer = Printer {
                    graph: &expression.graph,
                    dialect,
                    input: &|input| dialect.input(input, self.layout.measured()),
                    weight: &|weight| match weights.get(weight) {
                        Some(&value) => dialect.number(rounded(value, self.digits)),
                        None => dialect.symbol(&expression.weights[weight]),
                    },
                };
                write(&printer, expression)
            })
    }

    /// The terms of a formula as it was typed, with `weights` in place of its letters.
    pub fn typed_terms(&self, weights: &[f64]) -> Vec<SignedTerm> {
        let pieces = self.printing(weights, |printer, expression| {
            printer.terms(expression.root)
        });
        let term = |Piece {
                        is_negative, text, ..
                    }| SignedTerm { is_negative, text };
        pieces.into_iter().map(term).collect()
    }

    /// Σ with the weights of all the features on one input, and the index that those have.
    pub fn summed_weights(&self, source: Source) -> (String, String) {
        let x = self.variable(source, Units::Raw);
        // Each input has its own weights and centres.
        let index = format!("{}ⱼ", x.trim_start_matches('x'));
        // Each level has its own weights, on the same centres.
        let weight = match source.indicator() {
            Some(indicator) => format!(
                "{}\u{202f}Σ v{}{index}",
                self.indicator(indicator),
                subscript(indicator - self.layout.measured() + 1)
            ),
            None => format!("Σ w{index}"),
        };
        (weight, index)
    }

    /// All the shifted shapes on one input, whose centres are μⱼ.
    pub fn sum(&self, source: Source, shape: Shape, width: f64) -> SignedTerm {
        let x = self.variable(source, Units::Raw);
        let (weight, index) = self.summed_weights(source);
        let argument = self.divided(&format!("({x} − μ{index})"), width, self.digits);
        let feature = self.shape(shape).replace('@', &argument);
        SignedTerm {
            is_negative: false,
            text: format!("{weight}\u{202f}{feature}"),
        }
    }

    /// ŷ as the sum of these `terms`.
    pub fn phrases(&self, terms: Vec<SignedTerm>) -> Phrases {
        let start = self.pick("ŷ =", "y =", "\\hat{y} =");
        let minus = self.pick("−", "-", "-");
        let mut phrases = Phrases::default();
        for SignedTerm { is_negative, text } in terms {
            phrases.terms.push(match (phrases.is_empty(), is_negative) {
                (true, false) => format!("{start} {text}"),
                (true, true) => format!("{start} {minus}{text}"),
                (false, false) => format!("+ {text}"),
                (false, true) => format!("{minus} {text}"),
            });
        }
        if phrases.is_empty() {
            phrases.terms.push(format!("{start} 0"));
        }
        for (position, definition) in self.definitions().iter().enumerate() {
            if position == 0 {
                let word = self.pick("where ", "where ", "");
                phrases.remark(
                    self.pick(",", ",", ",\\quad"),
                    &format!("{word}{definition}"),
                );
            } else {
                phrases.remark(",", definition);
            }
        }
        phrases
    }

    pub fn pick<'t>(&self, shown: &'t str, text: &'t str, latex: &'t str) -> &'t str {
        match self.notation {
            Notation::Brief | Notation::Full => shown,
            Notation::Text => text,
            Notation::Latex => latex,
        }
    }

    pub fn number(&self, value: f64, digits: usize) -> String {
        let ascii = exact(rounded(value, digits));
        match (self.notation, ascii.split_once('e')) {
            (Notation::Brief | Notation::Full, _) => significant(value, digits),
            (Notation::Latex, Some((digits, power))) => format!("{digits} \\times 10^{{{power}}}"),
            _ => ascii,
        }
    }

    pub fn variable(&self, source: Source, units: Units) -> String {
        let letter = if units == Units::Raw { 'x' } else { 'u' };
        let indexed = |index: String| match self.notation {
            _ if self.layout.measured() == 1 => letter.into(),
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
            Source::Input(input) | Source::Within { input, .. } => indexed((input + 1).to_string()),
            Source::Indicator(input) => self.indicator(input),
            Source::Formula => letter.into(),
            Source::Product(a, b) if units == Units::Scaled => {
                indexed(format!("{},{}", a + 1, b + 1))
            }
            Source::Product(a, b) => [a, b]
                .map(|input| indexed((input + 1).to_string()))
                .join(self.pick("", "*", " ")),
        }
    }

    pub fn indicator(&self, input: usize) -> String {
        let indicator = input - self.layout.measured();
        if let Some(level) = self.levels.get(indicator) {
            return format!("[{}]", shortened(level, LONGEST_LEVEL));
        }
        match self.notation {
            Notation::Brief | Notation::Full => indicator_symbol(indicator),
            Notation::Text => format!("d{}", indicator + 1),
            Notation::Latex => format!("d_{{{}}}", indicator + 1),
        }
    }

    /// (x − centre)/scale.
    pub fn standardised(&self, source: Source, centre: f64, scale: f64, digits: usize) -> String {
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
        self.divided(&shifted, scale, digits)
    }

    fn divided(&self, shifted: &str, scale: f64, digits: usize) -> String {
        let scale = self.number(scale, digits + 1);
        if scale.contains(['×', '\\']) {
            format!("{shifted}/({scale})")
        } else {
            format!("{shifted}/{scale}")
        }
    }

    /// With @ in place of its argument.
    fn shape(&self, shape: Shape) -> &'static str {
        match shape {
            Shape::Gaussian => self.pick("g(@)", "exp(-0.5*(@)^2)", "e^{-(@)^2/2}"),
            Shape::Sigmoid => self.pick("s(@)", "(1/(1 + exp(-(@))))", "\\frac{1}{1 + e^{-@}}"),
            Shape::Tanh => self.pick("tanh(@)", "tanh(@)", "\\tanh(@)"),
        }
    }

    fn feature(&self, feature: &Feature) -> String {
        let function = self.function(feature);
        match feature.source().and_then(Source::indicator) {
            Some(indicator) => {
                [function, self.indicator(indicator)].join(self.pick("·", "*", "\\,"))
            }
            None => function,
        }
    }

    /// A feature without the indicator that may multiply it.
    fn function(&self, feature: &Feature) -> String {
        let (template, x) = match *feature {
            Feature::Intercept => return "1".into(),
            Feature::Typed(weight) => {
                return self.printing(&[], |printer, expression| {
                    printer.write(expression.derivatives[weight])
                });
            }
            Feature::Spline { source, number } => return self.b_spline(source, number),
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
                self.shape(shape),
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
    fn definitions(&self) -> Vec<String> {
        let scaled = self.layout.variables.iter().filter(|variable| {
            self.units == Units::Scaled
                && self.layout.degree_on(variable).is_some()
                && variable.source.indicator().is_none()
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
        parts.push(String::from(match &self.layout.model.basis {
            Basis::Shifted(shifted) => match shifted.shape {
                Shape::Gaussian => self.pick("g(z) = exp(−z²/2)", "", ""),
                Shape::Sigmoid => self.pick("s(z) = 1/(1 + exp(−z))", "", ""),
                Shape::Tanh => "",
            },
            Basis::Polynomial { .. } | Basis::Terms(_) | Basis::Formula(_) | Basis::Spline(_) => "",
        }));
        if let Some(spline) = self.layout.model.basis.spline() {
            parts.extend(self.b_spline_definitions(spline));
        }
        parts.retain(|part| !part.is_empty());
        parts
    }
}
