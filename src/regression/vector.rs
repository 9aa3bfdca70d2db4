//! Kernels on slices, in SIMD lanes where they are hot.

use wide::{bytemuck, f64x4};

pub type Lanes = f64x4;
pub const LANES: usize = 4;

/// `values` in lanes, with the last lanes filled up by `padding`.
pub fn pack(values: &[f64], padding: f64) -> Vec<Lanes> {
    let mut lanes = vec![Lanes::splat(padding); values.len().div_ceil(LANES)];
    bytemuck::cast_slice_mut(&mut lanes)[..values.len()].copy_from_slice(values);
    lanes
}

pub fn unpack(lanes: &[Lanes]) -> &[f64] {
    bytemuck::cast_slice(lanes)
}

#[inline(always)]
fn in_lanes(values: &[f64]) -> (impl Iterator<Item = Lanes>, &[f64]) {
    let (whole, rest) = values.as_chunks::<LANES>();
    (whole.iter().map(|chunk| Lanes::from_array(*chunk)), rest)
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_whole, a_rest), (b_whole, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sum = Lanes::ZERO;
    for i in 0..a_whole.len().min(b_whole.len()) {
        sum += Lanes::from_array(a_whole[i]) * Lanes::from_array(b_whole[i]);
    }
    a_rest.iter().zip(b_rest).fold(sum.reduce_add(), |sum, (a, b)| sum + a * b)
}

/// target += factor · source
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    let ((whole, rest), (source_whole, source_rest)) = (target.as_chunks_mut::<LANES>(), source.as_chunks::<LANES>());
    for i in 0..whole.len().min(source_whole.len()) {
        whole[i] = (Lanes::from_array(whole[i]) + Lanes::from_array(source_whole[i]) * factor).to_array();
    }
    rest.iter_mut().zip(source_rest).for_each(|(target, source)| *target += factor * source);
}

/// Σ term(value), where `term` maps `padding` to zero.
#[inline(always)]
pub fn sum_of(values: &[f64], padding: f64, term: impl Fn(Lanes) -> Lanes) -> f64 {
    let (whole, rest) = in_lanes(values);
    let mut last = [padding; LANES];
    last[..rest.len()].copy_from_slice(rest);
    whole.fold(term(Lanes::from_array(last)), |sum, lanes| sum + term(lanes)).reduce_add()
}

/// The least and greatest of finite `values`: (∞, −∞) if there are none.
pub fn extremes(values: &[f64]) -> (f64, f64) {
    let (whole, rest) = in_lanes(values);
    let (mut low, mut high) = (Lanes::splat(f64::INFINITY), Lanes::splat(f64::NEG_INFINITY));
    for lanes in whole {
        (low, high) = (low.fast_min(lanes), high.fast_max(lanes));
    }
    let least = low.to_array().iter().chain(rest).fold(f64::INFINITY, |a, &b| if b < a { b } else { a });
    let greatest = high.to_array().iter().chain(rest).fold(f64::NEG_INFINITY, |a, &b| if b > a { b } else { a });
    (least, greatest)
}

pub fn largest_magnitude(values: &[f64]) -> f64 {
    let (low, high) = extremes(values);
    high.max(-low).max(0.0)
}

pub fn all_finite(values: &[f64]) -> bool {
    sum_of(values, 0.0, |lanes| lanes * 0.0) == 0.0
}

/// Taken about the first value, so that equal values give that value exactly.
pub fn mean(values: &[f64]) -> f64 {
    values.first().map_or(0.0, |&first| first + sum_of(values, first, |lanes| lanes - first) / values.len() as f64)
}

/// The positions of `values` in ascending order of value; ties keep their order.
pub fn ascending(values: &[f64]) -> Vec<usize> {
    // Flipping the bits of negative numbers makes integer order agree with numeric order.
    let key = |value: f64| {
        let bits = (value + 0.0).to_bits() as i64;
        bits ^ (((bits >> 63) as u64) >> 1) as i64
    };
    let mut keyed: Vec<(i64, u32)> = values.iter().zip(0..).map(|(&value, i)| (key(value), i)).collect();
    keyed.sort_unstable();
    keyed.iter().map(|&(_, i)| i as usize).collect()
}

pub fn gather(values: &[f64], positions: &[usize]) -> Vec<f64> {
    positions.iter().map(|&i| values[i]).collect()
}

pub fn sorted(values: &[f64]) -> Vec<f64> {
    gather(values, &ascending(values))
}

pub fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut result = a.to_vec();
    add_scaled(&mut result, -1.0, b);
    result
}
