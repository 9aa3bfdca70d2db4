//! Numbers as a readout writes them.

use crate::data::dataset::Dataset;
use crate::regression::Span;
use crate::text::date::date_text;
use crate::text::number::{decade, rounded, significant, to_resolution};

/// Enough to tell 4.392 from 4.401.
const DIGITS: usize = 4;
/// A value of the data with at most this many digits is given in full.
const GIVEN_DIGITS: usize = 7;
/// Longer ones are rounded to about this share of their column's range.
const RESOLUTION: f64 = 1e-3;
/// On dates that are this many days apart or more, a computed time of day is noise.
const WHOLE_DAYS: f64 = 0.1;

/// Any computed number, or in words why there is none.
pub fn measured(value: f64) -> String {
    if value.is_nan() {
        "undefined".into()
    } else if value.is_infinite() {
        "too large".into()
    } else {
        significant(value, DIGITS)
    }
}

/// A value of the data that no axis gives a resolution for.
pub fn cell_text(value: f64) -> String {
    significant(value, GIVEN_DIGITS)
}

/// Writes the values of one column, and what is computed in its units.
#[derive(Clone, Copy)]
pub struct ColumnFormat {
    is_date: bool,
    resolution: f64,
}

impl ColumnFormat {
    /// `span` is the range in which values have to be told apart.
    pub fn new(data: &Dataset, column: usize, span: Span) -> ColumnFormat {
        ColumnFormat {
            is_date: data.is_date(column),
            ..ColumnFormat::along(span)
        }
    }

    /// For plain numbers on an axis over `span`.
    pub fn along(span: Span) -> ColumnFormat {
        ColumnFormat {
            is_date: false,
            resolution: span.length() * RESOLUTION,
        }
    }

    /// A value of the data.
    pub fn given(self, value: f64) -> String {
        if self.is_date {
            date_text(value)
        } else if rounded(value, GIVEN_DIGITS) == value {
            significant(value, GIVEN_DIGITS)
        } else {
            self.computed(value)
        }
    }

    pub fn computed(self, value: f64) -> String {
        // Far off the axis, its resolution would ask for a long row of digits.
        let is_far = value.abs() > self.resolution / f64::EPSILON;
        if !value.is_finite() || is_far {
            measured(value)
        } else if !self.is_date {
            to_resolution(value, self.resolution)
        } else if self.resolution > WHOLE_DAYS {
            date_text(value.round())
        } else {
            date_text(value)
        }
    }

    /// A difference of two values, with its sign. A small one keeps two digits, and so is not 0.
    pub fn difference(self, value: f64) -> String {
        if !value.is_finite() || value == 0.0 {
            return measured(value);
        }
        let digits = (decade(value) - decade(self.resolution) + 1).clamp(2, DIGITS as i32);
        let sign = if value > 0.0 { "+" } else { "" };
        let unit = if self.is_date { " days" } else { "" };
        format!("{sign}{}{unit}", significant(value, digits as usize))
    }
}
