//! SIMD numbers: four lanes for runs of data, and a pair for two sums kept side by side.
//!
//! They wrap `wide`, whose own `splat` (and so its `exp` and its operators with a scalar) compiles
//! to a loop through memory when optimising for size, and is then ten times slower.
//!
//! Hot loops are `#[inline(never)]`: browsers optimise a small function sooner, and better, than
//! the large state machine of the coroutine that calls it. Inside them, closures and arrays of
//! lanes are avoided, because a build for size calls the first and copies the second through
//! memory.

use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Sub};
use wide::{bytemuck, f64x2, f64x4, u64x4};

macro_rules! lanes {
    ($name:ident($inner:ty, $count:literal), |$value:ident| $copies:expr) => {
        #[derive(Clone, Copy)]
        pub struct $name($inner);

        impl $name {
            pub const ZERO: $name = $name::splat(0.0);

            #[inline(always)]
            pub const fn from_array(values: [f64; $count]) -> $name {
                $name(<$inner>::from_array(values))
            }

            #[inline(always)]
            pub const fn splat($value: f64) -> $name {
                $name::from_array($copies)
            }

            #[inline(always)]
            pub fn to_array(self) -> [f64; $count] {
                self.0.to_array()
            }
        }

        impl From<f64> for $name {
            #[inline(always)]
            fn from(value: f64) -> $name {
                $name::splat(value)
            }
        }

        lanes!($name: Add add, Sub sub, Mul mul, Div div; AddAssign add_assign add, MulAssign mul_assign mul);
    };
    ($name:ident: $($operator:ident $method:ident),*; $($assign:ident $assign_method:ident $plain:ident),*) => {
        $(impl<Other: Into<$name>> $operator<Other> for $name {
            type Output = $name;
            #[inline(always)]
            fn $method(self, other: Other) -> $name {
                $name(self.0.$method(other.into().0))
            }
        })*
        $(impl $assign for $name {
            #[inline(always)]
            fn $assign_method(&mut self, other: $name) {
                *self = (*self).$plain(other);
            }
        })*
    };
}

lanes!(Lanes(f64x4, 4), |value| [value, value, value, value]);
lanes!(Pair(f64x2, 2), |value| [value, value]);

pub const LANES: usize = 4;

impl Lanes {
    pub const ONE: Lanes = Lanes::splat(1.0);

    #[inline(always)]
    pub fn sum(self) -> f64 {
        let [a, b, c, d] = self.to_array();
        (a + c) + (b + d)
    }

    #[inline(always)]
    pub fn abs(self) -> Lanes {
        Lanes(self.0.abs())
    }

    #[inline(always)]
    pub fn min(self, other: Lanes) -> Lanes {
        Lanes(self.0.fast_min(other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Lanes) -> Lanes {
        Lanes(self.0.fast_max(other.0))
    }

    /// Within ±`limit`.
    #[inline(always)]
    pub fn bounded(self, limit: f64) -> Lanes {
        self.min(limit.into()).max((-limit).into())
    }

    /// `below` in the lanes that are less than `limit`, and `otherwise` in the rest.
    #[inline(always)]
    pub fn choose(self, limit: f64, below: Lanes, otherwise: Lanes) -> Lanes {
        Lanes(
            self.0
                .simd_lt(Lanes::splat(limit).0)
                .select(below.0, otherwise.0),
        )
    }

    /// eˣ to about an ulp, for |x| ≤ 700. Cody–Waite reduction gives x = n·ln 2 + r, and eʳ is the
    /// Taylor polynomial of degree 13, grouped as in Estrin's scheme.
    #[inline(always)]
    pub fn exp(self) -> Lanes {
        // Adding this rounds to a whole number, and leaves n + 1023 in the lowest bits.
        const ROUNDER: f64 = 6_755_399_441_055_744.0 + 1023.0;
        // ln 2 in two parts, of which the first has few enough bits that n times it is exact.
        const LN_2_HIGH: f64 = 0.693_145_751_953_125;
        const LN_2_LOW: f64 = 1.428_606_820_309_417_3e-6;
        let rounded = self * std::f64::consts::LOG2_E + ROUNDER;
        let r = self - (rounded - ROUNDER) * LN_2_HIGH - (rounded - ROUNDER) * LN_2_LOW;
        let square = r * r;
        let low = r * (1.0 / 6.0) + 0.5 + square * (r * (1.0 / 120.0) + 1.0 / 24.0);
        let middle =
            r * (1.0 / 5040.0) + 1.0 / 720.0 + square * (r * (1.0 / 362_880.0) + 1.0 / 40_320.0);
        let high = r * (1.0 / 39_916_800.0)
            + 1.0 / 3_628_800.0
            + square * (r * (1.0 / 6_227_020_800.0) + 1.0 / 479_001_600.0);
        let series = square * (low + square * square * (middle + square * square * high)) + r + 1.0;
        series
            * Lanes(bytemuck::cast(
                bytemuck::cast::<f64x4, u64x4>(rounded.0) << 52u32,
            ))
    }
}

/// Rows of four numbers, the unit in which the kernels read and write.
pub type Packed = [f64; LANES];

/// `values` in rows of four, with the last one filled up by `padding`.
pub fn pack(values: &[f64], padding: f64) -> Vec<Packed> {
    let (whole, rest) = values.as_chunks();
    let mut packed = Vec::with_capacity(whole.len() + 1);
    packed.extend_from_slice(whole);
    if !rest.is_empty() {
        packed.push(padded(rest, padding));
    }
    packed
}

/// Up to four `values`, filled up by `padding`.
#[inline(always)]
pub fn padded(values: &[f64], padding: f64) -> Packed {
    match *values {
        [a, b, c, d, ..] => [a, b, c, d],
        [a, b, c] => [a, b, c, padding],
        [a, b] => [a, b, padding, padding],
        [a] => [a, padding, padding, padding],
        [] => [padding, padding, padding, padding],
    }
}

impl From<Packed> for Lanes {
    #[inline(always)]
    fn from(values: Packed) -> Lanes {
        Lanes::from_array(values)
    }
}
