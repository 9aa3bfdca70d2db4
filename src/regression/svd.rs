//! The singular value decomposition A = UΣVᵀ, by the one-sided Jacobi method (Hestenes 1958) with
//! de Rijk's pivoting (1989).
//!
//! Plane rotations are applied to pairs of columns of Aᵀ until all are orthogonal. That leaves
//! AᵀU = VΣ, whose column lengths are the singular values. For A of m × n, Aᵀ and VΣ are n × m, and
//! U (m × m) is never formed. Here A is a small triangular factor.
//!
//! Unlike bidiagonalisation, rotations keep small singular values accurate when the rows differ
//! widely in scale (Demmel and Veselić 1992), and the work can pause between them.

use super::lanes::{LANES, Lanes};
use super::vector::dot;
use crate::pace;
use nalgebra::DMatrix;

const MOST_SWEEPS: usize = 40;

/// Rotates the columns of `vectors` until their first `length` entries are mutually orthogonal;
/// further entries ride along. Columns shorter than `negligible` are left alone. Returns their
/// lengths.
///
/// Given Aᵀ, with A = UΣVᵀ, this leaves VΣ.
pub async fn orthogonalise(vectors: &mut DMatrix<f64>, length: usize, negligible: f64) -> Vec<f64> {
    let (height, count) = vectors.shape();
    let entries = vectors.as_mut_slice();
    let squared_lengths = |entries: &[f64]| -> Vec<f64> {
        (0..count)
            .map(|i| &entries[i * height..][..length])
            .map(|column| dot(column, column))
            .collect()
    };
    for _ in 0..MOST_SWEEPS {
        let mut squares = squared_lengths(entries);
        let mut settled = true;
        for i in 0..count {
            // Taking the longest remaining column first saves sweeps.
            let longest = (i..count).fold(
                i,
                |best, j| if squares[j] > squares[best] { j } else { best },
            );
            squares.swap(i, longest);
            (0..height).for_each(|row| entries.swap(i * height + row, longest * height + row));
            for j in i + 1..count {
                if squares[i].min(squares[j]) > negligible * negligible {
                    let (left, right) = entries.split_at_mut(j * height);
                    let a = &mut left[i * height..][..height];
                    let b = &mut right[..height];
                    let overlap = dot(&a[..length], &b[..length]);
                    if overlap.abs() > 1e-15 * squares[i].sqrt() * squares[j].sqrt() {
                        settled = false;
                        rotate(a, b, (squares[j] - squares[i]) / (2.0 * overlap));
                        squares[i] = dot(&a[..length], &a[..length]);
                        squares[j] = dot(&b[..length], &b[..length]);
                    }
                }
            }
            pace::spend(6 * (count - i) * height).await;
        }
        if settled {
            break;
        }
    }
    squared_lengths(entries)
        .iter()
        .map(|square| square.sqrt())
        .collect()
}

/// Turns the pair through the angle θ with cot 2θ = `cotangent`.
fn rotate(a: &mut [f64], b: &mut [f64], cotangent: f64) {
    let size = cotangent.abs();
    let tangent = cotangent.signum()
        / (size
            + if size > 1e100 {
                size
            } else {
                (1.0 + size * size).sqrt()
            });
    let cos = (1.0 + tangent * tangent).sqrt().recip();
    let sin = cos * tangent;
    let (a_whole, a_rest) = a.as_chunks_mut::<LANES>();
    let (b_whole, b_rest) = b.as_chunks_mut::<LANES>();
    for (a, b) in a_whole.iter_mut().zip(b_whole) {
        let p = Lanes::from_array(*a);
        let q = Lanes::from_array(*b);
        *a = (p * cos - q * sin).to_array();
        *b = (p * sin + q * cos).to_array();
    }
    for (a, b) in a_rest.iter_mut().zip(b_rest) {
        let p = *a;
        let q = *b;
        *a = p * cos - q * sin;
        *b = p * sin + q * cos;
    }
}

/// One singular value for each row of `matrix`.
pub async fn singular_values(matrix: &DMatrix<f64>) -> Vec<f64> {
    orthogonalise(&mut matrix.transpose(), matrix.ncols(), 0.0).await
}
