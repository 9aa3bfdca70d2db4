//! The first pass: what each column holds, and where the totals start.

use super::cell::Content;
use super::layout::FileLayout;
use super::progression::Progression;
use super::refusal::{Doubt, ImportError};
use super::rows::RowReader;
use crate::text::Readings;
use crate::text::words::is_one_of;
use crate::{limits, pace};

/// Rows past the limit that may yet turn out to be totals.
const FOOTER_ROWS: usize = 20;

/// What the numbers, or the dates, of one column show about their spelling.
#[derive(Clone, Default)]
pub struct Evidence {
    pub count: usize,
    pub only_usual: bool,
    pub only_other: bool,
    /// The first ambiguous cell. One with a comma is preferred, since it always needs an answer.
    pub doubt: Option<Doubt>,
    has_padded_doubt: bool,
    has_hundreds: bool,
}

impl Evidence {
    /// No program writes the decimals 1.200 and 990 in one column: it pads both or neither.
    pub fn hints_at_thousands(&self) -> bool {
        self.has_padded_doubt && self.has_hundreds
    }

    fn add(&mut self, readings: Readings, text: &str, line: usize) {
        self.count += 1;
        self.only_usual |= readings.other.is_nan();
        self.only_other |= readings.usual.is_nan();
        self.has_padded_doubt |= readings.is_ambiguous() && readings.other % 10.0 == 0.0;
        self.has_hundreds |= readings.usual == readings.other && readings.usual.abs() >= 100.0;
        if readings.is_ambiguous()
            && self
                .doubt
                .as_ref()
                .is_none_or(|doubt| text.contains(',') && !doubt.text.contains(','))
        {
            self.doubt = Some(Doubt {
                line,
                text: text.into(),
                readings,
            });
        }
    }
}

#[derive(Clone, Default)]
pub struct Tally {
    numbers: Evidence,
    dates: Evidence,
    pub texts: usize,
    pub sequence: Progression,
}

impl Tally {
    pub fn is_date(&self) -> bool {
        self.dates.count > self.numbers.count
    }

    pub fn values(&self) -> &Evidence {
        if self.is_date() {
            &self.dates
        } else {
            &self.numbers
        }
    }

    pub fn is_usable(&self) -> bool {
        self.values().count >= self.texts.max(1)
    }
}

pub struct Survey {
    pub tallies: Vec<Tally>,
    /// How many rows hold at least one value.
    pub rows: usize,
    /// The line of the first of the totals that end the table.
    pub footer: Option<usize>,
}

pub async fn take(text: &str, layout: &FileLayout) -> Result<Survey, ImportError> {
    let mut survey = Survey {
        tallies: vec![Tally::default(); layout.names.len()],
        rows: 0,
        footer: None,
    };
    let mut rows = RowReader::new(text, layout.separator);
    let mut cells = Vec::new();
    // Totals need something to add up: in a table of means, every row may be labelled Mean.
    let mut has_plain_row = false;
    while rows.advance().await? {
        pace::report(rows.offset, 2 * text.len());
        if rows.line < layout.first_line || layout.is_shifted(&rows) {
            continue;
        }
        cells.clear();
        cells.extend(rows.cells().take(layout.names.len()).map(Content::of));
        if !cells.iter().any(|cell| cell.is_value()) {
            continue;
        }
        match summary(&rows, layout) {
            Summary::Certain => continue,
            Summary::IfLast if has_plain_row => survey.footer = survey.footer.or(Some(rows.line)),
            Summary::IfLast | Summary::AfterAnother => {}
            Summary::No => {
                survey.footer = None;
                has_plain_row = true;
            }
        }
        survey.rows += 1;
        if survey.rows > limits::ROWS + FOOTER_ROWS {
            return Err(ImportError::TooManyRows);
        }
        for ((tally, cell), text) in survey.tallies.iter_mut().zip(&cells).zip(rows.cells()) {
            match *cell {
                Content::Missing => {}
                Content::Text => tally.texts += 1,
                Content::Date(date) => tally.dates.add(date, text, rows.line),
                Content::Number(number) => {
                    tally.numbers.add(number, text, rows.line);
                    tally.sequence.add(number.pick(false));
                }
            }
        }
    }
    Ok(survey)
}

/// Whether a row's label marks it as a total. Among other labels, Total may be a firm and Max a
/// boy.
#[derive(PartialEq)]
pub enum Summary {
    No,
    AfterAnother,
    IfLast,
    Certain,
}

pub fn summary(rows: &RowReader, layout: &FileLayout) -> Summary {
    let Some((position, label)) = rows.cells().enumerate().find(|(_, text)| !text.is_empty())
    else {
        return Summary::No;
    };
    if !label.starts_with(|mark: char| mark.is_ascii_alphabetic()) {
        return Summary::No;
    }
    let label = label.trim_end_matches([':', '.']);
    let first_word = label.split(' ').next().unwrap_or(label);
    let is_total = is_one_of(first_word, "total,totals")
        || is_one_of(
            label,
            "grand total,sum,mean,average,avg,median,overall,summe,gesamt,mittelwert,somme,moyenne,totale,totaal,suma",
        );
    let is_statistic = is_one_of(
        label,
        "min,max,minimum,maximum,count,n,sd,std,stdev,std dev,standard deviation,variance,all",
    );
    let among_values = layout.holds_values.get(position) == Some(&true);
    if is_one_of(first_word, "subtotal") || (among_values && (is_total || is_statistic)) {
        Summary::Certain
    } else if is_total {
        Summary::IfLast
    } else if is_statistic {
        Summary::AfterAnother
    } else {
        Summary::No
    }
}
