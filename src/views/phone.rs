//! The panes under a phone's plot: which blocks they hold, and in what order.

use super::block::{Block, Finding, Style, Tone};
use super::blocks::Blocks;
use super::cards::{basis_extras, basis_shape, lead_to_window, local_methods};
use super::control;
use super::inspector::{Driver, Tab, view_of};
use crate::analysis::Study;
use crate::regression::ModelKind;
use crate::scene::{Knob, Panel, Part, Scene, settings};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Pane {
    /// The models' controls. No view may draw over the fits meanwhile, so the error curve is open.
    Fit,
    Explore,
    Data,
}

impl Pane {
    /// The pane in sight. The open view decides it, unless that is the error curve.
    pub fn of(scene: &Scene, explores_errors: bool) -> Pane {
        match scene.views.open {
            _ if scene.hidden.contains(Part::Inspector) => Pane::Fit,
            Panel::Errors if !explores_errors && has_a_card(scene) => Pane::Fit,
            panel => Pane::holding(panel),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Pane::Fit => "Fit",
            Pane::Explore => "Explore",
            Pane::Data => "Data",
        }
    }

    fn holding(panel: Panel) -> Pane {
        if view_of(panel).tab == Tab::Data {
            Pane::Data
        } else {
            Pane::Explore
        }
    }
}

/// The next or previous view of the Explore pane, going round.
pub fn neighbour(panel: Panel, forward: bool) -> Panel {
    let mut panels = Panel::VARIANTS.to_vec();
    panels.retain(|&panel| Pane::holding(panel) == Pane::Explore);
    let position = panels.iter().position(|&other| other == panel).unwrap_or(0);
    let stride = if forward { 1 } else { panels.len() - 1 };
    panels[(position + stride) % panels.len()]
}

fn has_card(scene: &Scene, kind: ModelKind) -> bool {
    !scene.hidden.contains(match kind {
        ModelKind::Basis => Part::BasisCard,
        ModelKind::Local => Part::LocalCard,
    })
}

pub fn has_a_card(scene: &Scene) -> bool {
    has_card(scene, ModelKind::Basis) || has_card(scene, ModelKind::Local)
}

/// The controls of one model that must show without scrolling.
pub fn main_controls(study: &Study, kind: ModelKind) -> Vec<Block> {
    match kind {
        _ if !has_card(&study.scene, kind) => Vec::new(),
        ModelKind::Basis => basis_shape(study),
        ModelKind::Local => slider(study, study.settings.local.knob()),
    }
}

/// What else the models' cards have.
pub fn further_controls(study: &Study) -> Vec<Block> {
    let mut out = Blocks::new(&study.scene);
    if study.scene.is_projected() && !study.scene.hidden.contains(Part::Toolbar) {
        control::projection(Style::Segments, &mut out);
    }
    let has_basis = has_card(&study.scene, ModelKind::Basis);
    if has_basis {
        out.list.extend(basis_extras(study));
    }
    if has_card(&study.scene, ModelKind::Local) {
        if has_basis {
            out.aside("The residuals, scores and views follow the model in focus:");
            control::focus(&mut out);
        }
        out.list.extend(local_methods(study));
        lead_to_window(&mut out);
    }
    out.list
}

/// The slider of a model's card that is shown with the open view, and that model.
pub fn driver(study: &Study) -> Option<(Block, ModelKind)> {
    let knob = match view_of(study.scene.views.open).driver {
        Driver::Own | Driver::OwnFirst => None,
        Driver::MainKnob => Knob::available(&study.model()).first().copied(),
        Driver::SweptKnob => control::swept_knob(study),
        Driver::LocalKnob => Some(study.settings.local.knob()),
    }?;
    let kind = knob.model_kind();
    let block = match slider(study, knob).pop()? {
        // At 0 the sweep could otherwise turn to ridge, and take the slider from under the hand.
        Block::Slider(slider) if knob == Knob::Lasso => {
            Block::Slider(slider.and(settings::SWEEP.set(Some(knob))))
        }
        block => block,
    };
    has_card(&study.scene, kind).then_some((block, kind))
}

fn slider(study: &Study, knob: Knob) -> Vec<Block> {
    let mut out = Blocks::new(&study.scene);
    control::knob(study, knob, &mut out);
    for block in &mut out.list {
        if let Block::Slider(slider) = block {
            // One row has no room for what the ends mean.
            slider.ends = None;
            // There is no card here to say whose setting it is.
            slider.label = slider.label.replace(settings::TAU.label, "LWR τ");
        }
    }
    out.list
}

/// A view's blocks for a short pane: the leading figure, then `driver` and the controls that stood
/// above the figure, and only then the hint.
pub fn arranged(panel: Panel, mut blocks: Vec<Block>, driver: Option<Block>) -> Vec<Block> {
    if view_of(panel).driver == Driver::OwnFirst {
        // The hint, which comes first, goes under the controls that follow it.
        let controls = blocks.iter().skip(1).take_while(|block| is_control(block));
        let count = controls.count();
        if blocks.first().is_some_and(is_hint) {
            blocks[..=count].rotate_left(1);
        }
        return blocks;
    }
    let is_figure = |block: &Block| matches!(block, Block::Drawing(_));
    let Some(position) = blocks.iter().position(is_figure) else {
        return driver.into_iter().chain(blocks).collect();
    };
    let below = blocks.split_off(position + 1);
    let figure = blocks.pop();
    let (hints, above): (Vec<Block>, Vec<Block>) = blocks.into_iter().partition(is_hint);
    let first_text = below.iter().position(|block| !is_control(block));
    let (controls, rest) = below.split_at(first_text.unwrap_or(below.len()));
    let top: Vec<Block> = figure.into_iter().chain(driver).collect();
    [&top, &above, controls, &hints, rest].concat()
}

fn is_hint(block: &Block) -> bool {
    matches!(block, Block::Text { tone, .. } if *tone == Tone::Hint)
}

fn is_control(block: &Block) -> bool {
    matches!(
        block,
        Block::Slider(_) | Block::Choices(_) | Block::Entry(_)
    )
}

/// The opening words of the verdict among a view's `blocks`.
pub fn verdict_in(blocks: &[Block]) -> Option<(Finding, &'static str)> {
    blocks.iter().find_map(|block| match block {
        Block::Verdict(ruling) => Some((ruling.finding, ruling.lead)),
        _ => None,
    })
}
