//! One sentence for a fit that is not what a student would expect.

use crate::analysis::Study;
use crate::regression::Fit;
use crate::regression::basis::{BasisFit, Health};
use crate::text::number::counted;

pub async fn surprise(study: &Study, fit: &Fit) -> Option<String> {
    let points = study.points();
    let through_origin = fit.basis().is_some() && !study.settings.intercept;
    let exact = fit.scores().await.rmse? <= 1e-9 * study.y_scale();
    if points.distinct_rows(2) == 1 && !through_origin {
        let middle = if fit.df().await.is_some() {
            "mean"
        } else {
            "median"
        };
        return Some(match points.len() {
            1 => "One point gives no slope, so the fit is a flat line through it. R² needs y that differ.".into(),
            _ => format!(
                "All x are equal, so there is no slope to find: the fit is a flat line through the {middle} of y."
            ),
        });
    }
    if fit.scores().await.r2.is_none() && exact {
        return Some(
            "All y are equal, so the fit is flat and R² is undefined: there is no variation to explain.".into(),
        );
    }
    match fit.basis() {
        Some(basis) => health(study, basis, exact),
        None if points.inputs > 1
            || points.len() > super::charts::SPARSE
            || points.distinct_rows(3) < 3 =>
        {
            None
        }
        None => {
            let only_nearest = fit.df().await? > 0.995 * points.distinct_rows(points.len()) as f64;
            only_nearest.then(|| {
                "τ is so small that only the nearest points count: LWR follows the line through the two nearest x."
                    .into()
            })
        }
    }
}

fn health(study: &Study, fit: &BasisFit, exact: bool) -> Option<String> {
    let points = study.points();
    let weights = fit.layout().weight_count();
    let distinct = points.distinct_rows(weights + 1);
    let places = if distinct == points.len() {
        counted(distinct, "point")
    } else {
        format!("{distinct} distinct x")
    };
    let on_u = if study.basis_model().basis.degree().is_some() {
        " on u"
    } else {
        ""
    };
    match fit.health() {
        Health::IllConditioned => Some(format!(
            "Too ill-conditioned to trust: the {} so nearly alike, or so unequal in size, that rounding error shapes the fit. Try {}.",
            if points.inputs > 1 {
                "inputs’ features are"
            } else {
                "basis functions are"
            },
            if points.inputs > 1 {
                "fewer inputs, or ridge"
            } else {
                "fewer of them, or ridge"
            },
        )),
        Health::ManyExactFits => Some(format!(
            "{}, {places}: many curves fit {}; this one has the smallest weights{on_u}.",
            counted(weights, "weight"),
            if exact { "exactly" } else { "equally well" },
        )),
        Health::Ordinary if weights == 0 => {
            Some("With no intercept and no other term, the model can only predict 0.".into())
        }
        Health::Ordinary if exact && weights == points.len() && weights > 2 => Some(format!(
            "{}, {places}: the curve can always hit every point.",
            counted(weights, "weight")
        )),
        Health::Ordinary => None,
    }
}
