//! Each knob's value, range and grid on a given set of points.

use super::penalty_range::{lasso_range, ridge_range};
use super::study::Study;
use crate::limits;
use crate::regression::{Basis, Loss, Model, Points, Span, default_tau};
use crate::regression::{Shape, Shifted};
use crate::scene::{Knob, LocalKind};
use crate::text::number::{decade, rounded};

const CHEAP_POINTS: usize = 2000;
/// Every k up to this is tried. From there, each is larger than the last by a `K_GROWTH`-th.
const EVERY_K: usize = 12;
const K_GROWTH: usize = 4;
/// With several inputs each k costs N², so past this many points each k is twice the last.
const CHEAP_POINTS_IN_SPACE: usize = 1000;

impl Knob {
    /// The knobs of `model`, the main one first.
    pub fn available(model: &Model) -> Vec<Knob> {
        match model {
            Model::Local(model) => vec![LocalKind::of(model.method).knob()],
            Model::Basis(model) if model.is_nonlinear() => Vec::new(),
            Model::Basis(model) => {
                let mut knobs = match model.basis {
                    Basis::Polynomial { .. } => vec![Knob::Degree],
                    Basis::Shifted(_) => vec![Knob::Count, Knob::Width],
                    Basis::Spline(_) => vec![Knob::Count],
                    Basis::Terms(_) | Basis::Formula(_) => vec![],
                };
                if model.loss == Loss::Squared {
                    knobs.extend([Knob::Ridge, Knob::Lasso]);
                }
                knobs
            }
        }
    }

    /// Whether the model is linear in y wherever this knob stands.
    pub fn keeps_linear_in_y(self, study: &Study) -> bool {
        self.turned(&study.settings, 1.0).is_linear_in_y()
    }

    pub fn value(self, study: &Study) -> f64 {
        let settings = &study.settings;
        match self {
            Knob::Degree => settings.degree as f64,
            Knob::Count => settings.count as f64,
            Knob::Width => {
                // The default width is the same for every shape.
                let shifted = Shifted {
                    shape: Shape::Gaussian,
                    count: settings.count,
                    centres: Vec::new(),
                    width: settings.width,
                };
                shifted.width_on(study.domain)
            }
            Knob::Ridge => settings.ridge,
            Knob::Lasso => settings.lasso,
            Knob::Neighbours => settings.k as f64,
            Knob::Tau => {
                let default = default_tau(study.domain, study.points().inputs);
                settings.tau.unwrap_or(default)
            }
        }
    }

    /// A knob that gives the present model when it is turned to where it stands. That is this one,
    /// unless turning it would space chosen centres evenly.
    pub fn keeping_centres(self, study: &Study) -> Knob {
        if self == Knob::Count && study.basis_model().basis.is_placed() {
            Knob::Ridge
        } else {
            self
        }
    }

    /// The range of its slider, taken from the scale of the data.
    pub fn range(self, study: &Study) -> Span {
        let points = study.points();
        let length = study.domain.length().max(1e-300);
        let order = libm::pow(10.0, f64::from(decade(points.len().max(1) as f64)));
        match self {
            Knob::Degree => Span::new(0.0, limits::DEGREE as f64),
            Knob::Count => Span::new(1.0, limits::BASIS_FUNCTIONS as f64),
            Knob::Width => Span::new(length / 200.0, 3.0 * length),
            Knob::Ridge => ridge_range(study, order),
            Knob::Lasso => lasso_range(study),
            Knob::Neighbours => Span::new(1.0, points.len().max(2) as f64),
            Knob::Tau if points.inputs > 1 => Span::new(0.02, 50.0),
            Knob::Tau => Span::new(length / (100.0 * order).max(1000.0), 12.0 * length),
        }
    }

    /// The values that a curve is drawn over. They stay the same while the knob moves among them.
    pub fn grid(self, study: &Study) -> Vec<f64> {
        self.grid_reaching(study, self.value(study))
    }

    /// The values that a curve is drawn over, if it has to include `value`.
    pub fn grid_reaching(self, study: &Study, value: f64) -> Vec<f64> {
        let points = study.points();
        let whole = match self {
            Knob::Degree => degrees(points, value as usize),
            Knob::Count => counts(points, value as usize),
            Knob::Neighbours => neighbour_counts(points),
            Knob::Width | Knob::Ridge | Knob::Lasso | Knob::Tau => {
                return self.logarithmic_grid(study);
            }
        };
        self.allowed(study, whole)
    }

    /// Values across its whole range, wherever it stands.
    pub fn whole_grid(self, study: &Study) -> Vec<f64> {
        match self {
            Knob::Degree => self.allowed(study, (0..=limits::DEGREE).collect()),
            Knob::Neighbours => self.grid(study),
            Knob::Count => {
                let mut all = counts(study.points(), limits::BASIS_FUNCTIONS);
                // Where fits are cheap, no count that is likely to matter is passed over.
                if study.points().len() <= CHEAP_POINTS && study.basis_model().is_linear_in_y() {
                    all.extend((21..=40).chain((45..limits::BASIS_FUNCTIONS).step_by(5)));
                    all.sort_unstable();
                    all.dedup();
                }
                self.allowed(study, all)
            }
            Knob::Width | Knob::Ridge | Knob::Lasso | Knob::Tau => self.logarithmic_grid(study),
        }
    }

    /// Those of the `whole` values that keep within the limit on weights.
    fn allowed(self, study: &Study, whole: Vec<usize>) -> Vec<f64> {
        let is_allowed = |&value: &f64| match self.turned(&study.settings, value) {
            Model::Basis(model) => model.weight_count_on(study.points()) <= limits::WEIGHTS,
            Model::Local(_) => true,
        };
        let values = whole.into_iter().map(|value| value as f64);
        values.filter(is_allowed).collect()
    }

    fn logarithmic_grid(self, study: &Study) -> Vec<f64> {
        let mut range = self.range(study);
        // Narrower than the gaps between points, LWR only repeats itself, slowly.
        if self == Knob::Tau && study.points().len() > 1000 {
            range.low = range.low.max(range.high / 12e3);
        }
        let powers = Span::new(libm::log10(range.low), libm::log10(range.high)).grid(25);
        let value = |&power: &f64| rounded(libm::pow(10.0, power), 2);
        powers.iter().map(value).collect()
    }
}

fn degrees(points: &Points, current: usize) -> Vec<usize> {
    let usual = if points.inputs > 1 {
        5
    } else {
        points.len().saturating_sub(1).clamp(4, 12)
    };
    let top = [usual, 20, limits::DEGREE]
        .into_iter()
        .find(|&top| top >= current);
    (0..=top.unwrap_or(current)).collect()
}

/// Few points are followed well past the interpolation point, where double descent shows.
fn counts(points: &Points, current: usize) -> Vec<usize> {
    let goes_far = current > 24 || (points.len() <= 50 && points.inputs == 1);
    let top = if goes_far {
        limits::BASIS_FUNCTIONS
    } else {
        24
    };
    let is_tried = |&count: &usize| {
        let stride = if count <= 40 { 4 } else { 20 };
        count <= 20 || count.abs_diff(points.len()) <= 2 || count % stride == 0
    };
    (1..=top).filter(is_tried).collect()
}

/// From 1 to all the points.
fn neighbour_counts(points: &Points) -> Vec<usize> {
    let all = points.len().max(2);
    let is_costly = points.inputs > 1 && points.len() > CHEAP_POINTS_IN_SPACE;
    let next = |&k: &usize| {
        let stride = match k {
            _ if is_costly => k,
            ..EVERY_K => 1,
            EVERY_K.. => k / K_GROWTH,
        };
        (k < all).then_some(all.min(k + stride))
    };
    std::iter::successors(Some(1), next).collect()
}
