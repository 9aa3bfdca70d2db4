//! Which point of the main plot is read out.

use crate::plot::Point;
use crate::text::number::significant;
use crate::ui::controls::announcer::{READOUT_SETTLED, announcer};
use crate::ui::controls::figure::FigureCanvas;
use crate::ui::controls::picking::{MOUSE, distance};
use crate::ui::controls::tooltip::{on_dismissal, tooltip};
use crate::ui::store::{Lab, set_if_changed};
use crate::views::{PlottedPoint, shown_cursor, spoken_centre};
use leptos::prelude::*;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Attention {
    /// Whichever point is under the mouse, at this pixel.
    Hovered(Point),
    Tapped(PlottedPoint),
    /// The keyboard's.
    Selected,
}

#[derive(Clone, Copy)]
pub struct PointReader {
    lab: Lab,
    canvas: FigureCanvas,
    attention: RwSignal<Option<Attention>>,
    /// The mouse reads nothing until it has left this pixel.
    quiet_at: StoredValue<Option<Point>>,
}

impl PointReader {
    pub fn new(lab: Lab, canvas: FigureCanvas) -> PointReader {
        let reader = PointReader {
            lab,
            canvas,
            attention: RwSignal::default(),
            quiet_at: StoredValue::default(),
        };
        on_dismissal(canvas, move || match reader.attention.get_untracked() {
            Some(Attention::Hovered(at)) => reader.keep_quiet(at),
            Some(Attention::Tapped(_) | Attention::Selected) | None => reader.read(None),
        });
        reader
    }

    pub fn read(self, attention: Option<Attention>) {
        set_if_changed(self.attention, attention);
    }

    /// `None` if the mouse is off the plot, or on something other than points.
    pub fn hover(self, at: Option<Point>) {
        let quiet_at = self.quiet_at.get_value();
        if at
            .zip(quiet_at)
            .is_some_and(|(at, quiet)| distance(at, quiet) <= MOUSE.reach)
        {
            return;
        }
        self.quiet_at.set_value(None);
        self.read(at.map(Attention::Hovered));
    }

    pub fn keep_quiet(self, at: Point) {
        self.quiet_at.set_value(Some(at));
        self.read(None);
    }

    fn selected(self) -> Option<PlottedPoint> {
        let plot = self.lab.results.main_plot.get()?;
        PlottedPoint::of_row(&plot.study, plot.study.scene.plot.selected?)
    }

    fn point(self) -> Option<PlottedPoint> {
        let results = self.lab.results;
        match self.attention.get()? {
            Attention::Hovered(at) => {
                let frames = self.canvas.tracked_frames();
                let plot = results.main_plot.get()?;
                plot.point_at(&results.overlay.get(), &frames, at, MOUSE.reach)
            }
            Attention::Tapped(point) => Some(point),
            Attention::Selected => self.selected(),
        }
    }

    /// The tooltip, and the same for screen readers. These also hear of a selected point that is
    /// out of sight, and of the cursor.
    pub fn views(self) -> (AnyView, AnyView) {
        let results = self.lab.results;
        let cursor = self.lab.chrome.cursor;
        let point = Memo::new(move |_| self.point());
        let callout = Memo::new(move |_| {
            let point = point.get()?;
            let frames = self.canvas.tracked_frames();
            let plot = results.main_plot.get()?;
            plot.callout(&results.overlay.get(), &frames, point)
        });
        let by_finger = move || matches!(self.attention.get(), Some(Attention::Tapped(_)));
        let by_finger = Memo::new(move |_| by_finger());
        let track = move || {
            point.with(|_| ());
            results.main_plot.track();
            results.overlay.track();
            cursor.track();
        };
        let sentence = move || {
            let plot = results.main_plot.get()?;
            let point = point.get().or(self.selected());
            let readout = point.and_then(|point| plot.readout(&results.overlay.get(), point));
            let on_centre = || spoken_centre(&plot.study, cursor.get()?);
            readout
                .map(|readout| readout.spoken())
                .or_else(on_centre)
                .or_else(|| {
                    let place = shown_cursor(&plot.study, Some(cursor.get()?))?;
                    let (x, y) = plot.study.plane().shown(place);
                    let [x, y] = [x, y].map(|value| significant(value, 4));
                    Some(format!("Cursor at x {x}, y {y}."))
                })
        };
        let sentence = Rc::new(move || sentence().unwrap_or_default());
        (
            tooltip(self.canvas, callout, by_finger.into()),
            announcer(READOUT_SETTLED, Box::new(track), sentence),
        )
    }
}
