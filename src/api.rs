//! The script interface. `web/load.js` publishes it as `window.regressionLab`.

use crate::analysis::bands::{Bands, bands};
use crate::analysis::precision::Precision;
use crate::analysis::summary::{Estimate, Summary};
use crate::limits;
use crate::link::read_model;
use crate::pace::finish;
use crate::regression::basis::Units;
use crate::regression::vector::{all_finite, largest_magnitude};
use crate::regression::{Fit, Points};
use crate::text::number;
use crate::views::messages::{fit_error, points_error};
use js_sys::{Float64Array, Object, Reflect};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct ScriptFit(Fit);

fn error(message: String) -> JsError {
    JsError::new(&message)
}

/// The `values` that were computed at the rows of `at`, unless one is not finite.
fn finite_at(at: &[f64], what: &str, values: Vec<f64>) -> Result<Vec<f64>, JsError> {
    let Some(position) = values.iter().position(|value| !value.is_finite()) else {
        return Ok(values);
    };
    let place = number::exact(at[position]);
    Err(error(format!(
        "There is no {what} at[{position}] = {place}: a term is undefined there, or the curve overflows."
    )))
}

impl ScriptFit {
    fn check_places(&self, at: &[f64]) -> Result<(), JsError> {
        let inputs = self.0.points().inputs;
        if !at.len().is_multiple_of(inputs) {
            return Err(error(format!(
                "at has length {}, which is not a multiple of the {inputs} inputs.",
                at.len()
            )));
        }
        Points::check_values("at", at).map_err(|fault| error(points_error(fault)))
    }
}

#[wasm_bindgen]
impl ScriptFit {
    #[wasm_bindgen(constructor)]
    pub fn new(x: Vec<f64>, y: Vec<f64>, settings: &str) -> Result<ScriptFit, JsError> {
        let model = read_model(settings).map_err(|problem| error(problem.to_string()))?;
        let points = Points::checked(x, y).map_err(|fault| error(points_error(fault)))?;
        finish(Fit::new(&model, Rc::new(points)))
            .map(ScriptFit)
            .map_err(|fault| error(fit_error(fault)))
    }

    pub fn predict(&self, at: &[f64]) -> Result<Vec<f64>, JsError> {
        self.check_places(at)?;
        finite_at(at, "prediction", finish(self.0.predict(at)))
    }

    /// The 95% half-widths at each row of `at`. Empty if the fit has no standard errors.
    pub fn interval(&self, at: &[f64], kind: &str) -> Result<Vec<f64>, JsError> {
        let half_widths: fn(Bands) -> Vec<f64> = match kind {
            "confidence" => |bands| bands.confidence,
            "prediction" => |bands| bands.prediction,
            _ => {
                return Err(error(format!(
                    "There is no interval “{kind}”; use confidence or prediction."
                )));
            }
        };
        self.check_places(at)?;
        let widths = finish(bands(&self.0, at)).map(half_widths);
        finite_at(at, "interval", widths.unwrap_or_default())
    }

    pub fn summary(&self) -> Option<Object> {
        let summary = match self.0.nonlinear() {
            Some(fit) => {
                let precision = Precision::of_terms(largest_magnitude(&fit.points().y));
                finish(Summary::of_nonlinear(
                    fit,
                    finish(self.0.residuals()),
                    precision,
                ))
                .ok()?
            }
            None => {
                let fit = self.0.basis()?;
                let mut summary = finish(Summary::refined(fit)).ok()?;
                summary.estimates = fit.layout().in_typed_order(summary.estimates);
                summary
            }
        };
        let column = |value: fn(&Estimate) -> f64| {
            let values = Vec::from_iter(summary.estimates.iter().map(value));
            JsValue::from(Float64Array::from(&values[..]))
        };
        let object = Object::new();
        for (name, value) in [
            ("t", column(|estimate| estimate.t)),
            ("p", column(|estimate| estimate.p)),
            ("low", column(|estimate| estimate.low)),
            ("high", column(|estimate| estimate.high)),
            ("s", summary.s.into()),
            ("adjustedR2", summary.adjusted_r2.into()),
            ("f", summary.f_test.map(|test| test.f).into()),
            ("fP", summary.f_test.map(|test| test.p).into()),
        ] {
            Reflect::set(&object, &name.into(), &value).ok()?;
        }
        Some(object)
    }

    pub fn weights(&self) -> Result<Vec<f64>, JsError> {
        let weights = self
            .0
            .typed_weights(|fit| finish(fit.refined_weights(Units::Raw)));
        if all_finite(&weights) {
            Ok(weights)
        } else {
            Err(JsError::new(
                "The weights on powers of x overflow. Rescale x, or lower the degree.",
            ))
        }
    }

    /// The corners of the path from where every weight is 0 down to this fit's λ₁.
    #[wasm_bindgen(js_name = lassoPath)]
    pub fn lasso_path(&self) -> Result<Option<Object>, JsError> {
        let Some(path) = self.0.basis().and_then(|fit| finish(fit.lasso_path())) else {
            return Ok(None);
        };
        let corners = path.map_err(|fault| error(fit_error(fault)))?.corners;
        let (lassos, weights): (Vec<f64>, Vec<Vec<f64>>) = corners.into_iter().unzip();
        let object = Object::new();
        for (name, values) in [("lasso", lassos), ("weights", weights.concat())] {
            Reflect::set(&object, &name.into(), &Float64Array::from(&values[..])).ok();
        }
        Ok(Some(object))
    }

    #[wasm_bindgen(js_name = stdErrors)]
    pub fn standard_errors(&self) -> Vec<f64> {
        let errors = match self.0.nonlinear() {
            Some(fit) => finish(fit.standard_errors(finish(self.0.residuals()))),
            None => self.0.basis().and_then(|fit| {
                let errors = finish(fit.refined_standard_errors(Units::Raw))?;
                Some(fit.layout().in_typed_order(errors))
            }),
        };
        errors.unwrap_or_default()
    }

    pub fn metric(&self, name: &str) -> Result<Option<f64>, JsError> {
        let scores = || finish(self.0.scores());
        Ok(match name {
            "r2" => scores().r2,
            "mse" => scores().mse,
            "rmse" => scores().rmse,
            "mae" => scores().mae,
            "loo_rmse" => finish(self.0.leave_one_out()).ok(),
            "df" => finish(self.0.df()),
            _ => {
                return Err(error(format!(
                    "There is no metric “{name}”; use r2, mse, rmse, mae, loo_rmse or df."
                )));
            }
        })
    }

    /// The most numbers that one array may hold, so that a longer one is refused before it is copied.
    #[wasm_bindgen(js_name = longestArray)]
    pub fn longest_array() -> usize {
        limits::ROWS * limits::INPUTS
    }

    /// The message for an array that is longer than that.
    #[wasm_bindgen(js_name = tooLong)]
    pub fn too_long(name: &str) -> String {
        let rows = number::grouped(limits::ROWS);
        format!(
            "{name} is past the limit of {rows} rows of {} inputs.",
            limits::INPUTS
        )
    }
}
