//! Tests, intervals and influence. `fixtures/generators/inference.py` gives the expected values.

#[path = "../support/mod.rs"]
mod support;

mod coverage;
mod influence;
mod questions;
mod scales;
mod summary;
mod summary_view;

use regression_lab::regression::Fit;
use serde_json::Value;
use support::numbers;

fn fixture() -> Value {
    serde_json::from_str(include_str!("../fixtures/inference.json")).unwrap()
}

fn fit_of(case: &Value) -> Fit {
    let settings = case["settings"].as_str().unwrap();
    support::fit(&numbers(&case["x"]), &numbers(&case["y"]), settings)
}

#[track_caller]
fn assert_relative(actual: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(actual.len(), expected.len(), "{what}");
    for (actual, expected) in actual.iter().zip(expected) {
        let is_close = (actual - expected).abs() <= tolerance * expected.abs();
        assert!(is_close, "{what}: {actual:e} against {expected:e}");
    }
}
