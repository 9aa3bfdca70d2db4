//! The sentences of notes and refusals.

use super::Refusal;
use super::layout::FileLayout;
use super::survey::Survey;
use crate::limits;

/// How many lines or columns a note names.
const LISTED: usize = 5;
const QUOTED_BYTES: usize = 40;

/// Lines that were skipped for one reason.
#[derive(Default)]
pub struct Lines {
    count: usize,
    listed: Vec<String>,
}

impl Lines {
    pub fn add(&mut self, line: usize, cell: &str) {
        self.count += 1;
        if self.count <= LISTED {
            self.listed.push(if cell.is_empty() {
                format!("{line}")
            } else {
                format!("{line} ({})", quoted(cell))
            });
        }
    }

    pub fn note(&self, reason: &str) -> Option<String> {
        let count = grouped(self.count);
        let s = if self.count == 1 { "" } else { "s" };
        (self.count > 0).then(|| {
            format!(
                "{count} row{s} skipped because {reason}: line{s} {}.",
                list(&self.listed, self.count)
            )
        })
    }
}

pub fn text_columns(layout: &FileLayout, survey: &Survey) -> Option<String> {
    let is_left_out = |&at: &usize| {
        !survey.tallies[at].is_usable()
            && (survey.tallies[at].texts > 0 || !layout.names[at].is_empty())
    };
    let positions = (0..layout.names.len()).filter(is_left_out);
    let names: Vec<String> = positions
        .clone()
        .take(LISTED)
        .map(|at| column(layout, at))
        .collect();
    match positions.count() {
        0 => None,
        1 => Some(format!(
            "Column {} is left out: it has few or no numbers.",
            names[0]
        )),
        count => Some(format!(
            "Columns {} are left out: they have few or no numbers.",
            list(&names, count)
        )),
    }
}

/// A column's name, or else its place in the file.
pub fn column(layout: &FileLayout, position: usize) -> String {
    match layout.names[position].as_str() {
        "" => format!("{}", position + 1),
        name => quoted(name),
    }
}

fn list(first: &[String], count: usize) -> String {
    let listed = first.join(", ");
    if count > first.len() {
        format!("{listed} and {} more", grouped(count - first.len()))
    } else {
        listed
    }
}

pub fn quoted(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(QUOTED_BYTES)];
    format!(
        "“{shown}{}”",
        if shown.len() < text.len() { "…" } else { "" }
    )
}

pub fn grouped(count: usize) -> String {
    if count < 1000 {
        format!("{count}")
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}

pub fn no_numbers() -> Refusal {
    Refusal::Failed(
        "No column of numbers was found. Put each point on its own line, such as 1.5,2.".into(),
    )
}

pub fn too_many_rows() -> Refusal {
    Refusal::Failed(format!(
        "This table has too many rows. The limit is {}.",
        grouped(limits::ROWS)
    ))
}

pub fn too_many_columns() -> Refusal {
    Refusal::Failed(format!(
        "This table has too many columns. The limit is {}.",
        limits::COLUMNS
    ))
}
