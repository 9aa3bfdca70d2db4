//! Logistic regression on one input: P(y = 1) = 1/(1 + exp(−(a + bx))), by maximum likelihood.
//!
//! The maximum exists exactly when the two classes overlap in x (Albert and Anderson 1984), which is
//! decided by comparing their ranges, and not by watching a search diverge. Then the cross-entropy
//! is strictly convex, and Newton's method with step halving finds its minimum.

use super::vector::{extremes, mean};
use super::{Points, Span};
use crate::pace;

const MOST_STEPS: usize = 200;
const MOST_HALVINGS: usize = 50;
/// Newton's decrement, as a share of the loss, below which the loss cannot tell a step from rounding.
const SETTLED: f64 = 1e-13;

/// The most likely curve, or the limit that ever more likely curves tend to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Logistic {
    Curve(LogOdds),
    /// Every y is this.
    OneClass(f64),
    /// Every x is the same, and this share of the y are 1.
    OneX(f64),
    /// Complete separation: no point lies strictly inside the `gap` between the classes.
    Separated {
        gap: Span,
        rises: bool,
    },
    /// Quasi-complete separation: the classes meet only `at` one x, where this `share` of y are 1.
    Touching {
        at: f64,
        share: f64,
        rises: bool,
    },
}

/// The log-odds are `level` + `slope`·(x − `centre`).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogOdds {
    pub centre: f64,
    pub level: f64,
    pub slope: f64,
}

impl LogOdds {
    pub fn at(self, x: f64) -> f64 {
        self.level + self.slope * (x - self.centre)
    }

    /// −ln of the likelihood.
    pub fn cross_entropy(self, x: &[f64], y: &[f64]) -> f64 {
        let loss = |(&x, &y): (&f64, &f64)| {
            let against = if y == 1.0 { -self.at(x) } else { self.at(x) };
            against.max(0.0) + libm::log1p(libm::exp(-against.abs()))
        };
        x.iter().zip(y).map(loss).sum()
    }
}

fn sigmoid(z: f64) -> f64 {
    (1.0 + libm::exp(-z)).recip()
}

/// Whether there are points, and every y is 0 or 1.
pub fn is_binary(points: &Points) -> bool {
    !points.is_empty() && points.y.iter().all(|&y| y == 0.0 || y == 1.0)
}

impl Logistic {
    /// On the first input of `points`, which must be [binary](is_binary). `None` if the x are too
    /// extreme for f64.
    pub async fn fit(points: &Points) -> Option<Logistic> {
        let x = points.input(0);
        let y = &points.y;
        let share = mean(y);
        if y.iter().all(|&other| other == y[0]) {
            return Some(Logistic::OneClass(y[0]));
        }
        if x.iter().all(|&other| other == x[0]) {
            return Some(Logistic::OneX(share));
        }
        let range_of = |class: f64| {
            let members = x.iter().zip(y).filter(|&(_, &y)| y == class);
            let (low, high) = extremes(&Vec::from_iter(members.map(|(&x, _)| x)));
            Span::new(low, high)
        };
        let zeros = range_of(0.0);
        let ones = range_of(1.0);
        for (left, right, rises) in [(zeros, ones, true), (ones, zeros, false)] {
            if left.high < right.low {
                let gap = Span::new(left.high, right.low);
                return Some(Logistic::Separated { gap, rises });
            }
            if left.high == right.low {
                let at = left.high;
                let there = x.iter().zip(y).filter(|&(&x, _)| x == at);
                let share = mean(&Vec::from_iter(there.map(|(_, &y)| y)));
                return Some(Logistic::Touching { at, share, rises });
            }
        }
        let whole = zeros.union(ones);
        let overlap = Span::new(zeros.low.max(ones.low), zeros.high.min(ones.high));
        let centre = overlap.middle();
        let u = Vec::from_iter(x.iter().map(|x| (x - centre) / whole.length()));
        let on_u = newton(&u, y, share).await?;
        let slope = on_u.slope / whole.length();
        slope.is_finite().then_some(Logistic::Curve(LogOdds {
            centre,
            level: on_u.at(0.0),
            slope,
        }))
    }

    /// P(y = 1) at `x`. Across a gap it steps in the middle, though any place there is as likely.
    pub fn probability(self, x: f64) -> f64 {
        let step = |at: f64, there: f64, rises: bool| {
            if x == at {
                there
            } else {
                f64::from((x > at) == rises)
            }
        };
        match self {
            Logistic::Curve(odds) => sigmoid(odds.at(x)),
            Logistic::OneClass(share) | Logistic::OneX(share) => share,
            Logistic::Separated { gap, rises } => step(gap.middle(), 0.5, rises),
            Logistic::Touching { at, share, rises } => step(at, share, rises),
        }
    }
}

/// Each step is taken about the weighted mean of x, where the Hessian is diagonal.
async fn newton(x: &[f64], y: &[f64], share: f64) -> Option<LogOdds> {
    let mut odds = LogOdds {
        centre: 0.0,
        level: libm::log(share / (1.0 - share)),
        slope: 0.0,
    };
    let mut loss = odds.cross_entropy(x, y);
    for _ in 0..MOST_STEPS {
        pace::spend(100 * x.len()).await;
        let chances = Vec::from_iter(x.iter().map(|&x| sigmoid(odds.at(x))));
        let sum = |term: &dyn Fn(f64, f64, f64) -> f64| -> f64 {
            (0..x.len()).map(|i| term(x[i], y[i], chances[i])).sum()
        };
        let weight = sum(&|_, _, p| p * (1.0 - p));
        let centre = sum(&|x, _, p| p * (1.0 - p) * x) / weight;
        let moment = sum(&|x, _, p| p * (1.0 - p) * (x - centre).powi(2));
        let lift = sum(&|_, y, p| y - p) / weight;
        let tilt = sum(&|x, y, p| (y - p) * (x - centre)) / moment;
        let stepped = |length: f64| LogOdds {
            centre,
            level: odds.at(centre) + length * lift,
            slope: odds.slope + length * tilt,
        };
        if lift * lift * weight + tilt * tilt * moment <= SETTLED * loss {
            return Some(stepped(1.0));
        }
        let lengths = std::iter::successors(Some(1.0), |length| Some(length / 2.0));
        let tried = lengths.take(MOST_HALVINGS).map(stepped);
        (odds, loss) = tried
            .map(|next| (next, next.cross_entropy(x, y)))
            .find(|&(_, lower)| lower <= loss * (1.0 + SETTLED))?;
    }
    None
}
