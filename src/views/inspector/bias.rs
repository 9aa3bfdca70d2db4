//! Bias and variance: fits to many samples, and how their error splits.

use super::errors::{knob_choice, swept_knob};
use super::{Shown, needs};
use crate::analysis::Study;
use crate::analysis::resample::{SAMPLES, mean_curve};
use crate::plot::{Axis, Chart, Ink, Mark, Scale};
use crate::regression::Span;
use crate::text::number::score;
use crate::views::block::Table;
use crate::views::charts::{knob_axis, pick_value};
use crate::views::report::Report;

pub async fn bias(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    needs::points(study, 3)?;
    needs::fit(study).await?;
    let knob = swept_knob(study)?;
    let ink = Ink::of(study.focus());
    let value = knob.value(study);
    let at = study.window.x.grid(120);
    let recipe = study.scene.data.generator();

    let samples = study.resampled(knob, &[value], &at).await;
    let curves: Vec<&[f64]> = samples.iter().map(|sample| sample[0].as_slice()).collect();
    out.overlay.under.extend(
        curves
            .iter()
            .map(|curve| Mark::line(&at, curve, ink.fill(0.16))),
    );
    out.overlay.over.push(Mark::labelled(
        &at,
        &mean_curve(&curves),
        Ink::Mine.line(2.4),
        "Mean fit",
    ));
    out.hint("Move the model’s slider. A stiff model’s curves agree but miss; a flexible model’s scatter.");

    let now = study.splits(knob, &[value]).await[0];
    let values = knob.grid(study);
    let splits = study.splits(knob, &values).await;
    let noise = recipe.map(|recipe| recipe.noise_floor().powi(2));
    let x = knob_axis(knob, &values);
    let scale = study.y_scale().powi(2);
    let mut marks = vec![Mark::vertical(x.span().clamp(value), ink.line(2.0))];
    let variance: Vec<f64> = splits.iter().map(|split| split.variance).collect();
    let mut table = Table::new("Mean squared error on new points, at this setting", &[]);
    let mut add = |name: &str, curve: &[f64], current: f64, paint: crate::plot::Paint| {
        marks.push(Mark::labelled(&values, curve, paint, name));
        table.row(name, &[score(Some(current))]).ink = Some(paint.ink);
    };
    if let Some((noise, bias_now)) = noise.zip(now.bias_squared) {
        let bias: Vec<f64> = splits
            .iter()
            .map(|split| split.bias_squared.unwrap_or(f64::NAN))
            .collect();
        let total: Vec<f64> = bias
            .iter()
            .zip(&variance)
            .map(|(bias, variance)| bias + variance + noise)
            .collect();
        // The mean of a few wild fits is itself wild, which would pass for bias.
        let measurable = |(&bias, &variance): (&f64, &f64)| {
            if variance > scale && bias < variance / 4.0 {
                f64::NAN
            } else {
                bias
            }
        };
        add(
            "Bias²",
            &bias
                .iter()
                .zip(&variance)
                .map(measurable)
                .collect::<Vec<_>>(),
            bias_now,
            Ink::Mine.line(2.0).dashed(),
        );
        add("Variance", &variance, now.variance, ink.line(2.0));
        add(
            "Noise",
            &vec![noise; values.len()],
            noise,
            Ink::Truth.line(1.8).dotted(),
        );
        add(
            "Sum",
            &total,
            bias_now + now.variance + noise,
            Ink::Unseen.line(2.8),
        );
    } else {
        add("Variance", &variance, now.variance, ink.line(2.0));
    }
    let chart = Chart::new(
        x,
        Axis::new(
            Span::new(scale * 1e-4, scale * 100.0),
            Scale::Log,
            "Squared error",
        ),
        marks,
    );
    let summary = format!(
        "The parts of the error as the model grows. At this setting the variance is {}.",
        score(Some(now.variance))
    );
    out.chart(
        "Bias and variance",
        &summary,
        240.0,
        chart,
        pick_value(knob, &values),
    );
    out.table(table);
    knob_choice(study, knob, out);
    out.aside(&match recipe {
        Some(_) => format!("Estimated from {SAMPLES} fresh samples of the true curve, each as large as yours. The bias² line stops where the variance is too large to measure it."),
        None => format!("The true curve is unknown, so only variance can be seen. These are {SAMPLES} bootstrap samples: your points, redrawn with replacement."),
    });
    Ok(())
}
