//! The two plots of the fit's predictions, which work for any number of inputs.

use super::dots::training_dots;
use crate::analysis::Study;
use crate::data::roles::Unseen;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, radius};
use crate::regression::Fit;
use crate::regression::vector::difference;
use crate::views::block::Pick;
use crate::views::charts::{curve_paint, per_point_chart, pick_point, range_of};
use strum::VariantArray;

/// Predicted against observed y, for every role that is not sealed.
pub async fn against_observed(study: &Study, fit: &Fit) -> (Chart, Option<Pick>) {
    let span = study.window.y;
    let ends = [span.low, span.high];
    let paint = curve_paint(study.focus(), true);
    let mut marks = vec![Mark::labelled(&ends, &ends, paint, "Perfect prediction")];
    for &role in Unseen::VARIANTS {
        let points = &study.sample.of(role).points;
        if study.scene.seals(role) || points.is_empty() {
            continue;
        }
        let marker = match role {
            Unseen::Validation => Marker::Knob,
            Unseen::Test => Marker::Square,
        };
        let predicted = fit.predict(&points.x).await;
        marks.push(Mark::dots(
            &points.y,
            &predicted,
            marker,
            Ink::Unseen.dot(radius::MEDIUM),
        ));
    }
    let observed = &study.points().y;
    let predicted = difference(observed, fit.residuals().await);
    marks.extend(training_dots(study, observed, &predicted));
    let data = &study.scene.data;
    let name = data.column_name(data.output);
    let chart = Chart::new(
        Axis::linear(span, &format!("Observed {name}")),
        Axis::linear(span, &format!("Predicted {name}")),
        marks,
    );
    let rows = study.sample.training.rows.clone();
    (chart, pick_point(observed.clone(), predicted, rows))
}

/// Residuals against fitted values.
pub async fn residuals(study: &Study, fit: &Fit) -> (Chart, Option<Pick>) {
    let residuals = fit.residuals().await;
    let fitted = difference(&study.points().y, residuals);
    let x_axis = Axis::linear(range_of(&fitted, &[]), "Fitted value");
    per_point_chart(
        study,
        &fitted,
        x_axis,
        residuals,
        "Residual",
        Ink::of(study.focus()),
    )
}
