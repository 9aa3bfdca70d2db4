//! The error axis. It follows the errors that are drawn, so that those near the best can be told apart.

use crate::analysis::Study;
use crate::analysis::sweep::Trial;
use crate::plot::{Axis, Scale};
use crate::regression::Span;
use crate::regression::vector::{extremes, sorted};
use crate::scene::{Choice, Window};
use crate::text::number::rounded;

/// Where the errors that matter span more than this ratio, the axis is logarithmic.
const LINEAR_RATIO: f64 = 3.5;
/// The axis reaches at least this many times the least error, if any error does.
const LEAST_RATIO: f64 = 1.3;
/// It reaches this many times as far above the least error as the median does.
const MEDIANS: f64 = 8.0;
/// Errors past this many times that of the mean are simply off the chart.
const WILD: f64 = 1.6;
/// Past the interpolation point, the rise and fall of wild errors is the thing to see.
const WILD_IN_DOUBLE_DESCENT: f64 = 300.0;

/// `current` is the RMSE of the present setting, `mean` that of predicting the mean, and `floor` that of the true curve.
pub fn error_axis(
    study: &Study,
    trials: &[Trial],
    current: Option<f64>,
    mean: Option<f64>,
    floor: Option<f64>,
) -> Axis {
    let measure = study.scene.plot.error_measure;
    let precision = study.precision();
    let mean = mean
        .filter(|&mean| !precision.hides(mean))
        .unwrap_or(study.y_scale());
    let mut unseen: Vec<f64> = trials.iter().filter_map(|trial| trial.unseen).collect();
    if unseen.is_empty() {
        unseen.push(mean);
    }
    let (best, worst) = extremes(&unseen);
    let interpolating = |trial: &&Trial| trial.flexibility >= Some(study.points().len() as f64);
    let has_double_descent = trials.iter().filter(interpolating).count() > 3;
    let wild = if has_double_descent {
        WILD_IN_DOUBLE_DESCENT
    } else {
        WILD
    };
    // One very stiff setting must not flatten all the others, unless it is the one in use.
    let median = sorted(&unseen)[unseen.len() / 2];
    let typical = (LEAST_RATIO * best).max(best + MEDIANS * (median - best));
    let typical = typical.max(current.unwrap_or(0.0));
    let is_close_up =
        typical < LINEAR_RATIO * best && !has_double_descent && !precision.hides(best);
    let high = if is_close_up {
        typical.min(worst)
    } else {
        worst
    };
    let high = high.min(wild * mean.max(best)).max(floor.unwrap_or(0.0));
    // Errors that are all rounding lie along 0, and are not magnified.
    let high = if precision.hides(high) { mean } else { high };
    let training = trials.iter().filter_map(|trial| trial.training);
    let low = training.chain(floor).fold(best, f64::min);
    let is_wide = high > LINEAR_RATIO * best && (has_double_descent || mean > LINEAR_RATIO * best);
    if is_wide && !precision.hides(best) {
        // An exact fit's training error would stretch the axis without end.
        let low = low.max(best / 4.0);
        let span = Span::new(
            rounded(measure.of(low / 1.5), 1),
            rounded(measure.of(high * 1.5), 2),
        );
        Axis::new(span, Scale::Log, measure.label())
    } else {
        let span = Span::new(measure.of(low), measure.of(high));
        Axis::linear(Window::roomy(span, 0.1), measure.label())
    }
}
