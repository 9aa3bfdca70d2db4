//! The fit along one input, with the others held.

use super::dots::{Places, drawn_values, unsealed};
use crate::analysis::Study;
use crate::plot::{Chart, Mark, Point};
use crate::regression::vector::mean;
use crate::regression::{Fit, Span};
use crate::views::block::Pick;
use crate::views::charts::{curve_paint, fit_name, path_through, pick_point, range_of};
use crate::views::excluded;
use crate::views::groups::{Group, along_one_input};
use crate::views::scales::plotted_axis;
use crate::views::staircase::outline;

const CURVE_SAMPLES: usize = 160;

/// Where a slice or a prediction holds each input. A category is at its baseline unless chosen.
pub fn held(study: &Study) -> Vec<f64> {
    let points = study.points();
    let value = |input: usize| {
        let chosen = study.scene.plot.held.get(input).copied().flatten();
        chosen.unwrap_or_else(|| mean(points.input(input)))
    };
    let mut values = Vec::from_iter((0..points.measured()).map(value));
    values.resize(points.inputs, 0.0);
    for (category, level) in study.sample.levels.iter().zip(held_levels(study)) {
        category.set(&mut values, level);
    }
    values
}

/// The level at which each category is held.
pub fn held_levels(study: &Study) -> Vec<usize> {
    let chosen = |position: usize| {
        study
            .scene
            .plot
            .held_levels
            .get(position)
            .copied()
            .flatten()
    };
    let categories = study.sample.levels.iter().enumerate();
    Vec::from_iter(categories.map(|(position, category)| category.find(chosen(position))))
}

/// The input that a slice runs along, from 0.
pub fn along(study: &Study) -> usize {
    study.scene.plot.along.clamp(1, study.points().measured()) - 1
}

fn across(study: &Study) -> Span {
    range_of(&drawn_values(study, along(study)), &[])
}

/// The fit's curve from left to right, or with categories that of each group.
pub async fn paths(study: &Study, groups: &[Group], fit: &Fit) -> Vec<Vec<Point>> {
    let points = study.points();
    let held = held(study);
    let along = along(study);
    let across = across(study);
    let path = |grid: &[f64], y: &[f64]| {
        let (x, y) = outline(fit.is_stepped(), grid, y);
        path_through(&x, &y)
    };
    let mut paths = Vec::new();
    if study.sample.levels.is_empty() {
        let grid = across.grid(CURVE_SAMPLES);
        let y = fit.predict(&along_one_input(&held, along, &grid)).await;
        paths.push(path(&grid, &y));
    }
    for group in groups {
        let grid = group.grid(points, along, across, groups.len());
        let inputs = group.inputs(&held[..points.measured()], along, &grid);
        paths.push(path(&grid, &fit.predict(&inputs).await));
    }
    paths
}

/// `paths` is empty if no fit is drawn.
pub fn chart(
    study: &Study,
    groups: &[Group],
    paths: &[Vec<Point>],
    places: &mut Places,
) -> (Chart, Option<Pick>) {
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
    marks.extend(places.training_dots(study, groups, x, &points.y));
    for (position, path) in paths.iter().enumerate() {
        let (grid, y): (Vec<f64>, Vec<f64>) = path.iter().copied().unzip();
        if let Some(group) = groups.get(position) {
            marks.push(group.curve(study, study.focus(), &grid, &y));
            continue;
        }
        let paint = curve_paint(study.focus(), true);
        let curve = Mark::labelled(&grid, &y, paint, "Other inputs held").with_arrows();
        marks.push(curve.with_detail(&fit_name(study, study.focus())));
    }
    let undone = study.scene.undone(data.inputs[along]);
    let shown = drawn_values(study, along)
        .into_iter()
        .map(|x| undone.undo(x));
    let chart = Chart::new(
        plotted_axis(
            study,
            data.inputs[along],
            range_of(&Vec::from_iter(shown), &[]),
        ),
        plotted_axis(study, data.output, study.plane().window.y),
        marks,
    );
    let rows = study.sample.training.rows.clone();
    (chart, pick_point(x.to_vec(), points.y.clone(), rows))
}
