//! Operations on vectors held as slices: dot products, scaled sums, extremes and sorting.
//!
//! The solvers spend most of their time here, so the loops take four numbers at a time in SIMD
//! lanes. A sum is added up in four interleaved parts, and may round differently from a plain loop.

use super::lanes::{LANES, Lanes, padded};

/// Σ aᵢbᵢ, for slices of equal length.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a_whole, a_rest) = a.as_chunks::<LANES>();
    let (b_whole, b_rest) = b.as_chunks::<LANES>();
    let mut sum = Lanes::ZERO;
    for i in 0..a_whole.len().min(b_whole.len()) {
        sum += Lanes::from_array(a_whole[i]) * Lanes::from_array(b_whole[i]);
    }
    a_rest
        .iter()
        .zip(b_rest)
        .fold(sum.sum(), |sum, (a, b)| sum + a * b)
}

/// target += factor · source
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    let (whole, rest) = target.as_chunks_mut::<LANES>();
    let (source_whole, source_rest) = source.as_chunks::<LANES>();
    for i in 0..whole.len().min(source_whole.len()) {
        whole[i] =
            (Lanes::from_array(whole[i]) + Lanes::from_array(source_whole[i]) * factor).to_array();
    }
    rest.iter_mut()
        .zip(source_rest)
        .for_each(|(target, source)| *target += factor * source);
}

/// target *= factor
pub fn scale(target: &mut [f64], factor: f64) {
    let (whole, rest) = target.as_chunks_mut::<LANES>();
    for lanes in whole {
        *lanes = (Lanes::from_array(*lanes) * factor).to_array();
    }
    rest.iter_mut().for_each(|value| *value *= factor);
}

/// target ← (source − offset) − target
#[inline(never)]
pub fn subtract_from(target: &mut [f64], source: &[f64], offset: f64) {
    target
        .iter_mut()
        .zip(source)
        .for_each(|(target, source)| *target = (source - offset) - *target);
}

/// target += a · b, entry by entry
pub fn add_products(target: &mut [f64], a: &[f64], b: &[f64]) {
    let (whole, rest) = target.as_chunks_mut::<LANES>();
    let (a, a_rest) = a.as_chunks();
    let (b, b_rest) = b.as_chunks();
    for ((sum, &a), &b) in whole.iter_mut().zip(a).zip(b) {
        *sum = (Lanes::from_array(a) * Lanes::from_array(b) + *sum).to_array();
    }
    rest.iter_mut()
        .zip(a_rest)
        .zip(b_rest)
        .for_each(|((sum, a), b)| *sum += a * b);
}

/// Σ term(value), where `term` maps `padding` to zero.
#[inline(always)]
pub(super) fn sum_of(values: &[f64], padding: f64, term: impl Fn(Lanes) -> Lanes) -> f64 {
    let (whole, rest) = values.as_chunks::<LANES>();
    let mut sum = term(padded(rest, padding).into());
    for &row in whole {
        sum += term(row.into());
    }
    sum.sum()
}

pub fn absolute_sum(values: &[f64]) -> f64 {
    sum_of(values, 0.0, Lanes::abs)
}

/// The least and greatest of finite `values`: (∞, −∞) if there are none.
pub fn extremes(values: &[f64]) -> (f64, f64) {
    let (whole, rest) = values.as_chunks::<LANES>();
    let mut low = Lanes::from(padded(rest, f64::INFINITY));
    let mut high = Lanes::from(padded(rest, f64::NEG_INFINITY));
    for &row in whole {
        low = low.min(row.into());
        high = high.max(row.into());
    }
    let least = low
        .to_array()
        .into_iter()
        .fold(f64::INFINITY, |a, b| if b < a { b } else { a });
    (
        least,
        high.to_array()
            .into_iter()
            .fold(f64::NEG_INFINITY, |a, b| if b > a { b } else { a }),
    )
}

pub fn largest_magnitude(values: &[f64]) -> f64 {
    let (low, high) = extremes(values);
    high.max(-low).max(0.0)
}

pub fn all_finite(values: &[f64]) -> bool {
    // Zero times a finite number is zero, and times any other is NaN.
    sum_of(values, 0.0, |lanes| lanes * 0.0) == 0.0
}

/// The mean, or 0 if there are no values. It is taken about the first value, so that equal values
/// give that value exactly.
pub fn mean(values: &[f64]) -> f64 {
    values.first().map_or(0.0, |&first| {
        first + sum_of(values, first, |lanes| lanes - first) / values.len() as f64
    })
}

/// The positions of `values` in ascending order of value; ties keep their order, and NaN comes
/// last.
pub fn argsort(values: &[f64]) -> Vec<usize> {
    // Flipping the bits of negative numbers makes integer order agree with numeric order.
    let key = |value: f64| {
        let bits = if value.is_nan() {
            i64::MAX
        } else {
            (value + 0.0).to_bits() as i64
        };
        bits ^ (((bits >> 63) as u64) >> 1) as i64
    };
    // Bucket sort: buckets of equal width hold about four values each, and are then sorted singly.
    let (low, high) = extremes(values);
    let buckets = values.len() / 4 + 1;
    let per_unit = buckets as f64 / (high - low);
    let bucket = |value: f64| {
        if value.is_nan() {
            buckets - 1
        } else {
            (((value - low) * per_unit) as usize).min(buckets - 1)
        }
    };
    let mut ends = vec![0u32; buckets + 1];
    values
        .iter()
        .for_each(|&value| ends[bucket(value) + 1] += 1);
    (0..buckets).for_each(|k| ends[k + 1] += ends[k]);
    let mut keyed = vec![(0, 0); values.len()];
    for (&value, position) in values.iter().zip(0u32..) {
        let end = &mut ends[bucket(value)];
        keyed[*end as usize] = (key(value), position);
        *end += 1;
    }
    ends.iter().fold(0, |start, &end| {
        keyed[start..end as usize].sort_unstable();
        end as usize
    });
    keyed
        .iter()
        .map(|&(_, position)| position as usize)
        .collect()
}

pub fn gather(values: &[f64], positions: &[usize]) -> Vec<f64> {
    positions.iter().map(|&i| values[i]).collect()
}

pub fn sorted(values: &[f64]) -> Vec<f64> {
    gather(values, &argsort(values))
}

pub fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut result = a.to_vec();
    add_scaled(&mut result, -1.0, b);
    result
}
