//! Knots and centres that are placed by hand, and the choice of the local model.

use crate::support::page::{everything_shown, report, unfolded, words};
use crate::support::{assert_close, complete, scene, study, study_of};
use regression_lab::export::{Equation, Notation};
use regression_lab::link::Named;
use regression_lab::link::{read_model, write_model};
use regression_lab::pace::finish;
use regression_lab::regression::{ModelKind, root_mean_square};
use regression_lab::scene::{Action, BasisKind, DataEdit, Discarded, Knob, ModelEdit, Panel};
use regression_lab::views::{Block, Caption, Reading, basis_card};
use std::rc::Rc;
use strum::VariantArray;

const PLACED: &str = "n=40&basis=spline&order=1&centres=0.75,0.25";

#[test]
fn centres_set_the_count_wherever_they_stand_in_a_link() {
    for link in [
        "basis=gauss&count=5&centres=1,2",
        "basis=gauss&centres=1,2&count=5",
    ] {
        assert_eq!(scene(link).model.count, 2);
        assert_eq!(read_model(link), read_model("basis=gauss&centres=1,2"));
    }
    let even = read_model("basis=spline&count=5").unwrap();
    let after_others = format!("centres=1,2&{}", write_model(even.clone()));
    assert_eq!(read_model(&after_others), Ok(even));
    assert!(read_model(&format!("centres={}", ["1"; 101].join(","))).is_err());
}

#[test]
fn centres_outlast_the_basis_and_the_points_but_not_the_count_or_the_data() {
    let before = scene(PLACED);
    let outcome = |action: Action| {
        let after = before.after(&action).unwrap();
        let is_told = before
            .discarded_by(&action, &after)
            .contains(Discarded::Centres);
        (after.model.centres.len(), after.model.count, is_told)
    };
    assert_eq!(
        outcome(ModelEdit::Basis(BasisKind::Gaussian).into()),
        (2, 2, false)
    );
    assert_eq!(outcome(DataEdit::NewSample.into()), (2, 2, false));
    assert_eq!(outcome(DataEdit::Add((3.0, 1.0)).into()), (2, 2, false));
    assert_eq!(
        outcome(ModelEdit::Centres(Vec::new()).into()),
        (0, 2, false)
    );
    assert_eq!(outcome(ModelEdit::Count(3).into()), (0, 3, true));
    let other = scene("set=engel").data;
    assert_eq!(
        outcome(DataEdit::Load(Box::new(other)).into()),
        (0, 2, true)
    );
}

#[test]
fn the_count_is_swept_evenly_while_the_present_fit_keeps_its_knots() {
    let placed = study(&format!("{PLACED}&validation=kfold"));
    let even = study("n=40&basis=spline&order=1&validation=kfold");
    let curve = complete(&placed, async || placed.sweep(Knob::Count).await);
    assert_eq!(
        curve,
        complete(&even, async || even.sweep(Knob::Count).await)
    );

    let fit = finish(placed.fit(ModelKind::Basis)).unwrap();
    let fold_residuals = |fold: usize| {
        let (outside, inside) = placed.fold(fold, &placed.fold_order());
        finish(finish(fit.refit(outside)).unwrap().residuals_on(&inside))
    };
    let refitted = Vec::from_iter((0..placed.fold_count()).flat_map(fold_residuals));
    let present = finish(placed.current_trial(Knob::Count));
    assert_close(
        &[present.unseen.unwrap()],
        &[root_mean_square(&refitted).unwrap()],
        1e-10,
        "k-fold",
    );
    assert_ne!(present.unseen, curve[1].unseen);
    let text = words(&report(&placed).list);
    assert!(
        text.contains("with your knots") && text.contains("evenly spaced"),
        "{text}"
    );
}

#[test]
fn a_typed_list_takes_any_usual_separator() {
    let blocks = unfolded(&basis_card(&study(PLACED)));
    let entry = blocks.iter().find_map(|block| match block {
        Block::Entry(entry) if entry.name == "centres" => Some(entry),
        _ => None,
    });
    let entry = entry.unwrap();
    assert_eq!(entry.text, "0.25, 0.75");
    for text in ["0.5, 2", "0.5,2", "0.5 2", "0,5; 2", " 0.5, 2, "] {
        assert_eq!(
            entry.read(text),
            Reading::Sure(ModelEdit::Centres(vec![0.5, 2.0]).into()),
            "{text}"
        );
    }
    assert_eq!(
        entry.read(""),
        Reading::Sure(ModelEdit::Centres(Vec::new()).into())
    );
    assert!(matches!(entry.read("1,500; 2"), Reading::Doubtful(_)));
    assert!(matches!(entry.read("1, two"), Reading::Refused(_)));
}

#[test]
fn the_equation_of_a_broken_line_is_that_of_its_points() {
    // y = 3 − x up to 2, and then 2x − 3.
    let study = study("x=0,1,2,3,4&y=3,2,1,3,5&basis=spline&order=1&count=1");
    let fit = finish(study.fit(ModelKind::Basis)).unwrap();
    let equation = finish(Equation::of(fit.basis().unwrap()));
    assert_eq!(
        equation.write(Notation::Text),
        "y = 3 + (x < 2)*(-2*(x/2)) + (x >= 2)*(-2 + 4*((x - 2)/2))"
    );
    assert_eq!(
        equation.write(Notation::Full).replace('\u{202f}', " "),
        "ŷ = 3 − 2 B₁(x) + 2 B₂(x), where B₀(x), B₁(x), … are the linear B-splines from 0 to 4 with a knot at 2"
    );
}

#[test]
fn knots_that_settle_nothing_get_their_sentence() {
    for (link, sentence) in [
        ("basis=spline&centres=0.5,7", "1 knot does nothing"),
        (
            "basis=spline&order=0&centres=0.5,0.5001",
            "too few points between",
        ),
        ("model=lwr&local=knn&k=15", "the mean of y everywhere"),
    ] {
        let notes = finish(Caption::new(&study(link))).notes.join(" ");
        assert!(notes.contains(sentence), "{link}: {notes}");
    }
}

#[test]
fn under_nearest_neighbours_only_comparisons_speak_of_lwr() {
    for panel in Panel::VARIANTS {
        let link = format!("model=lwr&local=knn&fresh=9&panel={}", panel.name());
        let shown = everything_shown(&Rc::new(study_of(scene(&link))));
        let compares = matches!(panel, Panel::Errors | Panel::Window);
        let place = shown.find("LWR").or(shown.find('τ'));
        assert!(
            compares || place.is_none(),
            "{link}: {}",
            &shown[place.unwrap_or(0)..]
        );
    }
}
