//! A figure on the page: a canvas that follows its drawing, its size and the theme.

use crate::plot::{Frame, LabelMemory, Page, Point};
use crate::ui::platform::canvas::repaint;
use crate::ui::platform::resizing::on_resize;
use crate::ui::store::{Drag, Lab, set_if_changed};
use crate::views::{Drawing, Touch};
use leptos::html::Canvas;
use leptos::prelude::*;

use web_sys::{Element, MouseEvent, PointerEvent};

/// How much larger figures are drawn for a projector.
const PRESENTING_ZOOM: f64 = 1.6;

#[derive(Clone, Copy)]
pub struct FigureCanvas {
    lab: Lab,
    canvas: NodeRef<Canvas>,
    /// In CSS pixels.
    pub size: RwSignal<(f64, f64)>,
    pub drawing: Signal<Drawing>,
}

impl FigureCanvas {
    pub fn new(lab: Lab, drawing: Signal<Drawing>) -> FigureCanvas {
        let figure = FigureCanvas {
            lab,
            canvas: NodeRef::new(),
            size: RwSignal::default(),
            drawing,
        };
        let measure = move || {
            if let Some(canvas) = figure.canvas.get_untracked() {
                let size = (canvas.client_width().into(), canvas.client_height().into());
                set_if_changed(figure.size, size);
            }
        };
        on_resize(figure.canvas, measure);
        let mut labels = LabelMemory::default();
        Effect::new(move |painted: Option<Option<()>>| {
            let canvas = figure.canvas.get()?;
            // The observer's first word comes a frame later.
            if painted.flatten().is_none() {
                measure();
            }
            let page = figure.page();
            let drawing = drawing.get();
            if page.width > 0.0 && page.height > 0.0 {
                repaint(&canvas, &drawing.figure, &page, &mut labels);
            }

            Some(())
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

    /// For a handler.
    pub fn frames(self) -> Vec<Frame> {
        untrack(|| self.tracked_frames())
    }

    /// For a view that follows them.
    pub fn tracked_frames(self) -> Vec<Frame> {
        self.drawing.get().figure.frames(&self.page())
    }

    pub fn is_within(self, element: &Element) -> bool {
        let canvas = self.canvas.get_untracked();
        canvas.is_some_and(|canvas| element.contains(Some(&canvas)))
    }

    /// An event's place on the canvas.
    pub fn pixel(self, event: &MouseEvent) -> Point {
        let corner = self
            .canvas
            .get_untracked()
            .map(|canvas| canvas.get_bounding_client_rect())
            .map_or((0.0, 0.0), |place| (place.left(), place.top()));
        let (x, y) = client_pixel(event);
        (x - corner.0, y - corner.1)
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

    /// The picture alone, which takes no input.
    pub fn view(self) -> AnyView {
        let drawing = self.drawing;
        let text = move |text: fn(&Drawing) -> String| Signal::derive(move || drawing.with(text));
        view! {
            <canvas
                node_ref=self.canvas
                role="img"
                data-figure=move || drawing.with(|drawing| drawing.leads).then_some("")
                aria-label=text(|drawing| {
                    format!("{}. {}", drawing.figure.name, drawing.figure.summary)
                })
                style=text(|drawing| {
                    if drawing.height > 0.0 {
                        format!("--height:{}px", drawing.height)
                    } else {
                        String::new()
                    }
                })
            ></canvas>
        }
        .into_any()
    }
}

/// An event's place in the window. The bindings' own getters round to whole pixels.
pub fn client_pixel(event: &MouseEvent) -> Point {
    let exact = |name: &str| {
        js_sys::Reflect::get(event, &name.into())
            .ok()
            .and_then(|value| value.as_f64())
            .unwrap_or(0.0)
    };
    (exact("clientX"), exact("clientY"))
}
