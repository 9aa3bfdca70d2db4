//! Each point's leverage: the diagonal of the smoother matrix, or hat matrix.

use super::examples;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::use_squared_loss;
use crate::analysis::Study;
use crate::analysis::precision::Precision;
use crate::plot::{Axis, Ink, Mark, Marker, Scale, radius, width};
use crate::text::number::{grouped, short};
use crate::views::at_hand;
use crate::views::charts::{column_axis, per_point_chart, per_point_readouts, range_of, x_text};
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Noise,
    title: "Leverage",
    subtitle: "Points that pull hardest",
    keywords: "hat matrix influential influence diagnostics",
    subject: Subject::Column,
    driver: Driver::MainKnob,
    picture: Picture::LeadingFigure(examples::noisy_sine),
    needs: &[Need::Fit],
    show: |study, out| Box::pin(show(study, out)),
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let Some(leverages) = fit.leverages().await else {
        return Err(use_squared_loss("Absolute loss has no leverages."));
    };
    let points = study.points();
    let ink = Ink::of(study.focus());
    let df: f64 = leverages.iter().sum();
    let (x, x_axis) = places(study);
    let precision = Precision::of_solution(1.0);
    let readouts = per_point_readouts(study, &x, &leverages, "Leverage", precision);
    let mut chart = per_point_chart(study, &x, x_axis, &leverages, "Leverage", ink);
    let mean = df / points.len() as f64;
    chart.marks.push(Mark::horizontal(
        mean,
        Ink::Muted
            .line(width::THIN)
            .dashed()
            .meaning("Mean leverage"),
        "mean",
    ));

    let point = study.selected().unwrap_or_else(|| argmax(&leverages));
    let place = if study.scene.has_several_inputs() {
        format!("training point {}", grouped(point + 1))
    } else {
        format!("the point at x = {}", x_text(study, points.x[point]))
    };
    let sentence = format!(
        "If {place} rose by 1, its own fitted value would rise by {}.",
        short(precision.clean(leverages[point]))
    );
    out.hint(if at_hand::drags_points(&study.scene) {
        "Drag a point sideways, away from the rest. Then drag it up: leverage does not depend on y."
    } else {
        "Press a dot in the chart to read its leverage, which does not depend on y."
    });
    out.chart("Leverage", &sentence, 200.0, chart, readouts);
    out.text(&sentence);
    out.aside(&format!(
        "The leverages add up to the degrees of freedom, {}.",
        short(df)
    ));
    let at = (points.x[point], points.y[point]);
    let meaning = match study.selected() {
        Some(_) => "Selected point",
        None => "Greatest leverage",
    };
    out.overlay.over.push(Mark::dot(
        at,
        Marker::Ring,
        ink.dot(radius::OUTER_RING).meaning(meaning),
    ));
    Ok(())
}

/// Where each point goes along the chart: at its x or, with several inputs, at its number.
fn places(study: &Study) -> (Vec<f64>, Axis) {
    let points = study.points();
    if study.scene.has_several_inputs() {
        let numbers: Vec<f64> = (1..=points.len()).map(|number| number as f64).collect();
        let axis = Axis::new(range_of(&numbers, &[]), Scale::Whole, "Point");
        (numbers, axis)
    } else {
        let axis = column_axis(study, study.scene.data.inputs[0], study.window.x);
        (points.x.clone(), axis)
    }
}

/// The position of the first of the greatest values.
fn argmax(values: &[f64]) -> usize {
    let greater = |best: usize, next: usize| {
        if values[next] > values[best] {
            next
        } else {
            best
        }
    };
    (0..values.len()).fold(0, greater)
}
