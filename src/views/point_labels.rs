//! The names that a text column gives to points.

use crate::analysis::Study;
use crate::data::dataset::Dataset;
use crate::data::rows::RowId;
use crate::plot::{Ink, Mark};
use crate::regression::vector::{argsort, mean};
use crate::text::words::shortened;

/// With more points, those farthest from the fit are named.
pub const MOST_LABELS: usize = 12;
/// Up to this many points, all are named that there is room for.
pub const FEW_POINTS: usize = 35;
const LONGEST_NAME: usize = 24;
/// In pixels.
const LIFT: f64 = 11.0;

/// A row's label. Unless one is chosen, that is the first text column that is not a category.
pub fn row_name(data: &Dataset, row: RowId) -> Option<String> {
    let categories = data.category_columns();
    let mut spare = data.text_columns().into_iter();
    let column = data
        .label
        .or(spare.find(|column| !categories.contains(column)))?;
    data.texts(column, &[row])[0].map(|name| shortened(name, LONGEST_NAME))
}

/// For the training points, drawn at `x` and `y`. `residuals` is empty if no fit is drawn.
pub fn point_labels(study: &Study, x: &[f64], y: &[f64], residuals: &[f64]) -> Vec<Mark> {
    let data = &study.scene.data;
    if data.label.is_none() || x.is_empty() {
        return Vec::new();
    }
    let nearness = if residuals.is_empty() {
        let middle = mean(y);
        Vec::from_iter(y.iter().map(|y| -(y - middle).abs()))
    } else {
        Vec::from_iter(residuals.iter().map(|residual| -residual.abs()))
    };
    let mut named = argsort(&nearness);
    if named.len() > FEW_POINTS {
        named.truncate(MOST_LABELS);
    }
    named.extend(study.selected().filter(|point| !named.contains(point)));
    let label = |point: usize| {
        let name = row_name(data, study.sample.training.rows[point])?;
        Some(Mark::label((x[point], y[point]), LIFT, &name, Ink::Muted))
    };
    named.into_iter().filter_map(label).collect()
}
