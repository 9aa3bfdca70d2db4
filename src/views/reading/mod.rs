//! "How this was read", and the page's other sentences about a file on its way in.

mod controls;
mod fields;
mod marks;

pub use controls::{menus, text_ticks};
pub use fields::Field;
pub use marks::{kind_name, role_name, skip_reason};

use super::block::{Block, Item, Tone};
use super::blocks::Blocks;
use super::command::Command;
use crate::import::{Imported, SkipReason};
use crate::reader::{Options, Outcome};
use crate::scene::Scene;
use crate::text::number::counted;
use std::sync::Arc;

pub const TITLE: &str = "How this was read";
pub const UNCHANGED: &str = "This reading gives the same table, so nothing has changed.";

/// Whether a load note counts the rows that lack an x or a y, so that the plot need not.
pub fn counts_incomplete_rows(note: &str) -> bool {
    let reasons = [SkipReason::Missing, SkipReason::Unreadable];
    reasons
        .iter()
        .any(|reason| note.contains(&reason.to_string()))
}

/// Says which of `count` files that came at once is used. Nothing, if there is only one.
pub fn which_file(name: &str, count: usize) -> String {
    match count {
        0 | 1 => String::new(),
        _ => format!("Of the {count} files, only the first, “{name}”, was read."),
    }
}

/// What the reading comes to: its points and notes, its question with a button per answer, or its fault.
pub fn result(scene: &Arc<Scene>, outcome: &Outcome) -> Vec<Block> {
    let mut out = Blocks::new(scene);
    match outcome {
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

/// The buttons at the dialog's foot. A question is ended by its own.
pub fn closing_buttons(options: &Options, outcome: &Outcome, is_pasted: bool) -> Vec<Item> {
    let is_usable = matches!(outcome, Outcome::Table(_) | Outcome::Scene(_));
    let guessed = Options {
        sheet: options.sheet,
        encoding: options.encoding.clone().filter(|_| is_pasted),
        ..Options::default()
    };
    let is_guessed = *options == guessed;
    vec![
        Item::new("Guess again", Command::AdjustReading(guessed)).enabled(!is_guessed),
        Item::new("Use this reading", Command::AcceptReading)
            .on(true)
            .enabled(is_usable),
    ]
}
