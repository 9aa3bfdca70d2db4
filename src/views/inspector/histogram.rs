//! A histogram under a Gaussian density.

use crate::analysis::noise::{histogram, log_density};
use crate::data::recipe::Noise;
use crate::plot::{Axis, Chart, Ink, Mark, Scale, opacity, width};
use crate::regression::Span;
use crate::regression::vector::largest_magnitude;
use crate::text::number::grouped;
use crate::views::charts::bars;
use crate::views::readout::{ColumnFormat, Readout, Readouts, measured};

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
) -> (Chart, Readouts) {
    let heights = histogram(values, span, bins);
    let x = span.grid(101);
    let density = move |x: &f64| {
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
    let chart = Chart::new(
        Axis::linear(span.padded(0.04), title),
        Axis::new(Span::new(0.0, top), Scale::Bare, ""),
        marks,
    );
    let edge = move |bin: usize| span.at(bin as f64 / bins as f64);
    let middles = Vec::from_iter((0..bins).map(|bin| edge(bin).midpoint(edge(bin + 1))));
    let count_per_height = values.len() as f64 * span.length() / bins as f64;
    let format = ColumnFormat::along(span);
    let describe = move |bin: usize| {
        let bar = Span::new(edge(bin), edge(bin + 1));
        let count = (heights[bin] * count_per_height).round() as usize;
        let [from, to] = [bar.low, bar.high].map(|end| format.computed(end));
        Readout::new(&format!("From {from} to {to}"))
            .with("Count", grouped(count))
            .with("Density", measured(heights[bin]))
            .with("Gaussian", measured(density(&bar.middle())))
    };
    let readouts = Readouts::columns(&middles, describe).starting_at(bins / 2);
    (chart, readouts)
}
