//! A formula that has been read, with its derivatives.

use super::graph::{Graph, Id, Node, WeightSet, only};
use super::mistake::{Fault, Mistake};
use super::parse::{Parsed, parse};
use super::program::Program;
use super::token::Names;
use crate::limits;

#[derive(Debug)]
pub struct Expression {
    pub graph: Graph,
    /// ŷ
    pub root: Id,
    /// Their names, in order of first appearance.
    pub weights: Vec<String>,
    /// ∂ŷ/∂w for each weight.
    pub derivatives: Vec<Id>,
    /// Weights in which ŷ is linear while the others are held: all of them in a linear formula.
    pub(super) separable: WeightSet,
    /// ŷ with the separable weights at 0.
    pub(super) remainder: Id,
    /// The inputs that it uses, by position.
    pub inputs: Vec<usize>,
}

impl Expression {
    /// ```
    /// use regression_lab::regression::formula::{Expression, Names};
    ///
    /// let read = |text| Expression::read(text, &Names::default()).unwrap();
    /// assert_eq!(read("y = ax + b").weights, ["a", "b"]);
    /// assert!(read("a + b*sin(x)").is_linear());
    /// assert!(!read("a*sin(b*x)").is_linear());
    /// ```
    pub fn read(text: &str, names: &Names) -> Result<Expression, Mistake> {
        let Parsed {
            mut graph,
            root,
            weights,
        } = parse(text, names)?;
        let nodes = graph.reached_from(&[root]);
        let mut derivatives = Vec::with_capacity(weights.len());
        let mut separable = 0;
        let mut is_linear = true;
        for weight in 0..weights.len() {
            let derivative = graph.derivative(&nodes, weight);
            if graph.weights_in(derivative) & (separable | only(weight)) == 0 {
                separable |= only(weight);
            }
            is_linear &= !graph.holds_weight(derivative);
            if !is_linear && let Some((_, extra)) = weights.get(limits::NONLINEAR_WEIGHTS) {
                return Err(Fault::TooManyWeights.at(extra.start, extra.end));
            }
            derivatives.push(derivative);
        }
        let input = |&id: &Id| match graph.node(id) {
            Node::Input(input) => Some(input),
            _ => None,
        };
        Ok(Expression {
            inputs: nodes.iter().filter_map(input).collect(),
            remainder: graph.without(&nodes, separable),
            weights: weights.into_iter().map(|(name, _)| name).collect(),
            graph,
            root,
            derivatives,
            separable,
        })
    }

    /// Whether every ∂ŷ/∂w is free of weights.
    pub fn is_linear(&self) -> bool {
        !self
            .derivatives
            .iter()
            .any(|&id| self.graph.holds_weight(id))
    }

    /// The weights that a node holds, by position.
    pub fn weights_in(&self, id: Id) -> Vec<usize> {
        let set = self.graph.weights_in(id);
        Vec::from_iter((0..self.weights.len()).filter(|&weight| set & only(weight) != 0))
    }

    /// The first weight that is only added, so that its derivative is 1.
    pub fn intercept(&self) -> Option<usize> {
        self.derivatives.iter().position(|&id| id == Graph::ONE)
    }

    /// The weights in the order that a basis has them.
    pub fn intercept_first(&self) -> Vec<usize> {
        let mut weights = Vec::from_iter(0..self.weights.len());
        if let Some(intercept) = self.intercept() {
            weights[..=intercept].rotate_right(1);
        }
        weights
    }

    /// The part of a linear formula that has no weight, if there is one.
    pub fn offset(&self) -> Option<Id> {
        (self.remainder != Graph::ZERO).then_some(self.remainder)
    }

    /// The values of one node at the rows of `x`, which holds columns of length `height`.
    pub fn values(&self, id: Id, weights: &[f64], x: &[f64], height: usize) -> Vec<f64> {
        self.columns(&[id], weights, x, height)
    }

    /// The same for several nodes, one column after another.
    pub fn columns(&self, ids: &[Id], weights: &[f64], x: &[f64], height: usize) -> Vec<f64> {
        let mut values = vec![0.0; height * ids.len()];
        Program::new(&self.graph, ids, height).run(weights, x, 0..height, &mut values);
        values
    }
}
