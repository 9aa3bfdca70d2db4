//! Reading tokens into a graph, by recursive descent.
//!
//! ```text
//! sum     = product (("+" | "-") product)*
//! product = signed (("*" | "/") signed | power)*      an implied product binds as * does
//! signed  = ("+" | "-")* power
//! power   = value ("²" | "³")* ("^" signed)?          so −x^2 is −(x²), and a^b^c is a^(b^c)
//! value   = number | name | function? "(" sum ")"
//! ```

use super::graph::{Function, Graph, Id, Node, Operator};
use super::mistake::{Fault, Mistake};
use super::token::{Kind, Names, Token, tokens};
use crate::limits;

pub struct Parsed {
    pub graph: Graph,
    pub root: Id,
    /// Where each weight first appears.
    pub weights: Vec<(String, Token)>,
}

pub fn parse(text: &str, names: &Names) -> Result<Parsed, Mistake> {
    let length = text.chars().count();
    if length > limits::FORMULA_CHARACTERS {
        return Err(Fault::TooLong.at(limits::FORMULA_CHARACTERS, length));
    }
    let tokens = tokens(text, names)?;
    if tokens.is_empty() {
        return Err(Fault::Empty.at(length, length));
    }
    let mut parser = Parser {
        rest: &tokens,
        length,
        depth: 0,
        graph: Graph::new(),
        weights: Vec::new(),
    };
    let root = parser.sum()?;
    match parser.rest {
        [] => Ok(Parsed {
            graph: parser.graph,
            root,
            weights: parser.weights,
        }),
        _ => Err(parser.here(Fault::UnopenedBracket)),
    }
}

struct Parser<'t> {
    rest: &'t [Token],
    length: usize,
    /// How many brackets are open.
    depth: usize,
    graph: Graph,
    weights: Vec<(String, Token)>,
}

impl<'t> Parser<'t> {
    fn peek(&self) -> Option<&'t Kind> {
        self.rest.first().map(|token| &token.kind)
    }

    fn advance(&mut self) {
        self.rest = &self.rest[1..];
    }

    /// At the next token, or else at the end.
    fn here(&self, fault: Fault) -> Mistake {
        match self.rest.first() {
            Some(token) => fault.at(token.start, token.end),
            None => fault.at(self.length, self.length),
        }
    }

    fn take(&mut self, among: &[Operator]) -> Option<Operator> {
        match self.peek() {
            Some(&Kind::Operator(operator)) if among.contains(&operator) => {
                self.advance();
                Some(operator)
            }
            _ => None,
        }
    }

    fn sum(&mut self) -> Result<Id, Mistake> {
        let mut left = self.product()?;
        while let Some(operator) = self.take(&[Operator::Add, Operator::Subtract]) {
            let right = self.product()?;
            left = self.graph.add(Node::Binary(operator, left, right));
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Id, Mistake> {
        let mut left = self.signed()?;
        loop {
            let operator = match (
                self.take(&[Operator::Multiply, Operator::Divide]),
                self.peek(),
            ) {
                (Some(operator), _) => operator,
                (None, None | Some(Kind::Operator(_) | Kind::Close)) => return Ok(left),
                (None, Some(Kind::Number(_))) => return Err(self.here(Fault::MissingOperator)),
                (None, Some(_)) => Operator::Multiply,
            };
            let right = self.signed()?;
            left = self.graph.add(Node::Binary(operator, left, right));
        }
    }

    fn signed(&mut self) -> Result<Id, Mistake> {
        let mut is_negative = false;
        while let Some(sign) = self.take(&[Operator::Add, Operator::Subtract]) {
            is_negative ^= sign == Operator::Subtract;
        }
        let size = self.power()?;
        Ok(match is_negative {
            true => self.graph.add(Node::Negate(size)),
            false => size,
        })
    }

    fn power(&mut self) -> Result<Id, Mistake> {
        if let [letter, sign, rest @ ..] = self.rest
            && matches!(&letter.kind, Kind::Letter(name) if name == "e")
            && sign.kind == Kind::Operator(Operator::Power)
        {
            self.rest = rest;
            let exponent = self.signed()?;
            return Ok(self.graph.add(Node::Call(Function::PowerOfE, exponent)));
        }
        let mut base = self.value()?;
        while let Some(&Kind::Superscript(power)) = self.peek() {
            self.advance();
            let exponent = self.graph.number(power);
            base = self
                .graph
                .add(Node::Binary(Operator::Power, base, exponent));
        }
        if self.take(&[Operator::Power]).is_some() {
            let exponent = self.signed()?;
            base = self
                .graph
                .add(Node::Binary(Operator::Power, base, exponent));
        }
        Ok(base)
    }

    fn value(&mut self) -> Result<Id, Mistake> {
        let node = match self.peek() {
            Some(Kind::Number(value)) => Node::Number(value.to_bits()),
            Some(Kind::Pi) => Node::Pi,
            Some(&Kind::Input(input)) => Node::Input(input),
            Some(Kind::Letter(name)) => Node::Weight(self.weight(name)),
            Some(Kind::Open) => return self.bracket(),
            Some(&Kind::Function(function)) => {
                self.advance();
                let argument = self.bracket()?;
                return Ok(self.graph.add(Node::Call(function, argument)));
            }
            None | Some(Kind::Operator(_) | Kind::Superscript(_) | Kind::Close) => {
                return Err(self.here(Fault::MissingValue));
            }
        };
        self.advance();
        Ok(self.graph.add(node))
    }

    fn weight(&mut self, name: &str) -> usize {
        let known = self.weights.iter().position(|(known, _)| known == name);
        known.unwrap_or_else(|| {
            self.weights.push((name.into(), self.rest[0].clone()));
            self.weights.len() - 1
        })
    }

    /// The next token is an opening bracket.
    fn bracket(&mut self) -> Result<Id, Mistake> {
        if self.depth == limits::FORMULA_BRACKETS {
            return Err(self.here(Fault::TooDeep));
        }
        let unclosed = self.here(Fault::UnclosedBracket);
        self.advance();
        self.depth += 1;
        let inside = self.sum()?;
        self.depth -= 1;
        if self.peek() != Some(&Kind::Close) {
            return Err(unclosed);
        }
        self.advance();
        Ok(inside)
    }
}
