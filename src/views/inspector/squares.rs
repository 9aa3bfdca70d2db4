//! R² = 1 − SSE / SST, with both sums as squares on the plot.

use super::examples;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::use_sample_data;
use crate::analysis::Study;
use crate::plot::{Axis, Chart, Ink, Mark, Scale, opacity, width};
use crate::regression::Span;
use crate::regression::vector::{dot, mean};
use crate::text::number::{r_squared, short};
use crate::views::at_hand;
use crate::views::block::Tone;
use crate::views::charts::squares;
use crate::views::readout::{Readout, Readouts, measured};
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Loss,
    title: "R² as squares",
    subtitle: "Variance explained",
    keywords: "R2 R-squared coefficient of determination SST SSE",
    subject: Subject::MainPlot,
    driver: Driver::MainKnob,
    picture: Picture::MainPlot(examples::few_points),
    needs: &[Need::OneInput, Need::Fit],
    show: |study, out| Box::pin(show(study, out)),
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let scores = study.precision().clean_scores(fit.scores().await);
    if scores.r2.is_none() {
        return Err(use_sample_data(
            "All y are equal, so there are no squares about the mean to compare with.",
        ));
    }
    let points = study.points();
    let ink = Ink::of(study.focus());
    let level = mean(&points.y);
    let deviations: Vec<f64> = points.y.iter().map(|y| y - level).collect();
    out.overlay.under.extend([
        squares(
            study,
            &deviations,
            Ink::Muted,
            "Squared deviations from the mean",
        ),
        squares(study, fit.residuals().await, ink, "Squared residuals"),
        Mark::horizontal(level, Ink::Muted.line(width::LIGHT).dashed(), "Mean of y"),
    ]);

    let sst = dot(&deviations, &deviations);
    let Some(sse) = scores.mse.map(|mse| mse * points.len() as f64) else {
        return Err(use_sample_data("These squares are too large to represent."));
    };
    let mut marks = Vec::new();
    marks.extend(bar(1.0, sst, "About the mean, SST", Ink::Muted));
    marks.extend(bar(0.0, sse, "About the fit, SSE", ink));
    let axis = |high: f64| Axis::new(Span::new(0.0, high), Scale::Bare, "");
    let chart = Chart::new(axis(sst.max(sse)), axis(2.0), marks);
    let sentence = format!(
        "R² = 1 − {} / {} = {}",
        short(sse),
        short(sst),
        r_squared(scores.r2)
    );
    out.hint(if at_hand::has_basis_card(&study.scene) {
        "Change the model. R² is the share of the grey area that the fit gets rid of."
    } else {
        "R² is the share of the grey area that the fit gets rid of."
    });
    let read = |base: f64, sum: f64, title: &str, name: &str| {
        let readout = Readout::new(title).with(name, measured(sum));
        ((sum, base + 0.3), readout)
    };
    let readouts = Readouts::rows(vec![
        read(1.0, sst, "About the mean", "SST"),
        read(0.0, sse, "About the fit", "SSE"),
    ]);
    out.chart("Sums of squares", &sentence, 96.0, chart, readouts);
    out.note(Tone::Neutral, &sentence, "");
    out.aside("For least squares with an intercept, on its own training points, R² lies between 0 and 1. Any other curve can do worse than the mean, and then R² is negative.");
    Ok(())
}

/// A bar under its label, in the unit of height above `base`.
fn bar(base: f64, sum: f64, name: &str, ink: Ink) -> [Mark; 2] {
    [
        Mark::Boxes(
            vec![[(0.0, base + 0.1), (sum, base + 0.5)]],
            ink.fill(opacity::STRONG),
        ),
        Mark::label(
            (0.0, base + 0.5),
            9.0,
            &format!("{name} = {}", short(sum)),
            ink,
        ),
    ]
}
