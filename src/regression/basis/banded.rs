//! The QR factorisation of a spline on one input, in O(N) whatever the number of knots.
//!
//! Only four B-splines are not zero on a piece. So its points reduce to four rows, by modified
//! Gram–Schmidt on those columns and y, which gives R and Qᵀy as stably as reflections do (Björck
//! and Paige 1992). The rows of all the pieces are then factored together.

use super::matrix::{column, submatrix};
use super::triangle::Triangle;
use crate::pace;
use crate::regression::Points;
use crate::regression::spline::{OVERLAP, Piece, Pieces};
use crate::regression::vector::{add_scaled, dot};
use nalgebra::DMatrix;

/// About how many operations a point costs.
const COST: usize = 60;

/// The entries of a row of R for one piece's B-splines, and then that of Qᵀy.
type Row = [f64; OVERLAP + 1];

/// Up to four rows with the same sums of products as the `members`, which are (x, y).
fn reduced(piece: &Piece, members: &[(f64, f64)]) -> Vec<Row> {
    let height = members.len();
    let mut columns = vec![0.0; (OVERLAP + 1) * height];
    for (row, &(x, y)) in members.iter().enumerate() {
        for (j, value) in piece.at(x).into_iter().chain([y]).enumerate() {
            columns[j * height + row] = value;
        }
    }
    let mut rows = Vec::new();
    for j in 0..OVERLAP {
        let (pivot, later) = columns[j * height..].split_at_mut(height);
        let square = dot(pivot, pivot);
        if square < f64::MIN_POSITIVE {
            continue;
        }
        let row = rows.push_mut(Row::default());
        row[j] = square.sqrt();
        for (k, other) in (j + 1..).zip(later.chunks_mut(height)) {
            row[k] = dot(pivot, other) / row[j];
            add_scaled(other, -row[k] / row[j], pivot);
        }
    }
    rows
}

impl Triangle {
    /// For the features of `pieces`, after the intercept's if `first` is 1.
    pub async fn of_spline(
        pieces: &Pieces,
        first: usize,
        points: &Points,
        offset: f64,
    ) -> Triangle {
        let mut members = vec![Vec::new(); pieces.list.len()];
        for (&x, &y) in points.x.iter().zip(&points.y) {
            members[pieces.holding(x)].push((x, y - offset));
        }
        let mut rows = Vec::new();
        for (piece, members) in pieces.list.iter().zip(&members) {
            rows.extend(
                reduced(piece, members)
                    .into_iter()
                    .map(|row| (piece.first, row)),
            );
            pace::spend(COST * members.len()).await;
        }
        let width = first + pieces.features;
        let mut stacked = DMatrix::zeros(rows.len(), width + 1);
        for (position, &(start, row)) in rows.iter().enumerate() {
            if first == 1 {
                // The B-splines add up to 1.
                stacked[(position, 0)] = row[..OVERLAP].iter().sum();
            }
            for (number, &entry) in (start..=pieces.features).zip(&row[..OVERLAP]) {
                if number > 0 {
                    stacked[(position, first + number - 1)] = entry;
                }
            }
            stacked[(position, width)] = row[OVERLAP];
        }
        pace::spend(4 * rows.len() * width * width).await;
        let both = stacked.qr().unpack_r();
        let height = rows.len().min(width);
        Triangle {
            r: submatrix(&both, 0, height, width),
            target: column(&both, width)[..height].to_vec(),
        }
    }
}
