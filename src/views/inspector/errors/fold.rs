//! One fold of k-fold cross-validation, on the main plot.

use super::wording::errs_on;
use crate::analysis::Study;
use crate::plot::{Ink, Mark, Marker, width};
use crate::regression::root_mean_square;
use crate::regression::vector::difference;
use crate::text::number::score;
use crate::views::charts::{point_radius, stems};
use crate::views::report::Report;
use crate::views::staircase::traced;

/// The chosen fold's points, if one is chosen, with the curve fitted without them.
pub async fn show(study: &Study, out: &mut Report) {
    let fold = study.scene.views.error_curve.fold;
    if !(1..=study.fold_count()).contains(&fold) {
        return;
    }
    let Ok(fit) = study.fit(study.focus()).await else {
        return;
    };
    let (outside, inside) = study.fold(fold - 1, &study.fold_order());
    let Ok(without) = fit.refit(outside).await else {
        return;
    };
    let (x, curve) = traced(&without, &study.grid).await;
    let predictions = without.predict(&inside.x).await;
    let label = format!("Without fold {fold}");
    out.overlay.under.extend([
        Mark::labelled(&x, &curve, Ink::Unseen.line(width::MEDIUM), &label),
        stems(
            &inside.x,
            &inside.y,
            &predictions,
            Ink::Unseen.line(width::LIGHT).meaning("The fold’s errors"),
        ),
    ]);
    // Just large enough to cover the training point under it.
    let cover = Ink::Unseen
        .dot(point_radius(study.points().len()) + 0.5)
        .meaning("The fold’s points");
    out.overlay
        .over
        .push(Mark::dots(&inside.x, &inside.y, Marker::Square, cover));

    let measure = study.scene.plot.error_measure;
    let rmse = root_mean_square(&difference(&inside.y, &predictions));
    let size = score(rmse.map(|rmse| measure.of(rmse)));
    out.aside(&format!(
        "Fitted without fold {fold}, the curve {}.",
        errs_on(measure, "it", &size)
    ));
}
