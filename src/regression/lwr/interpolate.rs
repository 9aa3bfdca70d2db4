//! LWR at many queries, by piecewise Chebyshev interpolation: f(t) ≈ Σ cₖTₖ(t) on each stretch.
//!
//! The curve is smooth on the scale of τ, so where queries are dense it is solved only at 25
//! Chebyshev points of the second kind, tⱼ = cos(πj/24). A stretch whose last coefficients are not
//! negligible is shortened and tried again; one with few queries is solved at each. See Trefethen,
//! *Approximation Theory and Approximation Practice*.

use super::line::{LocalLine, Neighbourhood};
use super::sites::Sites;
use crate::pace;
use crate::regression::Span;
use crate::regression::lanes::{LANES, Lanes, Packed, pack};
use crate::regression::vector::{dot, extremes};
use std::sync::LazyLock;

const NODES: usize = 25;
/// The widest stretch tried, in τ.
const STRETCH: f64 = 4.0;
/// How small the last coefficients of the values must be, as a fraction of the range of y.
const VALUE_TOLERANCE: f64 = 4e-10;
/// The same for the leverages, as a fraction of the smallest one.
const LEVERAGE_TOLERANCE: f64 = 2e-8;

/// cos(πjk/(NODES − 1)), row by row.
static COSINES: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let angle =
        |i: usize| std::f64::consts::PI * ((i / NODES) * (i % NODES)) as f64 / (NODES - 1) as f64;
    (0..NODES * NODES).map(|i| libm::cos(angle(i))).collect()
});

/// A quantity that varies smoothly with the query.
#[derive(Clone, Copy)]
pub enum Output {
    Value,
    Leverage,
}

impl Output {
    fn of(self, line: &LocalLine) -> f64 {
        match self {
            Output::Value => line.value,
            Output::Leverage => line.leverage,
        }
    }
}

/// One entry per query for each output that was asked for. The other is empty.
#[derive(Default)]
pub struct Smoothed {
    pub values: Vec<f64>,
    pub leverages: Vec<f64>,
}

impl Smoothed {
    fn entries(&mut self, output: Output) -> &mut Vec<f64> {
        match output {
            Output::Value => &mut self.values,
            Output::Leverage => &mut self.leverages,
        }
    }
}

/// The `outputs` at ascending `queries`.
pub async fn along(sites: &Sites, queries: &[f64], outputs: &[Output]) -> Smoothed {
    let mut smoothed = Smoothed {
        values: Vec::with_capacity(queries.len()),
        leverages: Vec::new(),
    };
    let mut done = 0;
    let mut width = STRETCH * sites.tau;
    while done < queries.len() {
        let rest = &queries[done..];
        let stretch = &rest[..rest.partition_point(|&query| query - rest[0] <= width)];
        let span = Span::new(rest[0], stretch[stretch.len() - 1]);
        // Whether rounding the nodes to f64 moves them negligibly, compared with their spacing.
        let resolved = span.length() > 1e-5 * span.low.abs().max(span.high.abs());
        if stretch.len() <= NODES + 3 || span.length() == 0.0 {
            for &query in stretch {
                let line = Neighbourhood::new(sites, query, None).line();
                for &output in outputs {
                    smoothed.entries(output).push(output.of(&line));
                }
            }
            pace::spend(1000 * stretch.len()).await;
        } else if let Some(series) = series(sites, span, outputs, resolved) {
            let queries = pack(stretch, span.low);
            for (&output, coefficients) in outputs.iter().zip(&series) {
                smoothed.entries(output).extend_from_slice(
                    &evaluate(coefficients, span, &queries).as_flattened()[..stretch.len()],
                );
            }
            pace::spend(1000 * NODES + 10 * LANES * stretch.len()).await;
        } else {
            width = 0.6 * span.length();
            continue;
        }
        width = (1.1 * width).max(0.01 * sites.tau).min(STRETCH * sites.tau);
        done += stretch.len();
        pace::report(done, queries.len());
    }
    smoothed
}

/// The Chebyshev series of each output on `span`, if all have converged.
fn series(sites: &Sites, span: Span, outputs: &[Output], resolved: bool) -> Option<Vec<Vec<f64>>> {
    let wanted = &COSINES[NODES..2 * NODES];
    let nodes: Vec<f64> = wanted.iter().map(|t| span.at(0.5 * (t + 1.0))).collect();
    let lines: Vec<_> = nodes
        .iter()
        .map(|&node| Neighbourhood::new(sites, node, None).line())
        .collect();
    let one = |&output: &Output| {
        let mut samples: Vec<f64> = lines.iter().map(|line| output.of(line)).collect();
        let mut coefficients = transform(&samples);
        if !resolved {
            // Rounding has moved the nodes. Correct each sample by the change in the first
            // interpolant between the rounded node and the exact one.
            let at = |t: f64| clenshaw(&coefficients, Lanes::splat(t)).to_array()[0];
            for ((sample, &t), &node) in samples.iter_mut().zip(wanted).zip(&nodes) {
                *sample += at(t) - at(2.0 * span.fraction(node) - 1.0);
            }
            coefficients = transform(&samples);
        }
        let floor = match output {
            Output::Value => (sites.y_range + 1e-5 * sites.offset.abs()) * VALUE_TOLERANCE,
            Output::Leverage => extremes(&samples).0 * LEVERAGE_TOLERANCE,
        };
        let needed = coefficients
            .iter()
            .rposition(|c| c.abs() > 0.01 * floor)
            .unwrap_or(0)
            + 1;
        let converged =
            floor.is_finite() && coefficients[NODES - 3..].iter().all(|c| c.abs() <= floor);
        coefficients.truncate(needed);
        converged.then_some(coefficients)
    };
    outputs.iter().map(one).collect()
}

/// Chebyshev coefficients from samples at the nodes: a discrete cosine transform (DCT-I).
fn transform(samples: &[f64]) -> Vec<f64> {
    let halve_ends = |values: &mut [f64]| {
        [0, NODES - 1]
            .into_iter()
            .for_each(|end| values[end] *= 0.5)
    };
    let mut rises: Vec<f64> = samples.iter().map(|sample| sample - samples[0]).collect();
    halve_ends(&mut rises);
    let mut coefficients: Vec<f64> = COSINES
        .chunks(NODES)
        .map(|row| dot(row, &rises) * 2.0 / (NODES - 1) as f64)
        .collect();
    halve_ends(&mut coefficients);
    coefficients[0] += samples[0];
    coefficients
}

#[inline(never)]
fn evaluate(coefficients: &[f64], span: Span, queries: &[Packed]) -> Vec<Packed> {
    queries
        .iter()
        .map(|&query| {
            clenshaw(
                coefficients,
                (Lanes::from(query) - span.low) / span.length() * 2.0 - 1.0,
            )
            .to_array()
        })
        .collect()
}

/// Σ cₖTₖ(t), by Clenshaw's recurrence.
#[inline(always)]
fn clenshaw(coefficients: &[f64], t: Lanes) -> Lanes {
    let mut next = Lanes::ZERO;
    let mut after = Lanes::ZERO;
    let twice = t + t;
    for &coefficient in coefficients[1..].iter().rev() {
        let current = twice * next + (Lanes::splat(coefficient) - after);
        after = next;
        next = current;
    }
    t * next - after + coefficients[0]
}
