//! The first rows of a text, or of the range that the user chose, as one separator would cut them.

use super::answers::{Answers, Header, Separator};
use super::cell::{Content, majority, split_unit};
use super::refusal::ImportError;
use super::rows::{Place, RowReader};
use crate::limits;

/// A preview ends at whichever of these it reaches first.
const ROWS_WITH_VALUES: usize = 100;
const ROWS: usize = 2_000;
const CELLS: usize = 20_000;
const BYTES: usize = 2_000_000;

pub struct PreviewRow<'a> {
    pub place: Place,
    pub line: usize,
    pub source: &'a str,
    /// The comment above it, and that comment's line.
    pub comment: Option<(&'a str, usize)>,
    /// Counts trailing empty cells, which `texts` and `cells` leave out.
    pub width: usize,
    pub texts: Vec<String>,
    pub cells: Vec<Content>,
    pub values: usize,
}

pub struct Preview<'a> {
    pub separator: Separator,
    pub rows: Vec<PreviewRow<'a>>,
    /// Whether it reaches the end of the text.
    pub is_whole: bool,
}

impl<'a> Preview<'a> {
    pub fn take(
        text: &'a str,
        separator: Separator,
        answers: &Answers,
    ) -> Result<Self, ImportError> {
        let first_line = answers.first_line.unwrap_or(match answers.header {
            Some(Header::Line(line)) => line.saturating_add(1),
            Some(Header::Absent) | None => 0,
        });
        let mut reader = RowReader::new(text, separator);
        let mut rows = Vec::new();
        let mut with_values = 0;
        let mut total_cells = 0;
        let mut bytes = 0;
        while with_values < ROWS_WITH_VALUES
            && rows.len() < ROWS
            && total_cells < CELLS
            && bytes < BYTES
            && reader.advance()?
            && answers.last_line.is_none_or(|last| reader.line() <= last)
        {
            if reader.line() < first_line
                || answers.header == Some(Header::Line(reader.line()))
                || (reader.line() == 1 && super::separator::declared(text).is_some())
            {
                continue;
            }
            let row = PreviewRow::of(&reader, answers);
            with_values += usize::from(row.values > 0);
            total_cells += row.cells.len();
            bytes += row.source.len();
            rows.push(row);
        }
        let mut preview = Self {
            separator,
            rows,
            is_whole: reader.offset >= text.len(),
        };
        preview.keep_shared_units();
        Ok(preview)
    }

    pub fn rows_with_values(&self) -> impl Iterator<Item = &PreviewRow<'a>> + Clone {
        self.rows.iter().filter(|row| row.values > 0)
    }

    /// The commonest `measure` of the rows with values; the larger one in a tie.
    pub fn usual(&self, measure: fn(&PreviewRow) -> usize) -> usize {
        let mut counts = Vec::new();
        for row in self.rows_with_values() {
            let size = measure(row).min(limits::COLUMNS + 1);
            counts.resize(counts.len().max(size + 1), 0_usize);
            counts[size] += 1;
        }
        (0..counts.len())
            .max_by_key(|&size| counts[size])
            .unwrap_or(0)
    }

    /// Cells in the longest row.
    pub fn widest(&self) -> usize {
        let lengths = self.rows.iter().map(|row| row.cells.len());
        lengths.max().unwrap_or(0)
    }

    /// `12 kg` among its like is a value, but `2020 sales` above plain numbers is a name.
    fn keep_shared_units(&mut self) {
        let unit = |row: &PreviewRow, at: usize| match row.cell(at) {
            Content::Measure(_) => split_unit(&row.texts[at]).map(|(_, unit)| unit.to_string()),
            _ => None,
        };
        for at in 0..self.widest() {
            let measures = self.rows.iter().filter_map(|row| unit(row, at)).count();
            if measures == 0 {
                continue;
            }
            let values = self.rows.iter().filter(|row| row.cell(at).is_value());
            let shared = majority(values.map(|row| unit(row, at))).flatten();
            for row in &mut self.rows {
                let own = unit(row, at);
                if own.is_some() && (own != shared || measures == 1) {
                    row.cells[at] = Content::Text;
                    row.values -= 1;
                }
            }
        }
    }
}

impl<'a> PreviewRow<'a> {
    pub fn of(reader: &RowReader<'a>, answers: &Answers) -> Self {
        let width = reader.width();
        // One cell past the limit is enough to refuse the file.
        let cells = reader.cells().take(limits::COLUMNS + 1);
        let texts: Vec<String> = cells.map(String::from).collect();
        let is_code = |text: &String| answers.missing_codes.iter().flatten().any(|it| it == text);
        let content = |text: &String| match Content::of(text, &answers.language.months) {
            Content::Text if is_code(text) => Content::Missing,
            content => content,
        };
        let mut row = PreviewRow {
            place: reader.place,
            line: reader.line(),
            source: reader.source,
            comment: reader.comment,
            width,
            cells: texts.iter().map(content).collect(),
            texts,
            values: 0,
        };
        row.cut(width);
        row
    }

    /// Keeps the first `width` cells.
    pub fn cut(&mut self, width: usize) {
        self.width = self.width.min(width);
        self.texts.truncate(width);
        while self.texts.pop_if(|text| text.is_empty()).is_some() {}
        self.cells.truncate(self.texts.len());
        self.values = self.cells.iter().filter(|cell| cell.is_value()).count();
    }

    pub fn cell(&self, position: usize) -> Content {
        self.cells
            .get(position)
            .copied()
            .unwrap_or(Content::Missing)
    }

    pub fn text(&self, position: usize) -> &str {
        self.texts.get(position).map_or("", String::as_str)
    }
}
