//! A Gaussian bell over a plane, built from linear measurements by Givens rotations.
//!
//! Each measurement says that a·p + b·q is about c, give or take 1. The bell is exp(−‖Rθ − t‖²/2) for
//! θ = (p, q) and a triangular R. It starts out very wide, so one measurement alone gives a stripe.

use std::f64::consts::TAU;

/// The standard deviation that it starts with, in a plane whose part of interest is about 1 across.
const VAST: f64 = 200.0;
const CORNERS: usize = 96;

#[derive(Clone, Copy, Debug)]
pub struct Bell {
    /// [R t]
    rows: [[f64; 3]; 2],
}

impl Default for Bell {
    fn default() -> Bell {
        Bell {
            rows: [[VAST.recip(), 0.0, 0.0], [0.0, VAST.recip(), 0.0]],
        }
    }
}

impl Bell {
    /// Multiplies it by the likelihood of one measurement [a, b, c].
    pub fn times(mut self, mut measurement: [f64; 3]) -> Bell {
        for (pivot, row) in self.rows.iter_mut().enumerate() {
            let radius = libm::hypot(row[pivot], measurement[pivot]);
            let cos = row[pivot] / radius;
            let sin = measurement[pivot] / radius;
            for (kept, new) in row.iter_mut().zip(&mut measurement).skip(pivot) {
                (*kept, *new) = (cos * *kept + sin * *new, cos * *new - sin * *kept);
            }
        }
        self
    }

    pub fn product(self, other: Bell) -> Bell {
        other.rows.into_iter().fold(self, Bell::times)
    }

    /// The closed contour at this many standard `deviations` from the peak.
    pub fn contour(self, deviations: f64) -> Vec<(f64, f64)> {
        let [first, second] = self.rows;
        let corner = |position: usize| {
            let (sin, cos) = libm::sincos(TAU * position as f64 / CORNERS as f64);
            let q = (second[2] + deviations * sin) / second[1];
            ((first[2] + deviations * cos - first[1] * q) / first[0], q)
        };
        (0..=CORNERS).map(corner).collect()
    }
}
