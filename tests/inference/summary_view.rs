//! What the Summary view says.

use crate::support::page::{item, report, words};
use crate::support::{study, study_of};
use regression_lab::views::{Block, Command, Reading};

pub fn shown(link: &str) -> String {
    words(&report(&study(&format!("{link}&panel=summary"))).list).replace('\u{a0}', " ")
}

#[track_caller]
pub fn assert_says(link: &str, phrases: &[&str]) {
    let text = shown(link);
    for phrase in phrases {
        assert!(text.contains(phrase), "{link}: no “{phrase}” in {text}");
    }
}

#[test]
fn the_tables_match_r() {
    // R: m <- lm(y1 ~ x1, anscombe); summary(m); confint(m);
    // predict(m, data.frame(x1 = 10), interval = "confidence"), and "prediction"
    assert_says(
        "set=anscombe1&degree=1&probe=10",
        &[
            "Intercept 3 1.12 2.67 0.026 0.456 to 5.54",
            "0.5001 0.118 4.24 0.002 0.233 to 0.767",
            "0.816 0.667 0.629 1.237 17.99 0.002",
            "8.001 7.12 to 8.89 5.07 to 10.9",
        ],
    );
}

#[test]
fn a_slope_is_read_with_the_columns_names_and_other_weights_are_not() {
    let penguins = "a rise of 1 in Flipper length (mm) goes with a rise of 49.7 in Body mass (g)";
    assert_says(
        "set=penguins&degree=1",
        &[penguins, "does not show a cause", "< 0.001"],
    );
    assert_says(
        "set=stackloss&inputs=1,2,3&degree=1&weight=3",
        &["other inputs held fixed", "a fall of 0.152", "includes 0"],
    );
    assert_says("x=1,2,3&y=1,2,1&degree=1", &["y does not change with x"]);
    assert_says(
        "x=19000,19100,19200&y=1,3,3&dates=1&degree=1",
        &["of 0.01 per day, or 3.65 per year", "2022-04-18"],
    );
    for (link, reason) in [
        ("degree=3", "cannot be read one at a time"),
        ("degree=0", "has no slope"),
        ("basis=terms&terms=x,ln", "curved terms"),
        (
            "set=stackloss&inputs=1,2&degree=1&products=1",
            "With products",
        ),
    ] {
        assert_says(link, &[reason]);
        assert!(!shown(link).contains("goes with"), "{link}");
    }
}

#[test]
fn each_obstacle_gives_its_reason_and_leads_to_a_summary() {
    for (link, reason) in [
        ("ridge=1", "Ridge biases"),
        ("loss=absolute", "absolute loss"),
        ("model=lwr", "LWR fits"),
        ("n=4", "4 points and 4 weights"),
        ("x=1,1,2,2,2&y=1,2,3,4,6", "do not settle"),
        (
            "x=1,2,3,4&y=2,4,6,9&c3=2,4,6,8&inputs=1,3&degree=1",
            "do not settle",
        ),
        ("n=40&basis=gauss&count=24&width=1", "very nearly"),
        (
            "x=1,0,6,4&y=0.5,0,3,2&degree=1",
            "passes through every point",
        ),
    ] {
        let study = study(&format!("{link}&panel=summary"));
        let obstacle = report(&study).obstacle.unwrap();
        assert!(obstacle.reason.contains(reason), "{link}: {obstacle:?}");
        let after = study_of(study.scene.after(&obstacle.action).unwrap());
        assert_eq!(report(&after).obstacle, None, "{link}");
    }
}

#[test]
fn an_exact_fit_still_has_weights_and_a_prediction() {
    // y = 1.5 + 2.25x
    for points in ["x=0,2&y=1.5,6", "x=0,2,4&y=1.5,6,10.5"] {
        let link = format!("{points}&degree=1&probe=1");
        assert_says(&link, &["Intercept 1.5", "x 2.25", "3.75"]);
        assert!(!shown(&link).contains("95%"), "{link}");
    }
    assert!(!shown("x=0,2&y=1.5,6&degree=3").contains("Intercept"));
}

#[test]
fn extrapolation_is_named_also_where_each_input_is_in_range() {
    let together = "x=1,2,3,4,5&c3=1.1,2,2.9,4.2,5&y=1,3,2,5,4&inputs=1,3&degree=1";
    assert_says("set=anscombe1&degree=1&probe=14.1", &["range of x"]);
    assert_says(&format!("{together}&held=1,5"), &["Each input is within"]);
    for link in [
        "set=anscombe1&degree=1&probe=14",
        &format!("{together}&held=5,5"),
    ] {
        assert!(!shown(link).contains("Extrapolation"), "{link}");
    }
    assert_says("basis=terms&terms=ln&probe=-1", &["no prediction here"]);
}

#[test]
fn a_typed_input_changes_that_input_alone() {
    let study =
        study("x=1,2,3,4&y=1,3,2,5&c3=9,7,8,1&dates=3&inputs=1,3&degree=1&held=2&panel=summary");
    let report = report(&study);
    let last_box = report.list.iter().rev().find_map(|block| match block {
        Block::Entry(entry) => Some(entry),
        _ => None,
    });
    let held_after = |text| match last_box.unwrap().read(text) {
        Reading::Sure(action) => Some(study.scene.after(&action).unwrap().plot.held),
        Reading::Doubtful(_) | Reading::Refused(_) => None,
    };
    assert_eq!(held_after("1970-01-11"), Some(vec![Some(2.0), Some(10.0)]));
    assert_eq!(held_after(" "), Some(vec![Some(2.0)]));
    assert_eq!(held_after("soon"), None);
}

#[test]
fn the_copy_has_plain_numbers_and_names_that_stay_text() {
    // By hand: the slope is 1/2, s² = 3/2 and Σ(x − x̄)² = 2, so its standard error is √3/2.
    let study = study("x=1,2,3&y=1,3,2&degree=1&names=%3Da%09b,y&panel=summary");
    let button = item(&report(&study).list, "Copy table").unwrap();
    let Some(Command::CopyText(text)) = button.command else {
        panic!("it copies nothing");
    };
    assert!(text.contains("\n'=a b\t0.5\t0.8660254038\t"), "{text}");
    assert!(
        text.contains("\nr\t0.5\nR²\t0.25\nAdjusted R²\t-0.5\n"),
        "{text}"
    );
}
