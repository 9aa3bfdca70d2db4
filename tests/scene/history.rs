//! Undo and redo.

use crate::lab::{Lab, added, row, zoom};
use regression_lab::data::roles::Unseen;
use regression_lab::regression::Span;
use regression_lab::scene::{
    Action, Change, DataEdit, ErrorMeasure, Gesture, Layer, Look, ModelEdit, Panel, SequenceEdit,
    SplitEdit,
};

fn looks() -> Vec<Look> {
    vec![
        Look::Open(Panel::Weights),
        zoom(0.2, 0.4, -1.0, 1.0),
        Look::Window(None),
        Look::Select(Some(row(2))),
        Look::SelectWeight(Some(1)),
        Look::Layer(Layer::Residuals, false),
        Look::Layer(Layer::BasisFit, false),
        Look::Layer(Layer::TestPoints, false),
        Look::ErrorMeasure(ErrorMeasure::Mse),
        Look::HideFit(true),
    ]
}

#[test]
fn one_gesture_is_one_undo_step_and_selecting_is_none() {
    let mut lab = Lab::open("");
    lab.act(Look::Select(Some(row(2))));
    let first = Gesture::default();
    for (degree, gesture) in [(4, first), (5, first), (6, first.next()), (7, first.next())] {
        let change = ModelEdit::Degree(degree).into();
        lab.history.make(&change, Some(gesture)).unwrap();
    }
    lab.history.undo();
    assert_eq!(lab.scene().model.degree, 5);
    lab.history.undo();
    assert!(lab.scene().model.degree == 3 && !lab.history.can_undo());
    lab.history.redo();
    assert_eq!(lab.scene().model.degree, 5);
}

#[test]
fn looking_is_no_undo_step_and_leaves_the_fits_alone() {
    let mut lab = Lab::open("test_share=0.2");
    let fits = lab.fits();
    for look in looks() {
        assert_eq!(lab.history.make(&look.clone().into(), None), Ok(true));
        assert!(!lab.history.can_undo() && lab.fits() == fits, "{look:?}");
    }
}

#[test]
fn redo_survives_every_kind_of_looking_and_an_edit_that_changes_nothing() {
    let mut lab = Lab::open("");
    (4..8).for_each(|degree| lab.act(ModelEdit::Degree(degree)));
    (4..8).for_each(|_| lab.history.undo());
    lab.act(ModelEdit::Degree(3));
    looks().into_iter().for_each(|look| lab.act(look));
    for degree in 4..8 {
        lab.history.redo();
        assert_eq!(lab.scene().model.degree, degree);
    }
    lab.history.undo();
    lab.act(ModelEdit::Degree(1));
    assert!(!lab.history.can_redo());
}

#[test]
fn undo_and_redo_keep_the_present_zoom_tab_and_layers() {
    let mut lab = Lab::open("");
    lab.act(DataEdit::Add((0.5, 0.5)));
    lab.act(ModelEdit::Degree(9));
    lab.act(zoom(0.2, 0.4, -1.0, 1.0));
    lab.act(Look::Open(Panel::Table));
    lab.act(Look::Layer(Layer::TrueCurve, true));
    for (is_undo, degree, count) in [(true, 3, 16), (true, 3, 15), (false, 3, 16), (false, 9, 16)] {
        if is_undo {
            lab.history.undo()
        } else {
            lab.history.redo()
        }
        let scene = lab.scene();
        assert_eq!((scene.model.degree, lab.counts()[0]), (degree, count));
        assert_eq!(lab.study().window.x, Span::new(0.2, 0.4));
        assert!(scene.views.open == Panel::Table && scene.plot.shows(Layer::TrueCurve));
    }
}

#[test]
fn undoing_a_load_does_not_keep_a_zoom_in_the_other_tables_units() {
    let mut lab = Lab::importing("year,sales\n2001,500\n2002,700\n2003,800\n");
    lab.act(zoom(2001.0, 2002.0, 400.0, 800.0));
    lab.history.undo();
    assert_eq!(lab.study().window, Lab::open("").study().window);
}

#[test]
fn undoing_a_share_on_clicked_points_keeps_the_zoom() {
    let mut lab = Lab::open("x=&y=");
    (0..6).for_each(|i| lab.act(DataEdit::Add((f64::from(i) / 10.0, 0.5))));
    lab.act(SplitEdit::Share(Unseen::Test, 0.5));
    lab.act(zoom(0.2, 0.4, -1.0, 1.0));
    lab.history.undo();
    assert_eq!(lab.counts(), [6, 0, 0]);
    assert_eq!(lab.study().window.x, Span::new(0.2, 0.4));
}

#[test]
fn stepping_through_a_sequence_is_looking_and_undo_returns_to_the_edited_scene() {
    let mut lab = Lab::open("");
    lab.act(Change::Sequence(SequenceEdit::Add));
    lab.act(ModelEdit::Degree(9));
    lab.act(Change::GoTo(0));
    lab.history.undo();
    assert_eq!((lab.workspace().at(), lab.scene().model.degree), (1, 3));
    lab.act(Change::GoTo(0));
    lab.history.redo();
    assert_eq!((lab.workspace().at(), lab.scene().model.degree), (1, 9));
}

#[test]
fn several_actions_are_made_whole_or_not_at_all() {
    let mut lab = Lab::open("");
    lab.refusal(Action::from(ModelEdit::Degree(9)).and(DataEdit::Remove(added(1))));
    assert!(!lab.history.can_undo());
    lab.act(Action::from(ModelEdit::Degree(9)).and(DataEdit::Remove(row(1))));
    lab.history.undo();
    assert_eq!((lab.scene().model.degree, lab.counts()[0]), (3, 15));
}
