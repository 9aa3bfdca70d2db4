//! Starting values from the scale of the data, for any formula.
//!
//! A goal is passed down from the root, and each weight takes the value that meets the goal which
//! reaches it. Three rules set the goals, and none depends on the units of x or y:
//!
//! - The whole formula passes through one of the points.
//! - The argument of exp, tanh, sin and the like changes by a moderate amount across the data.
//! - The terms of a sum are of comparable size, or cancel at some point of the data.
//!
//! The amounts, signs and points are drawn from a generator with a fixed seed.

use super::expression::Expression;
use super::graph::{Function, Graph, Id, Node, Operator, WeightSet, only};
use super::program::Program;
use crate::regression::vector::extremes;
use crate::regression::{Points, Span};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::HashMap;
use std::f64::consts::PI;

/// How much the argument of a gentle curve changes across the data.
const GENTLE: Span = Span::new(0.1, 30.0);
/// The same for a narrow peak or a sudden step.
const SHARP: Span = Span::new(10.0, 1e4);
const SHARP_SHARE: f64 = 0.3;
/// The ratio of two terms of a sum.
const BALANCE: Span = Span::new(0.02, 20.0);
/// The size of an exponent, or of another number without units.
const PLAIN: Span = Span::new(0.2, 5.0);
/// Parts that are nested deeper than this take plain numbers.
const DEEPEST: usize = 40;

#[derive(Clone, Copy)]
enum Goal {
    /// To have this value at the chosen point.
    Value(f64),
    /// To rise or fall by this much across the data.
    Spread(f64),
    /// Only to be sensible in itself.
    Free,
}

impl Goal {
    fn times(self, factor: f64) -> Goal {
        match self {
            Goal::Value(value) => Goal::Value(value * factor),
            Goal::Spread(spread) => Goal::Spread(spread * factor),
            Goal::Free => Goal::Free,
        }
    }
}

pub struct Starts<'a> {
    expression: &'a Expression,
    graph: &'a Graph,
    /// A few points that span the data.
    points: &'a Points,
    /// The most that a wave's argument may change across the data: π for each gap between points.
    fastest: f64,
    random: Pcg32,
    programs: HashMap<Id, Program>,
    weights: Vec<f64>,
    /// The weights that have no value yet.
    open: WeightSet,
    /// The point at which a [`Goal::Value`] holds.
    row: usize,
    depth: usize,
    /// Roughly the arithmetic operations so far.
    pub spent: usize,
}

impl<'a> Starts<'a> {
    pub fn new(expression: &'a Expression, points: &'a Points, gaps: usize) -> Starts<'a> {
        Starts {
            expression,
            graph: &expression.graph,
            points,
            fastest: PI * gaps.max(2) as f64,
            random: Pcg32::seed_from_u64(0),
            programs: HashMap::new(),
            weights: Vec::new(),
            open: 0,
            row: 0,
            depth: 0,
            spent: 0,
        }
    }

    /// `kept`, with new values for the `open` weights.
    pub fn draw(&mut self, kept: &[f64], open: WeightSet) -> Vec<f64> {
        self.weights = kept.to_vec();
        self.open = open;
        self.row = self.below(self.points.len());
        self.aim(self.expression.root, Goal::Value(self.points.y[self.row]));
        std::mem::take(&mut self.weights)
    }

    fn uniform(&mut self) -> f64 {
        (f64::from(self.random.next_u32()) + 0.5) / 4_294_967_296.0
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.uniform() * count as f64) as usize
    }

    /// Even on a logarithmic scale.
    fn size(&mut self, range: Span) -> f64 {
        range.low * libm::pow(range.high / range.low, self.uniform())
    }

    fn sign(&mut self, negative_share: f64) -> f64 {
        (self.uniform() - negative_share).signum()
    }

    fn is_open(&self, id: Id) -> bool {
        self.graph.weights_in(id) & self.open != 0
    }

    fn values(&mut self, id: Id) -> Vec<f64> {
        let height = self.points.len();
        let program = self.programs.entry(id);
        let program = program.or_insert_with(|| Program::new(self.graph, &[id], height));
        let mut values = vec![0.0; height];
        program.run(&self.weights, &self.points.x, 0..height, &mut values);
        self.spent += 300 + height * program.cost();
        values
    }

    fn aim(&mut self, id: Id, goal: Goal) {
        if !self.is_open(id) {
            return;
        }
        if self.depth == DEEPEST {
            for weight in self.expression.weights_in(id) {
                self.set(weight, Goal::Free);
            }
            return;
        }
        self.depth += 1;
        match self.graph.node(id) {
            Node::Number(_) | Node::Pi | Node::Input(_) => {}
            Node::Weight(weight) => self.set(weight, goal),
            Node::Negate(inner) => self.aim(inner, goal.times(-1.0)),
            Node::Call(function, argument) => self.aim_call(function, argument, goal),
            Node::Binary(Operator::Add | Operator::Subtract, ..) => self.aim_sum(id, goal),
            Node::Binary(Operator::Multiply | Operator::Divide, ..) => self.aim_product(id, goal),
            Node::Binary(Operator::Power, base, exponent) => self.aim_power(base, exponent, goal),
        }
        self.depth -= 1;
    }

    fn set(&mut self, weight: usize, goal: Goal) {
        if self.open & only(weight) != 0 {
            self.weights[weight] = match goal {
                Goal::Value(value) if value.is_normal() => value,
                Goal::Value(_) | Goal::Spread(_) | Goal::Free => self.size(PLAIN) * self.sign(0.25),
            };
            self.open &= !only(weight);
        }
    }

    fn spread(&mut self) -> f64 {
        let range = if self.uniform() < SHARP_SHARE {
            SHARP
        } else {
            GENTLE
        };
        self.size(range) * self.sign(0.5)
    }

    fn aim_call(&mut self, function: Function, argument: Id, goal: Goal) {
        let varies = self.graph.holds_input(argument);
        let inner = match (function, goal) {
            (Function::Abs, _) => goal,
            (Function::Sqrt, Goal::Value(value)) => Goal::Value(value * value),
            (Function::Sqrt | Function::Ln | Function::Log10, _) => Goal::Value(self.size(BALANCE)),
            (Function::Exp | Function::PowerOfE, Goal::Value(value)) if !varies => {
                Goal::Value(libm::log(value.abs()))
            }
            _ if !varies => Goal::Free,
            // Every frequency has a minimum of the same width, but slow waves are the commoner.
            _ if function.is_periodic() => Goal::Spread(match self.below(2) {
                0 => self.uniform() * self.fastest,
                _ => self.size(Span::new(1.0, self.fastest)),
            }),
            _ => Goal::Spread(self.spread()),
        };
        self.aim(argument, inner);
    }

    fn aim_power(&mut self, base: Id, exponent: Id, goal: Goal) {
        if self.graph.holds_input(exponent) {
            let spread = self.spread();
            if self.is_open(exponent) {
                let size = 1.0 + self.size(PLAIN);
                self.aim(base, Goal::Value(size));
                return self.aim(exponent, Goal::Spread(spread));
            }
            let rate = spread / range(&self.values(exponent));
            return self.aim(base, Goal::Value(libm::exp(rate)));
        }
        if self.is_open(exponent) {
            let power = self.size(PLAIN) * self.sign(0.4);
            self.aim(exponent, Goal::Value(power));
        }
        if !self.is_open(base) {
            return;
        }
        let power = self.values(exponent)[0];
        let root = |value: f64| libm::pow(value.abs(), power.recip());
        let inner = match goal {
            Goal::Value(value) if power % 2.0 != 0.0 && power.fract() == 0.0 => {
                Goal::Value(root(value).copysign(value))
            }
            Goal::Value(value) => Goal::Value(root(value)),
            Goal::Spread(spread) => Goal::Spread(root(spread)),
            Goal::Free => Goal::Free,
        };
        self.aim(base, inner);
    }

    /// One factor carries the goal, once the others have their values: a constant, if there is one.
    fn aim_product(&mut self, id: Id, goal: Goal) {
        let mut factors = Vec::new();
        let mut pending = vec![(false, id)];
        let mut sign = 1.0;
        while let Some((divides, id)) = pending.pop() {
            match self.graph.node(id) {
                Node::Binary(Operator::Multiply, a, b) => {
                    pending.extend([(divides, b), (divides, a)])
                }
                Node::Binary(Operator::Divide, a, b) => {
                    pending.extend([(!divides, b), (divides, a)])
                }
                Node::Negate(a) => {
                    sign = -sign;
                    pending.push((divides, a));
                }
                _ => factors.push((divides, id)),
            }
        }
        // Varying factors go first, so that a weight which is in both kinds is set by its shape.
        let rank = |id: Id| match self.graph.node(id) {
            _ if !self.is_open(id) => 0,
            _ if !self.graph.holds_input(id) => 3 + u8::from(self.is_separable(id)),
            Node::Call(..) => 1,
            _ => 2 + 2 * u8::from(self.is_separable(id)),
        };
        let mut rest = vec![sign; self.points.len()];
        let order = (0..=4).flat_map(|wanted| factors.iter().filter(move |f| rank(f.1) == wanted));
        let order: Vec<(bool, Id)> = order.copied().collect();
        let Some((&(divides, carrier), others)) = order.split_last() else {
            return;
        };
        for &(divides, factor) in others {
            self.aim(factor, Goal::Free);
            for (rest, value) in rest.iter_mut().zip(self.values(factor)) {
                *rest = if divides {
                    *rest / value
                } else {
                    *rest * value
                };
            }
        }
        let needed = match goal {
            Goal::Value(value) => value / rest[self.row],
            Goal::Spread(spread) if !self.graph.holds_input(carrier) => spread / range(&rest),
            Goal::Spread(_) if !divides => {
                return self.aim(carrier, goal.times(rest[self.row].recip()));
            }
            Goal::Spread(spread) => spread / rest[self.row],
            Goal::Free => return self.aim(carrier, goal),
        };
        self.aim(
            carrier,
            Goal::Value(if divides { needed.recip() } else { needed }),
        );
    }

    fn is_separable(&self, id: Id) -> bool {
        self.graph.weights_in(id) & self.open & self.expression.separable != 0
    }

    /// Terms that are settled set the scale of the others. Constants come last.
    fn aim_sum(&mut self, id: Id, goal: Goal) {
        let terms = self.graph.terms(id);
        let rank = |id: Id| match self.is_open(id) {
            false => 0,
            true => 2 - u8::from(self.graph.holds_input(id)),
        };
        let order = (0..=2).flat_map(|wanted| terms.iter().filter(move |t| rank(t.1) == wanted));
        let order: Vec<(f64, Id)> = order.copied().collect();
        let mut sum = vec![0.0; self.points.len()];
        for (position, &(sign, term)) in order.iter().enumerate() {
            if self.is_open(term) {
                let outer_row = self.row;
                let inner = match goal {
                    Goal::Spread(_) if self.graph.holds_input(term) => goal,
                    _ if position == 0 => goal,
                    _ => {
                        self.row = self.below(self.points.len());
                        self.beside(&sum, term, goal)
                    }
                };
                self.aim(term, inner.times(sign));
                self.row = outer_row;
            }
            if position + 1 < order.len() {
                let values = self.values(term);
                sum.iter_mut()
                    .zip(values)
                    .for_each(|(sum, value)| *sum += sign * value);
            }
        }
    }

    /// The goal of a `term` that is added to `sum`.
    fn beside(&mut self, sum: &[f64], term: Id, goal: Goal) -> Goal {
        let here = sum[self.row];
        let (low, high) = extremes(sum);
        let is_shift = !self.graph.holds_input(term) && low < high;
        Goal::Value(match (goal, self.below(4)) {
            (Goal::Spread(_), _) if is_shift => PI * (2.0 * self.uniform() - 1.0) - here,
            // The sum is 0 at a point, or else somewhere beyond the points.
            (_, 0 | 1) if is_shift => (high - low) * 0.05 * (self.uniform() - 0.5) - here,
            (_, 2) if is_shift => match self.size(BALANCE) * (high - low) * self.sign(0.3) {
                gap if gap > 0.0 => gap - low,
                gap => gap - high,
            },
            _ => here * self.size(BALANCE) * self.sign(0.25),
        })
    }
}

fn range(values: &[f64]) -> f64 {
    let (low, high) = extremes(values);
    if low < high { high - low } else { high.abs() }
}
