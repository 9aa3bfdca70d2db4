//! Leave-one-out where N is near the number of weights. `left-out.json` has the answers of mpmath at
//! 600 digits, from `generators/left_out.py`.

use crate::support::{assert_close, fit, numbers};
use regression_lab::pace::finish;
use regression_lab::regression::basis::Health;
use regression_lab::regression::{Fit, FitError};
use regression_lab::views::messages;
use serde_json::Value;

/// Whether the fit, or one without a point, is "too ill-conditioned to trust".
fn has_an_untrusted_fit(fit: &Fit) -> bool {
    let is_untrusted = |fit: &Fit| fit.basis().unwrap().health() == Health::IllConditioned;
    let without = |row: usize| finish(fit.refit(fit.points().without(row))).unwrap();
    is_untrusted(fit) || (0..fit.points().len()).any(|row| is_untrusted(&without(row)))
}

#[test]
fn it_is_right_or_says_that_rounding_decides_it() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/left-out.json")).unwrap();
    assert_eq!(cases.len(), 298);
    let mut withheld = 0;
    for case in &cases {
        let settings = case["settings"].as_str().unwrap();
        let what = format!("{settings} on {}", case["name"]);
        let fit = fit(&numbers(&case["x"]), &numbers(&case["y"]), settings);
        let expected = case["expect"]["loo_rmse"].as_f64().unwrap();
        match finish(fit.leave_one_out()) {
            Ok(rmse) => assert_close(&[rmse / expected], &[1.0], 1e-5, &what),
            Err(error) => {
                assert_eq!(error, FitError::LeftOutDecidedByRounding, "{what}");
                assert!(messages::fit_error(error).starts_with("Rounding decides"));
                assert!(has_an_untrusted_fit(&fit), "{what}");
                assert!(!settings.contains("degree"), "{what}");
                withheld += 1;
            }
        }
    }
    println!("{withheld} withheld");
    assert!(withheld <= 25, "{withheld} were withheld");
}

#[test]
fn inputs_that_truly_depend_on_each_other_are_not_taken_for_rounding() {
    // By hand: the lines through the other two points predict 6, 0 and 6.
    let twice = [0.0, 1.0, 2.0, 0.0, 2.0, 4.0];
    let rmse = finish(fit(&twice, &[0.0, 3.0, 0.0], "degree=1").leave_one_out());
    assert_close(&[rmse.unwrap()], &[27.0_f64.sqrt()], 1e-12, "twice");

    // Only the last point has the second input. Without it the line is y = 1, which misses by 3.
    let lone = [0.0, 1.0, 2.0, 3.0, 0.0, 0.0, 0.0, 1.0];
    let model = fit(&lone, &[1.0, 1.0, 1.0, 4.0], "degree=1");
    let rmse = finish(model.leave_one_out());
    assert_close(&[rmse.unwrap()], &[1.5], 1e-12, "lone");
}
