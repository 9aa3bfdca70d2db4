//! Expressions as nodes that refer to earlier nodes.
//!
//! Equal parts are one node (hash consing), so a formula and its derivatives share their work, and
//! a derivative is at most a few times the size of its formula.

use std::collections::HashMap;
use strum::VariantArray;

/// The position of a node in its graph. It is greater than those of the node's operands.
pub type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

impl Operator {
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide => a / b,
            Operator::Power => libm::pow(a, b),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Function {
    Exp,
    /// The same function, typed as e^u.
    PowerOfE,
    Ln,
    Log10,
    Sqrt,
    Abs,
    Sin,
    Cos,
    Tan,
    Atan,
    Tanh,
    /// −1, 0 or 1. It cannot be typed, and arises as the derivative of abs.
    Sign,
}

impl Function {
    pub fn name(self) -> &'static str {
        match self {
            Function::Exp | Function::PowerOfE => "exp",
            Function::Ln => "ln",
            Function::Log10 => "log10",
            Function::Sqrt => "sqrt",
            Function::Abs => "abs",
            Function::Sin => "sin",
            Function::Cos => "cos",
            Function::Tan => "tan",
            Function::Atan => "atan",
            Function::Tanh => "tanh",
            Function::Sign => "sign",
        }
    }

    pub fn function(self) -> fn(f64) -> f64 {
        match self {
            Function::Exp | Function::PowerOfE => libm::exp,
            Function::Ln => libm::log,
            Function::Log10 => libm::log10,
            Function::Sqrt => f64::sqrt,
            Function::Abs => f64::abs,
            Function::Sin => libm::sin,
            Function::Cos => libm::cos,
            Function::Tan => libm::tan,
            Function::Atan => libm::atan,
            Function::Tanh => libm::tanh,
            Function::Sign => |u| if u == 0.0 { 0.0 } else { u.signum() },
        }
    }

    pub fn is_periodic(self) -> bool {
        matches!(self, Function::Sin | Function::Cos | Function::Tan)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// The bits of a finite `f64` that is not negative.
    Number(u64),
    Pi,
    Input(usize),
    /// By its order of first appearance.
    Weight(usize),
    Negate(Id),
    Binary(Operator, Id, Id),
    Call(Function, Id),
}

impl Node {
    pub fn operands(self) -> impl Iterator<Item = Id> {
        let (first, second) = match self {
            Node::Number(_) | Node::Pi | Node::Input(_) | Node::Weight(_) => (None, None),
            Node::Negate(a) | Node::Call(_, a) => (Some(a), None),
            Node::Binary(_, a, b) => (Some(a), Some(b)),
        };
        first.into_iter().chain(second)
    }
}

/// A set of weights, a bit for each. All from the 64th on share the last bit, which only a linear
/// formula can need.
pub type WeightSet = u64;

pub fn only(weight: usize) -> WeightSet {
    1 << weight.min(63)
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    node: Node,
    weights: WeightSet,
    holds_input: bool,
}

#[derive(Clone, Debug)]
pub struct Graph {
    entries: Vec<Entry>,
    known: HashMap<Node, Id>,
}

impl Graph {
    pub const ZERO: Id = 0;
    pub const ONE: Id = 1;

    pub(super) fn new() -> Graph {
        const USUAL_NODES: usize = 48;
        let mut graph = Graph {
            entries: Vec::with_capacity(USUAL_NODES),
            known: HashMap::with_capacity(USUAL_NODES),
        };
        graph.number(0.0);
        graph.number(1.0);
        graph
    }

    pub fn node(&self, id: Id) -> Node {
        self.entries[id].node
    }

    pub fn weights_in(&self, id: Id) -> WeightSet {
        self.entries[id].weights
    }

    pub fn holds_weight(&self, id: Id) -> bool {
        self.weights_in(id) != 0
    }

    pub fn holds_input(&self, id: Id) -> bool {
        self.entries[id].holds_input
    }

    /// The value of a number, which may be negated.
    pub fn literal(&self, id: Id) -> Option<f64> {
        let plain = |id| match self.node(id) {
            Node::Number(bits) => Some(f64::from_bits(bits)),
            _ => None,
        };
        match self.node(id) {
            Node::Negate(inner) => plain(inner).map(|value| -value),
            _ => plain(id),
        }
    }

    /// The nodes that `roots` are computed from, themselves included, in rising order.
    pub fn reached_from(&self, roots: &[Id]) -> Vec<Id> {
        let mut is_reached = vec![false; self.entries.len()];
        roots.iter().for_each(|&root| is_reached[root] = true);
        let mut reached = Vec::with_capacity(is_reached.len());
        for id in (0..is_reached.len()).rev() {
            if is_reached[id] {
                reached.push(id);
                self.node(id).operands().for_each(|a| is_reached[a] = true);
            }
        }
        reached.reverse();
        reached
    }

    /// How many nodes it has when every shared part is written out.
    pub fn written_size(&self, id: Id) -> usize {
        let mut sizes: Vec<usize> = Vec::with_capacity(id + 1);
        for entry in &self.entries[..=id] {
            let operands = entry.node.operands();
            sizes.push(operands.fold(1, |size: usize, a| size.saturating_add(sizes[a])));
        }
        sizes[id]
    }

    /// The terms of a sum from left to right, each with its sign. Anything else is one term.
    pub fn terms(&self, id: Id) -> Vec<(f64, Id)> {
        let mut terms = Vec::new();
        let mut pending = vec![(1.0, id)];
        while let Some((sign, id)) = pending.pop() {
            match self.node(id) {
                Node::Binary(Operator::Add, a, b) => pending.extend([(sign, b), (sign, a)]),
                Node::Binary(Operator::Subtract, a, b) => pending.extend([(-sign, b), (sign, a)]),
                Node::Negate(a) => pending.push((-sign, a)),
                _ => terms.push((sign, id)),
            }
        }
        terms
    }

    /// Adds `node` as it stands, unless it is there already.
    pub(super) fn add(&mut self, node: Node) -> Id {
        let next = self.entries.len();
        let id = *self.known.entry(node).or_insert(next);
        if id == next {
            let mut entry = Entry {
                node,
                weights: match node {
                    Node::Weight(weight) => only(weight),
                    _ => 0,
                },
                holds_input: matches!(node, Node::Input(_)),
            };
            for operand in node.operands() {
                entry.weights |= self.weights_in(operand);
                entry.holds_input |= self.holds_input(operand);
            }
            self.entries.push(entry);
        }
        id
    }

    pub(super) fn number(&mut self, value: f64) -> Id {
        let size = self.add(Node::Number(value.abs().to_bits()));
        if value < 0.0 {
            self.add(Node::Negate(size))
        } else {
            size
        }
    }
}
