//! The Levenberg–Marquardt method: from a start, downhill to the nearest minimum.
//!
//! A step δ minimises ‖r − Jδ‖² + μ‖Dδ‖², where D holds the lengths of J's columns, so that the
//! units of the weights do not matter (Moré 1978). The damping μ follows Nielsen's rule (1999).

use super::expression::Expression;
use super::graph::{Function, Node, Operator, WeightSet, only};
use super::projection::{Projection, Tangent};
use crate::regression::vector::dot;

const FIRST_DAMPING: f64 = 1e-3;
const LEAST_DAMPING: f64 = 1e-24;
/// With more damping than this, a step changes nothing.
const MOST_DAMPING: f64 = 1e14;
/// D may shrink by this factor in a step, where a column of J has become shorter.
const FORGETTING: f64 = 0.5;
/// The rounding error of a residual, as a part of y.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// How long to go on.
#[derive(Clone, Copy)]
pub struct Effort {
    pub steps: usize,
    /// It ends once a full Gauss–Newton step would gain less than this part of Σr².
    pub gain: f64,
}

/// Where a descent ended.
#[derive(Clone)]
pub struct Landing {
    pub weights: Vec<f64>,
    /// Σr², in the projection's unit. It is infinite if the formula is undefined at the start.
    pub loss: f64,
    /// Whether the loss is level here, and not just out of steps or against a wall.
    pub is_settled: bool,
    /// Whether some weight has no effect of its own on the curve here.
    pub is_degenerate: bool,
}

pub async fn descend(
    problem: &mut Projection<'_>,
    mut weights: Vec<f64>,
    effort: Effort,
) -> Landing {
    let count = problem.searched.len();
    let mut loss = problem.project(&mut weights).await;
    let mut tangent = Tangent {
        r: vec![0.0; count * count],
        target: vec![0.0; count],
    };
    let mut stepper = Stepper::new(count);
    let factors = exponential_factors(problem.expression);
    let mut trial = weights.clone();
    let mut damping = FIRST_DAMPING;
    let mut last_gain = f64::INFINITY;
    let mut is_settled = false;
    'descent: for _ in 0..if loss.is_finite() { effort.steps } else { 0 } {
        problem.linearise(&weights, &mut tangent).await;
        let gain = dot(&tangent.target, &tangent.target);
        // Below this, rounding hides a change in the loss. The tangent still shows the way, so
        // its steps are taken on trust for as long as they shrink.
        let blur = ROUNDING * (loss * problem.total).sqrt() + ROUNDING.powi(2) * problem.total;
        let is_blurred = gain <= blur;
        is_settled = is_blurred || gain <= effort.gain * loss;
        if gain <= effort.gain * loss || (is_blurred && gain >= last_gain) {
            break;
        }
        last_gain = gain;
        stepper.rescale(&tangent);
        let mut growth = 2.0;
        loop {
            let expected = stepper.solve(&tangent, damping);
            for (&weight, &step) in problem.searched.iter().zip(&stepper.step) {
                let value = weights[weight];
                // A failed step by factors is followed by a plain one, which can change a sign.
                let by_factor = factors & only(weight) != 0 && value != 0.0 && growth != 4.0;
                trial[weight] = match by_factor {
                    true => value * libm::exp(step / value),
                    false => value + step,
                };
            }
            let reached = problem.project(&mut trial).await;
            if reached < loss || (expected <= blur && reached <= loss + blur) {
                let ratio = if expected <= blur {
                    1.0
                } else {
                    (loss - reached) / expected
                };
                let change = (1.0 - (2.0 * ratio - 1.0).powi(3)).max(0.1);
                damping = (damping * change).max(LEAST_DAMPING);
                loss = reached;
                weights.copy_from_slice(&trial);
                break;
            }
            damping = damping.max(f64::EPSILON) * growth;
            growth *= 2.0;
            if damping > MOST_DAMPING || is_blurred {
                break 'descent;
            }
        }
    }
    Landing {
        is_degenerate: (0..count).any(|k| tangent.r[k * count + k] == 0.0),
        weights,
        loss,
        is_settled,
    }
}

/// The weights that multiply a power with a weight in its exponent, as b does in b·exp(cx). Such a
/// weight must change by a factor to make up for a step in the other, so it is stepped in ln |b|.
fn exponential_factors(expression: &Expression) -> WeightSet {
    let graph = &expression.graph;
    let is_exponential = |id| match graph.node(id) {
        Node::Call(Function::Exp | Function::PowerOfE, exponent)
        | Node::Binary(Operator::Power, _, exponent) => graph.holds_weight(exponent),
        _ => false,
    };
    let mut factors = 0;
    for id in graph.reached_from(&[expression.root]) {
        if let Node::Binary(Operator::Multiply | Operator::Divide, a, b) = graph.node(id) {
            for (factor, other) in [(a, b), (b, a)] {
                if is_exponential(other) && !graph.holds_input(factor) {
                    factors |= graph.weights_in(factor);
                }
            }
        }
    }
    factors
}

/// Solves the damped problem, by Givens rotations of √μ·I into the triangle RD⁻¹.
struct Stepper {
    /// D
    lengths: Vec<f64>,
    triangle: Vec<f64>,
    row: Vec<f64>,
    step: Vec<f64>,
}

impl Stepper {
    fn new(count: usize) -> Stepper {
        Stepper {
            lengths: vec![0.0; count],
            triangle: vec![0.0; count * count],
            row: vec![0.0; count],
            step: vec![0.0; count],
        }
    }

    fn rescale(&mut self, tangent: &Tangent) {
        let count = self.lengths.len();
        for (length, column) in self.lengths.iter_mut().zip(tangent.r.chunks(count)) {
            let now = column
                .iter()
                .fold(0.0, |sum, &entry| libm::hypot(sum, entry));
            *length = now.max(*length * FORGETTING).max(f64::MIN_POSITIVE);
        }
    }

    /// Sets the step, and returns the fall in Σr² that the tangent expects of it.
    #[inline(never)]
    fn solve(&mut self, tangent: &Tangent, damping: f64) -> f64 {
        let count = self.lengths.len();
        let Stepper {
            lengths,
            triangle,
            row,
            step,
        } = self;
        for (place, entry) in triangle.iter_mut().enumerate() {
            *entry = tangent.r[place] / lengths[place / count];
        }
        step.copy_from_slice(&tangent.target);
        for first in 0..count {
            row.fill(0.0);
            row[first] = damping.sqrt();
            let mut beside = 0.0;
            for i in first..count {
                let diagonal = triangle[i * count + i];
                let length = (diagonal * diagonal + row[i] * row[i]).sqrt();
                if length == 0.0 {
                    continue;
                }
                let (cos, sin) = (diagonal / length, row[i] / length);
                let turned = |a: f64, b: f64| (cos * a + sin * b, cos * b - sin * a);
                for j in i..count {
                    (triangle[j * count + i], row[j]) = turned(triangle[j * count + i], row[j]);
                }
                (step[i], beside) = turned(step[i], beside);
            }
        }
        for j in (0..count).rev() {
            let known = step[j] / triangle[j * count + j];
            (0..j).for_each(|i| step[i] -= known * triangle[j * count + i]);
            step[j] = known / lengths[j];
        }
        let fall = |i: usize| {
            let moved: f64 = (i..count).map(|j| tangent.r[j * count + i] * step[j]).sum();
            moved * (2.0 * tangent.target[i] - moved)
        };
        (0..count).map(fall).sum()
    }
}
