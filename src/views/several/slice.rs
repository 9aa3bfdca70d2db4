//! The fit along one input, with the others held.

use super::dots::{Places, drawn_values, unsealed};
use crate::analysis::Study;
use crate::plot::{Chart, Mark, Point};
use crate::regression::vector::mean;
use crate::regression::{Fit, Span};
use crate::views::block::Pick;
use crate::views::charts::{
    column_axis, curve_paint, fit_name, path_through, pick_point, range_of,
};
use crate::views::excluded;

const CURVE_SAMPLES: usize = 160;

/// Where a slice holds each input.
pub fn held(study: &Study) -> Vec<f64> {
    let points = study.points();
    let value = |input: usize| {
        let chosen = study.scene.plot.held.get(input).copied().flatten();
        chosen.unwrap_or_else(|| mean(points.input(input)))
    };
    (0..points.inputs).map(value).collect()
}

/// The input that a slice runs along, from 0.
pub fn along(study: &Study) -> usize {
    study.scene.plot.along.clamp(1, study.points().inputs) - 1
}

fn across(study: &Study) -> Span {
    range_of(&drawn_values(study, along(study)), &[])
}

/// The fit's curve, from left to right.
pub async fn path(study: &Study, fit: &Fit) -> Vec<Point> {
    let grid = across(study).grid(CURVE_SAMPLES);
    let mut columns: Vec<Vec<f64>> = held(study)
        .into_iter()
        .map(|value| vec![value; grid.len()])
        .collect();
    columns[along(study)] = grid.clone();
    path_through(&grid, &fit.predict(&columns.concat()).await)
}

/// `path` is empty if no fit is drawn.
pub fn chart(study: &Study, path: &[Point], places: &mut Places) -> (Chart, Option<Pick>) {
    let points = study.points();
    let data = &study.scene.data;
    let along = along(study);
    let x = points.input(along);
    let mut marks = Vec::new();
    for (role, unseen) in unsealed(study) {
        marks.push(places.unseen_dots(study, role, unseen.input(along), &unseen.y));
    }
    for (role, part) in excluded::plotted(study) {
        marks.extend(places.excluded_dots(study, role, part.points.input(along), &part.points.y));
    }
    marks.extend(places.training_dots(study, x, &points.y));
    if !path.is_empty() {
        let (grid, y): (Vec<f64>, Vec<f64>) = path.iter().copied().unzip();
        let paint = curve_paint(study.focus(), true);
        let curve = Mark::labelled(&grid, &y, paint, "Other inputs held").with_arrows();
        marks.push(curve.with_detail(&fit_name(study, study.focus())));
    }
    let chart = Chart::new(
        column_axis(study, data.inputs[along], across(study)),
        column_axis(study, data.output, study.window.y),
        marks,
    );
    let rows = study.sample.training.rows.clone();
    (chart, pick_point(x.to_vec(), points.y.clone(), rows))
}
