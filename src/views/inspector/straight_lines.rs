//! The student's own straight line and the best one, on the main plot.

use super::ways_out::use_sample_data;
use crate::analysis::Study;
use crate::analysis::line::heights;
use crate::plot::{Ink, Mark, Marker, Paint, radius, width};
use crate::regression::basis::Units;
use crate::regression::vector::mean;
use crate::regression::{BasisModel, Loss, Model, Span};
use crate::scene::{StraightLine, Window};
use crate::text::number::{rounded, rounded_to};
use crate::views::charts::x_is_date;
use crate::views::input::Entry;
use crate::views::messages;
use crate::views::overlay::{Grip, Handle};
use crate::views::report::{Obstacle, Report};
use crate::views::stand_in::StandIn;

/// A number of no more significant digits than this is taken to have been typed.
const TYPED_DIGITS: usize = 10;

pub async fn best_line(study: &Study, loss: Loss) -> Result<StraightLine, Obstacle> {
    let model = Model::Basis(BasisModel {
        loss,
        ..BasisModel::LINE
    });
    // This fit ignores the model's settings, so only other data can help it.
    let fitted = study.fit_with(model).await;
    let fit = fitted.map_err(|error| use_sample_data(&messages::fit_error(error)))?;
    let weights = fit
        .basis()
        .map_or(vec![0.0; 2], |basis| basis.weights(Units::Raw));
    Ok(StraightLine {
        intercept: weights[0],
        slope: weights[1],
    })
}

pub fn line_mark(study: &Study, line: StraightLine, paint: Paint, label: &str) -> Mark {
    let ends = [study.window.x.low, study.window.x.high];
    Mark::labelled(&ends, &heights(line, &ends), paint, label)
}

/// Puts the student's line on the plot in place of the models, with its two handles.
pub fn show_my_line(study: &Study, out: &mut Report) -> StraightLine {
    let points = study.points();
    let line = study.scene.views.line.mine.unwrap_or_else(|| StraightLine {
        intercept: rounded_to(mean(&points.y), study.window.y.length() / 1e4),
        slope: 0.0,
    });
    let span = between_handles(line, study.window);
    let x = [span.low, span.high];
    let y = heights(line, &x);
    out.overlay.over.extend([
        line_mark(study, line, Ink::Mine.line(width::BOLD), "My line"),
        Mark::dots(
            &x,
            &y,
            Marker::Knob,
            Ink::Mine.dot(radius::HANDLE).meaning("My line"),
        ),
    ]);
    let left = (x[0], y[0]);
    let right = (x[1], y[1]);
    out.overlay.handles.extend([
        Handle {
            at: left,
            grip: Grip::Line(right),
        },
        Handle {
            at: right,
            grip: Grip::Line(left),
        },
    ]);
    out.overlay.stand_in = Some(StandIn::of_line(study, "My line", Ink::Mine, line));
    line
}

/// The x of the two handles. They stay inside the plot, however steep the line is.
fn between_handles(line: StraightLine, window: Window) -> Span {
    let usual = window.x.padded(-0.12);
    let inside = window.y.padded(-0.03);
    let at_bottom = (inside.low - line.intercept) / line.slope;
    let at_top = (inside.high - line.intercept) / line.slope;
    let visible = Span::new(
        usual.low.max(at_bottom.min(at_top)),
        usual.high.min(at_bottom.max(at_top)),
    );
    if visible.length() > 0.0 {
        visible
    } else {
        usual
    }
}

pub fn line_entry(study: &Study, line: StraightLine, out: &mut Report) {
    let resolution = (study.window.y.length() / 1e3).min(1.0);
    let is_typed = rounded(line.intercept, TYPED_DIGITS) == line.intercept;
    let intercept = if is_typed {
        line.intercept
    } else {
        rounded_to(line.intercept, resolution)
    };
    out.entry(Entry::line(StraightLine { intercept, ..line }));
    if x_is_date(study) {
        out.aside("The slope is per day, and the intercept is the line’s height on 1970-01-01.");
    }
}
