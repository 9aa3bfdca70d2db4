//! Symbolic differentiation by the chain rule, simplified as far as a student would by habit: no
//! zeros, no factors of 1, and minus signs in front.

use super::graph::{Function, Graph, Id, Node, Operator, WeightSet, only};

const ZERO: Id = Graph::ZERO;
const ONE: Id = Graph::ONE;

impl Graph {
    /// ∂root/∂weight. `nodes` are those [reached from](Graph::reached_from) the root, which is last.
    pub(super) fn derivative(&mut self, nodes: &[Id], weight: usize) -> Id {
        let root = nodes[nodes.len() - 1];
        let mut slopes = vec![ZERO; root + 1];
        for &id in nodes {
            if self.weights_in(id) & only(weight) == 0 {
                continue;
            }
            slopes[id] = match self.node(id) {
                Node::Weight(other) if other == weight => ONE,
                Node::Number(_) | Node::Pi | Node::Input(_) | Node::Weight(_) => ZERO,
                Node::Negate(u) => self.negated(slopes[u]),
                Node::Call(function, u) => self.of_call(id, function, u, slopes[u]),
                Node::Binary(operator, u, v) => {
                    self.of_binary(id, operator, (u, slopes[u]), (v, slopes[v]))
                }
            };
        }
        slopes[root]
    }

    /// What is left of the root, the last of `nodes`, when the `vanishing` weights are 0.
    pub(super) fn without(&mut self, nodes: &[Id], vanishing: WeightSet) -> Id {
        let root = nodes[nodes.len() - 1];
        let mut left = Vec::from_iter(0..=root);
        for &id in nodes {
            if self.weights_in(id) & vanishing == 0 {
                continue;
            }
            left[id] = match self.node(id) {
                Node::Number(_) | Node::Pi | Node::Input(_) => id,
                Node::Weight(_) => ZERO,
                Node::Negate(u) => self.negated(left[u]),
                Node::Call(function, u) => self.add(Node::Call(function, left[u])),
                Node::Binary(operator, u, v) => self.joined(operator, left[u], left[v]),
            };
        }
        left[root]
    }

    fn of_binary(
        &mut self,
        id: Id,
        operator: Operator,
        (u, du): (Id, Id),
        (v, dv): (Id, Id),
    ) -> Id {
        match operator {
            Operator::Add | Operator::Subtract => self.joined(operator, du, dv),
            Operator::Multiply => {
                let first = self.times(du, v);
                let second = self.times(u, dv);
                self.joined(Operator::Add, first, second)
            }
            Operator::Divide => {
                let first = self.over(du, v);
                let above = self.times(u, dv);
                let below = self.squared(v);
                let second = self.over(above, below);
                self.joined(Operator::Subtract, first, second)
            }
            Operator::Power => {
                let lower = self.joined(Operator::Subtract, v, ONE);
                let lowered = self.joined(Operator::Power, u, lower);
                let factor = self.times(v, du);
                let by_base = self.times(factor, lowered);
                let logarithm = self.add(Node::Call(Function::Ln, u));
                let factor = self.times(dv, id);
                let by_exponent = self.times(factor, logarithm);
                self.joined(Operator::Add, by_base, by_exponent)
            }
        }
    }

    fn of_call(&mut self, id: Id, function: Function, u: Id, du: Id) -> Id {
        let (operator, outer) = match function {
            Function::Exp | Function::PowerOfE => (Operator::Multiply, id),
            Function::Ln => (Operator::Divide, u),
            Function::Log10 => {
                let ten = self.number(10.0);
                let logarithm = self.add(Node::Call(Function::Ln, ten));
                (Operator::Divide, self.times(u, logarithm))
            }
            Function::Sqrt => {
                let two = self.number(2.0);
                (Operator::Divide, self.times(two, id))
            }
            Function::Abs => (Operator::Multiply, self.add(Node::Call(Function::Sign, u))),
            Function::Sin => (Operator::Multiply, self.add(Node::Call(Function::Cos, u))),
            Function::Cos => {
                let sine = self.add(Node::Call(Function::Sin, u));
                (Operator::Multiply, self.negated(sine))
            }
            Function::Tan => {
                let cosine = self.add(Node::Call(Function::Cos, u));
                (Operator::Divide, self.squared(cosine))
            }
            Function::Atan => {
                let square = self.squared(u);
                (Operator::Divide, self.joined(Operator::Add, ONE, square))
            }
            Function::Tanh => {
                let square = self.squared(id);
                (
                    Operator::Multiply,
                    self.joined(Operator::Subtract, ONE, square),
                )
            }
            Function::Sign => return ZERO,
        };
        self.joined(operator, du, outer)
    }

    fn negated(&mut self, u: Id) -> Id {
        match self.node(u) {
            _ if u == ZERO => ZERO,
            Node::Negate(inner) => inner,
            _ => self.add(Node::Negate(u)),
        }
    }

    fn times(&mut self, u: Id, v: Id) -> Id {
        self.joined(Operator::Multiply, u, v)
    }

    fn over(&mut self, u: Id, v: Id) -> Id {
        self.joined(Operator::Divide, u, v)
    }

    fn squared(&mut self, u: Id) -> Id {
        let two = self.number(2.0);
        self.joined(Operator::Power, u, two)
    }

    /// u `operator` v, simplified.
    fn joined(&mut self, operator: Operator, u: Id, v: Id) -> Id {
        use Operator::{Add, Divide, Multiply, Power, Subtract};
        if let (Add | Subtract | Multiply, Some(a), Some(b)) =
            (operator, self.literal(u), self.literal(v))
            && operator.apply(a, b).is_finite()
        {
            return self.number(operator.apply(a, b));
        }
        match (operator, u, v) {
            (Add | Subtract, _, ZERO) | (Multiply | Divide | Power, _, ONE) => return u,
            (Add, ZERO, _) | (Multiply, ONE, _) => return v,
            (Subtract, ZERO, _) => return self.negated(v),
            (Subtract, ..) if u == v => return ZERO,
            (Multiply | Divide, ZERO, _) | (Multiply, _, ZERO) => return ZERO,
            (Power, _, ZERO) => return ONE,
            _ => {}
        }
        let unsigned = match (operator, self.node(u), self.node(v)) {
            (Add, _, Node::Negate(v)) => return self.joined(Subtract, u, v),
            (Subtract, _, Node::Negate(v)) => return self.joined(Add, u, v),
            (Multiply | Divide, Node::Negate(u), _) => self.joined(operator, u, v),
            (Multiply | Divide, _, Node::Negate(v)) => self.joined(operator, u, v),
            (Multiply, _, Node::Number(_)) => return self.add(Node::Binary(Multiply, v, u)),
            _ => return self.add(Node::Binary(operator, u, v)),
        };
        self.negated(unsigned)
    }
}
