//! A run of neighbouring sites, summarised so that a query can take them all in at once.
//!
//! With x = centre + half·t and t in [−1, 1], a site's kernel weight is
//! K(centre) · exp(−(half·t)²/2τ²) · exp(tilt·t), where tilt = half·(q − centre)/τ². Only the last
//! factor ties the site to the query, and its Taylor series turns the sums into sums over moments of t.

use crate::regression::lanes::{Lanes, Pair, padded};
use std::cell::OnceCell;
use std::ops::Range;

/// Terms of the series. At a tilt of 3 the first one left out is 5e-13.
pub const TERMS: usize = 24;

/// For each power k: Σ weight·tᵏ and Σ weight·y·tᵏ.
type Moments = [Pair; TERMS + 2];

pub struct Cell {
    pub sites: Range<usize>,
    moments: OnceCell<Box<Moments>>,
    halves: OnceCell<Box<[Cell; 2]>>,
}

/// Σ weight·(1, y), times t⁰, t¹ and t², in units of the kernel weight at the cell's centre.
pub struct Expansion {
    pub sums: [Pair; 3],
    /// A bound on what the series leaves out, for tilts up to `TERMS / 2`.
    pub error: f64,
}

const RECIPROCALS: [f64; TERMS] = {
    let mut reciprocals = [0.0; TERMS];
    let mut k = 0;
    while k < TERMS {
        reciprocals[k] = 1.0 / (k + 1) as f64;
        k += 1;
    }
    reciprocals
};

impl Cell {
    pub fn new(sites: Range<usize>) -> Cell {
        Cell { sites, moments: OnceCell::new(), halves: OnceCell::new() }
    }

    pub fn halves(&self) -> &[Cell; 2] {
        let Range { start, end } = self.sites;
        self.halves
            .get_or_init(|| Box::new([Cell::new(start..start.midpoint(end)), Cell::new(start.midpoint(end)..end)]))
    }

    /// `columns` are the x, count and y of all sites.
    pub fn expand(&self, columns: [&[f64]; 3], tau: f64, tilt: f64) -> Expansion {
        let moments = self.moments.get_or_init(|| moments(columns.map(|column| &column[self.sites.clone()]), tau));
        let (mut sums, mut term, square) = ([Pair::ZERO; 3], 1.0, tilt * tilt);
        // Two terms a turn, so that each waits on half as many multiplications.
        for k in (0..TERMS / 2).map(|pair| 2 * pair) {
            let (even, odd) = (Pair::splat(term), Pair::splat(term * tilt * RECIPROCALS[k]));
            let both = |power: usize| moments[k + power] * even + moments[k + power + 1] * odd;
            sums = [sums[0] + both(0), sums[1] + both(1), sums[2] + both(2)];
            term *= square * (RECIPROCALS[k] * RECIPROCALS[k + 1]);
        }
        Expansion { sums, error: 2.0 * term * moments[TERMS].to_array()[0] }
    }
}

fn moments([x, count, y]: [&[f64]; 3], tau: f64) -> Box<Moments> {
    let half = 0.5 * (x[x.len() - 1] - x[0]);
    let narrowing = -0.5 * (half / tau).powi(2);
    let mut sums = [[Lanes::ZERO; 2]; TERMS + 2];
    for start in (0..x.len()).step_by(4) {
        let lanes = |column: &[f64], padding: f64| Lanes::from(padded(&column[start..], padding));
        let t = (lanes(x, x[0]) - x[0]) / half - 1.0;
        let (mut weight, y) = (lanes(count, 0.0) * (t * t * narrowing).exp(), lanes(y, 0.0));
        for sum in &mut sums {
            *sum = [sum[0] + weight, sum[1] + weight * y];
            weight *= t;
        }
    }
    let mut moments = Box::new([Pair::ZERO; TERMS + 2]);
    for (moment, [plain, with_y]) in moments.iter_mut().zip(&sums) {
        *moment = Pair::from_array([plain.sum(), with_y.sum()]);
    }
    moments
}
