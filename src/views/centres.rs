//! A spline's knots, and the centres of bumps and sigmoids: their handles on the plot, and their
//! controls in the card.

use super::block::{Item, Style};
use super::blocks::Blocks;
use super::charts::{x_is_date, x_text};
use super::input::Entry;
use super::overlay::{Grip, Handle, Overlay};
use crate::analysis::Study;
use crate::plot::{Ink, Mark, Marker, Point, opacity, radius, width};
use crate::regression::spline::Order;
use crate::regression::vector::{argsort, sorted};
use crate::regression::{Basis, ModelKind};
use crate::scene::{Action, BasisKind, Knob, Layer, ModelEdit, Part, settings};
use crate::text::number::rounded_to;

/// How far up the plot the rail of handles is. The probe has the foot.
const RAIL_HEIGHT: f64 = 0.965;
/// More handles than this are drawn small, and without their lines.
const FEW_HANDLES: usize = 20;
/// The box shows even centres to this fraction of the domain.
const SHOWN_RESOLUTION: f64 = 1e-4;

/// What one is called, and what several are.
pub fn centre_nouns(study: &Study) -> (&'static str, &'static str) {
    if study.settings.basis == BasisKind::Spline {
        ("knot", "knots")
    } else {
        ("centre", "centres")
    }
}

/// Those in force on the first input, in the order of the setting.
fn places(study: &Study) -> Vec<f64> {
    study.basis_model().basis.centres_on(study.domain)
}

/// None while the curve is hidden or not in focus, or where its card is kept from the user.
pub fn centre_handles(study: &Study) -> Vec<Handle> {
    let scene = &study.scene;
    let is_drawn = scene.plot.shows(Layer::BasisFit) && !scene.conceals_fit();
    let is_at_hand = study.focus() == ModelKind::Basis
        && !scene.hidden.contains(Part::BasisCard)
        && !scene.is_discarded()
        && study.pen().is_none();
    if !is_drawn || !is_at_hand || scene.is_projected() || study.points().is_empty() {
        return Vec::new();
    }
    let plane = study.plane();
    let (_, height) = plane.place((plane.window.x.high, plane.window.y.at(RAIL_HEIGHT)));
    let handle = |(position, x): (usize, f64)| Handle {
        at: (x, height),
        grip: Grip::Centre(position),
    };
    let handles = places(study).into_iter().enumerate().map(handle);
    handles
        .filter(|handle| study.window.x.contains(handle.at.0))
        .collect()
}

/// The handle after the `cursor`, or else before it, going round.
pub fn next_centre(study: &Study, cursor: Point, forward: bool) -> Option<Handle> {
    let handles = centre_handles(study);
    let mut order = argsort(&Vec::from_iter(handles.iter().map(|handle| handle.at.0)));
    if !forward {
        order.reverse();
    }
    let is_ahead = |&&position: &&usize| {
        let x = handles[position].at.0;
        centre_at(study, cursor).is_some() && x != cursor.0 && (x > cursor.0) == forward
    };
    let next = order.iter().find(is_ahead).or(order.first())?;
    Some(handles[*next])
}

/// The handle that the keyboard's `cursor` is on.
pub fn centre_at(study: &Study, cursor: Point) -> Option<Handle> {
    let mut handles = centre_handles(study).into_iter();
    handles.find(|handle| handle.at == cursor)
}

/// What is read out while the cursor is on a handle.
pub fn spoken_centre(study: &Study, cursor: Point) -> Option<String> {
    let x = centre_at(study, cursor)?.at.0;
    let all = places(study);
    Some(format!(
        "On {} {} of {}, at x {}. The left and right arrows move it.",
        centre_nouns(study).0,
        1 + all.iter().filter(|&&other| other < x).count(),
        all.len(),
        x_text(study, x)
    ))
}

/// The others stay where they are, even if they were following the domain.
pub(super) fn moved(study: &Study, position: usize, x: f64) -> Action {
    let mut centres = places(study);
    if let Some(centre) = centres.get_mut(position) {
        *centre = settings::CENTRES.range.clamp(x);
    }
    ModelEdit::Centres(centres).into()
}

impl Overlay {
    /// Knobs on a rail along the top, where they look like a slider's and not like points.
    pub(super) fn add_centres(&mut self, study: &Study) {
        let handles = centre_handles(study);
        let Some(&Handle {
            at: (_, height), ..
        }) = handles.first()
        else {
            return;
        };
        let is_spline = study.settings.basis == BasisKind::Spline;
        let is_few = handles.len() <= FEW_HANDLES;
        let rail = Ink::Basis.line(width::MEDIUM).faded(opacity::LIGHT);
        self.under.push(Mark::horizontal(height, rail, ""));
        let guide = Ink::Basis
            .line(width::HAIRLINE)
            .dashed()
            .faded(opacity::SOFT);
        let size = if is_few {
            radius::HANDLE
        } else {
            radius::MEDIUM
        };
        let knob = Ink::Basis
            .dot(size)
            .meaning(if is_spline { "Knots" } else { "Centres" });
        for handle in &handles {
            if is_few && is_spline {
                self.under.push(Mark::vertical(handle.at.0, guide));
            }
            self.over.push(Mark::dot(handle.at, Marker::Knob, knob));
        }
        self.handles.extend(handles);
    }
}

/// The shape of a spline's pieces.
pub(super) fn order_controls(out: &mut Blocks) {
    out.choice(&settings::ORDER, Style::Segments);
    if out.scene.model.order == Order::Cubic {
        out.toggle(&settings::NATURAL);
    }
}

/// The box that lists them. Several inputs each have their own, unless they are set.
pub(super) fn entry(study: &Study, out: &mut Blocks) {
    let is_placed = study.basis_model().basis.is_placed();
    let mut shown = places(study);
    if shown.is_empty() || (study.scene.is_projected() && !is_placed) {
        return;
    }
    let resolution = study.domain.length() * SHOWN_RESOLUTION;
    // What was typed keeps its digits. Only those of even spacing go on for ever.
    for x in shown
        .iter_mut()
        .filter(|x| rounded_to(**x, resolution * 1e-5) != **x || !is_placed)
    {
        *x = rounded_to(*x, resolution);
    }
    let label = match study.basis_model().basis {
        Basis::Spline(_) => "Knots",
        _ => "Centres",
    };
    out.entry(Entry::centres(label, &sorted(&shown), x_is_date(study)));
}

/// Whether their box is outside the card's fold.
pub(super) fn are_in_sight(study: &Study) -> bool {
    study.settings.basis == BasisKind::Spline || study.basis_model().basis.is_placed()
}

/// That box and, while they are placed by hand, for how long and the way back.
pub(super) fn unfolded_controls(study: &Study, out: &mut Blocks) {
    if are_in_sight(study) {
        entry(study, out);
    }
    if !study.basis_model().basis.is_placed() {
        return;
    }
    let (_, several) = centre_nouns(study);
    out.aside(&format!(
        "The {several} stay put until you change their count or load other data."
    ));
    let reset = Item::new("Space them evenly", ModelEdit::Centres(Vec::new()));
    out.buttons(vec![reset]);
}

/// For a curve over the count, which cannot keep them.
pub(super) fn sweep_notice(study: &Study, knob: Knob, out: &mut Blocks) {
    if knob.keeping_centres(study) != knob {
        out.aside(&format!(
            "The curves over the count are for evenly spaced {0}, so your fit need not lie on them. If you chose your {0} by looking at these points, its error on new ones may be greater than it seems here.",
            centre_nouns(study).1
        ));
    }
}
