//! "How this was read", and the page's other sentences about a file on its way in.

mod controls;

pub use controls::menus;

use super::block::{Block, Item, Tone};
use super::blocks::Blocks;
use super::command::Command;
use crate::import::Imported;
use crate::reader::Outcome;
use crate::scene::Scene;
use crate::text::number::counted;
use std::sync::Arc;

pub const TITLE: &str = "How this was read";

/// Says which of `count` files that came at once is used. Nothing, if there is only one.
pub fn which_file(name: &str, count: usize) -> String {
    match count {
        0 | 1 => String::new(),
        _ => format!("Of the {count} files, only the first, “{name}”, was read."),
    }
}

pub fn no_point(imported: &Imported) -> String {
    format!(
        "No row has both “{}” and “{}”, so there is no point to load.",
        imported.table.name(imported.input),
        imported.table.name(imported.output)
    )
}

/// What the reading comes to: its points and notes, its question with a button per answer, or its fault.
pub fn result(scene: &Arc<Scene>, outcome: &Outcome) -> Vec<Block> {
    let mut out = Blocks::new(scene);
    match outcome {
        Outcome::Table(loaded) if loaded.points == 0 => out.text(&no_point(&loaded.imported)),
        Outcome::Table(loaded) => {
            let Imported { table, notes, .. } = &loaded.imported;
            let points = format!(
                "{}: {} against {}.",
                counted(loaded.points, "point"),
                table.name(loaded.imported.output),
                table.name(loaded.imported.input)
            );
            out.note(Tone::Plain, &points, &notes.join(" "));
        }
        Outcome::Question { question, choices } => {
            out.text(question);
            let answers = choices.iter().cloned();
            let buttons =
                answers.map(|(label, answers)| Item::new(&label, Command::Answer(answers)));
            out.buttons(buttons.collect());
        }
        Outcome::Failed { reason, .. } => out.text(reason),
        Outcome::Scene(_) => out.text("Read in this way, it is a scene file."),
    }
    out.list
}

/// The buttons that end the dialog. A question has its own.
pub fn closing_buttons(outcome: &Outcome) -> Vec<Item> {
    let is_usable = match outcome {
        Outcome::Table(loaded) => loaded.points > 0,
        Outcome::Scene(_) => true,
        Outcome::Failed { .. } => false,
        Outcome::Question { .. } => return Vec::new(),
    };
    let accept = Item::new("Use this reading", Command::AcceptReading);
    vec![accept.on(true).enabled(is_usable)]
}
