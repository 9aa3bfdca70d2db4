//! The sentence for each mistake in a formula.

use crate::limits;
use crate::regression::formula::{Fault, Formula, Mistake, Names, misread_word};
use crate::text::number::grouped;

pub(super) const FUNCTIONS: &str = "exp, ln, log10, sqrt, abs, sin, cos, tan, atan and tanh";

/// For a formula that can be fitted, but is probably not what was meant.
pub fn slip(formula: &Formula, names: &Names) -> Option<String> {
    let expression = formula.meaning.as_ref().ok()?;
    if let Some(word) = misread_word(&formula.text, names) {
        return Some(format!(
            "“{word}” is no function or input, so it is read as a product of its letters. A weight is one letter, and case matters."
        ));
    }
    let is_flat = expression.inputs.is_empty() && expression.weights.len() > 1;
    is_flat.then(|| format!("This formula uses no input, so it is flat: its letters are weights. The first input is {}.", names.spelling(0)))
}

/// For a mistake that is marked in its text.
pub fn mistake_sentence(fault: Fault) -> String {
    match fault {
        Fault::Empty => "Type a formula, such as a + b*x.".into(),
        Fault::TooLong => format!(
            "A formula is limited to {} characters.",
            grouped(limits::FORMULA_CHARACTERS)
        ),
        Fault::TooDeep => format!("Brackets are limited to {} deep.", limits::FORMULA_BRACKETS),
        Fault::TooManyWeights => format!(
            "A formula that is not linear is limited to {} weights.",
            limits::NONLINEAR_WEIGHTS
        ),
        Fault::UnknownCharacter => "This sign has no meaning in a formula.".into(),
        Fault::Comma => "A formula has no commas. Write decimals with a point, as in 0.5.".into(),
        Fault::BadNumber => "This cannot be read as a number.".into(),
        Fault::MissingValue => "A number, a letter or a bracket is missing here.".into(),
        Fault::MissingOperator => "This number needs a sign before it, such as * or ^.".into(),
        Fault::UnclosedBracket => "This bracket is never closed.".into(),
        Fault::UnopenedBracket => "This bracket was never opened.".into(),
        Fault::UnclosedQuote => "This quote is never closed.".into(),
        Fault::FunctionWithoutBrackets(function) => {
            let name = function.name();
            format!("A function needs its bracket next, as in {name}(x).")
        }
        Fault::NoSuchFunction => format!("There is no such function. There are {FUNCTIONS}."),
        Fault::MisplacedEquals => "Type only the right-hand side, or start with “y =”.".into(),
        Fault::NoSuchInput { inputs: 1 } => "There is only one input, x.".into(),
        Fault::NoSuchInput { inputs } => format!("The inputs go only up to x{inputs}."),
        Fault::NoSuchColumn => "No column has this name.".into(),
        Fault::NotAnInput { .. } => "This column is not one of the numeric inputs.".into(),
    }
}

/// For a mistake whose text is not in sight.
pub fn mistake_at(mistake: Mistake) -> String {
    let sentence = mistake_sentence(mistake.fault);
    match mistake.fault {
        Fault::Empty | Fault::TooLong => sentence,
        _ if mistake.start == mistake.end => format!("The formula ends too soon. {sentence}"),
        _ => format!(
            "The formula has a mistake at character {}. {sentence}",
            mistake.start + 1
        ),
    }
}
