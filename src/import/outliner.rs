//! Makes the outline from whatever the rules settled, reading again only the rows that it shows.

use super::answers::{Answers, Header, Separator};
use super::body::{Body, judge};
use super::findings::Findings;
use super::layout::FileLayout;
use super::outline::{
    Choices, ColumnKind, Outline, OutlineColumn, OutlineRow, RowRole, SkipReason,
};
use super::rows::{Place, RowReader};
use super::totals::label;
use super::turn;
use std::collections::VecDeque;

const FIRST_ROWS: usize = 20;
const LAST_ROWS: usize = 8;
/// Rows shown from the one before a skipped row, and from the first row of data.
const NEARBY_ROWS: usize = 3;
const MOST_CELLS: usize = 50;
const CELL_BYTES: usize = 60;

/// How far the reading of a text has come.
pub struct Progress<'a> {
    pub original: &'a str,
    pub separator: Separator,
    /// The text with its rows as columns, if that is what was read.
    pub turned: Option<String>,
    pub layout: Option<FileLayout>,
    pub body: Body,
    /// Each with whether the column has any value.
    pub kinds: Vec<(ColumnKind, bool)>,
}

impl<'a> Progress<'a> {
    pub fn new(original: &'a str, answers: &Answers) -> Self {
        Progress {
            original,
            separator: answers.separator.unwrap_or(Separator::Mark(b',')),
            turned: None,
            layout: None,
            body: Body::default(),
            kinds: Vec::new(),
        }
    }

    pub fn outline(&self, answers: &Answers, findings: &Findings) -> Outline {
        let rows = self.rows(answers);
        let lines = self.body.rows.iter().map(|row| row.place.line());
        let columns = match &self.layout {
            Some(layout) => {
                let column = |at: usize| {
                    let (kind, has_values) = match self.kinds.get(at) {
                        Some(&known) => known,
                        None if layout.holds_values[at] => (ColumnKind::Number, true),
                        None => (ColumnKind::Text, false),
                    };
                    OutlineColumn {
                        name: shortened(&layout.names[at]),
                        kind,
                        has_values,
                    }
                };
                (0..layout.names.len()).map(column).collect()
            }
            None => {
                let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
                vec![
                    OutlineColumn {
                        name: String::new(),
                        kind: ColumnKind::Text,
                        has_values: false
                    };
                    width
                ]
            }
        };
        let choices = Choices {
            separator: self.separator,
            decimal_comma: answers.decimal_comma.unwrap_or(findings.decimal_comma),
            header: self.header(answers),
            first_line: lines.clone().next().unwrap_or(0),
            last_line: lines.clone().next_back().unwrap_or(0),
            date_order: findings.date_order,
            missing_codes: answers
                .missing_codes
                .as_ref()
                .unwrap_or(&findings.missing_codes)
                .clone(),
            rows_as_columns: answers.rows_as_columns.unwrap_or(self.turned.is_some()),
        };
        Outline {
            choices,
            rows,
            columns,
        }
    }

    fn header(&self, answers: &Answers) -> Header {
        let found = self.layout.as_ref().map(|layout| layout.header);
        found.or(answers.header).unwrap_or(Header::Absent)
    }

    fn rows(&self, answers: &Answers) -> Vec<OutlineRow> {
        let mut reader = match &self.turned {
            Some(text) => RowReader::new(text, turn::separator(self.separator)),
            None => RowReader::new(self.original, self.separator),
        };
        reader.gives_comments = true;
        let mut stretches = self.stretches(&mut reader);
        stretches.sort_unstable();
        let mut rows: Vec<OutlineRow> = Vec::new();
        // The line of the first row that has not been shown.
        let mut next_line = 0;
        for (place, count) in stretches {
            reader.seek(place);
            for shown in 0..=count {
                if reader.advance() != Ok(true) {
                    break;
                }
                if shown == count {
                    next_line = next_line.max(reader.line());
                } else if rows.last().is_none_or(|last| last.line < reader.line()) {
                    let cells = if reader.is_comment {
                        vec![shortened(reader.source)]
                    } else {
                        reader.cells().take(MOST_CELLS).map(shortened).collect()
                    };
                    let follows_gap = shown == 0 && !rows.is_empty() && reader.line() > next_line;
                    rows.push(OutlineRow {
                        line: reader.line(),
                        follows_gap,
                        cells,
                        role: self.role(&reader, answers),
                    });
                }
            }
        }
        rows
    }

    /// Where each run of rows to show starts, and how long it is.
    fn stretches(&self, reader: &mut RowReader) -> Vec<(Place, usize)> {
        let data = &self.body.rows;
        let mut stretches = vec![(Place::START, FIRST_ROWS)];
        if let Some(layout) = &self.layout {
            stretches.push((layout.start, NEARBY_ROWS));
            stretches.extend(layout.header_place.map(|place| (place, NEARBY_ROWS)));
        }
        let skipped = self
            .body
            .skipped
            .iter()
            .flat_map(|(_, places)| &places.first);
        for &place in skipped.chain(&self.body.end) {
            let before = data.partition_point(|row| row.place < place).checked_sub(1);
            stretches.extend(before.map(|row| (data[row].place, 1)));
            stretches.push((place, NEARBY_ROWS - 1));
        }
        reader.seek(
            data.len()
                .checked_sub(LAST_ROWS)
                .map_or(Place::START, |row| data[row].place),
        );
        let mut last = VecDeque::new();
        while reader.advance() == Ok(true) {
            if last.len() == LAST_ROWS {
                last.pop_front();
            }
            last.push_back(reader.place);
        }
        stretches.extend(last.front().map(|&place| (place, LAST_ROWS)));
        stretches
    }

    fn role(&self, reader: &RowReader, answers: &Answers) -> RowRole {
        let body = &self.body;
        let place = reader.place;
        if self.header(answers) == Header::Line(place.line()) {
            return RowRole::Header;
        }
        if let Ok(row) = body.rows.binary_search_by_key(&place, |row| row.place) {
            let gap = body
                .gaps
                .binary_search_by_key(&(row as u32), |&(row, _)| row);
            return gap.map_or(RowRole::Data, |at| RowRole::Skipped(body.gaps[at].1));
        }
        let is_unread = !body.is_complete && body.rows.last().is_none_or(|row| row.place < place);
        RowRole::Skipped(match &self.layout {
            _ if reader.is_comment => SkipReason::Comment,
            Some(layout) if place < layout.start => SkipReason::AboveTable,
            _ if body.end.is_some_and(|end| place >= end) => SkipReason::BelowTable,
            _ if body.footer.is_some_and(|line| place.line() >= line) => SkipReason::Total,
            Some(layout) if !is_unread => {
                judge(reader, layout, answers, false, label(reader, layout))
                    .unwrap_or(SkipReason::NotRead)
            }
            _ => SkipReason::NotRead,
        })
    }
}

fn shortened(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(CELL_BYTES)];
    [shown, if shown.len() < text.len() { "…" } else { "" }].concat()
}
