//! The script interface. `web/load.js` publishes it as `window.regressionLab`.

use crate::limits;
use crate::link::read_model;
use crate::pace::finish;
use crate::regression::basis::Units;
use crate::regression::vector::all_finite;
use crate::regression::{Fit, Points};
use crate::text::number;
use crate::views::messages::{fit_error, points_error};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct ScriptFit(Fit);

fn error(message: String) -> JsError {
    JsError::new(&message)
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
        let inputs = self.0.points().inputs;
        if !at.len().is_multiple_of(inputs) {
            return Err(error(format!(
                "at has length {}, which is not a multiple of the {inputs} inputs.",
                at.len()
            )));
        }
        Points::check_values("at", at).map_err(|fault| error(points_error(fault)))?;
        let values = finish(self.0.predict(at));
        if all_finite(&values) {
            return Ok(values);
        }
        let position = values
            .iter()
            .position(|value| !value.is_finite())
            .unwrap_or(0);
        let place = number::exact(at[position]);
        Err(error(format!(
            "There is no prediction at[{position}] = {place}: a term is undefined there, or the curve overflows."
        )))
    }

    pub fn weights(&self) -> Result<Vec<f64>, JsError> {
        let weights = self
            .0
            .basis()
            .map(|fit| finish(fit.refined_weights(Units::Raw)))
            .unwrap_or_default();
        if all_finite(&weights) {
            Ok(weights)
        } else {
            Err(JsError::new(
                "The weights on powers of x overflow. Rescale x, or lower the degree.",
            ))
        }
    }

    #[wasm_bindgen(js_name = stdErrors)]
    pub fn standard_errors(&self) -> Vec<f64> {
        self.0
            .basis()
            .and_then(|fit| finish(fit.refined_standard_errors(Units::Raw)))
            .unwrap_or_default()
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
