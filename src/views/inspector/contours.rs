//! The student's line as one place in the loss over intercept and slope.

use super::examples;
use super::landscape::{Landscape, offer_centring};
use super::needs::invites_clicks;
use super::straight_lines::{best_line, line_entry, line_mark, show_my_line};
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use crate::analysis::Study;
use crate::plot::{Ink, Mark, Marker, opacity, radius, width};
use crate::regression::{Loss, Span};
use crate::scene::{StraightLine, ViewEdit, settings};
use crate::text::number::{rounded_to, score};
use crate::views::block::{Pick, Style};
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
        Some(pick_line(landscape)),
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

fn pick_line(landscape: Landscape) -> Pick {
    let axes = landscape.axes;
    let inside = |value: f64, axis: Span| axis.padded(-0.02).clamp(value);
    let snap = |value: f64, axis: Span| {
        let rounded = rounded_to(value, axis.length() / 1000.0);
        settings::LINE.range.clamp(rounded)
    };
    Arc::new(move |touch| {
        let (height, slope) = touch.frame.data(touch.now);
        let slope = snap(inside(slope, axes.slopes), axes.slopes);
        let mut line = landscape.line_at((inside(height, axes.intercepts), slope));
        line.intercept = snap(line.intercept, axes.intercepts);
        Some(ViewEdit::LineOnLandscape(line, axes).into())
    })
}

fn comparison(study: &Study, loss: Loss, mine: StraightLine, best: StraightLine) -> String {
    let points = study.points();
    let mean_loss = |line: StraightLine| {
        let scores = line_scores(study, line, points);
        score(match loss {
            Loss::Squared => scores.mse,
            Loss::Absolute => scores.mae,
        })
    };
    let name = match loss {
        Loss::Squared => "MSE",
        Loss::Absolute => "MAE",
    };
    format!(
        "{name} {} for your line, {} at the bottom.",
        mean_loss(mine),
        mean_loss(best)
    )
}
