//! One or more fits of every model. The answers are from scikit-learn (polished in mpmath, with the
//! optimality conditions checked), SciPy and statsmodels. `tests/inference` checks the summaries.

use crate::support::{numbers, try_fit};
use regression_lab::pace::finish;
use regression_lab::regression::vector::largest_magnitude;
use serde_json::Value;

/// Of the larger of the expected value and the largest |y|.
const TOLERANCE: f64 = 1e-6;

fn check(case: &Value) -> Result<(), String> {
    let y = numbers(&case["y"]);
    let fit = try_fit(&numbers(&case["x"]), &y, case["settings"].as_str().unwrap())?;
    for (name, expected) in case["expect"].as_object().unwrap() {
        let actual = match name.as_str() {
            "predict" => finish(fit.predict(&numbers(&case["at"]))),
            "rmse" => Vec::from_iter(finish(fit.scores()).rmse),
            "loo_rmse" => Vec::from_iter(finish(fit.leave_one_out())),
            other => panic!("{other} is not checked"),
        };
        let expected = match expected {
            Value::Array(_) => numbers(expected),
            single => Vec::from_iter(single.as_f64()),
        };
        let is_close = |(actual, expected): (&f64, &f64)| {
            (actual - expected).abs() <= TOLERANCE * largest_magnitude(&y).max(expected.abs())
        };
        if actual.len() != expected.len() || !actual.iter().zip(&expected).all(is_close) {
            return Err(format!("{name} is {actual:?}, not {expected:?}"));
        }
    }
    Ok(())
}

#[test]
fn every_model_gives_the_known_answers() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/model-cases.json")).unwrap();
    assert_eq!(cases.len(), 21);
    let fault = |case: &Value| {
        let name = case["name"].as_str().unwrap();
        check(case).err().map(|fault| format!("{name}: {fault}"))
    };
    let faults = Vec::from_iter(cases.iter().filter_map(fault));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
