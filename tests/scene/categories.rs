//! Fits with categories. `fixtures/generators/categories.py` gives the expected
//! fits, from statsmodels.

use crate::lab::{Lab, added, row};
use crate::support::page::{item, words};
use crate::support::{assert_close, numbers, study};
use regression_lab::data::categories::{Category, LevelId};
use regression_lab::data::dataset::Dataset;
use regression_lab::data::edits::EditedText;
use regression_lab::data::roles::Unseen;
use regression_lab::data::rows::RowId;
use regression_lab::data::table::{Column, Table};
use regression_lab::export::csv;
use regression_lab::link::Audience;
use regression_lab::pace::finish;
use regression_lab::regression::basis::Units;
use regression_lab::regression::vector::{argsort, gather};
use regression_lab::regression::{ModelKind, root_mean_square};
use regression_lab::scene::{Action, DataEdit, Look, Panel, Refusal};
use regression_lab::views::{AxisChoices, Caption};
use serde_json::Value;

pub const PENGUINS: &str = "set=penguins&inputs=2&output=4&degree=1";
/// Each level is exactly on y = 2x plus 0, 10 or 20. The names try every separator of a link.
pub const LEVELS: [&str; 3] = ["a,b & c=1", "NA", "Zoë: 5% \"=x\""];

pub fn imported() -> Lab {
    let mut table = Table::of_xy(
        vec![1.0, 2.0, 3.0, 1.0, 2.0, 4.0, 2.0, 5.0, 3.0],
        vec![2.0, 4.0, 6.0, 12.0, 14.0, 18.0, 24.0, 30.0, 1.0],
    );
    let levels = [0, 0, 0, 1, 1, 1, 2, 2].map(|level| LEVELS[level]);
    let people = "Ann Bo Cy Di Ed Flo Gus Hal Ike".split(' ');
    table.columns.extend([
        Column::of_texts("Person".into(), people),
        Column::of_texts("Group".into(), levels.into_iter().chain([""])),
    ]);
    let mut lab = Lab::open("");
    lab.act(Action::load(Dataset::imported(table)));
    lab.act(DataEdit::Categories(vec![Category::of(3)]));
    lab
}

pub fn written(row: RowId, column: usize, text: &str) -> DataEdit {
    let text = text.into();
    DataEdit::Write([EditedText { row, column, text }].into())
}

pub fn weights(lab: &Lab) -> Vec<f64> {
    let fit = finish(lab.study().fit(ModelKind::Basis)).unwrap();
    fit.basis().unwrap().weights(Units::Raw)
}

fn notes(lab: &Lab) -> String {
    finish(Caption::new(&lab.study())).notes.join(" ")
}

#[test]
fn fits_with_categories_match_statsmodels() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/categories.json")).unwrap();
    assert_eq!(cases.len(), 10);
    for case in cases {
        let link = case["link"].as_str().unwrap();
        let fit = finish(study(link).fit(ModelKind::Basis)).unwrap();
        let basis = fit.basis().unwrap();
        let weights = finish(basis.refined_weights(Units::Raw));
        let errors = finish(basis.refined_standard_errors(Units::Raw)).unwrap();
        let order = argsort(&weights);
        assert_close(
            &gather(&weights, &order),
            &numbers(&case["weights"]),
            1e-6,
            link,
        );
        assert_close(
            &gather(&errors, &order),
            &numbers(&case["errors"]),
            1e-6,
            link,
        );
        let scores = [
            fit.points().len() as f64,
            finish(fit.scores()).r2.unwrap(),
            finish(fit.leave_one_out()).unwrap(),
        ];
        let expected = ["points", "r2", "left_out"].map(|key| case[key].as_f64().unwrap());
        assert_close(&scores, &expected, 1e-6, link);
    }
}

#[test]
fn own_curves_are_the_fits_to_each_level_alone() {
    for model in ["degree=5", "basis=gauss&count=3", "basis=terms&terms=x,sin"] {
        let study = study(&format!("{PENGUINS}&categories=5&own_slopes=1&{model}"));
        let fit = finish(study.fit(ModelKind::Basis)).unwrap();
        let points = study.points();
        let levels = study.sample.levels[0].of_points(points);
        for level in 0..3 {
            let own = Vec::from_iter((0..points.len()).filter(|&point| levels[point] == level));
            let (low, high) = (study.domain.low, study.domain.high);
            let settings = format!("{model}&domain={low},{high}");
            let x = gather(points.input(0), &own);
            let alone = crate::support::fit(&x, &gather(&points.y, &own), &settings);
            let together = gather(finish(fit.residuals()), &own);
            assert_close(&together, finish(alone.residuals()), 1e-5, model);
        }
    }
}

#[test]
fn leave_one_out_equals_refitting_even_where_a_level_has_one_point() {
    let data = "x=1,2,3,4,5,6,7,8,9&y=3,1,4,1,5,9,2,6,5&c3=a,b,a,b,a,b,a,b,c&texts=3&categories=3";
    for model in [
        "degree=1",
        "degree=1&own_slopes=1",
        "degree=2&own_slopes=1&ridge=0.1",
        "basis=gauss&count=3&ridge=0.01&own_slopes=1",
        "degree=1&intercept=0&own_slopes=1",
        "model=lwr&tau=2",
    ] {
        let study = study(&format!("{data}&{model}"));
        let fit = finish(study.fit(study.focus())).unwrap();
        let points = study.points();
        let left_out = |point: usize| {
            let refit = finish(fit.refit(points.without(point))).unwrap();
            finish(refit.residuals_on(&points.select(&[point])))[0]
        };
        let expected = root_mean_square(&Vec::from_iter((0..9).map(left_out))).unwrap();
        assert_close(
            &[finish(fit.leave_one_out()).unwrap()],
            &[expected],
            1e-6,
            model,
        );
    }
}

#[test]
fn the_baseline_is_alphabetically_first_whatever_the_case_until_another_is_chosen() {
    let mut lab = imported();
    assert_eq!(lab.study().sample.levels[0].names, LEVELS);
    assert_close(
        &weights(&lab),
        &[0.0, 2.0, 10.0, 20.0],
        1e-9,
        "from the first",
    );
    assert!(notes(&lab).contains("No point for 1 row with a missing x, y or Group."));
    lab.act(Look::Open(Panel::Columns));
    lab.press(&lab.view(), "NA");
    assert_close(
        &weights(&lab),
        &[10.0, 2.0, -10.0, 10.0],
        1e-9,
        "from the second",
    );
}

#[test]
fn held_out_rows_never_add_a_level_and_those_of_an_unknown_one_are_counted() {
    let mut lab = imported();
    let file = Table {
        columns: vec![
            Column {
                values: vec![1.0, 1.0, 1.0],
                ..Column::default()
            },
            Column {
                values: vec![22.0, 5.0, 12.0],
                ..Column::default()
            },
            Column::of_texts("Person".into(), []),
            Column::of_texts("Group".into(), [LEVELS[2], "unheard of", "NA"]),
        ],
    };
    lab.act(DataEdit::RoleFile(Unseen::Test, Some(file.into())));
    for lab in [&lab, &lab.reopened(Audience::Shared)] {
        assert_eq!(lab.counts(), [8, 0, 2]);
        assert!(notes(lab).contains("No point for 1 row with a level that no training point has."));
        let study = lab.study();
        let fit = finish(study.fit(ModelKind::Basis)).unwrap();
        let residuals = finish(fit.residuals_on(&study.sample.test.points));
        assert_close(
            &residuals,
            &[0.0, 0.0],
            1e-9,
            "the file's own order of texts",
        );
    }
}

#[test]
fn more_than_fifty_levels_are_refused_and_never_offered() {
    let mut lab = Lab::open("set=statecrime&degree=1");
    let choices = AxisChoices::new(&lab.scene().data);
    let offered = [choices.x, choices.y, choices.addable].concat();
    assert!(offered.iter().all(|item| item.label != "State"));
    let states = DataEdit::Categories(vec![Category::of(5)]);
    assert_eq!(lab.refusal(states.clone()), Refusal::TooManyLevels);
    lab.act(written(row(9), 5, "Maryland"));
    lab.act(states);
    assert_eq!(lab.study().points().indicators, 49);
    assert_eq!(
        lab.refusal(written(row(9), 5, "Columbia")),
        Refusal::TooManyLevels
    );
    let from_link = Lab::open("set=statecrime&categories=6");
    assert!(notes(&from_link).contains("1 row with a level that is not among the 50"));
}

#[test]
fn a_clicked_point_joins_the_nearest_points_level() {
    let mut lab = imported();
    lab.act(Look::ClickAdds(true));
    lab.act(DataEdit::Add((4.5, 28.0)));
    assert_eq!(lab.scene().data.texts(3, &[added(1)]), [Some(LEVELS[2])]);
    assert_eq!(lab.counts(), [9, 0, 0]);
}

#[test]
fn the_summary_reads_each_kind_of_weight_in_words() {
    // The numbers are those of the first two cases of the fixture.
    let said = |keys: &str| {
        words(&Lab::open(&format!("{PENGUINS}&categories=5&panel=summary&{keys}")).view())
    };
    for (keys, sentence) in [
        (
            "",
            "Within each level of Species, a rise of 1 in Bill depth (mm) goes with a rise of 257",
        ),
        ("", "Species is measured from Adelie."),
        (
            "weight=3",
            "At the same Bill depth (mm), the fitted Body mass (g) is 2239 higher for Gentoo than for Adelie.",
        ),
        (
            "own_slopes=1",
            "For Adelie, a rise of 1 in Bill depth (mm) goes with a rise of 217",
        ),
        (
            "own_slopes=1&weight=3",
            "With Bill depth (mm) at 0, the fitted Body mass (g) is 176 lower for Gentoo",
        ),
        (
            "own_slopes=1&weight=5",
            "the slope along Bill depth (mm) is 152 higher for Gentoo than for Adelie.",
        ),
    ] {
        assert!(said(keys).contains(sentence), "{}", said(keys));
    }
}

#[test]
fn the_summary_predicts_for_the_chosen_level() {
    // statsmodels, for c4 ~ c2 + c5 at 15 mm and Gentoo: 5081, 5016 to 5145, and 4365 to 5796.
    let mut lab = Lab::open(&format!("{PENGUINS}&categories=5&panel=summary&probe=15"));
    let lists = lab
        .view()
        .into_iter()
        .filter(|block| item(std::slice::from_ref(block), "Gentoo").is_some());
    lab.press(&Vec::from_iter(lists.take(1)), "Gentoo");
    for lab in [&lab, &lab.reopened(Audience::Shared)] {
        let said = words(&lab.view()).replace('\u{a0}', " ");
        assert!(
            said.contains("5016 to 5145") && said.contains("4365 to 5796"),
            "{said}"
        );
    }
}

#[test]
fn a_chosen_baseline_and_a_predicted_level_stay_while_other_levels_come_and_go() {
    let mut lab = imported();
    lab.act(Look::Open(Panel::Columns));
    lab.press(&lab.view(), LEVELS[2]);
    lab.act(Look::HeldLevels(vec![Some(LevelId::of("NA"))]));
    lab.act(written(row(9), 3, "A first level"));
    for number in 1..=3 {
        lab.act(DataEdit::Exclude(row(number), true));
    }
    for lab in [
        &lab,
        &lab.reopened(Audience::AddressBar),
        &lab.reopened(Audience::Shared),
    ] {
        let levels = &lab.study().sample.levels[0];
        assert_eq!(levels.names[levels.baseline], LEVELS[2]);
        assert_eq!(
            levels.names[levels.find(lab.scene().plot.held_levels[0])],
            "NA"
        );
        // The excluded rows keep their place, though their level has gone.
        assert_eq!(lab.study().sample.locate(row(2)), Some((2.0, 4.0)));
    }
    assert!(finish(csv(&lab.study())).contains("4,excluded training,,,,"));
}

#[test]
fn a_level_with_too_few_points_for_its_own_slope_is_named() {
    let mut lab = Lab::open(
        "degree=1&x=1,2,3,4,5,6,7&y=2,4,5,9,9,14,20&c3=East,East,East,West,West,West,Lone&texts=3&categories=3&own_slopes=1&panel=summary",
    );
    let sentence = "“Lone” has 1 distinct x, too few for the 2 weights of a curve of its own.";
    assert!(notes(&lab).contains(sentence) && words(&lab.view()).contains(sentence));
    lab.press(&lab.view(), "Use parallel lines");
    assert_eq!(weights(&lab).len(), 4);
}
