//! The error curve, and the verdict on the current fit.

mod axis;
mod by_df;
mod by_knob;
mod fold;
mod nonlinear;
mod numbers;
mod series;
mod verdict;
mod wording;

use super::examples;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::{add_unseen_points, obstacle};
use crate::analysis::Study;
use crate::analysis::sweep::Trial;
use crate::data::roles::Unseen;
use crate::limits;
use crate::plot::{Chart, Ink, Mark, width};
use crate::regression::{Loss, Span};
use crate::scene::{CheckAgainst, Choice, Knob, Part, ViewEdit, settings};
use crate::views::block::{Block, Tone};
use crate::views::centres::sweep_notice;
use crate::views::report::Report;
use crate::views::slider::Slider;
use crate::views::{at_hand, control};
use verdict::Case;
use wording::unseen_name;

pub static VIEW: View = View {
    tab: Tab::Overfitting,
    title: "Cross-validation",
    subtitle: "The error curve",
    keywords: "overfitting underfitting leave-one-out LOO k-fold model selection complexity degrees of freedom RMSE MSE",
    subject: Subject::Column,
    driver: Driver::SweptKnob,
    picture: Picture::LeadingFigure(examples::noisy_sine),
    needs: &[Need::Points(LEAST_POINTS), Need::Revealed],
    show: |study, out| Box::pin(show(study, out)),
};

const LEAST_POINTS: usize = 3;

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
    out.hint(if at_hand::has_generator(&study.scene) { "Press the curve to try a setting. Then raise N in the data menu, and watch the best one move." } else { "Press the curve to try a setting." });
    control::sweep(study, out);
    control::check_against(study, out);
    if study.check_against(knob) == CheckAgainst::Folds {
        out.aside("The band is one standard error either side, from the spread of the folds.");
        if study.chosen_check() != CheckAgainst::Folds {
            out.aside(&format!(
                "{} needs a refit per left-out point, so above {} points this uses k-fold.",
                match study.settings.loss {
                    _ if study.model().is_nonlinear() => "A nonlinear formula",
                    Loss::Squared => "The lasso",
                    Loss::Absolute => "Absolute loss",
                },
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
    if !study.model().is_nonlinear() {
        out.toggle(&settings::DF_AXIS);
    }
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
    if study.model().is_nonlinear() {
        return nonlinear::show(study, knob, out).await;
    }
    let df_axis = study.scene.views.error_curve.df_axis;
    if df_axis && !study.model().has_df() {
        return Err(obstacle(
            "Absolute loss has no degrees of freedom.",
            "Use the setting as the axis",
            ViewEdit::DfAxis(false),
        ));
    }
    let gives_verdict = !study.scene.hidden.contains(Part::Verdict);
    let current = study.current_trial(knob).await;
    let rivals = if gives_verdict {
        study.rivals(knob).await
    } else {
        study.curve_alone(knob).await
    };
    let is_complete = !study.is_interim();
    let best = study
        .evidence(knob)
        .best(&rivals.on_curve)
        .filter(|_| gives_verdict && is_complete);
    // The curve goes on for as long as it takes to show the present setting and the best.
    let reach = best
        .as_ref()
        .map_or(current.value, |best| best.value.max(current.value));
    let values = knob.grid_reaching(study, reach);
    let mut trials = rivals.on_curve.clone();
    trials.retain(|trial| values.last().is_some_and(|&last| trial.value <= last));

    let floor = study.scene.data.recipe().map(|recipe| recipe.noise_floor());
    let floor = floor.filter(|&rmse| rmse > 0.0);
    let error_axis = |trials: &[Trial]| {
        axis::error_axis(study, trials, current.unseen, rivals.mean.unseen, floor)
    };
    let mut marks = Vec::from_iter(floor.map(|floor| noise_floor(study, floor)));
    let (x, y, readouts) = if df_axis {
        let sweeps = by_df::sweeps(study).await;
        let all: Vec<Trial> = sweeps
            .iter()
            .flat_map(|(_, trials)| trials.clone())
            .collect();
        let y = error_axis(&all);
        let (x, readouts) = by_df::draw(study, &sweeps, current.clone(), &mut marks);
        (x, y, readouts)
    } else {
        let y = error_axis(&trials);
        let (x, readouts) =
            by_knob::draw(study, knob, &values, &trials, best, &current, &mut marks);
        (x, y, readouts)
    };
    let case = Case {
        study,
        knob,
        current,
        rivals: &rivals,
    };
    let ruling = (gives_verdict && is_complete).then(|| case.ruling());
    let measure = study.scene.plot.error_measure.label();
    let mut summary = format!(
        "{measure} on training points and on {}.",
        unseen_name(against)
    );
    if let Some(ruling) = &ruling {
        summary += &format!(" {} {}", ruling.lead, ruling.text);
    }
    out.chart(
        "Error curve",
        &summary,
        270.0,
        Chart::new(x, y, marks),
        readouts,
    );
    match ruling {
        Some(ruling) => {
            out.list.push(Block::Verdict(ruling));
            out.aside(&case.scope());
        }
        None if is_complete => {}
        None => out.note(Tone::Neutral, "", "Still comparing…"),
    }
    sweep_notice(study, if df_axis { Knob::Count } else { knob }, out);
    numbers::numbers(study, knob, &trials, out);
    Ok(())
}

/// The error that the true curve itself makes.
fn noise_floor(study: &Study, rmse: f64) -> Mark {
    let floor = study.scene.plot.error_measure.of(rmse);
    Mark::horizontal(floor, Ink::Truth.line(width::LIGHT).dotted(), "Noise")
}
