//! Bias and variance: fits to many samples, and how their error splits.

use super::needs;
use super::view::{Need, Shown, Tab, View};
use crate::analysis::Study;
use crate::analysis::resample::{Decomposition, SAMPLES, mean_curve};
use crate::plot::{Axis, Chart, Ink, Mark, Paint, Scale, opacity, width};
use crate::regression::Span;
use crate::scene::Knob;
use crate::text::number::score;
use crate::views::block::TextTable;
use crate::views::charts::{knob_axis, pick_value};
use crate::views::control;
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Overfitting,
    title: "Bias and variance over many samples",
    needs: &[Need::OneInput, Need::Points(3), Need::Fit],
    show: |study, out| Box::pin(show(study, out)),
};

/// One part of the mean squared error on new points.
struct ErrorPart {
    name: &'static str,
    /// At each value of the knob's grid.
    curve: Vec<f64>,
    current: f64,
    paint: Paint,
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    let knob = needs::swept_knob(study)?;
    overlay_fits(study, knob, out).await;
    out.hint("Move the model’s slider. A stiff model’s curves agree but miss; a flexible model’s scatter.");

    let value = knob.value(study);
    let values = knob.grid(study);
    let current = study.decompositions(knob, &[value]).await[0];
    let along = study.decompositions(knob, &values).await;
    let x = knob_axis(knob, &values);
    let scale = study.y_scale().powi(2);
    let y = Axis::new(
        Span::new(scale * 1e-4, scale * 100.0),
        Scale::Log,
        "Squared error",
    );
    let ink = Ink::of(study.focus());
    let mut marks = vec![Mark::vertical(
        x.span().clamp(value),
        ink.line(width::MEDIUM),
    )];
    let mut table = TextTable::new("Mean squared error on new points, at this setting", &[]);
    for part in error_parts(study, current, &along) {
        marks.push(Mark::labelled(&values, &part.curve, part.paint, part.name));
        table.row(part.name, &[score(Some(part.current))]).ink = Some(part.paint.ink);
    }
    let summary = format!(
        "The parts of the error as the model grows. At this setting the variance is {}.",
        score(Some(current.variance))
    );
    let chart = Chart::new(x, y, marks);
    out.chart(
        "Bias and variance",
        &summary,
        240.0,
        chart,
        pick_value(knob, &values),
    );
    out.table(table);
    control::sweep(study, out);
    out.aside(&match study.scene.data.recipe() {
        Some(_) => format!("Estimated from {SAMPLES} fresh samples of the true curve, each as large as yours. The bias² line stops where the variance is too large to measure it."),
        None => format!("The true curve is unknown, so only variance can be seen. These are {SAMPLES} bootstrap samples: your points, redrawn with replacement."),
    });
    Ok(())
}

/// Each sample's fit at the current setting, and their mean.
async fn overlay_fits(study: &Study, knob: Knob, out: &mut Report) {
    let x = study.window.x.grid(120);
    let samples = study.resampled(knob, &[knob.value(study)], &x).await;
    let curves: Vec<&[f64]> = samples.iter().map(|sample| sample[0].as_slice()).collect();
    let faint = Ink::of(study.focus())
        .line(width::HAIRLINE)
        .faded(opacity::LIGHT);
    let lines = curves.iter().map(|curve| Mark::line(&x, curve, faint));
    out.overlay.under.extend(lines);
    let paint = Ink::Mine.line(width::BOLD);
    out.overlay
        .over
        .push(Mark::labelled(&x, &mean_curve(&curves), paint, "Mean fit"));
}

/// Without a true curve, only the variance is known.
fn error_parts(study: &Study, current: Decomposition, along: &[Decomposition]) -> Vec<ErrorPart> {
    let variance = ErrorPart {
        name: "Variance",
        curve: along.iter().map(|parts| parts.variance).collect(),
        current: current.variance,
        paint: Ink::of(study.focus()).line(width::MEDIUM),
    };
    let Some(recipe) = study.scene.data.recipe() else {
        return vec![variance];
    };
    let noise = recipe.noise_floor().powi(2);
    let bias = |parts: &Decomposition| parts.bias_squared.unwrap_or(f64::NAN);
    let sum = |parts: &Decomposition| bias(parts) + parts.variance + noise;
    let y_variance = study.y_scale().powi(2);
    // The mean of a few wild fits is itself wild, which would pass for bias.
    let measurable_bias = |parts: &Decomposition| {
        let is_swamped = parts.variance > y_variance && bias(parts) < parts.variance / 4.0;
        if is_swamped { f64::NAN } else { bias(parts) }
    };
    vec![
        ErrorPart {
            name: "Bias²",
            curve: along.iter().map(measurable_bias).collect(),
            current: bias(&current),
            paint: Ink::Mine.line(width::MEDIUM).dashed(),
        },
        variance,
        ErrorPart {
            name: "Noise",
            curve: vec![noise; along.len()],
            current: noise,
            paint: Ink::Truth.line(width::REGULAR).dotted(),
        },
        ErrorPart {
            name: "Sum",
            curve: along.iter().map(sum).collect(),
            current: sum(&current),
            paint: Ink::Unseen.line(width::BOLD),
        },
    ]
}
