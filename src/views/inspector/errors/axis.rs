//! The error axis. It follows the curves that are drawn, and not where the knob stands on them.

use crate::analysis::Study;
use crate::analysis::sweep::Trial;
use crate::plot::{Axis, Scale};
use crate::regression::Span;
use crate::regression::vector::extremes;
use crate::scene::{Choice, Window};
use crate::text::number::rounded;

/// Where the errors that matter span more than this ratio, the axis is logarithmic.
const LINEAR_RATIO: f64 = 3.5;
/// Errors past this many times that of the mean are simply off the chart.
const WILD: f64 = 1.6;
/// Past the interpolation point, the rise and fall of wild errors is the thing to see.
const WILD_IN_DOUBLE_DESCENT: f64 = 300.0;

/// `mean` is the RMSE of predicting the mean, and `floor` that of the true curve.
pub fn error_axis(study: &Study, trials: &[Trial], mean: Option<f64>, floor: Option<f64>) -> Axis {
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
    let high = worst.min(wild * mean.max(best)).max(floor.unwrap_or(0.0));
    // Errors that are all rounding lie along 0, and are not magnified.
    let high = if precision.hides(high) { mean } else { high };
    let training = trials.iter().filter_map(|trial| trial.training);
    let low = training.chain(floor).fold(best, f64::min);
    if high > LINEAR_RATIO * best && !precision.hides(best) {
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
