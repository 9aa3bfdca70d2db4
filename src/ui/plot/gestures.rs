//! Mouse, pen and touch on the main plot.

use super::reading::{Attention, PointReader};
use crate::data::roles::Role;
use crate::data::rows::RowId;
use crate::data::sample::RolePoints;
use crate::plot::{Frame, Point};
use crate::scene::{Action, DataEdit, Look, Pen, Plane};
use crate::ui::controls::figure::{FigureCanvas, client_pixel};
use crate::ui::controls::picking::{
    FINGER, Ground, MOUSE, Picker, Release, distance, is_finger, tolerance,
};
use crate::ui::store::{Drag, Lab, set_if_changed};
use crate::views::{Handle, PlottedPoint};
use leptos::prelude::*;
use strum::VariantArray;
use web_sys::{PointerEvent, WheelEvent};

#[derive(Clone, Copy)]
enum Target {
    Nothing,
    /// With the place where it was.
    Point(RowId, Point),
    Handle(Handle),
    Pen(Pen),
}

#[derive(Clone, Copy)]
struct Finger {
    id: i32,
    start: Point,
    now: Point,
    /// In the window, which a scroll does not move.
    client_y: f64,
}

/// A press, from its first pointer going down to its last one lifting.
#[derive(Clone)]
struct Press {
    fingers: Vec<Finger>,
    target: Target,
    /// As they were when it began.
    frame: Frame,
    plane: Plane,
    moved: bool,
}

#[derive(Clone, Copy)]
pub struct Gestures {
    lab: Lab,
    canvas: FigureCanvas,
    reader: PointReader,
    press: StoredValue<Option<Press>>,
    /// Takes the presses when there are several inputs.
    picker: Picker,
    /// The class that gives the mouse pointer its shape.
    pub hover: RwSignal<&'static str>,
}

impl Gestures {
    pub fn new(lab: Lab, canvas: FigureCanvas, reader: PointReader) -> Gestures {
        Gestures {
            lab,
            canvas,
            reader,
            press: StoredValue::default(),
            picker: Picker::new(lab, canvas),
            hover: RwSignal::new(""),
        }
    }

    /// The main chart's frame and axes, unless there are several inputs.
    fn plane(self) -> Option<(Frame, Plane)> {
        let study = self.lab.results.main_plot.get_untracked()?.study.clone();
        Some((*self.canvas.frames().first()?, study.plane()))
            .filter(|_| !study.scene.is_projected())
    }

    fn target(self, frame: &Frame, at: Point, reach: f64) -> Option<Target> {
        let plot = self.lab.results.main_plot.get_untracked()?;
        let sample = &plot.study.sample;
        if let Some(pen) = plot.study.pen() {
            return Some(Target::Pen(pen));
        }
        let handles = plot.handles(&self.lab.results.overlay.get_untracked());
        let gaps = handles
            .into_iter()
            .map(|handle| (distance(frame.pixel(handle.at), at), handle));
        let near = gaps.filter(|&(gap, _)| gap < reach + 4.0);
        let handle = near.min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, handle)) = handle.filter(|(_, handle)| !handle.gives_way()) {
            return Some(Target::Handle(handle));
        }
        let shown = Role::VARIANTS.iter().filter(|&&role| plot.shows(role));
        let parts = shown.flat_map(|&role| [sample.of(role), sample.excluded(role)]);
        let nearest = parts.filter_map(|RolePoints { points, rows }| {
            let (i, gap) = frame.nearest(&points.x[..rows.len()], &points.y, at)?;
            (gap < reach).then(|| (gap, Target::Point(rows[i], (points.x[i], points.y[i]))))
        });
        nearest
            .chain(handle.map(|(gap, handle)| (gap, Target::Handle(handle))))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, target)| target)
    }

    fn point_at(self, at: Point, reach: f64) -> Option<PlottedPoint> {
        let results = self.lab.results;
        let plot = results.main_plot.get_untracked()?;
        plot.point_at(
            &results.overlay.get_untracked(),
            &self.canvas.frames(),
            at,
            reach,
        )
    }

    pub fn down(self, event: &PointerEvent) {
        if event.button() != 0 {
            return;
        }
        set_if_changed(self.lab.chrome.cursor, None);
        self.reader.read(None);
        let Some((frame, plane)) = self.plane() else {
            return self.picker.down(event, Ground::Still);
        };
        let at = self.canvas.pixel(event);
        let finger = Finger {
            id: event.pointer_id(),
            start: at,
            now: at,
            client_y: client_pixel(event).1,
        };
        self.canvas.capture(event);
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
                    plane,
                    moved: true,
                }
            }
            None => {
                self.lab.document.end_drag();
                let reach = tolerance(event).reach;
                let target = self
                    .target(&frame, at, reach)
                    .filter(|_| frame.holds(at, reach))
                    .unwrap_or(Target::Nothing);
                Press {
                    fingers: vec![finger],
                    target,
                    frame,
                    plane,
                    moved: false,
                }
            }
        };
        self.press.set_value(Some(press));
    }

    pub fn moved(self, event: &PointerEvent) {
        let lab = self.lab;
        let at = self.canvas.pixel(event);
        let Some(mut press) = self.press.get_value() else {
            if self.picker.is_pressed() {
                self.picker.moved(event);
            } else if !is_finger(event) {
                self.hovered(at);
            }
            return;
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
        let client_y = client_pixel(event).1;
        let rise = std::mem::replace(&mut finger.client_y, client_y) - client_y;
        press.moved |= distance(start, at) > tolerance(event).slack;
        let Press { frame, plane, .. } = press;
        // What is dragged keeps its distance from the pointer, so it does not jump when grabbed.
        let carried = |from: Point| {
            plane.snapped(frame.data((
                frame.pixel(from).0 + at.0 - start.0,
                frame.pixel(from).1 + at.1 - start.1,
            )))
        };
        let viewed = |from: Point, to: Point, factor: f64| {
            let from = frame.data(from);
            let to = frame.data(to);
            plane
                .window
                .moved(to, factor, (from.0 - to.0, from.1 - to.1))
                .map(|window| Action::from(Look::Window(Some(window))))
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
            (Target::Point(row, from), _) => Some(DataEdit::Move(row, carried(from)).into()),
            (Target::Handle(handle), _) => {
                Some(handle.dragged_to(&lab.study_now(), carried(handle.at)))
            }
            (Target::Pen(pen), _) => Some(pen.stroke(
                plane.snapped(frame.data(last)),
                plane.snapped(frame.data(at)),
            )),
            // One finger on empty plot scrolls the page, as it does anywhere else.
            (Target::Nothing, _) if is_finger(event) => {
                leptos::prelude::window().scroll_by_with_x_and_y(0.0, rise);
                None
            }
            (Target::Nothing, _) => viewed(start, at, 1.0).filter(|_| !lab.scene_now().locked),
        };
        self.press.set_value(Some(press));
        if let Some(action) = action {
            lab.drag(Drag::Plot, action);
        }
    }

    fn hovered(self, at: Point) {
        let Some((frame, _)) = self.plane() else {
            self.reader.hover(Some(at));
            return set_if_changed(self.hover, "pickable");
        };
        let target = self.target(&frame, at, MOUSE.reach);
        let is_busy = matches!(target, Some(Target::Handle(_) | Target::Pen(_)));
        self.reader.hover(Some(at).filter(|_| !is_busy));
        let shape = match target {
            _ if !frame.holds(at, MOUSE.reach) => "",
            Some(Target::Point(..) | Target::Handle(_)) => "grab",
            Some(Target::Pen(_)) => "aim",
            _ if self.lab.document.workspace_now().adds_by_click() => "aim",
            _ => "",
        };
        set_if_changed(self.hover, shape);
    }

    /// A finger leaves whenever it lifts, and its readout stays.
    pub fn left(self, event: &PointerEvent) {
        if !is_finger(event) {
            self.reader.hover(None);
        }
    }

    pub fn up(self, event: &PointerEvent) {
        if self.picker.up(event) == Some(Release::Click) {
            let at = self.canvas.pixel(event);
            let point = self.point_at(at, FINGER.reach);
            // The figure's own pick knows only the training points.
            if let Some(point) = point.filter(|point| point.is_excluded) {
                self.lab.act(Look::Select(point.row(&self.lab.study_now())));
            }
            return self.read(event, point);
        }
        let Some(press) = self.press.write_value().take() else {
            return;
        };
        self.lab.document.end_drag();
        if !press.moved && event.type_() == "pointerup" {
            self.clicked(&press, event);
        }
    }

    fn clicked(self, press: &Press, event: &PointerEvent) {
        let lab = self.lab;
        let at = press.fingers[0].start;
        let place = press.plane.snapped(press.frame.data(at));
        let shows_points = || {
            let plot = lab.results.main_plot.get_untracked();
            plot.is_some_and(|plot| plot.shows(Role::Training))
        };
        let target = match press.target {
            Target::Handle(handle) if handle.gives_way() => Target::Nothing,
            target => target,
        };
        match target {
            Target::Point(row, _) => {
                // A finger has no Escape key, so a second tap lets go.
                let lets_go = is_finger(event) && lab.scene_now().plot.selected == Some(row);
                let chosen = (!lets_go).then_some(row);
                lab.act(Look::Select(chosen));
                let point = chosen.and_then(|row| PlottedPoint::of_row(&lab.study_now(), row));
                self.read(event, point);
            }
            Target::Pen(pen) => lab.act(pen.stroke(place, place)),
            Target::Nothing if press.frame.holds(at, 0.0) && shows_points() => {
                // Fresh points cannot be grabbed, and may be many, so only a tap right on one reads it.
                let fresh = self.point_at(at, MOUSE.reach).filter(|_| is_finger(event));
                if fresh.is_none() && lab.document.workspace_now().adds_by_click() {
                    self.reader.keep_quiet(at);
                    lab.act(DataEdit::Add(place));
                } else {
                    lab.act(Look::Select(None));
                    self.read(event, fresh);
                }
            }
            Target::Nothing | Target::Handle(_) => self.select_in_strip(event, at),
        }
    }

    /// After a click or a tap on `point`.
    fn read(self, event: &PointerEvent, point: Option<PlottedPoint>) {
        if is_finger(event) {
            self.reader.read(point.map(Attention::Tapped));
        } else {
            self.hovered(self.canvas.pixel(event));
        }
    }

    /// A press on the residual strip selects the dot there, or else the point nearest in x.
    fn select_in_strip(self, event: &PointerEvent, at: Point) {
        let study = self.lab.study_now();
        let frames = self.canvas.frames();
        let Some(strip) = frames.get(1).filter(|strip| strip.holds(at, 0.0)) else {
            return;
        };
        let nearest_in_x = || {
            let x = study.points().input(0);
            let (position, gap) = strip.nearest(x, &vec![strip.data(at).1; x.len()], at)?;
            (gap < FINGER.reach).then_some(PlottedPoint {
                role: Role::Training,
                position,
                is_excluded: false,
                in_strip: true,
            })
        };
        let dot = self.point_at(at, tolerance(event).reach);
        let point = dot.or_else(nearest_in_x);
        self.lab
            .act(Look::Select(point.and_then(|point| point.row(&study))));
        self.read(event, point);
    }

    /// Where the page itself scrolls, zooming takes Ctrl, which a touchpad's pinch also sends.
    pub fn wheel(self, event: &WheelEvent) {
        let framed = window()
            .top()
            .ok()
            .flatten()
            .is_none_or(|top| top != window());
        let scrolls = framed
            || document()
                .document_element()
                .is_some_and(|page| page.scroll_height() > page.client_height());
        let Some((frame, drawn)) = self.plane().filter(|_| event.ctrl_key() || !scrolls) else {
            return;
        };
        event.prevent_default();
        // The plot may be a frame behind the scene.
        let window = self.lab.study_now().plane().window;
        let shown = drawn.window;
        let at = frame.data(self.canvas.pixel(event));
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
            .inspect(|&window| self.lab.act(Look::Window(Some(window))));
    }
}
