//! The slope's 95% interval in many samples, and how many of them cover the truth.
//!
//! Every sample has the training x and new noise from the generator. The target is the slope of
//! the least-squares line through the true curve's values at those x, which is the mean of the
//! fitted slope. For a true line it is that line's slope.

use super::Study;
use super::bands::LEVEL;
use crate::data::random::Purpose;
use crate::data::recipe::Recipe;
use crate::pace;
use crate::regression::student::critical_t;
use crate::regression::vector::{add_scaled, all_finite, difference, dot, mean};
use crate::regression::{Span, deviation, root_mean_square};
use crate::scene::StraightLine;
use std::rc::Rc;

/// All the samples together have at most this many points.
const MOST_POINTS: usize = 10_000_000;
/// Roughly the arithmetic that one point's noise takes.
const WORK_PER_POINT: usize = 200;

pub struct SampleFit {
    pub line: StraightLine,
    pub interval: Span,
}

pub struct Coverage {
    pub target: StraightLine,
    /// The root mean square of the true curve's distance from the target line.
    pub lack_of_fit: f64,
    pub samples: Vec<SampleFit>,
}

impl Coverage {
    /// Of the study's training x, with up to `wanted` samples. `None` under three points, with
    /// equal x, or if the numbers overflow.
    pub async fn of(study: &Study, recipe: &Recipe, wanted: usize) -> Option<Rc<Coverage>> {
        let key = (study.scene.data.clone(), wanted);
        if let Some(known) = study.cache.coverages.find(&key) {
            return known;
        }
        let coverage = simulate(recipe, study.points().input(0), wanted).await;
        study.cache.coverages.keep(key, coverage.map(Rc::new))
    }

    pub fn covers(&self, sample: &SampleFit) -> bool {
        sample.interval.contains(self.target.slope)
    }

    pub fn covering(&self) -> usize {
        let covers = |sample: &&SampleFit| self.covers(sample);
        self.samples.iter().filter(covers).count()
    }
}

/// Fits lines to many y at the same x, each in one pass.
struct FixedX {
    centre: f64,
    spread: f64,
    standardised: Vec<f64>,
}

impl FixedX {
    /// The least-squares line, and the root mean square of its residuals.
    fn fit(&self, y: &[f64]) -> Option<(StraightLine, f64)> {
        let height = mean(y);
        let mut residuals = Vec::from_iter(y.iter().map(|y| y - height));
        let rise = dot(&self.standardised, &residuals) / y.len() as f64;
        add_scaled(&mut residuals, -rise, &self.standardised);
        let slope = rise / self.spread;
        let intercept = height - slope * self.centre;
        let rmse = root_mean_square(&residuals)?;
        all_finite(&[slope, intercept]).then_some((StraightLine { intercept, slope }, rmse))
    }
}

async fn simulate(recipe: &Recipe, x: &[f64], wanted: usize) -> Option<Coverage> {
    let freedom = x.len().checked_sub(2).filter(|&freedom| freedom > 0)?;
    let centre = mean(x);
    let spread = Some(deviation(x)).filter(|spread| spread.is_normal())?;
    let design = FixedX {
        centre,
        spread,
        standardised: x.iter().map(|x| (x - centre) / spread).collect(),
    };
    let truth = recipe.truth(x);
    let (target, lack_of_fit) = design.fit(&truth)?;
    let reach_per_rmse = critical_t(LEVEL, freedom) / (spread * (freedom as f64).sqrt());

    let count = wanted.min(MOST_POINTS / x.len());
    let mut samples = Vec::with_capacity(count);
    for round in 0..count {
        pace::report(round, count);
        pace::spend(WORK_PER_POINT * x.len()).await;
        let drawn = recipe.points(x.len(), Purpose::Resample(round as u32));
        let mut y = difference(&drawn.y, &recipe.truth(&drawn.x));
        add_scaled(&mut y, 1.0, &truth);
        let (line, rmse) = design.fit(&y)?;
        let reach = Some(rmse * reach_per_rmse).filter(|reach| reach.is_finite())?;
        let interval = Span::new(line.slope - reach, line.slope + reach);
        samples.push(SampleFit { line, interval });
    }
    Some(Coverage {
        target,
        lack_of_fit,
        samples,
    })
}

/// The binomial's 2.5% and 97.5% points: how many of `samples` intervals cover, if each does so
/// with a chance of exactly 95%.
pub fn usual_counts(samples: usize) -> (usize, usize) {
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    let chance = |covering: usize| {
        let missing = samples - covering;
        let ways = log_factorial(samples) - log_factorial(covering) - log_factorial(missing);
        let each = covering as f64 * libm::log(LEVEL) + missing as f64 * libm::log(1.0 - LEVEL);
        libm::exp(ways + each)
    };
    let quantile = |share: f64| {
        let mut total = 0.0;
        let reaches = |&covering: &usize| {
            total += chance(covering);
            total >= share
        };
        (0..samples).find(reaches).unwrap_or(samples)
    };
    (quantile(0.5 - LEVEL / 2.0), quantile(0.5 + LEVEL / 2.0))
}
