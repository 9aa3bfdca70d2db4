//! Rows that are excluded, and included again.

use crate::lab::{Lab, added, row};
use crate::support::page::{PAGE, words};
use regression_lab::data::roles::{Role, Unseen};
use regression_lab::data::rows::{RowId, RowSource};
use regression_lab::export::{Language, csv, script};
use regression_lab::link::Audience;
use regression_lab::pace::finish;
use regression_lab::scene::{DataEdit, Look};
use regression_lab::views::{MainPlot, Overlay, next_row};
use std::rc::Rc;

const POINTS: &str = "x=1,2,3,4,5,9&y=1,3,2,5,4,77.5&c3=4,1,5,2,8,3&degree=1";

#[test]
fn the_fit_is_that_of_the_other_rows_and_the_axes_hold_still() {
    let mut lab = Lab::open(&format!("{POINTS}&panel=table"));
    let (whole, window) = (lab.fits(), lab.study().window);
    lab.act(Look::Select(Some(row(6))));
    lab.press(&lab.view(), "Exclude");
    assert_eq!(
        lab.fits(),
        Lab::open("x=1,2,3,4,5&y=1,3,2,5,4&degree=1").fits()
    );
    assert_eq!(lab.study().window, window);
    assert!(words(&lab.view()).contains("1 row excluded"));
    assert!(lab.link(Audience::Shared).contains("excluded=6"));
    lab.press(&lab.view(), "Include all");
    assert_eq!(lab.fits(), whole);
}

#[test]
fn a_row_keeps_its_role_even_through_a_new_deal_of_the_others() {
    let mut lab = Lab::open("n=20&test_share=0.3");
    let before = lab.points_by_role();
    let test_row = lab.study().sample.test.rows[0];
    lab.act(DataEdit::Exclude(test_row, true));
    assert_eq!(lab.counts(), [14, 0, 5]);
    lab.act(regression_lab::scene::SplitEdit::Share(Unseen::Test, 0.3));
    let mut lab = lab.reopened(Audience::Shared);
    lab.act(DataEdit::Exclude(test_row, false));
    assert!(lab.points_by_role() == before);
}

#[test]
fn links_renumber_excluded_rows_with_their_tables() {
    let mut lab = Lab::importing("a,b\n1,2\n2,3\n3,5\n4,4\n");
    lab.load_file(Unseen::Test, "a,b\n7,1\n8,2\n9,3\n");
    let in_file = |position| RowId::new(RowSource::TestFile, position);
    lab.act(DataEdit::Remove(row(1)));
    lab.act(DataEdit::Remove(in_file(0)));
    lab.act(DataEdit::Exclude(row(3), true));
    lab.act(DataEdit::Exclude(in_file(1), true));
    for audience in [Audience::AddressBar, Audience::Shared, Audience::File] {
        let sample = &lab.reopened(audience).study().sample;
        assert_eq!(sample.excluded(Role::Training).points.x, [3.0]);
        assert_eq!(sample.excluded(Role::Test).points.x, [8.0]);
    }
}

#[test]
fn a_new_point_is_never_born_excluded() {
    let mut lab = Lab::open("n=5&excluded=a1");
    lab.act(DataEdit::Add((0.5, 0.5)));
    assert_eq!(lab.counts(), [6, 0, 0]);
    lab.act(DataEdit::Exclude(added(1), true));
    lab.act(DataEdit::Remove(added(1)));
    assert!(lab.scene().data.edits.is_empty());
}

#[test]
fn it_is_found_and_read_out_in_every_projection() {
    for look in [
        "inputs=1",
        "look=observed",
        "look=residuals",
        "look=slice",
        "look=surface",
    ] {
        let inputs = if look.starts_with("look") {
            "&inputs=1,3"
        } else {
            ""
        };
        let lab = Lab::open(&format!("{POINTS}&excluded=6&{look}{inputs}"));
        assert_eq!(next_row(&lab.study(), false), Some(row(6)));
        let plot = finish(MainPlot::new(Rc::new(lab.study())));
        let overlay = Overlay::default();
        let frames = plot.drawing(&overlay, None).figure.frames(&PAGE);
        let point = regression_lab::views::PlottedPoint::of_row(&plot.study, row(6)).unwrap();
        let callout = plot.callout(&overlay, &frames, point).expect(look);
        let spoken = callout.readout.spoken();
        assert!(
            spoken.starts_with("Row 6, excluded.") && spoken.contains("77.5"),
            "{spoken}"
        );
        assert_eq!(
            plot.point_at(&overlay, &frames, callout.pixel, 5.0),
            Some(point)
        );
    }
}

#[test]
fn exports_say_so_and_a_sealed_row_stays_sealed() {
    let study = Lab::open(&format!("{POINTS}&excluded=6")).study();
    assert!(finish(csv(&study)).contains("\r\n9,77.5,excluded training,"));
    let fit = finish(study.fit(study.focus())).unwrap();
    for language in [Language::Python, Language::R] {
        let text = script(&study, &fit, language);
        assert!(text.contains("# Not listed: 1 excluded row.") && !text.contains("77.5"));
    }
    let sealed = Lab::open(&format!("{POINTS}&excluded=6&test_rows=6&show_test=0")).study();
    assert!(!finish(csv(&sealed)).contains("77.5"));
    assert_eq!(next_row(&sealed, false), Some(row(5)));
}
