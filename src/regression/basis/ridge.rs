//! Ridge regression (Tikhonov regularisation) in its dual form: w = Bᵀ(BBᵀ + λI)⁻¹z.
//!
//! This minimises ‖Bw − z‖² + λ‖w‖², and at λ = 0 it is the minimum-norm solution, so one routine
//! serves both. BBᵀ is never formed: its Cholesky factor T comes from a Householder QR of Bᵀ
//! stacked on √λ·I, with the rows sorted by decreasing norm (see Cox and Higham 1998).
//!
//! Shapes, with P′ penalised weights and rank K′ without the intercept: B is K′ × P′, z has K′
//! entries, Q₁ and the gain are P′ × K′, and Q₂ and T are K′ × K′.

use super::factorisation::Subspace;
use super::matrix::{column, product};
use crate::pace;
use crate::regression::vector::{add_scaled, argsort, dot};
use nalgebra::DMatrix;

pub struct Shrunk {
    /// Coordinates of y → coefficients.
    pub gain: DMatrix<f64>,
    /// Coordinates of y → penalised weights.
    pub weights: DMatrix<f64>,
    /// The trace of the smoother, intercept aside.
    pub df: f64,
}

/// Minimises ‖Bw − z‖² + λ‖w‖², where B maps the penalised weights w to coordinates and
/// `of_weights` maps them to coefficients.
///
/// It factors [Bᵀ; √λ·I] = [Q₁; Q₂]·T, so that w = Q₁T⁻ᵀz and z − Bw = Q₂Q₂ᵀz. The rows of a
/// polynomial's B shrink geometrically, which does not affect the accuracy of a QR of Bᵀ.
pub async fn shrink(subspace: &Subspace, of_weights: &DMatrix<f64>, lambda: f64) -> Option<Shrunk> {
    let b = product(&subspace.forward, of_weights).await;
    let (rank, width) = b.shape();
    let root = lambda.sqrt();
    let stacked = |row: usize, k: usize| {
        if row < width {
            b[(k, row)]
        } else {
            root * f64::from(row - width == k)
        }
    };
    // Reflections keep light rows accurate only if the heavy rows come first.
    let heaviness = |row: usize| {
        if row < width {
            -dot(column(&b, row), column(&b, row))
        } else {
            -lambda
        }
    };
    let order = argsort(&(0..width + rank).map(heaviness).collect::<Vec<_>>());
    let factors = DMatrix::from_fn(width + rank, rank, |row, k| stacked(order[row], k)).qr();
    pace::spend(4 * width * rank * rank).await;
    let sorted_q = factors.q();
    pace::spend(4 * width * rank * rank).await;
    let mut upper = DMatrix::zeros(rank, width);
    let mut lower = DMatrix::zeros(rank, rank);
    for (position, &row) in order.iter().enumerate() {
        for k in 0..rank {
            if row < width {
                upper[(k, row)] = sorted_q[(position, k)];
            } else {
                lower[(k, row - width)] = sorted_q[(position, k)];
            }
        }
    }
    let weights = factors
        .unpack_r()
        .solve_upper_triangular(&upper)?
        .transpose();

    // The smoother is both B·weights and I − Q₂Q₂ᵀ. Each row takes the form that does not cancel.
    let mut smoother = product(&b, &weights).await;
    for j in (0..rank).filter(|&j| (0..width).map(|k| b[(j, k)].powi(2)).sum::<f64>() >= lambda) {
        (0..rank).for_each(|k| {
            smoother[(j, k)] = f64::from(j == k) - dot(column(&lower, j), column(&lower, k))
        });
    }
    let df = (0..rank).map(|j| smoother[(j, j)]).sum();
    // Going back through R would undo a ridge that has made the problem better conditioned than R
    // is.
    if dot(b.as_slice(), b.as_slice()) < lambda * subspace.condition.powi(2) {
        return Some(Shrunk {
            gain: product(of_weights, &weights).await,
            weights,
            df,
        });
    }
    let mut gain = product(&subspace.backward, &smoother).await;

    // The weights set only the coefficients that the data leaves free, so that an error in them
    // cannot move the curve off the points.
    if rank < width {
        let mut free = product(of_weights, &weights).await;
        if subspace.triangular {
            free.as_mut_slice()
                .chunks_mut(width)
                .for_each(|column| column[..rank].fill(0.0));
        } else {
            let seen = product(&subspace.backward, &product(&subspace.forward, &free).await).await;
            add_scaled(free.as_mut_slice(), -1.0, seen.as_slice());
        }
        add_scaled(gain.as_mut_slice(), 1.0, free.as_slice());
    }
    Some(Shrunk { gain, weights, df })
}
