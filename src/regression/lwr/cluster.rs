//! The fast Gauss transform (Greengard and Strain 1991), in the Taylor form of Yang, Duraiswami,
//! Gumerov and Davis (2003): a run of neighbouring sites, summarised so that a query takes them all
//! in at a cost that does not depend on their number.
//!
//! With x = centre + half·t and t in [−1, 1], a site's kernel weight is
//! K(centre) · exp(−(half·t)²/2τ²) · exp(tilt·t), where tilt = half·(q − centre)/τ². Only the last
//! factor ties the site to the query, and its Taylor series turns the sums into sums over moments
//! of t.

use crate::regression::lanes::{Lanes, Pair, padded};
use std::cell::OnceCell;
use std::ops::Range;

/// Terms of the series. At a tilt of 3 the first one left out is 5e-13.
pub const TERMS: usize = 24;

/// For each power k: Σ weight·tᵏ and Σ weight·y·tᵏ.
pub type Moments = [Pair; TERMS + 2];

/// Consecutive sites. Its moments and its two halves are made when first needed.
pub struct Cluster {
    pub sites: Range<usize>,
    moments: OnceCell<Box<Moments>>,
    halves: OnceCell<Box<[Cluster; 2]>>,
}

/// Σ weight·(1, y), times t⁰, t¹ and t², in units of the kernel weight at the cluster's centre.
pub struct Expansion {
    pub flat: Pair,
    pub linear: Pair,
    pub square: Pair,
    /// A bound on what the series leaves out, for tilts up to `TERMS / 2`.
    pub error: f64,
}

static RECIPROCALS: [f64; TERMS] = {
    let mut reciprocals = [0.0; TERMS];
    let mut k = 0;
    while k < TERMS {
        reciprocals[k] = 1.0 / (k + 1) as f64;
        k += 1;
    }
    reciprocals
};

impl Cluster {
    pub fn new(sites: Range<usize>) -> Cluster {
        Cluster {
            sites,
            moments: OnceCell::new(),
            halves: OnceCell::new(),
        }
    }

    pub fn halves(&self) -> &[Cluster; 2] {
        let Range { start, end } = self.sites;
        self.halves.get_or_init(|| {
            Box::new([
                Cluster::new(start..start.midpoint(end)),
                Cluster::new(start.midpoint(end)..end),
            ])
        })
    }

    /// The cluster's moments. `x`, `count` and `y` cover all sites, not only its own.
    #[inline(always)]
    pub fn moments(&self, x: &[f64], count: &[f64], y: &[f64], tau: f64) -> &Moments {
        self.moments.get_or_init(|| {
            moments(
                &x[self.sites.clone()],
                &count[self.sites.clone()],
                &y[self.sites.clone()],
                tau,
            )
        })
    }
}

/// Sums the Taylor series of exp(tilt·t) against the moments.
#[inline(always)]
pub fn expand(moments: &Moments, tilt: f64) -> Expansion {
    let mut flat = Pair::ZERO;
    let mut linear = Pair::ZERO;
    let mut square = Pair::ZERO;
    let mut term = 1.0;
    let mut k = 0;
    // Two terms a turn, so that each waits on half as many multiplications.
    while k < TERMS {
        let even = Pair::splat(term);
        let odd = Pair::splat(term * tilt * RECIPROCALS[k]);
        flat += moments[k] * even + moments[k + 1] * odd;
        linear += moments[k + 1] * even + moments[k + 2] * odd;
        square += moments[k + 2] * even + moments[k + 3] * odd;
        term *= tilt * tilt * (RECIPROCALS[k] * RECIPROCALS[k + 1]);
        k += 2;
    }
    Expansion {
        flat,
        linear,
        square,
        error: 2.0 * term * moments[TERMS].to_array()[0],
    }
}

#[inline(never)]
fn moments(x: &[f64], count: &[f64], y: &[f64], tau: f64) -> Box<Moments> {
    let half = 0.5 * (x[x.len() - 1] - x[0]);
    let narrowing = -0.5 * (half / tau).powi(2);
    let mut sums = [[Lanes::ZERO; 2]; TERMS + 2];
    for start in (0..x.len()).step_by(4) {
        let t = (Lanes::from(padded(&x[start..], x[0])) - x[0]) / half - 1.0;
        let mut weight = (t * t * narrowing).exp() * padded(&count[start..], 0.0);
        let y = Lanes::from(padded(&y[start..], 0.0));
        for [plain, with_y] in &mut sums {
            *plain += weight;
            *with_y += weight * y;
            weight *= t;
        }
    }
    let mut moments = Box::new([Pair::ZERO; TERMS + 2]);
    for (moment, [plain, with_y]) in moments.iter_mut().zip(&sums) {
        *moment = Pair::from_array([plain.sum(), with_y.sum()]);
    }
    moments
}
