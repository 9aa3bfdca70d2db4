//! A figure of an inspector view: a canvas that reads out its values to a pointer or the keyboard.

use super::announcer::{READOUT_SETTLED, announcer};
use super::figure::FigureCanvas;
use super::picking::{Ground, MOUSE, Picker, Release, distance, is_finger};
use super::tooltip::{on_dismissal, placed, tooltip};
use super::widgets::{classes, live, nothing};
use crate::plot::{Frame, Point};
use crate::ui::platform::browser::source;
use crate::ui::platform::keyboard::{arrow, has_modifier, is_keyboard_focus};
use crate::ui::store::{Drag, Lab, set_if_changed};
use crate::views::{Callout, Drawing, Readouts, Spot, Stride};
use leptos::prelude::*;
use std::rc::Rc;
use web_sys::{FocusEvent, KeyboardEvent, PointerEvent};

#[derive(Clone, Copy)]
struct ChartReader {
    lab: Lab,
    canvas: FigureCanvas,
    picker: Picker,
    spot: RwSignal<Option<Spot>>,
    by_finger: RwSignal<bool>,
}

pub fn chart(lab: Lab, drawing: Signal<Drawing>) -> AnyView {
    let canvas = FigureCanvas::new(lab, drawing);
    let reader = ChartReader {
        lab,
        canvas,
        picker: Picker::new(lab, canvas),
        spot: RwSignal::default(),
        by_finger: RwSignal::default(),
    };
    on_dismissal(canvas, move || reader.read(None));
    let callout = Memo::new(move |_| reader.callout());
    let spoken = move || {
        callout
            .get()
            .map_or(String::new(), |at| at.readout.spoken())
    };
    // The browser decides whether a finger scrolls by the element that it comes down on.
    let grip = live(move || {
        reader
            .handle()
            .map_or_else(nothing, |at| placed("grip", at))
    });
    let label = move || {
        let drawing = drawing.get();
        let keys = drawing.readouts.as_ref().map_or("", Readouts::keys);
        format!("{}. {keys}", drawing.figure.name)
    };
    let class = move || classes("chart", &[("pickable", drawing.get().pick.is_some())]);
    view! {
        <div
            class=Signal::derive(class)
            role="application"
            tabindex="0"
            aria-label=Signal::derive(label)
            on:pointerdown=move |event| reader.down(&event)
            on:pointermove=move |event| reader.moved(&event)
            on:pointerup=move |event| reader.up(&event)
            on:pointercancel=move |event| reader.up(&event)
            on:pointerleave=move |event| reader.left(&event)
            on:keydown=move |event| reader.key_down(&event)
            on:keyup=move |_| lab.document.end_drag()
            on:focus=move |event| reader.focused(&event)
            on:blur=move |_| reader.read(None)
        >
            {canvas.view()}
            {grip}
            {tooltip(canvas, callout, reader.by_finger.into())}
            {announcer(READOUT_SETTLED, Box::new(move || callout.track()), Rc::new(spoken))}
        </div>
    }
    .into_any()
}

impl ChartReader {
    /// A chart that is being removed still gets a `blur`, when its signals are gone.
    fn read(self, spot: Option<Spot>) {
        if !self.spot.is_disposed() {
            set_if_changed(self.spot, spot);
        }
    }

    fn readouts(self) -> Option<(Readouts, Frame)> {
        let readouts = self.canvas.drawing.get().readouts?;
        Some((readouts, *self.canvas.tracked_frames().first()?))
    }

    fn callout(self) -> Option<Callout> {
        let spot = self.spot.get()?;
        let (readouts, frame) = self.readouts()?;
        readouts.callout(&frame, spot)
    }

    /// In pixels.
    fn handle(self) -> Option<Point> {
        let at = self.canvas.drawing.get().readouts?.handle()?;
        Some(self.canvas.tracked_frames().first()?.pixel(at))
    }

    /// A press that moves a handle reads the handle.
    fn read_pointer(self, event: &PointerEvent, is_press: bool) {
        let at = self.canvas.pixel(event);
        let spot = untrack(|| {
            let (readouts, frame) = self.readouts()?;
            match self.handle() {
                Some(handle) if is_press || distance(handle, at) < MOUSE.reach => {
                    Some(Spot::Handle)
                }
                _ if is_press || frame.holds(at, MOUSE.reach) => readouts.spot_at(&frame, at),
                _ => None,
            }
        });
        set_if_changed(self.by_finger, is_finger(event));
        self.read(spot);
    }

    fn down(self, event: &PointerEvent) {
        let is_on_grip = is_finger(event) && source(event, ".grip").is_some();
        let handle = untrack(|| self.handle()).filter(|_| is_on_grip);
        let ground = handle.map_or(Ground::Scrolling, Ground::Handle);
        self.picker.down(event, ground);
    }

    fn moved(self, event: &PointerEvent) {
        let is_drag = self.picker.moved(event);
        if is_drag || !is_finger(event) {
            self.read_pointer(event, is_drag);
        }
    }

    fn up(self, event: &PointerEvent) {
        match self.picker.up(event) {
            Some(Release::Click | Release::Drag) => self.read_pointer(event, true),
            Some(Release::Cancelled) => self.read(None),
            None => {}
        }
    }

    /// A finger leaves whenever it lifts, and its readout stays.
    fn left(self, event: &PointerEvent) {
        if !is_finger(event) {
            self.read(None);
        }
    }

    fn focused(self, event: &FocusEvent) {
        if is_keyboard_focus(event) {
            set_if_changed(self.by_finger, false);
            self.read(untrack(|| self.readouts()?.0.first_spot()));
        }
    }

    fn key_down(self, event: &KeyboardEvent) {
        if !has_modifier(event) && untrack(|| self.handle_key(event)).is_some() {
            set_if_changed(self.by_finger, false);
            event.prevent_default();
            event.stop_propagation();
        }
    }

    /// `None` if the key means nothing here.
    fn handle_key(self, event: &KeyboardEvent) -> Option<()> {
        let (readouts, frame) = self.readouts()?;
        let spot = self.spot.get().or(readouts.first_spot())?;
        let key = event.key();
        let stride = match event.shift_key() {
            true => Stride::Long,
            false => Stride::Short,
        };
        let next = match (key.as_str(), arrow(&key)) {
            (_, Some(direction)) if readouts.handle().is_some() => {
                let action = readouts.nudge(frame, direction, stride)?;
                self.lab.drag(Drag::Keys, action);
                Spot::Handle
            }
            (_, Some((right, up))) => readouts.step(spot, right + up > 0.0, stride)?,
            ("Home" | "End", _) => readouts.step(spot, key == "End", Stride::ToEnd)?,
            ("Enter" | " ", _) => {
                self.lab.act(readouts.choice(spot)?);
                spot
            }
            _ => return None,
        };
        self.read(Some(next));
        Some(())
    }
}
