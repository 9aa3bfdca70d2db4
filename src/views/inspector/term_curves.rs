//! Each term wⱼφⱼ as a thin curve on the main plot.
//!
//! A term's own height is seldom near the data: with years as x, the terms are thousands of times
//! the range of y, and cancel. So each is drawn from a baseline b, as b + (wⱼφⱼ − aⱼ)/k, where
//! b = w₀ + Σaⱼ. Then ŷ − b is k times the sum of the curves' heights above b. If the terms are on
//! the plot as they are, aⱼ = 0 and k = 1. Otherwise aⱼ may be the term's mean, and k may be larger.

use super::by_hand::ByHand;
use super::selected_weight::weight_index;
use super::weight_units::{FittedWeights, measured_points};
use crate::analysis::Study;
use crate::plot::{Ink, Mark, opacity, round_step, width};
use crate::regression::Span;
use crate::regression::basis::{BasisFit, column};
use crate::regression::vector::{add_scaled, mean, sorted};
use crate::text::number::{short, subscript};
use crate::views::charts::y_text;
use crate::views::report::Report;
use nalgebra::DMatrix;

/// Up to this many curves all have labels. Of more, only the selected one has.
const MOST_LABELLED: usize = 4;
/// Curves keep their full height if each is on the plot at this share of the points.
const ENOUGH_IN_SIGHT: f64 = 0.75;

/// What the curves are measured from.
struct Baseline {
    level: f64,
    /// What is taken off each term. The intercept's is unused.
    anchors: Vec<f64>,
}

/// The terms at the measured points.
struct Terms {
    features: DMatrix<f64>,
    /// The position of the first weight after the intercept.
    first: usize,
}

impl Terms {
    fn at_intercept(&self, weights: &[f64]) -> Baseline {
        Baseline {
            level: weights[..self.first].first().copied().unwrap_or(0.0),
            anchors: vec![0.0; weights.len()],
        }
    }

    /// The level comes from `predictions`, since adding up the terms would cancel its digits.
    fn at_mean(&self, weights: &[f64], predictions: &[f64]) -> Baseline {
        let anchor = |position: usize| weights[position] * mean(column(&self.features, position));
        Baseline {
            level: mean(predictions),
            anchors: (0..weights.len()).map(anchor).collect(),
        }
    }

    /// The k that brings every curve between `heights`, or `None` if the baseline is not there.
    fn reduction(&self, weights: &[f64], baseline: &Baseline, heights: Span) -> Option<f64> {
        if !heights.padded(-0.05).contains(baseline.level) {
            return None;
        }
        let mut usual: f64 = 0.0;
        let mut largest: f64 = 0.0;
        for (position, weight) in weights.iter().enumerate().skip(self.first) {
            let excess = |feature: &f64| {
                let height = weight * feature - baseline.anchors[position];
                let edge = if height > 0.0 {
                    heights.high
                } else {
                    heights.low
                };
                height / (edge - baseline.level)
            };
            let excesses = column(&self.features, position).iter().map(excess);
            let excesses = sorted(&Vec::from_iter(excesses));
            let last = excesses.len() - 1;
            usual = usual.max(excesses[(last as f64 * ENOUGH_IN_SIGHT).ceil() as usize]);
            largest = largest.max(excesses[last]);
        }
        let reduction = if usual <= 1.0 {
            1.0
        } else {
            round_step(largest)
        };
        reduction.is_finite().then_some(reduction)
    }
}

/// Draws the terms, and returns the sentence on how they add up, if there is a term to draw.
pub async fn overlay_terms(
    study: &Study,
    basis: &BasisFit,
    fitted: &FittedWeights,
    by_hand: Option<&ByHand<'_>>,
    out: &mut Report,
) -> Option<String> {
    let first = usize::from(basis.layout().model.intercept);
    if fitted.values.len() == first {
        return None;
    }
    let at = measured_points(study).x;
    let terms = Terms {
        features: basis.design().matrix(&at, fitted.units).await,
        first,
    };
    let mut predictions = basis.predict(&at).await;

    // The fitted weights decide how the curves are drawn, so that it holds still while one is moved.
    let reduction = |baseline| terms.reduction(&fitted.values, &baseline, study.window.y);
    let from_intercept = reduction(terms.at_intercept(&fitted.values));
    let from_mean = reduction(terms.at_mean(&fitted.values, &predictions));
    let (is_centred, reduction) = match (from_intercept, from_mean) {
        (Some(plain), Some(centred)) if centred < plain => (true, centred),
        (Some(plain), _) => (false, plain),
        (None, centred) => (true, centred.unwrap_or(1.0)),
    };
    let mut weights = fitted.values.clone();
    if let Some(by_hand) = by_hand {
        weights = by_hand.weights(fitted);
        add_scaled(&mut predictions, 1.0, &by_hand.lift(&at).await);
    }
    let baseline = if is_centred {
        terms.at_mean(&weights, &predictions)
    } else {
        terms.at_intercept(&weights)
    };
    if !baseline.level.is_finite() {
        return None;
    }

    let paint = Ink::Muted.line(width::LIGHT).dotted();
    out.overlay
        .under
        .push(Mark::horizontal(baseline.level, paint, "Baseline"));
    let across = study.window.x;
    let mut x = across.grid(if weights.len() > 30 { 120 } else { 240 });
    x.extend(across.either_side_of(&basis.layout().knots(0)));
    let x = sorted(&x);
    let features = basis.design().matrix(&x, fitted.units).await;
    for (position, weight) in weights.iter().enumerate().skip(first) {
        let height = |feature: &f64| {
            baseline.level + (weight * feature - baseline.anchors[position]) / reduction
        };
        let y: Vec<f64> = column(&features, position).iter().map(height).collect();
        let j = subscript(weight_index(study, position));
        let label = format!("w{j}φ{j}");
        let thin = Ink::Basis.line(width::THIN);
        let is_selected = by_hand.is_some_and(|by_hand| by_hand.position == position);
        out.overlay.under.push(if is_selected {
            Mark::labelled(&x, &y, Ink::Mine.line(width::MEDIUM).dashed(), &label)
        } else if weights.len() - first <= MOST_LABELLED {
            Mark::labelled(
                &x,
                &y,
                thin.faded(opacity::HALF).meaning("Weighted features"),
                &label,
            )
        } else {
            Mark::line(
                &x,
                &y,
                thin.faded(opacity::SOFT).meaning("Weighted features"),
            )
        });
    }

    let whole = if by_hand.is_some_and(ByHand::is_moved) {
        "your curve"
    } else {
        "the fit"
    };
    let level = y_text(study, baseline.level);
    let drawn = match (is_centred, first) {
        (true, _) => format!("less its mean, drawn from the baseline at {level}"),
        (false, 0) => "drawn from the baseline at 0".into(),
        (false, _) => format!("drawn from the baseline at w₀ = {level}"),
    };
    let sum = if reduction == 1.0 {
        format!("Add their heights to the baseline, and you have {whole}.")
    } else {
        format!(
            "They are drawn {0} times smaller: add {0} times their heights to the baseline, and you have {whole}.",
            short(reduction)
        )
    };
    Some(format!("Each thin curve is one term wⱼφⱼ, {drawn}. {sum}"))
}
