//! The keyboard on the main plot. Arrows move the selected point, or else a cursor.

use super::figure::Surface;
use super::lab::{Lab, put};
use crate::scene::Action;
use crate::text::number::significant;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

pub fn key_down(lab: Lab, surface: Surface, event: KeyboardEvent) {
    if !(event.ctrl_key() || event.meta_key() || event.alt_key())
        && handle(lab, surface, &event).is_some()
    {
        event.prevent_default();
        event.stop_propagation();
    }
}

fn handle(lab: Lab, surface: Surface, event: &KeyboardEvent) -> Option<()> {
    let study = lab.study.get_untracked();
    let key = event.key();
    let scene = &study.scene;
    let window = study.window;
    let arrow = ["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp"]
        .iter()
        .position(|name| *name == key);
    let arrow = arrow.map(|arrow| [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)][arrow]);
    let centre = (window.x.middle(), window.y.middle());
    let cursor = lab
        .cursor
        .get_untracked()
        .filter(|at| window.x.contains(at.0) && window.y.contains(at.1))
        .unwrap_or(centre);
    let selected = scene
        .selected
        .and_then(|row| Some((row, study.sample.locate(row)?)))
        .filter(|_| scene.pen().is_none());
    let look = |factor: f64, (right, up): (f64, f64)| {
        window
            .moved(
                centre,
                factor,
                (right * window.x.length(), up * window.y.length()),
            )
            .map(|window| lab.act(&Action::View(window)))
    };
    match (key.as_str(), arrow) {
        ("," | ".", _) => choose(lab, key == "."),
        (_, Some((right, up))) if scene.has_several_inputs() => {
            let drawing = lab.drawing.get_value();
            (scene.look == crate::scene::Look::Surface)
                .then(|| surface.pick(&drawing, (0.0, 0.0), (15.0 * right, -15.0 * up)))?
        }
        _ if scene.has_several_inputs() => None,
        (_, Some((right, up))) => {
            let stride = if event.shift_key() {
                0.1
            } else if scene.pen().is_some() {
                0.025
            } else {
                0.01
            };
            let step = |(x, y): (f64, f64)| {
                window.snapped((
                    x + right * stride * window.x.length(),
                    y + up * stride * window.y.length(),
                ))
            };
            match selected {
                Some((row, at)) => lab.drag(
                    "keys",
                    &Action::Move(
                        row,
                        if right == 0.0 { at.0 } else { step(at).0 },
                        if up == 0.0 { at.1 } else { step(at).1 },
                    ),
                ),
                None => lab.cursor.set(Some(step(cursor))),
            }
            Some(())
        }
        ("Enter" | " ", _) => {
            let (x, y) = window.snapped(cursor);
            match (scene.pen(), selected) {
                (Some(pen), _) => lab.act(&Action::Stroke(pen, (x, y), (x, y))),
                (_, Some(_)) => lab.act(&Action::Select(None)),
                // The new point is let go at once, so that the arrows carry on to the next place.
                _ => [Action::Add(x, y), Action::Select(None)]
                    .iter()
                    .for_each(|action| lab.act(action)),
            }
            put(lab.cursor, Some(selected.map_or((x, y), |(_, at)| at)));
            Some(())
        }
        ("+" | "=", _) => look(0.8, (0.0, 0.0)),
        ("-", _) => look(1.25, (0.0, 0.0)),
        ("a", _) => look(1.0, (-0.1, 0.0)),
        ("d", _) => look(1.0, (0.1, 0.0)),
        ("s", _) => look(1.0, (0.0, -0.1)),
        ("w", _) => look(1.0, (0.0, 0.1)),
        _ => None,
    }
}

/// Selects the next or previous training point, from left to right.
fn choose(lab: Lab, forward: bool) -> Option<()> {
    let study = lab.study.get_untracked();
    let order = study.points().left_to_right();
    let last = order.len().checked_sub(1)?;
    let place = order
        .iter()
        .position(|&point| Some(point) == study.selected());
    let next = if forward {
        place.map_or(0, |place| place + 1)
    } else {
        place.map_or(last, |place| place + last)
    };
    put(lab.cursor, None);
    lab.act(&Action::Select(Some(
        study.sample.training_rows[order[next % order.len()]],
    )));
    Some(())
}

/// Where the selected point or the cursor is, for a screen reader.
pub fn whereabouts(lab: Lab) -> String {
    let study = lab.study.get();
    let place = |name: &str, (x, y): (f64, f64)| {
        format!(
            "{name} at x {}, y {}. ",
            significant(x, 4),
            significant(y, 4)
        )
    };
    let selected = study
        .scene
        .selected
        .and_then(|row| study.sample.locate(row))
        .map(|at| place("Selected point", at));
    selected
        .or(lab.cursor.get().map(|at| place("Cursor", at)))
        .unwrap_or_default()
}
