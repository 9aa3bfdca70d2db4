use crate::support::page::report;
use crate::support::{numbers, scene, study, study_of};
use crate::{assert_within, cases, pressed, text_of};
use regression_lab::data::dataset::Dataset;
use regression_lab::data::table::{Column, Table};
use regression_lab::pace::finish;
use regression_lab::regression::Points;
use regression_lab::regression::logistic::Logistic;
use regression_lab::scene::{Action, DataEdit};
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
            "Every training y is 0 up to x = 2, and 1 from x = 3 on.",
        ),
        (
            "x=4,1,3,2&y=0,1,1,1",
            "Every training y is 1 up to x = 3, and 0 from x = 4 on.",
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

/// The first six points are symmetric about 3.5, and the last is too far out to matter.
#[test]
fn a_far_point_takes_no_digits_from_where_the_curve_rises() {
    let text = |data: &str| text_of(&study(&format!("panel=logistic&{data}")));
    assert!(text("x=1,2,3,4,5,6,10000&y=0,0,1,0,1,1,1").contains("½ at x = 3.5\n"));
    assert!(text("x=1,3.4,3.6,10000&y=0,0,1,1").contains("x = 3.4, and 1 from x = 3.6 on"));
}

#[test]
fn separation_is_said_of_the_training_points() {
    let link = "panel=logistic&x=1,2,3,4,5,6,7&y=0,0,0,1,1,1,0&test_rows=7";
    assert!(text_of(&study(link)).contains("Every training y is 0 up to x = 3"));
}

#[test]
fn the_view_says_which_fit_is_pinned_and_exported() {
    for (model, fit) in [("", "basis"), ("&model=lwr", "local")] {
        let text = text_of(&study(&format!("panel=logistic&x=1,2,3&y=0,1,0{model}")));
        assert!(text.contains(&format!("take the {fit} fit, not the logistic curve")));
    }
}

#[test]
fn a_placed_point_snaps_to_a_class_only_beside_the_logistic_curve() {
    for (link, expected) in [
        ("y=0,1,1&panel=logistic", [1.0, 1.0, 1.0, 0.0]),
        (
            "y=0,1,1&panel=noise_to_loss&distribution=bernoulli",
            [1.0, 1.0, 1.0, 0.0],
        ),
        ("y=0,1,1&panel=noise_to_loss", [1.039, 1.0, 1.0, -0.2]),
        ("y=0,1,2&panel=logistic", [1.039, 1.0, 2.0, -0.2]),
    ] {
        let before = scene(&format!("x=1,2,3&{link}"));
        let moved = DataEdit::Move(before.data.rows()[0], (1.5, 1.039));
        let after = before.after(&Action::several([moved, DataEdit::Add((4.0, -0.2))]));
        let after = study_of(after.unwrap());
        assert_eq!(after.points().x, [1.5, 2.0, 3.0, 4.0]);
        assert_eq!(after.points().y, expected, "{link}");
    }
}

#[test]
fn a_column_of_two_texts_is_said_to_need_coding() {
    for (texts, is_said) in [(["yes", "no", "yes"], true), (["a", "b", "c"], false)] {
        let mut table = Table::of_xy(vec![1.0, 2.0, 3.0], vec![5.0, 7.0, 6.0]);
        table.columns.push(Column::of_texts("Passed".into(), texts));
        let loaded = scene("panel=logistic").after(&Action::load(Dataset::imported(table)));
        let text = text_of(&study_of(loaded.unwrap()));
        assert_eq!(text.contains("coded as 0 and 1"), is_said, "{text}");
    }
}
