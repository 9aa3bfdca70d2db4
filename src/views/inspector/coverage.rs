//! What "95%" means: the slope's interval in many samples, against the truth.

use super::examples;
use super::straight_lines::{best_line, line_mark};
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::{load_generated, obstacle, use_sample_data};
use crate::analysis::Study;
use crate::analysis::coverage::{Coverage, SampleFit, usual_counts};
use crate::analysis::precision::Precision;
use crate::data::recipe::{Curve, Noise, Recipe};
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Paint, Scale, opacity, radius, width};
use crate::regression::{Loss, Span};
use crate::scene::{DataEdit, Panel, RecipeEdit, settings};
use crate::text::number::{grouped, short};
use crate::views::at_hand;
use crate::views::block::{Item, Tone};
use crate::views::charts::{range_of, true_curve};
use crate::views::command::Command;
use crate::views::readout::{ColumnFormat, Readout, Readouts};
use crate::views::report::Report;
use crate::views::slider::Slider;
use crate::views::stand_in::StandIn;

pub static VIEW: View = View {
    tab: Tab::Noise,
    title: "Confidence intervals",
    subtitle: "What 95% means",
    keywords: "coverage cover slope sampling distribution repeated samples simulation",
    subject: Subject::HalfStage,
    driver: Driver::Own,
    picture: Picture::LeadingFigure(examples::few_intervals),
    needs: &[Need::OneInput, Need::Points(3), Need::Revealed],
    show: |study, out| Box::pin(show(study, out)),
};

/// The chart and the main plot draw the first this many samples.
const MOST_DRAWN: usize = 100;
/// Less noise than this would leave rounding to decide which intervals cover.
const LEAST_NOISE: f64 = 1e-9;
/// A true curve is straight if it strays from a line by less than this share of the noise.
const STRAIGHT: f64 = 1e-6;

async fn show(study: &Study, out: &mut Report) -> Shown {
    let Some(recipe) = study.scene.data.recipe() else {
        let reason = "Counting the intervals that cover the truth needs generated data, whose truth is known.";
        out.text("The Summary gives the intervals for your own data.");
        out.buttons(vec![Item::new(
            "Open the Summary",
            Command::Show(Panel::Summary),
        )]);
        let line = Recipe {
            curve: Curve::Line,
            ..Recipe::DEFAULT
        };
        return Err(obstacle(reason, "Use sample data", load_generated(line)));
    };
    if recipe.noise_floor() < LEAST_NOISE {
        let reason = "With next to no noise, every sample is the same.";
        let noise = RecipeEdit::Noise(Recipe::DEFAULT.noise);
        return Err(obstacle(reason, "Add noise", noise));
    }
    let wanted = study.scene.views.samples;
    let Some(coverage) = Coverage::of(study, recipe, wanted).await else {
        return Err(use_sample_data(
            "These x give no interval for a slope: they are all equal, or too extreme.",
        ));
    };
    let is_straight = coverage.lack_of_fit <= STRAIGHT * recipe.noise_floor();
    let target = if is_straight {
        "true slope"
    } else {
        "target slope"
    };
    let count = coverage.samples.len();
    let covering = coverage.covering();
    let lead = format!(
        "{} of {} intervals cover the {target}: {}%.",
        grouped(covering),
        grouped(count),
        short(100.0 * covering as f64 / count as f64)
    );
    let (fewest, most) = usual_counts(count);
    let chance = format!(
        "If each had a 95% chance, the count would usually be from {} to {}.",
        grouped(fewest),
        grouped(most)
    );

    out.hint("Each bar is the slope’s 95% interval, from a straight line fitted to these x with new noise.");
    chart(&coverage, target, &lead, out);
    out.note(Tone::Neutral, &lead, &chance);
    out.slider(Slider::whole(
        &settings::SAMPLES,
        wanted,
        settings::SAMPLES.range,
    ));
    if at_hand::has_generator(&study.scene) {
        let mut buttons = vec![Item::new("Draw them again", DataEdit::NewSample)];
        if !is_straight {
            let straighten = RecipeEdit::Curve(Curve::Line);
            buttons.push(Item::new("Make the truth a line", straighten).on(true));
        }
        out.buttons(buttons);
    }
    explain(recipe, is_straight, out);
    if count < wanted {
        let count = grouped(count);
        out.aside(&format!(
            "With this many points, only {count} samples are taken."
        ));
    }
    if count > MOST_DRAWN {
        out.aside(&format!("The first {MOST_DRAWN} samples are drawn."));
    }
    overlay(study, recipe, &coverage, is_straight, out).await
}

fn explain(recipe: &Recipe, is_straight: bool, out: &mut Report) {
    let is_gaussian = recipe.shape == Noise::Gaussian && recipe.outliers == 0.0;
    if !is_straight {
        out.text("The true curve is not straight, so it has no one slope. The target is the slope of the line that fits it best at these x. The intervals mistake the bend for noise, which tends to make them wider than they need be.");
    } else if is_gaussian {
        out.text("The truth is a line and the noise is Gaussian, so each sample has exactly a 95% chance, whatever N and the size of the noise.");
    }
    if !is_gaussian {
        out.text("The intervals assume Gaussian noise. This noise is not, so even for a true line 95% is only an approximation.");
    }
    out.aside(
        "The 95% belongs to the method. Any one interval either covers the truth or does not.",
    );
}

fn drawn(coverage: &Coverage) -> &[SampleFit] {
    &coverage.samples[..coverage.samples.len().min(MOST_DRAWN)]
}

fn chart(coverage: &Coverage, target: &str, summary: &str, out: &mut Report) {
    let samples = drawn(coverage);
    let numbers = Vec::from_iter((1..=samples.len()).map(|number| number as f64));
    let ends = samples
        .iter()
        .flat_map(|sample| [sample.interval.low, sample.interval.high]);
    let slopes = range_of(&Vec::from_iter(ends), &[coverage.target.slope]);
    let truth = Precision::of_solution(slopes.length()).clean(coverage.target.slope);

    let bars = |covers: bool, paint: Paint, shape: Marker, dot: Paint| {
        let chosen = numbers.iter().zip(samples);
        let chosen = chosen.filter(|(_, sample)| coverage.covers(sample) == covers);
        let bar = |(&x, sample): (&f64, &SampleFit)| {
            [(x, sample.interval.low), (x, sample.interval.high)]
        };
        let (x, y): (Vec<f64>, Vec<f64>) = chosen
            .clone()
            .map(|(&x, sample)| (x, sample.line.slope))
            .unzip();
        [
            Mark::Segments(chosen.map(bar).collect(), paint),
            Mark::dots(&x, &y, shape, dot),
        ]
    };
    let mut marks = Vec::from(bars(
        true,
        Ink::Basis
            .line(width::THIN)
            .faded(opacity::HALF)
            .meaning("Covers"),
        Marker::Disc,
        Ink::Basis.dot(radius::TINY).meaning("Covers"),
    ));
    marks.extend(bars(
        false,
        Ink::Unseen.line(width::BOLD).meaning("Misses"),
        Marker::Square,
        Ink::Unseen.dot(radius::SMALL).meaning("Misses"),
    ));
    let title = format!("Slope; the {target} is {}", short(truth));
    let rule = Ink::Truth.line(width::MEDIUM).meaning("The slope to cover");
    marks.push(Mark::horizontal(truth, rule, ""));

    let format = ColumnFormat::along(slopes);
    let read = |(position, sample): (usize, &SampleFit)| {
        let [low, high] =
            [sample.interval.low, sample.interval.high].map(|end| format.computed(end));
        let verdict = if coverage.covers(sample) {
            "covers"
        } else {
            "misses"
        };
        Readout::new(&format!("Sample {}, {verdict}", position + 1))
            .with("Slope", format.computed(sample.line.slope))
            .with("95% interval", format!("{low} to {high}"))
    };
    let each = Vec::from_iter(samples.iter().enumerate().map(read));
    let readouts = Readouts::columns(&numbers, move |position| each[position].clone());
    let across = Axis::new(
        Span::new(0.0, samples.len() as f64 + 1.0),
        Scale::Whole,
        "Sample",
    );
    let chart = Chart::new(across, Axis::linear(slopes, &title), marks);
    out.chart("Intervals for the slope", summary, 240.0, chart, readouts);
}

/// The samples' lines and the truth, under the line through the points on the plot.
async fn overlay(
    study: &Study,
    recipe: &Recipe,
    coverage: &Coverage,
    is_straight: bool,
    out: &mut Report,
) -> Shown {
    const OWN_LINE: &str = "Best line";
    let own = best_line(study, Loss::Squared).await?;
    let covering = Ink::Basis.line(width::HAIRLINE).faded(opacity::FAINT);
    let missing = Ink::Unseen.line(width::THIN).faded(opacity::HALF).dashed();
    out.overlay
        .under
        .extend(drawn(coverage).iter().map(|sample| {
            let paint = if coverage.covers(sample) {
                covering.meaning("Samples whose interval covers")
            } else {
                missing.meaning("Samples whose interval misses")
            };
            line_mark(study, sample.line, paint, "")
        }));
    let over = &mut out.overlay.over;
    over.push(line_mark(
        study,
        own,
        Ink::Basis.line(width::BOLD),
        OWN_LINE,
    ));
    if !settings::SHOW_TRUTH.get(&study.scene) {
        over.push(true_curve(study, recipe));
    }
    if !is_straight {
        let paint = Ink::Truth.line(width::MEDIUM);
        over.push(line_mark(study, coverage.target, paint, "Target"));
    }
    out.overlay.stand_in = Some(StandIn::of_line(study, OWN_LINE, Ink::Basis, own));
    Ok(())
}
