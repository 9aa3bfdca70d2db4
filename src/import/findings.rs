//! What the rules find on their way: notes, doubts, and the choices that they made.

use super::notes::Note;
use crate::text::Readings;
use crate::text::date::DateOrder;

#[derive(Default)]
pub struct Findings {
    pub notes: Vec<Note>,
    /// Later doubts wait, since the answer to this one may settle them.
    pub first_doubt: Option<Doubt>,
    pub decimal_comma: bool,
    pub date_order: Option<DateOrder>,
    pub missing_codes: Vec<String>,
}

impl Findings {
    pub fn note(&mut self, note: Note) {
        self.notes.push(note);
    }

    pub fn doubt(&mut self, doubt: Doubt) {
        self.first_doubt.get_or_insert(doubt);
    }
}

/// Text from the file, and where it stands.
#[derive(Clone)]
pub struct Quote {
    pub line: usize,
    pub text: String,
}

/// Something that can be read in more than one way. `questions` has the sentences.
pub enum Doubt {
    /// 1,5 is a point or a single number.
    OneOrTwo(Quote),
    /// The mark in 1,234 groups thousands or marks decimals.
    Number(Quote, Readings),
    /// With the date that each order makes of the cell.
    Date {
        cell: Quote,
        readings: Vec<(DateOrder, f64)>,
        may_lack_year: bool,
    },
    /// A percentage, of this many hundredths, among plain numbers.
    Percent(Quote, f64),
    /// A time of two fields, among times of three.
    ShortTime(Quote),
    /// A number that may stand for a missing value, and all the codes if it does.
    Marker(Quote, Vec<String>),
    /// The rows from `line` to `last_line` may be totals.
    Total {
        line: usize,
        last_line: usize,
    },
    /// The rows from `line` to `last_line` are labelled as totals, but are no sums or means.
    LabelledTotal {
        line: usize,
        last_line: usize,
    },
    /// The first row, on this line, may be the total of the others.
    LeadingTotal(usize),
    SecondTable(Quote),
    /// The rows go on at this line, after a blank one.
    SecondBlock(usize),
    RowsAsColumns,
}
