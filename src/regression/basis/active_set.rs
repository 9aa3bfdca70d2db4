//! The lasso and the elastic net by an active-set method (Osborne, Presnell and Turlach 2000).
//!
//! It minimises ‖z − Aw‖² + λ‖w‖² + λ₁‖w‖₁. Once it is known which weights are not zero, and
//! their signs s, the minimum solves a linear system: (AᵀA + λI)w = Aᵀz − λ₁s/2 on those columns.
//! So the method admits the column that most breaks |2aᵀr| ≤ λ₁, and moves towards that solution.
//! A weight that reaches zero on the way leaves. Every step lowers the objective, so ties cannot
//! make it cycle.
//!
//! The active columns, stacked on √λ·I, are held as QR: Gram–Schmidt, applied twice, adds one, and
//! Givens rotations remove one. Each column has a ridge of its own rounding error at least. A
//! column that depends on the others then gives a long step along that dependence, which ends
//! where one of them leaves.
//!
//! Inside, every stacked column has length 1, and z's largest entry is 1.
//!
//! Shapes: A is M × P. With K active columns, Q is (M + P) × K and R is K × K.

use super::matrix::column;
use crate::pace;
use crate::regression::root_mean_square;
use crate::regression::vector::{add_scaled, dot, largest_magnitude};
use nalgebra::DMatrix;

/// The rounding error of a product of two vectors of length 1.
const ROUNDING: f64 = 16.0 * f64::EPSILON;
/// Columns whose claims to enter differ by less than this share are tied, and the first enters.
const TIE: f64 = 1e-9;
/// After this many steps per column, rounding is what keeps the method going, and the tolerance
/// doubles.
const PATIENCE: usize = 8;
/// Rounding has a say if it is more than this share of a column's threshold.
const DOUBT: f64 = 1e-3;

/// ‖vector‖, even where its square would overflow.
pub fn length(vector: &[f64]) -> f64 {
    root_mean_square(vector).map_or(0.0, |size| size * (vector.len() as f64).sqrt())
}

struct Active {
    column: usize,
    sign: f64,
    weight: f64,
    /// Its column of Q.
    direction: Vec<f64>,
    /// Its column of R, down to the diagonal.
    above: Vec<f64>,
}

/// The minimum on the active columns, as a function of λ₁.
struct Segment {
    /// The weights are `unpenalised` − λ₁·`drift`.
    unpenalised: Vec<f64>,
    drift: Vec<f64>,
    /// The residual is `rest` + λ₁·`pull`.
    rest: Vec<f64>,
    pull: Vec<f64>,
}

pub struct ActiveSet {
    columns: DMatrix<f64>,
    /// The entry of each column in its row of √λ·I.
    ridges: Vec<f64>,
    /// What a weight is multiplied by on its way out.
    units: Vec<f64>,
    /// Each column's bound on |aᵀr|, per unit of λ₁. It is infinite for a column of zeros.
    thresholds: Vec<f64>,
    lengths: Vec<f64>,
    target: Vec<f64>,
    active: Vec<Active>,
    segment: Segment,
    /// Whether a column that is out is on the point of entering, so that other minima may exist.
    pub is_tied: bool,
    /// Whether rounding error decides that a column is out.
    pub is_doubtful: bool,
}

impl ActiveSet {
    /// It starts with every weight at zero.
    pub fn new(mut columns: DMatrix<f64>, target: &[f64], ridge: f64) -> ActiveSet {
        let (height, width) = columns.shape();
        let size = Some(largest_magnitude(target)).filter(|size| size.is_normal());
        let size = size.unwrap_or(1.0);
        let stacked = |j| libm::hypot(length(column(&columns, j)), ridge.sqrt());
        let lengths = Vec::from_iter((0..width).map(|j| stacked(j).max(f64::MIN_POSITIVE)));
        for (entries, length) in columns
            .as_mut_slice()
            .chunks_mut(height.max(1))
            .zip(&lengths)
        {
            let factor = length.recip();
            entries.iter_mut().for_each(|entry| *entry *= factor);
        }
        let each = |value: &dyn Fn(f64) -> f64| Vec::from_iter(lengths.iter().map(|&l| value(l)));
        let mut target = Vec::from_iter(target.iter().map(|z| z / size));
        target.resize(height + width, 0.0);
        ActiveSet {
            columns,
            ridges: each(&|length| (ridge.sqrt() / length).max(ROUNDING)),
            units: each(&|length| size / length),
            thresholds: each(&|length| 0.5 / length / size),
            lengths,
            segment: Segment {
                unpenalised: Vec::new(),
                drift: Vec::new(),
                rest: target.clone(),
                pull: vec![0.0; target.len()],
            },
            target,
            active: Vec::new(),
            is_tied: false,
            is_doubtful: false,
        }
    }

    /// Before the first [`solve`](Self::solve): starts from `weights`, such as those of a problem
    /// nearby.
    pub fn start_from(&mut self, weights: &[f64]) {
        for (j, &weight) in weights.iter().enumerate() {
            if weight != 0.0 && largest_magnitude(column(&self.columns, j)) > 0.0 {
                self.admit(j, weight.signum(), weight / self.units[j]);
            }
        }
        self.find_segment();
    }

    /// Moves to the minimum for λ₁ = `lasso`. Returns whether any column entered or left.
    pub async fn solve(&mut self, lasso: f64) -> bool {
        let width = self.columns.ncols();
        let mut tolerance = ROUNDING;
        let mut steps = 0;
        loop {
            if !self.advance(lasso) {
                let Some((j, sign)) = self.entering(lasso, tolerance) else {
                    return steps > 0;
                };
                self.admit(j, sign, 0.0);
            }
            self.find_segment();
            steps += 1;
            if steps % (PATIENCE * width) == 0 {
                tolerance *= 2.0;
            }
            pace::spend(self.target.len() * (width + 8 * self.active.len())).await;
        }
    }

    /// Those that are not active are exactly 0.
    pub fn weights(&self) -> Vec<f64> {
        let mut weights = vec![0.0; self.columns.ncols()];
        for one in &self.active {
            weights[one.column] = one.weight * self.units[one.column];
        }
        weights
    }

    /// The next λ₁, going down, at which a column enters or leaves, or else 0; and the weights there.
    pub fn next_corner(&self, from: f64) -> (f64, Vec<f64>) {
        let segment = &self.segment;
        let ends = Vec::from_iter(self.active.iter().enumerate().map(|(k, one)| {
            let changes_sign = segment.unpenalised[k] * one.sign < 0.0;
            changes_sign.then(|| segment.unpenalised[k] / segment.drift[k])
        }));
        let starts = self.inactive().filter_map(|j| {
            let at_zero = self.overlap(j, &segment.rest);
            let room = self.thresholds[j] - at_zero.signum() * self.overlap(j, &segment.pull);
            (at_zero.abs() > ROUNDING && room > 0.0).then(|| at_zero.abs() / room)
        });
        let corners = starts.chain(ends.iter().flatten().copied());
        let corner = corners.fold(0.0, f64::max).min(from);
        let mut weights = self.weights_at(corner);
        for (one, end) in self.active.iter().zip(ends) {
            if end.is_some_and(|end| end >= corner * (1.0 - TIE)) {
                weights[one.column] = 0.0;
            }
        }
        (corner, weights)
    }

    /// The weights at a λ₁ before the next corner.
    pub fn weights_at(&self, lasso: f64) -> Vec<f64> {
        let mut weights = vec![0.0; self.columns.ncols()];
        for (k, one) in self.active.iter().enumerate() {
            let weight = self.segment.unpenalised[k] - lasso * self.segment.drift[k];
            if weight * one.sign > 0.0 {
                weights[one.column] = weight * self.units[one.column];
            }
        }
        weights
    }

    /// ∂w/∂z, P × M, and the trace of ∂Aw/∂z: the degrees of freedom (Zou, Hastie and Tibshirani 2007).
    pub fn derivative(&self) -> (DMatrix<f64>, f64) {
        let (height, width) = self.columns.shape();
        let mut entries = vec![0.0; width * height];
        for (row, changes) in entries.chunks_mut(width.max(1)).enumerate() {
            let coordinates = self.active.iter().map(|one| one.direction[row]).collect();
            for (one, change) in self.active.iter().zip(self.back_substitute(coordinates)) {
                changes[one.column] = change / self.lengths[one.column];
            }
        }
        let kept = |one: &Active| 1.0 - dot(&one.direction[height..], &one.direction[height..]);
        let df = self.active.iter().map(kept).fold(0.0, |sum, one| sum + one);
        (DMatrix::from_vec(width, height, entries), df)
    }

    /// A lower bound on the condition number of the active columns, each of length 1.
    pub fn condition(&self) -> f64 {
        let diagonal = self.active.iter().filter_map(|one| one.above.last());
        diagonal.fold(1.0, |worst, entry| entry.abs().recip().max(worst))
    }

    fn inactive(&self) -> impl Iterator<Item = usize> {
        let mut is_active = vec![false; self.columns.ncols()];
        for one in &self.active {
            is_active[one.column] = true;
        }
        (0..is_active.len()).filter(move |&j| !is_active[j])
    }

    /// For a column that is out, whose row of √λ·I has no residual.
    fn overlap(&self, j: usize, residual: &[f64]) -> f64 {
        dot(column(&self.columns, j), &residual[..self.columns.nrows()])
    }

    /// Moves the weights to the segment's minimum, or else until one reaches zero, which leaves.
    /// Returns whether one left.
    fn advance(&mut self, lasso: f64) -> bool {
        let mut goals = self.segment.unpenalised.clone();
        add_scaled(&mut goals, -lasso, &self.segment.drift);
        let mut share = 1.0;
        let mut leaving = None;
        for (k, (one, &goal)) in self.active.iter().zip(&goals).enumerate() {
            // A weight that has just entered is at zero already.
            let reached = (one.weight / (one.weight - goal)).abs().max(0.0);
            if goal * one.sign <= 0.0 && (leaving.is_none() || reached < share) {
                share = reached;
                leaving = Some(k);
            }
        }
        for (one, goal) in self.active.iter_mut().zip(goals) {
            one.weight = match leaving {
                Some(_) if share == 0.0 => one.weight,
                Some(_) => one.weight + share * (goal - one.weight),
                None => goal,
            };
        }
        leaving.inspect(|&k| self.remove(k)).is_some()
    }

    /// The column that most exceeds its threshold, with the sign that its weight will have.
    fn entering(&mut self, lasso: f64, tolerance: f64) -> Option<(usize, f64)> {
        let mut residual = self.segment.rest.clone();
        add_scaled(&mut residual, lasso, &self.segment.pull);
        let rounding = tolerance * (length(&residual) + ROUNDING);
        let mut best = None;
        let mut to_beat = rounding;
        let mut is_tied = false;
        let mut is_doubtful = false;
        for j in self.inactive() {
            let overlap = self.overlap(j, &residual);
            let threshold = lasso * self.thresholds[j];
            let excess = overlap.abs() - threshold;
            if excess > to_beat {
                to_beat = excess + TIE * excess + rounding;
                best = Some((j, overlap.signum()));
            }
            is_tied |= excess + rounding + TIE * threshold > 0.0;
            is_doubtful |= excess + rounding > 0.0 && rounding > DOUBT * threshold;
        }
        self.is_tied = is_tied;
        self.is_doubtful = is_doubtful;
        best
    }

    /// Takes from `vector` its part in the span of Q, and returns that part's coordinates.
    fn project_out(&self, vector: &mut [f64]) -> Vec<f64> {
        let mut coordinates = vec![0.0; self.active.len()];
        for _ in 0..2 {
            for (sum, one) in coordinates.iter_mut().zip(&self.active) {
                let overlap = dot(&one.direction, vector);
                add_scaled(vector, -overlap, &one.direction);
                *sum += overlap;
            }
        }
        coordinates
    }

    fn admit(&mut self, j: usize, sign: f64, weight: f64) {
        let mut direction = column(&self.columns, j).to_vec();
        direction.resize(self.target.len(), 0.0);
        direction[self.columns.nrows() + j] = self.ridges[j];
        let mut above = self.project_out(&mut direction);
        let diagonal = dot(&direction, &direction).sqrt();
        let factor = diagonal.recip();
        direction.iter_mut().for_each(|entry| *entry *= factor);
        above.push(diagonal);
        self.active.push(Active {
            column: j,
            sign,
            weight,
            direction,
            above,
        });
    }

    /// Each later column of R has one entry below its new diagonal, which a rotation clears.
    fn remove(&mut self, position: usize) {
        let mut spare = self.active.remove(position).direction;
        for k in position..self.active.len() {
            let (a, b) = (self.active[k].above[k], self.active[k].above[k + 1]);
            let radius = (a * a + b * b).sqrt();
            let rotated = |p: f64, q: f64| ((a * p + b * q) / radius, (a * q - b * p) / radius);
            for later in &mut self.active[k..] {
                (later.above[k], later.above[k + 1]) = rotated(later.above[k], later.above[k + 1]);
            }
            self.active[k].above.pop();
            for (own, spare) in self.active[k].direction.iter_mut().zip(&mut spare) {
                (*own, *spare) = rotated(*spare, *own);
            }
        }
    }

    /// R⁻¹·`values`.
    fn back_substitute(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (k, one) in self.active.iter().enumerate().rev() {
            values[k] /= one.above[k];
            let known = values[k];
            add_scaled(&mut values[..k], -known, &one.above[..k]);
        }
        values
    }

    /// With t = R⁻ᵀ(signs × thresholds), the weights are R⁻¹(Qᵀz − λ₁t), and the residual is
    /// (I − QQᵀ)z + λ₁Qt.
    fn find_segment(&mut self) {
        let mut rest = self.target.clone();
        let coordinates = self.project_out(&mut rest);
        let mut pull = vec![0.0; rest.len()];
        let mut shifts: Vec<f64> = Vec::with_capacity(self.active.len());
        for (k, one) in self.active.iter().enumerate() {
            let wanted = one.sign * self.thresholds[one.column];
            shifts.push((wanted - dot(&one.above[..k], &shifts)) / one.above[k]);
            add_scaled(&mut pull, shifts[k], &one.direction);
        }
        self.segment = Segment {
            unpenalised: self.back_substitute(coordinates),
            drift: self.back_substitute(shifts),
            rest,
            pull,
        };
    }
}
