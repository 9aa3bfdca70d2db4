//! The inspector's views. Each has a file or folder that declares its tab, names, room and needs.

// What several views share.
mod abridge;
mod b_splines;
mod by_hand;
mod chips;
mod emblems;
mod examples;
mod fades;
mod histogram;
mod landscape;
mod needs;
mod selected_weight;
mod stepper;
mod straight_lines;
mod term_curves;
mod view;
mod ways_out;
mod weight_units;
mod without_point;

// The views.
mod bayes;
mod bias;
mod columns;
mod contours;
mod coverage;
mod derivation;
mod descent;
mod discard;
mod errors;
mod export;
mod formula;
mod guess;
mod holdout;
mod leverage;
mod likelihood;
mod line;
mod logistic;
mod matrices;
mod neighbours;
mod noise_to_loss;
mod outlier;
mod paths;
mod residuals;
mod shares;
mod slope;
mod squares;
mod summary;
mod sums;
mod table;
mod weights;
mod window;

pub use chips::chip_label;
pub use view::{Driver, Picture, Subject, Tab};

use super::block::{Item, Tone};
use super::report::Report;
use crate::analysis::Study;
use crate::scene::{LocalKind, Panel, Scene};
use strum::VariantArray;
use view::{Shown, View};

/// That of the open view, which takes half the stage for data that would not fit its column.
pub fn subject_of(scene: &Scene) -> Subject {
    match scene.views.open {
        Panel::Table if table::is_wide(&scene.data) => Subject::HalfStage,
        Panel::Columns if columns::is_wide(scene) => Subject::HalfStage,
        panel => view_of(panel).subject,
    }
}

/// The view as it is while `local` is the local model.
pub fn view_in(panel: Panel, local: LocalKind) -> &'static View {
    match local {
        LocalKind::Neighbours if panel == Panel::Window => &neighbours::VIEW,
        LocalKind::Neighbours | LocalKind::Lwr => view_of(panel),
    }
}

pub fn view_of(panel: Panel) -> &'static View {
    match panel {
        Panel::Errors => &errors::VIEW,
        Panel::Bias => &bias::VIEW,
        Panel::Holdout => &holdout::VIEW,
        Panel::Guess => &guess::VIEW,
        Panel::Weights => &weights::VIEW,
        Panel::Summary => &summary::VIEW,
        Panel::Formula => &formula::VIEW,
        Panel::Paths => &paths::VIEW,
        Panel::Window => &window::VIEW,
        Panel::Shares => &shares::VIEW,
        Panel::Discard => &discard::VIEW,
        Panel::Matrices => &matrices::VIEW,
        Panel::Derivation => &derivation::VIEW,
        Panel::Slope => &slope::VIEW,
        Panel::Line => &line::VIEW,
        Panel::Squares => &squares::VIEW,
        Panel::Contours => &contours::VIEW,
        Panel::Descent => &descent::VIEW,
        Panel::Likelihood => &likelihood::VIEW,
        Panel::NoiseToLoss => &noise_to_loss::VIEW,
        Panel::Bayes => &bayes::VIEW,
        Panel::Logistic => &logistic::VIEW,
        Panel::Outlier => &outlier::VIEW,
        Panel::Residuals => &residuals::VIEW,
        Panel::Leverage => &leverage::VIEW,
        Panel::Coverage => &coverage::VIEW,
        Panel::Sums => &sums::VIEW,
        Panel::Table => &table::VIEW,
        Panel::Columns => &columns::VIEW,
        Panel::Export => &export::VIEW,
    }
}

impl Tab {
    /// Its views, in the order that they are listed.
    pub fn panels(self) -> Vec<Panel> {
        let all = Panel::VARIANTS.iter().copied();
        all.filter(|&panel| view_of(panel).tab == self).collect()
    }
}

/// The open view. Where it does not apply, it says so and offers a way to where it does.
pub async fn inspect(study: &Study) -> Report {
    let mut report = Report::new(&study.scene);
    let view = view_in(study.scene.views.open, study.settings.local);
    if let Err(obstacle) = check_and_show(view, study, &mut report).await {
        report.note(Tone::Neutral, "", &obstacle.reason);
        report.buttons(vec![
            Item::new(obstacle.way_out, obstacle.action.clone()).on(true),
        ]);
        report.obstacle = Some(obstacle);
    }
    report
}

async fn check_and_show(view: &View, study: &Study, out: &mut Report) -> Shown {
    for &need in view.needs {
        needs::check(need, study).await?;
    }
    (view.show)(study, out).await
}
