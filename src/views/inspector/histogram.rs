//! A histogram under a Gaussian density.

use crate::analysis::noise::{histogram, log_density};
use crate::data::recipe::Noise;
use crate::plot::{Axis, Chart, Ink, Mark, Scale, opacity, width};
use crate::regression::Span;
use crate::regression::vector::largest_magnitude;
use crate::views::charts::bars;

#[derive(Clone, Copy)]
pub struct Gaussian {
    pub mean: f64,
    pub sigma: f64,
}

pub fn against_gaussian(
    values: &[f64],
    span: Span,
    bins: usize,
    gaussian: Gaussian,
    ink: Ink,
    title: &str,
) -> Chart {
    let heights = histogram(values, span, bins);
    let x = span.grid(101);
    let density = |x: &f64| {
        libm::exp(log_density(
            Noise::Gaussian,
            gaussian.sigma,
            x - gaussian.mean,
        ))
    };
    let bell: Vec<f64> = x.iter().map(density).collect();
    let top = 1.15 * largest_magnitude(&heights).max(largest_magnitude(&bell));
    let marks = vec![
        bars(&heights, span, ink.fill(opacity::HALF).meaning("Histogram")),
        Mark::labelled(&x, &bell, Ink::Truth.line(width::MEDIUM), "Gaussian"),
    ];
    Chart::new(
        Axis::linear(span.padded(0.04), title),
        Axis::new(Span::new(0.0, top), Scale::Bare, ""),
        marks,
    )
}
