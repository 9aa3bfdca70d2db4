//! Fits with known answers. Both files were computed in arithmetic of 200 digits or more (the hard
//! cases with mpmath, from the normal equations), and absolute loss by linear programming (HiGHS).

use crate::support::{numbers, try_fit};
use regression_lab::pace::finish;
use regression_lab::regression::basis::Units;
use regression_lab::regression::vector::largest_magnitude;
use serde_json::Value;

/// One sentence for each value of `case` that is out of tolerance.
fn faults(case: &Value) -> Vec<String> {
    let x = numbers(&case["x"]);
    let y = numbers(&case["y"]);
    let settings = case["settings"].as_str().unwrap();
    let fit = match try_fit(&x, &y, settings) {
        Ok(fit) => fit,
        Err(reason) => return vec![reason],
    };
    let size = largest_magnitude(&y);
    let scores = finish(fit.scores());
    let mut faults = Vec::new();
    let mut compare = |name: &str, actual: Option<f64>, expected: Option<f64>, tolerance: f64| {
        if !actual
            .zip(expected)
            .map_or(actual == expected, |(a, b)| (a - b).abs() <= tolerance)
        {
            faults.push(format!("{name} is {actual:?}, not {expected:?}"));
        }
    };
    for (name, expected) in case["expect"].as_object().unwrap() {
        let value = expected.as_f64();
        let scale = size.max(expected.as_f64().unwrap_or(0.0).abs());
        match name.as_str() {
            "r2" => compare(name, scores.r2, value, 1e-6),
            "df" => compare(name, finish(fit.df()), value, 1e-6),
            "rmse" => compare(name, scores.rmse, value, 1e-8 * scale),
            "mae" => compare(name, scores.mae, value, 1e-8 * scale),
            "loo_rmse" => compare(name, finish(fit.leave_one_out()).ok(), value, 1e-5 * scale),
            "predict" => {
                for (actual, expected) in finish(fit.predict(&numbers(&case["at"])))
                    .into_iter()
                    .zip(numbers(expected))
                {
                    compare(
                        name,
                        Some(actual),
                        Some(expected),
                        1e-8 * size.max(expected.abs()),
                    );
                }
            }
            "weights" => {
                let basis = fit.basis().unwrap();
                // A polynomial's weights are compared as wⱼ·max|x|ʲ.
                let base = if basis.layout().is_one_polynomial() {
                    largest_magnitude(&x)
                } else {
                    1.0
                };
                let scaled = |weights: Vec<f64>| {
                    weights
                        .iter()
                        .zip(0..)
                        .map(|(weight, j)| weight * base.powi(j))
                        .collect::<Vec<_>>()
                };
                let actual = scaled(finish(basis.refined_weights(Units::Raw)));
                let expected = scaled(numbers(expected));
                for (j, &weight) in expected.iter().enumerate() {
                    compare(
                        name,
                        actual.get(j).copied(),
                        Some(weight),
                        1e-7 * largest_magnitude(&expected),
                    );
                }
            }
            other => panic!("{other} is not checked"),
        }
    }
    faults
}

fn check(json: &str, count: usize) {
    let cases: Vec<Value> = serde_json::from_str(json).unwrap();
    assert_eq!(cases.len(), count);
    let failed: Vec<String> = cases
        .iter()
        .filter_map(|case| Some(format!("{}: {}", case["name"], faults(case).first()?)))
        .collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn the_faults_that_users_report_against_other_tools_are_absent() {
    check(include_str!("../fixtures/cases.json"), 36);
}

#[test]
fn extreme_degrees_scales_spacings_and_penalties_are_solved_exactly() {
    check(include_str!("../fixtures/hard-cases.json"), 57);
}
