//! A sheet of an xlsx, xlsb, xls or ods workbook, as tab-separated text, so that the rules for text
//! find its table. Line n is the sheet's row n. A typed number or date is spelled so that it has one
//! reading only, which is exact.

use crate::limits;
use crate::text::number::{grouped, megabytes};
use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Sheets};
use std::fmt::{self, Display, Formatter, Write};
use std::io::Cursor;
use std::rc::Rc;
use zip::ZipArchive;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// Of a compound file, which holds an xls workbook or an encrypted xlsx one.
const COMPOUND_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";
const MILLISECONDS_A_DAY: f64 = 86_400_000.0;
/// Numbers of these sizes are written without an exponent.
const PLAIN: std::ops::Range<f64> = 1e-5..1e16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorkbookError {
    Unreadable,
    /// Past [`limits::UNZIPPED_BYTES`].
    UnzipsTooLarge,
    /// As text, it is past [`limits::FILE_BYTES`].
    SheetTooLarge,
}

impl Display for WorkbookError {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            WorkbookError::Unreadable => write!(
                out,
                "This file could not be opened as a workbook. It may be damaged, have a password, or be of another kind. Save the sheet as xlsx or CSV, or copy its cells and paste them here."
            ),
            WorkbookError::UnzipsTooLarge => write!(
                out,
                "This file is too large once unzipped. The limit is {}.",
                megabytes(limits::UNZIPPED_BYTES)
            ),
            WorkbookError::SheetTooLarge => write!(
                out,
                "This sheet is too large. The limits are {} rows, and {} as text.",
                grouped(limits::ROWS),
                megabytes(limits::FILE_BYTES)
            ),
        }
    }
}

impl std::error::Error for WorkbookError {}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(COMPOUND_SIGNATURE)
}

/// A file's bytes, which calamine clones for each format that it tries.
#[derive(Clone)]
struct SharedBytes(Rc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

pub struct Workbook {
    sheets: Sheets<Cursor<SharedBytes>>,
    /// Of the worksheets, with the hidden ones last. There is at least one.
    pub names: Vec<String>,
}

impl Workbook {
    pub fn open(bytes: Vec<u8>) -> Result<Workbook, WorkbookError> {
        if unzipped_bytes(&bytes) > limits::UNZIPPED_BYTES as u64 {
            return Err(WorkbookError::UnzipsTooLarge);
        }
        let file = Cursor::new(SharedBytes(Rc::new(bytes)));
        let sheets =
            calamine::open_workbook_auto_from_rs(file).map_err(|_| WorkbookError::Unreadable)?;
        let mut listed = sheets.sheets_metadata().to_vec();
        listed.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        listed.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        let names = Vec::from_iter(listed.into_iter().map(|sheet| sheet.name));
        if names.is_empty() {
            return Err(WorkbookError::Unreadable);
        }
        Ok(Workbook { sheets, names })
    }

    /// The sheet at a position in `names`. `report` hears how far it has come, from 0 to 1.
    pub fn text(
        &mut self,
        sheet: usize,
        decimal_comma: bool,
        report: &dyn Fn(f64),
    ) -> Result<String, WorkbookError> {
        let name = self.names.get(sheet).ok_or(WorkbookError::Unreadable)?;
        let mut out = SheetText {
            decimal_comma,
            ..SheetText::default()
        };
        // An xlsx sheet is streamed, so it meets the limit before it can fill the memory.
        if let Sheets::Xlsx(book) = &mut self.sheets {
            let mut cells = book.worksheet_cells_reader(name).map_err(unreadable)?;
            let rows = f64::from(cells.dimensions().end.0) + 1.0;
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                let (row, column) = cell.get_position();
                out.put(row as usize, column as usize, cell.get_value())?;
                report((f64::from(row) / rows).min(1.0));
            }
        } else {
            let range = self.sheets.worksheet_range(name).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                out.put(top as usize + row, left as usize + column, &borrowed(value))?;
                report(row as f64 / range.height() as f64);
            }
        }
        out.padded()
    }
}

fn unreadable(_: impl std::error::Error) -> WorkbookError {
    WorkbookError::Unreadable
}

/// What a zip's entries declare, and 0 for any other file. The zip reader refuses to go past that.
fn unzipped_bytes(bytes: &[u8]) -> u64 {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
        return 0;
    };
    (0..archive.len())
        .filter_map(|entry| Some(archive.by_index_raw(entry).ok()?.size()))
        .fold(0, u64::saturating_add)
}

fn borrowed(value: &calamine::Data) -> DataRef<'_> {
    use calamine::Data;
    match value {
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) | Data::DateTimeIso(text) => DataRef::SharedString(text),
        Data::Bool(truth) => DataRef::Bool(*truth),
        Data::DateTime(moment) => DataRef::DateTime(*moment),
        Data::DurationIso(text) => DataRef::DurationIso(text.clone()),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}

#[derive(Default)]
struct SheetText {
    text: String,
    decimal_comma: bool,
    /// Where the text has reached.
    row: usize,
    column: usize,
    /// The last column that any row has used so far.
    last_column: usize,
}

impl SheetText {
    /// Cells come row by row, from left to right.
    fn put(&mut self, row: usize, column: usize, value: &DataRef) -> Result<(), WorkbookError> {
        if matches!(value, DataRef::Empty) {
            return Ok(());
        }
        let is_first = self.text.is_empty();
        if !is_first && (row, column) <= (self.row, self.column) {
            return Err(WorkbookError::Unreadable);
        }
        let gap = row.saturating_sub(self.row).saturating_add(column);
        if self.text.len().saturating_add(gap) > limits::FILE_BYTES {
            return Err(WorkbookError::SheetTooLarge);
        }
        if row > self.row {
            self.repeat('\n', row - self.row);
            self.row = row;
            self.column = 0;
        }
        self.repeat('\t', column - self.column);
        self.column = column;
        self.last_column = self.last_column.max(column);
        self.write(value).map_err(unreadable)
    }

    /// A sheet does not store the empty cells that end a row, but the row has not lost them.
    fn padded(self) -> Result<String, WorkbookError> {
        let mut text = String::with_capacity(self.text.len() + 1);
        for line in self.text.lines() {
            text.push_str(line);
            if !line.is_empty() {
                let tabs = line.bytes().filter(|&byte| byte == b'\t').count();
                text.extend(std::iter::repeat_n('\t', self.last_column - tabs));
            }
            text.push('\n');
            if text.len() > limits::FILE_BYTES {
                return Err(WorkbookError::SheetTooLarge);
            }
        }
        Ok(text)
    }

    fn repeat(&mut self, mark: char, count: usize) {
        self.text.extend(std::iter::repeat_n(mark, count));
    }

    fn write(&mut self, value: &DataRef) -> fmt::Result {
        match value {
            DataRef::Empty => Ok(()),
            DataRef::Int(number) => write!(self.text, "{number}"),
            DataRef::Float(number) => self.number(*number),
            DataRef::Bool(truth) => write!(self.text, "{}", if *truth { "TRUE" } else { "FALSE" }),
            DataRef::DateTime(moment) => self.moment(moment),
            DataRef::SharedString(text) => self.quoted(text),
            DataRef::String(text) | DataRef::DateTimeIso(text) => self.quoted(text),
            DataRef::DurationIso(text) => self.quoted(&clock_of_iso_duration(text)),
            DataRef::Error(error) => self.quoted(&error.to_string()),
        }
    }

    /// The shortest digits that read back as `number`.
    fn number(&mut self, number: f64) -> fmt::Result {
        let start = self.text.len();
        if number == 0.0 || PLAIN.contains(&number.abs()) {
            write!(self.text, "{number}")?;
            // The point of 1.234 could group thousands. That of 1.2340 cannot.
            if matches!(self.text.as_bytes()[start..], [.., b'.', _, _, _]) {
                self.text.push('0');
            }
        } else {
            write!(self.text, "{number:e}")?;
        }
        if self.decimal_comma {
            let spelled = self.text[start..].replace('.', ",");
            self.text.replace_range(start.., &spelled);
        }
        Ok(())
    }

    /// A time of day or a duration as a clock shows it, and anything else as an ISO date.
    fn moment(&mut self, moment: &ExcelDateTime) -> fmt::Result {
        let days = moment.as_f64();
        if moment.is_duration() || days < 1.0 {
            let sign = if days < 0.0 { "-" } else { "" };
            self.text.push_str(sign);
            return self.clock((days.abs() * MILLISECONDS_A_DAY).round() as u64);
        }
        let (year, month, day, hour, minute, second, millisecond) = moment.to_ymd_hms_milli();
        write!(self.text, "{year:04}-{month:02}-{day:02}")?;
        let seconds = (u64::from(hour) * 60 + u64::from(minute)) * 60 + u64::from(second);
        match 1000 * seconds + u64::from(millisecond) {
            0 => Ok(()),
            time => {
                self.text.push(' ');
                self.clock(time)
            }
        }
    }

    fn clock(&mut self, milliseconds: u64) -> fmt::Result {
        let seconds = milliseconds / 1000;
        let minutes = seconds / 60;
        let hours = minutes / 60;
        write!(
            self.text,
            "{hours:02}:{:02}:{:02}",
            minutes % 60,
            seconds % 60
        )?;
        match milliseconds % 1000 {
            0 => Ok(()),
            rest => write!(self.text, ".{rest:03}"),
        }
    }

    /// On one line, so that lines and rows keep the same numbers.
    fn quoted(&mut self, text: &str) -> fmt::Result {
        self.text.push('"');
        for mark in text.chars() {
            match mark {
                '"' => self.text.push_str("\"\""),
                _ if mark.is_control() => self.text.push(' '),
                _ => self.text.push(mark),
            }
        }
        self.text.write_char('"')
    }
}

/// An ods file writes the time 12:30:00 as PT12H30M00S.
fn clock_of_iso_duration(text: &str) -> String {
    text.replace(['P', 'T', 'S'], "").replace(['H', 'M'], ":")
}
