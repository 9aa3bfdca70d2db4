//! A linear formula as a basis: ŷ = g(x) + Σ wⱼ·∂ŷ/∂wⱼ, where the offset g has no weight.
//!
//! Typed features can differ in size by any factor, as 1 and x³ do over years. So the solver works
//! with each multiplied by a power of two that brings it near 1, and takes g from y beforehand.

use super::design::LARGEST_TERM;
use super::layout::{Feature, Layout, Source};
use crate::regression::formula::{Expression, Formula, Id, Node};
use crate::regression::lanes::{LANES, Packed};
use crate::regression::vector::{add_scaled, largest_magnitude, scale};
use crate::regression::{FitError, Points, Term};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// The solver's features for the weights of a formula, its intercept aside.
#[derive(Clone)]
pub struct Typed {
    formula: Arc<Formula>,
    nodes: Vec<Id>,
    /// What each feature is multiplied by.
    pub factors: Vec<f64>,
}

impl Typed {
    pub fn new(formula: &Arc<Formula>, points: &Points) -> Typed {
        let mut typed = Typed {
            formula: formula.clone(),
            nodes: Vec::new(),
            factors: Vec::new(),
        };
        if let Some(expression) = formula.linear() {
            for weight in slopes(expression) {
                let node = expression.derivatives[weight];
                let largest = largest_magnitude(&values(expression, node, points));
                let exponent = if largest.is_normal() {
                    libm::ilogb(largest)
                } else {
                    0
                };
                typed.nodes.push(node);
                typed.factors.push(libm::scalbn(1.0, -exponent));
            }
        }
        typed
    }

    /// Fills `columns` from `rows` of `x`, whose columns have length `height`.
    pub fn evaluate(&self, x: &[f64], height: usize, rows: Range<usize>, columns: &mut [Packed]) {
        let Some(expression) = self.formula.linear() else {
            return;
        };
        let count = rows.len();
        let block = Vec::from_iter(
            x.chunks(height)
                .flat_map(|column| &column[rows.clone()])
                .copied(),
        );
        let all = expression.columns(
            &self.nodes,
            &vec![0.0; expression.weights.len()],
            &block,
            count,
        );
        let targets = columns.chunks_mut(count.div_ceil(LANES));
        for ((values, target), &factor) in all.chunks(count).zip(targets).zip(&self.factors) {
            let target = &mut target.as_flattened_mut()[..count];
            target.copy_from_slice(values);
            scale(target, factor);
        }
    }
}

/// The weights other than the intercept.
fn slopes(expression: &Expression) -> impl Iterator<Item = usize> {
    let intercept = expression.intercept();
    (0..expression.weights.len()).filter(move |&weight| Some(weight) != intercept)
}

/// A node that holds no weight, at the points.
fn values(expression: &Expression, node: Id, points: &Points) -> Vec<f64> {
    expression.values(
        node,
        &vec![0.0; expression.weights.len()],
        &points.x,
        points.len(),
    )
}

impl Layout {
    /// The formula that it is made from, if there is one.
    pub fn expression(&self) -> Option<&Expression> {
        self.model.formula()?.meaning.as_ref().ok()
    }

    /// One for each weight of the formula but its intercept. An input that stands alone is the
    /// same feature here as in any other basis.
    pub(super) fn typed_features(&self) -> Vec<Feature> {
        let Some(expression) = self.expression() else {
            return Vec::new();
        };
        let feature = |weight: usize| match expression.graph.node(expression.derivatives[weight]) {
            Node::Input(input) => Feature::Term(Source::Input(input), Term::Linear),
            _ => Feature::Typed(weight),
        };
        slopes(expression).map(feature).collect()
    }

    /// The values of [`Feature::Typed`] for `weight`, at each row of `x`.
    pub(super) fn typed_values(&self, weight: usize, x: &[f64]) -> Vec<f64> {
        self.expression().map_or(Vec::new(), |expression| {
            let weights = vec![0.0; expression.weights.len()];
            expression.values(
                expression.derivatives[weight],
                &weights,
                x,
                x.len() / self.inputs,
            )
        })
    }

    /// `values`, one for each feature, with a formula's in the order that its weights were typed.
    pub fn in_typed_order<T>(&self, mut values: Vec<T>) -> Vec<T> {
        let intercept = self.expression().and_then(Expression::intercept);
        if let Some(leading) = intercept.and_then(|intercept| values.get_mut(..=intercept)) {
            leading.rotate_left(1);
        }
        values
    }

    /// g at each row of `x`, if the formula has a part with no weight.
    pub fn offsets(&self, x: &[f64]) -> Option<Vec<f64>> {
        let expression = self.model.formula()?.linear()?;
        let weights = vec![0.0; expression.weights.len()];
        Some(expression.values(expression.offset()?, &weights, x, x.len() / self.inputs))
    }

    /// The points that the weights are solved for: those given, with g taken from y.
    ///
    /// # Errors
    ///
    /// If a formula is not linear, or some part of it is undefined or too large at a point.
    pub(super) fn targets(&self, points: &Rc<Points>) -> Result<Rc<Points>, FitError> {
        let Some(formula) = self.model.formula() else {
            return Ok(points.clone());
        };
        let expression = formula
            .linear()
            .ok_or(FitError::NonlinearNeedsLeastSquares)?;
        for &node in expression.derivatives.iter().chain(&expression.offset()) {
            let values = values(expression, node, points);
            let is_unusable = |value: &f64| value.is_nan() || value.abs() >= LARGEST_TERM;
            if let Some(row) = values.iter().position(is_unusable) {
                let x = (points.measured() == 1).then_some(points.x[row]);
                return Err(FitError::FormulaUndefined { x });
            }
        }
        Ok(match self.offsets(&points.x) {
            Some(offsets) => {
                let mut targets = Points::clone(points);
                add_scaled(&mut targets.y, -1.0, &offsets);
                Rc::new(targets)
            }
            None => points.clone(),
        })
    }
}
