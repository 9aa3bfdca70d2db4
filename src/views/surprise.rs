//! One sentence for a fit that is not what a student would expect.

use super::formula::slip;
use super::groups::thin_level;
use crate::analysis::Study;
use crate::regression::basis::{BasisFit, Health};
use crate::regression::{Fit, Loss, ModelKind};
use crate::scene::BasisKind;
use crate::scene::names_in;
use crate::text::number::counted;

pub async fn surprise(study: &Study, fit: &Fit) -> Option<String> {
    let points = study.points();
    if study.focus() == ModelKind::Basis && study.settings.basis == BasisKind::Formula {
        return of_formula(study, fit).await;
    }
    // Local lines and means always have one.
    let has_intercept = fit.basis().is_none() || study.settings.intercept;
    let exact = study.precision().hides(fit.scores().await.rmse?);
    if points.distinct_rows(2) == 1 && has_intercept {
        let middle = if fit.df().await.is_some() {
            "the mean"
        } else {
            "a median"
        };
        let flat = if points.inputs > 1 {
            "level"
        } else {
            "a flat line"
        };
        return Some(match points.len() {
            1 => format!(
                "One point gives no slope, so the fit is {flat} through it. R² needs y that differ."
            ),
            _ => format!(
                "All x are equal, so there is no slope to find: the fit is {flat} through {middle} of y."
            ),
        });
    }
    if fit.scores().await.r2.is_none() && exact {
        // Without an intercept, a curve can pass through equal y and bend between them.
        let flat = if has_intercept {
            "the fit is flat and "
        } else {
            ""
        };
        return Some(format!(
            "All y are equal, so {flat}R² is undefined: there is no variation to explain."
        ));
    }
    if let Some(nearest) = fit.neighbours() {
        return (nearest.k() == points.len())
            .then(|| "k takes in every point, so kNN predicts the mean of y everywhere.".into());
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

/// Nothing is known of a formula's shape, so this speaks only of its weights.
async fn of_formula(study: &Study, fit: &Fit) -> Option<String> {
    if let Some(slip) = slip(
        &study.settings.formula.formula(),
        &names_in(&study.scene.data),
    ) {
        return Some(slip);
    }
    let scores = fit.scores().await;
    let exact = study.precision().hides(scores.rmse?);
    let of_weights = match (fit.nonlinear(), fit.basis()) {
        _ if fit.weight_count() == Some(0) => Some("This formula has no weights, so it is drawn as typed.".into()),
        (Some(searched), _) if !searched.is_settled() && !exact => Some(
            "The search stopped without reaching a level minimum. A weight may be running off to infinity, or the loss may have a corner or an edge here.".into(),
        ),
        (Some(searched), _) if !searched.is_determined().await => Some(
            "These points do not settle every weight: other weights give much the same fit.".into(),
        ),
        (_, Some(basis)) => health(study, basis, exact),
        _ => None,
    };
    let equal_y = "All y are equal, so R² is undefined: there is no variation to explain.";
    of_weights.or((scores.r2.is_none() && exact).then(|| equal_y.into()))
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
    let model = study.basis_model();
    let or_ridge = match model.loss {
        Loss::Squared if model.lasso() > 0.0 => ", or a larger λ₁",
        Loss::Squared if model.ridge() > 0.0 => ", or more ridge",
        Loss::Squared => ", or ridge",
        Loss::Absolute => "",
    };
    let rescaled = if model.basis.degree().is_some() {
        " once x is rescaled"
    } else {
        ""
    };
    if fit.health() != Health::Ordinary
        && let Some(sentence) = thin_level(study, fit.layout())
    {
        return Some(
            sentence + " Of the curves that fit equally well, this one has the smallest weights.",
        );
    }
    if fit.health() != Health::IllConditioned
        && let Some(sentence) = unsettled_spline(fit)
    {
        return Some(sentence);
    }
    let is_penalised = model.ridge() > 0.0 || model.lasso() > 0.0;
    match fit.health() {
        Health::IllConditioned if !is_penalised && fit.factors().has_dependent_features() => Some(
            "On these points one feature is a combination of the others, to within rounding. So the fitted values are settled, but not how the weights share them. Remove a term or an input that repeats others.".into(),
        ),
        Health::IllConditioned => Some(format!(
            "Too ill-conditioned to trust: the {} so nearly alike, or so unequal in size, that rounding error shapes the fit. Try {}{or_ridge}.",
            if points.inputs > 1 {
                "inputs’ features are"
            } else {
                "basis functions are"
            },
            if points.inputs > 1 {
                "fewer inputs"
            } else {
                "fewer of them"
            },
        )),
        Health::ManyExactFits => Some(format!(
            "{}, {places}: many curves fit {}; this one has the smallest weights{rescaled}.",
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

/// Why the points do not settle all the weights of a spline on one input.
fn unsettled_spline(fit: &BasisFit) -> Option<String> {
    let layout = fit.layout();
    let spline = layout
        .model
        .basis
        .spline()
        .filter(|_| layout.measured() == 1)?;
    let idle = spline.count - layout.knots(0).len();
    let weights = layout.weight_count();
    if idle > 0 {
        let does = if idle == 1 { "does" } else { "do" };
        return Some(format!(
            "{} {does} nothing: a knot must be inside the domain, and not where the curve can already jump.",
            counted(idle, "knot")
        ));
    }
    let has_enough = layout.inputs == 1 && fit.points().distinct_rows(weights) >= weights;
    (has_enough && fit.health() == Health::ManyExactFits).then(|| {
        "Some knots have too few points between them, so many curves fit equally well; this one has the smallest weights.".into()
    })
}
