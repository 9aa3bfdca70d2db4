//! Evaluating nodes a column at a time.
//!
//! Each node has a register of one block of rows, so the cost of interpreting it is shared among
//! them, and its arithmetic runs in SIMD lanes. A node with no input is computed once.

use super::graph::{Function, Graph, Id, Node, Operator};
use crate::regression::lanes::{LANES, Lanes, Packed};
use std::ops::Range;

const BLOCK_ROWS: usize = 256;
/// A large formula takes smaller blocks, to keep its registers within this many numbers.
const REGISTER_SPACE: usize = 1 << 16;
/// [`Lanes::exp`] holds up to this size of argument.
const EXP_RANGE: f64 = 700.0;
/// Whole powers up to this one are products.
const MOST_FACTORS: f64 = 16.0;
/// A call of `libm` costs about this many arithmetic operations.
const CALL_COST: usize = 20;

#[derive(Clone)]
struct Instruction {
    /// Its operands are positions in the program.
    node: Node,
    varies: bool,
    /// Its value, if it does not vary.
    constant: f64,
}

#[derive(Clone)]
pub struct Program {
    instructions: Vec<Instruction>,
    outputs: Vec<usize>,
    height: usize,
    /// The length of a register.
    stride: usize,
    registers: Vec<Packed>,
}

impl Program {
    /// Computes `outputs` from inputs that are columns of length `height`.
    pub fn new(graph: &Graph, outputs: &[Id], height: usize) -> Program {
        let nodes = graph.reached_from(outputs);
        let place = |id: Id| nodes.partition_point(|&other| other < id);
        let instruction = |&id: &Id| Instruction {
            node: match graph.node(id) {
                Node::Negate(a) => Node::Negate(place(a)),
                Node::Call(function, a) => Node::Call(function, place(a)),
                Node::Binary(operator, a, b) => Node::Binary(operator, place(a), place(b)),
                leaf => leaf,
            },
            varies: graph.holds_input(id),
            constant: 0.0,
        };
        let rows = (REGISTER_SPACE / nodes.len().max(1)).min(BLOCK_ROWS);
        let stride = rows.min(height).div_ceil(LANES).max(1);
        Program {
            instructions: nodes.iter().map(instruction).collect(),
            outputs: outputs.iter().map(|&id| place(id)).collect(),
            height,
            stride,
            registers: vec![Lanes::ONE.to_array(); stride * nodes.len()],
        }
    }

    /// Roughly the arithmetic operations for one row.
    pub fn cost(&self) -> usize {
        let cost = |instruction: &Instruction| match instruction.node {
            Node::Call(..) | Node::Binary(Operator::Power, ..) if instruction.varies => CALL_COST,
            _ => 1,
        };
        self.instructions.iter().map(cost).sum()
    }

    /// Writes `rows` of each output into `out`, which holds one whole column after another.
    #[inline(never)]
    pub fn run(&mut self, weights: &[f64], x: &[f64], rows: Range<usize>, out: &mut [f64]) {
        self.set_constants(weights);
        let stride = self.stride;
        for start in rows.clone().step_by(stride * LANES) {
            let count = (rows.end - start).min(stride * LANES);
            let used = count.div_ceil(LANES);
            for (place, instruction) in self.instructions.iter().enumerate() {
                if !instruction.varies {
                    continue;
                }
                let (earlier, later) = self.registers.split_at_mut(place * stride);
                let target = &mut later[..used];
                let register = |a: usize| &earlier[a * stride..][..used];
                match instruction.node {
                    Node::Input(input) => target.as_flattened_mut()[..count]
                        .copy_from_slice(&x[input * self.height + start..][..count]),
                    Node::Negate(a) => negate(register(a), target),
                    Node::Call(function, a) => call(function, register(a), target),
                    Node::Binary(Operator::Power, a, b) if !self.instructions[b].varies => {
                        raise(register(a), self.instructions[b].constant, target)
                    }
                    Node::Binary(operator, a, b) => {
                        join(operator, register(a), register(b), target)
                    }
                    Node::Number(_) | Node::Pi | Node::Weight(_) => {}
                }
            }
            for (column, &place) in self.outputs.iter().enumerate() {
                let values = &self.registers[place * stride..].as_flattened()[..count];
                out[column * self.height + start..][..count].copy_from_slice(values);
            }
        }
    }

    fn set_constants(&mut self, weights: &[f64]) {
        for place in 0..self.instructions.len() {
            let of = |a: usize| self.instructions[a].constant;
            let value = match self.instructions[place].node {
                _ if self.instructions[place].varies => continue,
                Node::Input(_) => continue,
                Node::Number(bits) => f64::from_bits(bits),
                Node::Pi => std::f64::consts::PI,
                Node::Weight(weight) => weights[weight],
                Node::Negate(a) => -of(a),
                Node::Call(function, a) => function.function()(of(a)),
                Node::Binary(operator, a, b) => operator.apply(of(a), of(b)),
            };
            self.instructions[place].constant = value;
            fill(
                &mut self.registers[place * self.stride..][..self.stride],
                value,
            );
        }
    }
}

/// `target[i] = value`, where `value` may use the lanes named after each source.
macro_rules! each_row {
    ($target:ident, $($source:ident),* => $value:expr) => {{
        $(let $source = &$source[..$target.len()];)*
        let mut row = 0;
        while row < $target.len() {
            $(let $source = Lanes::from_array($source[row]);)*
            $target[row] = $value.to_array();
            row += 1;
        }
    }};
}

#[inline(never)]
fn fill(target: &mut [Packed], value: f64) {
    each_row!(target, => Lanes::splat(value));
}

#[inline(never)]
fn negate(a: &[Packed], target: &mut [Packed]) {
    each_row!(target, a => a * -1.0);
}

#[inline(never)]
fn join(operator: Operator, a: &[Packed], b: &[Packed], target: &mut [Packed]) {
    match operator {
        Operator::Add => each_row!(target, a, b => a + b),
        Operator::Subtract => each_row!(target, a, b => a - b),
        Operator::Multiply => each_row!(target, a, b => a * b),
        Operator::Divide => each_row!(target, a, b => a / b),
        Operator::Power => {
            let pairs = a.as_flattened().iter().zip(b.as_flattened());
            for (value, (&a, &b)) in target.as_flattened_mut().iter_mut().zip(pairs) {
                *value = libm::pow(a, b);
            }
        }
    }
}

#[inline(never)]
fn raise(a: &[Packed], power: f64, target: &mut [Packed]) {
    if power.fract() != 0.0 || power.abs() > MOST_FACTORS {
        for (value, &a) in target.as_flattened_mut().iter_mut().zip(a.as_flattened()) {
            *value = libm::pow(a, power);
        }
        return;
    }
    let factors = power.abs() as usize;
    each_row!(target, a => {
        let mut product = Lanes::ONE;
        for _ in 0..factors {
            product *= a;
        }
        if power < 0.0 { Lanes::ONE / product } else { product }
    });
}

#[inline(never)]
fn call(function: Function, a: &[Packed], target: &mut [Packed]) {
    if matches!(function, Function::Exp | Function::PowerOfE) {
        return exponentiate(a, target);
    }
    let function = function.function();
    for (value, &a) in target.as_flattened_mut().iter_mut().zip(a.as_flattened()) {
        *value = function(a);
    }
}

/// A value does not depend on its neighbours in the lanes.
#[inline(never)]
fn exponentiate(a: &[Packed], target: &mut [Packed]) {
    let mut size = Lanes::ZERO;
    each_row!(target, a => {
        size += a.abs().choose(EXP_RANGE, Lanes::ZERO, Lanes::ONE);
        a.exp()
    });
    if size.sum() > 0.0 {
        for (value, &a) in target.as_flattened_mut().iter_mut().zip(a.as_flattened()) {
            if a.is_nan() || a.abs() >= EXP_RANGE {
                *value = libm::exp(a);
            }
        }
    }
}
