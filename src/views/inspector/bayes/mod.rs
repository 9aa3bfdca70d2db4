//! Bayesian linear regression: a prior over curves, which narrows as the points enter.

mod curves;
mod evidence;
mod plane;
mod ridge;

use super::examples;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::{USE_LINE, obstacle, use_sample_data};
use crate::analysis::Study;
use crate::analysis::bayes::{Belief, unpenalised};
use crate::regression::{Loss, Model, Penalised, Span};
use crate::scene::{Action, ViewEdit, settings};
use crate::text::number::short;
use crate::views::at_hand;
use crate::views::block::{Item, Style, Tone};
use crate::views::charts::x_is_date;
use crate::views::command::{Animated, Motion};
use crate::views::report::{Obstacle, Report};
use crate::views::slider::Slider;

pub static VIEW: View = View {
    tab: Tab::Noise,
    title: "Bayesian regression",
    subtitle: "From prior to posterior",
    keywords: "Bayes predictive distribution credible band evidence marginal likelihood MAP Occam uncertainty sequential Bishop",
    subject: Subject::MainPlot,
    driver: Driver::OwnFirst,
    picture: Picture::MainPlot(examples::few_points_entered),
    needs: &[Need::BasisFit],
    show: |study, out| Box::pin(show(study, out)),
};

/// Milliseconds between the points of an animation.
const INTERVAL: f64 = 550.0;
/// More points than this enter in batches, each [`GROWTH`] times the one before.
const ONE_BY_ONE: usize = 30;
const GROWTH: f64 = 1.15;
/// The sliders' ranges, as multiples of the data's own scale.
const PRIORS: Span = Span::new(1e-2, 1e3);
const NOISES: Span = Span::new(1e-3, 3.0);
/// Past this sensitivity, rounding error may show in the curves.
const UNTRUSTED: f64 = 1e12;

async fn show(study: &Study, out: &mut Report) -> Shown {
    let model = unpenalised(study).basis_model();
    let has_plane = model.is_straight_line() && study.points().inputs == 1;
    let fit = needs::fit_with(study, Model::Basis(model)).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let belief = Belief::new(study, basis).await;
    let belief = belief.map_err(|_| overflowed(study))?;

    out.hint("Each thin curve is one that the prior and the points so far allow. Press Play.");
    entering(study, &belief, out);
    if study.scene.is_projected() {
        curves::slice(study, &belief, out).await;
    } else {
        curves::overlay(study, basis, &belief, out).await;
    }
    spread_sliders(&belief, out);
    let mut of_slope = None;
    if has_plane {
        plane::chart(study, basis, &belief, out).await;
        of_slope = Some(belief.spreads.prior / plane::weight_per_slope(study, basis).await);
    }
    if belief.sensitivity > UNTRUSTED {
        let text =
            "The prior is so much wider than the noise that rounding error may show in the curves.";
        out.note(Tone::Warning, "", text);
    }
    ridge::equivalence(study, &belief, out);
    evidence::against_size(study, out).await;
    small_print(study, &belief, of_slope, out);
    Ok(())
}

fn estimate_both() -> Action {
    Action::several([ViewEdit::PriorSd(None), ViewEdit::NoiseSd(None)])
}

fn overflowed(study: &Study) -> Obstacle {
    let reason = "The posterior has numbers too large to represent.";
    let state = &study.scene.views.bayes;
    if state.prior_sd.or(state.noise_sd).is_some() {
        obstacle(reason, "Estimate the prior and the noise", estimate_both())
    } else {
        use_sample_data(reason)
    }
}

/// The buttons and the slider that let the points in.
fn entering(study: &Study, belief: &Belief, out: &mut Report) {
    let total = study.points().len();
    let so_far = belief.entered.as_ref().map(Vec::len);
    let enter = |count: usize| ViewEdit::Entered((count < total).then_some(count));
    let motion = Motion {
        moves: Animated::Entered,
        // Its first stride leads to no points.
        start: so_far.map_or(-1.0, |count| count as f64),
        stride: 1.0,
        growth: if total > ONE_BY_ONE { GROWTH } else { 1.0 },
        end: total as f64,
        interval: INTERVAL,
    };
    let play = out.play_button("Play", Some(motion)).on(true);
    out.buttons(vec![
        play,
        Item::new("No points", enter(0)).enabled(so_far != Some(0)),
        Item::optional("One more", so_far.map(|count| enter(count + 1))),
    ]);
    out.slider(Slider::up_to_all(&settings::ENTERED, so_far, total));
}

fn spread_sliders(belief: &Belief, out: &mut Report) {
    let range = |multiples: Span, natural: f64, estimated: f64| {
        let allowed = |value: f64| settings::PRIOR_SD.range.clamp(value);
        Span::new(
            allowed((multiples.low * natural).min(estimated)),
            allowed((multiples.high * natural).max(estimated)),
        )
    };
    out.slider(Slider::logarithmic(
        &settings::PRIOR_SD,
        belief.spreads.prior,
        range(PRIORS, belief.natural.prior, belief.estimated.prior),
    ));
    out.slider(Slider::logarithmic(
        &settings::NOISE_SD,
        belief.spreads.noise,
        range(NOISES, belief.natural.noise, belief.estimated.noise),
    ));
}

/// What the prior's width is the standard deviation of.
fn width_text(study: &Study, of_slope: Option<f64>) -> String {
    let on = match study.settings.penalised {
        Penalised::Standardised => ", with each feature scaled to a standard deviation of 1",
        Penalised::Scaled if ridge::is_written_in_u(study) => {
            ", with the model written in u: x rescaled so that its domain runs from −1 to 1"
        }
        Penalised::Scaled | Penalised::Raw => "",
    };
    let mut text = format!("The prior’s width, 1/√α, is each weight’s standard deviation{on}.");
    if let Some(deviation) = of_slope.filter(|deviation| deviation.is_normal()) {
        let unit = if x_is_date(study) { " per day" } else { "" };
        text += &format!(" That makes the slope’s {}{unit}.", short(deviation));
    }
    text
}

/// `of_slope` is the prior's standard deviation of the slope, if the model is a straight line.
fn small_print(study: &Study, belief: &Belief, of_slope: Option<f64>, out: &mut Report) {
    let state = &study.scene.views.bayes;
    if belief.is_improper {
        out.aside("The intercept’s prior is flat, so without points a curve could be at any height, and the band has no edge. These are drawn about the mean of y.");
    }
    if belief.entered.is_some() {
        out.aside(
            "The scores and the residuals include the faint points, which have yet to enter.",
        );
    }
    if study.basis_model().intercept {
        out.toggle(&settings::PRIOR_INTERCEPT);
    }
    out.aside(&format!("{} Until you set the width and σ, they are estimated from all the training points. The band treats both as known.", width_text(study, of_slope)));
    if study.settings.loss == Loss::Absolute || study.basis_model().lasso() > 0.0 {
        out.aside(
            "Here the noise and the prior are Gaussian, whatever the basis fit’s loss and penalty.",
        );
    }
    let mut links = Vec::new();
    if state.prior_sd.or(state.noise_sd).is_some() {
        links.push(Item::new("Estimate both again", estimate_both()));
    }
    if of_slope.is_none() && study.points().inputs == 1 && at_hand::has_basis_card(&study.scene) {
        links.push(Item::new("See it for a straight line", USE_LINE));
    }
    if !links.is_empty() {
        out.items("", Style::Links, links);
    }
}
