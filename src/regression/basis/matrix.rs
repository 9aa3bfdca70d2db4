//! Matrix products, a column at a time: Av = Σ vⱼaⱼ, and (Aᵀv)ⱼ = aⱼ·v.
//!
//! `DMatrix` stores each column aⱼ contiguously, so both forms run on the SIMD kernels of `vector`.

use crate::pace;
use crate::regression::vector::{add_scaled, dot};
use nalgebra::DMatrix;

pub fn column(matrix: &DMatrix<f64>, index: usize) -> &[f64] {
    &matrix.as_slice()[index * matrix.nrows()..][..matrix.nrows()]
}

/// The block of `matrix` from (`start`, `start`) up to row `rows` and column `columns`.
pub fn submatrix(matrix: &DMatrix<f64>, start: usize, rows: usize, columns: usize) -> DMatrix<f64> {
    let mut entries = Vec::with_capacity((rows - start) * (columns - start));
    (start..columns).for_each(|j| entries.extend_from_slice(&column(matrix, j)[start..rows]));
    DMatrix::from_vec(rows - start, columns - start, entries)
}

/// `left` · `right`, skipping the zeros of triangular and block matrices.
pub async fn product(left: &DMatrix<f64>, right: &DMatrix<f64>) -> DMatrix<f64> {
    let mut entries = Vec::with_capacity(left.nrows() * right.ncols());
    for k in 0..right.ncols() {
        entries.extend(apply(left, column(right, k)));
        pace::spend(left.len()).await;
    }
    DMatrix::from_vec(left.nrows(), right.ncols(), entries)
}

/// Av, for A of m × n and v of n.
pub fn apply(matrix: &DMatrix<f64>, vector: &[f64]) -> Vec<f64> {
    let mut image = vec![0.0; matrix.nrows()];
    for (j, &factor) in vector
        .iter()
        .enumerate()
        .filter(|(_, factor)| **factor != 0.0)
    {
        add_scaled(&mut image, factor, column(matrix, j));
    }
    image
}

/// Aᵀv, for A of m × n and v of m.
pub fn apply_transposed(matrix: &DMatrix<f64>, vector: &[f64]) -> Vec<f64> {
    (0..matrix.ncols())
        .map(|j| dot(column(matrix, j), vector))
        .collect()
}
