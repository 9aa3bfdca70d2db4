//! The inspector's views: one function each, grouped by idea.

mod bias;
mod data;
mod derivation;
mod descent;
mod diagnostics;
mod errors;
mod guess;
mod holdout;
mod likelihood;
mod lines;
mod locality;
mod matrices;
mod needs;
mod weights;

use super::block::{Item, Tone};
use super::report::{Blocks, Overlay, Report};
use crate::analysis::Study;
use crate::scene::Panel;
use needs::Obstacle;
use std::pin::Pin;

type Shown = Result<(), Obstacle>;

/// The open view. Where it does not apply, it says so and offers a setting where it does.
pub async fn inspect(study: &Study) -> Report {
    let mut report = Report {
        blocks: Blocks::new(&study.scene),
        overlay: Overlay::default(),
    };
    let out = &mut report;
    let view: Pin<Box<dyn Future<Output = Shown>>> = match study.scene.panel {
        Panel::Errors => Box::pin(errors::errors(study, out)),
        Panel::Bias => Box::pin(bias::bias(study, out)),
        Panel::Holdout => Box::pin(holdout::holdout(study, out)),
        Panel::Guess => Box::pin(guess::guess(study, out)),
        Panel::Weights => Box::pin(weights::weights(study, out)),
        Panel::Paths => Box::pin(weights::paths(study, out)),
        Panel::Window => Box::pin(locality::window(study, out)),
        Panel::Shares => Box::pin(locality::shares(study, out)),
        Panel::Discard => Box::pin(locality::discard(study, out)),
        Panel::Matrices => Box::pin(matrices::matrices(study, out)),
        Panel::Derivation => Box::pin(derivation::derivation(study, out)),
        Panel::Slope => Box::pin(lines::slope(study, out)),
        Panel::Line => Box::pin(lines::my_line(study, out)),
        Panel::Squares => Box::pin(lines::r2_squares(study, out)),
        Panel::Contours => Box::pin(descent::contours(study, out)),
        Panel::Descent => Box::pin(descent::descent(study, out)),
        Panel::Likelihood => Box::pin(likelihood::likelihood(study, out)),
        Panel::Outlier => Box::pin(likelihood::outlier(study, out)),
        Panel::Residuals => Box::pin(diagnostics::residuals(study, out)),
        Panel::Leverage => Box::pin(diagnostics::leverage(study, out)),
        Panel::Sums => Box::pin(diagnostics::sums(study, out)),
        Panel::Table => Box::pin(data::table(study, out)),
        Panel::Columns => Box::pin(data::columns(study, out)),
        Panel::Export => Box::pin(data::export(study, out)),
    };
    if let Err(Obstacle { reason, way_out }) = view.await {
        report.note(Tone::Neutral, "", &reason);
        if let Some((label, action)) = way_out {
            report.buttons(vec![Item::new(label, action).on(true)]);
        }
    }
    report
}
