//! What a successful import passed over or assumed. `messages` has the sentences.

/// How many lines or columns a note names.
const NAMED: usize = 5;

#[derive(Clone)]
pub enum Note {
    Skipped(SkipReason, Listing<SkippedLine>),
    /// The header on `line` is shorter than the rows below it.
    FewerNames {
        line: usize,
    },
    /// Columns with few or no numbers.
    LeftOut(Listing<Heading>),
    /// A column that would have been x, if it did not only number the rows.
    IndexPassedOver(Heading),
    RowNumberIsInput,
}

/// Why a row gives no point.
#[derive(Clone, Copy)]
pub enum SkipReason {
    Missing,
    Unreadable,
    /// It has gained or lost a cell.
    Shifted,
    Total,
}

#[derive(Clone)]
pub struct SkippedLine {
    pub line: usize,
    /// The text of the cell at fault, if there is any.
    pub cell: String,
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
