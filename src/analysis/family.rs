//! The fits of one set of points as a single setting varies.

use super::study::Study;
use crate::limits;
use crate::regression::basis::{BasisFit, Factorisation, Layout};
use crate::regression::{Basis, Fit, Loss, Model, Outcome, Points, Settings, Span};
use crate::scene::Knob;
use crate::text::number::{decade, rounded};
use std::cell::OnceCell;
use std::rc::Rc;

impl Knob {
    /// The knobs of the model in focus, the main one first.
    pub fn available(settings: &Settings) -> Vec<Knob> {
        let mut knobs = match settings.basis {
            _ if settings.model == Model::Lwr => return vec![Knob::Tau],
            Basis::Polynomial => vec![Knob::Degree],
            Basis::Terms => vec![],
            _ => vec![Knob::Count, Knob::Width],
        };
        knobs.extend((settings.loss == Loss::Squared).then_some(Knob::Ridge));
        knobs
    }

    pub fn value(self, study: &Study) -> f64 {
        let settings = &study.settings;
        let domain = study.domain;
        let inputs = study.points().inputs;
        match self {
            Knob::Degree => settings.degree as f64,
            Knob::Count => settings.count as f64,
            Knob::Width => settings.width_on(domain),
            Knob::Ridge => settings.ridge,
            Knob::Tau => settings.tau_on(domain, inputs),
        }
    }

    pub fn turned(self, settings: &Settings, value: f64) -> Settings {
        let mut turned = settings.only_for(if self == Knob::Tau {
            Model::Lwr
        } else {
            Model::Basis
        });
        match self {
            Knob::Degree => turned.degree = value as usize,
            Knob::Count => turned.count = value as usize,
            Knob::Width => turned.width = Some(value),
            Knob::Ridge => turned.ridge = value,
            Knob::Tau => turned.tau = Some(value),
        }
        turned
    }

    /// The range of its slider, taken from the scale of the data.
    pub fn range(self, domain: Span, points: &Points) -> Span {
        let length = domain.length().max(1e-300);
        let order = libm::pow(10.0, f64::from(decade(points.len().max(1) as f64)));
        match self {
            Knob::Degree => Span::new(0.0, limits::DEGREE as f64),
            Knob::Count => Span::new(1.0, limits::BASIS_FUNCTIONS as f64),
            Knob::Width => Span::new(length / 200.0, 3.0 * length),
            Knob::Ridge => Span::new(1e-10, 100.0 * order),
            Knob::Tau if points.inputs > 1 => Span::new(0.02, 50.0),
            Knob::Tau => Span::new(length / (100.0 * order).max(1000.0), 12.0 * length),
        }
    }

    /// The values that an error curve tries. They stay the same while the knob moves among them.
    pub fn grid(self, study: &Study) -> Vec<f64> {
        let points = study.points();
        let current = self.value(study) as usize;
        let whole: Vec<usize> = match self {
            Knob::Degree => {
                let usual = if points.inputs > 1 {
                    5
                } else {
                    points.len().saturating_sub(1).clamp(4, 12)
                };
                (0..=[usual, 20, limits::DEGREE]
                    .into_iter()
                    .find(|&top| top >= current)
                    .unwrap_or(current))
                    .collect()
            }
            // Few points are followed well past the interpolation point, where double descent shows.
            Knob::Count => {
                let top = if current > 24 || (points.len() <= 50 && points.inputs == 1) {
                    limits::BASIS_FUNCTIONS
                } else {
                    24
                };
                let near_peak = |count: usize| count.abs_diff(points.len()) <= 2;
                (1..=top)
                    .filter(|&count| {
                        count <= 20
                            || near_peak(count)
                            || count % if count <= 40 { 4 } else { 20 } == 0
                    })
                    .collect()
            }
            _ => {
                let range = self.range(study.domain, points);
                // Narrower than the gaps between points, LWR only repeats itself, slowly.
                let low = if self == Knob::Tau && points.len() > 1000 {
                    range.low.max(range.high / 12e3)
                } else {
                    range.low
                };
                let powers = Span::new(libm::log10(low), libm::log10(range.high));
                return powers
                    .grid(25)
                    .iter()
                    .map(|&power| rounded(libm::pow(10.0, power), 2))
                    .collect();
            }
        };
        let allowed = |value: &f64| {
            self.turned(&study.settings, *value)
                .weight_count(points.inputs)
                <= limits::WEIGHTS
        };
        whole
            .into_iter()
            .map(|value| value as f64)
            .filter(allowed)
            .collect()
    }
}

pub struct Family {
    /// With the knob at the largest value that will be asked for.
    top: Settings,
    knob: Knob,
    points: Rc<Points>,
    shared: OnceCell<Outcome<Rc<Factorisation>>>,
}

impl Family {
    pub fn new(settings: &Settings, knob: Knob, values: &[f64], points: Rc<Points>) -> Family {
        Family {
            top: knob.turned(settings, values.last().copied().unwrap_or(1.0)),
            knob,
            points,
            shared: OnceCell::new(),
        }
    }

    /// The ridge fits that share the factorisation of `fit`.
    pub fn sharing(fit: &BasisFit) -> Family {
        let shared = OnceCell::from(Ok(fit.factors().clone()));
        Family {
            top: fit.layout().settings,
            knob: Knob::Ridge,
            points: fit.points().clone(),
            shared,
        }
    }

    /// Every λ, and every degree of one polynomial, comes from a single pass over the data.
    pub async fn fit(&self, value: f64) -> Outcome<Fit> {
        let nested = self.knob == Knob::Degree && self.points.inputs == 1;
        if self.points.is_empty() || !(nested || self.knob == Knob::Ridge) {
            return Box::pin(Fit::new(
                &self.knob.turned(&self.top, value),
                self.points.clone(),
            ))
            .await;
        }
        let shared = match self.shared.get() {
            Some(shared) => shared,
            None => {
                let factors = Box::pin(Factorisation::new(
                    &Layout::new(&self.top, &self.points)?,
                    self.points.clone(),
                ))
                .await;
                self.shared.get_or_init(|| factors.map(Rc::new))
            }
        };
        let (factors, ridge) = match nested {
            true => (
                Rc::new(
                    shared
                        .clone()?
                        .lowered(value as usize)
                        .await
                        .ok_or("This degree cannot be fitted.")?,
                ),
                self.top.ridge,
            ),
            false => (shared.clone()?, value),
        };
        Ok(Box::pin(BasisFit::new(factors, ridge)).await?.into())
    }
}
