//! Weighted least squares for the line at one query q, accurate for every τ.
//!
//! With kernel weights k and weighted means x̄ and ȳ, the slope is
//! b = Σk(x − x̄)(y − ȳ) / Σk(x − x̄)² and the value is ȳ + b·(q − x̄). Five sums give both: Σk,
//! Σkx, Σkx², Σky and Σkxy.
//!
//! The nearest site is the anchor: x and y are measured from it. Other kernel weights are taken
//! relative to the second-nearest site, which may weigh e⁻¹⁰⁰⁰ of the anchor and still set the
//! slope.

use super::cluster::{Cluster, TERMS, expand};
use super::sites::Sites;
use crate::regression::lanes::{LANES, Lanes, Pair, padded};

/// The fraction of the sums that may be left out.
const NEGLIGIBLE: f64 = 5e-11;
/// Up to this tilt a cluster's series is accurate relative to the cluster itself.
const SAFE_TILT: f64 = 3.0;
/// Smaller clusters are quicker to sum site by site.
const FEWEST_TO_EXPAND: usize = 2 * LANES + 1;

/// The least positive `f64`: a distance below it is zero.
const LEAST: f64 = 5e-324;

#[derive(Clone, Copy, Debug)]
pub struct LocalLine {
    /// At the query.
    pub value: f64,
    pub slope: f64,
    /// The weight of its own y in the prediction, for a point that lies at the query.
    pub leverage: f64,
}

/// The kernel-weighted sums around one query. dx and dy are measured from the anchor.
pub(super) struct Neighbourhood<'a> {
    sites: &'a Sites,
    query: f64,
    skip: Option<usize>,
    anchor: usize,
    /// The x of the second-nearest site.
    second: f64,
    /// One over the length that distances from the anchor are measured in.
    per_unit: f64,
    /// The anchor's count, or 0 once it has gone into the sums as part of a cluster.
    anchor_count: f64,
    /// Entry k is (Σ weight·dxᵏ, Σ weight·dy·dxᵏ). Σ weight·dy·dx² is not needed, and is not valid.
    sums: [Pair; 3],
}

/// The sums with the anchor's own weight taken in.
struct Balance {
    /// The second-nearest site's kernel weight, relative to the anchor's.
    ratio: f64,
    /// The fraction of the total weight that one unit of the sums stands for.
    fraction: f64,
    /// The weighted mean of dx.
    mean: f64,
    /// Σ weight·(dx − mean)², or ∞ if that is not positive.
    spread: f64,
}

impl<'a> Neighbourhood<'a> {
    /// Adds up the clusters outwards from the query until the rest are negligible, leaving out the
    /// site `skip`.
    pub fn new(sites: &'a Sites, query: f64, skip: Option<usize>) -> Self {
        let (anchor, second) = sites.nearest_two(query, skip);
        let second = sites.x[second.unwrap_or(anchor)];
        let unit = sites
            .tau
            .min(sites.x[sites.x.len() - 1] - sites.x[0])
            .max((second - sites.x[anchor]).abs());
        // A lone site has no length to measure by, and its flat line needs none.
        let per_unit = if second == sites.x[anchor] {
            0.0
        } else {
            unit.max(f64::MIN_POSITIVE).recip()
        };
        let anchor_count = sites.count[anchor];
        let mut near = Neighbourhood {
            sites,
            query,
            skip,
            anchor,
            second,
            per_unit,
            anchor_count,
            sums: [Pair::ZERO; 3],
        };
        let home = sites
            .clusters
            .partition_point(|cluster| cluster.sites.end <= anchor);
        near.add(&sites.clusters[home]);
        sites.clusters[..home]
            .iter()
            .rev()
            .all(|cluster| near.add(cluster));
        sites.clusters[home + 1..]
            .iter()
            .all(|cluster| near.add(cluster));
        near
    }

    /// −ln of the kernel weight at `x` relative to the second-nearest site, factored so that
    /// nothing cancels.
    #[inline(always)]
    fn excess(&self, x: f64) -> f64 {
        let per_tau = self.sites.per_tau;
        let gap = x - self.second;
        let reach = (x - self.query) + (self.second - self.query);
        if gap == 0.0 || reach == 0.0 {
            0.0
        } else {
            0.5 * (gap * per_tau) * (reach * per_tau)
        }
    }

    #[inline(always)]
    fn offset(&self, x: f64) -> f64 {
        (x - self.sites.x[self.anchor]) * self.per_unit
    }

    /// Adds a cluster to the sums. False if it and everything beyond it are negligible.
    fn add(&mut self, cluster: &Cluster) -> bool {
        let sites = self.sites;
        let left = sites.x[cluster.sites.start];
        let right = sites.x[cluster.sites.end - 1];
        let has_anchor = cluster.sites.contains(&self.anchor);
        let has_skipped = self.skip.is_some_and(|skip| cluster.sites.contains(&skip));
        let reach =
            1.0 + larger(-self.offset(left), self.offset(right)) + self.offset(self.query).abs();
        let allowance = NEGLIGIBLE
            * larger(self.sums[2].to_array()[0], self.offset(self.second).powi(2))
            / (reach * reach);
        if !has_anchor && !has_skipped {
            let nearest = if cluster.sites.start > self.anchor {
                left
            } else {
                right
            };
            let heaviest = roughly_exp(-self.excess(nearest));
            if heaviest * sites.most_at_one * cluster.sites.len() as f64 <= allowance {
                return heaviest * sites.total > allowance;
            }
        }
        if cluster.sites.len() < FEWEST_TO_EXPAND {
            self.add_sites(cluster.sites.clone());
            return true;
        }
        // Measured from the left edge, because the centre itself need not be a representable
        // number.
        let half = 0.5 * (right - left);
        let narrow = half * sites.per_tau;
        let tilt = narrow * ((self.query - left - half) * sites.per_tau);
        if !has_skipped
            && tilt.abs()
                <= if has_anchor {
                    SAFE_TILT
                } else {
                    (TERMS / 2) as f64
                }
        {
            let expansion = expand(
                cluster.moments(&sites.x, &sites.count, &sites.y, sites.tau),
                tilt,
            );
            let weight = libm::exp(tilt + 0.5 * narrow * narrow - self.excess(left));
            if tilt.abs() <= SAFE_TILT || weight * expansion.error <= allowance {
                let from_anchor = Pair::from_array([0.0, sites.y[self.anchor]]);
                let flat = (expansion.flat - from_anchor * expansion.flat.to_array()[0]) * weight;
                let linear =
                    (expansion.linear - from_anchor * expansion.linear.to_array()[0]) * weight;
                let square = expansion.square * weight;
                let half = half * self.per_unit;
                let centre = self.offset(left) + half;
                self.sums[0] += flat;
                self.sums[1] += flat * centre + linear * half;
                self.sums[2] += flat * (centre * centre)
                    + linear * (2.0 * centre * half)
                    + square * (half * half);
                self.anchor_count *= f64::from(!has_anchor);
                return true;
            }
        }
        let [first, second] = cluster.halves();
        let order = if self.anchor < second.sites.start {
            [first, second]
        } else {
            [second, first]
        };
        for half in order {
            self.add(half);
        }
        true
    }

    /// The direct sum, four sites at a time.
    #[inline(never)]
    fn add_sites(&mut self, range: std::ops::Range<usize>) {
        let sites = self.sites;
        let anchor = sites.x[self.anchor];
        let mut start = range.start;
        let skipped = sites.x[self.skip.unwrap_or(self.anchor)];
        while start < range.end {
            let x = Lanes::from(padded(&sites.x[start..range.end], anchor));
            // As in `excess`. Bounding each factor keeps 0·∞ away.
            let gap = x - self.second;
            let reach = (x - self.query) + (self.second - self.query);
            let exponent = (gap * sites.per_tau).bounded(1e150)
                * (reach * sites.per_tau).bounded(1e150)
                * -0.5;
            let weight =
                exponent.bounded(700.0).exp() * padded(&sites.count[start..range.end], 0.0);
            // Zero for the lanes to leave out: the anchor, the skipped site, and weights that
            // underflow.
            let apart = exponent.choose(
                -700.0,
                Lanes::ZERO,
                (x - anchor).abs().min((x - skipped).abs()),
            );
            let weight = apart.choose(LEAST, Lanes::ZERO, weight);
            let dx = apart.choose(LEAST, Lanes::ZERO, (x - anchor) * self.per_unit);
            let rise = weight
                * (Lanes::from(padded(&sites.y[start..range.end], 0.0)) - sites.y[self.anchor]);
            self.sums[0] += Pair::from_array([weight.sum(), rise.sum()]);
            self.sums[1] += Pair::from_array([(weight * dx).sum(), (rise * dx).sum()]);
            self.sums[2] += Pair::from_array([(weight * dx * dx).sum(), 0.0]);
            start += LANES;
        }
    }

    fn balance(&self) -> Balance {
        let weight = self.sums[0].to_array()[0];
        let moment = self.sums[1].to_array()[0];
        let square = self.sums[2].to_array()[0];
        let ratio = libm::exp(self.excess(self.sites.x[self.anchor]));
        let fraction = ratio / (self.anchor_count + ratio * weight);
        let spread = square - fraction * moment * moment;
        // One distinct x has no spread, and gets a flat line.
        Balance {
            ratio,
            fraction,
            mean: fraction * moment,
            spread: if spread > 0.0 { spread } else { f64::INFINITY },
        }
    }

    pub fn line(&self) -> LocalLine {
        let Balance {
            ratio,
            fraction,
            mean,
            spread,
        } = self.balance();
        let [weight, rise] = self.sums[0].to_array();
        let [_, co_moment] = self.sums[1].to_array();
        let slope = (co_moment - mean * rise) / spread;
        let lever = self.offset(self.query) - mean;
        let distance = (self.query - self.sites.x[self.anchor]) / self.sites.tau;
        let slope_leverage = if lever == 0.0 {
            0.0
        } else {
            (lever / ratio) * (lever / spread)
        };
        LocalLine {
            value: self.sites.offset
                + (self.sites.y[self.anchor] + fraction * rise + slope * lever),
            slope: slope * self.per_unit,
            leverage: ((self.anchor_count + ratio * weight).recip() + slope_leverage)
                * libm::exp(0.5 * distance * distance),
        }
    }

    /// The sum over all points of the squared [`Self::equivalent_kernel`], without visiting them.
    ///
    /// A point's weight is k·(level + lever·dx), and k² is the kernel of bandwidth τ/√2. `squared`
    /// holds the sums of that kernel, for the same points and query.
    pub fn variance_factor(&self, squared: &Neighbourhood) -> f64 {
        let Balance {
            ratio,
            fraction,
            mean,
            spread,
        } = self.balance();
        let lever = (self.offset(self.query) - mean) / spread;
        let level = fraction - lever * mean;
        let [weight, moment, _] = self.sums.map(|sum| sum.to_array()[0]);
        let of_anchor = if self.anchor_count > 0.0 {
            (1.0 - level * weight - lever * moment) / self.anchor_count
        } else {
            level / ratio
        };
        // A lone site has no unit, and no slope.
        let lever = if squared.per_unit == 0.0 {
            0.0
        } else {
            lever * (self.per_unit / squared.per_unit)
        };
        let [flat, linear, square] = squared.sums.map(|sum| sum.to_array()[0]);
        squared.anchor_count * of_anchor * of_anchor
            + level * level * flat
            + 2.0 * level * lever * linear
            + lever * lever * square
    }

    /// For each site, the weight in the prediction of one point there. Over all points they add up
    /// to 1.
    pub fn equivalent_kernel(&self) -> Vec<f64> {
        let Balance {
            fraction,
            mean,
            spread,
            ..
        } = self.balance();
        let lever = (self.offset(self.query) - mean) / spread;
        let of_site =
            |&x: &f64| libm::exp(-self.excess(x)) * (fraction + lever * (self.offset(x) - mean));
        let mut kernel: Vec<f64> = self.sites.x.iter().map(of_site).collect();
        kernel[self.anchor] = 0.0;
        kernel[self.anchor] = (1.0 - crate::regression::vector::dot(&kernel, &self.sites.count))
            / self.sites.count[self.anchor];
        kernel
    }
}

/// The greater of two numbers, inline. `f64::max` is a function call in WebAssembly.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// A power of two from eˣ to 2eˣ, for x ≤ 0; 0 where eˣ underflows.
fn roughly_exp(x: f64) -> f64 {
    let halvings = (-x * std::f64::consts::LOG2_E) as u64;
    f64::from_bits(1023u64.saturating_sub(halvings) << 52)
}
