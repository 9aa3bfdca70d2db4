//! The two plots of the fit's predictions, which work for any number of inputs.

use super::dots::{Places, unsealed};
use crate::analysis::Study;
use crate::data::roles::Role;
use crate::plot::{Axis, Chart, Ink, Mark, Paint};
use crate::regression::Fit;
use crate::regression::vector::difference;
use crate::views::block::Pick;
use crate::views::charts::{curve_paint, per_point_chart, pick_point, range_of};
use crate::views::excluded;
use crate::views::groups::Group;
use crate::views::scales::{of_y, plotted_name};

/// Predicted against observed y, for every role that is not sealed.
pub async fn against_observed(
    study: &Study,
    groups: &[Group],
    fit: &Fit,
    places: &mut Places,
) -> (Chart, Option<Pick>) {
    let span = study.window.y;
    let ends = [span.low, span.high];
    let paint = curve_paint(study.focus(), true);
    let mut marks = vec![Mark::labelled(&ends, &ends, paint, "Perfect prediction")];
    for (role, points) in unsealed(study) {
        let predicted = fit.predict(&points.x).await;
        marks.push(places.unseen_dots(study, role, &points.y, &predicted));
    }
    for (role, part) in excluded::plotted(study) {
        let predicted = fit.predict(&part.points.x).await;
        marks.extend(places.excluded_dots(study, role, &part.points.y, &predicted));
    }
    let observed = &study.points().y;
    let predicted = difference(observed, fit.residuals().await);
    marks.extend(places.training_dots(study, groups, observed, &predicted));
    let name = plotted_name(&study.scene, study.scene.data.output);
    let plane = study.plane();
    let axis = |title: String| Axis::linear(plane.window.y, &title).undoing(plane.y);
    let chart = Chart::new(
        axis(format!("Observed {name}")),
        axis(format!("Predicted {name}")),
        marks,
    );
    let rows = study.sample.training.rows.clone();
    (chart, pick_point(observed.clone(), predicted, rows))
}

/// Residuals against fitted values, for every role that is not sealed.
pub async fn residuals(
    study: &Study,
    groups: &[Group],
    fit: &Fit,
    places: &mut Places,
) -> (Chart, Option<Pick>) {
    let residuals = fit.residuals().await;
    let fitted = difference(&study.points().y, residuals);
    let mut all_fitted = fitted.clone();
    let mut all_residuals = residuals.to_vec();
    let mut unseen = Vec::new();
    for (role, points) in unsealed(study) {
        let predicted = fit.predict(&points.x).await;
        let residuals = difference(&points.y, &predicted);
        unseen.push(places.unseen_dots(study, role, &predicted, &residuals));
        all_fitted.extend(predicted);
        all_residuals.extend(residuals);
    }
    for (role, part) in excluded::plotted(study) {
        let predicted = fit.predict(&part.points.x).await;
        let residuals = difference(&part.points.y, &predicted);
        unseen.extend(places.excluded_dots(study, role, &predicted, &residuals));
        all_fitted.extend(predicted);
        all_residuals.extend(residuals);
    }
    let transform = study.scene.data.output_transform();
    let x_axis = Axis::linear(range_of(&all_fitted, &[]), &of_y("Fitted value", transform));
    let ink = Ink::of(study.focus());
    let mut chart = per_point_chart(study, &fitted, x_axis, residuals, "Residual", ink);
    chart.y = Axis::linear(
        range_of(&all_residuals, &[0.0]),
        &of_y("Residual", transform),
    );
    if groups.is_empty() {
        places.add(Role::Training, &fitted, residuals);
    } else {
        chart.marks = vec![Mark::horizontal(0.0, Paint::GUIDE, "")];
        chart
            .marks
            .extend(places.training_dots(study, groups, &fitted, residuals));
    }
    chart.marks.splice(0..0, unseen);
    let rows = study.sample.training.rows.clone();
    (chart, pick_point(fitted, residuals.to_vec(), rows))
}
