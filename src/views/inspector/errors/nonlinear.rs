//! A nonlinear formula has no setting to sweep. It is one dot beside the error curve of LWR.

use super::verdict::Case;
use super::wording::unseen_name;
use super::{axis, by_df};
use crate::analysis::Study;
use crate::plot::{Chart, Ink, Mark, Marker, radius};
use crate::scene::{Choice, Knob, Part};
use crate::views::block::{Block, Tone};
use crate::views::inspector::needs;
use crate::views::inspector::view::Shown;
use crate::views::report::Report;

pub async fn show(study: &Study, knob: Knob, out: &mut Report) -> Shown {
    needs::fit(study).await?;
    let current = study.current_trial(knob).await;
    let rivals = study.rivals(knob).await;
    let mut trials = rivals.others.clone();
    trials.retain(|trial| trial.df.is_some());
    let all = [&trials[..], std::slice::from_ref(&current)].concat();
    let y = axis::error_axis(study, &all, current.unseen, rivals.mean.unseen, None);
    let mut marks = Vec::new();
    let (x, readouts) = by_df::draw(study, &[(Knob::Tau, trials)], current.clone(), &mut marks);
    let measure = study.scene.plot.error_measure;
    if let Some((weights, rmse)) = current.flexibility.zip(current.unseen) {
        let at = (x.span().clamp(weights), y.span().clamp(measure.of(rmse)));
        let paint = Ink::Basis.dot(radius::LANDMARK).meaning("This formula");
        marks.push(Mark::dot(at, Marker::Disc, paint));
        marks.push(Mark::label(at, 14.0, "This formula", Ink::Basis));
    }
    let unseen = unseen_name(study.check_against(knob));
    let summary = format!(
        "{} on {unseen}, for this formula and for LWR.",
        measure.label()
    );
    out.chart(
        "Error curve",
        &summary,
        270.0,
        Chart::new(x, y, marks),
        readouts,
    );
    if study.is_interim() {
        out.note(Tone::Neutral, "", "Still comparing…");
    } else if !study.scene.hidden.contains(Part::Verdict) {
        let case = Case {
            study,
            knob,
            current,
            rivals: &rivals,
        };
        out.list.push(Block::Verdict(case.ruling()));
        out.aside(&case.scope());
    }
    out.aside("A nonlinear formula has no setting to vary, so it is one dot, placed by its number of weights.");
    Ok(())
}
