//! The keyboard on the main plot: where its cursor is, and the line that names its keys.

use super::centres::{centre_handles, centre_nouns};
use super::main_plot::is_plotted;
use crate::analysis::Study;
use crate::data::roles::Role;
use crate::data::rows::RowId;
use crate::plot::Point;
use crate::scene::Projection;

/// The selected point and its place, unless it is kept back or a sketch is being drawn.
pub fn held_point(study: &Study) -> Option<(RowId, Point)> {
    let row = study.scene.plot.selected?;
    let is_at_hand = study.pen().is_none() && is_plotted(&study.scene, study.sample.role(row)?);
    Some((row, study.sample.locate(row)?)).filter(|_| is_at_hand)
}

/// Where the cursor was `left`, or the middle of the plot if that is out of sight.
pub fn cursor_place(study: &Study, left: Option<Point>) -> Point {
    let plane = study.plane();
    let window = plane.window;
    let is_in_sight = |&at: &Point| {
        let (x, y) = plane.shown(at);
        window.x.contains(x) && window.y.contains(y)
    };
    left.filter(is_in_sight)
        .unwrap_or(plane.place((window.x.middle(), window.y.middle())))
}

/// The cursor, unless the arrows move something else.
pub fn shown_cursor(study: &Study, left: Option<Point>) -> Option<Point> {
    let has_cursor = !study.scene.is_projected() && held_point(study).is_none();
    has_cursor.then(|| cursor_place(study, left))
}

/// The keys that do something now, each with what it does. A narrow plot shows the first few.
pub fn plot_keys(study: &Study) -> Vec<(&'static str, &'static str)> {
    let scene = &study.scene;
    let has_points = is_plotted(scene, Role::Training);
    let edits = !scene.locked && has_points;
    let mut keys = match (study.pen(), held_point(study)) {
        _ if scene.is_projected() => match scene.projection() {
            Projection::Surface => vec![("Arrows", "turn")],
            Projection::Slice | Projection::Observed | Projection::Residuals => Vec::new(),
        },
        (Some(_), _) => return vec![("Arrows", "move"), ("Enter", "draws")],
        (None, Some(_)) if edits => vec![("Arrows", "move"), ("Delete", "removes")],
        (None, Some(_)) => Vec::new(),
        (None, None) if edits => vec![("Arrows", "move"), ("Enter", "adds")],
        (None, None) => vec![("Arrows", "move")],
    };
    if has_points && !study.points().is_empty() {
        keys.push((", .", "choose"));
    }
    if !centre_handles(study).is_empty() {
        keys.push(("K", centre_nouns(study).1));
    }
    keys.extend(held_point(study).map(|_| ("Esc", "lets go")));
    keys.push(("?", "more"));
    keys
}
