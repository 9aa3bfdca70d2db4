//! A typed formula in a script. It is written from its graph, with none of the user's text.

use super::Language;
use super::writer::{Writer, float, wrapped};
use crate::export::formula::{Dialect, Piece, Printer};
use crate::regression::basis::Layout;
use crate::regression::formula::{Expression, Id, NonlinearFit};

/// Between the entries of a list that has one on each line.
const NEXT_LINE: &str = ",\n        ";

/// A node as an expression in X and w.
fn code(language: Language, expression: &Expression, id: Id) -> String {
    let printer = Printer {
        graph: &expression.graph,
        dialect: match language {
            Language::Python => Dialect::Python,
            Language::R => Dialect::R,
        },
        input: &|input| Piece::name(language.input(input)),
        weight: &|weight| Piece::name(format!("w[{}]", language.index(weight))),
    };
    printer.write(id)
}

/// The same for a node with no weight, as a whole column even if it is constant.
fn column(language: Language, expression: &Expression, id: Id) -> String {
    let code = code(language, expression, id);
    match expression.graph.holds_input(id) {
        true => code,
        false => format!("0 * {} + {code}", language.input(0)),
    }
}

/// The name of a weight, in ASCII, which every console can print.
pub fn label(expression: &Expression, weight: usize) -> String {
    match &expression.weights[weight] {
        name if name.is_ascii() => name.clone(),
        _ => format!("weight {}", weight + 1),
    }
}

/// The features of a linear formula, its intercept aside.
pub fn features(language: Language, expression: &Expression) -> String {
    let mut derivatives = expression.derivatives.clone();
    if let Some(intercept) = expression.intercept() {
        derivatives.remove(intercept);
    }
    if derivatives.is_empty() {
        return language.no_columns().into();
    }
    Vec::from_iter(
        derivatives
            .iter()
            .map(|&id| column(language, expression, id)),
    )
    .join(NEXT_LINE)
}

/// Calls `fit` to write the fit of y less the offset of `layout`, if it has one.
pub fn around_offset(script: &mut Writer, layout: &Layout, fit: impl FnOnce(&mut Writer)) {
    let language = script.language;
    let expression = layout.expression();
    let Some(offset) = expression.and_then(|read| Some(column(language, read, read.offset()?)))
    else {
        return fit(script);
    };
    script
        .comment("The part of the formula that has no weight is taken from y, and put back later.");
    script.assign("offset", &language.function_of_x(&offset));
    script.assign("observed", "y");
    script.assign("y", "y - offset(X)");
    fit(script);
    script.assign("y", "observed");
    script.assign("weighted_part", "predict");
    script.assign(
        "predict",
        &language.function_of_x("weighted_part(X) + offset(X)"),
    );
}

pub fn write(script: &mut Writer, fit: &NonlinearFit) {
    let language = script.language;
    let expression = fit.expression();
    let derivatives = expression.derivatives.iter();
    let derivatives = Vec::from_iter(derivatives.map(|&id| code(language, expression, id)));
    let labels =
        (0..expression.weights.len()).map(|weight| format!("\"{}\"", label(expression, weight)));
    script.filled(
        "formula",
        "FORMULA",
        &code(language, expression, expression.root),
    );
    script.filled("derivatives", "DERIVATIVES", &derivatives.join(NEXT_LINE));
    script.filled(
        "descend",
        "FOUND",
        &wrapped(fit.weights().iter().copied().map(float)),
    );
    script.filled("print typed weights", "LABELS", &wrapped(labels));
}
