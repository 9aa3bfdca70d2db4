use crate::support::page::report;
use crate::support::{numbers, study};
use crate::{assert_within, cases, pressed, text_of};
use regression_lab::pace::finish;
use regression_lab::regression::Points;
use regression_lab::regression::logistic::Logistic;
use regression_lab::views::Block;

#[test]
fn weights_and_likelihood_match_statsmodels() {
    for case in cases("logistic") {
        let points = Points::single(numbers(&case["x"]), numbers(&case["y"]));
        let Some(Logistic::Curve(odds)) = finish(Logistic::fit(&points)) else {
            panic!("no curve for {case}");
        };
        let weights = numbers(&case["weights"]);
        let ratios = [
            odds.at(0.0) / weights[0],
            odds.slope / weights[1],
            -odds.cross_entropy(&points.x, &points.y) / case["log_likelihood"].as_f64().unwrap(),
        ];
        assert_within(&ratios, &[1.0; 3], 1e-8, "ratio");
    }
}

#[test]
fn each_way_of_having_no_best_curve_gets_its_sentence() {
    for (data, sentence) in [
        (
            "x=1,2,3,4&y=0,0,1,1",
            "Every y is 0 up to x = 2, and 1 from x = 3 on.",
        ),
        (
            "x=4,1,3,2&y=0,1,1,1",
            "Every y is 1 up to x = 3, and 0 from x = 4 on.",
        ),
        (
            "x=1,2,2,4&y=0,0,1,1",
            "only at x = 2: no 1 lies to its left, and no 0 to its right.",
        ),
        (
            "x=1,1,5&y=0,1,0",
            "only at x = 1: no 0 lies to its left, and no 1 to its right.",
        ),
        ("x=1,2,3&y=1,1,1", "only one class"),
        ("x=2,2,2,2&y=1,0,1,1", "a chance of 0.75 there"),
        ("x=1,2,3&y=0,1,0", "The most likely curve"),
    ] {
        for view in ["logistic", "noise_to_loss&distribution=bernoulli"] {
            let text = text_of(&study(&format!("{data}&panel={view}")));
            assert!(text.contains(sentence), "{data}: {text}");
        }
    }
}

#[test]
fn a_scene_without_classes_is_offered_some_and_a_stray_y_is_rounded() {
    let offered = pressed(&study("panel=logistic"), "Use 0/1 data");
    assert!(text_of(&offered).contains("The most likely curve"));
    let stray = study("x=1,2,3,4&y=0,0.9,0,1&panel=logistic");
    assert_eq!(
        pressed(&stray, "Round to 0 or 1").points().y,
        [0.0, 1.0, 0.0, 1.0]
    );
}

#[test]
fn each_noise_reaches_its_own_loss_at_the_same_step() {
    for (label, loss) in [
        ("Gaussian", "sum of squares"),
        ("Laplace", "absolute loss"),
        ("Bernoulli", "cross-entropy"),
    ] {
        let swapped = pressed(&study("panel=noise_to_loss&loss_step=5"), label);
        let blocks = report(&swapped).blocks.list;
        let last = blocks.iter().rev().find_map(|block| match block {
            Block::Markup(html) => Some(*html),
            _ => None,
        });
        assert!(last.unwrap().contains(loss), "{label}");
        assert!(text_of(&swapped).contains("Next (5 of 6)"));
    }
}
