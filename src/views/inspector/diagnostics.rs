//! The shape of the residuals, each point's leverage, and why noise tends to be Gaussian.

use super::{Shown, needs};
use crate::analysis::Study;
use crate::analysis::noise::{histogram, log_density, normal_scores, sums_of_disturbances};
use crate::data::recipe::Noise;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Scale};
use crate::regression::vector::{extremes, largest_magnitude, mean};
use crate::regression::{Span, deviation};
use crate::scene::keys;
use crate::text::number::{counted, grouped, short};
use crate::views::charts::{
    bars, column_axis, per_point_chart, pick_point, range_of, selection_ring, x_text,
};
use crate::views::report::Report;
use crate::views::slider::Slider;

const SUMS: usize = 20_000;

/// A histogram under the Gaussian with the given mean and standard deviation.
fn against_gaussian(
    values: &[f64],
    span: Span,
    bins: usize,
    (centre, sigma): (f64, f64),
    ink: Ink,
    title: &str,
) -> Chart {
    let heights = histogram(values, span, bins);
    let x = span.grid(101);
    let bell: Vec<f64> = x
        .iter()
        .map(|x| libm::exp(log_density(Noise::Gaussian, sigma, x - centre)))
        .collect();
    let top = 1.15 * largest_magnitude(&heights).max(largest_magnitude(&bell));
    let marks = vec![
        bars(&heights, span, ink.fill(0.55)),
        Mark::line(&x, &bell, Ink::Truth.line(2.0)),
        Mark::label((span.high, top), 0.0, "Gaussian", Ink::Truth),
    ];
    Chart::new(
        Axis::linear(span.padded(0.04), title),
        Axis::new(Span::new(0.0, top), Scale::Bare, ""),
        marks,
    )
}

pub async fn residuals(study: &Study, out: &mut Report) -> Shown {
    needs::points(study, 3)?;
    let fit = needs::fit(study).await?;
    let residuals = fit.residuals().await;
    let ink = Ink::of(study.focus());
    let centre = mean(residuals);
    let sigma = deviation(residuals);
    needs::require(
        sigma > 1e-9 * study.y_scale(),
        "The fit is exact, so there are no residuals to look at.",
        "Use noisy sample data",
        "curve=sine&n=40&noise=0.2&basis=poly&degree=3",
    )?;
    let reach = largest_magnitude(residuals).max(3.0 * sigma) * 1.001;
    let span = Span::new(-reach, reach);
    let bins = (1.5 * (residuals.len() as f64).sqrt()).clamp(7.0, 41.0) as usize | 1;
    out.hint(
        "Raise N, then switch the noise to Laplace or add outliers. Heavy tails bend the ends away from the line.",
    );
    let summary = format!(
        "{} with standard deviation {}; the largest is {} of those from their mean.",
        counted(residuals.len(), "residual"),
        short(sigma),
        short(
            largest_magnitude(&[
                extremes(residuals).0 - centre,
                extremes(residuals).1 - centre
            ]) / sigma
        )
    );
    let mut chart = against_gaussian(residuals, span, bins, (centre, sigma), ink, "Residual");
    chart.marks.extend(
        study
            .selected()
            .map(|point| Mark::vertical(residuals[point], Ink::Mine.line(2.0))),
    );
    out.chart("Residual histogram", &summary, 150.0, chart, None);

    let (points, x): (Vec<usize>, Vec<f64>) = normal_scores(residuals).into_iter().unzip();
    let y = crate::regression::vector::gather(residuals, &points);
    let mut marks = vec![
        Mark::line(
            &[-9.0, 9.0],
            &[centre - 9.0 * sigma, centre + 9.0 * sigma],
            Ink::Truth.line(1.5),
        ),
        Mark::dots(&x, &y, Marker::Disc, ink.line(2.8)),
    ];
    marks.extend(
        points
            .iter()
            .position(|&point| Some(point) == study.selected())
            .map(|i| selection_ring((x[i], y[i]))),
    );
    let chart = Chart::new(
        Axis::linear(range_of(&x, &[]), "Gaussian quantile"),
        Axis::linear(span.padded(0.04), "Q–Q plot: sorted residuals"),
        marks,
    );
    out.chart(
        "Q–Q plot",
        &summary,
        190.0,
        chart,
        pick_point(
            x,
            y,
            points
                .iter()
                .map(|&point| study.sample.training_rows[point])
                .collect(),
        ),
    );
    out.aside("Least squares does not need Gaussian noise. That assumption makes it the most likely fit, and makes the bands exact.");
    Ok(())
}

pub async fn leverage(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let points = study.points();
    let leverages = fit.leverages().await.ok_or_else(|| {
        needs::obstacle(
            "Absolute loss has no leverages.",
            "Use squared loss",
            "loss=squared",
        )
    })?;
    let df: f64 = leverages.iter().sum();
    let several = study.scene.has_several_inputs();
    let numbers: Vec<f64> = (1..=points.len()).map(|number| number as f64).collect();
    let (x, axis) = match several {
        true => (
            &numbers,
            Axis::new(range_of(&numbers, &[]), Scale::Whole, "Point"),
        ),
        false => (
            &points.x,
            column_axis(study, study.scene.data.inputs[0], study.window.x),
        ),
    };
    let (mut chart, pick) = per_point_chart(
        study,
        x,
        axis,
        &leverages,
        "Leverage",
        Ink::of(study.focus()),
    );
    chart.marks.push(Mark::horizontal(
        df / points.len() as f64,
        Ink::Muted.line(1.2).dashed(),
        "mean",
    ));
    let point = study.selected().unwrap_or_else(|| {
        (0..points.len()).fold(0, |best, i| {
            if leverages[i] > leverages[best] {
                i
            } else {
                best
            }
        })
    });
    let place = if several {
        format!("number {}", grouped(point + 1))
    } else {
        format!("at x = {}", x_text(study, points.x[point]))
    };
    let sentence = format!(
        "Raise the point {place} by 1, and its own fitted value rises by {}.",
        short(leverages[point])
    );
    out.hint(
        "Drag a point sideways, away from the rest. Then drag it up: leverage depends on x alone.",
    );
    out.chart("Leverage", &sentence, 200.0, chart, pick);
    out.text(&sentence);
    out.aside(&format!(
        "The leverages add up to the degrees of freedom, {}.",
        short(df)
    ));
    out.overlay.over.push(Mark::dot(
        (points.x[point], points.y[point]),
        Marker::Ring,
        Ink::of(study.focus()).line(13.0),
    ));
    Ok(())
}

pub async fn sums(study: &Study, out: &mut Report) -> Shown {
    let terms = study.scene.disturbances;
    let sums = study.cache.sums.or_make(terms, || {
        std::rc::Rc::new(sums_of_disturbances(terms, SUMS))
    });
    out.hint("Add up 1, then 2, then 12 small disturbances. Each one alone is flat.");
    out.slider(Slider::whole(
        &keys::DISTURBANCES,
        terms,
        keys::DISTURBANCES.range,
    ));
    let shape = ["flat", "a triangle", "close to the Gaussian bell"][terms.min(3) - 1];
    let sentence = format!(
        "The histogram of {} sums of {} is {shape}.",
        grouped(SUMS),
        counted(terms, "disturbance")
    );
    out.chart(
        "Sums of disturbances",
        &sentence,
        200.0,
        against_gaussian(
            &sums,
            Span::new(-3.9, 3.9),
            45,
            (0.0, 1.0),
            Ink::Basis,
            "Sum, in standard deviations",
        ),
        None,
    );
    out.text(&sentence);
    out.aside("This is the central limit theorem. It needs independent disturbances with finite variances, none of which dominates.");
    Ok(())
}
