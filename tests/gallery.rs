//! Finding a view in the gallery, and the pictures there.

use regression_lab::pace::finish;
use regression_lab::plot::{Page, svg};
use regression_lab::scene::Panel;
use regression_lab::views::{picture_of, view_of, views_matching};
use std::collections::BTreeSet;
use strum::VariantArray;

#[test]
fn each_view_is_the_first_match_for_its_own_title() {
    assert_eq!(views_matching(" "), Panel::VARIANTS);
    for &panel in Panel::VARIANTS {
        assert_eq!(views_matching(view_of(panel).title)[0], panel);
    }
}

#[test]
fn textbook_terms_find_their_view_however_they_are_typed() {
    for (query, panel) in [
        ("cross validation", Panel::Errors),
        ("K-FOLD", Panel::Errors),
        ("q-q", Panel::Residuals),
        ("qq plot", Panel::Residuals),
        ("r2", Panel::Squares),
        ("r squared", Panel::Squares),
        ("loess", Panel::Window),
        ("τ", Panel::Window),
        ("regulari", Panel::Paths),
        ("normal equations", Panel::Matrices),
        ("learning rate", Panel::Descent),
        ("posterior", Panel::Bayes),
        ("marginal likelihood", Panel::Bayes),
        ("classification", Panel::Logistic),
    ] {
        assert_eq!(views_matching(query).first(), Some(&panel), "{query}");
    }
    assert_eq!(views_matching("zebra"), []);
}

#[test]
fn every_picture_is_its_own_and_has_marks_but_no_text() {
    let page = Page {
        width: 170.0,
        height: 88.0,
        density: 1.0,
        zoom: 1.0,
        dark: false,
    };
    let mut pictures = BTreeSet::new();
    for &panel in Panel::VARIANTS {
        let picture = svg(&finish(picture_of(panel)).figure, &page);
        assert!(picture.matches("/>").count() > 1, "{panel:?} is blank");
        assert!(!picture.contains("<text"), "{panel:?} has text");
        assert!(pictures.insert(picture), "{panel:?} repeats a picture");
    }
}
