//! Reads a table from the text of a file or of a paste.
//!
//! The first rows settle the `separator` and the `layout`. One pass over all `rows` then takes a
//! `survey` of the columns, since the last line can decide what 1,234 means on the first, and a
//! second pass `fill`s the table. Two passes keep nothing in memory but the text and the result.

mod cell;
mod defaults;
mod fill;
mod header;
mod layout;
mod notes;
mod preview;
mod rows;
mod separator;
mod spelling;
mod survey;

use crate::data::table::Table;
use crate::limits;
use crate::text::{date, spelled_number, words};

/// What the user has said about a file that can be read in two ways.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Answers {
    pub decimal_comma: Option<bool>,
    pub day_first: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Imported {
    pub table: Table,
    /// The default x and y, as positions in the table.
    pub input: usize,
    pub output: usize,
    /// What was passed over or assumed, a sentence or two each.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Failed(String),
    /// Read again with the chosen answers. They include the earlier ones.
    Ambiguous {
        question: String,
        choices: [(String, Answers); 2],
    },
}

pub async fn read(text: &str, answers: Answers) -> Result<Imported, Refusal> {
    check_is_table_text(text)?;
    // DOS programs end a file with Ctrl-Z.
    let text = text.strip_suffix('\u{1a}').unwrap_or(text);
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let preview = separator::choose(text, answers).await?;
    let layout = layout::find(&preview).await?;
    let survey = survey::take(text, &layout).await?;
    let sources = spelling::settle(&survey, layout.separator, answers)?;
    fill::fill(text, &layout, &survey, &sources).await
}

/// One value typed into a table cell or a slider's box. A lone comma is a decimal comma.
pub fn typed_cell(text: &str, is_date: bool) -> Option<f64> {
    let text = text.trim();
    let value = match spelled_number::parse(text) {
        Some(number) => number.pick(text.contains(',')),
        None => date::parse(text)
            .filter(|date| is_date && !date.is_ambiguous())?
            .pick(false),
    };
    (value.abs() <= limits::MAGNITUDE).then_some(value)
}

fn check_is_table_text(text: &str) -> Result<(), Refusal> {
    let head = &text[..text.floor_char_boundary(4096)];
    let controls = head
        .bytes()
        .filter(|byte| matches!(byte, 0..=8 | 14..=25))
        .count();
    let start = head.trim_start_matches('\u{feff}').trim_start();
    let mut marks = start.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let is_json = matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"')) | (Some(b'['), Some(b'{' | b'['))
    );
    let is_document = ["%PDF", "{\\rtf", "<?xml", "<!doctype", "<html"]
        .iter()
        .any(|mark| words::starts_with(start, mark));
    // Zip (xlsx, ods, numbers) and the signature of xls, as it looks once decoded.
    let message = if head.starts_with("PK\u{3}\u{4}") || head.contains("\u{1a}\u{fffd}\0\0") {
        "This looks like a workbook. Save the sheet as CSV, or copy its cells and paste them here."
            .into()
    } else if is_document || is_json || controls > 2 + head.len() / 100 {
        "This file is not a plain text table. Save the data as CSV (UTF-8), or copy the cells and paste them here."
            .into()
    } else if text.len() > limits::FILE_BYTES {
        format!(
            "This file is too large. The limit is {} MB.",
            limits::FILE_BYTES / 1_000_000
        )
    } else if start.is_empty() && head.len() == text.len() {
        "There is nothing to read: the text is empty.".into()
    } else {
        return Ok(());
    };
    Err(Refusal::Failed(message))
}
