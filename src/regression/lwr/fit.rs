//! A fitted LWR model: its points, arranged for finding neighbours, and τ.
//!
//! LWR is linear in y, so the leave-one-out residuals are rᵢ / (1 − hᵢ). The N fitted values and N
//! leverages come from one pass, which is kept.

use super::interpolate::{Output, Smoothed, along};
use super::line::{LocalLine, Neighbourhood};
use super::several::{self, Prediction, Standardiser};
use super::sites::Sites;
use crate::regression::vector::{argsort, difference, gather};
use crate::regression::{FitError, Points};
use crate::{limits, pace};
use std::cell::OnceCell;
use std::rc::Rc;

/// Where 1 − h is below this, r/(1 − h) loses digits, so the line is refitted without the point.
const LEAST_SLACK: f64 = 0.01;

enum Neighbours {
    Line(Sites),
    Space {
        standardiser: Standardiser,
        rows: Vec<f64>,
    },
}

/// Locally weighted regression: at each query, the least-squares line under the kernel weights
/// exp(−distance²/2τ²).
///
/// ```
/// use regression_lab::pace::finish;
/// use regression_lab::regression::Points;
/// use regression_lab::regression::lwr::LocalFit;
/// use std::rc::Rc;
///
/// let points = Points::single(vec![-1.0, 0.0, 1.0], vec![0.0, 1.0, 0.0]);
/// let fit = LocalFit::new(Rc::new(points), 1.0).unwrap();
/// // At 0 the line is flat by symmetry, so it is the mean of y under the weights k, 1 and k.
/// let k = (-0.5_f64).exp();
/// let prediction = finish(fit.predict(&[0.0]))[0];
/// assert!((prediction - 1.0 / (1.0 + 2.0 * k)).abs() < 1e-12);
/// ```
pub struct LocalFit {
    points: Rc<Points>,
    tau: f64,
    neighbours: Neighbours,
    /// The fitted value and the leverage of each point.
    at_points: OnceCell<Smoothed>,
}

impl LocalFit {
    /// Prepares `points`, of which there must be at least one. `tau` is positive: in the units of x
    /// for one input, and in standard deviations for several.
    ///
    /// # Errors
    ///
    /// [`FitError::TooManyRowsForLwr`] if there are several inputs and too many points.
    pub fn new(points: Rc<Points>, tau: f64) -> Result<LocalFit, FitError> {
        if points.inputs > 1 && points.len() > limits::LWR_ROWS_WITH_SEVERAL_INPUTS {
            return Err(FitError::TooManyRowsForLwr { rows: points.len() });
        }
        let standardiser = (points.inputs > 1).then(|| Standardiser::of(&points));
        Ok(LocalFit::of(points, tau, standardiser))
    }

    /// With the same τ and the same measure of distance.
    pub fn refit(&self, points: Rc<Points>) -> LocalFit {
        let standardiser = if let Neighbours::Space { standardiser, .. } = &self.neighbours {
            Some(standardiser.clone())
        } else {
            None
        };
        LocalFit::of(points, self.tau, standardiser)
    }

    fn of(points: Rc<Points>, tau: f64, standardiser: Option<Standardiser>) -> LocalFit {
        let neighbours = match standardiser {
            None => Neighbours::Line(Sites::new(&points, tau)),
            Some(standardiser) => Neighbours::Space {
                rows: standardiser.rows(&points.x),
                standardiser,
            },
        };
        LocalFit {
            points,
            tau,
            neighbours,
            at_points: OnceCell::new(),
        }
    }

    pub fn points(&self) -> &Rc<Points> {
        &self.points
    }

    pub fn tau(&self) -> f64 {
        self.tau
    }

    fn sites(&self) -> Option<&Sites> {
        if let Neighbours::Line(sites) = &self.neighbours {
            Some(sites)
        } else {
            None
        }
    }

    /// The line fitted at `query`, for one input.
    pub fn line(&self, query: f64) -> Option<LocalLine> {
        Some(Neighbourhood::new(self.sites()?, query, None).line())
    }

    /// The weight of each y in the prediction at `at`, for one input.
    pub fn equivalent_kernel(&self, at: &[f64]) -> Option<Vec<f64>> {
        let sites = self.sites()?;
        Some(sites.per_point(&Neighbourhood::new(sites, at[0], None).equivalent_kernel()))
    }

    /// The sum of the squared weights on y at each of `at`, for one input.
    pub async fn variance_factors(&self, at: &[f64]) -> Option<Vec<f64>> {
        let sites = self.sites()?;
        let squared = Sites::new(&self.points, self.tau * std::f64::consts::FRAC_1_SQRT_2);
        pace::spend(100 * self.points.len()).await;
        let mut factors = Vec::with_capacity(at.len());
        for &query in at {
            let near = Neighbourhood::new(sites, query, None);
            factors.push(near.variance_factor(&Neighbourhood::new(&squared, query, None)));
            pace::spend(2_000).await;
        }
        Some(factors)
    }

    async fn in_space(
        &self,
        rows: &[f64],
        query: &[f64],
        own: Option<usize>,
        skip: Option<usize>,
    ) -> Prediction {
        pace::spend(self.points.len() * (60 + 4 * query.len() * query.len())).await;
        several::predict(rows, &self.points.y, self.tau, query, own, skip)
    }

    /// ŷ at each row of `at`, which holds one input's column after another.
    pub async fn predict(&self, at: &[f64]) -> Vec<f64> {
        let mut values = vec![0.0; at.len() / self.points.inputs];
        match &self.neighbours {
            Neighbours::Line(sites) => {
                let order = argsort(at);
                let sorted = along(sites, &gather(at, &order), &[Output::Value])
                    .await
                    .values;
                order
                    .iter()
                    .zip(sorted)
                    .for_each(|(&position, value)| values[position] = value);
            }
            Neighbours::Space { standardiser, rows } => {
                for (value, query) in values
                    .iter_mut()
                    .zip(standardiser.rows(at).chunks(self.points.inputs))
                {
                    *value = self.in_space(rows, query, None, None).await.value;
                }
            }
        }
        values
    }

    async fn at_points(&self) -> &Smoothed {
        if let Some(known) = self.at_points.get() {
            return known;
        }
        let results = match &self.neighbours {
            Neighbours::Line(sites) => {
                let at_sites = along(sites, &sites.x, &[Output::Value, Output::Leverage]).await;
                Smoothed {
                    values: sites.per_point(&at_sites.values),
                    leverages: sites.per_point(&at_sites.leverages),
                }
            }
            Neighbours::Space { rows, .. } => {
                let mut results = Smoothed::default();
                for (point, query) in rows.chunks(self.points.inputs).enumerate() {
                    pace::report(point, self.points.len());
                    let prediction = self.in_space(rows, query, Some(point), None).await;
                    results.values.push(prediction.value);
                    results.leverages.push(prediction.leverage);
                }
                results
            }
        };
        self.at_points.get_or_init(|| results)
    }

    pub async fn residuals(&self) -> Vec<f64> {
        difference(&self.points.y, &self.at_points().await.values)
    }

    pub async fn leverages(&self) -> Vec<f64> {
        self.at_points().await.leverages.clone()
    }

    /// The residual of each point when the line at its x is fitted without it.
    pub async fn left_out_residuals(&self, residuals: &[f64]) -> Vec<f64> {
        let points = &self.points;
        let leverages = &self.at_points().await.leverages;
        let mut left_out = Vec::with_capacity(leverages.len());
        for (point, leverage) in leverages.iter().enumerate() {
            let slack = 1.0 - leverage;
            let residual = match &self.neighbours {
                _ if slack > LEAST_SLACK => residuals[point] / slack,
                // A point that shares its x has a leverage of at most ½, so this one is a site by
                // itself.
                Neighbours::Line(sites) => {
                    pace::spend(500).await;
                    let skip = Some(sites.site_of[point] as usize);
                    points.y[point]
                        - Neighbourhood::new(sites, points.x[point], skip)
                            .line()
                            .value
                }
                Neighbours::Space { rows, .. } => {
                    let query = &rows[point * points.inputs..][..points.inputs];
                    points.y[point] - self.in_space(rows, query, None, Some(point)).await.value
                }
            };
            left_out.push(residual);
        }
        left_out
    }
}
