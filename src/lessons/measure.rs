//! The numbers and conditions that lessons check a scene by.

use super::error::LessonError;
use crate::analysis::Study;
use crate::analysis::descent::descend;
use crate::analysis::line::residuals_of;
use crate::analysis::noise::{log_likelihood, most_likely_sigma};
use crate::analysis::precision::{left_out_rmse, unseen_scores};
use crate::link::{Key, read_action};
use crate::regression::basis::{BasisFit, Feature, Units};
use crate::regression::lwr::kernel_weights;
use crate::regression::vector::{dot, extremes, largest_magnitude};
use crate::regression::{BasisModel, Model, Points};
use crate::scene::Knob;
use std::sync::Arc;

/// Whether every comparison in `condition` holds. They are joined by `and`, as in `degree >= 9 and r2 > 0.99`.
pub async fn holds(condition: &str, study: &Study) -> Result<bool, LessonError> {
    for comparison in condition.split(" and ") {
        let [left, relation, right] = comparison.split(' ').collect::<Vec<_>>()[..] else {
            return Err(LessonError::NotAComparison(comparison.into()));
        };
        let holds = match Key::named(left).filter(|_| matches!(relation, "is" | "not")) {
            Some(key) => (key.text(&study.scene) == right) == (relation == "is"),
            None => {
                let a = measure(left, study).await?;
                let b = measure(right, study).await?;
                let same = (a - b).abs() <= 1e-9 * a.abs().max(b.abs()).max(1.0);
                match relation {
                    "=" => same,
                    "<" => a < b && !same,
                    ">" => a > b && !same,
                    "<=" => a < b || same,
                    ">=" => a > b || same,
                    _ => return Err(LessonError::NotAComparison(comparison.into())),
                }
            }
        };
        if !holds {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A number, a setting or a measure of the model in focus; after an @, under other settings. NaN if undefined.
pub async fn measure(expression: &str, study: &Study) -> Result<f64, LessonError> {
    if let Ok(number) = expression.parse() {
        return Ok(number);
    }
    let changed;
    let (name, study) = match expression.split_once('@') {
        Some((name, settings)) => {
            changed = Study::new(
                Arc::new(study.scene.after(&read_action(settings)?)?),
                study.cache.clone(),
            );
            (name, &changed)
        }
        None => (expression, study),
    };
    Ok(Box::pin(named(name, study)).await?.unwrap_or(f64::NAN))
}

async fn named(name: &str, study: &Study) -> Result<Option<f64>, LessonError> {
    let scene = &study.scene;
    let points = study.points();
    let views = &scene.views;
    let density = views.likelihood.density;
    let fit = study.fit(study.focus()).await?;
    let scores = fit.scores().await;
    let basis = fit.basis();
    let sum_of_squares = |residuals: &[f64]| dot(residuals, residuals);
    let scores_on = async |points: &Points| {
        study
            .precision()
            .clean_scores(unseen_scores(&fit, points).await)
    };
    Ok(match name {
        "r2" => scores.r2,
        "mse" => scores.mse,
        "rmse" => scores.rmse,
        "mae" => scores.mae,
        "sse" => Some(sum_of_squares(fit.residuals().await)),
        "loo_rmse" => left_out_rmse(&fit)
            .await
            .ok()
            .map(|rmse| study.precision().clean(rmse)),
        "df" => fit.df().await,
        "test_r2" => scores_on(&study.sample.test.points).await.r2,
        "test_rmse" => scores_on(&study.sample.test.points).await.rmse,
        "validation_r2" => scores_on(&study.sample.validation.points).await.r2,
        "validation_rmse" => scores_on(&study.sample.validation.points).await.rmse,
        "points" => Some(points.len() as f64),
        "input_count" => Some(points.inputs as f64),
        "selection" => Some(study.selected().map_or(0.0, |point| point as f64 + 1.0)),
        "x_min" => Some(extremes(points.input(0)).0),
        "x_max" => Some(extremes(points.input(0)).1),
        "y_min" => Some(extremes(&points.y).0),
        "y_max" => Some(extremes(&points.y).1),
        "sum_y" => Some(points.y.iter().sum()),
        "sum_xy" => Some(dot(points.input(0), &points.y)),
        "nudge" => Some(nudge_on_u(study, basis)),
        "view_width" => Some(study.window.x.length()),
        "hits" => Some(
            fit.residuals()
                .await
                .iter()
                .filter(|r| r.abs() < 1e-9)
                .count() as f64,
        ),
        "prediction" if points.inputs == 1 => Some(fit.predict(&[study.probe()]).await[0]),
        "neighbours" if let Some(nearest) = fit.neighbours() => Some(nearest.k() as f64),
        "neighbours" => fit
            .local()
            .map(|fit| kernel_weights(points.input(0), study.probe(), fit.tau()).1),
        "rank" => basis.map(|basis| basis.rank() as f64),
        "largest_weight" => basis.map(|basis| largest_magnitude(&basis.weights(Units::Scaled))),
        "condition" | "descent_mse" | "rate_limit" => match basis {
            Some(basis) if name == "condition" => {
                basis.factors().condition(views.matrices.units).await
            }
            Some(basis) => {
                let run = descend(
                    basis,
                    scores.mse.unwrap_or(0.0),
                    views.descent.rate,
                    views.descent.steps,
                    views.descent.scaled,
                )
                .await;
                run.map(|run| {
                    if name == "rate_limit" {
                        run.rate_limit
                    } else {
                        run.losses[run.losses.len() - 1]
                    }
                })
            }
            None => None,
        },
        "line_sse" => views
            .line
            .mine
            .map(|line| sum_of_squares(&residuals_of(line, points))),
        "line_ratio" => {
            let least = sum_of_squares(
                study
                    .fit_with(Model::Basis(BasisModel::LINE))
                    .await?
                    .residuals()
                    .await,
            );
            views
                .line
                .mine
                .map(|line| sum_of_squares(&residuals_of(line, points)) / least)
        }
        "likeliest_sigma" => Some(most_likely_sigma(density, &scores)),
        "log_likelihood" => Some(log_likelihood(
            density,
            views
                .likelihood
                .sigma
                .unwrap_or(most_likely_sigma(density, &scores)),
            &scores,
            points.len(),
        )),
        "bias2" | "variance" => {
            let knob = Knob::available(&study.model())
                .first()
                .copied()
                .unwrap_or(Knob::Ridge);
            let knob = knob.keeping_centres(study);
            let at_present = async || study.decompositions(knob, &[knob.value(study)]).await[0];
            let parts = study.complete(at_present).await;
            if name == "bias2" {
                parts.bias_squared.ok()
            } else {
                parts.variance.ok()
            }
        }
        "tau" => Some(Knob::Tau.value(study)),
        "width" => Some(Knob::Width.value(study)),
        _ => match (
            name.strip_prefix('w')
                .and_then(|index| index.parse::<usize>().ok()),
            Key::named(name),
        ) {
            (Some(index), _) => {
                basis.and_then(|basis| basis.weights(Units::Raw).get(index).copied())
            }
            (_, Some(key)) => key.text(scene).parse().ok(),
            _ => return Err(LessonError::NotAMeasure(name.into())),
        },
    })
}

/// How far the selected weight on u has been moved, whichever units its slider was in.
fn nudge_on_u(study: &Study, basis: Option<&BasisFit>) -> f64 {
    let state = &study.scene.views.weights;
    let per_unit_of_x = basis.and_then(|basis| {
        let layout = basis.layout();
        let feature = *layout.features().get(state.selected.unwrap_or(0))?;
        let Feature::Power(source, power) = feature else {
            return None;
        };
        let variable = layout
            .variables
            .iter()
            .find(|variable| variable.source == source)?;
        Some(variable.scale.powi(power as i32))
    });
    state.nudge + state.nudge_in_x * per_unit_of_x.unwrap_or(1.0)
}
