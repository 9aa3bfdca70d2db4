//! The student's line as one place in the loss over intercept and slope.

use super::examples;
use super::landscape::{Landscape, offer_centring};
use super::needs::invites_clicks;
use super::straight_lines::{best_line, line_entry, line_mark, show_my_line};
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use crate::analysis::Study;
use crate::analysis::line::{precision_of, residuals_of};
use crate::plot::{Ink, Mark, Marker, Point, opacity, radius, width};
use crate::regression::{Loss, Scores, Span};
use crate::scene::{StraightLine, ViewEdit, settings};
use crate::text::number::{rounded_to, score};
use crate::views::block::{Pick, Style};
use crate::views::readout::{Readouts, measured};
use crate::views::report::Report;
use crate::views::stand_in::{ScoredCurve, line_scores};
use std::sync::Arc;

pub static VIEW: View = View {
    tab: Tab::Loss,
    title: "Loss landscape",
    subtitle: "Contours of the loss",
    keywords: "cost function surface convex bowl objective",
    subject: Subject::HalfStage,
    driver: Driver::Own,
    picture: Picture::LeadingFigure(examples::tilted_line),
    needs: &[Need::OneInput, Need::Points(2), Need::Revealed],
    show: |study, out| Box::pin(show(study, out)),
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    let loss = study.scene.views.line.landscape;
    let mine = show_my_line(study, out);
    let best = best_line(study, loss).await?;
    let paint = Ink::Basis.line(width::REGULAR).faded(opacity::HALF);
    out.overlay
        .under
        .push(line_mark(study, best, paint, "Best line"));
    out.overlay
        .set_rival(ScoredCurve::of_line(study, "Best line", paint.ink, best));

    let landscape = landscape(study, best, mine);
    let mut chart = landscape.chart(study, loss, best).await;
    let paint = Ink::Mine.dot(radius::HANDLE).meaning("My line");
    let dot = Mark::dot(landscape.place(mine), Marker::Knob, paint);
    chart.marks.push(dot);
    let sentence = comparison(study, loss, mine, best);
    out.hint(if invites_clicks(study) {
        "Every place here is a line. Drag the dot, or the line’s handles. Then stack all points at one x."
    } else {
        "Every place here is a line. Drag the dot, or the line’s handles."
    });
    out.choice(&settings::LANDSCAPE, Style::Segments);
    out.chart(
        "Loss contours",
        &sentence,
        260.0,
        chart,
        readouts(study, loss, landscape, mine),
    );
    out.text(&sentence);
    offer_centring(study, out);
    line_entry(study, mine, out);
    out.aside(if study.points().distinct_rows(2) == 1 {
        "All x are equal, so the bowl has become a trough: every line along its floor is equally good."
    } else {
        match loss {
            Loss::Squared => "The loss is a convex bowl. With two or more distinct x it has exactly one lowest point.",
            Loss::Absolute => "Absolute loss is convex too, but made of flat facets, so its lowest point need not be unique.",
        }
    });
    Ok(())
}

/// The axes that the dot was last dragged on, for as long as they show both lines.
fn landscape(study: &Study, best: StraightLine, mine: StraightLine) -> Landscape {
    let mut landscape = Landscape::new(study, false);
    let fitted = landscape.showing(&[best, mine]);
    landscape.axes = study.scene.views.line.held_axes.unwrap_or(fitted.axes);
    if landscape.shows(best) && landscape.shows(mine) {
        landscape
    } else {
        fitted
    }
}

/// Every place reads out the line that a press there would make, and its loss.
fn readouts(study: &Study, loss: Loss, landscape: Landscape, mine: StraightLine) -> Readouts {
    let points = study.points().clone();
    let precision = study.precision();
    let dot = landscape.place(mine);
    let describe = move |place: Point| {
        let (title, line) = match place == dot {
            true => ("My line", mine),
            false => ("The line here", line_near(landscape, place)),
        };
        let scores = Scores::new(&points.y, &residuals_of(line, &points));
        let scores = precision
            .plus(precision_of(line, &points))
            .clean_scores(scores);
        let error = mean_loss(loss, scores).unwrap_or(f64::INFINITY);
        landscape
            .readout(title, line)
            .with(loss_name(loss), measured(error))
    };
    let pick: Pick = Arc::new(move |touch| {
        let line = line_near(landscape, touch.frame.data(touch.now));
        Some(ViewEdit::LineOnLandscape(line, landscape.axes).into())
    });
    Readouts::map(dot, pick, describe)
}

/// A line with round weights, a little inside the map's edges.
fn line_near(landscape: Landscape, (height, slope): Point) -> StraightLine {
    let axes = landscape.axes;
    let inside = |value: f64, axis: Span| axis.padded(-0.02).clamp(value);
    let snap = |value: f64, axis: Span| {
        let rounded = rounded_to(value, axis.length() / 1000.0);
        settings::LINE.range.clamp(rounded)
    };
    let slope = snap(inside(slope, axes.slopes), axes.slopes);
    let mut line = landscape.line_at((inside(height, axes.intercepts), slope));
    line.intercept = snap(line.intercept, axes.intercepts);
    line
}

fn mean_loss(loss: Loss, scores: Scores) -> Option<f64> {
    match loss {
        Loss::Squared => scores.mse,
        Loss::Absolute => scores.mae,
    }
}

fn loss_name(loss: Loss) -> &'static str {
    match loss {
        Loss::Squared => "MSE",
        Loss::Absolute => "MAE",
    }
}

fn comparison(study: &Study, loss: Loss, mine: StraightLine, best: StraightLine) -> String {
    let of = |line: StraightLine| score(mean_loss(loss, line_scores(study, line, study.points())));
    format!(
        "{} {} for your line, {} at the bottom.",
        loss_name(loss),
        of(mine),
        of(best)
    )
}
