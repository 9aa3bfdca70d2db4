//! Settings laid over a domain: which features a model has, in the terms that it reports.

use crate::limits;
use crate::regression::{Basis, Outcome, Points, Settings, Span, Term};
use std::borrow::Cow;
use std::ops::Range;

/// The variable that a polynomial's weights multiply the powers of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Units {
    /// x itself.
    Raw,
    /// u, which is x rescaled by the domain. Ridge penalises these weights.
    Scaled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Input(usize),
    Product(usize, usize),
}

impl Source {
    /// Its values in `rows` of `x`, which holds columns of length `height`.
    pub(super) fn values(self, x: &[f64], height: usize, rows: Range<usize>) -> Cow<'_, [f64]> {
        let column = |index: usize| &x[index * height..][rows.clone()];
        match self {
            Source::Input(index) => column(index).into(),
            Source::Product(a, b) => column(a)
                .iter()
                .zip(column(b))
                .map(|(a, b)| a * b)
                .collect(),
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
        if units == Units::Raw {
            (0.0, 1.0)
        } else {
            (self.centre, self.scale)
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
        shape: Basis,
        centre: f64,
        width: f64,
    },
    Term(Source, &'static Term),
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub settings: Settings,
    pub inputs: usize,
    pub variables: Vec<Variable>,
}

impl Layout {
    pub fn new(settings: &Settings, points: &Points) -> Outcome<Layout> {
        let inputs = points.inputs;
        let weights = settings.weight_count(inputs);
        if weights > limits::WEIGHTS {
            return Err(format!(
                "This model has {weights} weights; the limit is {}.",
                limits::WEIGHTS
            ));
        }
        let variable = |source: Source, given: Option<Span>| {
            let domain = given.unwrap_or_else(|| {
                Span::of(&source.values(&points.x, points.len(), 0..points.len()))
            });
            let (centre, scale) = match settings.intercept {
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
        let mut variables: Vec<Variable> = (0..inputs)
            .map(|index| variable(Source::Input(index), settings.domain))
            .collect();
        if settings.products {
            for a in 0..inputs {
                variables.extend((a + 1..inputs).map(|b| variable(Source::Product(a, b), None)));
            }
        }
        Ok(Layout {
            settings: *settings,
            inputs,
            variables,
        })
    }

    pub fn weight_count(&self) -> usize {
        self.settings.weight_count(self.inputs)
    }

    /// The degree of the polynomial on `variable`, if it has one. A product is a single linear term.
    pub fn degree_on(&self, variable: &Variable) -> Option<usize> {
        match variable.source {
            Source::Product(..) => Some(1),
            Source::Input(_) => {
                (self.settings.basis == Basis::Polynomial).then_some(self.settings.degree)
            }
        }
    }

    /// Whether the solver's coefficients differ from the weights that ridge penalises.
    pub(super) fn is_rescaled(&self) -> bool {
        self.variables
            .iter()
            .any(|variable| self.degree_on(variable).is_some())
    }

    pub fn is_one_polynomial(&self) -> bool {
        self.inputs == 1 && self.settings.basis == Basis::Polynomial
    }

    pub(super) fn features_on(&self, variable: &Variable) -> Vec<Feature> {
        let settings = &self.settings;
        let source = variable.source;
        if let Some(degree) = self.degree_on(variable) {
            (1..=degree)
                .map(|power| Feature::Power(source, power))
                .collect()
        } else if settings.basis == Basis::Terms {
            settings
                .terms
                .iter()
                .map(|term| Feature::Term(source, term))
                .collect()
        } else {
            let shape = settings.basis;
            let width = settings.width_on(variable.domain);
            let shifted = |centre| Feature::Shifted {
                source,
                shape,
                centre,
                width,
            };
            variable
                .domain
                .grid(settings.count)
                .into_iter()
                .map(shifted)
                .collect()
        }
    }

    /// One feature per weight: the intercept, then input by input, then the products.
    pub fn features(&self) -> Vec<Feature> {
        let mut features = if self.settings.intercept {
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
