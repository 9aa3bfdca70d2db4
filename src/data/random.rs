//! Seeded random numbers that are the same in every release and browser.

use crate::regression::vector::argsort;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

/// What a stream of numbers is for. Each purpose draws from its own stream.
#[derive(Clone, Copy)]
pub enum Purpose {
    Training,
    Test,
    Split,
    Validation,
    ValidationSplit,
    Dealing,
    Folds,
    Disturbances,
    /// The order in which points enter a posterior.
    Entering,
    /// Samples of a posterior.
    Curves,
    Resample(u32),
}

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: usize, purpose: Purpose) -> Random {
        let stream = match purpose {
            Purpose::Training => 0,
            Purpose::Test => 1,
            Purpose::Split => 2,
            Purpose::Folds => 3,
            Purpose::Disturbances => 4,
            Purpose::Validation => 5,
            Purpose::ValidationSplit => 6,
            Purpose::Dealing => 7,
            Purpose::Entering => 8,
            Purpose::Curves => 9,
            Purpose::Resample(round) => 16 + u64::from(round),
        };
        Random(Pcg32::seed_from_u64(stream << 32 | seed as u64))
    }

    /// Strictly between 0 and 1.
    pub fn uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 4_294_967_296.0
    }

    /// A standard normal number, by Box–Muller.
    pub fn normal(&mut self) -> f64 {
        let size = (-2.0 * libm::log(self.uniform())).sqrt();
        size * libm::cos(std::f64::consts::TAU * self.uniform())
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.uniform() * count as f64) as usize
    }

    /// 0 … count − 1 in random order.
    pub fn shuffled(&mut self, count: usize) -> Vec<usize> {
        argsort(&(0..count).map(|_| self.uniform()).collect::<Vec<_>>())
    }
}
