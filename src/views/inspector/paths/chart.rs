//! The paths as labelled lines, and what they read out.

use super::{Shows, first_penalised};
use crate::analysis::Study;
use crate::plot::{Axis, Chart, Ink, Mark, Paint, Scale, opacity, width};
use crate::regression::Span;
use crate::regression::basis::BasisFit;
use crate::regression::vector::{argsort, largest_magnitude};
use crate::scene::{Choice, Knob};
use crate::views::charts::{PRESENT_SETTING, knob_readouts};
use crate::views::inspector::selected_weight::{selected_weight, weight_name};
use crate::views::readout::{Readouts, measured};

/// The room for the labels, left of the paths, as a fraction of the paths' length.
const GUTTER: f64 = 0.15;
/// The logarithmic part of the height covers at most this ratio.
const WIDEST_RATIO: f64 = 1e12;

/// Of the smallest path, the share over which the height of the lasso's paths is linear.
const LASSO_LINEAR_SHARE: f64 = 0.1;

/// A readout lists at most this many weights.
const READ_OUT: usize = 6;

/// Where there are more paths than paints, only this many get one.
const LABELLED_IN_A_CROWD: usize = 5;
/// One for each path that has a label. No two share both colour and dash.
const PAINTS: [Paint; 9] = [
    Ink::Basis.line(width::REGULAR),
    Ink::Lwr.line(width::REGULAR).dashed(),
    Ink::Truth.line(width::MEDIUM).dotted(),
    Ink::Unseen.line(width::REGULAR),
    Ink::Text.line(width::REGULAR).dashed(),
    Ink::Basis.line(width::MEDIUM).dotted(),
    Ink::Lwr.line(width::REGULAR),
    Ink::Truth.line(width::REGULAR).dashed(),
    Ink::Unseen.line(width::MEDIUM).dotted(),
];

/// One penalised weight at each λ.
pub struct Path {
    pub position: usize,
    values: Vec<f64>,
    /// `None` for one of the crowd, which has no label.
    pub paint: Option<Paint>,
}

/// The largest paths get a paint each, and the selected one stands out.
pub fn paths(study: &Study, basis: &BasisFit, along: &[Vec<f64>]) -> Vec<Path> {
    let path = |position: usize| Path {
        position,
        values: along
            .iter()
            .map(|weights| weights[position - first_penalised(study)])
            .collect(),
        paint: None,
    };
    let positions = first_penalised(study)..basis.layout().weight_count();
    let mut paths: Vec<Path> = positions.map(path).collect();
    let negated_size = |path: &Path| -largest_magnitude(&path.values);
    let mut largest = argsort(&Vec::from_iter(paths.iter().map(negated_size)));
    if largest.len() > PAINTS.len() {
        largest.truncate(LABELLED_IN_A_CROWD);
    }
    largest.sort_unstable();
    for (index, paint) in largest.into_iter().zip(PAINTS) {
        paths[index].paint = Some(paint);
    }
    let selected = selected_weight(study, basis);
    if let Some(path) = paths
        .iter_mut()
        .find(|path| Some(path.position) == selected)
    {
        path.paint = Some(Ink::Mine.line(width::PEN));
    }
    paths
}

/// There is room for the labels on the left, since on the right every path has run into zero.
pub fn chart(study: &Study, shows: &Shows, lambdas: &[f64], paths: &[Path]) -> Chart {
    let range = Span::of(lambdas);

    let current = range.clamp(shows.knob.value(study));
    let mut marks = vec![Mark::vertical(
        current,
        Ink::Muted.line(width::LIGHT).meaning(PRESENT_SETTING),
    )];
    let crowd = Ink::Muted
        .line(width::HAIRLINE)
        .faded(opacity::SOFT)
        .meaning("Other weights");
    for path in paths.iter().filter(|path| path.paint.is_none()) {
        marks.push(Mark::line(lambdas, &path.values, crowd));
    }
    // Nearest to zero first: a label that must give way then moves outwards, and the order holds.
    let start = |path: &Path| path.values[0].abs();
    let order = argsort(&Vec::from_iter(paths.iter().map(start)));
    for path in order.into_iter().map(|index| &paths[index]) {
        if let Some(paint) = path.paint {
            let name = weight_name(study, path.position);
            marks.push(Mark::labelled(lambdas, &path.values, paint, &name));
        }
    }
    let left = range.low * libm::pow(range.low / range.high, GUTTER);
    let across = Span::new(left, 1.5 * range.high);
    let x = Axis::new(across, Scale::Log, shows.knob.label());
    Chart::new(x, heights(paths, shows), marks)
}

/// At each λ, the selected weight and the largest of those that have a label.
pub fn readouts(study: &Study, knob: Knob, lambdas: &[f64], paths: &[Path]) -> Readouts {
    let labelled: Vec<&Path> = paths.iter().filter(|path| path.paint.is_some()).collect();
    let selected = study.scene.views.weights.selected;
    let rank = |path: &&Path| match Some(path.position) == selected {
        true => f64::MIN,
        false => -largest_magnitude(&path.values),
    };
    let mut listed = argsort(&Vec::from_iter(labelled.iter().map(rank)));
    listed.truncate(READ_OUT);
    listed.sort_unstable();
    knob_readouts(study, knob, lambdas, &|at| {
        let weight = |path: &Path| (weight_name(study, path.position), measured(path.values[at]));
        listed
            .iter()
            .map(|&index| weight(labelled[index]))
            .collect()
    })
}

/// Linear as far as the smallest path goes, so that it is seen beside the largest.
fn heights(paths: &[Path], shows: &Shows) -> Axis {
    let title = shows.title;
    let sizes = paths.iter().map(|path| largest_magnitude(&path.values));
    let sizes: Vec<f64> = sizes.filter(|size| size.is_normal()).collect();
    if sizes.is_empty() {
        return Axis::linear(Span::new(-1.0, 1.0), title);
    }
    let largest = largest_magnitude(&sizes);
    let smallest = sizes.iter().copied().fold(largest, f64::min);
    // The lasso drops its terms where they are small, far from their peaks.
    let smallest = match shows.knob {
        Knob::Lasso => smallest * LASSO_LINEAR_SHARE,
        _ => smallest,
    };
    let scale = Scale::SignedLog(smallest.max(largest / WIDEST_RATIO));
    Axis::new(Span::new(-largest, largest), scale, title).padded(0.08)
}
