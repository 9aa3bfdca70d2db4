//! The fit along one input, with the others held.

use super::dots::{drawn_values, training_dots, unsealed, unseen_dots};
use crate::analysis::Study;
use crate::plot::{Chart, Mark};
use crate::regression::Fit;
use crate::regression::vector::mean;
use crate::views::block::Pick;
use crate::views::charts::{column_axis, curve_paint, fit_name, pick_point, range_of};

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

pub async fn chart(study: &Study, fit: Option<&Fit>) -> (Chart, Option<Pick>) {
    let points = study.points();
    let data = &study.scene.data;
    let along = along(study);
    let x = points.input(along);
    let span = range_of(&drawn_values(study, along), &[]);
    let mut marks = Vec::new();
    for (role, unseen) in unsealed(study) {
        marks.push(unseen_dots(study, role, unseen.input(along), &unseen.y));
    }
    marks.extend(training_dots(study, x, &points.y));
    if let Some(fit) = fit {
        let grid = span.grid(CURVE_SAMPLES);
        let mut columns: Vec<Vec<f64>> = held(study)
            .into_iter()
            .map(|value| vec![value; grid.len()])
            .collect();
        columns[along] = grid.clone();
        let y = fit.predict(&columns.concat()).await;
        let paint = curve_paint(study.focus(), true);
        let curve = Mark::labelled(&grid, &y, paint, "Other inputs held").with_arrows();
        marks.push(curve.with_detail(&fit_name(study, study.focus())));
    }
    let chart = Chart::new(
        column_axis(study, data.inputs[along], span),
        column_axis(study, data.output, study.window.y),
        marks,
    );
    let rows = study.sample.training.rows.clone();
    (chart, pick_point(x.to_vec(), points.y.clone(), rows))
}
