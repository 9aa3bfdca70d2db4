//! The controls of the two models.

use super::block::{Block, Item, Style};
use super::blocks::Blocks;
use super::category_choice::offer_slopes;
use super::centres;
use super::charts::x_text;
use super::command::Command;
use super::{control, formula, penalties};
use crate::analysis::Study;
use crate::regression::{Basis, Loss, Penalty};
use crate::scene::{BasisKind, Choice, Knob, LocalKind, ModelEdit, Panel, Part, settings};

pub fn basis_card(study: &Study) -> Vec<Block> {
    [basis_shape(study), basis_extras(study)].concat()
}

/// The choice of basis, and its size.
pub(super) fn basis_shape(study: &Study) -> Vec<Block> {
    let mut out = Blocks::new(&study.scene);
    control::basis(study, &mut out);
    match study.basis_model().basis {
        Basis::Polynomial { .. } => control::knob(study, Knob::Degree, &mut out),
        Basis::Shifted(_) => {
            control::knob(study, Knob::Count, &mut out);
            control::knob(study, Knob::Width, &mut out);
        }
        Basis::Spline(_) => {
            centres::order_controls(&mut out);
            control::knob(study, Knob::Count, &mut out);
        }
        Basis::Terms(_) => {
            out.ticks(&settings::TERMS);
            let edit = Item::optional("Edit these as a formula", formula::of_terms(&study.scene));
            out.items("", Style::Links, vec![edit]);
        }
        Basis::Formula(_) => formula::controls(study, &mut out),
    }
    offer_slopes(&study.scene, &mut out);
    out.list
}

/// The folded settings, and which of them are in force.
pub(super) fn basis_extras(study: &Study) -> Vec<Block> {
    let mut out = Blocks::new(&study.scene);
    let model = study.basis_model();
    match model.loss {
        _ if model.is_nonlinear() && model.penalty == Penalty::None => {
            out.aside("Penalties and absolute loss need a formula that is linear in its weights.");
        }
        Loss::Squared => {
            penalties::controls(study, &mut out);
            lead_to(Panel::Paths, "See the penalty paths", &mut out);
        }
        Loss::Absolute => out.aside(penalties::SQUARED_LOSS_ONLY),
    }
    out.choice(&settings::LOSS, Style::Segments);
    if study.settings.basis != BasisKind::Formula {
        out.toggle(&settings::INTERCEPT);
    }
    if !study.scene.has_several_inputs() {
        control::domain(study, &mut out);
    }
    if !centres::are_in_sight(study) {
        centres::entry(study, &mut out);
    }
    out.fold_from(0, "Penalty, loss, intercept");
    centres::unfolded_controls(study, &mut out);
    folded_settings_in_force(study, &mut out);
    out.list
}

/// A folded setting that changes the fit must not go unseen.
fn folded_settings_in_force(study: &Study, out: &mut Blocks) {
    let model = study.basis_model();
    let mut unusual = penalties::in_force(&model);
    match model.loss {
        Loss::Squared => {}
        Loss::Absolute => unusual.push("absolute loss".into()),
    }
    if !model.intercept && model.formula().is_none() {
        unusual.push("no intercept".into());
    }
    let fixed_domain = study.scene.model.domain;
    if let Some(domain) = fixed_domain {
        let low = x_text(study, domain.low);
        unusual.push(format!(
            "domain fixed from {low} to {}",
            x_text(study, domain.high)
        ));
    }
    if !unusual.is_empty() {
        out.aside(&format!("In force: {}.", unusual.join(", ")));
    }
    if fixed_domain.is_some() {
        out.buttons(vec![Item::new("Reset the domain", ModelEdit::Domain(None))]);
    }
}

pub fn local_title(kind: LocalKind) -> &'static str {
    match kind {
        LocalKind::Lwr => "Local fit: LWR",
        LocalKind::Neighbours => "Local fit: kNN",
    }
}

/// The choice that the local card's title unfolds.
pub fn local_methods(study: &Study) -> Vec<Block> {
    let mut out = Blocks::new(&study.scene);
    out.choice(&settings::LOCAL, Style::Segments);
    out.aside(
        "LWR weighs points by their distance. kNN takes the mean of the k nearest neighbours.",
    );
    out.list
}

pub fn lwr_card(study: &Study) -> Vec<Block> {
    let mut out = Blocks::new(&study.scene);
    control::knob(study, study.settings.local.knob(), &mut out);
    lead_to_window(&mut out);
    out.list
}

pub(super) fn lead_to_window(out: &mut Blocks) {
    if !out.scene.has_several_inputs() {
        let label = format!("See the {} window", out.scene.model.local.label());
        lead_to(Panel::Window, &label, out);
    }
}

fn lead_to(panel: Panel, label: &str, out: &mut Blocks) {
    if !out.scene.hidden.contains(Part::Inspector) {
        out.items(
            "",
            Style::Links,
            vec![Item::new(label, Command::Show(panel))],
        );
    }
}
