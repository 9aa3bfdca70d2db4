//! Whether the current fit is too stiff, too flexible or about right.

use super::sweep::Trial;

/// With fewer points, the error on unseen ones is mostly luck.
pub const FEWEST_POINTS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    TooFewPoints,
    Underfitting,
    AboutRight,
    /// Another setting does better, but this one already misses by under 1% of the spread of y.
    NearlyExact,
    Overfitting,
    /// No value of this knob helps: all of them fit the training points far better than unseen ones.
    OverfittingThroughout,
}

/// The trial with the least unseen error. Of errors that differ only by rounding, the fewest df win.
pub fn best(trials: &[Trial], y_scale: f64) -> Option<Trial> {
    let least = trials
        .iter()
        .map(|trial| trial.unseen)
        .fold(f64::INFINITY, f64::min);
    trials
        .iter()
        .filter(|trial| trial.unseen <= least + 1e-9 * y_scale)
        .copied()
        .reduce(|a, b| if b.df < a.df { b } else { a })
}

/// `unseen_count` points were scored; `y_scale` is the standard deviation of y.
pub fn judge(
    current: Trial,
    best: Trial,
    training_count: usize,
    unseen_count: usize,
    y_scale: f64,
) -> Verdict {
    // An RMSE of n Gaussian residuals has a relative standard error of 1/√(2n). Two fits scored on the same
    // points share most of that luck, and a few needless weights cost only about 1/n each.
    let count = unseen_count as f64;
    let margin = (2.0 * count).sqrt().recip().min(6.0 / count).max(0.01);
    let memorises =
        |trial: Trial| trial.unseen > 3.0 * trial.training && trial.unseen > 0.05 * y_scale;
    let close = current.unseen <= best.unseen * (1.0 + margin) + 1e-9 * y_scale;
    if training_count < FEWEST_POINTS || unseen_count < 3 {
        Verdict::TooFewPoints
    } else if memorises(current) {
        if close && memorises(best) {
            Verdict::OverfittingThroughout
        } else {
            Verdict::Overfitting
        }
    } else if close {
        Verdict::AboutRight
    } else if current.unseen < 0.01 * y_scale {
        Verdict::NearlyExact
    } else if current.training <= best.training + 1e-9 * y_scale {
        Verdict::Overfitting
    } else {
        Verdict::Underfitting
    }
}
