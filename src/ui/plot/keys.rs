//! The keyboard on the main plot. Arrows move the selected point, or else a cursor.

use super::reading::{Attention, PointReader};
use crate::analysis::Study;
use crate::plot::Point;
use crate::scene::{Action, DataEdit, Look, Projection};
use crate::ui::controls::figure::FigureCanvas;
use crate::ui::platform::keyboard::{arrow, has_modifier};
use crate::ui::store::{Drag, Lab, set_if_changed};
use crate::views::{centre_at, cursor_place, held_point, next_centre, next_row};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

/// How far an arrow turns the surface, in pixels of a drag.
const TURN: f64 = 15.0;
const STILL: Point = (0.0, 0.0);

pub fn key_down(lab: Lab, canvas: FigureCanvas, reader: PointReader, event: &KeyboardEvent) {
    if !has_modifier(event) && handle(lab, canvas, event).is_some() {
        take_over(lab, reader);
        event.prevent_default();
        event.stop_propagation();
    }
}

/// Shows the cursor and the keys, and reads out the selected point.
pub fn take_over(lab: Lab, reader: PointReader) {
    set_if_changed(lab.chrome.cursor, Some(cursor(lab, &lab.study_now())));
    reader.read(Some(Attention::Selected));
}

/// `None` if the key means nothing here.
fn handle(lab: Lab, canvas: FigureCanvas, event: &KeyboardEvent) -> Option<()> {
    let study = lab.study_now();
    let key = event.key();
    let window = study.plane().window;
    let look = |factor: f64, (right, up): Point| {
        let centre = (window.x.middle(), window.y.middle());
        let shift = (right * window.x.length(), up * window.y.length());
        window
            .moved(centre, factor, shift)
            .map(|moved| lab.act(Look::Window(Some(moved))))
    };
    match (key.as_str(), arrow(&key)) {
        ("," | ".", _) => next_row(&study, key == ".").map(|row| lab.act(Look::Select(Some(row)))),
        ("k" | "K", _) => {
            let handle = next_centre(&study, cursor(lab, &study), !event.shift_key())?;
            lab.act(Look::Select(None));
            lab.chrome.cursor.set(Some(handle.at));
            Some(())
        }
        (_, arrow) if study.scene.is_projected() => {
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
        // The key may still be down from a button that has handed the focus to the plot.
        ("Enter" | " ", _) if event.repeat() => Some(()),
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

fn cursor(lab: Lab, study: &Study) -> Point {
    cursor_place(study, lab.chrome.cursor.get_untracked())
}

fn step(lab: Lab, study: &Study, (right, up): Point, is_long: bool) {
    let stride = match (is_long, study.pen()) {
        (true, _) => 0.1,
        (false, Some(_)) => 0.025,
        (false, None) => 0.01,
    };
    let moved = |at: Point| study.plane().stepped(at, (right * stride, up * stride));
    match held_point(study) {
        // The other coordinate is not rounded.
        Some((row, at)) if up == 0.0 => {
            lab.drag(Drag::Keys, DataEdit::Move(row, (moved(at).0, at.1)))
        }
        // A short step would snap back to the class that it left.
        Some((row, at)) if study.scene.keeps_classes() => {
            lab.drag(Drag::Keys, DataEdit::Move(row, (at.0, f64::from(up > 0.0))))
        }
        Some((row, at)) => lab.drag(Drag::Keys, DataEdit::Move(row, (at.0, moved(at).1))),
        None if let Some(handle) = centre_at(study, cursor(lab, study)).filter(|_| up == 0.0) => {
            let to = (moved(handle.at).0, handle.at.1);
            lab.drag(Drag::Keys, handle.dragged_to(study, to));
            lab.chrome.cursor.set(Some(to));
        }
        None => lab.chrome.cursor.set(Some(moved(cursor(lab, study)))),
    }
}

fn press(lab: Lab, study: &Study) {
    let place = study.plane().stepped(cursor(lab, study), STILL);
    let held = held_point(study);
    lab.act(match (study.pen(), held) {
        (Some(pen), _) => pen.stroke(place, place),
        (None, Some(_)) => Look::Select(None).into(),
        // The new point is let go at once, so that the arrows carry on to the next place.
        (None, None) => Action::from(DataEdit::Add(place)).and(Look::Select(None)),
    });
    set_if_changed(lab.chrome.cursor, Some(held.map_or(place, |(_, at)| at)));
}
