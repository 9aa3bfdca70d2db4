//! What a successful import passed over or assumed. `messages` has the sentences.

use super::findings::Quote;
use super::outline::SkipReason;

/// How many lines or columns a note names.
const NAMED: usize = 5;

#[derive(Clone)]
pub enum Note {
    Skipped(SkipReason, Listing<Quote>),
    /// The header on `line` is shorter than the rows below it.
    FewerNames {
        line: usize,
    },
    /// Named columns with nothing in them.
    LeftOut(Listing<Heading>),
    KeptAsText(Listing<Heading>),
    /// A text column gives way to the row numbers, in a table at the limit.
    NoRoom(Heading),
    /// Texts that differ only in case are one, as `text` and `kept` are.
    CaseIgnored {
        column: Heading,
        text: String,
        kept: String,
    },
    /// A column that would have been x, if it did not only number the rows.
    IndexPassedOver(Heading),
    RowNumberIsInput,
    /// Cells to the right of this many columns are not read.
    BesideTable {
        columns: usize,
    },
    SecondTable {
        line: usize,
    },
    SecondBlock {
        line: usize,
    },
    Turned,
    MissingCode {
        column: Heading,
        code: f64,
        count: usize,
    },
    /// How the cells of a column were understood, by the example of one.
    ReadAs {
        column: Heading,
        text: String,
        meaning: String,
    },
    /// The dates of a column have no year of their own.
    YearAssumed {
        column: Heading,
        year: u32,
    },
    TimeJoined {
        time: Heading,
        date: Heading,
    },
}

/// Identifies a column of the file.
#[derive(Clone)]
pub struct Heading {
    /// From 0.
    pub position: usize,
    /// Empty if the header gives none.
    pub name: String,
}

/// The first few of any number of items.
#[derive(Clone)]
pub struct Listing<T> {
    pub first: Vec<T>,
    pub count: usize,
}

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Listing {
            first: Vec::new(),
            count: 0,
        }
    }
}

impl<T> Listing<T> {
    /// Counts one more item, and makes it only if it is among the first few.
    pub fn add(&mut self, item: impl FnOnce() -> T) {
        self.count += 1;
        if self.count <= NAMED {
            self.first.push(item());
        }
    }
}

impl<T: Ord> Listing<T> {
    /// Counts one more item, and keeps the least few.
    pub fn add_in_order(&mut self, item: T) {
        self.count += 1;
        let at = self.first.partition_point(|earlier| *earlier < item);
        self.first.insert(at, item);
        self.first.truncate(NAMED);
    }
}
