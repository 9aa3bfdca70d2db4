//! LWR on several inputs: weighted least squares for a plane, with kernel weights exp(−d²/2τ²) on
//! the Euclidean distance d between standardised inputs.
//!
//! Points enter from the nearest outwards, through square-root-free Givens rotations (Gentleman
//! 1973). Each pivot row keeps its own weight, so a direction that only distant points determine is
//! still exact. Where no point determines a direction, the plane has the smallest slopes that fit.
//!
//! Shapes: the inputs are N × D, row by row. There are at most D + 1 pivot rows, of D + 3 entries.

use crate::regression::vector::{add_scaled, argsort, dot, largest_magnitude, mean};
use crate::regression::{Points, deviation};

/// What remains of a row below this fraction of its size is rounding, not a new direction.
const INDEPENDENT: f64 = 1e-11;

#[derive(Clone, Copy)]
struct Scaling {
    mean: f64,
    /// The standard deviation, dividing by N; 1 for an input that never varies.
    deviation: f64,
}

/// Turns each input into z-scores.
#[derive(Clone)]
pub struct Standardiser(Vec<Scaling>);

impl Standardiser {
    pub fn of(points: &Points) -> Standardiser {
        let scaling = |x: &[f64]| Scaling {
            mean: mean(x),
            deviation: Some(deviation(x)).filter(|&sd| sd > 0.0).unwrap_or(1.0),
        };
        Standardiser(
            (0..points.inputs)
                .map(|index| scaling(points.input(index)))
                .collect(),
        )
    }

    pub fn deviation(&self, input: usize) -> f64 {
        self.0[input].deviation
    }

    /// Columns of inputs as standardised rows.
    pub fn rows(&self, x: &[f64]) -> Vec<f64> {
        let inputs = self.0.len();
        let height = x.len() / inputs;
        let entry = |i: usize| {
            let scaling = self.0[i % inputs];
            (x[i % inputs * height + i / inputs] - scaling.mean) / scaling.deviation
        };
        (0..x.len()).map(entry).collect()
    }
}

pub struct Prediction {
    pub value: f64,
    /// The weight in `value` of the y of the point `own`, or 0 if there is none.
    pub leverage: f64,
}

/// One row of the triangular factor.
struct Pivot {
    column: usize,
    /// [1, inputs…, y, own], scaled so that the entry in `column` is 1.
    row: Vec<f64>,
    /// One over its weight, in units of the newest pivot's kernel weight.
    lightness: f64,
}

/// The prediction at `query` from all points but `skip`. `rows` (N × D, row by row) and `query`
/// are standardised.
pub fn predict(
    rows: &[f64],
    y: &[f64],
    tau: f64,
    query: &[f64],
    own: Option<usize>,
    skip: Option<usize>,
) -> Prediction {
    let inputs = query.len();
    let distance = |row: &[f64]| row.iter().zip(query).map(|(a, b)| (a - b) * (a - b)).sum();
    let squares: Vec<f64> = rows.chunks(inputs).map(distance).collect();
    let mut order = argsort(&squares);
    order.retain(|&point| Some(point) != skip);
    let anchor = &rows[order[0] * inputs..][..inputs];
    let anchor_y = y[order[0]];
    let mut pivots: Vec<Pivot> = Vec::new();
    let mut reference = squares[order[0]];
    let mut row = vec![0.0; inputs + 3];
    for point in order {
        let kernel = libm::exp(-0.5 * (squares[point] - reference) / tau / tau);
        if pivots.len() > inputs && pivots.iter().all(|pivot| kernel * pivot.lightness < 1e-20) {
            break;
        }
        row[0] = 1.0;
        (0..inputs).for_each(|k| row[1 + k] = rows[point * inputs + k] - anchor[k]);
        row[inputs + 1] = y[point] - anchor_y;
        row[inputs + 2] = f64::from(Some(point) == own);
        let size = if pivots.len() > inputs {
            0.0
        } else {
            1e-3 + largest_magnitude(&row[..=inputs])
        };
        let mut kept = 1.0;
        for pivot in &mut pivots {
            let entry = row[pivot.column];
            let pull = kept * kernel * entry * pivot.lightness;
            let cos = (1.0 + pull * entry).recip();
            for (mine, theirs) in row.iter_mut().zip(&mut pivot.row) {
                let reduced = *mine - entry * *theirs;
                *theirs = cos * (*theirs + pull * *mine);
                *mine = reduced;
            }
            pivot.row[pivot.column] = 1.0;
            row[pivot.column] = 0.0;
            pivot.lightness *= cos;
            kept *= cos;
        }
        let column = (0..=inputs).fold(0, |best, k| {
            if row[k].abs() > row[best].abs() {
                k
            } else {
                best
            }
        });
        if row[column].abs() > INDEPENDENT * size {
            pivots
                .iter_mut()
                .for_each(|pivot| pivot.lightness *= kernel);
            reference = squares[point];
            let lightness = (kept * row[column] * row[column]).recip();
            pivots.push(Pivot {
                column,
                row: row.iter().map(|entry| entry / row[column]).collect(),
                lightness,
            });
        }
    }
    // Modified Gram–Schmidt on the equations for the slopes gives their minimum-norm solution.
    let mut equations: Vec<Vec<f64>> = Vec::new();
    for pivot in pivots[1..].iter().rev() {
        let mut equation = pivot.row[1..].to_vec();
        for earlier in &equations {
            let overlap = dot(&equation[..inputs], &earlier[..inputs]);
            add_scaled(&mut equation, -overlap, earlier);
        }
        let length = dot(&equation[..inputs], &equation[..inputs]).sqrt();
        equations.push(equation.iter().map(|entry| entry / length).collect());
    }
    let means = &pivots[0].row[1..];
    let lever: Vec<f64> = (0..inputs)
        .map(|k| query[k] - anchor[k] - means[k])
        .collect();
    let at_query = |k: usize| {
        means[k]
            + equations
                .iter()
                .map(|e| e[k] * dot(&e[..inputs], &lever))
                .sum::<f64>()
    };
    Prediction {
        value: anchor_y + at_query(inputs),
        leverage: at_query(inputs + 1),
    }
}
