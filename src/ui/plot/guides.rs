//! What lies over the main plot for a while: the line that names its keys, and the playhead.

use crate::regression::Span;
use crate::ui::controls::figure::FigureCanvas;
use crate::ui::controls::tooltip::rule;
use crate::ui::controls::widgets::{group, live, nothing, text};
use crate::ui::store::Lab;
use crate::views::{held_point, plot_keys, shown_cursor};
use leptos::prelude::*;

/// The keys move to the foot of the plot while the keyboard's place is this many pixels from the top.
const NEAR_THE_TOP: f64 = 36.0;

/// Inside the axes, so that it neither moves them nor covers their names.
pub fn key_line(lab: Lab, canvas: FigureCanvas) -> AnyView {
    let line = move || {
        let cursor = lab.chrome.cursor.get()?;
        let study = lab.results.main_plot.get()?.study.clone();
        let frame = *canvas.tracked_frames().first()?;
        let held = held_point(&study).map(|(_, at)| at);
        let place = held.or(shown_cursor(&study, Some(cursor)));
        let is_high = place.is_some_and(|at| frame.pixel(at).1 < frame.down.low + NEAR_THE_TOP);
        let key = |(key, effect)| group("", vec![text("plot-key", key), text("", effect)]);
        let keys: Vec<AnyView> = plot_keys(&study).into_iter().map(key).collect();
        let style = format!(
            "left:{}px;top:{}px;width:{}px;height:{}px",
            frame.across.low,
            frame.down.low,
            frame.across.length(),
            frame.down.length()
        );
        let class = if is_high {
            "plot-keys low"
        } else {
            "plot-keys"
        };
        let line = view! {
            <div class=class style=style aria-hidden="true">
                {group("", keys)}
            </div>
        };
        Some(line.into_any())
    };
    live(move || line().unwrap_or_else(nothing))
}

/// Across the plot and its strip.
pub fn playhead(lab: Lab, canvas: FigureCanvas) -> AnyView {
    let line = move || {
        let x = lab.chrome.playhead.get()?;
        let frames = canvas.tracked_frames();
        let first = frames.first()?;
        let down = Span::new(first.down.low, frames.last()?.down.high);
        Some(rule("playhead", first.pixel((x, 0.0)).0, down))
    };
    live(move || line().unwrap_or_else(nothing))
}
