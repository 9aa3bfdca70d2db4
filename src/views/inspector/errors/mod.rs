//! The error curve, and the verdict on the current fit.

mod by_df;
mod by_knob;
mod fold;
mod series;
mod verdict;
mod wording;

use super::needs;
use super::view::{Need, Shown, Tab, View};
use super::ways_out::{add_unseen_points, obstacle};
use crate::analysis::Study;
use crate::analysis::verdict::best;
use crate::data::roles::Unseen;
use crate::limits;
use crate::plot::{Axis, Chart, Ink, Mark, Scale, round_step, width};
use crate::regression::Span;
use crate::scene::{CheckAgainst, Choice, Knob, ViewEdit, settings};
use crate::views::control;
use crate::views::report::Report;
use crate::views::slider::Slider;
use wording::unseen_name;

pub static VIEW: View = View {
    tab: Tab::Overfitting,
    title: "Error as the model grows",
    needs: &[Need::Points(LEAST_POINTS), Need::Revealed],
    show: |study, out| Box::pin(show(study, out)),
};

const LEAST_POINTS: usize = 3;
/// A sweep over more counts than this has gone past the interpolation point.
const USUAL_COUNTS: usize = 24;

async fn show(study: &Study, out: &mut Report) -> Shown {
    let knob = needs::swept_knob(study)?;
    // The controls are there even without a curve, since they lead to another comparison.
    let shown = curve_and_verdict(study, knob, out).await;
    controls(study, knob, out).await;
    shown
}

async fn controls(study: &Study, knob: Knob, out: &mut Report) {
    let state = &study.scene.views.error_curve;
    let start = out.list.len();
    out.hint("Press the curve to try a setting. Then raise N and watch the best one move.");
    control::sweep(study, out);
    control::check_against(study, out);
    if study.check_against(knob) == CheckAgainst::Folds {
        if study.chosen_check() != CheckAgainst::Folds {
            out.aside(&format!(
                "Absolute loss needs a refit per left-out point, so above {} points this uses k-fold.",
                limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS
            ));
        }
        out.slider(Slider::whole(
            &settings::FOLDS,
            state.folds,
            settings::FOLDS.range,
        ));
        if !study.scene.has_several_inputs() {
            let folds = Span::new(0.0, study.fold_count() as f64);
            out.slider(Slider::whole(&settings::FOLD, state.fold, folds));
            fold::show(study, out).await;
        }
    }
    out.toggle(&settings::DF_AXIS);
    out.fold_from(start, "Change what is compared");
}

/// Checks that there are points to measure the error on, and that they may be looked at.
fn need_unseen_points(study: &Study, against: CheckAgainst) -> Shown {
    let add = |role, reason, way_out| add_unseen_points(study, role, LEAST_POINTS, reason, way_out);
    match against {
        CheckAgainst::Validation if study.sample.validation.points.is_empty() => Err(add(
            Unseen::Validation,
            "There are no validation points yet.",
            "Add validation points",
        )),
        CheckAgainst::Test if study.sample.test.points.is_empty() => {
            let mut obstacle = add(
                Unseen::Test,
                "There are no test points yet.",
                "Add test points",
            );
            // These points are added in order to be scored.
            obstacle.action = obstacle.action.and(settings::SHOW_TEST.set(true));
            Err(obstacle)
        }
        CheckAgainst::Test => needs::unsealed_test_set(study),
        CheckAgainst::LeaveOneOut | CheckAgainst::Folds | CheckAgainst::Validation => Ok(()),
    }
}

async fn curve_and_verdict(study: &Study, knob: Knob, out: &mut Report) -> Shown {
    let against = study.check_against(knob);
    need_unseen_points(study, against)?;
    let df_axis = study.scene.views.error_curve.df_axis;
    if df_axis && !study.model().is_linear_in_y() {
        return Err(obstacle(
            "Absolute loss has no degrees of freedom.",
            "Use the setting as the axis",
            ViewEdit::DfAxis(false),
        ));
    }
    let current = study.current_trial(knob).await;
    let trials = study.sweep(knob).await;
    let candidates = [trials.as_slice(), &[current]].concat();
    let best = best(&candidates, study.y_scale()).filter(|_| !study.is_interim());

    // Past the interpolation point errors span many powers of ten.
    let is_logarithmic = knob == Knob::Count && trials.len() > USUAL_COUNTS && !df_axis;
    let y = error_axis(study, is_logarithmic);
    let mut marks = noise_floor(study);
    let (x, pick) = if df_axis {
        by_df::draw(study, current, y.span(), &mut marks).await
    } else {
        by_knob::draw(study, knob, &trials, best, y.span(), &mut marks)
    };
    let ruling = verdict::ruling(study, knob, current, best).await;
    let summary = format!(
        "{} on training points and on {}. {} {}",
        study.scene.plot.error_measure.label(),
        unseen_name(against),
        ruling.lead,
        ruling.sentence
    );
    out.chart(
        "Error curve",
        &summary,
        270.0,
        Chart::new(x, y, marks),
        pick,
    );
    out.note(ruling.tone, ruling.lead, &ruling.sentence);
    Ok(())
}

/// It follows the spread of y, so it holds still while the model changes.
fn error_axis(study: &Study, is_logarithmic: bool) -> Axis {
    let measure = study.scene.plot.error_measure;
    let step = round_step(0.2 * study.y_scale()) * 0.5;
    let top_rmse = (2.2 * study.y_scale() / step).ceil() * step;
    if is_logarithmic {
        let span = Span::new(measure.of(top_rmse / 100.0), measure.of(top_rmse * 300.0));
        Axis::new(span, Scale::Log, measure.label())
    } else {
        let top = measure.of(top_rmse);
        Axis::linear(Span::new(-0.09 * top, top), measure.label())
    }
}

/// The error that the true curve itself makes, where that is known.
fn noise_floor(study: &Study) -> Vec<Mark> {
    let rmse = study.scene.data.recipe().map(|recipe| recipe.noise_floor());
    let Some(rmse) = rmse.filter(|&rmse| rmse > 0.0) else {
        return Vec::new();
    };
    let floor = study.scene.plot.error_measure.of(rmse);
    vec![
        Mark::horizontal(floor, Ink::Truth.line(width::LIGHT).dotted(), ""),
        Mark::label((f64::NEG_INFINITY, floor), -10.0, "Noise", Ink::Truth),
    ]
}
