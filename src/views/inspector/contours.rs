//! The student's line as one place in the loss over intercept and slope.

use super::landscape::landscape;
use super::straight_lines::{best_line, line_entry, line_mark, show_my_line};
use super::view::{Need, Shown, Tab, View};
use crate::analysis::Study;
use crate::analysis::line::residuals_of;
use crate::plot::{Ink, Mark, Marker, opacity, radius, width};
use crate::regression::{Loss, Scores, Span};
use crate::scene::{StraightLine, ViewEdit, settings};
use crate::text::number::{rounded_to, score};
use crate::views::block::{Pick, Style};
use crate::views::report::Report;
use std::sync::Arc;

pub static VIEW: View = View {
    tab: Tab::Loss,
    title: "The loss as a landscape",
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

    let mut chart = landscape(study, loss, best, None).await;
    let intercepts = chart.x.span();
    let slopes = chart.y.span();
    let at = (intercepts.clamp(mine.intercept), slopes.clamp(mine.slope));
    chart
        .marks
        .push(Mark::dot(at, Marker::Knob, Ink::Mine.dot(radius::HANDLE)));
    let sentence = comparison(study, loss, mine, best);
    out.hint("Every place here is a line. Drag the dot, or the line’s handles. Then stack all points at one x.");
    out.choice(&settings::LANDSCAPE, Style::Segments);
    out.chart(
        "Loss contours",
        &sentence,
        260.0,
        chart,
        Some(pick_line(intercepts, slopes)),
    );
    out.text(&sentence);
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

fn pick_line(intercepts: Span, slopes: Span) -> Pick {
    let snap = |value: f64, axis: Span| {
        let on_axis = rounded_to(axis.clamp(value), axis.length() / 1000.0);
        settings::LINE.range.clamp(on_axis)
    };
    Arc::new(move |touch| {
        let (intercept, slope) = touch.frame.data(touch.now);
        let line = StraightLine {
            intercept: snap(intercept, intercepts),
            slope: snap(slope, slopes),
        };
        Some(ViewEdit::Line(Some(line)).into())
    })
}

fn comparison(study: &Study, loss: Loss, mine: StraightLine, best: StraightLine) -> String {
    let points = study.points();
    let mean_loss = |line: StraightLine| {
        let scores = Scores::new(&points.y, &residuals_of(line, points));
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
