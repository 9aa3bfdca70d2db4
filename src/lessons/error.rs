//! What can go wrong with a lesson's conditions and moves.

use crate::link::Problem;
use crate::regression::FitError;
use crate::scene::Refusal;
use crate::views::messages;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum LessonError {
    NotAComparison(String),
    NotAMeasure(String),
    NotAMove(String),
    BadSetting(Problem),
    Refused(Refusal),
    NoFit(FitError),
}

impl fmt::Display for LessonError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            LessonError::NotAComparison(text) => write!(out, "“{text}” is not a comparison."),
            LessonError::NotAMeasure(text) => write!(out, "“{text}” is not a measure."),
            LessonError::NotAMove(text) => write!(out, "“{text}” is not a move."),
            LessonError::BadSetting(problem) => problem.fmt(out),
            LessonError::Refused(refusal) => refusal.fmt(out),
            LessonError::NoFit(error) => out.write_str(&messages::fit_error(*error)),
        }
    }
}

impl From<Problem> for LessonError {
    fn from(problem: Problem) -> LessonError {
        LessonError::BadSetting(problem)
    }
}

impl From<Refusal> for LessonError {
    fn from(refusal: Refusal) -> LessonError {
        LessonError::Refused(refusal)
    }
}

impl From<FitError> for LessonError {
    fn from(error: FitError) -> LessonError {
        LessonError::NoFit(error)
    }
}
