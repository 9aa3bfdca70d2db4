//! Least absolute deviations, min Σ|y − Qc|, solved to the optimum by the simplex method.
//!
//! An optimal fit passes through as many points as it has coordinates. Each step lets go of one of
//! those points and slides along the freed edge for as long as Σ|r| falls. That may pass many
//! vertices at once, as in the algorithm of Barrodale and Roberts (1973); the stopping place is a
//! weighted median, found by quickselect. Unlike theirs, this is a revised simplex method with
//! steepest-edge pricing: it keeps a small inverse, not a tableau. Iteratively reweighted least
//! squares would only approach the optimum, and would not pass exactly through any point.
//!
//! Shapes: Q is N × K with orthonormal columns, y has N entries, c has K, and the edges are K × K.

use super::matrix::{apply, apply_transposed, column};
use crate::pace;
use crate::regression::FitError;
use crate::regression::vector::{add_scaled, difference, dot};
use nalgebra::DMatrix;

/// Ties could make the method cycle, so each y is nudged by this fraction of its size while the
/// points are chosen. The final fit passes through their true y.
const NUDGE: f64 = 1e-11;

/// Where the residual of `row` changes sign along an edge, and how much steeper Σ|r| gets there.
#[derive(Clone, Copy)]
struct Crossing {
    step: f64,
    bend: f64,
    row: usize,
}

/// The median of at least one value; of an even number, the lower of the middle two.
pub fn median(values: &[f64]) -> f64 {
    let mut crossings: Vec<_> = values
        .iter()
        .map(|&step| Crossing {
            step,
            bend: 1.0,
            row: 0,
        })
        .collect();
    let middle = lowest_point(&mut crossings, values.len() as f64 / 2.0);
    crossings[middle].step
}

/// An optimal fit.
pub struct Vertex {
    pub coordinates: Vec<f64>,
    /// The points that it is held to, one for each coordinate.
    pub rows: Vec<usize>,
}

/// The c that minimises Σ|y − Qc|, for Q with orthonormal columns.
pub async fn least_absolute(q: &DMatrix<f64>, y: &[f64]) -> Result<Vertex, FitError> {
    let (height, rank) = q.shape();
    let row_of = |row: usize| -> Vec<f64> { (0..rank).map(|k| q[(row, k)]).collect() };
    let mut residuals = nudged(y);
    // +1 or −1 for the side of the fit that a point is on, and 0 while the fit is held to it.
    let mut sides: Vec<f64> = residuals.iter().map(|r| r.signum()).collect();
    let mut pull = apply_transposed(q, &sides);
    let mut held: Vec<Option<usize>> = vec![None; rank];
    // Column k moves the fit by 1 at held point k, and by 0 at the others.
    let mut edges = DMatrix::<f64>::identity(rank, rank);
    let mut room = vec![
        Crossing {
            step: 0.0,
            bend: 0.0,
            row: 0
        };
        height
    ];
    for round in 0..200 * rank + 1000 {
        let gains = apply_transposed(&edges, &pull);
        let descent = |k: usize| gains[k].abs() - f64::from(held[k].is_some());
        let steepness = |k: usize| descent(k) / dot(column(&edges, k), column(&edges, k)).sqrt();
        let open = (0..rank).filter(|&k| {
            if round < rank {
                held[k].is_none()
            } else {
                descent(k) > 1e-9
            }
        });
        let Some(slot) = open.max_by(|&a, &b| steepness(a).total_cmp(&steepness(b))) else {
            return Ok(through(&held, &edges, y, &row_of));
        };
        let sign = gains[slot].signum();
        let fall = descent(slot);
        let mut rates = vec![0.0; height];
        for (k, entry) in column(&edges, slot).iter().enumerate() {
            add_scaled(&mut rates, sign * entry, column(q, k));
            pace::spend(height).await;
        }
        let crossings = find_crossings(&residuals, &rates, &sides, &mut room);
        if crossings.is_empty() {
            break;
        }
        let stop = lowest_point(crossings, fall);
        let Crossing {
            step,
            row: entering,
            ..
        } = crossings[stop];
        add_scaled(&mut residuals, -step, &rates);
        let mut set_side = |row: usize, side: f64| {
            (0..rank).for_each(|k| pull[k] += (side - sides[row]) * q[(row, k)]);
            sides[row] = side;
        };
        crossings[..stop]
            .iter()
            .for_each(|crossed| set_side(crossed.row, -rates[crossed.row].signum()));
        set_side(entering, 0.0);
        if let Some(leaving) = held[slot].replace(entering) {
            set_side(leaving, -sign);
        }
        pivot(&mut edges, slot, &row_of(entering));
        // The number of rounds is not known beforehand; it is typically a few times the rank.
        if height > 10_000 {
            pace::report(round, round + 3 * rank);
        }
        pace::spend(12 * height + 4 * rank * rank).await;
    }
    Err(FitError::AbsoluteLossUnsettled)
}

/// The points that the fit is moving towards. Half of them are, so the loop avoids a branch.
#[inline(never)]
fn find_crossings<'a>(
    residuals: &[f64],
    rates: &[f64],
    sides: &[f64],
    room: &'a mut [Crossing],
) -> &'a mut [Crossing] {
    // A rate at the level of rounding belongs to a copy of a held point.
    let least_rate = 1e-12 * (dot(rates, rates) / rates.len() as f64).sqrt();
    let mut count = 0;
    for (row, ((residual, rate), side)) in residuals.iter().zip(rates).zip(sides).enumerate() {
        room[count] = Crossing {
            step: residual / rate,
            bend: 2.0 * rate.abs(),
            row,
        };
        count += usize::from(rate * side > least_rate);
    }
    &mut room[..count]
}

fn nudged(y: &[f64]) -> Vec<f64> {
    let sizes: Vec<f64> = y
        .iter()
        .map(|y| y.abs())
        .filter(|&size| size > 0.0)
        .collect();
    let typical = if sizes.is_empty() {
        1.0
    } else {
        median(&sizes)
    };
    // A hash, because any smooth function of the row number would leave the ties of evenly spaced
    // x.
    let scatter = |row: u64| {
        let mixed = (row + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 11) as f64
            / (1u64 << 53) as f64
            - 0.5
    };
    y.iter()
        .zip(0..)
        .map(|(y, row)| y + NUDGE * (y.abs() + typical) * scatter(row))
        .collect()
}

/// Weighted quickselect: the position of the crossing at which the bends, in order of step, first
/// add up to `fall`. Reorders `crossings` so that the earlier ones come before it.
fn lowest_point(crossings: &mut [Crossing], mut fall: f64) -> usize {
    let mut low = 0;
    let mut high = crossings.len();
    while high - low > 1 {
        let rest = &mut crossings[low..high];
        // Near the optimum a step passes only a few crossings, so the cut goes where the fall is
        // likely to end.
        let total: f64 = rest.iter().map(|crossing| crossing.bend).sum();
        let fraction = (2.0 * fall / total).sqrt().clamp(0.01, 0.5);
        let cut = ((rest.len() as f64 * fraction) as usize).max(1);
        rest.select_nth_unstable_by(cut, |a, b| a.step.total_cmp(&b.step));
        let used: f64 = rest[..cut].iter().map(|crossing| crossing.bend).sum();
        if used >= fall {
            high = low + cut;
        } else {
            low += cut;
            fall -= used;
        }
    }
    low
}

/// Updates the edges after the point with features `row` has taken over `slot`.
fn pivot(edges: &mut DMatrix<f64>, slot: usize, row: &[f64]) {
    let rates = apply_transposed(edges, row);
    let edge: Vec<f64> = column(edges, slot)
        .iter()
        .map(|entry| entry / rates[slot])
        .collect();
    for (k, other) in edges.as_mut_slice().chunks_mut(row.len()).enumerate() {
        if k == slot {
            other.copy_from_slice(&edge)
        } else {
            add_scaled(other, -rates[k], &edge)
        }
    }
}

/// The fit through the held points. Iterative refinement removes the rounding that the
/// pivots have left in `edges`.
fn through(
    held: &[Option<usize>],
    edges: &DMatrix<f64>,
    y: &[f64],
    row_of: &dyn Fn(usize) -> Vec<f64>,
) -> Vertex {
    let rows: Vec<usize> = held.iter().flatten().copied().collect();
    let wanted: Vec<f64> = rows.iter().map(|&row| y[row]).collect();
    let mut coordinates = vec![0.0; rows.len()];
    for _ in 0..3 {
        let reached: Vec<f64> = rows
            .iter()
            .map(|&row| dot(&row_of(row), &coordinates))
            .collect();
        add_scaled(
            &mut coordinates,
            1.0,
            &apply(edges, &difference(&wanted, &reached)),
        );
    }
    Vertex { coordinates, rows }
}
