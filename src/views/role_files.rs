//! What becomes of a validation or test file: its rows are placed, or the user is asked, or told why not.

use super::block::{Item, Style};
use super::blocks::Blocks;
use super::command::Command;
use crate::data::role_file::{ColumnMatch, Doubt, Pairing};
use crate::data::roles::Unseen;
use crate::data::table::{Column, SharedTable, Table};
use crate::scene::{Choice, Scene};
use crate::text::number::exact;
use crate::text::words::listed;
use std::sync::Arc;

pub enum RoleFileOutcome {
    Placed {
        /// With the columns of the scene's table, for [`DataEdit::RoleFile`](crate::scene::DataEdit::RoleFile).
        table: SharedTable,
        /// Says which column was taken for which.
        note: String,
    },
    Question {
        text: String,
        blocks: Blocks,
    },
    Refused(String),
}

pub fn place_role_file(
    scene: &Arc<Scene>,
    role: Unseen,
    file: &Table,
    answers: &[Pairing],
) -> RoleFileOutcome {
    let data = &scene.data;
    let found = match ColumnMatch::find(data, file, answers) {
        Ok(found) => found,
        Err(doubt) => return ask(scene, role, file, &doubt),
    };
    let mut pairs = Vec::new();
    let in_use = [&data.inputs[..], &[data.output], &data.category_columns()].concat();
    for &column in &in_use {
        let name = data.column_name(column);
        let Some(in_file) = found.in_file(column) else {
            continue;
        };
        let given = &file.columns[in_file];
        let differences = [
            ("text", given.is_text() != data.is_text(column)),
            ("dates", given.is_date != data.is_date(column)),
        ];
        if let Some((kind, _)) = differences.into_iter().find(|&(_, differs)| differs) {
            return RoleFileOutcome::Refused(format!(
                "Only one of “{name}” and the {} file’s “{}” holds {kind}, so they cannot be matched.",
                role.label(),
                file.name(in_file)
            ));
        }
        pairs.push(format!("“{}” to “{name}”", file.name(in_file)));
    }
    let table = found.aligned(data, file);
    let has_value = |row: usize, &column: &usize| {
        let value = table.columns[column].values.get(row);
        value.is_some_and(|value| !value.is_nan())
    };

    if !(0..table.rows()).any(|row| in_use.iter().all(|column| has_value(row, column))) {
        return RoleFileOutcome::Refused(format!(
            "No row of the {} file has a value in every column that the fit uses, so it was not loaded.",
            role.label()
        ));
    }
    RoleFileOutcome::Placed {
        table,
        note: format!("Matched {}.", listed(&pairs)),
    }
}

/// A column without a heading is known by its place and its first values.
fn shown_name(file: &Table, column: usize) -> String {
    let Column { name, values, .. } = &file.columns[column];
    if !name.is_empty() {
        return name.clone();
    }
    let shown = |row: usize| {
        file.columns[column]
            .text(row)
            .map_or_else(|| exact(values[row]), String::from)
    };
    let first = (0..values.len())
        .filter(|&row| values[row].is_finite())
        .take(2);
    let first: String = first.map(|row| shown(row) + ", ").collect();
    format!("Column {} ({first}…)", column + 1)
}

fn ask(scene: &Arc<Scene>, role: Unseen, file: &Table, doubt: &Doubt) -> RoleFileOutcome {
    let name = scene.data.column_name(doubt.column);
    if doubt.candidates.is_empty() {
        return RoleFileOutcome::Refused(format!(
            "The {} file has no column “{name}”.",
            role.label()
        ));
    }
    let text = format!(
        "The {} file has no column that is clearly “{name}”. Which one is it?",
        role.label()
    );
    let mut blocks = Blocks::new(scene);
    blocks.text(&text);
    let answer = |&in_file: &usize| {
        let column = doubt.column;
        Item::new(
            &shown_name(file, in_file),
            Command::Pair(Pairing { column, in_file }),
        )
    };
    blocks.items(
        "",
        Style::Buttons,
        doubt.candidates.iter().map(answer).collect(),
    );
    blocks.buttons(vec![Item::new("None of these", Command::Cancel)]);
    RoleFileOutcome::Question { text, blocks }
}
