//! Observations: N rows of D inputs and one output.
//!
//! Each input is a contiguous column, because the solvers read one input at a time, in SIMD lanes.

use super::PointsError;
use super::vector::{absolute_sum, all_finite, argsort, gather, largest_magnitude};
use crate::limits;

/// N observations of one or more inputs. `x` holds one input's column after another.
#[derive(Clone, Debug, PartialEq)]
pub struct Points {
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    pub inputs: usize,
    /// How many of the inputs, the last ones, are 1 for one level of a category and otherwise 0.
    pub indicators: usize,
}

impl Points {
    pub fn single(x: Vec<f64>, y: Vec<f64>) -> Points {
        Points {
            x,
            y,
            inputs: 1,
            indicators: 0,
        }
    }

    /// Points from outside the app, checked against the limits.
    pub fn checked(x: Vec<f64>, y: Vec<f64>) -> Result<Points, PointsError> {
        if y.is_empty() {
            return Err(PointsError::Empty);
        }
        if x.is_empty() || !x.len().is_multiple_of(y.len()) {
            return Err(PointsError::Ragged {
                x: x.len(),
                y: y.len(),
            });
        }
        if y.len() > limits::ROWS {
            return Err(PointsError::TooManyRows { rows: y.len() });
        }
        let inputs = x.len() / y.len();
        if inputs > limits::INPUTS {
            return Err(PointsError::TooManyInputs { inputs });
        }
        Points::check_values("x", &x)?;
        Points::check_values("y", &y)?;
        Ok(Points {
            x,
            y,
            inputs,
            indicators: 0,
        })
    }

    /// Checks that every value is finite and within the magnitude limit. `array` names it in
    /// errors.
    pub fn check_values(array: &'static str, values: &[f64]) -> Result<(), PointsError> {
        if absolute_sum(values) <= limits::MAGNITUDE {
            Ok(())
        } else if !all_finite(values) {
            let position = values
                .iter()
                .position(|value| !value.is_finite())
                .unwrap_or_default();
            Err(PointsError::NotFinite { array, position })
        } else if largest_magnitude(values) > limits::MAGNITUDE {
            Err(PointsError::TooLarge { array })
        } else {
            Ok(())
        }
    }

    pub fn len(&self) -> usize {
        self.y.len()
    }

    pub fn is_empty(&self) -> bool {
        self.y.is_empty()
    }

    /// How many inputs are measurements, and not indicators.
    pub fn measured(&self) -> usize {
        self.inputs - self.indicators
    }

    pub fn input(&self, index: usize) -> &[f64] {
        &self.x[index * self.len()..][..self.len()]
    }

    /// The inputs of one observation.
    pub fn row(&self, row: usize) -> Vec<f64> {
        (0..self.inputs)
            .map(|index| self.input(index)[row])
            .collect()
    }

    pub fn select(&self, rows: &[usize]) -> Points {
        let mut x = Vec::with_capacity(rows.len() * self.inputs);
        (0..self.inputs).for_each(|index| x.extend(gather(self.input(index), rows)));
        Points {
            x,
            y: gather(&self.y, rows),
            inputs: self.inputs,
            indicators: self.indicators,
        }
    }

    pub fn without(&self, row: usize) -> Points {
        self.select(
            &(0..self.len())
                .filter(|&other| other != row)
                .collect::<Vec<_>>(),
        )
    }

    /// How many different rows of inputs there are, counted up to `enough`.
    pub fn distinct_rows(&self, enough: usize) -> usize {
        let same = |a: usize, b: usize| {
            (0..self.inputs).all(|index| self.input(index)[a] == self.input(index)[b])
        };
        let mut seen: Vec<usize> = Vec::new();
        for row in 0..self.len() {
            if seen.len() >= enough {
                break;
            }
            if !seen.iter().any(|&other| same(row, other)) {
                seen.push(row);
            }
        }
        seen.len()
    }

    /// The rows in ascending order of the first input.
    pub fn left_to_right(&self) -> Vec<usize> {
        argsort(self.input(0))
    }
}
