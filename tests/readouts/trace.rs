//! The audio trace. An octave doubles a pitch, and the A above middle C is 440 Hz.

use crate::support::assert_close;
use crate::{FOUR, main_plot};
use regression_lab::views::{Moment, Silence, Trace, Traced};

fn trace(link: &str, traced: Traced) -> Result<Trace, Silence> {
    let (plot, overlay) = main_plot(link);
    plot.trace(&overlay, traced)
}

fn heard(trace: &Trace) -> Vec<Moment> {
    let audible = trace.moments.iter().filter(|moment| moment.volume > 0.0);
    audible.copied().collect()
}

fn octaves(moment: &Moment) -> f64 {
    (moment.pitch / 440.0).log2()
}

#[test]
fn a_line_from_corner_to_corner_rises_evenly_through_two_octaves() {
    let trace = trace("x=1,3&y=1,3&degree=1&view=0,4,0,4", Traced::Curve).unwrap();
    let moments = heard(&trace);
    let expected = Vec::from_iter(moments.iter().map(|moment| moment.x / 2.0 - 1.0));
    assert_close(
        &Vec::from_iter(moments.iter().map(octaves)),
        &expected,
        0.005,
        "octaves",
    );
    assert_eq!([moments[0].x, moments[moments.len() - 1].x], [0.0, 4.0]);
    assert_close(
        &[trace.x_at(trace.length() / 2.0).unwrap()],
        &[2.0],
        1e-9,
        "playhead",
    );
    assert_eq!(trace.x_at(-0.1), Some(0.0));
    assert_eq!(trace.x_at(trace.length()), None);
}

#[test]
fn a_stand_in_is_played_in_place_of_the_fit() {
    let level = trace(
        &format!("{FOUR}&view=0,5,0,8&panel=line&line=4,0"),
        Traced::Curve,
    );
    assert!(
        heard(&level.unwrap())
            .iter()
            .all(|moment| moment.pitch == 440.0)
    );
}

#[test]
fn where_the_curve_is_undefined_it_is_silent() {
    let link = "x=1,2,3&y=0,1,1.5&basis=terms&terms=ln&view=-4,4,-2,2";
    for moment in &trace(link, Traced::Curve).unwrap().moments[1..200] {
        assert!(
            moment.x.abs() < 0.02 || (moment.volume > 0.0) == (moment.x > 0.0),
            "{moment:?}"
        );
    }
    let left = link.replace("-4,4", "-4,-1");
    assert_eq!(trace(&left, Traced::Curve), Err(Silence::Undefined));
}

#[test]
fn each_residual_is_a_note_from_left_to_right() {
    let trace = trace("x=4,2,3,1&y=6,3,2,1&degree=1", Traced::Residuals).unwrap();
    let mut notes = heard(&trace);
    notes.dedup_by_key(|moment| moment.x);
    assert_eq!(
        Vec::from_iter(notes.iter().map(|note| note.x)),
        [1.0, 2.0, 3.0, 4.0]
    );
    // The strip of these points reaches to ±2.5.
    let residuals = Vec::from_iter(notes.iter().map(|note| 2.5 * octaves(note)));
    assert_close(&residuals, &[0.1, 0.7, -1.7, 0.9], 1e-9, "residuals");
}

#[test]
fn every_trace_is_short_gentle_and_free_of_clicks() {
    for link in [
        FOUR,
        "n=5000",
        "degree=14",
        "x=1&y=1&degree=0",
        "set=stackloss&look=slice",
    ] {
        for traced in [Traced::Curve, Traced::Residuals] {
            let trace = trace(link, traced).unwrap();
            let moments = &trace.moments;
            assert!(trace.length() < 5.0 && !heard(&trace).is_empty(), "{link}");
            assert_eq!(
                [moments[0].volume, moments[moments.len() - 1].volume],
                [0.0; 2]
            );
            for [from, to] in moments.array_windows() {
                assert!(to.time > from.time && to.x >= from.x, "{link}");
                assert!(
                    to.volume == from.volume || to.time - from.time > 0.01,
                    "{link}"
                );
                assert!(
                    to.volume <= 0.2 && (220.0..=880.0).contains(&to.pitch),
                    "{link}"
                );
            }
        }
    }
}

#[test]
fn silence_has_a_reason() {
    for (link, curve, residuals) in [
        (
            "hide_fit=1",
            Some(Silence::FitHidden),
            Some(Silence::FitHidden),
        ),
        (
            "panel=guess",
            Some(Silence::FitHidden),
            Some(Silence::FitHidden),
        ),
        ("x=&y=", Some(Silence::NoFit), Some(Silence::NoFit)),
        (
            "show_basis=0&show_lwr=0",
            Some(Silence::NoFit),
            Some(Silence::NoFit),
        ),
        (
            "panel=discard&discarded=1",
            None,
            Some(Silence::NoResiduals),
        ),
        ("view=5,6,0,1", None, Some(Silence::NoResiduals)),
        (
            "set=stackloss&inputs=1,2",
            Some(Silence::NoCurveInProjection),
            None,
        ),
    ] {
        assert_eq!(trace(link, Traced::Curve).err(), curve, "{link}");
        assert_eq!(trace(link, Traced::Residuals).err(), residuals, "{link}");
    }
}
