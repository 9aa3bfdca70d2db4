//! Tells a column that only numbers the rows from one that holds data.

use crate::text::words::is_one_of;

/// Names of columns that only number the rows, if their values count up by one.
const COUNTERS: &str = "#,index,idx,i,row,rows,no,no.,nr,nr.,num,number,obs,observation,case,record,sample,subject,s.no,s.no.,sr. no.,serial,row number";
/// What R and pandas call a column of row names that has lost its empty heading.
const ROW_NAMES: &str = "rownames,row.names,...1,unnamed: 0";

/// What it takes to tell a row index from data, gathered one number at a time.
#[derive(Clone, Default)]
pub struct Progression {
    count: usize,
    first: f64,
    last: f64,
    step: f64,
    is_uneven: bool,
    has_non_count: bool,
    has_non_year: bool,
}

impl Progression {
    pub fn of(values: &[f64]) -> Progression {
        let mut progression = Progression::default();
        for &value in values.iter().filter(|value| !value.is_nan()) {
            progression.add(value);
            if progression.has_non_count {
                break;
            }
        }
        progression
    }

    fn add(&mut self, value: f64) {
        match self.count {
            0 => self.first = value,
            1 => self.step = value - self.last,
            _ => self.is_uneven |= value - self.last != self.step,
        }
        self.has_non_count |= value < 0.0 || value.fract() != 0.0;
        self.has_non_year |= !(1500.0..=2200.0).contains(&value);
        self.last = value;
        self.count += 1;
    }

    /// `leads` says that it is the first usable column.
    pub fn is_index(&self, name: &str, leads: bool, has_header: bool) -> bool {
        let counts_up = !self.is_uneven && self.step == 1.0;
        let last_word = name.rsplit([' ', '_', '.', '-']).next().unwrap_or(name);
        // StudentID, but not LIPID.
        let ends_in_capital_id = name
            .strip_suffix("ID")
            .is_some_and(|start| start.ends_with(char::is_lowercase));
        if self.count == 0 || self.has_non_count {
            false
        } else if is_one_of(last_word, "id,sid,uid")
            || name.ends_with("Id")
            || ends_in_capital_id
            || is_one_of(name, ROW_NAMES)
        {
            true
        } else if name.is_empty() && has_header {
            // Filtering and sorting leave an index uneven; 10, 20, 30 is data.
            leads && self.has_non_year && (counts_up || self.is_uneven)
        } else if name.is_empty() {
            leads && counts_up && self.first <= 1.0
        } else {
            // "Student number" 2024101 is a label, while "Trial number" 1 may well be x.
            let is_serial = is_one_of(last_word, "no,nr,number") && self.first > 9999.0;
            (is_one_of(name, COUNTERS) || is_serial) && counts_up && self.has_non_year
        }
    }
}
