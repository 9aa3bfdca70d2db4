//! The main plot when there are several inputs.

mod cube;
mod dots;
mod predictions;
mod slice;
mod surface;

pub use slice::{along, held, held_levels};

use super::block::Drawing;
use super::drawn_curve::DrawnFit;
use super::groups::{self, Group};
use super::point_labels::point_labels;
use crate::analysis::Study;
use crate::data::roles::Role;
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

pub async fn main_figure(study: &Study, groups: &[Group], summary: &str) -> Projected {
    let fitted = study.fit(study.focus()).await.ok();
    let fitted = fitted.filter(|_| !study.scene.conceals_fit());
    let fit = fitted.as_deref();
    let projection = study.scene.projection();
    let mut paths = match fit {
        Some(fit) if projection == Projection::Slice => slice::paths(study, groups, fit).await,
        Some(_) | None => Vec::new(),
    };
    let mut places = Places::default();
    let (mut chart, pick) = match (projection, fit) {
        (Projection::Observed, Some(fit)) => {
            predictions::against_observed(study, groups, fit, &mut places).await
        }
        (Projection::Residuals, Some(fit)) => {
            predictions::residuals(study, groups, fit, &mut places).await
        }
        // Without a fit there are no predictions, but a slice still has its points.
        (Projection::Observed | Projection::Residuals, None) | (Projection::Slice, _) => {
            slice::chart(study, groups, &paths, &mut places)
        }
        (Projection::Surface, _) => surface::chart(study, fit, &mut places).await,
    };
    let residuals = match fit {
        Some(fit) => fit.residuals().await.to_vec(),
        None => Vec::new(),
    };
    let (x, y) = places.of(Role::Training);
    chart.marks.extend(point_labels(study, x, y, &residuals));
    if paths.is_empty() {
        chart
            .marks
            .extend(groups.iter().map(|group| group.name_among(x, y)));
    }
    let path = paths
        .get_mut(groups::leading(study, groups))
        .map(std::mem::take)
        .unwrap_or_default();
    let figure = Figure {
        name: "Main plot".into(),
        summary: format!("{} view. {summary}", projection.label()),
        charts: vec![chart],
        ..Figure::default()
    };

    let kind = study.focus();
    Projected {
        drawing: Drawing {
            figure: figure.into(),
            pick,
            ..Drawing::default()
        },
        places,
        model: fitted.map(|fit| DrawnFit {
            name: study.settings.name(kind),
            fit,
            path,
        }),
        residuals,
    }
}
