//! The Bayesian view and the logistic curve. `fixtures/generators/probability.py` gives the expected
//! values.

#[path = "../support/mod.rs"]
mod support;

mod bayes_view;
mod logistic;
mod posterior;

use regression_lab::analysis::Study;
use regression_lab::views::Command;
use serde_json::Value;
use support::page::{item, report, words};

fn cases(part: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../fixtures/probability.json")).unwrap();
    all[part].as_array().unwrap().clone()
}

/// The link of a case's points.
fn link_of(case: &Value) -> String {
    let list = |key: &str| {
        let values = support::numbers(&case[key]);
        Vec::from_iter(values.iter().map(|value| format!("{value:e}"))).join(",")
    };
    format!("x={}&y={}", list("x"), list("y"))
}

fn text_of(study: &Study) -> String {
    words(&report(study).list)
}

#[track_caller]
fn pressed(study: &Study, label: &str) -> Study {
    let Some(Command::Change(change)) = item(&report(study).list, label).expect(label).command
    else {
        panic!("{label} changes nothing");
    };
    let before = regression_lab::scene::Workspace::sequence(vec![study.scene.clone()], 0);
    support::study_of(before.after(&change).unwrap().scene().as_ref().clone())
}

#[track_caller]
fn assert_within(actual: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(actual.len(), expected.len(), "{what}");
    for (actual, expected) in actual.iter().zip(expected) {
        let is_close = (actual - expected).abs() <= tolerance;
        assert!(is_close, "{what}: {actual:e} against {expected:e}");
    }
}
