//! The Summary on transformed columns. Expected values are from statsmodels: `OLS` on the Gapminder
//! columns after NumPy's `log`, `log10` or `sqrt`. Percentages are ratios of two of its predictions,
//! and intervals are those of `get_prediction` at a GDP of 1,000, after `exp` or `square`.

use crate::assert_relative;
use crate::summary_view::{assert_says, shown};
use crate::support::page::report;
use crate::support::{study, study_of};
use regression_lab::analysis::Study;
use regression_lab::analysis::summary::Summary;
use regression_lab::pace::finish;
use regression_lab::views::{Block, Entry, Reading};

fn link(transforms: &str) -> String {
    format!("set=gapminder&degree=1&panel=summary&transform={transforms}")
}

fn box_for_x(study: &Study) -> Entry {
    let entry = |block| match block {
        Block::Entry(entry) => Some(entry),
        _ => None,
    };
    report(study)
        .blocks
        .list
        .into_iter()
        .find_map(entry)
        .unwrap()
}

#[test]
fn weights_and_scores_match_statsmodels() {
    // The intercept, the slope, its standard error and R².
    for (transforms, expected) in [
        (
            "1:ln,3:ln",
            [
                3.2093415224195,
                0.11343210101429,
                0.0076896802628752,
                0.6084991970796,
            ],
        ),
        (
            "1:ln",
            [
                4.9476956435871,
                7.2030122910236,
                0.44235834569178,
                0.65444284049814,
            ],
        ),
        (
            "3:ln",
            [
                4.072294650419,
                9.7906769017111e-6,
                9.9721067222446e-7,
                0.40776927633832,
            ],
        ),
        (
            "1:log10,3:log10",
            [
                1.3937993137298,
                0.11343210101429,
                0.0076896802628752,
                0.6084991970796,
            ],
        ),
        (
            "1:sqrt,3:sqrt",
            [
                7.2377597214286,
                0.0099324168603942,
                0.00076513618282158,
                0.54620979205844,
            ],
        ),
    ] {
        let study = study(&link(transforms));
        let fit = finish(study.fit(study.focus())).unwrap();
        let summary = finish(Summary::refined(fit.basis().unwrap())).unwrap();
        let [intercept, slope] = [0, 1].map(|term| summary.estimates[term]);
        let found = [
            intercept.weight,
            slope.weight,
            slope.standard_error,
            summary.r2,
        ];
        assert_relative(&found, &expected, 1e-11, transforms);
    }
}

#[test]
fn a_slope_on_logarithms_is_read_in_exact_percentages() {
    // The slope times ln 2 would give 7.86%.
    let elastic = "a rise of 1% in GDP per person (US$) goes with a rise of 0.113% in the median of Life expectancy (years), and a doubling with a rise of 8.18%.";
    assert_says(&link("1:ln,3:ln"), &[elastic, "scores are of ln y"]);
    assert_says(&link("1:log10,3:ln"), &[elastic]);
    assert_says(&link("1:ln,3:log10"), &[elastic]);
    assert_says(
        &link("1:ln"),
        &["a rise of 0.0717 in Life expectancy (years), and a doubling with a rise of 4.99."],
    );
    assert_says(
        &link("3:ln"),
        &["a rise of 1 in GDP per person (US$) goes with a rise of 0.000979%"],
    );
    assert!(!shown(&link("1:sqrt,3:sqrt")).contains("So a rise"));
    // By hand: each step halves y, or divides it by 100.
    let steps = "x=1,1,2,2&degree=1&transform=2:ln";
    assert_says(
        &format!("{steps}&y=8,16,4,8"),
        &["a fall of 50% in the median of y"],
    );
    assert_says(
        &format!("{steps}&y=100,200,1,2"),
        &["a fall by a factor of 100 in"],
    );
}

#[test]
fn a_prediction_is_typed_and_given_in_the_original_units() {
    for (transforms, expected) in [
        ("1:ln,3:ln", "54.21 52.4 to 56 42.3 to 69.4"),
        ("1:log10,3:log10", "54.21 52.4 to 56 42.3 to 69.4"),
        ("1:sqrt,3:sqrt", "57.03 55.2 to 58.9 42.5 to 73.7"),
    ] {
        let before = study(&link(transforms));
        assert!(matches!(box_for_x(&before).read("-1"), Reading::Refused(_)));
        let Reading::Sure(action) = box_for_x(&before).read("1000") else {
            panic!("1000 was not taken");
        };
        let after = study_of(before.scene.after(&action).unwrap());
        assert_eq!(box_for_x(&after).text, "1000");
        let typed = format!("{}&probe={}", link(transforms), after.probe());
        assert_says(&typed, &[expected, "a median and not a mean"]);
    }
}

#[test]
fn an_exact_fit_predicts_in_the_original_units_too() {
    // y doubles with each step.
    assert_says(
        "x=1,2,3&y=2,4,8&degree=1&transform=2:ln&probe=5",
        &["As y, that is 32."],
    );
}

#[test]
fn a_negative_root_and_an_overflow_are_explained() {
    // statsmodels gives −0.1, with −2.230 to 2.030 and −3.419 to 3.219.
    assert_says(
        "x=1,2,3,4&y=0,1,1,9&degree=1&transform=2:sqrt&probe=1",
        &["0 0 to 4.12 0 to 10.4", "taken back as 0"],
    );
    assert_says(
        "x=1,2,3,4&y=1,3,7,20&degree=1&transform=2:ln&probe=5000",
        &["too large to represent"],
    );
}
