//! Reads a table from the text of a file or of a paste.
//!
//! The first rows settle the `separator` and the `layout`. One pass over all `rows` then takes a
//! `survey` of the columns, since the last line can decide what 1,234 means on the first, and a
//! second pass `fill`s the table. Two passes keep nothing in memory but the text and the result.

mod answers;
mod cell;
pub mod decode;
mod defaults;
mod fill;
mod header;
mod layout;
mod messages;
mod notes;
mod preview;
mod progression;
mod refusal;
mod rows;
mod separator;
mod spelling;
mod survey;
pub mod workbook;

pub use answers::Answers;
pub use fill::Imported;
pub use refusal::{ImportError, Refusal};

use crate::limits;
use crate::text::words;

/// Reads `text` as a table with at least two columns of numbers or dates.
///
/// # Errors
///
/// [`Refusal::Ambiguous`] if the text can be read in two ways that `answers` does not decide
/// between, and [`Refusal::Failed`] if it is not a table or is past a limit.
pub async fn read(text: &str, answers: Answers) -> Result<Imported, Refusal> {
    check_is_table_text(text)?;
    // DOS programs end a file with Ctrl-Z.
    let text = text.strip_suffix('\u{1a}').unwrap_or(text);
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let preview = separator::choose(text, answers).await?;
    let layout = layout::find(&preview).await?;
    let survey = survey::take(text, &layout).await?;
    let usable = spelling::settle(&survey, layout.separator, answers)?;
    Ok(fill::fill(text, &layout, &survey, &usable).await?)
}

fn check_is_table_text(text: &str) -> Result<(), ImportError> {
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
    if head.starts_with("PK\u{3}\u{4}") || head.contains("\u{1a}\u{fffd}\0\0") {
        Err(ImportError::Workbook)
    } else if is_document || is_json || controls > 2 + head.len() / 100 {
        Err(ImportError::NotPlainText)
    } else if text.len() > limits::FILE_BYTES {
        Err(ImportError::FileTooLarge)
    } else if start.is_empty() && head.len() == text.len() {
        Err(ImportError::Empty)
    } else {
        Ok(())
    }
}
