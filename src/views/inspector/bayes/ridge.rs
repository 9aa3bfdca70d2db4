//! The ridge that the posterior mean equals.

use crate::analysis::Study;
use crate::analysis::bayes::{Belief, prior_of};
use crate::regression::{Loss, ModelKind, Penalised};
use crate::scene::{Action, ModelEdit, ViewEdit, settings};
use crate::text::number::short;
use crate::views::block::{Item, Tone};
use crate::views::report::Report;
use crate::views::stand_in::what_is_kept;

/// Whether the model's weights are on u, where they are [`Penalised::Scaled`].
pub fn is_written_in_u(study: &Study) -> bool {
    let model = study.basis_model();
    model.basis.degree().is_some() || model.products
}

pub fn equivalence(study: &Study, belief: &Belief, out: &mut Report) {
    let ending = match offer(study, belief, out) {
        Some(true) if study.focus() == ModelKind::Basis => ", which is now the posterior mean.",
        Some(false) => ". To pin or export the posterior mean, first press the ridge button.",
        Some(true) | None => ", not the posterior.",
    };
    out.aside(&format!("{}{ending}", what_is_kept(study)));
}

/// Whether the basis fit is the posterior mean, or `None` if no ridge can make it so.
fn offer(study: &Study, belief: &Belief, out: &mut Report) -> Option<bool> {
    let prior = prior_of(study);
    let lambda = belief.spreads.ridge();
    if !lambda.is_normal() || !settings::RIDGE.range.contains(lambda) {
        out.aside("The posterior mean is ridge with λ = σ²α, which here is beyond the range of the ridge setting.");
        return None;
    }
    let model = study.basis_model();
    let weights = match prior.on {
        Penalised::Standardised => "the standardised weights",
        Penalised::Scaled if is_written_in_u(study) => "the weights on u",
        Penalised::Scaled | Penalised::Raw => "the weights",
    };
    let lead = format!("Ridge λ = σ²α = {}", short(lambda));
    if prior.covers_intercept {
        let text = format!(
            "gives the posterior mean only if it penalises the intercept with {weights}. The lab’s ridge never does."
        );
        out.note(Tone::Neutral, &lead, &text);
        return None;
    }
    let intercept = match model.intercept {
        true => ", not the intercept",
        false => "",
    };
    let entering = match belief.entered {
        Some(_) => " The basis fit uses all the points, so the button enters them all.",
        None => "",
    };
    let text = format!(
        "on the same points is exactly the posterior mean. Both shrink {weights}{intercept}.{entering}"
    );
    let is_set = model.ridge() == lambda && model.lasso() == 0.0 && belief.entered.is_none();
    out.note(Tone::Neutral, &lead, &text);
    let set = Action::several([
        ModelEdit::Loss(Loss::Squared),
        ModelEdit::Lasso(0.0),
        ModelEdit::Ridge(lambda),
    ])
    .and(ViewEdit::Entered(None));
    let label = match is_set {
        true => "The basis fit has this ridge",
        false => "Give the basis fit this ridge",
    };
    out.buttons(vec![Item::new(label, set).enabled(!is_set)]);
    Some(is_set)
}
