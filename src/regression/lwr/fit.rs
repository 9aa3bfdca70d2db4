//! A fitted LWR model, which is little more than its data.

use super::interpolate::along;
use super::line::{LocalLine, Neighbourhood};
use super::several::{self, Standard};
use super::sites::Sites;
use crate::regression::vector::{argsort, difference, gather};
use crate::regression::{Outcome, Points};
use crate::{limits, pace};
use std::cell::OnceCell;
use std::rc::Rc;

/// Closer to a leverage of 1 than this, r/(1 − h) loses digits and the point is really left out.
const LEAST_SLACK: f64 = 0.01;

enum Neighbours {
    Line(Sites),
    Space { standard: Standard, rows: Vec<f64> },
}

pub struct LocalFit {
    points: Rc<Points>,
    tau: f64,
    neighbours: Neighbours,
    /// The fitted value and the leverage of each point.
    at_points: OnceCell<[Vec<f64>; 2]>,
}

impl LocalFit {
    pub fn new(points: Rc<Points>, tau: f64) -> Outcome<LocalFit> {
        if points.inputs > 1 && points.len() > limits::LWR_ROWS_WITH_SEVERAL_INPUTS {
            return Err(format!(
                "LWR on several inputs is limited to 5,000 rows; this data has {}.",
                points.len()
            ));
        }
        let standard = (points.inputs > 1).then(|| Standard::of(&points));
        Ok(LocalFit::of(points, tau, standard))
    }

    /// With the same τ and the same measure of distance.
    pub fn refit(&self, points: Rc<Points>) -> LocalFit {
        let standard = if let Neighbours::Space { standard, .. } = &self.neighbours {
            Some(standard.clone())
        } else {
            None
        };
        LocalFit::of(points, self.tau, standard)
    }

    fn of(points: Rc<Points>, tau: f64, standard: Option<Standard>) -> LocalFit {
        let neighbours = match standard {
            None => Neighbours::Line(Sites::new(&points, tau)),
            Some(standard) => Neighbours::Space {
                rows: standard.rows(&points.x),
                standard,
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

    /// The share of each y in the prediction at `at`, for one input.
    pub fn equivalent_kernel(&self, at: &[f64]) -> Option<Vec<f64>> {
        let sites = self.sites()?;
        Some(sites.spread(&Neighbourhood::new(sites, at[0], None).equivalent_kernel()))
    }

    async fn in_space(
        &self,
        rows: &[f64],
        query: &[f64],
        own: Option<usize>,
        skip: Option<usize>,
    ) -> [f64; 2] {
        pace::spend(self.points.len() * (60 + 4 * query.len() * query.len())).await;
        several::predict(rows, &self.points.y, self.tau, query, own, skip)
    }

    pub async fn predict(&self, at: &[f64]) -> Vec<f64> {
        let mut values = vec![0.0; at.len() / self.points.inputs];
        match &self.neighbours {
            Neighbours::Line(sites) => {
                let order = argsort(at);
                let [sorted, _] = along(sites, &gather(at, &order), 1).await;
                order
                    .iter()
                    .zip(sorted)
                    .for_each(|(&position, value)| values[position] = value);
            }
            Neighbours::Space { standard, rows } => {
                for (value, query) in values
                    .iter_mut()
                    .zip(standard.rows(at).chunks(self.points.inputs))
                {
                    *value = self.in_space(rows, query, None, None).await[0];
                }
            }
        }
        values
    }

    async fn at_points(&self) -> &[Vec<f64>; 2] {
        if let Some(known) = self.at_points.get() {
            return known;
        }
        let results = match &self.neighbours {
            Neighbours::Line(sites) => along(sites, &sites.x, 2)
                .await
                .map(|values| sites.spread(&values)),
            Neighbours::Space { rows, .. } => {
                let mut results = [Vec::new(), Vec::new()];
                for (point, query) in rows.chunks(self.points.inputs).enumerate() {
                    pace::report(point, self.points.len());
                    let [value, leverage] = self.in_space(rows, query, Some(point), None).await;
                    results[0].push(value);
                    results[1].push(leverage);
                }
                results
            }
        };
        self.at_points.get_or_init(|| results)
    }

    pub async fn residuals(&self) -> Vec<f64> {
        difference(&self.points.y, &self.at_points().await[0])
    }

    pub async fn leverages(&self) -> Vec<f64> {
        self.at_points().await[1].clone()
    }

    /// What each point is missed by when the line at its x is fitted without it.
    pub async fn left_out_residuals(&self, residuals: &[f64]) -> Vec<f64> {
        let points = &self.points;
        let mut misses = self.leverages().await;
        for (point, miss) in misses.iter_mut().enumerate() {
            let slack = 1.0 - *miss;
            *miss = match &self.neighbours {
                _ if slack > LEAST_SLACK => residuals[point] / slack,
                // A point that shares its x has a leverage of at most ½, so this one is a site by itself.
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
                    points.y[point] - self.in_space(rows, query, None, Some(point)).await[0]
                }
            };
        }
        misses
    }
}
