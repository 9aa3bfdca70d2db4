//! The main plot when there are several inputs.

mod cube;
mod dots;
mod predictions;
mod slice;
mod surface;

pub use slice::{along, held};

use super::block::Drawing;
use crate::analysis::Study;
use crate::plot::Figure;
use crate::scene::{Choice, Projection};

pub async fn main_figure(study: &Study, summary: &str) -> Drawing {
    let fitted = study.fit(study.focus()).await;
    let fit = fitted
        .as_deref()
        .ok()
        .filter(|_| !study.scene.conceals_fit());
    let projection = study.scene.projection();
    let (chart, pick) = match (projection, fit) {
        (Projection::Observed, Some(fit)) => predictions::against_observed(study, fit).await,
        (Projection::Residuals, Some(fit)) => predictions::residuals(study, fit).await,
        // Without a fit there are no predictions, but a slice still has its points.
        (Projection::Observed | Projection::Residuals, None) | (Projection::Slice, _) => {
            slice::chart(study, fit).await
        }
        (Projection::Surface, _) => surface::chart(study, fit).await,
    };
    let figure = Figure {
        name: "Main plot".into(),
        summary: format!("{} view. {summary}", projection.label()),
        charts: vec![chart],
        ..Figure::default()
    };
    Drawing {
        figure: figure.into(),
        height: 0.0,
        pick,
        leads: false,
    }
}
