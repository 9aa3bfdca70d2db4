//! The ridge that the posterior mean equals.

use crate::analysis::Study;
use crate::analysis::bayes::{Belief, prior_of};
use crate::regression::{Loss, Penalised};
use crate::scene::{Action, ModelEdit, settings};
use crate::text::number::short;
use crate::views::block::{Item, Tone};
use crate::views::report::Report;

pub fn equivalence(study: &Study, belief: &Belief, out: &mut Report) {
    let prior = prior_of(study);
    let lambda = belief.spreads.ridge();
    if !lambda.is_normal() || !settings::RIDGE.range.contains(lambda) {
        return out.aside("The posterior mean is ridge with λ = σ²α, which here is beyond the range of the ridge setting.");
    }
    let model = study.basis_model();
    let weights = match prior.on {
        Penalised::Standardised => "the standardised weights",
        Penalised::Scaled if model.basis.degree().is_some() || model.products => "the weights on u",
        Penalised::Scaled | Penalised::Raw => "the weights",
    };
    let lead = format!("Ridge λ = σ²α = {}", short(lambda));
    if prior.covers_intercept {
        let text = format!(
            "gives the posterior mean only if it penalises the intercept with {weights}. The lab’s ridge never does."
        );
        return out.note(Tone::Neutral, &lead, &text);
    }
    let intercept = match model.intercept {
        true => ", not the intercept",
        false => "",
    };
    let text = format!(
        "on the same points is exactly the posterior mean. Both shrink {weights}{intercept}."
    );
    let is_set = model.ridge() == lambda && model.lasso() == 0.0;
    out.note(Tone::Neutral, &lead, &text);
    let set = Action::several([
        ModelEdit::Loss(Loss::Squared),
        ModelEdit::Lasso(0.0),
        ModelEdit::Ridge(lambda),
    ]);
    let label = match is_set {
        true => "The basis fit has this ridge",
        false => "Give the basis fit this ridge",
    };
    out.buttons(vec![Item::new(label, set).enabled(!is_set)]);
}
