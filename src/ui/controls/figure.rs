//! A figure on the page: a canvas that follows its drawing, its size and the theme.

use crate::plot::{Frame, LabelMemory, Page, Point};
use crate::ui::platform::canvas::repaint;
use crate::ui::store::{Drag, Lab, set_if_changed};
use crate::views::{Drawing, Touch};
use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{MouseEvent, PointerEvent, ResizeObserver};

/// How much larger figures are drawn for a projector.
const PRESENTING_ZOOM: f64 = 1.6;

#[derive(Clone, Copy)]
pub struct FigureCanvas {
    lab: Lab,
    canvas: NodeRef<Canvas>,
    size: RwSignal<(f64, f64)>,
    drawing: Signal<Drawing>,
    /// Where the pointer went down, and what a drag from there does.
    pressed: StoredValue<Option<(Point, Drawing)>>,
}

impl FigureCanvas {
    pub fn new(lab: Lab, drawing: Signal<Drawing>) -> FigureCanvas {
        let figure = FigureCanvas {
            lab,
            canvas: NodeRef::new(),
            size: RwSignal::default(),
            drawing,
            pressed: StoredValue::default(),
        };
        let watcher = StoredValue::new_local(None::<(ResizeObserver, Closure<dyn FnMut()>)>);
        let mut labels = LabelMemory::default();
        Effect::new(move |_| {
            let canvas = figure.canvas.get()?;
            if watcher.with_value(Option::is_none) {
                let observed = canvas.clone();
                let measure = move || {
                    set_if_changed(
                        figure.size,
                        (
                            observed.client_width().into(),
                            observed.client_height().into(),
                        ),
                    )
                };
                measure();
                let callback = Closure::<dyn FnMut()>::new(measure);
                let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
                observer.observe(&canvas);
                watcher.set_value(Some((observer, callback)));
            }
            let page = figure.page();
            let drawing = drawing.get();
            if page.width > 0.0 && page.height > 0.0 {
                repaint(&canvas, &drawing.figure, &page, &mut labels);
            }

            Some(())
        });
        on_cleanup(move || {
            watcher.with_value(|watcher| {
                watcher
                    .iter()
                    .for_each(|(observer, _)| observer.disconnect())
            })
        });
        figure
    }

    fn page(self) -> Page {
        let (width, height) = self.size.get();
        let lab = self.lab;
        let zoom = if lab.chrome.presenting.get() {
            (width / 300.0).clamp(1.25, PRESENTING_ZOOM)
        } else {
            1.0
        };
        Page {
            width,
            height,
            density: window().device_pixel_ratio().min(3.0),
            zoom,
            dark: lab.chrome.dark.get(),
        }
    }

    pub fn frames(self) -> Vec<Frame> {
        untrack(|| self.drawing.get().figure.frames(&self.page()))
    }

    /// An event's place on the canvas.
    pub fn pixel(self, event: &MouseEvent) -> Point {
        let corner = self
            .canvas
            .get_untracked()
            .map(|canvas| canvas.get_bounding_client_rect())
            .map_or((0.0, 0.0), |place| (place.left(), place.top()));
        // The bindings' own getters round to whole pixels.
        let exact = |name: &str| {
            js_sys::Reflect::get(event, &name.into())
                .ok()
                .and_then(|value| value.as_f64())
                .unwrap_or(0.0)
        };
        (exact("clientX") - corner.0, exact("clientY") - corner.1)
    }

    pub fn capture(self, event: &PointerEvent) {
        self.canvas
            .get_untracked()
            .map(|canvas| canvas.set_pointer_capture(event.pointer_id()));
    }

    /// Applies a drawing's pick for a drag from `start` to `now`.
    pub fn pick(self, drawing: &Drawing, start: Point, now: Point) -> Option<()> {
        let frame = *untrack(|| drawing.figure.frames(&self.page())).first()?;
        let action = drawing.pick.as_ref()?(&Touch { frame, start, now })?;
        self.lab.drag(Drag::Figure, action);
        Some(())
    }

    fn follow(self, event: &PointerEvent) {
        self.pressed
            .get_value()
            .and_then(|(start, drawing)| self.pick(&drawing, start, self.pixel(event)));
    }

    pub fn view(self) -> AnyView {
        let FigureCanvas {
            drawing,
            pressed,
            lab,
            ..
        } = self;
        let press = move |event: PointerEvent| {
            let drawing = drawing.get_untracked();
            if drawing.pick.is_some() && event.button() == 0 {
                self.capture(&event);
                pressed.set_value(Some((self.pixel(&event), drawing)));
                // A finger may be starting to scroll, so it picks only once it moves or lifts.
                if event.pointer_type() != "touch" {
                    self.follow(&event);
                }
            }
        };
        let release = move |event: PointerEvent| {
            if event.type_() == "pointerup" {
                self.follow(&event);
            }
            if pressed.write_value().take().is_some() {
                lab.document.end_drag();
            }
        };
        let sideways = move |event: PointerEvent| {
            if event.pointer_type() != "touch"
                || event.movement_x().abs() > event.movement_y().abs()
            {
                self.follow(&event);
            }
        };
        let text = move |text: fn(&Drawing) -> String| Signal::derive(move || drawing.with(text));
        view! {
            <canvas
                node_ref=self.canvas
                role="img"
                data-figure=move || drawing.with(|drawing| drawing.leads).then_some("")
                aria-label=text(|drawing| {
                    format!("{}. {}", drawing.figure.name, drawing.figure.summary)
                })
                class=text(|drawing| if drawing.pick.is_some() { "pickable" } else { "" }.into())
                style=text(|drawing| {
                    if drawing.height > 0.0 {
                        format!("--height:{}px", drawing.height)
                    } else {
                        String::new()
                    }
                })
                on:pointerdown=press
                on:pointermove=sideways
                on:pointerup=release
                on:pointercancel=release
            ></canvas>
        }
        .into_any()
    }
}
