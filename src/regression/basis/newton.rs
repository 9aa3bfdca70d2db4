//! Newton's polynomial basis, which the solver works in: φ₀ = 1, φⱼ₊₁ = φⱼ · (x − nodeⱼ) · scaleⱼ.
//!
//! Each node is the data point where the latest feature is largest (Leja's order), and that largest
//! value is scaled to 1. The design matrix is then well conditioned however the points are spread,
//! and every entry is accurate to its last digits. Once the distinct x are used up, the remaining
//! features are exactly zero on the data, which gives the rank without a threshold.
//!
//! See Reichel, "Newton interpolation at Leja points" (1990). For degree M, the change of basis
//! from powers is (M + 1) × (M + 1) and upper triangular.

use super::double_double::DoubleDouble;
use super::layout::Variable;
use crate::regression::Span;
use crate::regression::lanes::{LANES, Lanes, pack};
use crate::regression::vector::extremes;
use nalgebra::DMatrix;

#[derive(Clone, Copy)]
pub struct Factor {
    pub node: f64,
    pub scale: f64,
}

#[derive(Clone)]
pub struct Newton {
    pub factors: Vec<Factor>,
    /// How many of φ₁, φ₂, … are not zero on the data.
    pub live: usize,
}

impl Newton {
    /// Without an intercept the first node is 0, so that every feature has the factor x.
    pub fn new(x: &[f64], degree: usize, variable: &Variable, intercept: bool) -> Newton {
        let mut node = if intercept { extremes(x).0 } else { 0.0 };
        let lanes = pack(x, node);
        let mut feature = vec![Lanes::ONE.to_array(); lanes.len()];
        let mut factors = Vec::with_capacity(degree);
        let mut scale = 1.0;
        while factors.len() < degree {
            let mut peaks = Lanes::ZERO;
            for (feature, &x) in feature.iter_mut().zip(&lanes) {
                let next = (Lanes::from(*feature) * scale * (Lanes::from(x) - node)).abs();
                *feature = next.to_array();
                peaks = peaks.max(next);
            }
            let peak = extremes(&peaks.to_array()).1;
            if peak == 0.0 {
                break;
            }
            scale = peak.recip();
            factors.push(Factor { node, scale });
            let lane = peaks
                .to_array()
                .iter()
                .position(|&value| value == peak)
                .unwrap_or(0)
                % LANES;
            node = feature
                .iter()
                .position(|row| row[lane] == peak)
                .map_or(node, |row| lanes[row][lane]);
        }
        let live = factors.len();
        while factors.len() < degree {
            factors.push(Factor {
                node,
                scale: variable.scale.recip(),
            });
            node = variable.centre;
        }
        Newton { factors, live }
    }

    /// Roughly the largest value that any feature takes in `range`. In gaps of the data it may be
    /// far above 1.
    pub fn swing(&self, range: Span) -> f64 {
        let mut peak = Lanes::ONE;
        for x in pack(&range.grid(2 * self.factors.len() + 2), range.low) {
            let mut value = Lanes::ONE;
            for factor in &self.factors {
                value *= (Lanes::from(x) - factor.node) * factor.scale;
                peak = peak.max(value.abs());
            }
        }
        extremes(&peak.to_array()).1
    }

    pub fn truncate(&mut self, degree: usize) {
        self.factors.truncate(degree);
        self.live = self.live.min(degree);
    }

    /// Column k holds the coefficients of tᵏ on φ₀ … φ_M, where t = (x − centre) / unit.
    pub fn of_powers(&self, (centre, unit): (f64, f64)) -> DMatrix<f64> {
        let size = self.factors.len() + 1;
        let mut powers = DMatrix::zeros(size, size);
        powers[(0, 0)] = 1.0;
        for k in 1..size {
            for (j, factor) in self.factors[..k].iter().enumerate() {
                let previous = powers[(j, k - 1)];
                powers[(j, k)] += previous * ((factor.node - centre) / unit);
                powers[(j + 1, k)] = previous / (factor.scale * unit);
            }
        }
        powers
    }

    /// Σ coefficientⱼ · φⱼ₊₁ as weights on t⁰ … tᴹ, where t = (x − centre) / unit.
    pub fn in_powers(
        &self,
        coefficients: &[DoubleDouble],
        (centre, unit): (f64, f64),
    ) -> Vec<DoubleDouble> {
        let mut powers = vec![DoubleDouble::default(); coefficients.len() + 1];
        for (done, (factor, &coefficient)) in
            self.factors.iter().zip(coefficients).rev().enumerate()
        {
            let scale = DoubleDouble::from(factor.scale);
            let constant = (DoubleDouble::from(centre) - factor.node.into()) * scale;
            let slope = scale * unit.into();
            powers[0] = powers[0] + coefficient;
            for k in (0..=done).rev() {
                powers[k + 1] = powers[k + 1] + powers[k] * slope;
                powers[k] = powers[k] * constant;
            }
        }
        powers
    }
}
