//! Why there is no result. These carry the facts only; the sentences are made by the callers.

use super::Term;

/// Why a model could not be fitted, or scored by leaving points out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FitError {
    NoPoints,
    /// More than [`limits::WEIGHTS`](crate::limits::WEIGHTS).
    TooManyWeights {
        weights: usize,
    },
    /// More than [`limits::LWR_ROWS_WITH_SEVERAL_INPUTS`](crate::limits::LWR_ROWS_WITH_SEVERAL_INPUTS).
    TooManyRowsForLwr {
        rows: usize,
    },
    TermUndefined {
        term: Term,
        x: f64,
    },
    TermTooLarge {
        term: Term,
        x: f64,
    },
    /// The features or the weights are beyond the range of `f64`.
    Overflow,
    /// The simplex method for absolute loss ran out of pivots.
    AbsoluteLossUnsettled,
    /// Nothing would be left to fit.
    OnlyPointLeftOut,
    /// More than [`limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS`](crate::limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS).
    TooManyRefits,
    LeftOutOverflow,
    /// The fits without a point are so ill-conditioned that more digits would change the answer.
    LeftOutDecidedByRounding,
}

/// Why arrays from outside the app are not usable as points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointsError {
    Empty,
    /// The length of x is not a multiple of that of y.
    Ragged {
        x: usize,
        y: usize,
    },
    TooManyRows {
        rows: usize,
    },
    TooManyInputs {
        inputs: usize,
    },
    NotFinite {
        array: &'static str,
        position: usize,
    },
    TooLarge {
        array: &'static str,
    },
}
