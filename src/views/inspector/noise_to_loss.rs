//! From likelihood to log to loss, step by step, for Gaussian, Laplace and Bernoulli noise.

use super::stepper::stepper;
use super::view::{Driver, Picture, Shown, Subject, Tab, View};
use super::ways_out::plain_least_squares;
use super::{emblems, logistic, needs};
use crate::analysis::Study;
use crate::regression::logistic::is_binary;
use crate::regression::{Loss, Model};
use crate::scene::{Distribution, ModelEdit, ViewEdit, settings};
use crate::views::block::{Item, Style};
use crate::views::report::Report;

/// The steps can be read on any scene; only the logistic curve below them needs 0/1 data.
pub static VIEW: View = View {
    tab: Tab::Noise,
    title: "From noise to loss",
    subtitle: "Likelihood, log, squares",
    keywords: "derive proof maximum MLE negative log-likelihood Gaussian Laplace Bernoulli probabilistic interpretation",
    subject: Subject::Column,
    driver: Driver::Own,
    picture: Picture::Emblem(emblems::bell_and_bowl),
    needs: &[],
    show: |study, out| Box::pin(show(study, out)),
};

/// The steps as HTML, from `derivations/*.md`. They match one for one, so that a swap keeps the place.
fn steps_of(distribution: Distribution) -> &'static [&'static str] {
    static STEPS: [&[&str]; 3] = include!(concat!(env!("OUT_DIR"), "/losses.rs"));
    let [gaussian, laplace, bernoulli] = STEPS;
    match distribution {
        Distribution::Gaussian => gaussian,
        Distribution::Laplace => laplace,
        Distribution::Bernoulli => bernoulli,
    }
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    let state = &study.scene.views.noise_to_loss;
    let steps = steps_of(state.distribution);
    out.hint("Step from the noise to its loss. Then swap the noise, and see which lines change.");
    out.choice(&settings::DISTRIBUTION, Style::Segments);
    let step = stepper(steps, state.step, ViewEdit::LossStep, out);

    let (loss, label, use_it) = match state.distribution {
        Distribution::Gaussian => (Loss::Squared, "Fit by least squares", plain_least_squares()),
        Distribution::Laplace => (
            Loss::Absolute,
            "Fit by absolute loss",
            ModelEdit::Loss(Loss::Absolute).into(),
        ),
        Distribution::Bernoulli => {
            if is_binary(study.points()) {
                needs::one_input(study)?;
                needs::revealed(study)?;
            }
            return logistic::beside_the_line(study, out).await;
        }
    };
    let is_in_use = match study.model() {
        Model::Basis(model) => model.loss == loss && model.ridge() == 0.0 && model.lasso() == 0.0,
        Model::Local(_) => false,
    };
    if step == steps.len() && !is_in_use {
        out.buttons(vec![Item::new(label, use_it)]);
    }
    Ok(())
}
