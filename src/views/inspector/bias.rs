//! Bias and variance: fits to many samples, and how their error splits.

use super::examples;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use crate::analysis::Study;
use crate::analysis::family::Family;
use crate::analysis::resample::{Decomposition, Measured, SAMPLES, Unmeasured, mean_curve};
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Paint, Scale, opacity, radius, width};
use crate::regression::Span;
use crate::regression::vector::extremes;
use crate::scene::{Knob, settings};
use crate::text::number::{score, short};
use crate::views::block::TextTable;
use crate::views::centres::sweep_notice;
use crate::views::charts::{PRESENT_SETTING, knob_axis, knob_readouts};
use crate::views::control;
use crate::views::readout::{Readouts, measured};
use crate::views::report::Report;
use crate::views::staircase::{outline, traced};
use std::rc::Rc;

pub static VIEW: View = View {
    tab: Tab::Overfitting,
    title: "Bias and variance",
    subtitle: "Fits to many samples",
    keywords: "trade-off decomposition irreducible noise bootstrap",
    subject: Subject::HalfStage,
    driver: Driver::SweptKnob,
    picture: Picture::MainPlot(examples::flexible_fit),
    needs: &[Need::OneInput, Need::Points(3), Need::Fit],
    show: |study, out| Box::pin(show(study, out)),
};

const CHART_HEIGHT: f64 = 340.0;
/// Past this many points, fits that only illustrate an exact result are fewer.
const MANY_POINTS: usize = 2_000;
const FEW_SAMPLES: usize = 8;

/// One part of the mean squared error on new points.
struct ErrorPart {
    name: &'static str,
    /// At each value of the knob's grid.
    curve: Vec<Measured>,
    current: Measured,
    paint: Paint,
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    let knob = needs::swept_knob(study)?;
    let is_swept = !study.model().is_nonlinear();
    let values = if is_swept {
        knob.grid(study)
    } else {
        Vec::new()
    };
    let present = knob.keeping_centres(study);
    let current = study.decompositions(present, &[present.value(study)]).await[0];
    overlay_fits(study, present, out).await;
    let along = match is_swept {
        true => study.decompositions(knob, &values).await,
        false => Vec::new(),
    };
    let parts = error_parts(study, current, &along);

    if is_swept {
        out.hint("Press the chart to try a setting. Stiff fits agree but may all miss; flexible ones scatter.");
        let summary = match current.variance {
            Ok(variance) => format!(
                "The parts of the error at each setting. At this one the variance is {}.",
                score(Some(variance))
            ),
            Err(_) => "The parts of the error at each setting.".into(),
        };
        out.chart(
            "Bias and variance",
            &summary,
            CHART_HEIGHT,
            chart(study, knob, &values, &parts),
            readouts(study, knob, &values, &parts),
        );
    } else {
        out.hint("A nonlinear formula has no setting to vary. Type another, and compare.");
    }
    let mut table = TextTable::new("Mean squared error on new points, at this setting", &[]);
    for part in &parts {
        table.row(part.name, &[score(part.current.ok())]).ink = Some(part.paint.ink);
    }
    out.table(table);
    explain_gaps(&parts, out);
    sweep_notice(study, knob, out);
    control::sweep(study, out);
    out.toggle(&settings::NEW_X);
    out.aside(&method(study, knob));
    Ok(())
}

fn chart(study: &Study, knob: Knob, values: &[f64], parts: &[ErrorPart]) -> Chart {
    let value = knob.value(study);
    // A penalty of 0 has no place on a logarithmic axis, and stands at its low end.
    let x = if value > 0.0 {
        knob_axis(knob, &[values, &[value]].concat())
    } else {
        knob_axis(knob, values)
    };
    let here = x.span().clamp(value);
    let y = error_axis(study, parts);
    let mut marks = wild_ranges(values, &parts[parts.len() - 1], y.span());
    marks.push(Mark::vertical(here, Paint::GUIDE.meaning(PRESENT_SETTING)));
    for part in parts {
        // A line breaks at NaN.
        let height = |error: &Measured| error.unwrap_or(f64::NAN);
        let heights: Vec<f64> = part.curve.iter().map(height).collect();
        marks.push(Mark::labelled(values, &heights, part.paint, part.name));
        if let Some(error) = part.current.ok().filter(|&error| y.span().contains(error)) {
            let paint = part.paint.ink.dot(radius::MEDIUM);
            marks.push(Mark::dot((here, error), Marker::Disc, paint));
        }
    }
    Chart::new(x, y, marks)
}

fn readouts(study: &Study, knob: Knob, values: &[f64], parts: &[ErrorPart]) -> Readouts {
    knob_readouts(study, knob, values, &|at| {
        let error = |part: &ErrorPart| part.curve[at].map_or("not measured".into(), measured);
        let named = |part: &ErrorPart| (part.name.into(), error(part));
        parts.iter().map(named).collect()
    })
}

/// Shades the settings where the `total` is withheld for its wild fits, so that a line that stops
/// there does not seem to end at its least.
fn wild_ranges(values: &[f64], total: &ErrorPart, heights: Span) -> Vec<Mark> {
    let is_wild = |error: &Measured| *error == Err(Unmeasured::FewWildFits);
    let settings: Vec<(f64, bool)> = values
        .iter()
        .copied()
        .zip(total.curve.iter().map(is_wild))
        .collect();
    let runs = settings.chunk_by(|a, b| a.1 == b.1);
    let runs: Vec<_> = runs.filter(|run| run[0].1 && run.len() > 1).collect();
    let paint = Ink::Muted
        .fill(opacity::LIGHT)
        .meaning("Too wild to measure");
    let shade = |run: &&[(f64, bool)]| {
        let ends = [run[0].0, run[run.len() - 1].0];
        Mark::band(&ends, &[heights.low; 2], &[heights.high; 2], paint)
    };
    let mut marks: Vec<Mark> = runs.iter().map(shade).collect();
    if let Some(longest) = runs.iter().max_by_key(|run| run.len()) {
        let at = (longest[longest.len() / 2].0, heights.high);
        marks.push(Mark::label(at, -12.0, "Too wild to measure", Ink::Muted));
    }
    marks
}

/// The textbook's linear axis, as high as the error of a useless model. It is logarithmic where
/// the current error is far above that, and for the variance alone, which has no valley to show.
fn error_axis(study: &Study, parts: &[ErrorPart]) -> Axis {
    let linear = |top: f64| Axis::linear(Span::new(0.0, 1.08 * top), "Squared error");
    let y_variance = study.y_scale().powi(2);
    let total = &parts[parts.len() - 1];
    let known = total.curve.iter().chain([&total.current]).flatten();
    let errors: Vec<f64> = known.copied().filter(|&error| error > 0.0).collect();
    if errors.is_empty() {
        return linear(y_variance);
    }
    let (least, greatest) = extremes(&errors);
    let current = total.current.unwrap_or(least);
    let top = greatest.min((1.5 * y_variance).max(3.0 * least));
    let span = match parts {
        [_] => Span::new(least / 2.0, 2.0 * greatest.min(current.max(1e4 * least))),
        _ if current <= 2.0 * top => return linear(top.max(current)),
        _ => Span::new(least / 30.0, 3.0 * current),
    };
    Axis::new(span, Scale::Log, "Squared error, log scale")
}

/// The reason for each dash in the table, and for each break in a line.
fn explain_gaps(parts: &[ErrorPart], out: &mut Report) {
    let dashes = parts.iter().filter_map(|part| part.current.err());
    let breaks = parts.iter().flat_map(|part| &part.curve);
    let mut explained = vec![Unmeasured::Pending];
    for reason in dashes {
        if reason == Unmeasured::Pending {
            return out.text("Still working…");
        }
        if !explained.contains(&reason) {
            explained.push(reason);
            out.text(&format!("Not measured here: {}.", because(reason)));
        }
    }
    for reason in breaks.filter_map(|error| error.err()) {
        if !explained.contains(&reason) {
            explained.push(reason);
            out.aside(&format!("A line is left out where {}.", because(reason)));
        }
    }
}

fn because(reason: Unmeasured) -> &'static str {
    match reason {
        Unmeasured::NoTruth => "the true curve is unknown",
        Unmeasured::NoFit => "a fit fails, or its error is too large to compute",
        Unmeasured::Pending => "the work is not finished",
        Unmeasured::FewWildFits => {
            "a few wild fits decide the result, so other samples would give quite another"
        }
        Unmeasured::WithinSamplingNoise => {
            "the bias² is too small beside the variance to be told from sampling noise"
        }
    }
}

/// What the samples are, and how the numbers were found.
fn method(study: &Study, knob: Knob) -> String {
    let has_truth = study.scene.data.recipe().is_some();
    let samples = match (has_truth, study.scene.views.new_x) {
        (true, false) => "Every sample has your x, and new noise on the true curve.".into(),
        (true, true) => "Every sample has as many points as yours, at new random x.".into(),
        (false, false) => format!(
            "The true curve is unknown, so only variance can be seen. Every sample is your points plus new noise, of standard deviation {}: an estimate from how far each point is from its neighbours.",
            short(study.noise_level())
        ),
        (false, true) => "The true curve is unknown, so only variance can be seen. Every sample is your points, redrawn with replacement: the bootstrap.".into(),
    };
    let numbers = match (study.has_exact_decomposition(knob), has_truth) {
        (true, true) => {
            "The numbers are exact at each x, and averaged over a grid of x from 0 to 1.".into()
        }
        (true, false) => "The variance is averaged over the range of your x.".into(),
        (false, true) => format!(
            "The numbers are estimates from {SAMPLES} samples, and bias² is corrected for their noise."
        ),
        (false, false) => format!("The variance is an estimate from {SAMPLES} samples."),
    };
    format!("{samples} {numbers}")
}

/// Each sample's fit at the current setting, and their mean.
async fn overlay_fits(study: &Study, knob: Knob, out: &mut Report) {
    let x = study.window.x.grid(120);
    let value = knob.value(study);
    let is_exact = study.has_exact_decomposition(knob);
    let count = if is_exact && study.points().len() > MANY_POINTS {
        FEW_SAMPLES
    } else {
        SAMPLES
    };
    let samples = study.resampled(knob, &[value], &x, count).await;
    let fits = samples.iter().filter_map(|sample| sample[0].as_deref());
    let curves: Vec<&[f64]> = fits.collect();
    let faint = Ink::of(study.focus())
        .line(width::HAIRLINE)
        .faded(opacity::LIGHT)
        .meaning("Fits to other samples");
    let lines = curves.iter().map(|curve| {
        let (x, y) = outline(study.model().is_stepped(), &x, curve);
        Mark::line(&x, &y, faint)
    });
    out.overlay.under.extend(lines);

    let paint = Ink::Mine.line(width::BOLD);
    if is_exact {
        let points = Rc::new(study.mean_sample());
        let family = Family::new(&study.settings, knob, &[value], points);
        if let Ok(fit) = family.fit(value).await {
            let (x, y) = traced(&fit, &x).await;
            let mean = Mark::labelled(&x, &y, paint, "Mean fit");
            out.overlay.over.push(mean);
        }
    } else if curves.len() > 1 {
        let label = format!("Mean of {} fits", curves.len());
        let mean = Mark::labelled(&x, &mean_curve(&curves), paint, &label);
        out.overlay.over.push(mean);
    }
}

/// The last part is the total. Without a true curve, only the variance is known.
fn error_parts(study: &Study, current: Decomposition, along: &[Decomposition]) -> Vec<ErrorPart> {
    let part = |name, paint, of: &dyn Fn(&Decomposition) -> Measured| ErrorPart {
        name,
        curve: along.iter().map(of).collect(),
        current: of(&current),
        paint,
    };
    let solid = Ink::of(study.focus()).line(width::MEDIUM);
    let variance = part("Variance", solid, &|parts| parts.variance);
    let Some(recipe) = study.scene.data.recipe() else {
        return vec![variance];
    };
    let noise = recipe.noise_floor().powi(2);
    let dashed = Ink::Mine.line(width::MEDIUM).dashed();
    let dotted = Ink::Truth.line(width::REGULAR).dotted();
    let sum = |parts: &Decomposition| parts.reducible.map(|error| error + noise);
    vec![
        part("Bias²", dashed, &|parts| parts.bias_squared),
        variance,
        part("Noise", dotted, &|_| Ok(noise)),
        part("Sum", Ink::Unseen.line(width::BOLD), &sum),
    ]
}
