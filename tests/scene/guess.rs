//! "Draw your guess", and the ways out of an empty plot.

use crate::lab::{Lab, zoom};
use crate::support::assert_close;
use crate::support::page::{item, report};
use regression_lab::scene::{DataEdit, Look, Pen, ViewEdit};

fn can_reveal(lab: &Lab) -> bool {
    item(&lab.view(), "Reveal").is_some_and(|button| button.command.is_some())
}

#[test]
fn use_sample_data_gives_points_however_they_were_lost() {
    for lost in [
        "removed=1-15",
        "x=&y=",
        "test_rows=1-15",
        "n=1&validation_share=0.9",
        "set=anscombe1&removed=1-11",
    ] {
        let mut lab = Lab::open(&format!("{lost}&panel=weights"));
        lab.press(&lab.view(), "Use sample data");
        assert_eq!(lab.counts(), [15, 0, 0], "{lost}");
        assert_eq!(report(&lab.study()).obstacle, None);
    }
}

#[test]
fn after_clear_clicks_add_points_until_the_student_starts_to_draw() {
    let mut lab = Lab::open("panel=guess");
    assert_eq!(lab.study().pen(), Some(Pen::Guess));
    lab.act(Pen::Guess.stroke((0.0, 0.0), (1.0, 1.0)));
    lab.act(DataEdit::Clear);
    assert_eq!(lab.scene().views.guess.sketch, None);
    for i in 0..8 {
        assert_eq!(lab.study().pen(), None, "with {i} points");
        lab.act(DataEdit::Add((f64::from(i) / 8.0, 0.5)));
    }
    assert_eq!(lab.counts(), [8, 0, 0]);
    lab.act(ViewEdit::GuessPlacing(false));
    assert_eq!(lab.study().pen(), Some(Pen::Guess));
}

#[test]
fn a_guess_begun_zoomed_in_can_be_finished() {
    let mut lab = Lab::open("panel=guess");
    lab.act(zoom(0.4, 0.6, -1.0, 1.0));
    lab.act(Pen::Guess.stroke((0.4, 0.4), (0.6, 0.6)));
    assert!(!can_reveal(&lab));
    lab.act(Look::Window(None));
    lab.act(Pen::Guess.stroke((0.0, 0.0), (0.4, 0.4)));
    lab.act(Pen::Guess.stroke((0.6, 0.6), (1.0, 1.0)));
    // Every stroke lay on y = x.
    let x = [0.1, 0.5, 0.9];
    let sketch = lab.scene().views.guess.sketch.as_ref().unwrap();
    assert_close(&sketch.values(&x), &x, 0.01, "the sketch");
    lab.press(&lab.view(), "Reveal");
    assert!(!lab.scene().conceals_fit());
}
