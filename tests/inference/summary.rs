//! The summary's numbers.

use crate::support::{fit, numbers};
use crate::{assert_relative, fit_of, fixture};
use regression_lab::analysis::bands::bands;
use regression_lab::analysis::summary::{Estimate, NoSummary, Summary};
use regression_lab::pace::finish;
use regression_lab::regression::Fit;
use regression_lab::regression::tails::{two_sided_t, upper_f};
use serde_json::Value;

fn summary(fit: &Fit) -> Result<Summary, NoSummary> {
    finish(Summary::refined(fit.basis().unwrap()))
}

#[test]
fn summaries_and_intervals_match_statsmodels() {
    let mut cases: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/model-cases.json")).unwrap();
    cases.retain(|case| case["summary"].is_object());
    cases.extend(fixture()["cases"].as_array().unwrap().clone());
    assert_eq!(cases.len(), 11);
    let mut least_p: f64 = 1.0;
    for case in &cases {
        let fit = fit_of(case);
        let summary = summary(&fit).unwrap();
        let bands = finish(bands(&fit, &numbers(&case["at"]))).unwrap();
        let column = |value: fn(&Estimate) -> f64| summary.estimates.iter().map(value).collect();
        let f_test = summary.f_test;
        for (group, name, actual) in [
            ("summary", "t", column(|estimate| estimate.t)),
            ("summary", "p", column(|estimate| estimate.p)),
            ("summary", "low", column(|estimate| estimate.low)),
            ("summary", "high", column(|estimate| estimate.high)),
            ("summary", "s", vec![summary.s]),
            ("summary", "adjustedR2", vec![summary.adjusted_r2]),
            ("summary", "f", Vec::from_iter(f_test.map(|test| test.f))),
            ("summary", "fP", Vec::from_iter(f_test.map(|test| test.p))),
            ("interval", "confidence", bands.confidence),
            ("interval", "prediction", bands.prediction),
        ] {
            let expected = match &case[group][name] {
                list @ Value::Array(_) => numbers(list),
                single => Vec::from_iter(single.as_f64()),
            };
            let what = format!("{}: {name}", case["name"]);
            assert_relative(&actual, &expected, 1e-6, &what);
        }
        least_p = least_p.min(f_test.map_or(1.0, |test| test.p));
    }
    assert!(least_p > 0.0 && least_p < 1e-250, "{least_p:e}");
}

#[test]
fn tails_match_mpmath() {
    let rows = fixture()["tails"].as_array().unwrap().clone();
    assert!(rows.len() > 100);
    for row in rows.iter().map(numbers) {
        let p = upper_f(row[0], row[1] as usize, row[2] as usize);
        assert_relative(&[p], &[row[3]], 1e-8, &format!("{row:?}"));
    }
    assert_eq!(two_sided_t(0.0, 5), 1.0);
    assert_eq!(two_sided_t(-1e200, 5), 0.0);
}

#[test]
fn tests_do_not_depend_on_the_units() {
    let t_and_f = |x_unit: f64, y_unit: f64| {
        let x = [1.0, 2.0, 3.0, 5.0].map(|x| x * x_unit);
        let y = [1.0, 3.0, 2.0, 7.0].map(|y| y * y_unit);
        let summary = summary(&fit(&x, &y, "degree=1")).unwrap();
        [summary.estimates[1].t, summary.f_test.unwrap().f]
    };
    for (x_unit, y_unit) in [(1e-90, 1e90), (1e90, 1e-200)] {
        assert_relative(&t_and_f(x_unit, y_unit), &t_and_f(1.0, 1.0), 1e-12, "t, F");
    }
}

#[test]
fn a_fit_without_a_summary_has_its_reason() {
    let x = [1.0, 1.0, 2.0, 2.0];
    let noisy = [1.0, 2.0, 4.0, 3.5];
    for (y, settings, reason) in [
        (
            noisy,
            "degree=1&ridge=1",
            NoSummary::NotOrdinaryLeastSquares,
        ),
        (noisy, "loss=absolute", NoSummary::NotOrdinaryLeastSquares),
        (noisy, "degree=3", NoSummary::NoFreedom),
        (noisy, "degree=2", NoSummary::Singular),
        ([0.1, 0.1, 0.3, 0.3], "degree=1", NoSummary::ExactFit),
        ([0.0; 4], "degree=0", NoSummary::ExactFit),
    ] {
        let found = summary(&fit(&x, &y, settings)).err();
        assert_eq!(found, Some(reason), "{settings}");
    }
}
