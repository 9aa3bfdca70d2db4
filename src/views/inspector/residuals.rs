//! The shape of the residuals: a histogram, and a normal Q–Q plot.

use super::examples;
use super::histogram::{Gaussian, against_gaussian};
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::{USE_CUBIC, load_generated, obstacle};
use crate::analysis::Study;
use crate::analysis::noise::normal_scores;
use crate::analysis::precision::Precision;
use crate::data::recipe::Recipe;
use crate::data::roles::Role;
use crate::data::rows::RowId;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, radius, width};
use crate::regression::vector::{extremes, gather, largest_magnitude, mean};
use crate::regression::{Span, deviation};
use crate::scene::Look;
use crate::text::number::{counted, short};
use crate::views::at_hand;
use crate::views::charts::{path_through, range_of, selection_ring};
use crate::views::readout::{Readout, Readouts, measured, point_title};
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Noise,
    title: "Q–Q plot",
    subtitle: "Are the residuals Gaussian?",
    keywords: "quantile normality histogram diagnostics heavy tails",
    subject: Subject::Column,
    driver: Driver::MainKnob,
    picture: Picture::LeadingFigure(examples::even_points),
    needs: &[Need::Points(3), Need::Fit],
    show: |study, out| Box::pin(show(study, out)),
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let residuals = fit.residuals().await;
    let gaussian = Gaussian {
        mean: mean(residuals),
        sigma: deviation(residuals),
    };
    let precision = study.precision();
    if precision.hides(gaussian.sigma) {
        return Err(obstacle(
            if precision.hides(gaussian.mean) {
                "The fit is exact, so there are no residuals to look at."
            } else {
                "The residuals are all equal, so they have no shape to look at."
            },
            "Use noisy sample data",
            load_generated(Recipe {
                count: 40,
                ..Recipe::DEFAULT
            })
            .and(USE_CUBIC),
        ));
    }
    out.hint(if at_hand::has_generator(&study.scene) {
        "In the data menu, raise N, then switch the noise’s shape or add outliers. Heavy tails bend the ends away from the line."
    } else {
        "Gaussian residuals lie near the line of the Q–Q plot. Heavy tails bend the ends away from it."
    });
    let (lowest, highest) = extremes(residuals);
    let furthest = (gaussian.mean - lowest).max(highest - gaussian.mean);
    let summary = format!(
        "{} with standard deviation {}; the largest is {} of those from their mean.",
        counted(residuals.len(), "residual"),
        short(gaussian.sigma),
        short(furthest / gaussian.sigma)
    );
    let reach = largest_magnitude(residuals).max(3.0 * gaussian.sigma) * 1.001;
    let span = Span::new(-reach, reach);
    let bins = bin_count(residuals.len());
    let (mut chart, readouts) = against_gaussian(
        residuals,
        span,
        bins,
        gaussian,
        Ink::of(study.focus()),
        "Residual",
    );
    if let Some(point) = study.selected() {
        chart.marks.push(Mark::vertical(
            residuals[point],
            Ink::Mine.line(width::MEDIUM).meaning("Selected point"),
        ));
    }
    let (quantiles, of_quantiles) = quantile_plot(study, residuals, gaussian, span);
    out.chart("Q–Q plot", &summary, 230.0, quantiles, of_quantiles);
    out.chart("Residual histogram", &summary, 150.0, chart, readouts);
    out.aside("Least squares does not need Gaussian noise. That assumption makes it the most likely fit and, if the model is right, makes its bands exact.");
    Ok(())
}

/// The square-root rule, made odd so that one bin is centred on zero.
fn bin_count(values: usize) -> usize {
    (1.5 * (values as f64).sqrt()).clamp(7.0, 41.0) as usize | 1
}

fn quantile_plot(
    study: &Study,
    residuals: &[f64],
    gaussian: Gaussian,
    span: Span,
) -> (Chart, Readouts) {
    let (points, quantiles): (Vec<usize>, Vec<f64>) = normal_scores(residuals).into_iter().unzip();
    let sorted = gather(residuals, &points);
    let ends = [-9.0, 9.0];
    let if_gaussian = ends.map(|quantile| gaussian.mean + quantile * gaussian.sigma);
    let mut marks = vec![
        Mark::line(
            &ends,
            &if_gaussian,
            Ink::Truth.line(width::LIGHT).meaning("Gaussian"),
        ),
        Mark::dots(
            &quantiles,
            &sorted,
            Marker::Disc,
            Ink::of(study.focus())
                .dot(radius::SMALL)
                .meaning("Residuals"),
        ),
    ];
    let selected = study.selected();
    let selected = points.iter().position(|&point| Some(point) == selected);
    if let Some(dot) = selected {
        marks.push(selection_ring((quantiles[dot], sorted[dot])));
    }
    let chart = Chart::new(
        Axis::linear(range_of(&quantiles, &[]), "Gaussian quantile"),
        Axis::linear(span.padded(0.04), "Q–Q plot: sorted residuals"),
        marks,
    );
    let rows: Vec<RowId> = points
        .iter()
        .map(|&point| study.sample.training.rows[point])
        .collect();
    let describe = {
        let data = study.scene.data.clone();
        let precision = study.precision();
        let rows = rows.clone();
        let dots = path_through(&quantiles, &sorted);
        move |dot: usize| {
            let (quantile, residual) = dots[dot];
            let quantile = Precision::of_solution(1.0).clean(quantile);
            Readout::new(&point_title(&data, Some(rows[dot]), Role::Training))
                .with("Gaussian quantile", measured(quantile))
                .with("Residual", measured(precision.clean(residual)))
        }
    };
    let select = move |dot: usize| Look::Select(Some(rows[dot])).into();
    let readouts = Readouts::dots(&quantiles, &sorted, describe).choosing(selected, select);
    (chart, readouts)
}
