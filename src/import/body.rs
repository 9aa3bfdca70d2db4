//! The one pass over the rows: keeps the cells of those that are data, and counts the others.

use super::answers::Answers;
use super::blocks;
use super::cell::Content;
use super::findings::{Doubt, Findings, Quote};
use super::layout::FileLayout;
use super::notes::{Listing, Note};
use super::outline::SkipReason;
use super::raw_column::{RawColumn, plain_number};
use super::refusal::ImportError;
use super::rows::{Place, RowReader};
use super::totals::{Label, label};
use crate::{limits, pace};
use std::collections::BTreeSet;

/// Rows past the limit that may yet turn out to be totals.
const FOOTER_ROWS: usize = 20;
/// What splitting and reading a byte costs, in `pace`'s operations.
const BYTE_COST: usize = 30;
const BYTES_BETWEEN_REPORTS: usize = 1_024;

#[derive(Clone, Copy)]
pub struct DataRow {
    pub place: Place,
    /// From 1, counting the rows that had nothing to keep.
    pub number: u32,
}

#[derive(Default)]
pub struct Body {
    pub rows: Vec<DataRow>,
    /// The rows that give no point, by reason.
    pub skipped: Vec<(SkipReason, Listing<Place>)>,
    /// Those of `rows` that give no point.
    pub gaps: Vec<(u32, SkipReason)>,
    /// The line from which the totals and footers run.
    pub footer: Option<usize>,
    /// The first of the closing `rows` whose labels are those of totals.
    pub labelled_total: Option<usize>,
    /// The first of `rows` that follows a blank line, unless an answer says what that means.
    pub second_block: Option<usize>,
    /// The first row past the table, if the text goes on.
    pub end: Option<Place>,
    /// Whether the pass came to the end of the table.
    pub is_complete: bool,
}

/// Rows with no value since the last row of data. What follows them decides what they are.
struct Interruption {
    first: Quote,
    place: Place,
    rows: Vec<(SkipReason, Listing<Place>)>,
    follows_blank: bool,
    has_words: bool,
    has_heading: bool,
}

impl Body {
    pub async fn read(
        &mut self,
        text: &str,
        layout: &FileLayout,
        answers: &Answers,
        findings: &mut Findings,
    ) -> Result<Vec<RawColumn>, ImportError> {
        let mut columns: Vec<RawColumn> =
            layout.names.iter().map(|_| RawColumn::default()).collect();
        let mut reader = RowReader::new(text, layout.separator);
        reader.seek(layout.start);
        let mut interruption: Option<Interruption> = None;
        let mut first_total = None;
        let mut number = 0;
        let mut blanks = 0;
        let mut reported = reader.offset;
        let last_line = answers.last_line.unwrap_or(usize::MAX);
        while reader.advance()? {
            if reader.offset > reported + BYTES_BETWEEN_REPORTS {
                pace::report(reader.offset, text.len());
                pace::spend(BYTE_COST * (reader.offset - reported)).await;
                reported = reader.offset;
            }
            if reader.line() > last_line {
                self.end = Some(reader.place);
                break;
            }
            let row = self.rows.len();
            let has_number = keep_cells(&reader, row, &mut columns);
            let label = label(&reader, layout);
            let verdict = judge(&reader, layout, answers, has_number, label);
            number += u32::from(verdict != Some(SkipReason::Total));
            if verdict.is_some() {
                columns
                    .iter_mut()
                    .take(reader.width())
                    .for_each(|column| column.truncate(row));
            }
            // In a double-spaced file a blank line means nothing.
            let follows_blank = reader.follows_blank && 2 * blanks < row;
            blanks += usize::from(reader.follows_blank);
            if let Some(
                reason @ (SkipReason::Missing | SkipReason::Unreadable | SkipReason::Heading),
            ) = verdict
            {
                interruption
                    .get_or_insert_with(|| Interruption::at(&reader))
                    .add(&reader, reason, follows_blank);
                continue;
            }
            let may_end = answers.last_line.is_none() && answers.joins_tables != Some(true);
            if follows_blank && may_end && interruption.is_none() && row >= blocks::FEWEST_ROWS {
                match answers.ends_at_blank_line {
                    None => self.second_block = self.second_block.or(Some(row)),
                    Some(false) => {}
                    Some(true) => {
                        findings.note(Note::SecondBlock {
                            line: reader.line(),
                        });
                        self.end = Some(reader.place);
                        break;
                    }
                }
            }
            if let Some(rows) = interruption.take() {
                if row > 0 && rows.starts_table(answers, findings) {
                    findings.note(Note::SecondTable {
                        line: rows.first.line,
                    });
                    self.end = Some(rows.place);
                    break;
                }
                self.skip_all(rows.rows, None);
            }
            if let Some(reason) = verdict {
                self.skip(reason, reader.place);
                continue;
            }
            match label {
                Label::TotalIfLast => first_total = first_total.or(Some(row)),
                Label::None => first_total = None,
                Label::TotalAfterAnother | Label::Total => {}
            }
            self.rows.push(DataRow {
                place: reader.place,
                number,
            });
            if row >= limits::ROWS + FOOTER_ROWS {
                return Err(ImportError::TooManyRows);
            }
            if (row + 1) * layout.used > limits::CELLS {
                return Err(ImportError::TooManyCells {
                    limit: limits::CELLS,
                });
            }
        }
        if let Some(rows) = interruption {
            let is_footer = rows.follows_blank && rows.has_words;
            self.footer = is_footer.then_some(rows.first.line);
            self.skip_all(rows.rows, is_footer.then_some(SkipReason::Total));
        }
        self.is_complete = true;
        // Totals need something to add up: in a table of means, every row may say Mean.
        self.labelled_total = first_total.filter(|&row| row > 0 && answers.last_line.is_none());
        columns
            .iter_mut()
            .for_each(|column| column.truncate(self.rows.len()));
        Ok(columns)
    }

    /// Takes the rows from `row` on for totals.
    pub fn end_at(&mut self, row: usize) {
        let totals = self.rows.split_off(row);
        self.footer = totals.first().map(|row| row.place.line()).or(self.footer);
        totals
            .iter()
            .for_each(|total| self.skip(SkipReason::Total, total.place));
    }

    pub fn skip(&mut self, reason: SkipReason, place: Place) {
        listing(&mut self.skipped, reason).add_in_order(place);
    }

    fn skip_all(&mut self, rows: Vec<(SkipReason, Listing<Place>)>, common: Option<SkipReason>) {
        for (reason, places) in rows {
            let all = listing(&mut self.skipped, common.unwrap_or(reason));
            all.count += places.count - places.first.len();
            places
                .first
                .into_iter()
                .for_each(|place| all.add_in_order(place));
        }
    }
}

impl Interruption {
    fn at(reader: &RowReader) -> Interruption {
        Interruption {
            first: Quote {
                line: reader.line(),
                text: reader.source.into(),
            },
            place: reader.place,
            rows: Vec::new(),
            follows_blank: false,
            has_words: false,
            has_heading: false,
        }
    }

    fn add(&mut self, reader: &RowReader, reason: SkipReason, follows_blank: bool) {
        self.follows_blank |= follows_blank;
        self.has_words |= reason != SkipReason::Missing;
        self.has_heading |= reason == SkipReason::Heading;
        listing(&mut self.rows, reason).add_in_order(reader.place);
    }

    /// A blank line and a heading start a table. A heading alone, or a title, leaves a doubt.
    fn starts_table(&self, answers: &Answers, findings: &mut Findings) -> bool {
        if !(self.has_heading || (self.follows_blank && self.has_words))
            || answers.last_line.is_some()
        {
            return false;
        }
        if answers.joins_tables.is_none() && !(self.follows_blank && self.has_heading) {
            findings.doubt(Doubt::SecondTable(self.first.clone()));
        }
        answers.joins_tables != Some(true)
    }
}

fn listing(all: &mut Vec<(SkipReason, Listing<Place>)>, reason: SkipReason) -> &mut Listing<Place> {
    let at = all
        .iter()
        .position(|(known, _)| *known == reason)
        .unwrap_or(all.len());
    if at == all.len() {
        all.push((reason, Listing::default()));
    }
    &mut all[at].1
}

/// Adds the row's cells to the columns, and says whether any is a plain number.
fn keep_cells(reader: &RowReader, row: usize, columns: &mut [RawColumn]) -> bool {
    let mut has_number = false;
    let mut at = 0;
    let width = reader.width().min(columns.len());
    while at < width {
        let cell = reader.bytes(at);
        if let Some((value, spelling)) = plain_number(cell) {
            columns[at].push_number(row, value, spelling);
            has_number = true;
        } else if !cell.is_empty() {
            columns[at].texts.push(row, reader.cell(at));
        }
        at += 1;
    }
    has_number
}

/// Why the row is not data, as far as it shows by itself.
pub fn judge(
    reader: &RowReader,
    layout: &FileLayout,
    answers: &Answers,
    has_number: bool,
    label: Label,
) -> Option<SkipReason> {
    let months = &answers.language.months;
    if label == Label::Total {
        return Some(SkipReason::Total);
    }
    let content = |text: &str| Content::of(text, months);
    let cells = || reader.cells().take(layout.names.len());
    let is_value = |(text, &holds_values): (&str, &bool)| match content(text) {
        Content::Measure(_) => holds_values,
        content => content.is_value(),
    };
    if has_number || cells().zip(&layout.holds_values).any(is_value) {
        return layout
            .is_shifted(reader, months)
            .then_some(SkipReason::Shifted);
    }
    let in_place_of_values = cells()
        .zip(&layout.holds_values)
        .filter(|(_, holds)| **holds);
    let is_code = |text: &str| {
        answers
            .missing_codes
            .iter()
            .flatten()
            .any(|code| code == text)
    };
    let is_word = |text: &&str| content(text).is_text() && !is_code(text);
    let words: BTreeSet<&str> = in_place_of_values
        .map(|(text, _)| text)
        .filter(is_word)
        .collect();
    let is_lone_title =
        cells().filter(|text| !text.is_empty()).count() == 1 && cells().any(|text| is_word(&text));
    let repeats_header =
        !words.is_empty() && cells().zip(&layout.names).all(|(text, name)| text == name);
    Some(if words.len() >= 2 || repeats_header {
        SkipReason::Heading
    } else if words.is_empty() && !(is_lone_title && reader.follows_blank) {
        SkipReason::Missing
    } else {
        SkipReason::Unreadable
    })
}
