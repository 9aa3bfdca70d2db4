//! The orthogonal factorisation Φ = QR, of which only R and Qᵀy are kept.
//!
//! The general route is Householder QR on one block of rows after another, in O(NP²): sequential
//! TSQR (Demmel, Grigori, Hoemmen and Langou 2012). It is backward stable, and holds only one
//! block.
//!
//! One polynomial has a route in O(NP), the Stieltjes procedure (Forsythe 1957). The columns of Q
//! are the polynomials orthogonal on the data, qₖ₊₁ = (u − αₖ)·qₖ − βₖ·qₖ₋₁, once normalised, with
//! the shift αₖ = Σuqₖ² / Σqₖ² and βₖ = Σqₖ² / Σqₖ₋₁².
//!
//! Shapes: Φ is N × P and R is at most P × P. A block of B rows is factored as a matrix of at most
//! (P + B) × (P + 1), with y as its last column.

use super::design::Design;
use super::matrix::{column, submatrix};
use super::newton::Newton;
use crate::pace;
use crate::regression::lanes::{Lanes, Packed, padded};
use crate::regression::vector::largest_magnitude;
use crate::regression::{Points, Span};
use nalgebra::DMatrix;

#[derive(Clone)]
pub struct Triangle {
    /// Upper triangular, with one column per feature and at most as many rows.
    pub r: DMatrix<f64>,
    /// Qᵀ(y − offset), one entry per row of R.
    pub target: Vec<f64>,
}

impl Triangle {
    pub fn empty(width: usize) -> Triangle {
        Triangle {
            r: DMatrix::zeros(0, width),
            target: Vec::new(),
        }
    }

    /// R without its `first` rows and columns, which are the intercept's. A feature that is constant
    /// over the `count` points, to within rounding, is 0.
    pub fn centred(&self, first: usize, count: usize) -> DMatrix<f64> {
        let r = &self.r;
        let mut centred = submatrix(r, first, r.nrows(), r.ncols());
        let height = centred.nrows().max(1);
        let tolerance = count.max(r.ncols()) as f64 * f64::EPSILON;
        for (entries, j) in centred.as_mut_slice().chunks_mut(height).zip(first..) {
            if largest_magnitude(entries) <= tolerance * largest_magnitude(column(r, j)) {
                entries.fill(0.0);
            }
        }
        centred
    }

    /// Takes in more points by Householder QR, each block of rows of [Φ y] stacked under the
    /// triangle so far.
    pub async fn with_rows(mut self, design: &Design, points: &Points, offset: f64) -> Triangle {
        let width = design.width();
        design
            .each_block(&points.x, 4 * width * width, &mut |block| {
                let height = self.target.len() + block.rows.len();
                let mut stacked = Vec::with_capacity(height * (width + 1));
                for j in 0..width {
                    stacked.extend_from_slice(column(&self.r, j));
                    stacked.extend_from_slice(block.column(j));
                }
                stacked.extend_from_slice(&self.target);
                stacked.extend(points.y[block.rows.clone()].iter().map(|y| y - offset));
                let both = DMatrix::from_vec(height, width + 1, stacked)
                    .qr()
                    .unpack_r();
                let rows = height.min(width);
                self = Triangle {
                    r: submatrix(&both, 0, rows, width),
                    target: column(&both, width)[..rows].to_vec(),
                };
            })
            .await;
        self
    }

    /// The same factors for one polynomial with an intercept, in O(NM): the columns of Q are the
    /// polynomials orthogonal on the data, which obey a three-term recurrence. It is accurate only
    /// while R is well conditioned, which the caller must check.
    pub async fn by_recurrence(
        newton: &Newton,
        points: &Points,
        range: Span,
        skipped: &[usize],
        offset: f64,
    ) -> Triangle {
        let size = newton.factors.len() + 1;
        let middle = range.middle();
        let half = range.length() / 2.0;
        let u = rescaled(&points.x, middle, half.recip());
        let y = rescaled(&points.y, offset, 1.0);
        // The padding and the skipped rows start at zero, and so stay out of every sum.
        let mut current = vec![Packed::default(); u.len()];
        let mut next = vec![Lanes::ONE.to_array(); u.len()];
        next.as_flattened_mut()[points.len()..].fill(0.0);
        skipped
            .iter()
            .for_each(|&row| next.as_flattened_mut()[row] = 0.0);
        // Each step is next ← (u − shift) · current − beta · next; the first leaves the ones.
        let mut shifts = vec![0.0; size];
        let mut norms = vec![0.0; size];
        let mut target = vec![0.0; size];
        let mut shift = 0.0;
        let mut beta = -1.0;
        for k in 0..size {
            let Sums {
                square,
                moment,
                overlap,
            } = step(&u, &y, &current, &mut next, shift, beta);
            std::mem::swap(&mut current, &mut next);
            shift = moment / square;
            norms[k] = square.sqrt();
            shifts[k] = shift;
            target[k] = overlap / norms[k];
            beta = if k == 0 {
                0.0
            } else {
                (norms[k] / norms[k - 1]).powi(2)
            };
            pace::spend(4 * points.len()).await;
        }
        // In Q's coordinates, multiplying by u is a tridiagonal matrix.
        let mut r = vec![0.0; size * size];
        r[0] = norms[0];
        for (j, factor) in newton.factors.iter().enumerate() {
            let (known, column) = r.split_at_mut((j + 1) * size);
            for k in 0..=j {
                let entry = known[j * size + k] * factor.scale;
                column[k] += entry * (half * shifts[k] + (middle - factor.node));
                column[k + 1] += entry * half * (norms[k + 1] / norms[k]);
                if k > 0 {
                    column[k - 1] += entry * half * (norms[k] / norms[k - 1]);
                }
            }
        }
        Triangle {
            r: DMatrix::from_vec(size, size, r),
            target,
        }
    }
}

#[inline(never)]
fn rescaled(values: &[f64], centre: f64, factor: f64) -> Vec<Packed> {
    let (whole, rest) = values.as_chunks();
    let last = (!rest.is_empty()).then(|| padded(rest, centre));
    whole
        .iter()
        .chain(&last)
        .map(|&row| ((Lanes::from_array(row) - centre) * factor).to_array())
        .collect()
}

/// Sums over the points for one orthogonal polynomial q.
struct Sums {
    /// Σq²
    square: f64,
    /// Σuq²
    moment: f64,
    /// Σyq
    overlap: f64,
}

/// One step of the recurrence. `next` holds the polynomial before `current`, and receives the new
/// one.
#[inline(never)]
fn step(
    u: &[Packed],
    y: &[Packed],
    current: &[Packed],
    next: &mut [Packed],
    shift: f64,
    beta: f64,
) -> Sums {
    let mut square = Lanes::ZERO;
    let mut moment = Lanes::ZERO;
    let mut overlap = Lanes::ZERO;
    for (((next, &u), &y), &current) in next.iter_mut().zip(u).zip(y).zip(current) {
        let q = (Lanes::from(u) - shift) * current - Lanes::from(*next) * beta;
        *next = q.to_array();
        square += q * q;
        moment += q * q * u;
        overlap += q * y;
    }
    Sums {
        square: square.sum(),
        moment: moment.sum(),
        overlap: overlap.sum(),
    }
}
