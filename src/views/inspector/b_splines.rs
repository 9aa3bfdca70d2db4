//! The B-splines of a fit on one input, before they are weighted.

use super::selected_weight::selected_weight;
use crate::analysis::Study;
use crate::plot::{Axis, Chart, Ink, Mark, opacity, width};
use crate::regression::Span;
use crate::regression::basis::BasisFit;
use crate::regression::vector::sorted;
use crate::text::number::{short, subscript};
use crate::views::charts::{column_axis, x_text};
use crate::views::readout::{Readout, Readouts};
use crate::views::report::Report;

const CHART_HEIGHT: f64 = 150.0;
const SAMPLES: usize = 241;
/// The values are read out at this many x.
const STOPS: usize = 41;
/// Less than this is what rounding left of 0.
const ROUNDING: f64 = 1e-12;

pub fn show(study: &Study, basis: &BasisFit, out: &mut Report) {
    let layout = basis.layout();
    let Some(spline) = layout
        .model
        .basis
        .spline()
        .filter(|_| layout.measured() == 1)
    else {
        return;
    };
    let domain = layout.variables[0].domain;
    let pieces = spline.pieces(domain);
    let x = sorted(&[domain.grid(SAMPLES), domain.either_side_of(&pieces.joints)].concat());
    let first = usize::from(layout.model.intercept);
    let selected = selected_weight(study, basis).filter(|&position| position >= first);
    let curve = |number: usize| {
        let y = Vec::from_iter(x.iter().map(|&x| pieces.value(number, x)));
        let paint = match number {
            0 => Ink::Muted
                .line(width::LIGHT)
                .dotted()
                .meaning("B₀, left out"),
            _ if selected == Some(number + first - 1) => {
                Ink::Mine.line(width::MEDIUM).meaning("Selected B-spline")
            }
            _ => Ink::Basis
                .line(width::THIN)
                .faded(opacity::STRONG)
                .meaning("B-splines"),
        };
        Mark::line(&x, &y, paint)
    };
    let marks = (0..=pieces.features).map(curve).collect();
    let read = |&x: &f64| {
        let values = (0..=pieces.features).map(|number| (number, pieces.value(number, x)));
        let named =
            |(number, value): (usize, f64)| (format!("B{}", subscript(number)), short(value));
        Readout {
            title: format!("x = {}", x_text(study, x)),
            values: values
                .filter(|&(_, value)| value > ROUNDING)
                .map(named)
                .collect(),
        }
    };
    let stops = domain.grid(STOPS);
    let each = Vec::from_iter(stops.iter().map(read));
    let readouts = Readouts::columns(&stops, move |stop| each[stop].clone());
    let across = column_axis(study, study.scene.data.inputs[0], domain);
    let up = Axis::linear(Span::UNIT.padded(0.05), "Bⱼ(x)");
    let sentence = if layout.model.intercept {
        "Each B-spline is 0 outside a few pieces. They add up to 1, so the dotted B₀ is left to the intercept."
    } else {
        "Each B-spline is 0 outside a few pieces. They add up to 1, so without an intercept the dotted B₀ is left out."
    };
    out.chart(
        "B-splines",
        sentence,
        CHART_HEIGHT,
        Chart::new(across, up, marks),
        readouts,
    );
    out.text(sentence);
}
