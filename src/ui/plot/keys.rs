//! The keyboard on the main plot. Arrows move the selected point, or else a cursor.

use crate::analysis::Study;
use crate::data::rows::RowId;
use crate::plot::Point;
use crate::scene::{Action, DataEdit, Look, Projection};
use crate::text::number::significant;
use crate::ui::controls::figure::FigureCanvas;
use crate::ui::store::{Drag, Lab, set_if_changed};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

/// How far an arrow turns the surface, in pixels of a drag.
const TURN: f64 = 15.0;
const STILL: Point = (0.0, 0.0);

pub fn key_down(lab: Lab, canvas: FigureCanvas, event: &KeyboardEvent) {
    let has_modifier = event.ctrl_key() || event.meta_key() || event.alt_key();
    if !has_modifier && handle(lab, canvas, event).is_some() {
        event.prevent_default();
        event.stop_propagation();
    }
}

/// To the right, and up.
fn direction(key: &str) -> Option<Point> {
    match key {
        "ArrowLeft" => Some((-1.0, 0.0)),
        "ArrowRight" => Some((1.0, 0.0)),
        "ArrowDown" => Some((0.0, -1.0)),
        "ArrowUp" => Some((0.0, 1.0)),
        _ => None,
    }
}

/// `None` if the key means nothing here.
fn handle(lab: Lab, canvas: FigureCanvas, event: &KeyboardEvent) -> Option<()> {
    let study = lab.study_now();
    let key = event.key();
    let window = study.window;
    let look = |factor: f64, (right, up): Point| {
        let centre = (window.x.middle(), window.y.middle());
        let shift = (right * window.x.length(), up * window.y.length());
        window
            .moved(centre, factor, shift)
            .map(|moved| lab.act(Look::Window(Some(moved))))
    };
    match (key.as_str(), direction(&key)) {
        ("," | ".", _) => choose(lab, key == "."),
        (_, arrow) if study.scene.has_several_inputs() => {
            let (right, up) = arrow.filter(|_| study.scene.projection() == Projection::Surface)?;
            canvas.pick(
                &lab.results.drawing.get_value(),
                STILL,
                (TURN * right, -TURN * up),
            )
        }
        (_, Some(arrow)) => {
            step(lab, &study, arrow, event.shift_key());
            Some(())
        }
        ("Enter" | " ", _) => {
            press(lab, &study);
            Some(())
        }
        ("+" | "=", _) => look(0.8, STILL),
        ("-", _) => look(1.25, STILL),
        ("a", _) => look(1.0, (-0.1, 0.0)),
        ("d", _) => look(1.0, (0.1, 0.0)),
        ("s", _) => look(1.0, (0.0, -0.1)),
        ("w", _) => look(1.0, (0.0, 0.1)),
        _ => None,
    }
}

/// The cursor, or the middle of the plot if it is out of sight.
fn cursor(lab: Lab, study: &Study) -> Point {
    let window = study.window;
    let is_in_sight = |at: &Point| window.x.contains(at.0) && window.y.contains(at.1);
    let cursor = lab.chrome.cursor.get_untracked().filter(is_in_sight);
    cursor.unwrap_or((window.x.middle(), window.y.middle()))
}

/// The selected point and its place, unless a sketch is being drawn.
fn held_point(study: &Study) -> Option<(RowId, Point)> {
    let row = study
        .scene
        .plot
        .selected
        .filter(|_| study.pen().is_none())?;
    Some((row, study.sample.locate(row)?))
}

fn step(lab: Lab, study: &Study, (right, up): Point, is_long: bool) {
    let window = study.window;
    let stride = match (is_long, study.pen()) {
        (true, _) => 0.1,
        (false, Some(_)) => 0.025,
        (false, None) => 0.01,
    };
    let moved = |(x, y): Point| {
        window.snapped((
            x + right * stride * window.x.length(),
            y + up * stride * window.y.length(),
        ))
    };
    match held_point(study) {
        // The other coordinate is not rounded.
        Some((row, at)) if up == 0.0 => {
            lab.drag(Drag::Keys, DataEdit::Move(row, (moved(at).0, at.1)))
        }
        Some((row, at)) => lab.drag(Drag::Keys, DataEdit::Move(row, (at.0, moved(at).1))),
        None => lab.chrome.cursor.set(Some(moved(cursor(lab, study)))),
    }
}

fn press(lab: Lab, study: &Study) {
    let place = study.window.snapped(cursor(lab, study));
    let held = held_point(study);
    lab.act(match (study.pen(), held) {
        (Some(pen), _) => pen.stroke(place, place),
        (None, Some(_)) => Look::Select(None).into(),
        // The new point is let go at once, so that the arrows carry on to the next place.
        (None, None) => Action::from(DataEdit::Add(place)).and(Look::Select(None)),
    });
    set_if_changed(lab.chrome.cursor, Some(held.map_or(place, |(_, at)| at)));
}

/// Selects the next or previous training point, from left to right.
fn choose(lab: Lab, forward: bool) -> Option<()> {
    let study = lab.study_now();
    let order = study.points().left_to_right();
    let last = order.len().checked_sub(1)?;
    let selected = study.selected();
    let place = order.iter().position(|&point| Some(point) == selected);
    let next = if forward {
        place.map_or(0, |place| place + 1)
    } else {
        place.map_or(last, |place| place + last)
    };
    set_if_changed(lab.chrome.cursor, None);
    lab.act(Look::Select(Some(
        study.sample.training.rows[order[next % order.len()]],
    )));
    Some(())
}

/// Where the selected point or the cursor is, for a screen reader.
pub fn whereabouts(lab: Lab) -> String {
    let study = lab.study();
    let selected = study
        .scene
        .plot
        .selected
        .and_then(|row| study.sample.locate(row));
    let (name, (x, y)) = match (selected, lab.chrome.cursor.get()) {
        (Some(at), _) => ("Selected point", at),
        (None, Some(at)) => ("Cursor", at),
        (None, None) => return String::new(),
    };
    format!(
        "{name} at x {}, y {}. ",
        significant(x, 4),
        significant(y, 4)
    )
}
