//! A press on a figure, which applies its drawing's pick. It tells a finger's tap and drag from a scroll.

use super::figure::FigureCanvas;
use crate::plot::Point;
use crate::ui::store::Lab;
use crate::views::Drawing;
use leptos::prelude::*;
use web_sys::PointerEvent;

/// In pixels.
pub struct Tolerance {
    /// How near a press must be to grab something.
    pub reach: f64,
    /// How far it may stray and still be a click.
    pub slack: f64,
}

pub const MOUSE: Tolerance = Tolerance {
    reach: 11.0,
    slack: 3.0,
};
pub const FINGER: Tolerance = Tolerance {
    reach: 22.0,
    slack: 8.0,
};

pub fn is_finger(event: &PointerEvent) -> bool {
    event.pointer_type() == "touch"
}

pub fn tolerance(event: &PointerEvent) -> Tolerance {
    if is_finger(event) { FINGER } else { MOUSE }
}

pub fn distance(a: Point, b: Point) -> f64 {
    libm::hypot(a.0 - b.0, a.1 - b.1)
}

/// What a finger has come down on.
#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    /// Up and down is a scroll, so only a sideways move is a drag.
    Scrolling,
    Still,
    /// At this pixel. It keeps its distance from the finger, so it does not jump when grabbed.
    Handle(Point),
}

#[derive(Clone)]
struct Press {
    pointer: i32,
    start: Point,
    ground: Ground,
    /// As it was at the start, so that the axes of the drag hold still.
    drawing: Drawing,
    is_drag: bool,
}

/// How a press ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Release {
    Click,
    Drag,
    /// The browser took it, to scroll.
    Cancelled,
}

#[derive(Clone, Copy)]
pub struct Picker {
    lab: Lab,
    canvas: FigureCanvas,
    press: StoredValue<Option<Press>>,
}

impl Picker {
    pub fn new(lab: Lab, canvas: FigureCanvas) -> Picker {
        Picker {
            lab,
            canvas,
            press: StoredValue::default(),
        }
    }

    pub fn is_pressed(self) -> bool {
        self.press.with_value(Option::is_some)
    }

    pub fn down(self, event: &PointerEvent, ground: Ground) {
        if event.button() != 0 || !event.is_primary() {
            return;
        }
        self.canvas.capture(event);
        let press = Press {
            pointer: event.pointer_id(),
            start: self.canvas.pixel(event),
            ground,
            drawing: self.canvas.drawing.get_untracked(),
            is_drag: false,
        };
        // A finger may be starting to scroll, so it picks only once it drags or lifts.
        if !is_finger(event) {
            self.pick(&press, event);
        }
        self.press.set_value(Some(press));
    }

    /// Returns whether the move was part of a drag.
    pub fn moved(self, event: &PointerEvent) -> bool {
        let Some(mut press) = self.press_of(event) else {
            return false;
        };
        let now = self.canvas.pixel(event);
        let is_sideways = (now.0 - press.start.0).abs() > (now.1 - press.start.1).abs();
        let may_drag = is_sideways || press.ground != Ground::Scrolling || !is_finger(event);
        press.is_drag |= may_drag && distance(press.start, now) > tolerance(event).slack;
        let picks = press.is_drag || !is_finger(event);
        if picks {
            self.pick(&press, event);
        }
        self.press.set_value(Some(press));
        picks
    }

    /// `None` if this pointer was not pressing.
    pub fn up(self, event: &PointerEvent) -> Option<Release> {
        let press = self.press_of(event)?;
        self.press.set_value(None);
        let has_strayed = distance(press.start, self.canvas.pixel(event)) > FINGER.reach;
        let release = match event.type_() == "pointerup" {
            true if press.is_drag => Release::Drag,
            true if !has_strayed => Release::Click,
            true | false => Release::Cancelled,
        };
        let only_reads = release == Release::Click && matches!(press.ground, Ground::Handle(_));
        if release != Release::Cancelled && !only_reads {
            self.pick(&press, event);
        }
        self.lab.document.end_drag();
        Some(release)
    }

    fn press_of(self, event: &PointerEvent) -> Option<Press> {
        let press = self.press.get_value();
        press.filter(|press| press.pointer == event.pointer_id())
    }

    fn pick(self, press: &Press, event: &PointerEvent) {
        let start = press.start;
        let now = self.canvas.pixel(event);
        let (start, now) = match press.ground {
            Ground::Handle(at) => (at, (at.0 + now.0 - start.0, at.1 + now.1 - start.1)),
            Ground::Scrolling | Ground::Still => (start, now),
        };
        self.canvas.pick(&press.drawing, start, now);
    }
}
