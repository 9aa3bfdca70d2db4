//! Reads a table from the text of a file or of a paste.
//!
//! The first rows settle the `separator` and the `layout`. One pass over the `rows` of the `body`
//! then keeps each cell in a `raw_column`. What the cells mean is settled by whole `columns`, since
//! the last line can decide what 1,234 means on the first. A rule that cannot decide takes one
//! reading and leaves a doubt in the `findings`, so that a question comes with an `outline` too.

mod answers;
mod assemble;
mod blocks;
mod body;
mod cell;
mod columns;
mod dates;
pub mod decode;
mod defaults;
mod findings;
mod header;
mod layout;
mod markers;
mod messages;
mod notes;
mod numbers;
mod outline;
mod outliner;
mod preview;
mod progression;
mod questions;
mod raw_column;
mod refusal;
mod rows;
mod separator;
mod series;
mod text_columns;
mod totals;
mod turn;
pub mod workbook;

pub use crate::text::date::{DateOrder, MonthNames};
pub use answers::{Answers, Header, Language, Separator};
pub use assemble::Imported;
pub use outline::{Choices, ColumnKind, Outline, OutlineColumn, OutlineRow, RowRole, SkipReason};
pub use refusal::{ImportError, Refusal};

use crate::limits;
use crate::text::words;
use findings::Findings;
use outliner::Progress;

/// What came of a text, and how it was read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub result: Result<Imported, Refusal>,
    /// `None` if no other reading could help: the text is empty, too large, or not plain text.
    pub outline: Option<Outline>,
}

/// Reads `text` as a table with at least two columns of numbers or dates.
///
/// # Errors
///
/// [`Refusal::Ambiguous`] if the text can be read in two ways that `answers` does not decide
/// between, and [`Refusal::Failed`] if it is not a table or is past a limit.
pub async fn read(text: &str, answers: Answers) -> Result<Imported, Refusal> {
    examine(text, &answers).await.result
}

/// As [`read`], with an outline of the reading.
pub async fn examine(text: &str, answers: &Answers) -> Reading {
    if let Err(error) = check_is_table_text(text) {
        return Reading {
            result: Err(error.into()),
            outline: None,
        };
    }
    // DOS programs end a file with Ctrl-Z.
    let text = text.strip_suffix('\u{1a}').unwrap_or(text);
    let mut progress = Progress::new(text.trim_start_matches('\u{feff}'), answers);
    let mut findings = Findings::default();
    let result = follow_rules(&mut progress, answers, &mut findings).await;
    let outline = Some(progress.outline(answers, &findings));
    let result = match findings.first_doubt {
        Some(doubt) => Err(questions::ask(&doubt, answers)),
        None => result.map_err(Refusal::from),
    };
    Reading { result, outline }
}

/// Leaves in `progress` whatever was settled before any failure.
async fn follow_rules(
    progress: &mut Progress<'_>,
    answers: &Answers,
    findings: &mut Findings,
) -> Result<Imported, ImportError> {
    let original = progress.original;
    let mut preview = separator::choose(original, answers, findings)?;
    progress.separator = preview.separator;
    if turn::is_wanted(&preview, answers, findings) {
        progress.turned = Some(turn::turned(original, preview.separator)?);
        findings.note(notes::Note::Turned);
    }
    let text = progress.turned.as_deref().unwrap_or(original);
    if progress.turned.is_some() {
        preview = preview::Preview::take(text, turn::separator(preview.separator), answers)?;
    }
    let layout = progress
        .layout
        .insert(layout::find(text, preview, answers, findings)?);
    let body = &mut progress.body;
    let raw = body.read(text, layout, answers, findings).await?;
    let with_quoted_texts = defaults::exported_texts(text, layout, answers);
    let answers = with_quoted_texts.as_ref().unwrap_or(answers);
    let source = columns::Source {
        text,
        layout,
        rows: &body.rows,
        answers,
    };
    let mut columns = columns::read(raw, &source, findings).await;
    progress.kinds = (columns.iter().map(|it| (it.kind, it.has_values))).collect();
    text_columns::restore_spellings(&mut columns, &source);
    columns::check_magnitudes(&columns, &source)?;
    let end = if defaults::exported_output(&layout.names).is_some() {
        body.rows.len()
    } else {
        markers::clear(&mut columns, &source, findings);
        totals::check_first_row(&columns, &source, findings);
        totals::end_of_data(&columns, &source, body.labelled_total, findings)
    };
    if let Some(start) = body.second_block {
        blocks::check(&columns, &source, start, end, findings);
    }
    body.end_at(end);
    columns
        .iter_mut()
        .for_each(|column| column.values.truncate(end));
    assemble::table(columns, text, layout, body, answers, findings)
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
