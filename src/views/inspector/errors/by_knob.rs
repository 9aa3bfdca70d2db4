//! The error curve against one setting.

use super::series::{Errors, named_errors, series};
use super::wording::unseen_name;
use crate::analysis::Study;
use crate::analysis::sweep::Trial;
use crate::plot::{Axis, Ink, Mark, Marker, opacity, radius, width};

use crate::scene::Knob;
use crate::views::charts::{PRESENT_SETTING, capitalised, knob_axis, knob_readouts};
use crate::views::readout::Readouts;

/// Adds the curves to `marks`. Returns the x axis and its readouts.
pub fn draw(
    study: &Study,
    knob: Knob,
    values: &[f64],
    trials: &[Trial],
    best: Option<Trial>,
    present: &Trial,

    marks: &mut Vec<Mark>,
) -> (Axis, Readouts) {
    let x = knob_axis(knob, values);
    let current = x.span().clamp(knob.value(study));
    marks.push(Mark::vertical(
        current,
        Ink::of(study.focus())
            .line(width::MEDIUM)
            .meaning(PRESENT_SETTING),
    ));

    let tried: Vec<f64> = trials.iter().map(|trial| trial.value).collect();
    let errors = Errors::of(study, trials);
    if trials
        .iter()
        .any(|trial| trial.relative_standard_error.is_some())
    {
        marks.push(Mark::band(
            &tried,
            &errors.lower,
            &errors.upper,
            Ink::Unseen
                .fill(opacity::LIGHT)
                .meaning("± 1 standard error"),
        ));
    }
    marks.extend(series(
        &tried,
        &errors.training,
        Ink::Text.line(width::LIGHT),
        Marker::Disc,
        "Training",
    ));
    marks.extend(series(
        &tried,
        &errors.unseen,
        Ink::Unseen.line(width::LIGHT),
        Marker::Square,
        &capitalised(unseen_name(study.check_against(knob))),
    ));
    if let Some((value, rmse)) = best.and_then(|best| Some((best.value, best.unseen?))) {
        let at = (value, study.scene.plot.error_measure.of(rmse));
        marks.extend([
            Mark::dot(
                at,
                Marker::Ring,
                Ink::Unseen.dot(radius::RING).meaning("Best setting"),
            ),
            Mark::label(at, 18.0, "best", Ink::Unseen),
        ]);
    }
    if let Some(rmse) = present
        .unseen
        .filter(|_| knob.keeping_centres(study) != knob)
    {
        let at = (current, study.scene.plot.error_measure.of(rmse));
        let paint = Ink::Basis
            .dot(radius::LANDMARK)
            .meaning("As you placed them");
        marks.extend([
            Mark::dot(at, Marker::Diamond, paint),
            Mark::label(at, 18.0, "yours", Ink::Basis),
        ]);
    }
    let numbers = |at: usize| {
        let trial = trials.iter().find(|trial| trial.value == values[at]);
        trial.map_or(Vec::new(), |trial| named_errors(study, knob, trial))
    };
    (x, knob_readouts(study, knob, values, &numbers))
}
