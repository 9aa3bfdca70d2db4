//! Pearson's correlation between columns, each pair over the training rows that have both values.

use crate::data::dataset::Dataset;
use crate::data::roles::Role;
use crate::pace;
use crate::regression::vector::{all_finite, dot, extremes, largest_magnitude, mean};

/// Roughly how many operations one row of one pair takes.
const COST: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoCorrelation {
    /// Fewer than two rows have both values.
    TooFewRows,
    /// This column of the table has one value in all those rows.
    Constant(usize),
}

pub type Correlation = Result<f64, NoCorrelation>;

/// Row by row, in the order of `columns`. It is symmetric.
pub async fn correlations(data: &Dataset, columns: &[usize]) -> Vec<Vec<Correlation>> {
    let mut rows = data.rows();
    let mut roles = data.roles_of(&rows).into_iter();
    rows.retain(|&row| roles.next() == Some(Role::Training) && !data.edits.excluded.contains(row));
    let mut values = Vec::new();
    // Most columns lack no value, and then need standardising only once.
    let mut whole = Vec::new();
    for &column in columns {
        let own = data.variable(column, &rows);
        whole.push(all_finite(&own).then(|| standardised(&own, column)));
        values.push(own);
        pace::spend(COST * rows.len()).await;
    }
    let mut matrix = vec![vec![Ok(1.0); columns.len()]; columns.len()];
    for i in 0..columns.len() {
        for j in 0..=i {
            let r = if let (Some(a), Some(b)) = (&whole[i], &whole[j]) {
                pace::spend(rows.len()).await;
                cosine(a, b)
            } else {
                pace::spend(2 * COST * rows.len()).await;
                let pairs = values[i].iter().copied().zip(values[j].iter().copied());
                let (a, b): (Vec<f64>, Vec<f64>) = pairs
                    .filter(|(a, b)| a.is_finite() && b.is_finite())
                    .unzip();
                cosine(&standardised(&a, columns[i]), &standardised(&b, columns[j]))
            };
            matrix[i][j] = r;
            matrix[j][i] = r;
        }
    }
    matrix
}

/// Deviations from the mean, as a vector of length 1.
type Standardised = Result<Vec<f64>, NoCorrelation>;

fn standardised(values: &[f64], column: usize) -> Standardised {
    if values.len() < 2 {
        return Err(NoCorrelation::TooFewRows);
    }
    let (low, high) = extremes(values);
    if low == high {
        return Err(NoCorrelation::Constant(column));
    }
    // Shifting first keeps the digits of a small spread, and scaling keeps the squares in range.
    let mut deviations: Vec<f64> = values.iter().map(|value| value - low).collect();
    let largest = largest_magnitude(&deviations);
    deviations.iter_mut().for_each(|value| *value /= largest);
    let centre = mean(&deviations);
    deviations.iter_mut().for_each(|value| *value -= centre);
    let length = dot(&deviations, &deviations).sqrt();
    deviations.iter_mut().for_each(|value| *value /= length);
    Ok(deviations)
}

fn cosine(a: &Standardised, b: &Standardised) -> Correlation {
    match (a, b) {
        (Ok(a), Ok(b)) => Ok(dot(a, b).clamp(-1.0, 1.0)),
        (Err(reason), _) | (_, Err(reason)) => Err(*reason),
    }
}
