//! Regression splines: polynomial pieces that join smoothly at knots.
//!
//! The basis is the B-splines of de Boor, *A Practical Guide to Splines*, with the domain's ends as
//! boundary knots. They are never negative inside the domain and add up to 1, so the first is left
//! to the intercept, as in R's `bs`. Each piece keeps the at most four that are not zero on it, as
//! cubics in u = (x − origin) / length.
//!
//! A knot that is repeated takes away one more continuous derivative each time. One that is outside
//! the domain, or repeats where the curve can already jump, is *idle*: its feature is 0 everywhere.

use super::Span;
use super::lanes::Lanes;
use strum::VariantArray;

/// The most B-splines that overlap, and the number of coefficients of a cubic.
pub const OVERLAP: usize = 4;

/// The coefficients of 1, u, u² and u³.
pub type Cubic = [f64; OVERLAP];

/// The degree of the pieces.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Order {
    /// Each includes its left end.
    Steps,
    Linear,
    Quadratic,
    Cubic,
}

impl Order {
    pub fn degree(self) -> usize {
        match self {
            Order::Steps => 0,
            Order::Linear => 1,
            Order::Quadratic => 2,
            Order::Cubic => 3,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spline {
    pub order: Order,
    /// Whether it is a cubic that is straight beyond the domain's ends.
    pub is_natural: bool,
    pub count: usize,
    /// `count` of them in any order, or else none for even spacing.
    pub knots: Vec<f64>,
}

impl Spline {
    pub fn feature_count(&self) -> usize {
        self.count
            + if self.is_natural {
                1
            } else {
                self.order.degree()
            }
    }

    pub fn knots_on(&self, domain: Span) -> Vec<f64> {
        if !self.knots.is_empty() {
            return self.knots.clone();
        }
        // Multiplying first puts a knot exactly on a whole number, if that is where it belongs.
        let knot = |j: usize| domain.low + domain.length() * j as f64 / (self.count + 1) as f64;
        (1..=self.count).map(knot).collect()
    }

    /// The knots that are not idle, in rising order.
    pub fn live_knots(&self, domain: Span) -> Vec<f64> {
        let mut knots = super::vector::sorted(&self.knots_on(domain));
        let holds_end = self.order == Order::Steps;
        knots.retain(|&x| domain.low < x && (x < domain.high || (holds_end && x == domain.high)));
        let repeats = knots.chunk_by(|a, b| a == b);
        let kept = repeats.flat_map(|same| same.iter().take(self.order.degree() + 1));
        kept.copied().collect()
    }

    /// Its B-splines, from left to right. The outer pieces go on for ever.
    pub fn pieces(&self, domain: Span) -> Pieces {
        let knots = self.live_knots(domain);
        // With no knot, a natural spline is one straight line.
        let is_line = self.is_natural && knots.is_empty();
        let degree = if is_line { 1 } else { self.order.degree() };
        let [low, high] = [domain.low, domain.high].map(|end| vec![end; degree + 1]);
        let all = [low, knots.clone(), high].concat();
        let spans =
            (degree..=degree + knots.len()).filter(|&at| degree == 0 || all[at] < all[at + 1]);
        let mut list = Vec::from_iter(spans.map(|at| Piece::between(&all, at, degree)));
        if self.is_natural && !is_line {
            list = natural(&list, &all);
        }
        Pieces {
            joints: list[1..].iter().map(|piece| piece.origin).collect(),
            list,
            features: self.feature_count(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// Where u is 0, which is its left end unless it has none.
    pub origin: f64,
    pub length: f64,
    /// The number of its first B-spline, from 0.
    pub first: usize,
    /// For each power of u, its coefficient in each of the B-splines from `first` on.
    powers: [[f64; OVERLAP]; OVERLAP],
}

impl Piece {
    /// The piece from `knots[at]` to the next, by the Cox–de Boor recurrence on polynomials.
    fn between(knots: &[f64], at: usize, degree: usize) -> Piece {
        let origin = knots[at];
        let length = knots[at + 1] - origin;
        let mut splines = [Cubic::default(); OVERLAP];
        splines[0][0] = 1.0;
        for raised in 1..=degree {
            let lower = std::mem::take(&mut splines);
            for (j, spline) in lower.iter().enumerate().take(raised) {
                // Each passes the share (x − start) / reach to its right, and keeps the rest.
                let start = knots[at + 1 + j - raised];
                let reach = knots[at + 1 + j] - start;
                for power in 0..=raised {
                    let below = power.checked_sub(1).map_or(0.0, |below| spline[below]);
                    let passed = (origin - start) / reach * spline[power] + length / reach * below;
                    splines[j][power] += spline[power] - passed;
                    splines[j + 1][power] += passed;
                }
            }
        }
        Piece {
            origin,
            // A step is the same at any u, and the last one may have no length.
            length: if degree == 0 { f64::INFINITY } else { length },
            first: at - degree,
            powers: std::array::from_fn(|power| splines.map(|spline| spline[power])),
        }
    }

    /// The values at `x` of the B-splines from `first` on.
    #[inline(always)]
    pub fn at(&self, x: f64) -> [f64; OVERLAP] {
        let u = (x - self.origin) / self.length;
        let [constant, linear, square, cube] = self.powers;
        (((Lanes::from(cube) * u + square) * u + linear) * u + constant).to_array()
    }

    /// Σ weight(j)·Bⱼ on this piece.
    pub fn combined(&self, weight: impl Fn(usize) -> f64) -> Cubic {
        let term = |(j, coefficient): (usize, &f64)| weight(self.first + j) * coefficient;
        self.powers
            .map(|row| row.iter().enumerate().map(term).sum())
    }

    /// The straight piece that carries on from `u`, where x is `origin`.
    fn tangent(&self, u: f64, origin: f64) -> Piece {
        let [_, linear, square, cube] = self.powers;
        let slope = |j: usize| linear[j] + u * (2.0 * square[j] + 3.0 * u * cube[j]);
        let none = [0.0; OVERLAP];
        Piece {
            origin,
            powers: [self.at(origin), std::array::from_fn(slope), none, none],
            ..*self
        }
    }
}

/// The natural basis, from the `cubic` pieces on `knots`. The second B-spline from each end is shared
/// between its two neighbours, in the proportion that leaves each without curvature at that end.
fn natural(cubic: &[Piece], knots: &[f64]) -> Vec<Piece> {
    let last = knots.len() - OVERLAP - 1;
    let [low, high] = [knots[0], knots[knots.len() - 1]];
    let outward = |near: f64, far: f64| far / (near + far);
    let left = outward(knots[OVERLAP] - low, knots[OVERLAP + 1] - low);
    let right = outward(high - knots[last], high - knots[last - 1]);
    // The two natural splines that a B-spline goes to, and the share of the first.
    let heirs = |j: usize| match j {
        0 => (0, 0, 1.0),
        1 => (0, 1, left),
        _ if j == last => (j - 2, j - 2, 1.0),
        _ if j == last - 1 => (j - 1, j - 2, right),
        _ => (j - 1, j - 1, 1.0),
    };
    let merged = |piece: &Piece| {
        let first = piece.first.saturating_sub(1);
        let powers = piece.powers.map(|row| {
            let mut shared = [0.0; OVERLAP];
            for (j, coefficient) in row.into_iter().enumerate() {
                let (one, other, share) = heirs(piece.first + j);
                shared[one - first] += share * coefficient;
                shared[other - first] += (1.0 - share) * coefficient;
            }
            shared
        });
        Piece {
            first,
            powers,
            ..*piece
        }
    };
    let mut pieces = Vec::from_iter(cubic.iter().map(merged));
    pieces.insert(0, pieces[0].tangent(0.0, low));
    pieces.push(pieces[pieces.len() - 1].tangent(1.0, high));
    pieces
}

/// The B-splines of a [`Spline`] on one domain. Feature j, from 0, is B-spline j + 1.
///
/// ```
/// use regression_lab::regression::Span;
/// use regression_lab::regression::spline::{Order, Spline};
///
/// let spline = Spline { order: Order::Linear, is_natural: false, count: 1, knots: vec![] };
/// // Three tents, with their peaks at 0, 2 and 4.
/// let pieces = spline.pieces(Span::new(0.0, 4.0));
/// assert_eq!([pieces.value(1, 2.5), pieces.value(2, 2.5)], [0.75, 0.25]);
/// ```
#[derive(Clone, Debug)]
pub struct Pieces {
    pub list: Vec<Piece>,
    /// Where each piece but the first begins.
    pub joints: Vec<f64>,
    pub features: usize,
}

impl Pieces {
    /// The position of the piece that holds `x`.
    #[inline(always)]
    pub fn holding(&self, x: f64) -> usize {
        self.joints.partition_point(|&joint| joint <= x)
    }

    /// B-spline `number` at `x`.
    pub fn value(&self, number: usize, x: f64) -> f64 {
        let piece = &self.list[self.holding(x)];
        let own = number.checked_sub(piece.first);
        own.and_then(|j| piece.at(x).get(j).copied()).unwrap_or(0.0)
    }

    /// Fills the first `features` of the `columns`, each as long as `x`.
    pub(super) fn evaluate(&self, x: &[f64], columns: &mut [f64]) {
        let columns = &mut columns[..self.features * x.len()];
        columns.fill(0.0);
        for (row, &at) in x.iter().enumerate() {
            let piece = &self.list[self.holding(at)];
            for (number, value) in (piece.first..).zip(piece.at(at)) {
                if (1..=self.features).contains(&number) {
                    columns[(number - 1) * x.len() + row] = value;
                }
            }
        }
    }
}
