//! NIST's Statistical Reference Datasets for linear least squares, from the folder that `NIST_DIR`
//! names: `NAME.csv` (inputs, then y) and `certified.json`. `scripts/test` skips this without it.

use crate::support::fit;
use regression_lab::pace::finish;
use regression_lab::regression::basis::Units;
use serde_json::Value;

fn correct_digits(actual: &[f64], certified: &Value) -> f64 {
    let certified: Vec<f64> = certified
        .as_array()
        .unwrap()
        .iter()
        .map(|text| text.as_str().unwrap().parse().unwrap())
        .collect();
    assert_eq!(actual.len(), certified.len());
    let error = |(actual, certified): (&f64, f64)| {
        (actual - certified).abs()
            / if certified == 0.0 {
                1.0
            } else {
                certified.abs()
            }
    };
    -actual
        .iter()
        .zip(certified)
        .map(error)
        .fold(1e-15, f64::max)
        .log10()
}

#[test]
#[ignore = "needs NIST_DIR"]
fn every_certified_weight_has_thirteen_correct_digits() {
    let folder = std::env::var("NIST_DIR").expect("NIST_DIR names the folder of the problems");
    let read = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let problems: serde_json::Map<String, Value> =
        serde_json::from_str(&read("certified.json")).unwrap();
    assert_eq!(problems.len(), 11);
    for (name, problem) in problems {
        let text = read(&format!("{name}.csv"));
        let rows: Vec<Vec<f64>> = text
            .lines()
            .skip(1)
            .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
            .collect();
        let mut x: Vec<f64> = (0..rows[0].len())
            .flat_map(|column| rows.iter().map(move |row| row[column]))
            .collect();
        let y = x.split_off(x.len() - rows.len());
        let fit = fit(
            &x,
            &y,
            &format!(
                "degree={}&intercept={}",
                problem["degree"],
                u8::from(problem["intercept"] == true)
            ),
        );
        let basis = fit.basis().unwrap();
        let weights = correct_digits(
            &finish(basis.refined_weights(Units::Raw)),
            &problem["coefficients"],
        );
        let errors = correct_digits(
            &finish(basis.refined_standard_errors(Units::Raw)).unwrap(),
            &problem["std_errors"],
        );
        println!(
            "{name}: {weights:.1} digits in the weights, {errors:.1} in their standard errors"
        );
        assert!(
            weights >= 13.0 && errors >= 13.0,
            "{name}: {weights:.1} and {errors:.1} digits"
        );
    }
}
