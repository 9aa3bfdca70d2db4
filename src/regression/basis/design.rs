//! The design matrix Φ, N × P, with Φᵢⱼ = φⱼ(xᵢ).
//!
//! It is produced in blocks of rows, each used and then overwritten, so that least squares never
//! holds it whole and a block stays in the processor's cache. Its columns are the intercept's, if
//! there is one, and then the features of each variable in turn.

use super::double_double::DoubleDouble;
use super::features::Features;
use super::layout::{Feature, Layout, Source, Units, Variable};
use super::matrix::column;
use super::newton::Newton;
use super::typed::Typed;
use crate::pace;
use crate::regression::lanes::{LANES, Lanes, Packed, pack};
use crate::regression::vector::scale;
use crate::regression::{FitError, Points};
use nalgebra::DMatrix;
use std::borrow::Cow;
use std::ops::Range;

/// Rows per block: few enough for a block to stay in the processor's cache.
const BLOCK_ROWS: usize = 256;
/// A larger value could not be squared.
pub(super) const LARGEST_TERM: f64 = 1e150;

/// The features that the solver works in. They span the same functions as the layout's, but a
/// polynomial is in Newton's form; their multipliers are called coefficients, not weights.
#[derive(Clone)]
pub struct Design {
    pub(super) layout: Layout,
    /// One entry for each of the layout's variables.
    pub(super) parts: Vec<Features>,
}

/// Some rows of Φ, column by column.
pub(super) struct DesignRows {
    pub rows: Range<usize>,
    lanes: Vec<Packed>,
}

impl DesignRows {
    fn stride(&self) -> usize {
        self.rows.len().div_ceil(LANES)
    }

    pub fn column(&self, index: usize) -> &[f64] {
        &self.lanes.as_flattened()[index * self.stride() * LANES..][..self.rows.len()]
    }

    /// Appends Φ · coefficients to `out`.
    pub fn combine(&self, coefficients: &[f64], out: &mut Vec<f64>) {
        // Columns of a triangular matrix end in zeros.
        let used = coefficients
            .iter()
            .rposition(|&c| c != 0.0)
            .map_or(0, |last| last + 1);
        let stride = self.stride();
        let start = out.len();
        out.resize(start + stride * LANES, 0.0);
        let sums = out[start..].as_chunks_mut::<LANES>().0;
        // Two columns a pass halve the traffic through `sums`.
        for j in (0..used).step_by(2) {
            let next = (j + 1).min(used - 1);
            let a = coefficients[j];
            let b = if next > j { coefficients[next] } else { 0.0 };
            for ((sum, &p), &q) in sums
                .iter_mut()
                .zip(&self.lanes[j * stride..])
                .zip(&self.lanes[next * stride..])
            {
                *sum = (Lanes::from(p) * a + Lanes::from(q) * b + *sum).to_array();
            }
        }
        out.truncate(start + self.rows.len());
    }
}

/// The values at which a polynomial on `source` counts: those of its own level, if that has any.
fn node_candidates(source: Source, points: &Points) -> Cow<'_, [f64]> {
    let all = source.values(&points.x, points.len(), 0..points.len());
    let Some(indicator) = source.indicator() else {
        return all;
    };
    let pairs = all.iter().zip(points.input(indicator));
    let own = Vec::from_iter(pairs.filter(|&(_, &is_in)| is_in != 0.0).map(|(&x, _)| x));
    if own.is_empty() { all } else { own.into() }
}

impl Design {
    /// Polynomial nodes are taken from `points`.
    pub(super) fn new(layout: &Layout, points: &Points) -> Design {
        let part = |variable: &Variable| match layout.degree_on(variable) {
            Some(degree) => Features::Polynomial(Newton::new(
                &node_candidates(variable.source, points),
                degree,
                variable,
                layout.model.intercept,
            )),
            None if let (Source::Formula, Some(formula)) =
                (variable.source, layout.model.formula()) =>
            {
                Features::Typed(Typed::new(formula, points))
            }
            None if let Some(spline) = layout.spline_on(variable) => {
                Features::Spline(spline.pieces(variable.domain))
            }
            None => Features::Listed(layout.features_on(variable)),
        };
        Design {
            layout: layout.clone(),
            parts: layout.variables.iter().map(part).collect(),
        }
    }

    pub(super) fn width(&self) -> usize {
        self.layout.weight_count()
    }

    /// 1 if the first column is the intercept's, else 0.
    pub(super) fn first(&self) -> usize {
        usize::from(self.layout.model.intercept)
    }

    pub(super) fn only_polynomial(&self) -> Option<&Newton> {
        match self.parts.as_slice() {
            [Features::Polynomial(newton)] => Some(newton),
            _ => None,
        }
    }

    /// Calls `visit` on each block of Φ at `x`; it costs about `cost` operations a row.
    pub(super) async fn each_block(
        &self,
        x: &[f64],
        cost: usize,
        visit: &mut dyn FnMut(&DesignRows),
    ) {
        let height = x.len() / self.layout.inputs;
        let capacity = height.min(BLOCK_ROWS).div_ceil(LANES) * self.width();
        let mut block = DesignRows {
            rows: 0..0,
            lanes: vec![Lanes::ONE.to_array(); capacity],
        };
        while block.rows.end < height {
            block.rows = block.rows.end..height.min(block.rows.end + BLOCK_ROWS);
            // The intercept's column keeps the ones that the block starts with.
            let stride = block.stride();
            let mut start = self.first();
            for (variable, part) in self.layout.variables.iter().zip(&self.parts) {
                let columns = &mut block.lanes[start * stride..];
                match part {
                    Features::Typed(typed) => {
                        typed.evaluate(x, height, block.rows.clone(), columns)
                    }
                    Features::Polynomial(_) | Features::Listed(_) | Features::Spline(_) => part
                        .evaluate(
                            &pack(&variable.source.values(x, height, block.rows.clone()), 1.0),
                            columns,
                        ),
                }
                if variable.source.indicator().is_some() {
                    for column in block.lanes[start * stride..]
                        .chunks_mut(stride)
                        .take(part.len())
                    {
                        variable.source.confine(
                            column.as_flattened_mut(),
                            x,
                            height,
                            block.rows.clone(),
                        );
                    }
                }
                start += part.len();
            }
            visit(&block);
            if height > 50 * BLOCK_ROWS {
                pace::report(block.rows.end, height);
            }
            pace::spend(block.rows.len() * (cost + 8 * self.width())).await;
        }
    }

    /// Φ · coefficients at `x`.
    pub(super) async fn combine(&self, x: &[f64], coefficients: &[f64]) -> Vec<f64> {
        let mut values = Vec::with_capacity(x.len() / self.layout.inputs + LANES);
        self.each_block(x, 0, &mut |block| block.combine(coefficients, &mut values))
            .await;
        values
    }

    /// Φ · `right` at `x`, whole.
    pub(super) async fn times(&self, x: &[f64], right: &DMatrix<f64>) -> DMatrix<f64> {
        let height = x.len() / self.layout.inputs;
        let mut product = DMatrix::zeros(height, right.ncols());
        let mut values = Vec::new();
        self.each_block(x, right.len(), &mut |block| {
            for k in 0..right.ncols() {
                values.clear();
                block.combine(column(right, k), &mut values);
                product.as_mut_slice()[k * height..][block.rows.clone()].copy_from_slice(&values);
            }
        })
        .await;
        product
    }

    /// The P × P matrix that turns weights in `units` into coefficients.
    pub(super) fn of_weights(&self, units: Units) -> DMatrix<f64> {
        let mut change = DMatrix::identity(self.width(), self.width());
        let mut start = self.first();
        for (variable, part) in self.layout.variables.iter().zip(&self.parts) {
            if let Features::Polynomial(newton) = part {
                let powers = newton.of_powers(variable.origin_and_unit(units));
                let constant = self.layout.constant_of(variable.source);
                for k in 1..powers.ncols() {
                    if let Some(constant) = constant {
                        change[(constant, start + k - 1)] = powers[(0, k)];
                    }
                    for j in 1..=k {
                        change[(start + j - 1, start + k - 1)] = powers[(j, k)];
                    }
                }
            }
            for (j, factor) in (start..).zip(part.factors()) {
                change[(j, j)] = factor.recip();
            }
            start += part.len();
        }
        change
    }

    /// Coefficients as weights in `units`.
    pub(super) fn in_weights(&self, coefficients: &[DoubleDouble], units: Units) -> Vec<f64> {
        let mut weights = coefficients.to_vec();
        let mut start = self.first();
        for (variable, part) in self.layout.variables.iter().zip(&self.parts) {
            if let Features::Polynomial(newton) = part {
                let powers = newton.in_powers(
                    &coefficients[start..][..part.len()],
                    variable.origin_and_unit(units),
                );
                weights[start..][..part.len()].copy_from_slice(&powers[1..]);
                if let Some(constant) = self.layout.constant_of(variable.source) {
                    weights[constant] = weights[constant] + powers[0];
                }
            }
            for (weight, &factor) in weights[start..].iter_mut().zip(part.factors()) {
                *weight = (weight.value() * factor).into();
            }
            start += part.len();
        }
        weights.iter().map(|weight| weight.value()).collect()
    }

    /// The rows of Φ at `x` as a textbook writes them, with powers in `units`.
    pub async fn matrix(&self, x: &[f64], units: Units) -> DMatrix<f64> {
        let height = x.len() / self.layout.inputs;
        let width = self.width();
        let mut entries = vec![0.0; height * width];
        self.each_block(x, width, &mut |block| {
            (0..width).for_each(|j| {
                entries[j * height..][block.rows.clone()].copy_from_slice(block.column(j))
            });
        })
        .await;
        let mut start = self.first();
        for (variable, part) in self.layout.variables.iter().zip(&self.parts) {
            if let Features::Polynomial(_) = part {
                let (centre, unit) = variable.origin_and_unit(units);
                for (row, x) in variable
                    .source
                    .values(x, height, 0..height)
                    .iter()
                    .enumerate()
                {
                    let mut power = 1.0;
                    for j in start..start + part.len() {
                        power *= (x - centre) / unit;
                        entries[j * height + row] = power;
                    }
                }
                for j in start..start + part.len() {
                    variable.source.confine(
                        &mut entries[j * height..][..height],
                        x,
                        height,
                        0..height,
                    );
                }
            }
            for (j, factor) in (start..).zip(part.factors()) {
                scale(&mut entries[j * height..][..height], factor.recip());
            }
            start += part.len();
        }
        DMatrix::from_vec(height, width, entries)
    }

    /// The column of [`Design::matrix`] that one `feature` has, without the cost of the others.
    pub fn feature_values(&self, x: &[f64], feature: Feature, units: Units) -> Vec<f64> {
        let height = x.len() / self.layout.inputs;
        let mut values = match feature {
            Feature::Intercept => vec![1.0; height],
            Feature::Typed(weight) => self.layout.typed_values(weight, x),
            Feature::Power(source, power) => {
                let mut variables = self.layout.variables.iter();
                let variable = variables.find(|variable| variable.source == source);
                let (centre, unit) =
                    variable.map_or((0.0, 1.0), |variable| variable.origin_and_unit(units));
                let raised =
                    |x: &f64| std::iter::repeat_n((x - centre) / unit, power).product::<f64>();
                source
                    .values(x, height, 0..height)
                    .iter()
                    .map(raised)
                    .collect()
            }
            Feature::Spline { source, number } => {
                let mut parts = self.layout.variables.iter().zip(&self.parts);
                let x = source.values(x, height, 0..height);
                match parts.find(|(variable, _)| variable.source == source) {
                    Some((_, Features::Spline(pieces))) => {
                        x.iter().map(|&x| pieces.value(number, x)).collect()
                    }
                    _ => unreachable!("a B-spline is a feature of a spline"),
                }
            }
            Feature::Shifted { source, .. } | Feature::Term(source, _) => {
                let values = pack(&source.values(x, height, 0..height), 1.0);
                let mut column = values.clone();
                Features::Listed(vec![feature]).evaluate(&values, &mut column);
                column.as_flattened()[..height].to_vec()
            }
        };
        if let Some(source) = feature.source() {
            source.confine(&mut values, x, height, 0..height);
        }
        values
    }

    /// Refuses a chosen term that is undefined, or too large to square, at one of the points.
    pub(super) fn check_terms(&self, points: &Points) -> Result<(), FitError> {
        for part in &self.parts {
            let Features::Listed(features) = part else {
                continue;
            };
            for feature in features {
                let Feature::Term(Source::Input(input), term) = *feature else {
                    continue;
                };
                let value = term.function();
                let usable = |x: f64| value(x).abs() < LARGEST_TERM;
                if let Some(&x) = points.input(input).iter().find(|&&x| !usable(x)) {
                    return Err(if x == 0.0 || value(x).is_nan() {
                        FitError::TermUndefined { term, x }
                    } else {
                        FitError::TermTooLarge { term, x }
                    });
                }
            }
        }
        Ok(())
    }
}
