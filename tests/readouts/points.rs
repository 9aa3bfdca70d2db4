//! The points of the main plot.

use crate::support::page::PAGE;
use crate::support::{scene, study, study_of};
use crate::{FOUR, main_plot};
use regression_lab::data::roles::Role;
use regression_lab::data::rows::RowId;
use regression_lab::plot::{Mark, Point};
use regression_lab::scene::Look;
use regression_lab::views::{PlottedPoint, next_row, plot_keys};

/// What a mouse two pixels from a place of the plot (0) or the strip (1) reads.
fn hover(link: &str, chart: usize, at: Point) -> Option<String> {
    let (plot, overlay) = main_plot(link);
    let frames = plot.drawing(&overlay, None).figure.frames(&PAGE);
    let (x, y) = frames[chart].pixel(at);
    let point = plot.point_at(&overlay, &frames, (x + 2.0, y), 6.0)?;
    let callout = plot.callout(&overlay, &frames, point)?;
    assert!((callout.pixel.0 - x).abs() + (callout.pixel.1 - y).abs() < 0.01);
    Some(callout.readout.spoken())
}

fn third_point(settings: &str) -> Option<String> {
    hover(&format!("{FOUR}&{settings}"), 0, (3.0, 2.0))
}

#[test]
fn a_point_and_its_residual_give_the_same_readout() {
    let expected = "Row 3, training. x: 3. y: 2. ŷ, Basis fit: 3.7. Residual: −1.7.";
    assert_eq!(third_point("").unwrap(), expected);
    assert_eq!(hover(FOUR, 1, (3.0, -1.7)).unwrap(), expected);
    assert_eq!(hover(FOUR, 0, (3.0, 5.0)), None);
}

#[test]
fn rows_are_numbered_as_the_table_does_and_columns_keep_their_names() {
    // Of the rows before it, one is removed and one is incomplete. Day 19003 is 2022-01-11.
    let link = "x=9,19001,19001,19002,19003,19004&y=9,NA,1,3,2,6&removed=1&degree=1&dates=1&names=Day,Sales";
    assert_eq!(
        hover(link, 0, (19003.0, 2.0)).unwrap(),
        "Row 4, training. Day: 2022-01-11. Sales: 2. ŷ, Basis fit: 3.7. Residual: −1.7."
    );
}

#[test]
fn the_prediction_is_that_of_the_curve_that_is_drawn() {
    let mine = third_point("panel=line&line=1,0.25").unwrap();
    assert!(
        mine.ends_with("ŷ, My line: 1.75. Residual: +0.25."),
        "{mine}"
    );
    // Descent starts from weights of 0.
    let descent = third_point("panel=descent").unwrap();
    assert!(
        descent.ends_with("ŷ, Step 0: 0. Residual: +2."),
        "{descent}"
    );
    // With a τ this wide, LWR is the least-squares line.
    let local = third_point("model=lwr&tau=1e6").unwrap();
    assert!(local.ends_with("ŷ, LWR: 3.7. Residual: −1.7."), "{local}");
    let exact = hover("x=1,2,3,4&y=1,3,2,6&degree=3", 0, (3.0, 2.0)).unwrap();
    assert!(exact.ends_with("ŷ, Basis fit: 2. Residual: 0."), "{exact}");
}

#[test]
fn an_unseen_point_has_its_role_and_a_residual() {
    let link = "x=1,2,3,4,5&y=1,3,2,6,4&degree=1&test_rows=5";
    assert_eq!(
        hover(link, 0, (5.0, 4.0)).unwrap(),
        "Row 5, test. x: 5. y: 4. ŷ, Basis fit: 6.5. Residual: −2.5."
    );
    let mine = hover(&format!("{link}&panel=line&line=0,1"), 0, (5.0, 4.0)).unwrap();
    assert!(mine.ends_with("ŷ, My line: 5. Residual: −1."), "{mine}");

    let (plot, overlay) = main_plot("validation_fresh=3");
    let fresh = PlottedPoint {
        role: Role::Validation,
        position: 2,
        is_excluded: false,
        in_strip: false,
    };
    let title = plot.readout(&overlay, fresh).unwrap().title;
    assert_eq!(title, "Fresh validation point");
}

#[test]
fn what_is_kept_back_is_not_read_out() {
    let bare = "Row 3, training. x: 3. y: 2.";
    for settings in ["hide_fit=1", "panel=guess", "show_basis=0&show_lwr=0"] {
        assert_eq!(third_point(settings).unwrap(), bare, "{settings}");
    }
    assert_eq!(hover(&format!("{FOUR}&hide_fit=1"), 1, (3.0, -1.7)), None);
    let unscored = third_point("hide_scores=1").unwrap();
    assert_eq!(unscored, format!("{bare} ŷ, Basis fit: 3.7."));
    for settings in [
        "test_rows=3&show_test=0",
        "validation_rows=3&panel=guess",
        "panel=discard&discarded=1",
    ] {
        assert_eq!(third_point(settings), None, "{settings}");
        let (plot, overlay) = main_plot(&format!("{FOUR}&{settings}"));
        let point = PlottedPoint::of_row(&plot.study, RowId::in_table(2)).unwrap();
        assert_eq!(plot.readout(&overlay, point), None, "{settings}");
    }
}

#[test]
fn with_several_inputs_each_dot_of_each_projection_reads_its_own_row() {
    // y = 1 + x + 2·c3 exactly, but for the test row, which is 3 above it.
    let data =
        "x=0,1,0,2,1&c3=0,0,1,2,3&y=1,2,3,7,11&names=a,out,b&inputs=1,3&degree=1&test_rows=5";
    for look in ["observed", "residuals", "slice", "surface"] {
        let link = format!("{data}&look={look}");
        let (plot, overlay) = main_plot(&link);
        let drawing = plot.drawing(&overlay, None);
        let only_dot = |mark: &Mark| match mark {
            Mark::Dots { x, y, .. } if x.len() == 1 => Some((x[0], y[0])),
            _ => None,
        };
        let at = drawing.figure.charts[0].marks.iter().find_map(only_dot);
        assert_eq!(
            hover(&link, 0, at.unwrap()).unwrap(),
            "Row 5, test. a: 1. b: 3. out: 11. ŷ, Basis fit: 8. Residual: +3.",
            "{look}"
        );
    }
}

#[test]
fn comma_and_full_stop_go_round_the_rows_that_are_shown() {
    let tour = |settings: &str, forward: bool| {
        let mut study = study(&format!("x=3,1,4,2&y=1,2,3,4&{settings}"));
        let mut step = || {
            let row = next_row(&study, forward)?;
            study = study_of(study.scene.after(&Look::Select(Some(row)).into()).unwrap());
            Some(row.position() + 1)
        };
        Vec::from_iter((0..5).filter_map(|_| step()))
    };
    assert_eq!(tour("test_rows=4", true), [2, 4, 1, 3, 2]);
    assert_eq!(tour("test_rows=4", false), [3, 1, 4, 2, 3]);
    assert_eq!(tour("test_rows=4&show_test=0", true), [2, 1, 3, 2, 1]);
    assert!(tour("panel=discard&discarded=1", true).is_empty());
}

#[test]
fn the_line_of_keys_offers_no_edit_to_locked_data() {
    let effects = |settings: &str, selected: Option<RowId>| {
        let scene = scene(&format!("{FOUR}&{settings}"));
        let study = study_of(scene.after(&Look::Select(selected).into()).unwrap());
        Vec::from_iter(plot_keys(&study).into_iter().map(|(_, effect)| effect))
    };
    let first = Some(RowId::in_table(0));
    assert!(effects("", None).contains(&"adds"));
    assert!(effects("", first).contains(&"removes"));
    assert!(effects("panel=guess", None).contains(&"draws"));
    assert!(!effects("locked=1", None).contains(&"adds"));
    assert!(!effects("locked=1", first).contains(&"removes"));
}
