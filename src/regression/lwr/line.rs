//! The weighted line at one query, exact for every τ.
//!
//! The nearest site is the anchor: x and y are measured from it. Other kernel weights are taken
//! relative to the second-nearest site, which may weigh e⁻¹⁰⁰⁰ of the anchor and still set the slope.

use super::cell::{Cell, TERMS};
use super::sites::Sites;
use crate::regression::lanes::{LANES, Lanes, Pair, padded};

/// The share of the sums that may be left out.
const NEGLIGIBLE: f64 = 5e-11;
/// Up to this tilt a cell's series is accurate relative to the cell itself.
const SAFE_TILT: f64 = 3.0;
/// Smaller cells are quicker to sum site by site.
const FEWEST_TO_EXPAND: usize = 2 * LANES + 1;

#[derive(Clone, Copy, Debug)]
pub struct LocalLine {
    /// At the query.
    pub value: f64,
    pub slope: f64,
    /// The share of its own y in the prediction, for a point that lies at the query.
    pub leverage: f64,
}

pub(super) struct Neighbourhood<'a> {
    sites: &'a Sites,
    query: f64,
    skip: Option<usize>,
    anchor: usize,
    /// The x of the second-nearest site.
    second: f64,
    /// One over the length that distances from the anchor are measured in.
    per_unit: f64,
    /// The anchor's count, or 0 once it has gone into the sums as part of a cell.
    anchor_count: f64,
    /// Σ weight·(1, dy), times dx⁰, dx¹ and dx². Nothing reads Σ weight·dy·dx².
    sums: [Pair; 3],
}

impl<'a> Neighbourhood<'a> {
    pub fn new(sites: &'a Sites, query: f64, skip: Option<usize>) -> Self {
        let (anchor, second) = sites.nearest_two(query, skip);
        let second = sites.x[second.unwrap_or(anchor)];
        let unit = sites.tau.min(sites.x[sites.x.len() - 1] - sites.x[0]).max((second - sites.x[anchor]).abs());
        let (per_unit, anchor_count) = (unit.max(f64::MIN_POSITIVE).recip(), sites.count[anchor]);
        let mut near =
            Neighbourhood { sites, query, skip, anchor, second, per_unit, anchor_count, sums: [Pair::ZERO; 3] };
        let home = sites.cells.partition_point(|cell| cell.sites.end <= anchor);
        near.add(&sites.cells[home]);
        sites.cells[..home].iter().rev().all(|cell| near.add(cell));
        sites.cells[home + 1..].iter().all(|cell| near.add(cell));
        near
    }

    /// −ln of the kernel weight at `x` relative to the second-nearest site, factored so that nothing cancels.
    fn excess(&self, x: f64) -> f64 {
        let per_tau = self.sites.per_tau;
        let (gap, reach) = (x - self.second, (x - self.query) + (self.second - self.query));
        if gap == 0.0 || reach == 0.0 { 0.0 } else { 0.5 * (gap * per_tau) * (reach * per_tau) }
    }

    fn offset(&self, x: f64) -> f64 {
        (x - self.sites.x[self.anchor]) * self.per_unit
    }

    /// Adds a cell to the sums. False if it and everything beyond it are negligible.
    fn add(&mut self, cell: &Cell) -> bool {
        let sites = self.sites;
        let (left, right) = (sites.x[cell.sites.start], sites.x[cell.sites.end - 1]);
        let has_anchor = cell.sites.contains(&self.anchor);
        let has_skipped = self.skip.is_some_and(|skip| cell.sites.contains(&skip));
        let reach = 1.0 + self.offset(left).abs().max(self.offset(right).abs()) + self.offset(self.query).abs();
        let allowance = NEGLIGIBLE * self.sums[2].to_array()[0].max(self.offset(self.second).powi(2)) / (reach * reach);
        if !has_anchor && !has_skipped {
            let nearest = if cell.sites.start > self.anchor { left } else { right };
            let heaviest = roughly_exp(-self.excess(nearest));
            if heaviest * sites.most_at_one * cell.sites.len() as f64 <= allowance {
                return heaviest * sites.total > allowance;
            }
        }
        if cell.sites.len() < FEWEST_TO_EXPAND {
            self.add_sites(cell.sites.clone());
            return true;
        }
        // Measured from the left edge, because the centre itself need not be a representable number.
        let half = 0.5 * (right - left);
        let narrow = half * sites.per_tau;
        let tilt = narrow * ((self.query - left - half) * sites.per_tau);
        if !has_skipped && tilt.abs() <= if has_anchor { SAFE_TILT } else { (TERMS / 2) as f64 } {
            let expansion = cell.expand([&sites.x, &sites.count, &sites.y], sites.tau, tilt);
            let weight = libm::exp(tilt + 0.5 * narrow * narrow - self.excess(left));
            if tilt.abs() <= SAFE_TILT || weight * expansion.error <= allowance {
                let from_anchor = Pair::from_array([0.0, sites.y[self.anchor]]);
                let anchored =
                    |power: usize| (expansion.sums[power] - from_anchor * expansion.sums[power].to_array()[0]) * weight;
                let (flat, linear, square) = (anchored(0), anchored(1), anchored(2));
                let half = half * self.per_unit;
                let centre = self.offset(left) + half;
                self.sums[0] += flat;
                self.sums[1] += flat * centre + linear * half;
                self.sums[2] += flat * (centre * centre) + linear * (2.0 * centre * half) + square * (half * half);
                self.anchor_count *= f64::from(!has_anchor);
                return true;
            }
        }
        let [first, second] = cell.halves();
        let order = if self.anchor < second.sites.start { [first, second] } else { [second, first] };
        for half in order {
            self.add(half);
        }
        true
    }

    /// The direct sum, four sites at a time.
    fn add_sites(&mut self, range: std::ops::Range<usize>) {
        let (sites, mut sums) = (self.sites, [Lanes::ZERO; 5]);
        for start in range.clone().step_by(LANES) {
            let lanes = |column: &[f64], padding: f64| padded(&column[start..range.end], padding);
            let (x, mut count) = (Lanes::from(lanes(&sites.x, self.second)), lanes(&sites.count, 0.0));
            for left_out in [Some(self.anchor), self.skip].into_iter().flatten() {
                count.get_mut(left_out.wrapping_sub(start)).into_iter().for_each(|count| *count = 0.0);
            }
            // As in `excess`. Bounding each factor keeps 0·∞ away.
            let in_tau = |length: Lanes| (length * sites.per_tau).min(1e150.into()).max((-1e150).into());
            let exponent = in_tau(x - self.second) * in_tau((x - self.query) + (self.second - self.query)) * -0.5;
            let weight =
                exponent.choose(-700.0, Lanes::ZERO, exponent.max((-700.0).into()).min(Lanes::ONE).exp() * count);
            let dx = weight.choose(f64::MIN_POSITIVE, Lanes::ZERO, (x - sites.x[self.anchor]) * self.per_unit);
            let rise = weight * (Lanes::from(lanes(&sites.y, 0.0)) - sites.y[self.anchor]);
            sums = [
                sums[0] + weight,
                sums[1] + rise,
                sums[2] + weight * dx,
                sums[3] + rise * dx,
                sums[4] + weight * dx * dx,
            ];
        }
        self.sums[0] += Pair::from_array([sums[0].sum(), sums[1].sum()]);
        self.sums[1] += Pair::from_array([sums[2].sum(), sums[3].sum()]);
        self.sums[2] += Pair::from_array([sums[4].sum(), 0.0]);
    }

    /// The second-nearest site's kernel weight relative to the anchor's; the share of the total weight
    /// that one unit of the sums stands for; the weighted mean of dx; and the spread of dx about it.
    fn balance(&self) -> [f64; 4] {
        let [weight, moment, square] = self.sums.map(|sum| sum.to_array()[0]);
        let ratio = libm::exp(self.excess(self.sites.x[self.anchor]));
        let share = ratio / (self.anchor_count + ratio * weight);
        let spread = square - share * moment * moment;
        // One distinct x has no spread, and gets a flat line.
        [ratio, share, share * moment, if spread > 0.0 { spread } else { f64::INFINITY }]
    }

    pub fn line(&self) -> LocalLine {
        let [ratio, share, mean, spread] = self.balance();
        let ([weight, rise], [_, co_moment]) = (self.sums[0].to_array(), self.sums[1].to_array());
        let slope = (co_moment - mean * rise) / spread;
        let lever = self.offset(self.query) - mean;
        let distance = (self.query - self.sites.x[self.anchor]) / self.sites.tau;
        let tilt_share = if lever == 0.0 { 0.0 } else { (lever / ratio) * (lever / spread) };
        LocalLine {
            value: self.sites.offset + (self.sites.y[self.anchor] + share * rise + slope * lever),
            slope: slope * self.per_unit,
            leverage: ((self.anchor_count + ratio * weight).recip() + tilt_share)
                * libm::exp(0.5 * distance * distance),
        }
    }

    /// The share in the prediction of one point at each site. All points' shares add up to 1.
    pub fn shares(&self) -> Vec<f64> {
        let [_, share, mean, spread] = self.balance();
        let lever = (self.offset(self.query) - mean) / spread;
        let of_site = |&x: &f64| libm::exp(-self.excess(x)) * (share + lever * (self.offset(x) - mean));
        let mut shares: Vec<f64> = self.sites.x.iter().map(of_site).collect();
        shares[self.anchor] = 0.0;
        shares[self.anchor] =
            (1.0 - crate::regression::vector::dot(&shares, &self.sites.count)) / self.sites.count[self.anchor];
        shares
    }
}

/// A power of two from eˣ to 2eˣ, for x ≤ 0; 0 where eˣ underflows.
fn roughly_exp(x: f64) -> f64 {
    let halvings = (-x * std::f64::consts::LOG2_E) as u64;
    f64::from_bits(1023u64.saturating_sub(halvings) << 52)
}
