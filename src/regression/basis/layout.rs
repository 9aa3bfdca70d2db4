//! A model laid over a domain: the features φⱼ that its reported weights multiply.
//!
//! A polynomial has the powers of x, or of u = (x − centre) / scale, which lies in [−1, 1] on the
//! domain. By default a penalty is on the weights on u, so that λ does not depend on the units of x. Without
//! an intercept the centre is 0, since a shift would bring a constant back. Shifted shapes have
//! evenly spaced centres across the domain, and splines evenly spaced knots inside it, unless chosen.
//!
//! An indicator is a feature as it stands. With own slopes it also multiplies the features of each
//! input, and those weights are how its level's curve differs from the baseline's.
//!
//! A layout outlives the points that set its domain, so a refit to other points has the same
//! features.

use crate::limits;
use crate::regression::spline::Spline;
use crate::regression::{Basis, BasisModel, FitError, Points, Shape, Span, Term};
use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

/// The variable that a polynomial's weights multiply the powers of.
#[derive(Clone, Copy, Debug, PartialEq, strum::VariantArray)]
pub enum Units {
    /// x itself.
    Raw,
    /// u, which is x rescaled by the domain.
    Scaled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Input(usize),
    Product(usize, usize),
    /// An input that is 1 for one level of a category, and otherwise 0.
    Indicator(usize),
    /// An input whose features are multiplied by an indicator.
    Within {
        input: usize,
        indicator: usize,
    },
    /// All the inputs of a formula.
    Formula,
}

impl Source {
    /// Its values in `rows` of `x`, which holds columns of length `height`.
    pub(super) fn values(self, x: &[f64], height: usize, rows: Range<usize>) -> Cow<'_, [f64]> {
        let column = |index: usize| &x[index * height..][rows.clone()];
        match self {
            Source::Input(input) | Source::Indicator(input) | Source::Within { input, .. } => {
                column(input).into()
            }
            Source::Formula => column(0).into(),
            Source::Product(a, b) => column(a)
                .iter()
                .zip(column(b))
                .map(|(a, b)| a * b)
                .collect(),
        }
    }

    /// The indicator that multiplies its features, if one does.
    pub fn indicator(self) -> Option<usize> {
        match self {
            Source::Within { indicator, .. } => Some(indicator),
            Source::Input(_) | Source::Product(..) | Source::Indicator(_) | Source::Formula => None,
        }
    }

    /// Multiplies a `feature` on it, in `rows` of `x`, by its indicator. Outside its level a
    /// feature is 0 even if it has overflowed.
    pub(super) fn confine(self, feature: &mut [f64], x: &[f64], height: usize, rows: Range<usize>) {
        let Some(indicator) = self.indicator() else {
            return;
        };
        for (value, &factor) in feature.iter_mut().zip(&x[indicator * height..][rows]) {
            *value = if factor == 0.0 { 0.0 } else { *value * factor };
        }
    }
}

/// One variable that a basis is laid over.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub source: Source,
    pub domain: Span,
    /// u = (x − centre) / scale.
    pub centre: f64,
    pub scale: f64,
}

impl Variable {
    pub(super) fn origin_and_unit(&self, units: Units) -> (f64, f64) {
        match units {
            Units::Raw => (0.0, 1.0),
            Units::Scaled => (self.centre, self.scale),
        }
    }
}

/// What one weight multiplies.
#[derive(Clone, Copy)]
pub enum Feature {
    Intercept,
    Power(Source, usize),
    Shifted {
        source: Source,
        shape: Shape,
        centre: f64,
        width: f64,
    },
    Term(Source, Term),
    /// The derivative of a formula with respect to this one of its weights.
    Typed(usize),
    /// A B-spline. They are numbered from 0, and the first is no feature.
    Spline {
        source: Source,
        number: usize,
    },
}

impl Feature {
    /// `None` for the intercept.
    pub fn source(&self) -> Option<Source> {
        match *self {
            Feature::Intercept => None,
            Feature::Typed(_) => Some(Source::Formula),
            Feature::Power(source, _)
            | Feature::Shifted { source, .. }
            | Feature::Spline { source, .. }
            | Feature::Term(source, _) => Some(source),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub model: BasisModel,
    pub inputs: usize,
    /// How many of the inputs are indicators.
    pub indicators: usize,
    pub variables: Vec<Variable>,
    /// What the features are standardised by, once a fit has measured that.
    pub(super) deviations: Option<Rc<[f64]>>,
}

impl Layout {
    pub fn new(model: &BasisModel, points: &Points) -> Result<Layout, FitError> {
        let inputs = points.inputs;
        let measured = points.measured();
        if let Some(formula) = model.formula() {
            formula.usable_on(points)?;
        }
        let weights = model.weight_count_on(points);
        if weights > limits::WEIGHTS {
            return Err(FitError::TooManyWeights { weights });
        }
        let variable = |source: Source, given: Option<Span>| {
            let own = || Span::of(&source.values(&points.x, points.len(), 0..points.len()));
            let mut domain = given.unwrap_or_else(own);
            // A chosen knot counts wherever it has points on both sides, unless the spline must be
            // straight there.
            if model.basis.is_placed()
                && model
                    .basis
                    .spline()
                    .is_some_and(|spline| !spline.is_natural)
            {
                domain = domain.union(own());
            }
            let (centre, scale) = match model.intercept {
                true => (domain.middle(), domain.length() / 2.0),
                false => (0.0, domain.low.abs().max(domain.high.abs())),
            };
            Variable {
                source,
                domain,
                centre,
                scale,
            }
        };
        let mut variables: Vec<Variable> = match model.formula() {
            Some(_) => vec![variable(Source::Formula, Some(Span::UNIT))],
            None => (0..measured)
                .map(|index| variable(Source::Input(index), model.domain))
                .collect(),
        };
        if model.products {
            for a in 0..measured {
                variables.extend((a + 1..measured).map(|b| variable(Source::Product(a, b), None)));
            }
        }
        variables.extend((measured..inputs).map(|indicator| Variable {
            source: Source::Indicator(indicator),
            domain: Span::UNIT,
            centre: 0.0,
            scale: 1.0,
        }));
        if model.own_slopes {
            for input in 0..measured {
                let shared = variables[input];
                variables.extend((measured..inputs).map(|indicator| Variable {
                    source: Source::Within { input, indicator },
                    ..shared
                }));
            }
        }
        Ok(Layout {
            model: model.clone(),
            inputs,
            indicators: points.indicators,
            variables,
            deviations: None,
        })
    }

    pub fn weight_count(&self) -> usize {
        self.model.weight_count(self.measured(), self.indicators)
    }

    /// How many inputs the basis is applied to.
    pub fn measured(&self) -> usize {
        self.inputs - self.indicators
    }

    /// The position of the weight that takes the constant part of a polynomial on `source`: the
    /// intercept's, or that of its indicator. Without an intercept there is no such part.
    pub fn constant_of(&self, source: Source) -> Option<usize> {
        if !self.model.intercept {
            return None;
        }
        let shared = BasisModel {
            own_slopes: false,
            ..self.model.clone()
        };
        let before =
            |indicator: usize| shared.weight_count(self.measured(), indicator - self.measured());
        Some(source.indicator().map_or(0, before))
    }

    /// The degree of the polynomial on `variable`, if it has one. A product is a single linear
    /// term.
    pub fn degree_on(&self, variable: &Variable) -> Option<usize> {
        match variable.source {
            Source::Product(..) => Some(1),
            Source::Input(_) | Source::Within { .. } => self.model.basis.degree(),
            Source::Indicator(_) | Source::Formula => None,
        }
    }

    /// Whether the solver's coefficients differ from the weights that ridge penalises.
    pub(super) fn is_rescaled(&self) -> bool {
        self.variables.iter().any(|variable| {
            variable.source == Source::Formula || self.degree_on(variable).is_some()
        })
    }

    /// The spline on `variable`, if it has one.
    pub fn spline_on(&self, variable: &Variable) -> Option<&Spline> {
        match variable.source {
            Source::Input(_) | Source::Within { .. } => self.model.basis.spline(),
            Source::Formula | Source::Product(..) | Source::Indicator(_) => None,
        }
    }

    /// The knots on one input that are not idle.
    pub fn knots(&self, input: usize) -> Vec<f64> {
        let live = |spline: &Spline| spline.live_knots(self.variables[input].domain);
        self.model.basis.spline().map_or(Vec::new(), live)
    }

    pub fn is_one_polynomial(&self) -> bool {
        self.inputs == 1 && self.model.basis.degree().is_some()
    }

    pub fn features_on(&self, variable: &Variable) -> Vec<Feature> {
        let source = variable.source;
        let basis = match source {
            Source::Input(_) | Source::Within { .. } | Source::Formula => self.model.basis.clone(),
            Source::Product(..) => Basis::Polynomial { degree: 1 },
            Source::Indicator(_) => Basis::Terms(Term::Linear.into()),
        };
        match basis {
            Basis::Formula(_) => self.typed_features(),
            Basis::Polynomial { degree } => (1..=degree)
                .map(|power| Feature::Power(source, power))
                .collect(),
            Basis::Terms(terms) => terms
                .iter()
                .map(|term| Feature::Term(source, term))
                .collect(),
            Basis::Spline(spline) => (1..=spline.feature_count())
                .map(|number| Feature::Spline { source, number })
                .collect(),
            Basis::Shifted(shifted) => {
                let shape = shifted.shape;
                let width = shifted.width_on(variable.domain);
                let centres = shifted.centres_on(variable.domain);
                centres
                    .into_iter()
                    .map(|centre| Feature::Shifted {
                        source,
                        shape,
                        centre,
                        width,
                    })
                    .collect()
            }
        }
    }

    /// One feature per weight: the intercept, then input by input, then the products, the indicators
    /// and the features that they multiply.
    pub fn features(&self) -> Vec<Feature> {
        let mut features = if self.model.intercept {
            vec![Feature::Intercept]
        } else {
            vec![]
        };
        self.variables
            .iter()
            .for_each(|variable| features.extend(self.features_on(variable)));
        features
    }
}
