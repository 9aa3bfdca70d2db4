//! Variable projection (Golub and Pereyra 1973): the loss as a function of the searched weights alone.
//!
//! A formula is ŷ = g + Φc, where c are its separable weights, and g and Φ depend on the searched
//! ones. For any value of those, least squares gives c exactly. The Jacobian of what remains is
//! Kaufman's (1975): ∂ŷ/∂w with its part in the span of Φ taken out.
//!
//! Both come from modified Gram–Schmidt on the columns [Φ, J, y − g], each first scaled to length 1.

use super::expression::Expression;
use super::graph::{Id, only};
use super::program::Program;
use crate::pace;
use crate::regression::Points;
use crate::regression::vector::{add_scaled, all_finite, dot, largest_magnitude, scale};

/// A column with less than this part of its length outside the earlier ones adds only rounding.
const DEPENDENT: f64 = 1e-11;
/// Between these, a sum of squares has lost nothing to underflow or overflow.
const SAFE_SQUARES: std::ops::Range<f64> = 1e-200..1e200;
/// Rows that are evaluated between two chances to pause.
const ROWS_AT_ONCE: usize = 4096;
/// What one evaluation costs besides its rows, in arithmetic operations.
const OVERHEAD: usize = 600;

/// An orthonormal basis that grows a column at a time, and the triangle R that goes with it.
pub struct Orthonormal {
    height: usize,
    width: usize,
    pub columns: Vec<f64>,
    /// What each column was divided by. It is 0 for a column of zeros.
    pub lengths: Vec<f64>,
    /// Column after column. The diagonal is 0 for a column that depends on earlier ones.
    triangle: Vec<f64>,
}

impl Orthonormal {
    /// With room for `spare` more columns after its own.
    pub fn new(height: usize, width: usize, spare: usize) -> Orthonormal {
        Orthonormal {
            height,
            width,
            columns: vec![0.0; height * (width + spare)],
            lengths: vec![0.0; width],
            triangle: vec![0.0; width * width],
        }
    }

    pub fn column(&self, index: usize) -> &[f64] {
        &self.columns[index * self.height..][..self.height]
    }

    pub fn r(&self, row: usize, column: usize) -> f64 {
        self.triangle[column * self.width + row]
    }

    /// Makes column `index` orthonormal to the earlier ones. Returns false if it is not finite.
    #[inline(never)]
    pub fn absorb(&mut self, index: usize) -> bool {
        let (earlier, rest) = self.columns.split_at_mut(index * self.height);
        let column = &mut rest[..self.height];
        let mut unit = 1.0;
        let mut square = dot(column, column);
        if !SAFE_SQUARES.contains(&square) {
            if !all_finite(column) {
                return false;
            }
            unit = largest_magnitude(column);
            scale(column, if unit.is_normal() { unit.recip() } else { 0.0 });
            square = dot(column, column);
        }
        let length = square.sqrt();
        self.lengths[index] = length * unit;
        let entries = &mut self.triangle[index * self.width..][..=index];
        for (entry, other) in entries.iter_mut().zip(earlier.chunks_exact(self.height)) {
            let overlap = dot(other, column);
            add_scaled(column, -overlap, other);
            *entry = if length > 0.0 { overlap / length } else { 0.0 };
        }
        let left = if index == 0 {
            length
        } else {
            dot(column, column).sqrt()
        };
        let is_new = left > DEPENDENT * length;
        entries[index] = if is_new { left / length } else { 0.0 };
        scale(column, if is_new { left.recip() } else { 0.0 });
        true
    }

    /// Takes from `vector` its part along column `index`, and returns the size of that part.
    pub fn remove(&self, index: usize, vector: &mut [f64]) -> f64 {
        let overlap = dot(self.column(index), vector);
        add_scaled(vector, -overlap, self.column(index));
        overlap
    }

    /// Turns `coordinates` on the first columns into multipliers of the columns as they were given.
    pub fn solve(&self, coordinates: &mut [f64]) {
        for j in (0..coordinates.len()).rev() {
            if self.r(j, j) == 0.0 {
                coordinates[j] = 0.0;
                continue;
            }
            let known = coordinates[j] / self.r(j, j);
            (0..j).for_each(|i| coordinates[i] -= known * self.r(i, j));
            coordinates[j] = known / self.lengths[j];
        }
    }
}

/// One formula on one set of points, with the space to evaluate it.
pub struct Projection<'a> {
    pub expression: &'a Expression,
    pub points: &'a Points,
    separable: Vec<usize>,
    pub searched: Vec<usize>,
    /// Gives Φ, then g.
    values: Program,
    /// Gives ∂ŷ/∂w for the searched weights.
    slopes: Program,
    basis: Orthonormal,
    residuals: Vec<f64>,
    coordinates: Vec<f64>,
    /// Residuals are in this unit, so that their squares stay in range.
    pub unit: f64,
    /// Σy², in that unit.
    pub total: f64,
}

impl<'a> Projection<'a> {
    pub fn new(expression: &'a Expression, points: &'a Points) -> Projection<'a> {
        let (separable, searched): (Vec<usize>, Vec<usize>) =
            (0..expression.weights.len()).partition(|&w| expression.separable & only(w) != 0);
        let derivatives =
            |weights: &[usize]| Vec::from_iter(weights.iter().map(|&w| expression.derivatives[w]));
        let mut values: Vec<Id> = derivatives(&separable);
        values.push(expression.remainder);
        let height = points.len();
        let unit = Some(largest_magnitude(&points.y))
            .filter(|unit| unit.is_normal())
            .unwrap_or(1.0);
        let mut residuals = points.y.clone();
        scale(&mut residuals, unit.recip());
        Projection {
            expression,
            points,
            values: Program::new(&expression.graph, &values, height),
            slopes: Program::new(&expression.graph, &derivatives(&searched), height),
            basis: Orthonormal::new(height, expression.weights.len(), 1),
            total: dot(&residuals, &residuals),
            residuals,
            coordinates: vec![0.0; separable.len()],
            separable,
            searched,
            unit,
        }
    }

    /// Sets the separable `weights` to their best, and returns Σr². That is infinite if the
    /// formula is undefined at a point.
    pub async fn project(&mut self, weights: &mut [f64]) -> f64 {
        run(
            &mut self.values,
            weights,
            self.points,
            &mut self.basis.columns,
        )
        .await;
        let width = self.separable.len();
        pace::spend(self.points.len() * (width + 1) * (width + 2)).await;
        self.solve(weights).unwrap_or(f64::INFINITY)
    }

    #[inline(never)]
    fn solve(&mut self, weights: &mut [f64]) -> Option<f64> {
        let width = self.separable.len();
        self.residuals.copy_from_slice(&self.points.y);
        add_scaled(&mut self.residuals, -1.0, self.basis.column(width));
        scale(&mut self.residuals, self.unit.recip());
        for index in 0..width {
            self.basis.absorb(index).then_some(())?;
            self.coordinates[index] = self.basis.remove(index, &mut self.residuals);
        }
        self.basis.solve(&mut self.coordinates);
        for (&weight, value) in self.separable.iter().zip(&self.coordinates) {
            weights[weight] = value * self.unit;
        }
        let loss = dot(&self.residuals, &self.residuals);
        (loss.is_finite() && all_finite(weights)).then_some(loss)
    }

    /// The linear model of the residuals about the `weights` that were projected last.
    pub async fn linearise(&mut self, weights: &[f64], tangent: &mut Tangent) {
        let first = self.separable.len();
        let height = self.points.len();
        let columns = &mut self.basis.columns[first * height..];
        run(&mut self.slopes, weights, self.points, columns).await;
        let count = self.searched.len();
        for k in 0..count {
            zero_undefined(&mut self.basis.columns[(first + k) * height..][..height]);
            self.basis.absorb(first + k);
            tangent.target[k] = self.basis.remove(first + k, &mut self.residuals);
            let length = self.basis.lengths[first + k] / self.unit;
            for row in 0..=k {
                tangent.r[k * count + row] = self.basis.r(first + row, first + k) * length;
            }
            pace::spend(2 * height * (first + k + 2)).await;
        }
    }
}

/// Σr² after a step δ in the searched weights is about ‖target − Rδ‖² plus a constant.
pub struct Tangent {
    /// Upper triangular, column after column.
    pub r: Vec<f64>,
    pub target: Vec<f64>,
}

/// Where ŷ is finite and a derivative is not, that is as a rule 0·∞, as for xᵇ·ln x at 0, or for
/// a logistic curve far out on its tail. The limit there is 0.
pub fn zero_undefined(slopes: &mut [f64]) {
    if !all_finite(slopes) {
        let undefined = slopes.iter_mut().filter(|slope| !slope.is_finite());
        undefined.for_each(|slope| *slope = 0.0);
    }
}

async fn run(program: &mut Program, weights: &[f64], points: &Points, out: &mut [f64]) {
    run_at(program, weights, &points.x, points.len(), out).await;
}

/// Runs `program` on all `height` rows of `x`, with pauses.
pub async fn run_at(
    program: &mut Program,
    weights: &[f64],
    x: &[f64],
    height: usize,
    out: &mut [f64],
) {
    for start in (0..height).step_by(ROWS_AT_ONCE) {
        let rows = start..height.min(start + ROWS_AT_ONCE);
        let cost = OVERHEAD + rows.len() * program.cost();
        program.run(weights, x, rows, out);
        pace::spend(cost).await;
    }
}
