//! A block of cells pasted into the editable table, as one action.

use super::data_table::DataTable;
use super::input::{Reading, looks_grouped};
use crate::data::edits::{EditedCell, EditedText};
use crate::data::rows::{RowId, RowSource};
use crate::limits;
use crate::scene::settings::ANY;
use crate::scene::{Action, DataEdit, Refusal};
use crate::text::date::{self, date_text};
use crate::text::number::{counted, exact, grouped};
use crate::text::typed::{self, Typed};
use crate::text::words::shortened;
use std::collections::BTreeMap;
use std::fmt;

/// A message quotes this many characters of a cell.
const QUOTED: usize = 30;

#[derive(Clone, Debug, PartialEq)]
pub enum PasteError {
    TooWide {
        width: usize,
        room: usize,
        from: String,
    },
    TooManyRows,
    Sealed {
        number: usize,
    },
    /// `line` counts from 1 in the block.
    BadCell {
        text: String,
        line: usize,
        column: String,
        is_date: bool,
    },
    NoValues,
}

impl fmt::Display for PasteError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Nothing was pasted. ")?;
        match self {
            PasteError::TooWide { width, room, from } => write!(
                out,
                "The block has {width} columns, and the table has {} from “{from}” on. To open it as a new table, paste it outside the cells.",
                counted(*room, "column")
            ),
            PasteError::TooManyRows => Refusal::TooManyRows.fmt(out),
            PasteError::Sealed { number } => write!(
                out,
                "The block would reach row {}, which is a hidden test row.",
                grouped(*number)
            ),
            PasteError::BadCell {
                text,
                line,
                column,
                is_date,
            } => write!(
                out,
                "“{text}”, in line {} of the block, is not a {} that “{column}” can hold. To open the block as a new table, paste it outside the cells.",
                grouped(*line),
                if *is_date { "date" } else { "number" }
            ),
            PasteError::NoValues => write!(out, "The block has no values."),
        }
    }
}

pub struct PastedBlock {
    pub reading: Reading,
    /// The text that a doubtful reading is about.
    pub doubted: String,
}

/// Whether `text` is more than one cell's worth.
pub fn is_block(text: &str) -> bool {
    text.contains('\t') || text.trim().contains(['\n', '\r'])
}

/// Reads `text` into the lines from `position` down, and the columns from `column` on.
pub fn read_block(
    table: &DataTable,
    position: usize,
    column: usize,
    text: &str,
) -> Result<PastedBlock, PasteError> {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<&str> = text
        .trim_end_matches(['\n', '\r'])
        .split(['\n', '\r'])
        .collect();
    let mut meanings = Vec::new();
    let mut doubted = Vec::new();
    let mut error = PasteError::NoValues;
    let separators = separators(&lines, table.data.headings().columns[column].decimal_comma);
    let first_line =
        |separator: char| Vec::from_iter(lines[0].split(separator).map(quoted)).join(" and ");
    for &separator in &separators {
        match Block::read(table, position, column, &lines, separator) {
            Ok(block) => {
                doubted.extend(block.doubts.values().map(|example| example.text.clone()));
                meanings.extend(
                    block
                        .meanings()
                        .into_iter()
                        .map(|meaning| (separator, meaning)),
                );
            }
            Err(reason) => error = reason,
        }
    }
    let Some(&(separator, _)) = meanings.first() else {
        return Err(error);
    };
    if meanings.iter().any(|&(other, _)| other != separator) {
        doubted = vec![quoted(lines[0])];
        for (separator, (label, _)) in &mut meanings {
            let cells = match separator {
                '\t' => "One column".into(),
                _ => format!("Separate columns: {}", first_line(*separator)),
            };
            *label = if label.is_empty() {
                cells
            } else {
                format!("{cells}, with {label}")
            };
        }
    }
    let mut meanings: Vec<(String, Action)> =
        meanings.into_iter().map(|(_, meaning)| meaning).collect();
    Ok(PastedBlock {
        reading: match meanings.len() {
            1 => Reading::Sure(meanings.remove(0).1),
            _ => Reading::Doubtful(meanings),
        },
        doubted: doubted.join(" and "),
    })
}

/// What may separate the cells of a line. Spreadsheets write tabs; a comma may also be part of a number.
fn separators(lines: &[&str], decimal_comma: bool) -> Vec<char> {
    let has = |mark: char| lines.iter().any(|line| line.contains(mark));
    let is_grouping = |line: &&str| {
        !line.contains(',') || matches!(typed::number(line), Some(Typed::Twofold { .. }))
    };
    if has('\t') {
        vec!['\t']
    } else if has(';') {
        vec![';']
    } else if decimal_comma || lines.len() == 1 || lines.iter().all(is_grouping) {
        vec!['\t']
    } else {
        vec!['\t', ',']
    }
}

fn quoted(text: &str) -> String {
    shortened(text.trim(), QUOTED)
}

/// Something in a cell that can mean two things. One answer settles it for the whole block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    Point,
    Comma,
    DateOrder,
}

/// The first cell that raised a doubt, and its two meanings.
struct Example {
    text: String,
    usual: String,
    other: String,
}

/// A cell with its usual meaning, and the other one if it is in doubt.
struct ReadCell {
    cell: EditedCell,
    other: Option<(Doubt, f64)>,
}

#[derive(Default)]
struct Block {
    cells: Vec<ReadCell>,
    texts: Vec<EditedText>,
    doubts: BTreeMap<Doubt, Example>,
}

impl Block {
    fn read(
        table: &DataTable,
        position: usize,
        first: usize,
        lines: &[&str],
        separator: char,
    ) -> Result<Block, PasteError> {
        let data = &table.data;
        if position + lines.len() > limits::ROWS + 1 {
            return Err(PasteError::TooManyRows);
        }
        let split = |line| Vec::from_iter(str::split(line, separator).map(str::trim));
        let grid: Vec<Vec<&str>> = lines.iter().copied().map(split).collect();
        let filled = |line: &Vec<&str>| line.iter().rposition(|text| !text.is_empty());
        let width = 1 + grid
            .iter()
            .filter_map(filled)
            .max()
            .ok_or(PasteError::NoValues)?;
        let room = data.column_count() - first;
        if width > room {
            let from = data.column_name(first);
            return Err(PasteError::TooWide { width, room, from });
        }
        let is_name = |(text, column): (&&str, usize)| {
            *text == data.column_name(column) && typed::number(text).is_none()
        };
        let headings = usize::from(grid[0].iter().zip(first..first + width).all(is_name));
        let rows = target_rows(table, position, grid.len() - headings)?;
        let mut block = Block::default();
        for column in first..first + width {
            let texts = grid[headings..]
                .iter()
                .map(|line| line.get(column - first).copied().unwrap_or(""));
            let texts: Vec<&str> = texts.collect();
            if data.is_text(column) {
                let edited = |(&text, &row): (&&str, &RowId)| data.typed_text(row, column, text);
                block.texts.extend(texts.iter().zip(&rows).map(edited));
                continue;
            }
            let mut reader = ColumnReader::new(table, column, &texts);
            for ((&text, &row), line) in texts.iter().zip(&rows).zip(headings + 1..) {
                if text.is_empty() {
                    if !data.values(column, &[row])[0].is_nan() {
                        let cell = EditedCell {
                            row,
                            column,
                            value: f64::NAN,
                        };
                        block.cells.push(ReadCell { cell, other: None });
                    }
                    continue;
                }
                let (value, other) = reader.read(text).ok_or_else(|| PasteError::BadCell {
                    text: quoted(text),
                    line,
                    column: data.column_name(column),
                    is_date: data.is_date(column),
                })?;
                if let Some((doubt, other)) = other {
                    let write = if data.is_date(column) {
                        date_text
                    } else {
                        exact
                    };
                    block.doubts.entry(doubt).or_insert_with(|| Example {
                        text: quoted(text),
                        usual: write(value),
                        other: write(other),
                    });
                }
                let cell = EditedCell { row, column, value };
                block.cells.push(ReadCell { cell, other });
            }
        }
        if block.cells.is_empty() && block.texts.is_empty() {
            return Err(PasteError::NoValues);
        }
        Ok(block)
    }

    /// One for each way to settle its doubts, labelled by what their examples then mean.
    fn meanings(&self) -> Vec<(String, Action)> {
        let mut answers: Vec<Vec<Doubt>> = vec![Vec::new()];
        for &doubt in self.doubts.keys() {
            let with_it = answers
                .iter()
                .map(|others| [&others[..], &[doubt]].concat());
            answers.extend(with_it.collect::<Vec<_>>());
        }
        let meaning = |others: Vec<Doubt>| {
            let examples =
                self.doubts
                    .iter()
                    .map(|(doubt, example)| match others.contains(doubt) {
                        true => &example.other[..],
                        false => &example.usual[..],
                    });
            let cells = self.cells.iter().map(|read| match read.other {
                Some((doubt, value)) if others.contains(&doubt) => {
                    EditedCell { value, ..read.cell }
                }
                Some(_) | None => read.cell,
            });
            let label = Vec::from_iter(examples).join(" and ");
            let numbers = Action::from(DataEdit::Paste(cells.collect()));
            match &self.texts[..] {
                [] => (label, numbers),
                texts => (label, numbers.and(DataEdit::Write(texts.into()))),
            }
        };
        answers.into_iter().map(meaning).collect()
    }
}

/// The rows of `count` lines from `position` down, with new ones past the end.
fn target_rows(table: &DataTable, position: usize, count: usize) -> Result<Vec<RowId>, PasteError> {
    let first_new = table.data.edits.next_added().position();
    let row = |position: usize| match table.line(position) {
        Some(line) if line.is_sealed => Err(PasteError::Sealed {
            number: line.number,
        }),
        Some(line) => Ok(line.row),
        None => Ok(RowId::new(
            RowSource::Added,
            first_new + position - table.line_count(),
        )),
    };
    (position..position + count).map(row).collect()
}

/// Reads all of a block's cells for one column in the same way.
struct ColumnReader<'a> {
    table: &'a DataTable,
    column: usize,
    /// Whether the day comes first, if one of the dates shows that.
    is_day_first: Option<bool>,
    /// What the first number such as 5,600 looks like beside the column's own values.
    looks_grouped: Option<bool>,
}

impl<'a> ColumnReader<'a> {
    fn new(table: &'a DataTable, column: usize, texts: &[&str]) -> ColumnReader<'a> {
        let texts = if table.data.is_date(column) {
            texts
        } else {
            &[]
        };
        let mut dates = texts.iter().filter_map(|text| date::parse(text));
        let telling = dates.find(|days| days.usual.is_nan() || days.other.is_nan());
        ColumnReader {
            table,
            column,
            is_day_first: telling.map(|days| days.usual.is_nan()),
            looks_grouped: None,
        }
    }

    /// The usual meaning, and the other one if it is in doubt.
    fn read(&mut self, text: &str) -> Option<(f64, Option<(Doubt, f64)>)> {
        let data = &self.table.data;
        if data.is_date(self.column) {
            let days = date::parse(text)?;
            return Some(match self.is_day_first {
                None if days.is_ambiguous() => (days.usual, Some((Doubt::DateOrder, days.other))),
                known => (days.pick(known == Some(true)), None),
            });
        }
        let (decimal, grouped, has_comma) = match typed::number(text)? {
            Typed::Plain(value) => return ANY.contains(value).then_some((value, None)),
            Typed::Twofold {
                decimal,
                grouped,
                has_comma,
            } => (decimal, grouped, has_comma),
        };
        let is_decimal_mark = has_comma == data.headings().columns[self.column].decimal_comma;
        let measure = || looks_grouped(data, self.column, decimal, grouped);
        let doubt = if has_comma {
            Doubt::Comma
        } else {
            Doubt::Point
        };
        // The column's spelling and the size of its values have to agree.
        Some(
            match (
                is_decimal_mark,
                *self.looks_grouped.get_or_insert_with(measure),
            ) {
                (true, false) => (decimal, None),
                (false, true) => (grouped, None),
                (true, true) | (false, false) => (decimal, Some((doubt, grouped))),
            },
        )
    }
}
