//! Why there is no result. These carry the facts only; the sentences are made by the callers.

use super::Term;
use super::formula::Mistake;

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
    Formula(Mistake),
    /// A formula uses this input, counted from 1, and the points have fewer.
    NoSuchInput {
        input: usize,
    },
    /// Part of a linear formula is undefined, or too large to square, at a point. With one input,
    /// this is its x.
    FormulaUndefined {
        x: Option<f64>,
    },
    /// The search found no weights that give every point a finite ŷ.
    FormulaNeverDefined,
    GuessForNoWeight,
    NonlinearWithCategories,
    /// A nonlinear formula takes no penalty, and no other loss.
    NonlinearNeedsLeastSquares,
    /// The features or the weights are beyond the range of `f64`.
    Overflow,
    /// The simplex method for absolute loss ran out of pivots.
    AbsoluteLossUnsettled,
    /// Nothing would be left to fit.
    OnlyPointLeftOut,
    /// More than [`limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS`](crate::limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS).
    TooManyRefits,
    /// The same limit, for a nonlinear formula.
    TooManySearches,
    /// The fit without some point is undefined at that point.
    LeftOutUndefined,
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
