//! Each point's leverage: the diagonal of the smoother matrix, or hat matrix. Beside it is its
//! Cook's distance, and the fit without it.

use super::examples;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::not_linear_in_y;
use super::without_point;
use crate::analysis::Study;
use crate::analysis::influence::cooks_distances;
use crate::analysis::precision::Precision;
use crate::analysis::summary::NoSummary;
use crate::plot::{Axis, Ink, Mark, Marker, Scale, radius, width};
use crate::text::number::{grouped, short};
use crate::views::at_hand;
use crate::views::charts::{
    column_axis, per_point_chart, per_point_readouts, per_point_readouts_with, range_of, x_text,
};
use crate::views::point_labels::row_name;
use crate::views::readout::measured;
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Algebra,
    title: "Leverage",
    subtitle: "Cook’s distance, and points that pull",
    keywords: "hat matrix influential influence diagnostics Cook’s cooks distance deletion",
    subject: Subject::Column,
    driver: Driver::MainKnob,
    picture: Picture::LeadingFigure(examples::noisy_sine),
    needs: &[Need::Fit],
    show: |study, out| Box::pin(show(study, out)),
};

const CHART_HEIGHT: f64 = 150.0;

async fn show(study: &Study, out: &mut Report) -> Shown {
    needs::linear_in_weights(study)?;
    let fit = needs::fit(study).await?;
    let Some(leverages) = fit.leverages().await else {
        return Err(not_linear_in_y(
            study,
            "Absolute loss has no leverages.",
            "The lasso is not linear in y, so it has no leverages that depend on x alone.",
        ));
    };
    let points = study.points();
    let ink = Ink::of(study.focus());
    let df: f64 = leverages.iter().sum();
    let (x, x_axis) = places(study);
    let precision = Precision::of_solution(1.0);
    let readouts = per_point_readouts(study, &x, &leverages, "Leverage", precision);
    let mut chart = per_point_chart(study, &x, x_axis.clone(), &leverages, "Leverage", ink);
    let mean = df / points.len() as f64;
    chart.marks.push(Mark::horizontal(
        mean,
        Ink::Muted
            .line(width::THIN)
            .dashed()
            .meaning("Mean leverage"),
        "mean",
    ));

    let distances = cooks_distances(&fit, &leverages, study.precision()).await;
    let (point, meaning) = match (study.selected(), &distances) {
        (Some(point), _) => (point, "Selected point"),
        (None, Ok(distances)) if !distances.contains(&None) => {
            let distances = Vec::from_iter(distances.iter().flatten().copied());
            (argmax(&distances), "Greatest Cook’s distance")
        }
        (None, _) => (argmax(&leverages), "Greatest leverage"),
    };
    let row = study.sample.training.rows[point];
    let place = if let Some(name) =
        row_name(&study.scene.data, row).filter(|_| study.scene.data.label.is_some())
    {
        format!("“{name}”")
    } else if study.scene.has_several_inputs() {
        let number = study.scene.data.row_number(row);
        format!("the point in row {}", grouped(number.unwrap_or(point + 1)))
    } else {
        format!("the point at x = {}", x_text(study, points.x[point]))
    };
    let sentence = format!(
        "If the y of {place} rose by 1, its own fitted value would rise by {}.",
        short(precision.clean(leverages[point]))
    );
    out.hint(if at_hand::drags_points(&study.scene) {
        "Drag a point sideways, away from the rest. Then drag it up: leverage does not depend on y."
    } else {
        "Press a dot in the chart to read its leverage, which does not depend on y."
    });
    out.chart("Leverage", &sentence, CHART_HEIGHT, chart, readouts);
    match &distances {
        Ok(distances) => {
            let distance = distance_sentence(distances[point]);
            let summary =
                format!("How far the fit moves without each point. For {place}: {distance}");
            distance_chart(study, &x, x_axis, distances, &summary, out);
            out.text(&format!("{sentence} {distance}"));
        }
        Err(reason) => {
            out.text(&sentence);
            out.aside(why_no_distances(*reason));
        }
    }
    without_point::show(study, &fit, point, out).await;
    out.aside(&format!(
        "The leverages add up to the degrees of freedom, {}.",
        short(df)
    ));
    if distances.is_ok() {
        out.aside("Cook’s distance measures how far the whole fit moves without a point. It grows with both the leverage and the residual. Above 1 is a common reason to check a point, and no reason to delete it.");
    }
    let at = (points.x[point], points.y[point]);
    out.overlay.over.push(Mark::dot(
        at,
        Marker::Ring,
        ink.dot(radius::OUTER_RING).meaning(meaning),
    ));
    Ok(())
}

fn distance_sentence(distance: Option<f64>) -> String {
    match distance {
        Some(distance) => format!("Its Cook’s distance is {}.", short(distance)),
        None => "Its Cook’s distance is undefined, since its leverage is 1 or too near it.".into(),
    }
}

fn why_no_distances(reason: NoSummary) -> &'static str {
    match reason {
        NoSummary::NotOrdinaryLeastSquares => {
            "Cook’s distance needs least squares on a basis, without a penalty."
        }
        NoSummary::NoFreedom => "Cook’s distance needs more points than weights.",
        NoSummary::Singular | NoSummary::IllConditioned | NoSummary::OutOfRange => {
            "Cook’s distance needs a unique and well-conditioned fit."
        }
        NoSummary::ExactFit => {
            "This fit is exact, so there is no noise to measure Cook’s distance by."
        }
    }
}

/// A point with no distance is a dashed line through the chart, and reads out as undefined.
fn distance_chart(
    study: &Study,
    x: &[f64],
    x_axis: Axis,
    distances: &[Option<f64>],
    summary: &str,
    out: &mut Report,
) {
    const NAME: &str = "Cook’s distance";
    let heights = Vec::from_iter(distances.iter().map(|distance| distance.unwrap_or(0.0)));
    let readouts = per_point_readouts_with(study, x, &heights, NAME, {
        let distances = distances.to_vec();
        move |point| distances[point].map_or("undefined".into(), measured)
    });
    let drawn = Vec::from_iter(
        distances
            .iter()
            .map(|distance| distance.unwrap_or(f64::NAN)),
    );
    let mut chart = per_point_chart(study, x, x_axis, &drawn, NAME, Ink::Basis);
    let undefined = Ink::Basis.line(width::THIN).dashed().meaning("Undefined");
    let gaps = x
        .iter()
        .zip(distances)
        .filter(|(_, distance)| distance.is_none());
    chart
        .marks
        .extend(gaps.map(|(&x, _)| Mark::vertical(x, undefined)));
    out.chart(NAME, summary, CHART_HEIGHT, chart, readouts);
}

/// Where each point goes along the chart: at its x or, with several inputs, at its number.
fn places(study: &Study) -> (Vec<f64>, Axis) {
    let points = study.points();
    if study.scene.is_projected() {
        let numbers: Vec<f64> = (1..=points.len()).map(|number| number as f64).collect();
        let axis = Axis::new(range_of(&numbers, &[]), Scale::Whole, "Point");
        (numbers, axis)
    } else {
        let axis = column_axis(study, study.scene.data.inputs[0], study.window.x);
        (points.input(0).to_vec(), axis)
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
