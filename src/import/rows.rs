//! Cuts text into rows of cells.
//!
//! The `csv` crate gets one row at a time. Given the whole text it could not pause inside a huge
//! row, would miscount lines that end in CR, and would let one stray quote swallow the rest.

use super::cell::is_spreadsheet_error;
use super::refusal::ImportError;
use crate::{limits, pace};
use std::io::{Cursor, SeekFrom};

/// Bounds the work between two pauses.
const ROW_BYTES: usize = 250_000;
const EMPTY_LINES_AT_ONCE: usize = 10_000;
/// What splitting and reading a byte costs, in `pace`'s operations.
const BYTE_COST: usize = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    Mark(u8),
    /// Any run of spaces and tabs.
    Blanks,
    /// A tab or several spaces, so that a cell can hold single spaces.
    Gaps,
}

impl Separator {
    pub fn is_blank(self) -> bool {
        !matches!(self, Self::Mark(_))
    }

    fn byte(self) -> u8 {
        if let Self::Mark(mark) = self {
            mark
        } else {
            b'\t'
        }
    }
}

pub struct RowReader<'a> {
    text: &'a str,
    separator: Separator,
    reader: csv::Reader<Cursor<Vec<u8>>>,
    record: csv::StringRecord,
    /// Bytes read so far.
    pub offset: usize,
    /// The line on which the current row starts, from 1.
    pub line: usize,
    next_line: usize,
    /// The current row as written.
    pub source: &'a str,
    /// The last comment between the previous row and this one, with its mark.
    pub comment: Option<&'a str>,
}

impl<'a> RowReader<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator.byte())
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::new(Vec::new()));
        let record = csv::StringRecord::new();
        Self {
            text,
            separator,
            reader,
            record,
            offset: 0,
            line: 0,
            next_line: 1,
            source: "",
            comment: None,
        }
    }

    /// Moves to the next row that is not blank or a comment, if there is one.
    pub async fn advance(&mut self) -> Result<bool, ImportError> {
        self.comment = None;
        while self.offset < self.text.len() {
            self.line = self.next_line;
            let rest = &self.text[self.offset..];
            let empty_lines = rest
                .bytes()
                .take(EMPTY_LINES_AT_ONCE)
                .take_while(|&byte| byte == b'\n')
                .count();
            if empty_lines > 0 {
                self.offset += empty_lines;
                self.next_line += empty_lines;
                pace::spend(BYTE_COST * empty_lines).await;
                continue;
            }
            let is_comment = is_comment(rest, self.separator.byte());
            let length = self.load(rest.as_bytes(), is_comment);
            if length > ROW_BYTES {
                return Err(self.too_long());
            }
            self.source = &rest[..length];
            self.offset += length
                + if rest[length..].starts_with("\r\n") {
                    2
                } else {
                    1
                };
            self.next_line += 1;
            pace::spend(BYTE_COST * (length + 2)).await;
            if is_comment {
                self.comment = Some(self.source);
            } else if length > 0 && self.split() && self.cells().any(|cell| !cell.is_empty()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(str::trim)
    }

    pub fn cell(&self, position: usize) -> &str {
        self.record.get(position).unwrap_or_default().trim()
    }

    pub fn width(&self) -> usize {
        self.record.len()
    }

    /// Hands the row at the start of `rest` to the reader, without the blanks around its cells,
    /// which `csv` would keep and which would hide an opening quote. Returns its length in `rest`.
    fn load(&mut self, rest: &[u8], is_comment: bool) -> usize {
        let rest = &rest[..rest.len().min(ROW_BYTES + 1)];
        let mark = self.separator.byte();
        let row = self.reader.get_mut().get_mut();
        row.clear();
        let mut at = 0;
        let mut cell_start = true;
        while let Some(&byte) = rest.get(at) {
            match byte {
                b'\n' | b'\r' => break,
                b'"' if cell_start && !is_comment => {
                    match quoted_length(&rest[at..], self.separator) {
                        Some((length, line_ends)) => {
                            row.extend_from_slice(&rest[at..at + length]);
                            self.next_line += line_ends;
                            at += length - 1;
                        }
                        // After a space, `csv` takes a quote literally.
                        None => row.extend_from_slice(b" \""),
                    }
                    cell_start = false;
                }
                b' ' | b'\t' if self.separator.is_blank() => {
                    let is_gap = byte == b'\t' || matches!(rest.get(at + 1), Some(b' ' | b'\t'));
                    if !cell_start {
                        cell_start = is_gap
                            || (self.separator == Separator::Blanks
                                && !joins_date_and_time(row, &rest[at + 1..]));
                        row.push(if cell_start { mark } else { byte });
                    }
                }
                b' ' if cell_start => {}
                _ if byte == mark => {
                    row.push(byte);
                    cell_start = true;
                }
                _ => {
                    let run = 1 + rest[at + 1..]
                        .iter()
                        .take_while(|&&next| next > b' ' && next != mark)
                        .count();
                    row.extend_from_slice(&rest[at..at + run]);
                    at += run - 1;
                    cell_start = false;
                }
            }
            at += 1;
        }
        if cell_start && self.separator.is_blank() {
            row.pop();
        }
        // A final line end saves the reader a second call to find that the input is over.
        row.push(b'\n');
        at
    }

    fn split(&mut self) -> bool {
        // Before its first seek the reader looks for a header, and must not find this row.
        if self.reader.position().byte() == 0 {
            self.reader.set_byte_headers(csv::ByteRecord::new());
        }
        self.reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .is_ok()
            && self.reader.read_record(&mut self.record).unwrap_or(false)
    }

    fn too_long(&self) -> ImportError {
        let row = self.reader.get_ref().get_ref();
        if row.iter().filter(|byte| b",;\t|".contains(byte)).count() >= limits::COLUMNS {
            return ImportError::TooManyColumns;
        }
        ImportError::LineTooLong {
            line: self.line,
            limit: ROW_BYTES,
        }
    }
}

/// The length of the quoted cell that starts `rest` and the line ends in it, if it closes properly.
fn quoted_length(rest: &[u8], separator: Separator) -> Option<(usize, usize)> {
    let mut at = 1;
    let mut line_ends = 0;
    loop {
        match (*rest.get(at)?, rest.get(at + 1)) {
            (b'"', Some(b'"')) => at += 1,
            (b'"', next) => {
                let ends_cell =
                    next.is_none_or(|&byte| byte == separator.byte() || byte.is_ascii_whitespace());
                return ends_cell.then_some((at + 1, line_ends));
            }
            (b'\r', Some(b'\n')) => {}
            (b'\r' | b'\n', _) => line_ends += 1,
            _ => {}
        }
        at += 1;
    }
}

/// Whether a space stands inside `2024-01-31 12:00`.
fn joins_date_and_time(before: &[u8], after: &[u8]) -> bool {
    let cell = before
        .iter()
        .rev()
        .take(10)
        .take_while(|&&byte| byte != b'\t');
    matches!(after, [b'0'..=b'9', b':', ..] | [b'0'..=b'9', _, b':', ..])
        && cell.filter(|byte| b"-/.".contains(byte)).count() == 2
}

/// A # also starts a column named "#", a label such as #1 and an error such as #N/A.
fn is_comment(rest: &str, mark: u8) -> bool {
    let Some(after) = rest.strip_prefix('#') else {
        return ["//", "% ", "```"]
            .iter()
            .any(|start| rest.starts_with(start));
    };
    let word = rest
        .bytes()
        .take(10)
        .take_while(|&byte| byte != mark && byte.is_ascii_graphic())
        .count();
    let is_cell = after
        .bytes()
        .next()
        .is_some_and(|byte| byte == mark || byte.is_ascii_digit());
    !is_cell && !is_spreadsheet_error(&rest[..word])
}
