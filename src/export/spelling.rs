//! How each fixed term is written.

use crate::regression::Term;

/// Each has @ in place of the input.
pub struct Spelling {
    pub shown: &'static str,
    pub code: &'static str,
    pub latex: &'static str,
}

impl Spelling {
    pub fn of(term: Term) -> Spelling {
        let spelled = |shown, code, latex| Spelling { shown, code, latex };
        match term {
            Term::Linear => spelled("@", "@", "@"),
            Term::Square => spelled("@²", "@^2", "@^2"),
            Term::Cube => spelled("@³", "@^3", "@^3"),
            Term::SquareRoot => spelled("√@", "sqrt(@)", "\\sqrt{@}"),
            Term::Logarithm => spelled("ln @", "log(@)", "\\ln @"),
            Term::Exponential => spelled("exp(@)", "exp(@)", "e^{@}"),
            Term::Reciprocal => spelled("1/@", "(1/@)", "\\frac{1}{@}"),
            Term::Sine => spelled("sin @", "sin(@)", "\\sin @"),
            Term::Cosine => spelled("cos @", "cos(@)", "\\cos @"),
        }
    }
}
