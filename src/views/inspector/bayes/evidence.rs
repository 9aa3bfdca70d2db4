//! The evidence against the degree or the count, with the best marked.

use crate::analysis::Study;
use crate::analysis::bayes::{Evidence, evidence_by_size, size_knob};
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Paint, Scale, radius, width};
use crate::regression::Span;
use crate::regression::vector::extremes;
use crate::scene::{Choice, Part};
use crate::text::number::short;
use crate::views::charts::{PRESENT_SETTING, knob_axis, knob_readouts, knob_text};
use crate::views::readout::measured;
use crate::views::report::Report;

/// The axis is linear for about this far below the best, and logarithmic beyond.
const NEAR: f64 = 3.0;
/// Log evidences that are closer than this are tied, and the smaller model is the best.
const TIE: f64 = 1e-9;

pub async fn against_size(study: &Study, out: &mut Report) {
    let Some(knob) = size_knob(study) else {
        return out.aside("This basis has no degree or count to compare the evidence over.");
    };
    let all = evidence_by_size(study, knob).await;
    let sizes = Vec::from_iter(all.iter().map(|evidence| evidence.size));
    let (lowest, highest) = extremes(&Vec::from_iter(all.iter().map(|one| one.logarithm)));
    let is_best = |one: &&Evidence| highest - one.logarithm <= TIE;
    let Some(best) = all.iter().find(is_best).filter(|_| all.len() > 1) else {
        if !study.is_interim() {
            out.aside("The evidence is too small to represent at this prior and noise.");
        }
        return;
    };
    let below = Vec::from_iter(all.iter().map(|one| one.logarithm - highest));
    let line = Ink::Basis.line(width::REGULAR).meaning("Log evidence");
    let mut marks = vec![
        Mark::vertical(knob.value(study), Paint::GUIDE.meaning(PRESENT_SETTING)),
        Mark::line(&sizes, &below, line),
        Mark::dots(&sizes, &below, Marker::Disc, Ink::Basis.dot(radius::SMALL)),
    ];
    let name = knob.label().to_lowercase();
    let is_told = !study.scene.hidden.contains(Part::Verdict) && !study.is_interim();
    let mut summary =
        format!("The evidence is how probable each {name} makes all the training points.");
    if is_told && highest - lowest <= TIE {
        summary += " Here it is the same for each.";
    } else if is_told {
        let ring = Ink::Truth.dot(radius::LANDMARK).meaning("Best");
        marks.push(Mark::dot((best.size, 0.0), Marker::Ring, ring));
        marks.push(Mark::label((best.size, 0.0), 15.0, "Best", Ink::Truth));
        let size = knob_text(knob, best.size);
        summary += &format!(" Of these, {size} has the most.");
    }
    if study.basis_model().basis.is_placed() {
        summary += " Each is spaced evenly, and not as you placed them.";
    }
    let state = &study.scene.views.bayes;
    summary += match (state.prior_sd, state.noise_sd) {
        (None, None) => " Each has its own estimate of the prior and the noise.",
        (None, Some(_)) => " Each has its own estimate of the prior.",
        (Some(_), None) => " Each has its own estimate of the noise.",
        (Some(_), Some(_)) => "",
    };

    let heights = Span::new((lowest - highest).min(-NEAR), 0.0);
    let axis = Axis::new(
        heights,
        Scale::SignedLog(NEAR),
        "Log evidence, less the best",
    )
    .padded(0.2);
    let chart = Chart::new(knob_axis(knob, &sizes), axis, marks);
    let numbers = |position: usize| {
        let one = all[position];
        vec![
            ("Log evidence".into(), measured(one.logarithm)),
            ("Less the best".into(), measured(below[position])),
            ("Prior width".into(), short(one.spreads.prior)),
            ("Noise σ".into(), short(one.spreads.noise)),
        ]
    };
    let readouts = knob_readouts(study, knob, &sizes, &numbers);
    out.chart("Evidence", &summary, 170.0, chart, readouts);
    out.aside(&summary);
}
