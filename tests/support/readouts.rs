//! What the page would read out and play, as text.

use super::page::{PAGE, unfolded};
use regression_lab::data::roles::Role;
use regression_lab::views::{Block, MainPlot, PlottedPoint, Report, Stride, Traced};
use strum::VariantArray;

/// Of each role, this many points are read.
const POINTS: usize = 4;

/// A few points of each role, a few places of each chart, and both traces.
pub fn everything_read_out(plot: &MainPlot, report: &Report) -> String {
    let mut texts = Vec::new();
    for &role in Role::VARIANTS {
        for position in 0..POINTS {
            let point = PlottedPoint {
                role,
                position,
                is_excluded: false,
                in_strip: false,
            };
            texts.extend(
                plot.readout(&report.overlay, point)
                    .map(|read| read.spoken()),
            );
        }
    }
    for block in unfolded(&report.list) {
        let Block::Drawing(drawing) = block else {
            continue;
        };
        let frame = drawing.figure.frames(&PAGE)[0];
        let readouts = drawing.readouts.unwrap();
        let first = readouts.first_spot();
        let end = |forward| readouts.step(first?, forward, Stride::ToEnd);
        let middle = readouts.spot_at(&frame, (PAGE.width / 2.0, PAGE.height / 2.0));
        for spot in [first, end(false), end(true), middle].into_iter().flatten() {
            let callout = readouts.callout(&frame, spot).unwrap();
            assert!(frame.holds(callout.pixel, 0.0));
            texts.push(callout.readout.spoken());
        }
    }
    for traced in [Traced::Curve, Traced::Residuals] {
        match plot.trace(&report.overlay, traced) {
            Ok(trace) => assert!(trace.moments.iter().all(|at| (at.pitch + at.x).is_finite())),
            Err(reason) => texts.push(reason.to_string()),
        }
    }
    texts.join("\n")
}
