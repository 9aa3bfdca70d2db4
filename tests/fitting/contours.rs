use crate::support::page::{PAGE, item, report};
use crate::support::study;
use crate::{after, drawing, text};
use regression_lab::analysis::Study;
use regression_lab::plot::{Mark, Point};
use regression_lab::regression::Span;
use regression_lab::scene::{StraightLine, ViewEdit};
use regression_lab::views::Touch;

/// The points lie on y = 20x − 10.
const STEEP: &str = "x=0.46,0.48,0.5,0.52,0.54&y=-0.8,-0.4,0,0.4,0.8&view=0,1,-1,1&degree=1";
const MAP: &str = "Loss contours";

fn axes(study: &Study, name: &str) -> [Span; 2] {
    let chart = &drawing(study, name).figure.charts[0];
    [chart.x.span(), chart.y.span()]
}

/// The minimum comes first, and the student's dot last.
fn dots(study: &Study, name: &str) -> Vec<Point> {
    let places = |mark: &Mark| match mark {
        Mark::Dots { x, y, .. } => x.iter().copied().zip(y.iter().copied()).collect(),
        _ => Vec::new(),
    };
    let chart = &drawing(study, name).figure.charts[0];
    chart.marks.iter().flat_map(places).collect()
}

fn is_near(a: Point, b: Point) -> bool {
    (a.0 - b.0).abs() < 1e-9 && (a.1 - b.1).abs() < 1e-9
}

#[test]
fn the_minimum_and_the_dot_are_drawn_where_they_are() {
    let plain = study(&format!("{STEEP}&panel=contours&line=70,-300"));
    let found = dots(&plain, MAP);
    assert!(is_near(found[0], (-10.0, 20.0)) && is_near(found[1], (70.0, -300.0)));
    let centred = after(&plain, &ViewEdit::Centred(true).into());
    let found = dots(&centred, MAP);
    assert!(is_near(found[0], (0.0, 20.0)) && is_near(found[1], (-80.0, -300.0)));
}

#[test]
fn the_axes_contain_the_minimum_the_dot_and_the_path() {
    for data in [
        STEEP,
        "set=co2&degree=1",
        "degree=1",
        "x=2,2&y=1,3&degree=1",
    ] {
        for (settings, name) in [
            ("panel=contours&line=70,-300", MAP),
            ("panel=contours&landscape=absolute&centred=1", MAP),
            ("panel=descent&descent_steps=50", "Descent on the contours"),
            (
                "panel=descent&descent_steps=50&rate=2.5",
                "Descent on the contours",
            ),
        ] {
            let study = study(&format!("{data}&{settings}"));
            let [across, up] = axes(&study, name);
            for (x, y) in dots(&study, name) {
                assert!(across.contains(x) && up.contains(y), "{data}&{settings}");
            }
        }
    }
}

#[test]
fn the_axes_hold_still_while_the_dot_is_dragged_and_the_dot_follows_the_pointer() {
    for link in ["line=70,-300", "set=co2", "set=co2&centred=1"] {
        let mut study = study(&format!("{link}&panel=contours"));
        let before = axes(&study, MAP);
        let pressed = drawing(&study, MAP);
        let frame = pressed.figure.frames(&PAGE)[0];
        for share in [0.1, 0.5, 0.9, 3.0] {
            let now = (frame.across.at(share), frame.down.at(share));
            let touch = Touch {
                frame,
                start: now,
                now,
            };
            study = after(&study, &pressed.pick.as_ref().unwrap()(&touch).unwrap());
            assert_eq!(axes(&study, MAP), before, "{link}");
            let dot = frame.pixel(dots(&study, MAP)[1]);
            assert!(share > 1.0 || (dot.0 - now.0).hypot(dot.1 - now.1) < 1.0);
        }
    }
}

#[test]
fn the_axes_hold_still_while_the_handles_are_dragged() {
    for link in ["", "set=co2", "x=-5,0,5&y=1,2,4"] {
        let study = study(&format!("{link}&panel=contours"));
        let x = study.window.x.padded(-0.12);
        let y = study.window.y;
        for (left, right) in [(y.low, y.high), (y.high, y.low), (y.high, y.high)] {
            let slope = (right - left) / x.length();
            let intercept = left - slope * x.low;
            let line = ViewEdit::Line(Some(StraightLine { intercept, slope }));
            let moved = after(&study, &line.into());
            assert_eq!(axes(&moved, MAP), axes(&study, MAP), "{link}");
        }
    }
}

#[test]
fn centring_is_offered_with_its_reason_where_x_is_far_from_zero() {
    let is_offered = |link| item(&report(&study(link)).list, "Centre x").is_some();
    assert!(is_offered("set=co2&panel=contours") && is_offered("set=co2&degree=1&panel=descent"));
    assert!(is_offered("panel=contours&centred=1"));
    assert!(!is_offered("panel=contours") && !is_offered("x=9,9&y=1,2&panel=contours"));
    assert!(text(&study("set=co2&panel=contours")).contains("x is far from 0"));
}
