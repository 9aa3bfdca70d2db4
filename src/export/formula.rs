//! Writing a formula from its graph: for the page, for a calculator, in LaTeX, MathML, Python or R.
//!
//! The typed text is never copied. Only names are the user's own, and a script has none of them.

use crate::regression::formula::{Function, Graph, Id, Node, Operator};
use crate::text::number::{exact, significant, subscript, superscript};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    /// Plain text for the page.
    Shown,
    /// ASCII that a calculator, or the lab, can read.
    Text,
    Latex,
    MathMl,
    Python,
    R,
}

/// How tightly a piece holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Power,
    Atom,
}

/// Some of a formula as text.
#[derive(Clone)]
pub struct Piece {
    /// Without its sign, which moves outwards so that a + (−b) reads a − b.
    pub text: String,
    pub is_negative: bool,
    binding: Binding,
    starts_with_number: bool,
    is_number: bool,
}

impl Piece {
    /// A name, already in the dialect.
    pub fn name(text: String) -> Piece {
        Piece::new(text, Binding::Atom)
    }

    fn new(text: String, binding: Binding) -> Piece {
        Piece {
            text,
            is_negative: false,
            binding,
            starts_with_number: false,
            is_number: false,
        }
    }
}

impl Dialect {
    pub fn number(self, value: f64) -> Piece {
        let ascii = exact(value.abs());
        let parts = ascii.split_once('e');
        let text = match (self, parts) {
            (Dialect::Shown, _) => {
                let digits = parts.map_or(&*ascii, |(digits, _)| digits).replace('.', "");
                significant(
                    value.abs(),
                    digits.trim_start_matches('0').len().clamp(1, 17),
                )
            }
            (Dialect::Latex, Some((digits, power))) => format!("{digits} \\times 10^{{{power}}}"),
            (Dialect::MathMl, Some((digits, power))) => format!(
                "<mn>{digits}</mn><mo>×</mo><msup><mn>10</mn><mn>{}</mn></msup>",
                power.replace('-', "−")
            ),
            (Dialect::MathMl, None) => format!("<mn>{ascii}</mn>"),
            (Dialect::Python, None) if !ascii.contains('.') => format!("{ascii}.0"),
            (Dialect::Text | Dialect::Latex | Dialect::Python | Dialect::R, _) => ascii.clone(),
        };
        let is_product = text.contains(['×', '\\']);
        Piece {
            is_negative: value < 0.0,
            starts_with_number: true,
            is_number: !is_product,
            ..Piece::new(
                text,
                if is_product {
                    Binding::Product
                } else {
                    Binding::Atom
                },
            )
        }
    }

    /// A letter, with any digits after it lowered. Any other name is set upright.
    pub fn symbol(self, name: &str) -> Piece {
        let letter = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &name[letter.len()..];
        let is_indexed = letter.chars().count() == 1 && !digits.is_empty();
        Piece::name(match self {
            Dialect::Shown if is_indexed => {
                let lowered = digits
                    .bytes()
                    .map(|digit| subscript(usize::from(digit - b'0')));
                letter.to_string() + &String::from_iter(lowered)
            }
            Dialect::Latex if is_indexed => format!("{letter}_{{{digits}}}"),
            Dialect::MathMl if is_indexed => {
                format!("<msub><mi>{}</mi><mn>{digits}</mn></msub>", escaped(letter))
            }
            Dialect::MathMl => format!("<mi>{}</mi>", escaped(name)),
            Dialect::Shown | Dialect::Text | Dialect::Latex | Dialect::Python | Dialect::R => {
                name.into()
            }
        })
    }

    /// x, or x₁, x₂, … among several `inputs`.
    pub fn input(self, input: usize, inputs: usize) -> Piece {
        match inputs {
            1 => self.symbol("x"),
            _ => self.symbol(&format!("x{}", input + 1)),
        }
    }

    fn pick<'t>(self, shown: &'t str, code: &'t str, latex: &'t str, math: &'t str) -> &'t str {
        match self {
            Dialect::Shown => shown,
            Dialect::Text | Dialect::Python | Dialect::R => code,
            Dialect::Latex => latex,
            Dialect::MathMl => math,
        }
    }

    /// The text of `piece` with its sign.
    pub fn signed(self, piece: &Piece) -> String {
        if !piece.is_negative {
            return piece.text.clone();
        }
        let minus = self.pick("−", "-", "-", "<mo form=\"prefix\">−</mo>");
        format!("{minus}{}", self.unsigned(piece, Binding::Product))
    }

    fn bracketed(self, text: &str) -> String {
        let open = self.pick("(", "(", "\\left(", "<mrow><mo>(</mo><mrow>");
        let close = self.pick(")", ")", "\\right)", "</mrow><mo>)</mo></mrow>");
        format!("{open}{text}{close}")
    }

    /// Without its sign, and in brackets unless it binds at `least` this tightly.
    fn unsigned(self, piece: &Piece, least: Binding) -> String {
        match piece.binding < least {
            true => self.bracketed(&piece.text),
            false => piece.text.clone(),
        }
    }

    /// With its sign, as something that a power or another product can take whole.
    fn atom(self, piece: &Piece) -> String {
        match piece.is_negative || piece.binding < Binding::Atom {
            true => self.bracketed(&self.signed(piece)),
            false => piece.text.clone(),
        }
    }

    fn sum(self, a: Piece, b: Piece, subtracts: bool) -> Piece {
        let sign = match subtracts != b.is_negative {
            true => self.pick(" − ", " - ", " - ", "<mo>−</mo>"),
            false => self.pick(" + ", " + ", " + ", "<mo>+</mo>"),
        };
        let text = self.signed(&a) + sign + &self.unsigned(&b, Binding::Product);
        Piece::new(text, Binding::Sum)
    }

    fn product(self, a: Piece, b: Piece) -> Piece {
        let right = self.unsigned(&b, Binding::Product);
        let times = match self {
            _ if b.starts_with_number => self.pick("·", "*", " \\cdot ", "<mo>⋅</mo>"),
            Dialect::Shown if a.is_number && right.starts_with(['x', '(']) => "",
            Dialect::Shown if a.is_number => "\u{202f}",
            Dialect::Python | Dialect::R => " * ",
            _ => self.pick("·", "*", "\\,", "<mspace width=\"0.17em\"></mspace>"),
        };
        let text = self.unsigned(&a, Binding::Product) + times + &right;
        Piece {
            is_negative: a.is_negative != b.is_negative,
            starts_with_number: a.starts_with_number,
            ..Piece::new(text, Binding::Product)
        }
    }

    fn quotient(self, a: Piece, b: Piece) -> Piece {
        let text = match self {
            Dialect::Latex => format!("\\frac{{{}}}{{{}}}", a.text, b.text),
            Dialect::MathMl => format!(
                "<mfrac><mrow>{}</mrow><mrow>{}</mrow></mfrac>",
                a.text, b.text
            ),
            Dialect::Shown | Dialect::Text | Dialect::Python | Dialect::R => {
                self.unsigned(&a, Binding::Product) + "/" + &self.unsigned(&b, Binding::Power)
            }
        };
        Piece {
            is_negative: a.is_negative != b.is_negative,
            starts_with_number: a.starts_with_number,
            ..Piece::new(text, Binding::Product)
        }
    }

    fn power(self, a: Piece, b: Piece) -> Piece {
        let base = self.atom(&a);
        let exponent = self.signed(&b);
        let text = match self {
            Dialect::Shown if exponent.bytes().all(|byte| byte.is_ascii_digit()) => {
                base + &superscript(&exponent)
            }
            Dialect::Latex => format!("{{{base}}}^{{{exponent}}}"),
            Dialect::MathMl => format!("<msup><mrow>{base}</mrow><mrow>{exponent}</mrow></msup>"),
            Dialect::Python => format!("{base} ** {}", self.atom(&b)),
            Dialect::Shown | Dialect::Text | Dialect::R => format!("{base}^{}", self.atom(&b)),
        };
        Piece {
            starts_with_number: a.starts_with_number,
            ..Piece::new(text, Binding::Power)
        }
    }

    fn call(self, function: Function, argument: Piece) -> Piece {
        let inside = self.signed(&argument);
        let name = match (function, self) {
            (Function::PowerOfE, Dialect::Latex | Dialect::MathMl) => {
                let e = self.pick("", "", "\\mathrm{e}", "<mi mathvariant=\"normal\">e</mi>");
                return self.power(Piece::name(e.into()), argument);
            }
            (Function::Sqrt, Dialect::Latex) => return Piece::name(format!("\\sqrt{{{inside}}}")),
            (Function::Sqrt, Dialect::MathMl) => {
                return Piece::name(format!("<msqrt>{inside}</msqrt>"));
            }
            (Function::Sqrt, Dialect::Shown) => "√".into(),
            (Function::Ln, Dialect::Text | Dialect::R) => "log".into(),
            (Function::Ln, Dialect::Python) => "np.log".into(),
            (Function::Atan, Dialect::Python) => "np.arctan".into(),
            (_, Dialect::Python) => format!("np.{}", function.name()),
            (_, Dialect::Latex) => format!("\\operatorname{{{}}}", function.name()),
            (_, Dialect::MathMl) => format!("<mi>{}</mi>", function.name()),
            (_, Dialect::Shown | Dialect::Text | Dialect::R) => function.name().into(),
        };
        Piece::name(name + &self.bracketed(&inside))
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

pub struct Printer<'a> {
    pub graph: &'a Graph,
    pub dialect: Dialect,
    pub input: &'a dyn Fn(usize) -> Piece,
    pub weight: &'a dyn Fn(usize) -> Piece,
}

impl Printer<'_> {
    pub fn write(&self, id: Id) -> String {
        self.dialect.signed(&self.piece(id))
    }

    /// As something that can be multiplied without brackets.
    pub fn factor(&self, id: Id) -> String {
        let piece = self.piece(id);
        match piece.is_negative || piece.binding == Binding::Sum {
            true => self.dialect.atom(&piece),
            false => piece.text,
        }
    }

    /// Each term of the sum at `id`, ready to follow its sign.
    pub fn terms(&self, id: Id) -> Vec<Piece> {
        let term = |(sign, id): (f64, Id)| {
            let piece = self.piece(id);
            Piece {
                is_negative: piece.is_negative != (sign < 0.0),
                ..piece
            }
        };
        self.graph.terms(id).into_iter().map(term).collect()
    }

    fn piece(&self, id: Id) -> Piece {
        let dialect = self.dialect;
        match self.graph.node(id) {
            Node::Number(bits) => dialect.number(f64::from_bits(bits)),
            Node::Pi if dialect == Dialect::Python => Piece::name("np.pi".into()),
            Node::Pi => Piece::name(dialect.pick("π", "pi", "\\pi ", "<mi>π</mi>").into()),
            Node::Input(input) => (self.input)(input),
            Node::Weight(weight) => (self.weight)(weight),
            Node::Negate(a) => {
                let mut piece = self.piece(a);
                piece.is_negative ^= true;
                piece
            }
            Node::Call(function, a) => dialect.call(function, self.piece(a)),
            Node::Binary(operator, a, b) => {
                let a = self.piece(a);
                let b = self.piece(b);
                match operator {
                    Operator::Add => dialect.sum(a, b, false),
                    Operator::Subtract => dialect.sum(a, b, true),
                    Operator::Multiply => dialect.product(a, b),
                    Operator::Divide => dialect.quotient(a, b),
                    Operator::Power => dialect.power(a, b),
                }
            }
        }
    }
}
