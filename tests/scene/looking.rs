//! Looking never edits, the domain follows the training x, and what is typed comes into sight.

use crate::lab::{Lab, added, row, typed, zoom};
use crate::support::page::{item, words};
use crate::support::{assert_close, fit};
use regression_lab::data::roles::Role;
use regression_lab::pace::finish;
use regression_lab::regression::Span;
use regression_lab::scene::{DataEdit, Knob, Layer, Look, ModelEdit, RecipeEdit, Refusal};
use regression_lab::views::basis_card;

const X: [f64; 8] = [0.4, 0.43, 0.46, 0.49, 0.51, 0.54, 0.57, 0.6];
const Y: [f64; 8] = [0.0, 0.5, 0.8, 0.3, -0.2, -0.7, -0.4, 0.1];

#[test]
fn clicked_points_fit_as_a_script_fits_them_before_and_after_fit_view() {
    for (start, settings) in [("", "model=lwr"), ("domain=-1,1", "model=lwr&domain=-1,1")] {
        let mut lab = Lab::open(start);
        lab.act(DataEdit::Clear);
        for place in X.into_iter().zip(Y) {
            lab.act(DataEdit::Add(place));
        }
        let expected = finish(fit(&X, &Y, settings).residuals()).to_vec();
        for look in [
            Look::Select(None),
            Look::Window(None),
            zoom(0.5, 0.52, 0.0, 1.0),
        ] {
            lab.act(look);
            assert_close(lab.fits()[1].as_ref().unwrap(), &expected, 1e-12, settings);
        }
    }
}

#[test]
fn the_domain_is_the_range_of_the_training_x_at_every_moment() {
    let mut lab = Lab::open("x=1,2,3&y=1,4,9&view=0,10,0,10");
    for (edit, low, high) in [
        (DataEdit::Move(row(3), (8.0, 9.0)), 1.0, 8.0),
        (DataEdit::Add((0.5, 1.0)), 0.5, 8.0),
        (DataEdit::Assign(row(3), Role::Test), 0.5, 2.0),
        (DataEdit::Remove(added(1)), 1.0, 2.0),
        (typed(row(1), 0, -4.0), -4.0, 2.0),
    ] {
        lab.act(edit);
        assert_eq!(lab.study().domain, Span::new(low, high));
        assert_eq!(lab.scene().model.domain, None);
    }
}

#[test]
fn a_corrected_x_leaves_no_trace_in_tau_or_the_width() {
    let clean = "x=1,2,3,4,5&y=1,4,9,16,25&basis=gauss&count=3";
    let mut lab = Lab::open(clean);
    // Unless set, τ is a tenth of the domain: (300 − 1)/10, and then (5 − 1)/10.
    lab.act(typed(row(3), 0, 300.0));
    assert_close(&[Knob::Tau.value(&lab.study())], &[29.9], 1e-12, "τ");
    lab.act(typed(row(3), 0, 3.0));
    assert_close(&[Knob::Tau.value(&lab.study())], &[0.4], 1e-12, "τ");
    assert_eq!(lab.fits(), Lab::open(clean).fits());
    assert_eq!(lab.study().window, Lab::open(clean).study().window);
}

#[test]
fn a_fixed_domain_stays_and_the_card_says_so_with_a_reset() {
    let mut lab = Lab::open("x=1,2,3&y=1,4,9");
    assert!(item(&basis_card(&lab.study()), "Reset the domain").is_none());
    lab.act(ModelEdit::Domain(Some(Span::new(-1.0, 1.0))));
    lab.act(DataEdit::Add((5.0, 1.0)));
    lab.act(Look::Window(None));
    assert_eq!(lab.study().domain, Span::new(-1.0, 1.0));
    let card = basis_card(&lab.study());
    assert!(words(&card).contains("domain fixed from −1 to 1"));
    lab.press(&card, "Reset the domain");
    assert_eq!(lab.study().domain, Span::new(1.0, 5.0));
}

#[test]
fn points_typed_after_clear_come_into_sight() {
    let mut lab = Lab::open("");
    lab.act(DataEdit::Clear);
    let places = [(120.0, 900.0), (45.0, -300.0), (2000.0, 5.0)];
    for (number, (x, y)) in (1..).zip(places) {
        lab.act(DataEdit::AddRow);
        lab.act(typed(added(number), 0, x));
        lab.act(typed(added(number), 1, y));
        let window = lab.study().window;
        let is_in_sight = |&(x, y): &(f64, f64)| window.x.contains(x) && window.y.contains(y);
        assert!(places[..number].iter().all(is_in_sight), "{window:?}");
    }
}

#[test]
fn the_axes_hold_still_under_a_drag_and_under_a_cell_typed_in_sight() {
    let mut lab = Lab::open("x=1,2,3&y=1,4,9");
    let window = lab.study().window;
    lab.act(DataEdit::Move(row(3), (2.5, 5.0)));
    lab.act(typed(row(1), 1, 3.0));
    lab.act(DataEdit::Remove(row(2)));
    assert_eq!(lab.study().window, window);
}

#[test]
fn a_selection_ends_when_its_point_goes() {
    for edit in [
        DataEdit::Recipe(RecipeEdit::Count(5)),
        DataEdit::Remove(row(12)),
        DataEdit::NewSample,
        DataEdit::Clear,
    ] {
        let mut lab = Lab::open("");
        lab.act(Look::Select(Some(row(12))));
        lab.act(edit);
        assert_eq!(lab.scene().plot.selected, None);
    }
    let mut lab = Lab::open("");
    lab.act(Look::Select(Some(row(3))));
    lab.act(RecipeEdit::Count(5));
    assert_eq!(lab.scene().plot.selected, Some(row(3)));
    assert_eq!(
        lab.refusal(DataEdit::Move(row(12), (0.0, 0.0))),
        Refusal::NoSuchRow
    );
}

#[test]
fn a_selection_ends_when_undo_takes_its_point_or_it_is_sealed() {
    let mut lab = Lab::open("test_rows=2");
    lab.act(RecipeEdit::Count(30));
    lab.act(Look::Select(Some(row(25))));
    lab.history.undo();
    assert_eq!(lab.scene().plot.selected, None);
    lab.act(Look::Select(Some(row(2))));
    lab.act(Look::Layer(Layer::TestPoints, false));
    assert_eq!(lab.scene().plot.selected, None);
}
