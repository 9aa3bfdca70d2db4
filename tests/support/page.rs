//! What the page would show, as text.

use super::complete;
use super::readouts::everything_read_out;
use regression_lab::analysis::Study;
use regression_lab::pace::finish;
use regression_lab::plot::{Page, svg};
use regression_lab::regression::ModelKind;
use regression_lab::views::{
    Block, Entries, Item, MainPlot, Report, Scorecard, basis_card, data_menu, inspect, layers_menu,
    lwr_card,
};
use std::rc::Rc;

pub const PAGE: Page = Page {
    width: 400.0,
    height: 300.0,
    density: 1.0,
    zoom: 1.0,
    dark: false,
};

pub fn words(blocks: &[Block]) -> String {
    let of = |block: &Block| match block {
        Block::Text { lead, text, .. } => format!("{lead} {text}"),
        Block::Formula(formula) => formula.text.clone(),
        Block::Code(text) | Block::Math(text) => text.clone(),
        Block::Drawing(drawing) => drawing.figure.summary.clone() + &svg(&drawing.figure, &PAGE),
        Block::Table(table) => {
            let rows: Vec<String> = table.rows.iter().map(|row| row.cells.join(" ")).collect();
            format!("{} {}", table.caption, rows.join("\n"))
        }
        Block::Matrices(shown) => {
            let entries = shown.matrices().map(|matrix| match &matrix.entries {
                Entries::Written(rows) => rows.concat().join(" "),
                Entries::Heat(heat) => [heat.ends().to_vec(), heat.remarks()].concat().join(" "),
            });
            let working = shown
                .working
                .iter()
                .map(|working| working.phrases.join(" "));
            Vec::from_iter(entries.chain(working)).join("\n")
        }
        Block::Slider(slider) => format!(
            "{} {:?} {}",
            slider.text(),
            slider.positions,
            slider.position()
        ),
        Block::Correlations(matrix) => {
            let cells = matrix.cells.iter().flatten();
            Vec::from_iter(cells.map(|cell| &cell.description[..])).join("\n")
        }
        Block::Entry(entry) => entry.text.clone(),
        Block::Choices(choices) => {
            let labels: Vec<&str> = choices.items.iter().map(|item| &item.label[..]).collect();
            format!("{} {}", choices.label, labels.join(" "))
        }
        Block::Fold(_, inner) => words(inner),
        Block::Verdict(ruling) => format!("{} {}", ruling.lead, ruling.text),
        Block::Markup(_) | Block::Editor => String::new(),
    };
    blocks.iter().map(of).collect::<Vec<_>>().join("\n")
}

/// The blocks, with those of each fold in its place.
pub fn unfolded(blocks: &[Block]) -> Vec<Block> {
    let contents = |block: &Block| match block {
        Block::Fold(_, inner) => unfolded(inner),
        other => vec![other.clone()],
    };
    blocks.iter().flat_map(contents).collect()
}

pub fn item(blocks: &[Block], label: &str) -> Option<Item> {
    unfolded(blocks).into_iter().find_map(|block| match block {
        Block::Choices(choices) => choices.items.into_iter().find(|item| item.label == label),
        _ => None,
    })
}

/// The open view, once its long work is done.
pub fn report(study: &Study) -> Report {
    complete(study, async || inspect(study).await)
}

pub fn scorecard(study: &Study) -> Scorecard {
    let mut card = Scorecard::new(study);
    for kind in [ModelKind::Basis, ModelKind::Local] {
        finish(card.add_training(study, kind));
        finish(card.add_later(study, kind));
    }
    finish(card.add_pins(study));
    card
}

/// The open view, the cards, the menus, the scores, the main plot and the readouts.
pub fn everything_shown(study: &Rc<Study>) -> String {
    let report = report(study);
    let plot = finish(MainPlot::new(study.clone()));
    let card = scorecard(study);
    let tables = [card.main_table(), card.further_table()]
        .into_iter()
        .chain(card.pins.clone());
    let blocks = [
        report.list.clone(),
        basis_card(study),
        lwr_card(study),
        data_menu(study),
        layers_menu(study),
        tables.map(Block::Table).collect(),
        vec![Block::Drawing(plot.drawing(&report.overlay, None))],
    ];
    [
        words(&blocks.concat()),
        everything_read_out(&plot, &report),
        card.headline().unseen_error,
        plot.caption.brief_equation.to_string(),
        plot.caption.full_equation.to_string(),
        plot.caption.notes.join(" "),
    ]
    .join("\n")
}
