//! The error curves of the basis size, λ, τ and k on one axis: the effective degrees of freedom.

use super::series::{Errors, named_errors, series};
use crate::analysis::Study;
use crate::analysis::sweep::Trial;
use crate::plot::{Axis, Ink, Mark, Marker, Paint, Scale, opacity, width};
use crate::regression::{ModelKind, Span};
use crate::scene::{Choice, Knob, ModelEdit};
use crate::views::charts::{PRESENT_SETTING, capitalised, curve_paint, knob_text};
use crate::views::control::swept_knob;
use crate::views::readout::{Readout, Readouts};
use strum::VariantArray;

/// With more points than this, the axis is logarithmic.
const FEW_POINTS: usize = 40;

/// How one knob's curve is told from the others.
struct Appearance {
    paint: Paint,
    marker: Marker,
}

fn appearance(knob: Knob) -> Appearance {
    match knob {
        Knob::Degree | Knob::Count | Knob::Width => Appearance {
            paint: Ink::Basis.line(width::LIGHT),
            marker: Marker::Square,
        },
        Knob::Ridge => Appearance {
            paint: Ink::Mine.line(width::REGULAR).dotted(),
            marker: Marker::Knob,
        },
        Knob::Lasso => Appearance {
            paint: Ink::Text.line(width::LIGHT).dashed(),
            marker: Marker::Ring,
        },
        Knob::Tau => Appearance {
            paint: curve_paint(ModelKind::Local, false),
            marker: Marker::Disc,
        },
        Knob::Neighbours => Appearance {
            paint: Ink::Lwr.line(width::LIGHT),
            marker: Marker::Triangle,
        },
    }
}

/// The knobs that change the degrees of freedom, of each model that has any.
fn compared_knobs(study: &Study) -> Vec<Knob> {
    let is_lasso_in_use = study.settings.lasso > 0.0 || swept_knob(study) == Some(Knob::Lasso);
    let models = ModelKind::VARIANTS
        .iter()
        .map(|&kind| study.settings.model(kind));
    let mut knobs: Vec<Knob> = models
        .filter(|model| model.has_df())
        .flat_map(|model| Knob::available(&model))
        .filter(|&knob| knob != Knob::Width)
        .filter(|&knob| knob != Knob::Lasso || is_lasso_in_use)
        .collect();
    // Nearest neighbours are drawn beside LWR.
    if !knobs.contains(&Knob::Tau) {
        knobs.push(Knob::Tau);
    }
    knobs
}

/// Each knob with the trials that are drawn of it.
pub async fn sweeps(study: &Study) -> Vec<(Knob, Vec<Trial>)> {
    let mut sweeps = Vec::new();
    for knob in compared_knobs(study) {
        let mut trials = study.sweep(knob).await;
        let last = knob.grid(study).last().copied();
        trials.retain(|trial| trial.df.is_some() && Some(trial.value) <= last);
        sweeps.push((knob, trials));
    }
    sweeps
}

/// Adds the curves to `marks`. Returns the x axis, and the dots' readouts. Pressing a dot applies
/// its setting.
pub fn draw(
    study: &Study,
    sweeps: &[(Knob, Vec<Trial>)],
    current: Trial,

    marks: &mut Vec<Mark>,
) -> (Axis, Readouts) {
    let count = study.points().len();
    let scale = if count > FEW_POINTS {
        Scale::Log
    } else {
        Scale::Whole
    };
    let x = Axis::new(Span::new(1.0, count as f64), scale, "Degrees of freedom").padded(0.03);

    let paint = Ink::of(study.focus())
        .line(width::MEDIUM)
        .meaning(PRESENT_SETTING);
    marks.extend(current.df.map(|df| Mark::vertical(df, paint)));

    let mut dots_x = Vec::new();
    let mut dots_y = Vec::new();
    let mut each = Vec::new();
    let mut present = None;
    let mut edits: Vec<ModelEdit> = Vec::new();
    for (position, &(knob, ref trials)) in sweeps.iter().enumerate() {
        let df: Vec<f64> = trials.iter().filter_map(|trial| trial.df).collect();
        let errors = Errors::of(study, trials);
        let Appearance { paint, marker } = appearance(knob);
        // The faint curves lie close together, and one label serves them all.
        let label = if position == 0 { "Training" } else { "" };
        let training = Mark::labelled(
            &df,
            &errors.training,
            paint.faded(opacity::SOFT).meaning("Training"),
            label,
        );
        marks.push(training.with_detail(knob.label()));
        marks.extend(series(&df, &errors.unseen, paint, marker, knob.label()));
        let is_present = |trial: &Trial| trial.model == current.model;
        let found = trials.iter().position(is_present);
        present = present.or(found.map(|dot| each.len() + dot));
        each.extend(trials.iter().map(|trial| Readout {
            title: capitalised(&knob_text(knob, trial.value)),
            values: named_errors(study, knob, trial),
        }));
        edits.extend(trials.iter().map(|trial| knob.set(trial.value)));
        dots_x.extend(df);
        dots_y.extend(errors.unseen);
    }
    let readouts = Readouts::dots(&dots_x, &dots_y, move |dot| each[dot].clone());
    (
        x,
        readouts.choosing(present, move |dot| edits[dot].clone().into()),
    )
}
