//! Splitting a formula into numbers, names and signs.
//!
//! At each place the longest name wins, be it a column's, a function's, `pi`, or one letter with
//! its digits. So `bexp(cx)` is b·exp(c·x), and `w1x` is w1·x.

use super::graph::{Function, Operator};
use super::mistake::{Fault, Mistake};
use crate::limits;

const FUNCTIONS: [(&str, Function); 11] = [
    ("log10", Function::Log10),
    ("sqrt", Function::Sqrt),
    ("atan", Function::Atan),
    ("tanh", Function::Tanh),
    ("exp", Function::Exp),
    ("log", Function::Ln),
    ("abs", Function::Abs),
    ("sin", Function::Sin),
    ("cos", Function::Cos),
    ("tan", Function::Tan),
    ("ln", Function::Ln),
];
const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// The names that a set of data gives a meaning to. With no columns, the inputs have only their
/// positions: x, or x1, x2, ….
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names {
    pub columns: Vec<String>,
    /// Positions among the columns.
    pub inputs: Vec<usize>,
    pub output: Option<usize>,
}

impl Names {
    /// The shortest way to type an input that reads as that input: by its name, if that can be.
    pub fn spelling(&self, input: usize) -> String {
        let positional = format!("x{}", input + 1);
        let name = match self.inputs.get(input) {
            Some(&column) if self.inputs.len() > 1 => &self.columns[column],
            _ => "x",
        };
        let means_it = |text: &String| matches!(tokens(text, self).as_deref(), Ok([only]) if only.kind == Kind::Input(input));
        let spellings = [name.into(), format!("\"{name}\"")];
        spellings.into_iter().find(means_it).unwrap_or(positional)
    }

    fn column(&self, column: usize) -> Result<Kind, Fault> {
        let input = self.inputs.iter().position(|&input| input == column);
        input.map(Kind::Input).ok_or(Fault::NotAnInput { column })
    }

    /// Inputs come first, so that they win over other columns of the same name.
    fn all(&self) -> impl Iterator<Item = (usize, &str)> {
        let columns = self.inputs.iter().copied().chain(0..self.columns.len());
        columns.map(|column| (column, self.columns[column].as_str()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(f64),
    Pi,
    Input(usize),
    /// A weight, or else Euler's number.
    Letter(String),
    Function(Function),
    Operator(Operator),
    /// ² or ³
    Superscript(f64),
    Open,
    Close,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

/// The tokens after the optional `y =`.
pub fn tokens(text: &str, names: &Names) -> Result<Vec<Token>, Mistake> {
    let mut tokens = Vec::with_capacity(text.len());
    let mut rest = right_side(text, names);
    let mut start = text[..text.len() - rest.len()].chars().count();
    while let Some(first) = rest.chars().next() {
        let (bytes, kind) = next(rest, first, names);
        let end = start + rest[..bytes].chars().count();
        if !first.is_whitespace() {
            let kind = kind.map_err(|fault| fault.at(start, end))?;
            tokens.push(Token { kind, start, end });
        }
        rest = &rest[bytes..];
        start = end;
    }
    Ok(tokens)
}

fn right_side<'t>(text: &'t str, names: &Names) -> &'t str {
    let Some((left, right)) = text.split_once(['=', '~']) else {
        return text;
    };
    let left = left.trim().trim_matches(QUOTES);
    let is_output = names.output.is_some_and(|y| names.columns[y] == left);
    if is_output || left == "y" || left == "ŷ" {
        right
    } else {
        text
    }
}

/// A token's length in bytes, and what it is.
type Found = (usize, Result<Kind, Fault>);

fn next(rest: &str, first: char, names: &Names) -> Found {
    let kind = match first {
        '*' if rest.starts_with("**") => return (2, Ok(Kind::Operator(Operator::Power))),
        '0'..='9' | '.' => return number(rest),
        '+' => Ok(Kind::Operator(Operator::Add)),
        '-' | '−' | '–' => Ok(Kind::Operator(Operator::Subtract)),
        '*' | '×' | '·' | '⋅' => Ok(Kind::Operator(Operator::Multiply)),
        '/' | '÷' => Ok(Kind::Operator(Operator::Divide)),
        '^' => Ok(Kind::Operator(Operator::Power)),
        '²' => Ok(Kind::Superscript(2.0)),
        '³' => Ok(Kind::Superscript(3.0)),
        '(' | '[' | '{' => Ok(Kind::Open),
        ')' | ']' | '}' => Ok(Kind::Close),
        '=' | '~' => Err(Fault::MisplacedEquals),
        ',' => Err(Fault::Comma),
        _ if QUOTES.contains(&first) => return quoted(rest, first, names),
        _ if first.is_alphabetic() => return name(rest, first, names),
        _ => Err(Fault::UnknownCharacter),
    };
    (first.len_utf8(), kind)
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// An `e` belongs to the number only if digits follow, so `2e^x` and `2ex` are products.
fn number(rest: &str) -> Found {
    let is_part = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let mut bytes = rest.bytes().take_while(is_part).count();
    if let Some(signed) = rest[bytes..].strip_prefix(['e', 'E']) {
        let exponent = signed.strip_prefix(['+', '-']).unwrap_or(signed);
        if leading_digits(exponent) > 0 {
            bytes = rest.len() - exponent.len() + leading_digits(exponent);
        }
    }
    let value = rest[..bytes].parse().ok().filter(|v: &f64| v.is_finite());
    (bytes, value.map(Kind::Number).ok_or(Fault::BadNumber))
}

fn quoted(rest: &str, quote: char, names: &Names) -> Found {
    let inside = &rest[quote.len_utf8()..];
    // A name may itself hold a quote, so the names are tried before a closing quote is looked for.
    let closed = |(column, name): (usize, &str)| {
        let after = inside.strip_prefix(name)?.strip_prefix(QUOTES)?;
        Some((rest.len() - after.len(), names.column(column)))
    };
    let unknown = || match inside.split_once(QUOTES) {
        Some((_, after)) => (rest.len() - after.len(), Err(Fault::NoSuchColumn)),
        None => (quote.len_utf8(), Err(Fault::UnclosedQuote)),
    };
    names.all().find_map(closed).unwrap_or_else(unknown)
}

pub(super) fn function_at(text: &str) -> Option<(&'static str, Function)> {
    let mut functions = FUNCTIONS.iter().copied();
    functions.find(|(name, _)| text.starts_with(name))
}

fn is_call(text: &str) -> bool {
    function_at(text).is_some_and(|(name, _)| {
        let after = text[name.len()..].trim_start();
        after.starts_with(['(', '[', '{'])
    })
}

fn name(rest: &str, first: char, names: &Names) -> Found {
    let mut longest = match function_at(rest) {
        Some((name, function)) if is_call(rest) => {
            return (name.len(), Ok(Kind::Function(function)));
        }
        // In `absin(x)`, the call begins inside what looks like another function.
        Some((name, function)) if !(1..name.len()).any(|skip| is_call(&rest[skip..])) => {
            let word = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
            match rest[word..].starts_with('(') {
                true => (word, Err(Fault::NoSuchFunction)),
                false => (name.len(), Err(Fault::FunctionWithoutBrackets(function))),
            }
        }
        _ if rest.starts_with("pi") => (2, Ok(Kind::Pi)),
        _ => letter(rest, first, names),
    };
    let mut is_column = false;
    for (column, name) in names.all() {
        let is_longer = name.len() > longest.0 || (name.len() == longest.0 && !is_column);
        if !is_longer || !rest.starts_with(name) || !name.chars().all(can_stand_bare) {
            continue;
        }
        // Another column is only pointed out where its name could hardly be meant as weights.
        let is_word = name.chars().filter(|c| c.is_alphabetic()).count() > 1
            && !rest[name.len()..].starts_with(char::is_alphanumeric);
        let meaning = names.column(column);
        if meaning.is_ok() || is_word {
            longest = (name.len(), meaning);
            is_column = true;
        }
    }
    longest
}

fn can_stand_bare(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.')
}

/// One letter and its digits. `x0` is a weight, as in a peak's centre.
fn letter(rest: &str, first: char, names: &Names) -> Found {
    let bytes = first.len_utf8() + leading_digits(&rest[first.len_utf8()..]);
    let digits = &rest[first.len_utf8()..bytes];
    let inputs = match names.inputs.len() {
        0 => limits::INPUTS,
        inputs => inputs,
    };
    let kind = match (first, digits.parse::<usize>()) {
        ('π', _) => return (first.len_utf8(), Ok(Kind::Pi)),
        ('x', _) if digits.is_empty() => Ok(Kind::Input(0)),
        ('x', Ok(position)) if (1..=inputs).contains(&position) => Ok(Kind::Input(position - 1)),
        ('x', Ok(1..) | Err(_)) => Err(Fault::NoSuchInput { inputs }),
        _ => Ok(Kind::Letter(rest[..bytes].into())),
    };
    (bytes, kind)
}
