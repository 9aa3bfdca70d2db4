//! What the symbols of a copied equation stand for, where its reader could not guess.

use super::groups::indicator_names;
use crate::analysis::Study;
use crate::export::{Equation, Notation};

/// The equation as text or LaTeX. If a column is transformed or there is a category, a key follows
/// on lines of its own, which in LaTeX are comments.
pub fn copied_equation(study: &Study, equation: &Equation, notation: Notation) -> String {
    let data = &study.scene.data;
    let mut text = equation.write(notation);
    let levels = indicator_names(study);
    if !data.is_transformed() && levels.is_empty() {
        return text;
    }
    let mut meanings = vec![format!("y is {}", data.variable_name(data.output))];
    for (name, number) in data.input_names().iter().zip(1..) {
        meanings.push(match data.inputs.len() {
            1 => format!("x is {name}"),
            _ => format!("x{number} is {name}"),
        });
    }
    for (name, number) in levels.iter().zip(1..) {
        meanings.push(format!("d{number} is 1 for {name}, and otherwise 0"));
    }
    let start = if notation == Notation::Latex {
        "% "
    } else {
        ""
    };
    for meaning in meanings {
        text += &format!("\n{start}{}", meaning.replace(char::is_control, " "));
    }
    text + "\n"
}
