//! A formula and its derivatives as MathML. Names are escaped, and all else is the lab's own text.

use crate::export::formula::{Dialect, Piece, Printer};
use crate::regression::formula::{Expression, Id, Names};

const MATH: Dialect = Dialect::MathMl;
const Y_HAT: &str = "<mover accent=\"true\"><mi>y</mi><mo stretchy=\"false\">ˆ</mo></mover>";
/// A derivative with more signs and names than this is not written out.
const MOST_NODES: usize = 200;

/// Weights have a class of their own, so that they stand out.
fn weight(expression: &Expression, weight: usize) -> Piece {
    let symbol = MATH.symbol(&expression.weights[weight]).text;
    Piece::name(format!("<mrow class=\"weight\">{symbol}</mrow>"))
}

/// One `<math>` for each term, so that a line can break between them.
fn equation(left: &str, expression: &Expression, id: Id, names: &Names) -> String {
    let printer = Printer {
        graph: &expression.graph,
        dialect: MATH,
        input: &|input| match names.inputs.len() {
            0 | 1 => MATH.symbol("x"),
            _ => MATH.symbol(&names.columns[names.inputs[input]]),
        },
        weight: &|position| weight(expression, position),
    };
    let mut markup = String::new();
    for (position, term) in printer.terms(id).iter().enumerate() {
        let content = match (position, term.is_negative) {
            (0, _) => format!("{left}<mo>=</mo>{}", MATH.signed(term)),
            (_, true) => format!("<mo form=\"infix\">−</mo>{}", term.text),
            (_, false) => format!("<mo form=\"infix\">+</mo>{}", term.text),
        };
        markup += &format!("<math displaystyle=\"true\"><mrow>{content}</mrow></math>");
    }
    markup
}

/// ŷ = …
pub fn typeset(expression: &Expression, names: &Names) -> String {
    equation(Y_HAT, expression, expression.root, names)
}

/// ∂ŷ/∂w = … for each weight.
pub fn derivative_lines(expression: &Expression, names: &Names) -> Vec<String> {
    let line = |(position, &id): (usize, &Id)| {
        let name = weight(expression, position).text;
        let partial = "<mi mathvariant=\"normal\">∂</mi>";
        let left =
            format!("<mfrac><mrow>{partial}{Y_HAT}</mrow><mrow>{partial}{name}</mrow></mfrac>");
        match expression.graph.written_size(id) > MOST_NODES {
            true => format!("<math displaystyle=\"true\">{left}</math>&nbsp;is too long to show"),
            false => equation(&left, expression, id, names),
        }
    };
    expression
        .derivatives
        .iter()
        .enumerate()
        .map(line)
        .collect()
}
