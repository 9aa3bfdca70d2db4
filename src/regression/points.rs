//! Observations.

use super::Outcome;
use super::vector::{absolute_sum, all_finite, argsort, gather, largest_magnitude};
use crate::limits;

/// N observations of one or more inputs. `x` holds one input's column after another.
#[derive(Clone, Debug, PartialEq)]
pub struct Points {
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    pub inputs: usize,
}

impl Points {
    pub fn single(x: Vec<f64>, y: Vec<f64>) -> Points {
        Points { x, y, inputs: 1 }
    }

    /// Points from outside the app, checked against the limits.
    pub fn checked(x: Vec<f64>, y: Vec<f64>) -> Outcome<Points> {
        if y.is_empty() {
            return Err("There are no points to fit.".into());
        }
        if x.is_empty() || !x.len().is_multiple_of(y.len()) {
            return Err(format!(
                "x has length {} and y has length {}: each input needs one x per y.",
                x.len(),
                y.len()
            ));
        }
        if y.len() > limits::ROWS {
            return Err(format!("There are {} rows; the limit is 200,000.", y.len()));
        }
        let inputs = x.len() / y.len();
        if inputs > limits::INPUTS {
            return Err(format!(
                "There are {inputs} inputs; the limit is {}.",
                limits::INPUTS
            ));
        }
        Points::check_values("x", &x)?;
        Points::check_values("y", &y)?;
        Ok(Points { x, y, inputs })
    }

    pub fn check_values(name: &str, values: &[f64]) -> Outcome<()> {
        if absolute_sum(values) <= limits::MAGNITUDE {
            Ok(())
        } else if !all_finite(values) {
            let position = values
                .iter()
                .position(|value| !value.is_finite())
                .unwrap_or_default();
            Err(format!("{name}[{position}] is not a finite number."))
        } else if largest_magnitude(values) > limits::MAGNITUDE {
            Err(format!("{name} has a value beyond the limit of ±1e100."))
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

    /// The rows from left to right.
    pub fn left_to_right(&self) -> Vec<usize> {
        argsort(self.input(0))
    }
}
