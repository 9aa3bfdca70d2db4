//! What an inspector view adds to the main plot.

use super::centres;
use super::charts::x_text;
use super::scales::original_text;
use super::stand_in::{ScoredCurve, StandIn};
use crate::analysis::Study;
use crate::plot::{Ink, Mark, Marker, Point, radius, width};
use crate::scene::{Action, StraightLine, ViewEdit};
use crate::text::number::rounded;

/// What dragging a handle on the main plot does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Probe,
    /// Turns the student's line about this other handle.
    Line(Point),
    /// Moves the centre or knot at this position among them.
    Centre(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Handle {
    pub at: Point,
    pub grip: Grip,
}

impl Handle {
    /// Whether a point under it comes first, and a click goes through it to the plot.
    pub fn gives_way(&self) -> bool {
        matches!(self.grip, Grip::Centre(_))
    }

    pub fn dragged_to(&self, study: &Study, (x, y): Point) -> Action {
        match self.grip {
            Grip::Probe => ViewEdit::Probe(Some(x)).into(),
            Grip::Centre(position) => centres::moved(study, position, x),
            Grip::Line(pivot) => {
                let range = crate::scene::settings::LINE.range;
                let slope = range.clamp(rounded((y - pivot.1) / (self.at.0 - pivot.0), 6));
                let intercept = range.clamp(rounded(pivot.1 - slope * pivot.0, 14));
                ViewEdit::Line(Some(StraightLine { intercept, slope })).into()
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Overlay {
    pub under: Vec<Mark>,
    pub over: Vec<Mark>,
    pub handles: Vec<Handle>,
    /// An opacity for each training point, unless empty.
    pub fades: Vec<f64>,
    /// Whether the residuals are left to their strip, and not drawn from the points too.
    pub omits_stems: bool,
    /// The curve that replaces the models'. The residuals, scores and equation are then its own.
    pub stand_in: Option<StandIn>,
}

impl Overlay {
    pub fn is_empty(&self) -> bool {
        self.under.is_empty() && self.over.is_empty() && self.stand_in.is_none()
    }

    /// The stand-in, unless it is left over from a scene with another number of training points.
    pub fn stand_in_among(&self, count: usize) -> Option<&StandIn> {
        self.stand_in
            .as_ref()
            .filter(|stand_in| stand_in.residuals.len() == count)
    }

    /// Names the curve that the stand-in is drawn against, so that both are scored.
    pub(super) fn set_rival(&mut self, rival: ScoredCurve) {
        if let Some(stand_in) = &mut self.stand_in {
            stand_in.rival = Some(rival);
        }
    }

    /// A vertical line at the probe, with a handle at its foot.
    pub(super) fn add_probe(&mut self, study: &Study) {
        let plane = study.plane();
        let (_, foot) = plane.place((plane.window.x.high, plane.window.y.at(0.04)));
        let at = (study.probe(), foot);
        let guide = Ink::Muted
            .line(width::HAIRLINE)
            .dashed()
            .meaning("Chosen x");
        self.under.push(Mark::vertical(at.0, guide));
        let x = original_text(study, study.scene.data.inputs[0], at.0)
            .unwrap_or_else(|| x_text(study, at.0));
        self.over.extend([
            Mark::dot(at, Marker::Knob, Ink::Text.dot(radius::HANDLE)),
            Mark::label(at, 20.0, &format!("x = {x}"), Ink::Text),
        ]);
        self.handles.push(Handle {
            at,
            grip: Grip::Probe,
        });
    }
}
