//! How the k places are shared out.
//!
//! Each point that is nearer than the k-th has one place. Those that are as far as the k-th share
//! the rest equally.

#[derive(Clone, Copy, Default)]
pub struct Places {
    pub k: usize,
    /// How many points are nearer than the k-th.
    pub inner: usize,
    /// How many are as far as the k-th, itself included.
    pub tied: usize,
}

/// A prediction, and how it was made.
#[derive(Clone, Copy, Default)]
pub struct Average {
    pub value: f64,
    pub places: Places,
}

impl Places {
    /// The part of a place that each tied point has.
    fn part(self) -> f64 {
        (self.k - self.inner) as f64 / self.tied as f64
    }

    pub fn inner_share(self) -> f64 {
        (self.k as f64).recip()
    }

    pub fn tied_share(self) -> f64 {
        self.part() / self.k as f64
    }

    pub fn nearest_share(self) -> f64 {
        if self.inner > 0 {
            self.inner_share()
        } else {
            self.tied_share()
        }
    }

    pub fn squared_shares(self) -> f64 {
        self.inner as f64 * self.inner_share().powi(2)
            + self.tied as f64 * self.tied_share().powi(2)
    }

    /// From the sums of y over the inner points and over the tied ones.
    pub fn average(self, inner_sum: f64, tied_sum: f64) -> Average {
        Average {
            value: (inner_sum + tied_sum * self.part()) / self.k as f64,
            places: self,
        }
    }
}
