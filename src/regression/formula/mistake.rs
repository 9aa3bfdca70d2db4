//! What is wrong with a formula, and where.

use super::graph::Function;

/// Positions count characters from 0. At the end of the text, `start` and `end` are equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    pub fault: Fault,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Empty,
    /// More than [`limits::FORMULA_CHARACTERS`](crate::limits::FORMULA_CHARACTERS).
    TooLong,
    /// More than [`limits::FORMULA_BRACKETS`](crate::limits::FORMULA_BRACKETS).
    TooDeep,
    /// More than [`limits::NONLINEAR_WEIGHTS`](crate::limits::NONLINEAR_WEIGHTS).
    TooManyWeights,
    UnknownCharacter,
    Comma,
    BadNumber,
    /// A number, a name or a bracket should stand here.
    MissingValue,
    /// A number follows a value directly.
    MissingOperator,
    UnclosedBracket,
    UnopenedBracket,
    UnclosedQuote,
    FunctionWithoutBrackets(Function),
    /// A call whose name only starts like a function's, such as `cosh(x)`.
    NoSuchFunction,
    /// An `=` or `~` that does not follow the output's name at the start.
    MisplacedEquals,
    /// Such as `x3` with two inputs.
    NoSuchInput {
        inputs: usize,
    },
    NoSuchColumn,
    /// A column of the data that is not among its inputs.
    NotAnInput {
        column: usize,
    },
}

impl Fault {
    pub(super) fn at(self, start: usize, end: usize) -> Mistake {
        Mistake {
            fault: self,
            start,
            end,
        }
    }
}
