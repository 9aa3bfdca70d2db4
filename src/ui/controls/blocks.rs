//! A list of blocks as elements. Each keeps its element, and so its focus, while its values change.

use super::correlations::correlations;
use super::editor::editor;
use super::enlargeable::{enlargeable, enlargeable_matrices};
use super::formula::{formula_box, math};
use super::inputs::{choices, entry};
use super::slider::slider;
use super::table::table;
use super::widgets::{fold, list, live, markup, nothing};
use crate::link::write_model;
use crate::ui::store::Lab;
use crate::views::formula::FormulaBox;
use crate::views::{Block, Drawing, Finding, MatrixEquations, Ruling, Tone};
use leptos::prelude::*;
use std::sync::Arc;

/// For each block, a name that stays the same while its values change.
fn names(blocks: &[Block]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for block in blocks {
        let kind = match block {
            Block::Text { .. } | Block::Markup(_) | Block::Code(_) => "text".into(),
            Block::Drawing(drawing) => format!("figure {}", drawing.figure.name),
            Block::Math(_) => "math".into(),
            Block::Formula(_) => "formula".into(),
            Block::Verdict(_) => "verdict".into(),
            Block::Table(_) => "table".into(),
            Block::Slider(slider) => format!("slider {}", slider.name),
            Block::Entry(entry) => format!("entry {}", entry.name),
            Block::Choices(choices) => {
                format!(
                    "choices {} {} {}",
                    choices.style as u8, choices.name, choices.label
                )
            }
            Block::Fold(title, _) => format!("fold {title}"),
            Block::Matrices(_) => "matrices".into(),
            Block::Correlations(_) => "correlations".into(),
            Block::Editor => "editor".into(),
        } + "#";
        let earlier = names.iter().filter(|name| name.starts_with(&kind)).count();
        names.push(format!("{kind}{earlier}"));
    }
    names
}

pub fn blocks(lab: Lab, source: impl Fn() -> Vec<Block> + Send + Sync + 'static) -> AnyView {
    erased(lab, Box::new(source))
}

fn erased(lab: Lab, source: Box<dyn Fn() -> Vec<Block> + Send + Sync>) -> AnyView {
    let named = Memo::new(move |_| {
        let blocks = source();
        (names(&blocks), blocks)
    });
    let order = Memo::new(move |_| named.with(|(names, _)| names.clone()));
    let render = move |name: String| {
        let find = move |last: Option<&Block>| {
            let found = named.with(|(names, blocks)| {
                let position = names.iter().position(|other| *other == name)?;
                Some(blocks[position].clone())
            });
            found.or(last.cloned()).unwrap_or(Block::Markup(""))
        };
        block(lab, Memo::new(find))
    };
    list(order.into(), Arc::new(render))
}

fn block(lab: Lab, block: Memo<Block>) -> AnyView {
    match block.get_untracked() {
        Block::Drawing(_) => {
            let drawing = move || match block.get() {
                Block::Drawing(drawing) => drawing,
                _ => Drawing::default(),
            };
            enlargeable(lab, Signal::derive(drawing))
        }
        Block::Fold(title, _) => {
            let inner = move || match block.get() {
                Block::Fold(_, inner) => inner,
                _ => Vec::new(),
            };
            fold(title, move || blocks(lab, inner))
        }
        Block::Matrices(_) => {
            let content = move |_: Option<&MatrixEquations>| match block.get() {
                Block::Matrices(content) => content,
                _ => MatrixEquations::default(),
            };
            enlargeable_matrices(lab, Memo::new(content))
        }
        Block::Formula(_) => {
            let content = move |_: Option<&FormulaBox>| match block.get() {
                Block::Formula(content) => content,
                _ => FormulaBox::default(),
            };
            formula_box(lab, Memo::new(content))
        }
        Block::Editor => editor(lab),
        _ => live(move || {
            lab.messages.controls_reset.track();
            stateless(lab, block.get())
        }),
    }
}

/// A block that can simply be rendered again.
fn stateless(lab: Lab, block: Block) -> AnyView {
    match block {
        Block::Text { tone, lead, text } => paragraph(tone, lead, text),
        Block::Verdict(ruling) => verdict(ruling),
        Block::Markup(html) => markup(html),
        Block::Math(markup) => math(markup),
        Block::Code(code) => {
            view! { <textarea readonly aria-label="Text to copy" prop:value=code></textarea> }
                .into_any()
        }
        Block::Table(content) => table(lab, content),
        Block::Slider(content) => slider(lab, content),
        Block::Correlations(content) => correlations(lab, content),
        Block::Entry(content) => entry(lab, content),
        Block::Choices(content) => choices(lab, content),
        Block::Drawing(_)
        | Block::Fold(..)
        | Block::Matrices(_)
        | Block::Formula(_)
        | Block::Editor => nothing(),
    }
}

pub fn verdict_class(finding: Finding) -> &'static str {
    match finding {
        Finding::Under | Finding::Over => "verdict warning",
        Finding::Right => "verdict good",
        Finding::Unsure => "verdict",
    }
}

fn verdict(ruling: Ruling) -> AnyView {
    let hook = match ruling.finding {
        Finding::Under => "under",
        Finding::Over => "over",
        Finding::Right => "right",
        Finding::Unsure => "unsure",
    };
    let class = verdict_class(ruling.finding);
    let better = ruling.better.map(write_model);
    view! {
        <p class=class data-verdict=hook data-better=better>
            <strong>{ruling.lead}</strong>
            " "
            {ruling.text}
        </p>
    }
    .into_any()
}

fn paragraph(tone: Tone, lead: String, text: String) -> AnyView {
    let class = match tone {
        Tone::Plain => "plain",
        Tone::Hint => "hint",
        Tone::Aside => "aside",
        Tone::Good => "verdict good",
        Tone::Warning => "verdict warning",
        Tone::Neutral => "verdict",
    };
    view! {
        <p class=class>
            <strong>{lead}</strong>
            " "
            {text}
        </p>
    }
    .into_any()
}
