//! Pinned fits.

use crate::lab::Lab;
use crate::support::page::scorecard;
use regression_lab::link::Audience;
use regression_lab::regression::Span;
use regression_lab::scene::{Action, DataEdit, Discarded, ModelEdit, Refusal, Work};

fn letters(lab: &Lab) -> String {
    lab.scene().pins.iter().map(|pin| pin.letter).collect()
}

#[test]
fn one_input_can_be_compared_with_several() {
    let mut lab = Lab::open("set=stackloss&degree=1");
    lab.act(Work::Pin);
    lab.choose(&[0, 1, 2], 3);
    lab.act(Work::Pin);
    for lab in [lab.reopened(Audience::Shared), lab] {
        // R: summary(lm(stack.loss ~ Air.Flow, stackloss))$r.squared is 0.8458; with all inputs, 0.9136.
        let pins = scorecard(&lab.study()).pins.unwrap().rows;
        assert_eq!([&pins[0].cells[1], &pins[1].cells[1]], ["0.846", "0.914"]);
        assert!(pins[0].cells[0].contains(&lab.scene().data.column_name(0)));
    }
}

#[test]
fn a_pin_on_several_inputs_has_no_domain_just_as_its_link_has_none() {
    let mut lab = Lab::open("set=stackloss&inputs=1,2&basis=gauss&count=3");
    lab.act(ModelEdit::Domain(Some(Span::UNIT)));
    lab.act(Work::Pin);
    assert_eq!(
        lab.reopened(Audience::Shared).scene().pins,
        lab.scene().pins
    );
}

#[test]
fn a_fifth_pin_is_refused_and_letters_stay_with_their_pins() {
    let mut lab = Lab::open("");
    for degree in 1..=4 {
        lab.act(ModelEdit::Degree(degree));
        lab.act(Work::Pin);
    }
    assert_eq!(lab.refusal(Work::Pin), Refusal::TooManyPins);
    for (work, expected) in [
        (Work::Unpin('B'), "ACD"),
        (Work::Pin, "ACDB"),
        (Work::Unpin('A'), "CDB"),
        (Work::Unpin('D'), "CB"),
    ] {
        lab.act(work);
        assert_eq!(letters(&lab), expected);
        assert_eq!(
            lab.reopened(Audience::AddressBar).scene().pins,
            lab.scene().pins
        );
    }
}

#[test]
fn an_empty_plot_cannot_be_pinned() {
    for link in ["x=&y=", "removed=1-15", "test_rows=1-15"] {
        assert_eq!(Lab::open(link).refusal(Work::Pin), Refusal::NothingToPin);
    }
}

#[test]
fn a_pin_keeps_its_own_points_and_model() {
    let mut lab = Lab::open("x=0,1,2&y=0,2,1&degree=1");
    lab.act(Work::Pin);
    lab.act(DataEdit::Add((1.5, 0.0)));
    lab.act(ModelEdit::Degree(2));
    lab.act(DataEdit::Clear);
    // By hand: Sxy = 1 and Sxx = Syy = 2, so R² = 1/4.
    assert_eq!(
        scorecard(&lab.study()).pins.unwrap().rows[0].cells[1],
        "0.250"
    );
}

#[test]
fn other_data_drops_pins_and_says_so() {
    let mut lab = Lab::open("");
    lab.act(Work::Pin);
    let before = lab.scene().clone();
    let load = Action::load(Lab::open("set=engel").scene().data.clone());
    lab.act(load.clone());
    assert_eq!(before.discarded_by(&load, lab.scene()), Discarded::Pins);
    lab.history.undo();
    assert_eq!(letters(&lab), "A");
}

/// By hand: the line through (0, 0) and (1, 1) predicts 2 at x = 2, where the test point has 5.
#[test]
fn a_pin_is_scored_on_its_test_points_unless_they_are_sealed() {
    use regression_lab::pace::finish;
    use regression_lab::views::Scorecard;
    let last_cell = |link: &str| {
        let study = crate::support::study(&format!(
            "x=0,1,2&y=0,1,5&marked=3&pin=data=same%26degree=1&{link}"
        ));
        let mut scores = Scorecard::new(&study);
        finish(scores.add_pins(&study));
        let table = scores.pins.unwrap();
        [&table.head, &table.rows[0].cells].map(|cells| cells.last().unwrap().clone())
    };
    assert_eq!(last_cell(""), ["Test", "3.000"]);
    assert_eq!(last_cell("show_test=0")[0], "Left out");
}
