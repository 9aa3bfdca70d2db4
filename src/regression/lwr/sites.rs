//! The data of one-input LWR: sorted, with equal x merged into sites, and cut into clusters.
//!
//! The n points at one x act on a weighted line exactly as one point at their mean y with n times
//! the weight. Merging them shortens the sums, and makes the two nearest sites distinct in x, so
//! that they determine a line.

use super::cluster::Cluster;
use crate::regression::Points;
use crate::regression::lanes::LANES;
use crate::regression::vector::extremes;

/// The distinct x in ascending order, each with its number of points and their mean y.
pub struct Sites {
    pub x: Vec<f64>,
    pub count: Vec<f64>,
    /// The mean y at each site, less `offset`.
    pub y: Vec<f64>,
    /// The middle of the range of y.
    pub offset: f64,
    pub y_range: f64,
    /// The number of points.
    pub total: f64,
    /// The largest count.
    pub most_at_one: f64,
    /// The site of each point.
    pub site_of: Vec<u32>,
    pub tau: f64,
    pub per_tau: f64,
    /// Consecutive runs of sites: no wider than 2τ, or else only a few sites long.
    pub clusters: Vec<Cluster>,
}

impl Sites {
    #[inline(never)]
    pub fn new(points: &Points, tau: f64) -> Sites {
        let (low, high) = extremes(&points.y);
        let offset = 0.5 * (low + high);
        let room = || Vec::<f64>::with_capacity(points.len());
        let mut x = room();
        let mut count = room();
        let mut y = room();
        let mut site_of = vec![0; points.len()];
        for row in points.left_to_right() {
            let value = points.y[row] - offset;
            if x.last() == Some(&points.x[row]) {
                let site = x.len() - 1;
                count[site] += 1.0;
                y[site] += (value - y[site]) / count[site];
            } else {
                x.push(points.x[row]);
                count.push(1.0);
                y.push(value);
            }
            site_of[row] = x.len() as u32 - 1;
        }
        let mut clusters = Vec::new();
        let mut start = 0;
        while start < x.len() {
            let end = start
                + x[start..]
                    .iter()
                    .take_while(|&&other| other - x[start] <= 2.0 * tau)
                    .count();
            let end = end.max(x.len().min(start + LANES));
            clusters.push(Cluster::new(start..end));
            start = end;
        }
        Sites {
            most_at_one: extremes(&count).1,
            x,
            count,
            y,
            offset,
            y_range: high - low,
            total: points.len() as f64,
            site_of,
            tau,
            per_tau: tau.recip().min(f64::MAX),
            clusters,
        }
    }

    /// One value per site as one value per point.
    pub fn per_point(&self, values: &[f64]) -> Vec<f64> {
        self.site_of
            .iter()
            .map(|&site| values[site as usize])
            .collect()
    }

    /// The two sites nearest to `query`, passing over `skip`. There must be at least one.
    pub fn nearest_two(&self, query: f64, skip: Option<usize>) -> (usize, Option<usize>) {
        let mut right = self.x.partition_point(|&x| x < query);
        let mut left = right;
        let mut next = || loop {
            let take_left = left > 0
                && (right == self.x.len() || query - self.x[left - 1] <= self.x[right] - query);
            let site = if take_left {
                left -= 1;
                left
            } else if right < self.x.len() {
                right += 1;
                right - 1
            } else {
                return None;
            };
            if Some(site) != skip {
                return Some(site);
            }
        };
        (next().unwrap_or_default(), next())
    }
}
