//! A spline in an equation. On the page it is a sum of B-splines. Text and LaTeX, which must stand
//! alone, have each piece's polynomial times the condition that x is on that piece.

use super::notation::{Notation, SignedTerm, Writer};
use crate::regression::basis::{Feature, Source, Units, Variable};
use crate::regression::spline::{Order, Piece, Spline};
use crate::regression::vector::largest_magnitude;
use crate::text::number::{subscript, to_resolution};

/// A coefficient below this fraction of its piece's largest weight is what rounding left of 0.
const ROUNDING: f64 = 1e-14;
/// Enough for any number to be read back exactly.
const ALL_DIGITS: usize = 17;

/// What its basis functions are called.
pub fn b_splines(spline: &Spline) -> &'static str {
    match spline.order {
        Order::Steps => "steps",
        Order::Linear => "linear B-splines",
        Order::Quadratic => "quadratic B-splines",
        Order::Cubic if spline.is_natural => "natural cubic B-splines",
        Order::Cubic => "cubic B-splines",
    }
}

impl Writer<'_> {
    /// Bⱼ(x).
    pub(super) fn b_spline(&self, source: Source, number: usize) -> String {
        format!(
            "B{}({})",
            subscript(number),
            self.variable(source, Units::Raw)
        )
    }

    /// All the B-splines on one input.
    pub(super) fn b_spline_sum(&self, source: Source) -> SignedTerm {
        let (weights, _) = self.summed_weights(source);
        SignedTerm {
            is_negative: false,
            text: format!("{weights}\u{202f}Bⱼ({})", self.variable(source, Units::Raw)),
        }
    }

    /// Which B-splines the Bⱼ are, input by input.
    pub(super) fn b_spline_definitions(&self, spline: &Spline) -> Vec<String> {
        let define = |variable: &Variable| {
            let domain = variable.domain;
            let place =
                |x: f64| to_resolution(x, domain.length() * libm::pow(10.0, -(self.digits as f64)));
            let knots = Vec::from_iter(spline.live_knots(domain).into_iter().map(place));
            let knots = match knots.len() {
                0 => "no knots".into(),
                1 => format!("a knot at {}", knots[0]),
                _ => format!("knots at {}", knots.join(", ")),
            };
            let x = self.variable(variable.source, Units::Raw);
            format!(
                "B₀({x}), B₁({x}), … are the {} from {} to {} with {knots}",
                b_splines(spline),
                place(domain.low),
                place(domain.high)
            )
        };
        match self.notation {
            Notation::Full => self.layout.variables[..self.layout.measured()]
                .iter()
                .map(define)
                .collect(),
            Notation::Brief | Notation::Text | Notation::Latex => Vec::new(),
        }
    }

    /// Those of the `terms` that are B-splines of `variable`, added up piece by piece.
    pub(super) fn piecewise(
        &self,
        spline: &Spline,
        variable: &Variable,
        terms: &[(f64, Feature)],
    ) -> Vec<SignedTerm> {
        let mut weights = vec![0.0; spline.feature_count() + 1];
        for &(weight, feature) in terms {
            if let Feature::Spline { source, number } = feature
                && source == variable.source
            {
                weights[number] = weight;
            }
        }
        let pieces = spline.pieces(variable.domain);
        let term = |(position, piece): (usize, &Piece)| {
            let from = position.checked_sub(1).map(|before| pieces.joints[before]);
            let mut factors =
                self.conditions(variable.source, from, pieces.joints.get(position).copied());
            factors.push(self.polynomial(variable.source, piece, &weights)?);
            Some(SignedTerm {
                is_negative: false,
                text: factors.join(self.pick("", "*", "\\,")),
            })
        };
        pieces.list.iter().enumerate().filter_map(term).collect()
    }

    /// Factors that are 1 from `from` up to `to`, and within the source's level, and otherwise 0.
    fn conditions(&self, source: Source, from: Option<f64>, to: Option<f64>) -> Vec<String> {
        let x = self.variable(source, Units::Raw);
        let condition = |sign: &str, end: f64| {
            let comparison = format!("{x} {sign} {}", self.number(end, ALL_DIGITS));
            self.pick("", "(@)", "[@]").replace('@', &comparison)
        };
        let level = source
            .indicator()
            .map(|indicator| self.indicator(indicator));
        let from = from.map(|from| condition(self.pick("", ">=", "\\ge"), from));
        let to = to.map(|to| condition("<", to));
        [level, from, to].into_iter().flatten().collect()
    }

    /// In brackets. `None` if it is 0.
    fn polynomial(&self, source: Source, piece: &Piece, weights: &[f64]) -> Option<String> {
        let weight = |number: usize| weights.get(number).copied().unwrap_or(0.0);
        let least = ROUNDING * largest_magnitude(&[0, 1, 2, 3].map(|j| weight(piece.first + j)));
        // Powers cancel, and more so beyond the piece, so they take more digits than the weights.
        let digits = (self.digits + 2).min(ALL_DIGITS);
        let mut text = String::new();
        for (power, coefficient) in piece.combined(weight).into_iter().enumerate() {
            if coefficient.abs() <= least {
                continue;
            }
            text += match (text.is_empty(), coefficient < 0.0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            text += &self.number(coefficient.abs(), digits);
            if power > 0 {
                let u = self.standardised(
                    source,
                    piece.origin,
                    piece.length,
                    digits.min(ALL_DIGITS - 1),
                );
                text += &format!("{}({u})", self.pick("", "*", "\\,"));
            }
            if power > 1 {
                text += &format!("^{power}");
            }
        }
        (!text.is_empty()).then(|| format!("({text})"))
    }
}
