//! Generated data: a true curve on [0, 1], plus noise.

use super::random::{Purpose, Random};
use super::sketch::Sketch;
use crate::regression::{Points, Span};
use std::f64::consts::{SQRT_2, TAU};
use strum::VariantArray;

/// How far an outlier is thrown, up or down.
const JUMP: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Curve {
    Line,
    Parabola,
    Sine,
    Step,
    Runge,
    Exponential,
    Chirp,
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Noise {
    Gaussian,
    Laplace,
}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Spacing {
    Random,
    Even,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub curve: Curve,
    pub drawn: Option<Sketch>,
    pub count: usize,
    /// The standard deviation of the noise, of either shape.
    pub noise: f64,
    pub shape: Noise,
    /// Each point's chance of being an outlier.
    pub outliers: f64,
    pub spacing: Spacing,
    pub seed: usize,
}

impl Recipe {
    pub const DEFAULT: Recipe = Recipe {
        curve: Curve::Sine,
        drawn: None,
        count: 15,
        noise: 0.2,
        shape: Noise::Gaussian,
        outliers: 0.0,
        spacing: Spacing::Random,
        seed: 1754,
    };

    pub fn truth(&self, x: &[f64]) -> Vec<f64> {
        let formula: fn(f64) -> f64 = match self.curve {
            Curve::Line => |x| 2.0 * x - 1.0,
            Curve::Parabola => |x| 8.0 * (x - 0.5) * (x - 0.5) - 1.0,
            Curve::Sine => |x| libm::sin(TAU * x),
            Curve::Step => |x| if x < 0.5 { -1.0 } else { 1.0 },
            Curve::Runge => |x| 2.0 / (1.0 + 100.0 * (x - 0.5) * (x - 0.5)) - 1.0,
            Curve::Exponential => |x| libm::exp(3.0 * x) / 10.0,
            Curve::Chirp => |x| libm::sin(3.0 * TAU * x * x),
            Curve::Drawn => {
                return self
                    .drawn
                    .as_ref()
                    .unwrap_or(&Sketch::blank(Span::UNIT))
                    .values(x);
            }
        };
        x.iter().map(|&x| formula(x)).collect()
    }

    /// The RMSE that the true curve itself makes on new points.
    pub fn noise_floor(&self) -> f64 {
        (self.noise * self.noise + self.outliers * JUMP * JUMP).sqrt()
    }

    /// Every point takes four draws whatever the settings, so a change of count or noise keeps the rest.
    pub fn points(&self, count: usize, purpose: Purpose) -> Points {
        let mut random = Random::new(self.seed, purpose);
        let mut x = Vec::with_capacity(count);
        let mut errors = Vec::with_capacity(count);
        for _ in 0..count {
            x.push(random.uniform());
            let size = -libm::log(random.uniform());
            let turn = libm::cos(TAU * random.uniform());
            let luck = random.uniform();
            // Gaussian noise by Box–Muller; Laplace noise as an exponential with a random sign.
            let noise = match self.shape {
                Noise::Gaussian => (2.0 * size).sqrt() * turn,
                Noise::Laplace => size.copysign(turn) / SQRT_2,
            };
            let jump = if luck < self.outliers {
                JUMP.copysign(luck - self.outliers / 2.0)
            } else {
                0.0
            };
            errors.push(self.noise * noise + jump);
        }
        // Unseen points stay random: on the training grid they would miss what a curve does between points.
        let is_unseen = matches!(purpose, Purpose::Test | Purpose::Validation);
        if self.spacing == Spacing::Even && !is_unseen {
            x = Span::UNIT.grid(count);
        }
        let y = self
            .truth(&x)
            .iter()
            .zip(errors)
            .map(|(truth, error)| truth + error)
            .collect();
        Points::single(x, y)
    }
}
