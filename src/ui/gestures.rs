//! Mouse, pen and touch on the main plot.

use super::browser::after;
use super::figure::Surface;
use super::lab::{Lab, put};
use crate::data::edits::Row;
use crate::plot::{Frame, Point};
use crate::scene::{Action, Pen, Window};
use crate::views::Handle;
use leptos::prelude::*;
use web_sys::{PointerEvent, WheelEvent};

/// How near a press must be to grab something, and how far it may stray and still be a click:
/// in pixels, for a mouse and for a finger.
const REACH: [f64; 2] = [11.0, 22.0];
const SLACK: [f64; 2] = [3.0, 8.0];

#[derive(Clone, Copy)]
enum Target {
    Nothing,
    /// With the place where it was.
    Point(Row, Point),
    Handle(Handle),
    Pen(Pen),
}

#[derive(Clone, Copy)]
struct Finger {
    id: i32,
    start: Point,
    now: Point,
}

/// A press, from its first pointer going down to its last one lifting.
#[derive(Clone)]
struct Press {
    fingers: Vec<Finger>,
    target: Target,
    /// As they were when it began.
    frame: Frame,
    window: Window,
    moved: bool,
}

#[derive(Clone, Copy)]
pub struct Gestures {
    lab: Lab,
    surface: Surface,
    press: StoredValue<Option<Press>>,
    wheel_turns: StoredValue<u32>,
    /// The class that gives the mouse pointer its shape.
    pub hover: RwSignal<&'static str>,
}

fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

fn is_finger(event: &PointerEvent) -> usize {
    usize::from(event.pointer_type() == "touch")
}

impl Gestures {
    pub fn new(lab: Lab, surface: Surface) -> Gestures {
        Gestures {
            lab,
            surface,
            press: StoredValue::default(),
            wheel_turns: StoredValue::default(),
            hover: RwSignal::new(""),
        }
    }

    /// The main chart's frame and window, unless there are several inputs.
    fn plane(self) -> Option<(Frame, Window)> {
        let study = self.lab.stage.get_untracked()?.study.clone();
        Some((*self.surface.frames().first()?, study.window))
            .filter(|_| !study.scene.has_several_inputs())
    }

    fn target(self, frame: &Frame, at: Point, reach: f64) -> Option<Target> {
        let stage = self.lab.stage.get_untracked()?;
        let sample = &stage.study.sample;
        if let Some(pen) = stage.study.scene.pen() {
            return Some(Target::Pen(pen));
        }
        let handles = stage.handles(&self.lab.overlay.get_untracked());
        if let Some(handle) = handles
            .into_iter()
            .find(|handle| distance(frame.pixel(handle.at), at) < reach + 4.0)
        {
            return Some(Target::Handle(handle));
        }
        let groups = [
            (
                stage.shows_points(),
                &sample.training,
                &sample.training_rows,
            ),
            (stage.shows_test_points(), &sample.test, &sample.test_rows),
        ];
        let nearest = groups
            .into_iter()
            .filter(|group| group.0)
            .filter_map(|(_, points, rows)| {
                let (i, gap) = frame.nearest(&points.x[..rows.len()], &points.y, at)?;
                (gap < reach).then(|| (gap, Target::Point(rows[i], (points.x[i], points.y[i]))))
            });
        nearest
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, target)| target)
    }

    pub fn down(self, event: PointerEvent) {
        let Some((frame, window)) = self.plane().filter(|_| event.button() == 0) else {
            return;
        };
        let at = self.surface.pixel(&event);
        let finger = Finger {
            id: event.pointer_id(),
            start: at,
            now: at,
        };
        self.surface.capture(&event);
        put(self.lab.cursor, None);
        let press = match self.press.get_value().filter(|_| !event.is_primary()) {
            // A second finger turns whatever was going on into a pinch.
            Some(Press { fingers, .. }) => {
                let first = Finger {
                    start: fingers[0].now,
                    ..fingers[0]
                };
                Press {
                    fingers: vec![first, finger],
                    target: Target::Nothing,
                    frame,
                    window,
                    moved: true,
                }
            }
            None => {
                self.lab.end_gesture();
                let reach = REACH[is_finger(&event)];
                let target = self
                    .target(&frame, at, reach)
                    .filter(|_| frame.holds(at, reach))
                    .unwrap_or(Target::Nothing);
                Press {
                    fingers: vec![finger],
                    target,
                    frame,
                    window,
                    moved: false,
                }
            }
        };
        self.press.set_value(Some(press));
    }

    pub fn moved(self, event: PointerEvent) {
        let lab = self.lab;
        let at = self.surface.pixel(&event);
        let Some(mut press) = self.press.get_value() else {
            return self.hovered(at);
        };
        let Some(finger) = press
            .fingers
            .iter_mut()
            .find(|finger| finger.id == event.pointer_id())
        else {
            return;
        };
        let start = finger.start;
        let last = if press.moved {
            finger.now
        } else {
            finger.start
        };
        finger.now = at;
        press.moved |= distance(start, at) > SLACK[is_finger(&event)];
        let Press { frame, window, .. } = press;
        // What is dragged keeps its distance from the pointer, so it does not jump when grabbed.
        let carried = |from: Point| {
            window.snapped(frame.data((
                frame.pixel(from).0 + at.0 - start.0,
                frame.pixel(from).1 + at.1 - start.1,
            )))
        };
        let viewed = |from: Point, to: Point, factor: f64| {
            let from = frame.data(from);
            let to = frame.data(to);
            window
                .moved(to, factor, (from.0 - to.0, from.1 - to.1))
                .map(Action::View)
        };
        let action = match (press.target, &press.fingers[..]) {
            _ if !press.moved => None,
            (_, [a, b]) => {
                let middle = |a: Point, b: Point| ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0);
                viewed(
                    middle(a.start, b.start),
                    middle(a.now, b.now),
                    distance(a.start, b.start).max(10.0) / distance(a.now, b.now).max(10.0),
                )
            }
            (Target::Point(row, from), _) => {
                Some(Action::Move(row, carried(from).0, carried(from).1))
            }
            (Target::Handle(handle), _) => Some(handle.dragged_to(carried(handle.at))),
            (Target::Pen(pen), _) => Some(Action::Stroke(
                pen,
                window.snapped(frame.data(last)),
                window.snapped(frame.data(at)),
            )),
            // One finger on empty plot scrolls the page, as it does anywhere else.
            (Target::Nothing, _) if is_finger(&event) == 1 => {
                leptos::prelude::window()
                    .scroll_by_with_x_and_y(0.0, -f64::from(event.movement_y()));
                None
            }
            (Target::Nothing, _) => viewed(start, at, 1.0).filter(|_| !lab.now().locked),
        };
        self.press.set_value(Some(press));
        action.inspect(|action| lab.drag("plot", action));
    }

    fn hovered(self, at: Point) {
        let Some((frame, _)) = self.plane() else {
            return put(self.hover, "");
        };
        let shape = match self.target(&frame, at, REACH[0]) {
            _ if !frame.holds(at, REACH[0]) => "",
            Some(Target::Point(..) | Target::Handle(_)) => "grab",
            _ => "aim",
        };
        put(self.hover, shape);
    }

    pub fn up(self, event: PointerEvent) {
        let Some(press) = self.press.write_value().take() else {
            return;
        };
        let lab = self.lab;
        let at = press.fingers[0].start;
        lab.end_gesture();
        if press.moved || event.type_() != "pointerup" {
            return;
        }
        let (x, y) = press.window.snapped(press.frame.data(at));
        match press.target {
            Target::Point(row, _) => {
                lab.act(&Action::Select(Some(row).filter(|&row| {
                    lab.now().selected != Some(row) || is_finger(&event) == 0
                })))
            }
            Target::Pen(pen) => lab.act(&Action::Stroke(pen, (x, y), (x, y))),
            Target::Nothing
                if press.frame.holds(at, 0.0)
                    && lab
                        .stage
                        .get_untracked()
                        .is_some_and(|stage| stage.shows_points()) =>
            {
                lab.act(&Action::Add(x, y))
            }
            _ => self.select_in_strip(at),
        }
    }

    /// A press on the residual strip selects the point nearest in x.
    fn select_in_strip(self, at: Point) {
        let sample = self.lab.study.get_untracked().sample.clone();
        let frames = self.surface.frames();
        let Some(strip) = frames.get(1).filter(|strip| strip.holds(at, 0.0)) else {
            return;
        };
        let nearest = strip.nearest(
            &sample.training.x,
            &vec![strip.data(at).1; sample.training.len()],
            at,
        );
        self.lab.act(&Action::Select(
            nearest
                .filter(|&(_, gap)| gap < REACH[1])
                .map(|(i, _)| sample.training_rows[i]),
        ));
    }

    /// Where the page itself scrolls, zooming takes Ctrl, which a touchpad's pinch also sends.
    pub fn wheel(self, event: WheelEvent) {
        let framed = window()
            .top()
            .ok()
            .flatten()
            .is_none_or(|top| top != window());
        let scrolls = framed
            || document()
                .document_element()
                .is_some_and(|page| page.scroll_height() > page.client_height());
        let Some((frame, shown)) = self.plane().filter(|_| event.ctrl_key() || !scrolls) else {
            return;
        };
        event.prevent_default();
        // The plot may be a frame behind the scene.
        let window = self.lab.study.get_untracked().window;
        let at = frame.data(self.surface.pixel(&event));
        let fixed = (
            window.x.at(shown.x.fraction(at.0).clamp(0.0, 1.0)),
            window.y.at(shown.y.fraction(at.1).clamp(0.0, 1.0)),
        );
        let pixels = event.delta_y()
            * if event.delta_mode() == 0 { 1.0 } else { 30.0 }
            * if event.ctrl_key() { 4.0 } else { 1.0 };
        window
            .moved(
                fixed,
                libm::exp(pixels.clamp(-150.0, 150.0) / 600.0),
                (0.0, 0.0),
            )
            .inspect(|window| self.lab.drag("wheel", &Action::View(*window)));
        let turn = self.wheel_turns.get_value() + 1;
        self.wheel_turns.set_value(turn);
        after(400.0, move || {
            if self.wheel_turns.get_value() == turn && self.press.with_value(Option::is_none) {
                self.lab.end_gesture();
            }
        });
    }
}
