//! Noise densities standing on the curve, and the likelihood that they give the points.

use super::examples;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::plain_least_squares;
use crate::analysis::Study;
use crate::analysis::noise::{log_density, log_likelihood, most_likely_sigma};
use crate::analysis::precision::Precision;
use crate::data::recipe::Noise;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Point, Scale, opacity, radius, width};
use crate::regression::{Loss, Model, Scores, Span};
use crate::scene::{ModelEdit, ViewEdit, settings};
use crate::text::number::{rounded, short, significant};
use crate::views::at_hand;
use crate::views::block::{Item, Pick, Style, Tone};
use crate::views::charts::{column_axis, per_point_chart, per_point_readouts};
use crate::views::readout::{Readout, Readouts, measured};
use crate::views::report::Report;
use crate::views::slider::Slider;
use std::f64::consts::SQRT_2;
use std::sync::Arc;

pub static VIEW: View = View {
    tab: Tab::Noise,
    title: "Likelihood",
    subtitle: "Why squares?",
    keywords: "maximum MLE probability Gaussian Laplace sigma density",
    subject: Subject::Column,
    driver: Driver::Own,
    picture: Picture::MainPlot(examples::few_points),
    needs: &[Need::OneInput, Need::Fit],
    show: |study, out| Box::pin(show(study, out)),
};

/// At most this many densities stand on the curve, besides the selected point's.
const BELLS: usize = 8;
/// Of a σ that is read or chosen on the chart.
const SIGMA_DIGITS: usize = 3;

/// A millionth of this is still above 0.
const LEAST_SCALE: f64 = 1e-300;

/// The noise that the student assumes.
struct Assumption {
    noise: Noise,
    sigma: f64,
    /// The maximum-likelihood estimate of σ, which is 0 for an exact fit.
    likeliest: f64,
    /// The σ on offer.
    range: Span,
}

impl Assumption {
    fn new(study: &Study, scores: &Scores) -> Assumption {
        let state = &study.scene.views.likelihood;
        let scale = study.y_scale().max(LEAST_SCALE);
        let likeliest = most_likely_sigma(state.density, scores);
        let range = Span::new(
            (scale / 100.0).min(likeliest.max(1e-6 * scale) / 5.0),
            3.0 * scale.max(likeliest),
        );
        Assumption {
            noise: state.density,
            sigma: state.sigma.unwrap_or(range.clamp(likeliest)),
            likeliest,
            range,
        }
    }

    fn likeliest_on_offer(&self) -> f64 {
        self.range.clamp(self.likeliest)
    }

    fn log_density(&self, residual: f64) -> f64 {
        log_density(self.noise, self.sigma, residual)
    }
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let points = study.points();
    let scores = fit.scores().await;
    let residuals = fit.residuals().await;
    let assumed = Assumption::new(study, &scores);
    overlay_bells(study, &assumed, residuals, out);
    out.hint(if at_hand::has_generator(&study.scene) {
        "Slide the assumed σ: the likelihood moves, and the fit does not. More real noise, from the data menu, does move it."
    } else {
        "Slide the assumed σ: the likelihood moves, and the fit does not."
    });
    out.choice(&settings::DENSITY, Style::Segments);
    out.slider(Slider::logarithmic(
        &settings::SIGMA,
        assumed.sigma,
        assumed.range,
    ));
    out.aside(&match assumed.noise {
        Noise::Gaussian => "σ is the standard deviation of the noise.".into(),
        Noise::Laplace => format!(
            "σ is the standard deviation of the noise. The Laplace scale is b = σ/√2 = {}, and the most likely b is the MAE.",
            short(assumed.sigma / SQRT_2)
        ),
    });

    let total = log_likelihood(assumed.noise, assumed.sigma, &scores, points.len());
    let lead = format!("Sum of log-densities: {}.", significant(total, 4));
    let (chart, readouts) = against_sigma(&assumed, &scores, points.len());
    out.chart("Likelihood against σ", &lead, 150.0, chart, readouts);
    let peak = if !study.precision().hides(assumed.likeliest) {
        format!("It is greatest at σ = {}.", short(assumed.likeliest))
    } else {
        "The fit is exact, so it grows without end as σ shrinks.".into()
    };
    out.note(Tone::Neutral, &lead, &peak);

    let densities: Vec<f64> = residuals
        .iter()
        .map(|&residual| assumed.log_density(residual))
        .collect();
    let x_axis = column_axis(study, study.scene.data.inputs[0], study.window.x);
    let title = "Each point’s log-density";
    let readouts = per_point_readouts(
        study,
        &points.x,
        &densities,
        "Log-density",
        Precision::default(),
    );
    let chart = per_point_chart(study, &points.x, x_axis, &densities, title, Ink::Truth);
    out.chart("Log-density of each point", &lead, 140.0, chart, readouts);
    if let Some(point) = study.selected() {
        out.text(&format!(
            "The selected point’s log-density is {}.",
            short(densities[point])
        ));
    }
    most_likely_weights(study, assumed.noise, out);
    Ok(())
}

/// The density on its side at a few points, with a bar for its value at each.
fn overlay_bells(study: &Study, assumed: &Assumption, residuals: &[f64], out: &mut Report) {
    let points = study.points();
    let plot_width = study.window.x.length();
    // A density's width on the plot is to scale with the others, and with itself at other σ.
    let usual_peak = libm::exp(log_density(
        assumed.noise,
        assumed.likeliest_on_offer(),
        0.0,
    ));
    let stretch = 0.05 * plot_width / usual_peak;
    let bulge =
        |residual: f64| (stretch * libm::exp(assumed.log_density(residual))).min(0.3 * plot_width);
    let offsets = Span::new(-3.5 * assumed.sigma, 3.5 * assumed.sigma).grid(57);
    for point in spread_out(study).into_iter().chain(study.selected()) {
        let ink = if Some(point) == study.selected() {
            Ink::Mine
        } else {
            Ink::Truth
        };
        let x = points.x[point];
        let y = points.y[point];
        let fitted = y - residuals[point];
        let outline: Vec<Point> = offsets
            .iter()
            .map(|&offset| (x + bulge(offset), fitted + offset))
            .collect();
        out.overlay.under.extend([
            Mark::Polygon(
                outline.clone(),
                ink.fill(opacity::LIGHT).meaning("Assumed noise"),
            ),
            Mark::path(&outline, ink.line(width::THIN)),
            Mark::path(
                &[(x, y), (x + bulge(residuals[point]), y)],
                ink.line(width::BOLD).meaning("Density at the point"),
            ),
        ]);
    }
}

/// For each of a few equal stretches of the plot, the point nearest its middle.
fn spread_out(study: &Study) -> Vec<usize> {
    let x = &study.points().x;
    let window = study.window.x;
    let mut nearest: [Option<usize>; BELLS] = [None; BELLS];
    let position = |point: usize| window.fraction(x[point]) * BELLS as f64;
    let off_centre = |point: usize| (position(point).fract() - 0.5).abs();
    for point in (0..x.len()).filter(|&point| window.contains(x[point])) {
        let slot = &mut nearest[(position(point) as usize).min(BELLS - 1)];
        if slot.is_none_or(|other| off_centre(point) < off_centre(other)) {
            *slot = Some(point);
        }
    }
    nearest.into_iter().flatten().collect()
}

fn against_sigma(assumed: &Assumption, scores: &Scores, count: usize) -> (Chart, Readouts) {
    let range = assumed.range;
    let noise = assumed.noise;
    let scores = *scores;
    let total = move |sigma: f64| log_likelihood(noise, sigma, &scores, count);
    let logarithms = Span::new(libm::log(range.low), libm::log(range.high)).grid(80);
    let sigmas: Vec<f64> = logarithms.into_iter().map(libm::exp).collect();
    let totals: Vec<f64> = sigmas.iter().copied().map(total).collect();
    let peak = total(assumed.likeliest_on_offer());
    let heights = Span::new(peak - 3.0 * count as f64, peak + 0.4 * count as f64);
    let current = (
        range.clamp(assumed.sigma),
        heights.clamp(total(assumed.sigma)),
    );
    let marks = vec![
        Mark::line(
            &sigmas,
            &totals,
            Ink::Truth.line(width::MEDIUM).meaning("Log-likelihood"),
        ),
        Mark::dot(
            current,
            Marker::Knob,
            Ink::Truth.dot(radius::LANDMARK).meaning("Assumed σ"),
        ),
    ];
    let chart = Chart::new(
        Axis::new(range, Scale::Log, "Assumed σ"),
        Axis::linear(heights, "Log-likelihood"),
        marks,
    );
    let describe = move |sigma: f64| {
        let sigma = rounded(sigma, SIGMA_DIGITS);
        Readout::new(&format!("σ = {}", short(sigma)))
            .with("Log-likelihood", measured(total(sigma)))
    };
    (chart, Readouts::curve(current, pick_sigma(range), describe))
}

fn pick_sigma(range: Span) -> Pick {
    Arc::new(move |touch| {
        let (sigma, _) = touch.frame.data(touch.now);
        let sigma = settings::SIGMA
            .range
            .clamp(rounded(range.clamp(sigma), SIGMA_DIGITS));
        Some(ViewEdit::Sigma(Some(sigma)).into())
    })
}

/// Names the loss that `noise` leads to, and offers it unless it is in use.
fn most_likely_weights(study: &Study, noise: Noise, out: &mut Report) {
    out.aside(match noise {
        Noise::Gaussian => "Under Gaussian noise, the weights that make this sum greatest are those of least squares, whatever σ is.",
        Noise::Laplace => "Under Laplace noise, the weights that make this sum greatest are those of absolute loss, whatever σ is.",
    });
    let (loss, use_it) = match noise {
        Noise::Gaussian => (Loss::Squared, plain_least_squares()),
        Noise::Laplace => (Loss::Absolute, ModelEdit::Loss(Loss::Absolute).into()),
    };
    let is_in_use = match study.model() {
        Model::Basis(model) => model.loss == loss && model.ridge() == 0.0 && model.lasso() == 0.0,
        Model::Local(_) => false,
    };
    if !is_in_use {
        out.buttons(vec![Item::new("Use the most likely weights", use_it)]);
    }
}
