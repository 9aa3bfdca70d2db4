//! Typed formulas, such as `a*exp(b*x)`: reading, differentiating, evaluating and fitting them.
//!
//! A formula is data. It is read into a [`Graph`], and everything else works from that. If no
//! ∂ŷ/∂w holds a weight it is linear, and those derivatives are the features of a
//! [basis](super::basis). Otherwise [`NonlinearFit`] searches for its weights.

mod derivative;
mod expression;
mod fit;
mod graph;
mod levenberg;
mod mistake;
mod parse;
mod program;
mod projection;
mod search;
mod starts;
mod token;
mod words;

pub use expression::Expression;
pub use fit::NonlinearFit;
pub use graph::{Function, Graph, Id, Node, Operator};
pub use mistake::{Fault, Mistake};
pub use program::Program;
pub use token::Names;
pub use words::misread_word;

use super::{FitError, Points};

/// A first guess at a weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub weight: String,
    pub value: f64,
}

/// What was typed, and what it means among the names of one set of data.
#[derive(Debug)]
pub struct Formula {
    pub text: String,
    pub start: Vec<Guess>,
    pub meaning: Result<Expression, Mistake>,
}

/// The meaning follows from the text and the data, so formulas are compared as typed.
impl PartialEq for Formula {
    fn eq(&self, other: &Formula) -> bool {
        self.text == other.text && self.start == other.start
    }
}

impl Formula {
    pub fn new(text: &str, start: &[Guess], names: &Names) -> Formula {
        Formula {
            text: text.into(),
            start: start.to_vec(),
            meaning: Expression::read(text, names),
        }
    }

    /// Its meaning, if `points` have the inputs that it uses.
    ///
    /// # Errors
    ///
    /// [`FitError::Formula`] for a mistake in it, and [`FitError::NoSuchInput`].
    pub fn usable_on(&self, points: &Points) -> Result<&Expression, FitError> {
        let expression = self
            .meaning
            .as_ref()
            .map_err(|&mistake| FitError::Formula(mistake))?;
        match expression
            .inputs
            .iter()
            .find(|&&input| input >= points.measured())
        {
            Some(input) => Err(FitError::NoSuchInput { input: input + 1 }),
            None => Ok(expression),
        }
    }

    /// Its meaning, if it has one and that is linear in the weights.
    pub fn linear(&self) -> Option<&Expression> {
        self.meaning.as_ref().ok().filter(|read| read.is_linear())
    }

    pub fn nonlinear(&self) -> Option<&Expression> {
        self.meaning.as_ref().ok().filter(|read| !read.is_linear())
    }
}
