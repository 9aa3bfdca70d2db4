//! The error curve, and the verdict on the current fit.

use super::{Shown, needs};
use crate::analysis::Study;
use crate::analysis::sweep::Step;
use crate::analysis::verdict::{FEWEST_POINTS, Verdict, best, judge};
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Paint, Scale, round_step};
use crate::regression::{Loss, Model, Span};
use crate::scene::{Action, Knob, Named, Validation, keys};
use crate::text::number::{exact, short};
use crate::views::block::{Pick, Style, Tone};
use crate::views::charts::{
    capitalised, curve_paint, knob_axis, knob_text, pick_value, point_radius,
};
use crate::views::report::Report;
use crate::views::slider::Slider;
use std::sync::Arc;

/// The knob that the error and bias–variance curves run over.
pub fn swept_knob(study: &Study) -> Result<Knob, needs::Obstacle> {
    let knobs = Knob::available(&study.settings);
    let chosen = study
        .scene
        .sweep
        .filter(|knob| knobs.contains(knob))
        .or(knobs.first().copied());
    chosen.ok_or_else(|| {
        needs::obstacle(
            "Ticked terms under absolute loss have no setting to vary.",
            "Use squared loss",
            "loss=squared",
        )
    })
}

pub fn knob_choice(study: &Study, knob: Knob, out: &mut Report) {
    let knobs = Knob::available(&study.settings);
    if knobs.len() > 1 {
        out.choice_among(&keys::SWEEP, Style::Segments, knob.key(), &|name| {
            knobs.iter().any(|knob| knob.key() == name)
        });
    }
}

pub async fn errors(study: &Study, out: &mut Report) -> Shown {
    needs::points(study, 3)?;
    needs::revealed(study)?;
    let scene = &study.scene;
    let knob = swept_knob(study)?;
    let validation = study.validation(knob);
    let shown = curves(study, knob, validation, out).await;
    let start = out.list.len();
    out.hint("Press the curve to try a setting. Then raise N and watch the best one move.");
    knob_choice(study, knob, out);
    out.choice(&keys::VALIDATION, Style::Menu);
    if validation == Validation::Folds {
        if scene.validation != validation {
            out.aside("Absolute loss needs a refit per left-out point, so above 200 points this uses k-fold.");
        }
        out.slider(Slider::whole(&keys::FOLDS, scene.folds, keys::FOLDS.range));
        if !scene.has_several_inputs() {
            out.slider(Slider::whole(
                &keys::FOLD,
                scene.fold,
                Span::new(0.0, study.fold_count() as f64),
            ));
            show_fold(study, out).await;
        }
    }
    out.toggle(&keys::DF_AXIS);
    out.fold_from(start, "Change what is compared");
    shown
}

async fn curves(study: &Study, knob: Knob, validation: Validation, out: &mut Report) -> Shown {
    let scene = &study.scene;
    if validation == Validation::Test {
        let source = if scene.data.generator().is_some() {
            "fresh=100"
        } else {
            "test_share=0.3"
        };
        needs::require(
            !study.sample.test.is_empty(),
            "There are no test points yet.",
            "Add test points",
            source,
        )?;
        needs::require(
            scene.show_test,
            "The test points are still hidden.",
            "Reveal them",
            "show_test=1",
        )?;
    }
    let linear = study.focus() == Model::Lwr || study.settings.loss == Loss::Squared;
    needs::require(
        !scene.df_axis || linear,
        "Absolute loss has no degrees of freedom.",
        "Use the setting as the axis",
        "df_axis=0",
    )?;
    let current = study.current_step(knob).await;
    let steps = study.sweep(knob).await;
    let best = best(&[steps.as_slice(), &[current]].concat(), study.y_scale())
        .filter(|_| !study.is_interim());
    let unseen = ["left-out points", "held-out folds", "test points"][validation as usize];

    // Past the interpolation point errors span many powers of ten.
    let top = round_step(0.2 * study.y_scale()) * 0.5;
    let top = (2.2 * study.y_scale() / top).ceil() * top;
    let y = match knob == Knob::Count && steps.len() > 24 && !scene.df_axis {
        true => Axis::new(Span::new(top / 100.0, top * 300.0), Scale::Log, "RMSE"),
        false => Axis::linear(Span::new(-0.09 * top, top), "RMSE"),
    };
    let floor = scene
        .data
        .generator()
        .map(|recipe| recipe.noise_floor())
        .filter(|&floor| floor > 0.0);
    let noise = |floor: f64| {
        [
            Mark::horizontal(floor, Ink::Truth.line(1.5).dotted(), ""),
            Mark::label((f64::NEG_INFINITY, floor), -10.0, "Noise", Ink::Truth),
        ]
    };
    let mut marks: Vec<Mark> = floor.into_iter().flat_map(noise).collect();
    let (x, pick) = if scene.df_axis {
        by_df(study, current, &y, &mut marks).await
    } else {
        let values = knob.grid(study);
        let x = knob_axis(knob, &values);
        marks.push(Mark::vertical(
            x.span().clamp(current.value),
            Ink::of(study.focus()).line(2.0),
        ));
        let places: Vec<f64> = steps.iter().map(|step| step.value).collect();
        let training = errors_of(&steps, |step| step.training);
        let left_out = errors_of(&steps, |step| step.unseen);
        series(
            &places,
            &training,
            Ink::Text.line(1.5),
            Marker::Disc,
            &mut marks,
        );
        series(
            &places,
            &left_out,
            Ink::Unseen.line(1.5),
            Marker::Square,
            &mut marks,
        );
        if let Some(last) = steps.len().checked_sub(1) {
            let late = last * 5 / 6;
            let end = x.span().high;

            marks.push(Mark::label(
                (end, y.span().clamp(training[late].min(training[last]))),
                -11.0,
                "Training",
                Ink::Text,
            ));
            marks.push(Mark::label(
                (end, y.span().clamp(left_out[late].max(left_out[last]))),
                14.0,
                &capitalised(unseen),
                Ink::Unseen,
            ));
        }
        if let Some(best) = best {
            let at = (x.span().clamp(best.value), best.unseen);
            marks.extend([
                Mark::dot(at, Marker::Ring, Ink::Unseen.line(7.5)),
                Mark::label(at, 18.0, "best", Ink::Unseen),
            ]);
        }
        (x, pick_value(knob, &values))
    };
    let (tone, lead, sentence) = verdict(study, knob, current, best, unseen).await;
    out.chart(
        "Error curve",
        &format!("RMSE on training points and on {unseen}. {lead} {sentence}"),
        270.0,
        Chart::new(x, y, marks),
        pick,
    );
    out.note(tone, lead, &sentence);
    Ok(())
}

fn errors_of(steps: &[Step], error: fn(&Step) -> f64) -> Vec<f64> {
    steps.iter().map(error).collect()
}

fn series(x: &[f64], y: &[f64], paint: Paint, shape: Marker, marks: &mut Vec<Mark>) {
    let radius = if x.len() > 21 { 2.0 } else { 2.8 };
    marks.push(Mark::Line {
        x: x.to_vec(),
        y: y.to_vec(),
        paint,
        label: String::new(),
        arrows: true,
    });
    marks.push(Mark::dots(x, y, shape, paint.ink.line(radius)));
}

/// The basis size, λ and τ on one axis. Pressing a point applies its setting.
async fn by_df(
    study: &Study,
    current: Step,
    y: &Axis,
    marks: &mut Vec<Mark>,
) -> (Axis, Option<Pick>) {
    let mut knobs = Knob::available(&study.settings.only_for(Model::Basis));
    knobs.retain(|&knob| knob != Knob::Width && study.settings.loss == Loss::Squared);
    knobs.push(Knob::Tau);
    let count = study.points().len() as f64;
    let x = Axis::new(
        Span::new(1.0, count),
        if count > 40.0 {
            Scale::Log
        } else {
            Scale::Whole
        },
        "Degrees of freedom",
    )
    .padded(0.03);
    marks.push(Mark::vertical(current.df, Ink::of(study.focus()).line(2.0)));
    let mut places = Vec::new();
    let mut heights = Vec::new();
    let mut actions = Vec::new();
    for (position, &knob) in knobs.iter().enumerate() {
        let steps = study.sweep(knob).await;
        let df = errors_of(&steps, |step| step.df);
        let unseen = errors_of(&steps, |step| step.unseen);
        let (paint, shape) = match knob {
            Knob::Tau => (curve_paint(Model::Lwr, false), Marker::Disc),
            Knob::Ridge => (Ink::Mine.line(1.8).dotted(), Marker::Knob),
            _ => (Ink::Basis.line(1.5), Marker::Square),
        };
        marks.push(Mark::line(
            &df,
            &errors_of(&steps, |step| step.training),
            paint.faded(0.3),
        ));
        series(&df, &unseen, paint, shape, marks);
        let sign = ["□", "□", "□", "○", "●"][knob as usize];
        marks.push(Mark::label(
            (x.span().high, y.span().high),
            -9.0 - 15.0 * position as f64,
            &format!("{} {sign}", knob.label()),
            paint.ink,
        ));
        actions.extend(
            steps
                .iter()
                .map(|step| Action::Set(knob.setting(), exact(step.value))),
        );
        places.extend(df);
        heights.extend(unseen);
    }
    marks.push(Mark::label(
        (x.span().high, y.span().high),
        -60.0,
        "faint: training",
        Ink::Muted,
    ));
    (
        x,
        Some(Arc::new(move |touch, _| {
            touch
                .frame
                .nearest(&places, &heights, touch.now)
                .map(|(i, _)| actions[i].clone())
        })),
    )
}

async fn verdict(
    study: &Study,
    knob: Knob,
    current: Step,
    best: Option<Step>,
    unseen: &str,
) -> (Tone, &'static str, String) {
    let Some(best) = best.filter(|_| current.unseen.is_finite()) else {
        return (
            Tone::Neutral,
            "",
            if study.is_interim() {
                "Still comparing…"
            } else {
                "This setting has no error to compare."
            }
            .into(),
        );
    };
    let count = study.points().len();
    let scored = if study.validation(knob) == Validation::Test {
        study.sample.test.len()
    } else {
        count
    };
    // An error that is only rounding reads as 0.
    let size = |error: f64| {
        short(if error < 1e-9 * study.y_scale() {
            0.0
        } else {
            error
        })
    };
    let mine = format!(
        "{} misses {unseen} by {}",
        capitalised(&knob_text(knob, current.value)),
        size(current.unseen)
    );
    let rival = format!(
        "{} misses them by {}",
        knob_text(knob, best.value),
        size(best.unseen)
    );
    let judged = |other: Step| judge(current, other, count, scored, study.y_scale());
    // λ and the width cannot add weights, so a basis that is too small shows only against another model.
    if matches!(knob, Knob::Ridge | Knob::Width)
        && judged(best) == Verdict::AboutRight
        && !study.scene.has_several_inputs()
    {
        let local = study.current_step(Knob::Tau).await;
        if judged(local) == Verdict::Underfitting && local.unseen.is_finite() {
            return (
                Tone::Warning,
                "Underfitting.",
                format!(
                    "{mine}, and no setting here does clearly better; LWR misses them by {}.",
                    size(local.unseen)
                ),
            );
        }
    }
    match judged(best) {
        Verdict::NearlyExact => (
            Tone::Good,
            "About right.",
            format!("{mine}, under 1% of the spread of y."),
        ),
        Verdict::TooFewPoints => (
            Tone::Neutral,
            "Too few points to say.",
            format!(
                "{mine}, but that takes {FEWEST_POINTS} training points and 3 unseen ones to mean much."
            ),
        ),
        Verdict::Underfitting => (
            Tone::Warning,
            "Underfitting.",
            format!("{mine}; the more flexible {rival}."),
        ),
        Verdict::Overfitting => (Tone::Warning, "Overfitting.", format!("{mine}; {rival}.")),
        Verdict::OverfittingThroughout => (
            Tone::Warning,
            "Overfitting.",
            format!(
                "{mine} and training points by only {}; no setting here does clearly better.",
                size(current.training)
            ),
        ),
        Verdict::AboutRight if best.value == current.value => (
            Tone::Good,
            "About right.",
            format!("{mine}; no setting here does better."),
        ),
        Verdict::AboutRight => (
            Tone::Good,
            "About right.",
            format!("{mine}, close to the best: {rival}."),
        ),
    }
}

/// One fold's points on the main plot, with the curve fitted without them.
async fn show_fold(study: &Study, out: &mut Report) {
    let (fold, Ok(fit)) = (study.scene.fold, study.fit(study.focus()).await) else {
        return;
    };
    if !(1..=study.fold_count()).contains(&fold) {
        return;
    }
    let (outside, inside) = study.fold(fold - 1, &study.fold_order());
    let Ok(without) = fit.refit(outside).await else {
        return;
    };
    out.overlay.under.push(Mark::labelled(
        &study.grid,
        &without.predict(&study.grid).await,
        Ink::Unseen.line(2.2),
        &format!("Without fold {fold}"),
    ));
    out.overlay.under.push(crate::views::charts::stems(
        &inside.x,
        &inside.y,
        &without.predict(&inside.x).await,
        Ink::Unseen.line(1.5),
    ));
    out.overlay.over.push(Mark::dots(
        &inside.x,
        &inside.y,
        Marker::Square,
        Ink::Unseen.line(point_radius(study.points().len()) + 0.5),
    ));
    let error = crate::regression::root_mean_square(&without.residuals_on(&inside).await);
    out.aside(&format!(
        "Fitted without fold {fold}, the curve misses it by {}.",
        crate::text::number::score(error)
    ));
}
