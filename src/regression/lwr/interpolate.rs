//! LWR at many queries. Where they are dense, the curve is sampled at Chebyshev nodes and
//! interpolated; a stretch whose series has not died out is shortened and tried again.

use super::line::Neighbourhood;
use super::sites::Sites;
use crate::pace;
use crate::regression::Span;
use crate::regression::lanes::{LANES, Lanes, Packed, pack};
use crate::regression::vector::{dot, extremes};
use std::sync::LazyLock;

const NODES: usize = 25;
/// The widest stretch tried, in τ.
const STRETCH: f64 = 4.0;
/// How small the last coefficients must be: for values, as a share of the range of y; for
/// leverages, of the smallest leverage.
const TOLERANCES: [f64; 2] = [4e-10, 2e-8];

/// cos(πjk/(NODES − 1)), row by row.
static COSINES: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let angle =
        |i: usize| std::f64::consts::PI * ((i / NODES) * (i % NODES)) as f64 / (NODES - 1) as f64;
    (0..NODES * NODES).map(|i| libm::cos(angle(i))).collect()
});

/// The values at ascending `queries`, and the leverages there if `outputs` is 2.
pub async fn along(sites: &Sites, queries: &[f64], outputs: usize) -> [Vec<f64>; 2] {
    let mut results = [Vec::with_capacity(queries.len()), Vec::new()];
    let mut width = STRETCH * sites.tau;
    while results[0].len() < queries.len() {
        let rest = &queries[results[0].len()..];
        let stretch = &rest[..rest.partition_point(|&query| query - rest[0] <= width)];
        let span = Span::new(rest[0], stretch[stretch.len() - 1]);
        // Nodes are rounded to the nearest f64, which must be nothing against their spacing.
        let resolved = span.length() > 1e-5 * span.low.abs().max(span.high.abs());
        if stretch.len() <= NODES + 3 || span.length() == 0.0 {
            for &query in stretch {
                let line = Neighbourhood::new(sites, query, None).line();
                results[0].push(line.value);
                results[1].push(line.leverage);
            }
            pace::spend(1000 * stretch.len()).await;
        } else if let Some(series) = series(sites, span, outputs, resolved) {
            let queries = pack(stretch, span.low);
            for (result, coefficients) in results.iter_mut().zip(&series) {
                result.extend_from_slice(
                    &evaluate(coefficients, span, &queries).as_flattened()[..stretch.len()],
                );
            }
            pace::spend(1000 * NODES + 10 * LANES * stretch.len()).await;
        } else {
            width = 0.6 * span.length();
            continue;
        }
        width = (1.1 * width).max(0.01 * sites.tau).min(STRETCH * sites.tau);
        pace::report(results[0].len(), queries.len());
    }
    results
}

/// The Chebyshev series of each output on `span`, if all have converged.
fn series(sites: &Sites, span: Span, outputs: usize, resolved: bool) -> Option<Vec<Vec<f64>>> {
    let wanted = &COSINES[NODES..2 * NODES];
    let nodes: Vec<f64> = wanted.iter().map(|t| span.at(0.5 * (t + 1.0))).collect();
    let lines: Vec<_> = nodes
        .iter()
        .map(|&node| Neighbourhood::new(sites, node, None).line())
        .collect();
    let one = |output: usize| {
        let mut samples: Vec<f64> = lines
            .iter()
            .map(|line| [line.value, line.leverage][output])
            .collect();
        let mut coefficients = transform(&samples);
        if !resolved {
            // Far from zero the nodes land beside their places; move the samples back along the curve.
            let at = |t: f64| clenshaw(&coefficients, Lanes::splat(t)).to_array()[0];
            for ((sample, &t), &node) in samples.iter_mut().zip(wanted).zip(&nodes) {
                *sample += at(t) - at(2.0 * span.fraction(node) - 1.0);
            }
            coefficients = transform(&samples);
        }
        let floor = [
            sites.y_range + 1e-5 * sites.offset.abs(),
            extremes(&samples).0,
        ][output]
            * TOLERANCES[output];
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
    (0..outputs).map(one).collect()
}

/// Chebyshev coefficients from samples at the nodes.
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

#[inline(always)]
fn clenshaw(coefficients: &[f64], t: Lanes) -> Lanes {
    let mut next = Lanes::ZERO;
    let mut after = Lanes::ZERO;
    let twice = t + t;
    for &coefficient in coefficients[1..].iter().rev() {
        (next, after) = (twice * next + (Lanes::splat(coefficient) - after), next);
    }
    t * next - after + coefficients[0]
}
