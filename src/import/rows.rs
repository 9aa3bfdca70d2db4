//! Cuts text into rows of cells, with `csv-core`.
//!
//! Blank lines and comments are passed over here, which also keeps the count of lines right for any
//! line end. A row that is not CSV as it stands is tidied first.

use super::answers::Separator;
use super::cell::is_spreadsheet_error;
use super::refusal::ImportError;
use crate::limits;
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use std::cell::RefCell;
use std::collections::BTreeMap;

const BYTE_ORDER_MARK: &str = "\u{feff}";
const ROW_BYTES: usize = 250_000;
/// How much of the text is searched for quotes that follow a space.
const SAMPLE_BYTES: usize = 8_000;

thread_local! {
    /// By separator. Building one costs as much as cutting hundreds of rows, and a clone of one loses its tables.
    static SPARE_READERS: RefCell<BTreeMap<u8, Reader>> = const { RefCell::new(BTreeMap::new()) };
}

/// Where a row starts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    offset: u32,
    line: u32,
}

impl Place {
    pub const START: Place = Place { offset: 0, line: 1 };

    pub fn line(self) -> usize {
        self.line as usize
    }
}

pub struct RowReader<'a> {
    text: &'a str,
    separator: Separator,
    mark: u8,
    has_padded_quotes: bool,
    record: Record,
    /// Bytes read so far.
    pub offset: usize,
    next_line: usize,
    pub place: Place,
    /// The current row as written.
    pub source: &'a str,
    /// The last comment between the previous row and this one, with its mark, and its line.
    pub comment: Option<(&'a str, usize)>,
    pub follows_blank: bool,
    /// Whether a comment is given as a row, with `is_comment` set.
    pub gives_comments: bool,
    pub is_comment: bool,
}

impl<'a> RowReader<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        let mark = match separator {
            Separator::Mark(mark) => mark,
            Separator::Blanks | Separator::Gaps => b'\t',
        };
        Self {
            text,
            separator,
            mark,
            has_padded_quotes: text[..text.floor_char_boundary(SAMPLE_BYTES)].contains(" \""),
            record: Record::new(mark),
            offset: 0,
            next_line: 1,
            place: Place::START,
            source: "",
            comment: None,
            follows_blank: false,
            gives_comments: false,
            is_comment: false,
        }
    }

    /// Makes the row at `place` the next one.
    pub fn seek(&mut self, place: Place) {
        self.offset = place.offset as usize;
        self.next_line = place.line();
    }

    /// Moves to the next row that is not blank or a comment, if there is one.
    pub fn advance(&mut self) -> Result<bool, ImportError> {
        self.comment = None;
        self.follows_blank = false;
        while self.offset < self.text.len() {
            let rest = &self.text[self.offset..];
            // Files that were joined end to end keep their byte-order marks.
            if rest.starts_with(BYTE_ORDER_MARK) {
                self.offset += BYTE_ORDER_MARK.len();
                continue;
            }
            self.place = Place {
                offset: self.offset as u32,
                line: self.next_line as u32,
            };
            let first = rest.as_bytes()[0];
            self.is_comment = matches!(first, b'#' | b'/' | b'%' | b'`')
                && is_comment(rest, self.separator, self.mark);
            self.record.width = 0;
            self.source = if self.is_comment || is_line_end(first) {
                first_line(rest)
            } else {
                self.split(rest)?
            };
            let is_crlf = matches!(rest.as_bytes()[self.source.len()..], [b'\r', b'\n', ..]);
            self.offset += self.source.len() + 1 + usize::from(is_crlf);
            self.next_line += 1;
            if self.is_comment && self.gives_comments {
                return Ok(true);
            } else if self.is_comment {
                self.comment = Some((self.source, self.line()));
            } else if (0..self.width()).any(|at| !self.bytes(at).is_empty()) {
                return Ok(true);
            } else {
                self.follows_blank = true;
            }
        }
        Ok(false)
    }

    /// The line on which the current row starts, from 1.
    pub fn line(&self) -> usize {
        self.place.line()
    }

    pub fn width(&self) -> usize {
        self.record.width
    }

    /// A cell without the ASCII blanks around it. `position` is below the width.
    #[inline(always)]
    pub fn bytes(&self, position: usize) -> &[u8] {
        let Record { bytes, ends, .. } = &self.record;
        let start = if position == 0 { 0 } else { ends[position - 1] };
        match &bytes[start..ends[position]] {
            cell @ [b'!'..=u8::MAX, .., b'!'..=u8::MAX] => cell,
            cell => cell.trim_ascii(),
        }
    }

    pub fn cell(&self, position: usize) -> &str {
        if position < self.width() {
            str::from_utf8(self.bytes(position)).map_or("", str::trim)
        } else {
            ""
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|position| self.cell(position))
    }

    /// Splits the row that starts `rest`, and returns it as written.
    fn split(&mut self, rest: &'a str) -> Result<&'a str, ImportError> {
        let rest = &rest[..rest.ceil_char_boundary(ROW_BYTES + 1)];
        let mut source;
        if self.separator.is_blank() {
            source = first_line(rest);
            self.record.read(&with_tabs(source, self.separator));
            self.record.restore_spaces();
        } else {
            source = &rest[..self.record.read(rest)];
            if self.record.had_quotes
                && (source.len() == rest.len() || source.bytes().any(is_line_end))
            {
                if closes_its_quotes(source, self.mark) {
                    self.next_line += source.replace("\r\n", "\n").matches(['\r', '\n']).count();
                } else {
                    // A stray quote would swallow the rows below it.
                    source = first_line(rest);
                    let stray = source.rfind('"').unwrap_or(0);
                    self.record
                        .read(&[&source[..stray], " ", &source[stray..]].concat());
                }
            } else if self.has_padded_quotes && source.contains(" \"") {
                self.record.read(&without_padding(source, self.mark));
            }
        }
        if source.len() <= ROW_BYTES {
            Ok(source)
        } else if source.matches([',', ';', '\t', '|']).count() >= limits::COLUMNS {
            Err(ImportError::TooManyColumns)
        } else {
            Err(ImportError::LineTooLong {
                line: self.line(),
                limit: ROW_BYTES,
            })
        }
    }
}

/// The cells of one row, end to end.
struct Record {
    mark: u8,
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    width: usize,
    had_quotes: bool,
}

impl Record {
    fn new(mark: u8) -> Record {
        let spare = SPARE_READERS.with_borrow_mut(|spare| spare.remove(&mark));
        Record {
            mark,
            reader: spare.unwrap_or_else(|| ReaderBuilder::new().delimiter(mark).build()),
            bytes: vec![0; 256],
            ends: vec![0; 32],
            width: 0,
            had_quotes: false,
        }
    }

    /// Reads the first row of `text`, and returns its length without the line end.
    fn read(&mut self, text: &str) -> usize {
        let mut read = 0;
        let mut written = 0;
        self.width = 0;
        loop {
            let input = &text.as_bytes()[read..];
            let (result, taken, given, ended) = self.reader.read_record(
                input,
                &mut self.bytes[written..],
                &mut self.ends[self.width..],
            );
            read += taken;
            written += given;
            self.width += ended;
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record | ReadRecordResult::End => {
                    if input.is_empty() || result == ReadRecordResult::End {
                        self.reader.reset();
                    } else {
                        read -= 1;
                    }
                    self.had_quotes = read + 1 != written + self.width;
                    return read;
                }
            }
        }
    }

    /// Undoes [`with_tabs`] inside quoted cells.
    fn restore_spaces(&mut self) {
        if self.had_quotes {
            let length = self.ends[..self.width].last().copied().unwrap_or(0);
            let tabs = self.bytes[..length].iter_mut();
            tabs.filter(|byte| **byte == b'\t')
                .for_each(|byte| *byte = b' ');
        }
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let mut reader = std::mem::take(&mut self.reader);
        reader.reset();
        SPARE_READERS.with_borrow_mut(|spare| spare.insert(self.mark, reader));
    }
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn first_line(text: &str) -> &str {
    &text[..text.bytes().position(is_line_end).unwrap_or(text.len())]
}

/// Whether every quote that opens a cell has a partner at the end of a cell.
fn closes_its_quotes(row: &str, mark: u8) -> bool {
    let pieces: Vec<&str> = row.split('"').collect();
    let ends_cell = |after: &&str| {
        let next = after.bytes().next();
        next.is_none_or(|byte| byte == mark || byte.is_ascii_whitespace())
    };
    pieces.len() % 2 == 1 && pieces.iter().step_by(2).skip(1).all(ends_cell)
}

/// Drops the spaces between a separator and an opening quote, which would hide the quote.
fn without_padding(row: &str, mark: u8) -> String {
    let pieces = row.split('"').enumerate().map(|(index, piece)| {
        let bare = piece.trim_end_matches(' ');
        let opens_cell = index % 2 == 0 && bare.bytes().last().is_none_or(|last| last == mark);
        if opens_cell { bare } else { piece }
    });
    pieces.collect::<Vec<_>>().join("\"")
}

/// Puts one tab in place of each run of blanks that separates two cells.
fn with_tabs(line: &str, separator: Separator) -> String {
    let mut row = String::with_capacity(line.len());
    for part in line.split('\t') {
        let mut is_gap = true;
        for word in part.split(' ') {
            if !word.is_empty() && !row.is_empty() {
                let joins = separator == Separator::Gaps || joins_date_and_time(&row, word);
                row.push(if joins && !is_gap { ' ' } else { '\t' });
            }
            row += word;
            is_gap = word.is_empty();
        }
    }
    row
}

/// Whether a space stands inside `2024-01-31 12:00`.
fn joins_date_and_time(before: &str, after: &str) -> bool {
    let cell = before.bytes().rev().take(10);
    let marks = cell.take_while(|&byte| byte != b'\t');
    matches!(
        after.as_bytes(),
        [b'0'..=b'9', b':', ..] | [b'0'..=b'9', _, b':', ..]
    ) && marks.filter(|byte| b"-/.".contains(byte)).count() == 2
}

/// A # also starts a column named "#", an error such as #N/A, and a label: #1, or #rust before numbers.
fn is_comment(rest: &str, separator: Separator, mark: u8) -> bool {
    let Some(after) = rest.strip_prefix('#') else {
        return ["//", "% ", "```"]
            .iter()
            .any(|start| rest.starts_with(start));
    };
    let ends_cell = |it: char| it == char::from(mark) || (separator.is_blank() && it == ' ');
    let line = first_line(after);
    let (label, others) = line.split_once(ends_cell).unwrap_or((line, ""));
    let is_number = |cell: &&str| {
        cell.trim_start_matches(|it: char| !it.is_alphanumeric())
            .starts_with(|it: char| it.is_ascii_digit())
    };
    let cells = others.split(ends_cell).filter(|cell| !cell.is_empty());
    let numbers = cells.clone().filter(is_number).count();
    let has_values = if separator.is_blank() {
        numbers >= 2 && numbers == cells.count()
    } else {
        // Several words and one number are more likely a remark, as in "#made in May, 2024".
        numbers > usize::from(label.contains(' '))
    };
    let is_label =
        has_values && (label.starts_with(char::is_alphabetic) || label.starts_with(" of "));
    let is_cell = after.starts_with(|it: char| it == char::from(mark) || it.is_ascii_digit());
    !is_cell
        && !is_label
        && !is_spreadsheet_error(rest[..=label.len()].split(' ').next().unwrap_or_default())
}
