//! NIST's 27 problems of nonlinear regression, from `nonlinear.json` in the folder that `NIST_DIR`
//! names. Each has `formula`, `x`, `y`, two `starts`, and the certified `weights`, `stdErrors` and `sse`.

use crate::support::{numbers, try_fit};
use crate::{settings, squared_error, weights};
use regression_lab::pace::finish;
use regression_lab::regression::Fit;
use serde_json::Value;

fn problems() -> Vec<Value> {
    let folder = std::env::var("NIST_DIR").expect("NIST_DIR names the folder of the problems");
    let text = std::fs::read_to_string(format!("{folder}/nonlinear.json")).unwrap();
    let problems: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(problems.len(), 27);
    problems
}

fn fit(problem: &Value, start: &str) -> Fit {
    let settings = format!(
        "{}&start={start}",
        settings(problem["formula"].as_str().unwrap())
    );
    try_fit(&numbers(&problem["x"]), &numbers(&problem["y"]), &settings).unwrap()
}

fn correct_digits(actual: &[f64], certified: &Value) -> f64 {
    let errors = actual
        .iter()
        .zip(numbers(certified))
        .map(|(a, c)| ((a - c) / c).abs());
    -errors.fold(1e-11, f64::max).log10()
}

#[test]
#[ignore = "needs NIST_DIR"]
fn the_official_starts_give_seven_digits() {
    let mut passed = 0;
    for problem in problems() {
        for start in problem["starts"].as_array().unwrap() {
            let fit = fit(&problem, start.as_str().unwrap());
            let digits = correct_digits(&weights(&fit), &problem["weights"]);
            let errors = finish(
                fit.nonlinear()
                    .unwrap()
                    .standard_errors(finish(fit.residuals())),
            );
            let of_errors =
                errors.map_or(0.0, |errors| correct_digits(&errors, &problem["stdErrors"]));
            println!(
                "{}: {digits:.1} digits, and {of_errors:.1} in the standard errors",
                problem["name"]
            );
            passed += usize::from(digits >= 7.0 && of_errors >= 2.0);
        }
    }
    println!("{passed} of 54");
    assert!(passed >= 52);
}

#[test]
#[ignore = "needs NIST_DIR"]
fn no_start_finds_the_certified_minimum() {
    let mut passed = 0;
    for problem in problems() {
        let found = squared_error(&fit(&problem, ""));
        let certified = problem["sse"].as_f64().unwrap();
        println!("{}: {found:e} against {certified:e}", problem["name"]);
        // One problem's residuals are so small that f64 holds only three digits of them.
        passed += usize::from(found <= certified * (1.0 + 1e-7) + 1e-26);
    }
    println!("{passed} of 27");
    assert!(passed >= 24);
}
