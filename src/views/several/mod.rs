//! The main plot when there are several inputs.

mod cube;
mod dots;
mod predictions;
mod slice;
mod surface;

pub use slice::{along, held};

use super::block::Drawing;
use super::drawn_curve::DrawnFit;
use crate::analysis::Study;
use crate::plot::Figure;
use crate::scene::{Choice, Projection};
use dots::Places;

/// The figure, and what it shows.
pub struct Projected {
    pub drawing: Drawing,
    pub places: Places,
    /// The model in focus, if it is drawn.
    pub model: Option<DrawnFit>,
    /// That model's, on the training points.
    pub residuals: Vec<f64>,
}

pub async fn main_figure(study: &Study, summary: &str) -> Projected {
    let fitted = study.fit(study.focus()).await.ok();
    let fitted = fitted.filter(|_| !study.scene.conceals_fit());
    let fit = fitted.as_deref();
    let projection = study.scene.projection();
    let path = match fit {
        Some(fit) if projection == Projection::Slice => slice::path(study, fit).await,
        Some(_) | None => Vec::new(),
    };
    let mut places = Places::default();
    let (chart, pick) = match (projection, fit) {
        (Projection::Observed, Some(fit)) => {
            predictions::against_observed(study, fit, &mut places).await
        }
        (Projection::Residuals, Some(fit)) => predictions::residuals(study, fit, &mut places).await,
        // Without a fit there are no predictions, but a slice still has its points.
        (Projection::Observed | Projection::Residuals, None) | (Projection::Slice, _) => {
            slice::chart(study, &path, &mut places)
        }
        (Projection::Surface, _) => surface::chart(study, fit, &mut places).await,
    };
    let figure = Figure {
        name: "Main plot".into(),
        summary: format!("{} view. {summary}", projection.label()),
        charts: vec![chart],
        ..Figure::default()
    };
    let residuals = match fit {
        Some(fit) => fit.residuals().await.to_vec(),
        None => Vec::new(),
    };
    let kind = study.focus();
    Projected {
        drawing: Drawing {
            figure: figure.into(),
            pick,
            ..Drawing::default()
        },
        places,
        model: fitted.map(|fit| DrawnFit { kind, fit, path }),
        residuals,
    }
}
