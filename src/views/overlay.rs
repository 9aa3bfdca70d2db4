//! What an inspector view adds to the main plot.

use super::charts::x_text;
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
}

#[derive(Clone, Copy, Debug)]
pub struct Handle {
    pub at: Point,
    pub grip: Grip,
}

impl Handle {
    pub fn dragged_to(&self, (x, y): Point) -> Action {
        match self.grip {
            Grip::Probe => ViewEdit::Probe(Some(x)).into(),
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
    /// Residuals that stand in for the models', whose curves are then left out.
    pub residuals: Option<(Vec<f64>, Ink)>,
}

impl Overlay {
    pub fn is_empty(&self) -> bool {
        self.under.is_empty() && self.over.is_empty() && self.residuals.is_none()
    }

    /// A vertical line at the probe, with a handle at its foot.
    pub(super) fn add_probe(&mut self, study: &Study) {
        let at = (study.probe(), study.window.y.at(0.04));
        let guide = Ink::Muted.line(width::HAIRLINE).dashed();
        self.under.push(Mark::vertical(at.0, guide));
        self.over.extend([
            Mark::dot(at, Marker::Knob, Ink::Text.dot(radius::HANDLE)),
            Mark::label(at, 20.0, &format!("x = {}", x_text(study, at.0)), Ink::Text),
        ]);
        self.handles.push(Handle {
            at,
            grip: Grip::Probe,
        });
    }
}
