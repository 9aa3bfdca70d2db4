//! A sealed test set shows nowhere: two scenes that differ only in their test points look the same.

use crate::lab::Lab;
use crate::support::page::{everything_shown, scorecard};
use crate::support::study;
use regression_lab::export::{Language, csv, script};
use regression_lab::link::Named;
use regression_lab::pace::finish;
use regression_lab::scene::{Layer, Look, Panel};
use regression_lab::views::DataTable;
use std::rc::Rc;
use strum::VariantArray;

/// The last three rows are the test set. They lie among the others, so the axes do not depend on them.
fn twins(settings: &str) -> [String; 2] {
    [["2.5,4.5,6.5", "3.125,7.375,2.625", "2,3,4"], ["1.5,5.5,7.5", "6.875,1.125,5.375", "6,2,7"]].map(|[x, y, z]| {
        format!("x=1,2,3,4,5,6,7,8,{x}&y=1,3,2,5,4,8,6,9,{y}&c3=5,1,8,2,9,3,7,4,{z}&degree=1&test_rows=9-11&{settings}")
    })
}

#[test]
fn no_view_score_or_figure_depends_on_sealed_points() {
    let guess = format!("guess_revealed=1&guess=0,9{}", ",4".repeat(41));
    for settings in [
        "pin=data=same",
        "validation=test&model=lwr",
        "validation=test&df_axis=1",
        &guess,
        "inputs=1,3",
        "inputs=1,3&look=residuals",
        "inputs=1,3&look=slice",
        "inputs=1,3&look=surface",
    ] {
        for panel in Panel::VARIANTS {
            let links = twins(&format!("{settings}&show_test=0&panel={}", panel.name()));
            let [first, second] = links.map(|link| everything_shown(&Rc::new(study(&link))));
            let difference = first.lines().zip(second.lines()).find(|(a, b)| a != b);
            assert_eq!(difference, None, "{settings}, {panel:?}");
        }
    }
    let [first, second] = twins("").map(|link| everything_shown(&Rc::new(study(&link))));
    assert!(
        first != second,
        "revealed test points must make a difference"
    );
}

#[test]
fn the_table_the_scores_and_the_exports_keep_sealed_points_back_until_they_are_revealed() {
    let mut lab = Lab::open(&twins("")[0]);
    for is_revealed in [false, true] {
        lab.act(Look::Layer(Layer::TestPoints, is_revealed));
        let study = lab.study();
        let table = DataTable::new(lab.scene(), None);
        let cell = table.cell(&table.line(8).unwrap(), 1);
        assert_eq!(cell, is_revealed.then(|| "3.125".into()));
        let card = scorecard(&study);
        assert_eq!(card.test_count, 3);
        assert_eq!(card.basis.later.unwrap().test.rmse.is_some(), is_revealed);
        assert_eq!(finish(csv(&study)).contains("2.5,3.125,test"), is_revealed);
        let fit = finish(study.fit(study.focus())).unwrap();
        for language in [Language::Python, Language::R] {
            assert!(is_revealed || !script(&study, &fit, language).contains("3.125"));
        }
    }
}
