//! Least squares against least absolute deviations, on the same basis.

use super::examples;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::USE_LINE;
use crate::analysis::Study;
use crate::data::dataset::Dataset;
use crate::data::table::Table;
use crate::plot::{Ink, Mark, Point, width};
use crate::regression::{BasisModel, Loss, Model, Penalty};
use crate::scene::{Action, Choice};
use crate::text::number::score;
use crate::views::at_hand;
use crate::views::block::{Item, TextTable};
use crate::views::report::Report;
use crate::views::stand_in::{ScoredCurve, StandIn};
use strum::VariantArray;

pub static VIEW: View = View {
    tab: Tab::Loss,
    title: "Absolute loss",
    subtitle: "Resisting an outlier",
    keywords: "robust outliers L1 MAE median least deviations squared",
    subject: Subject::MainPlot,
    driver: Driver::Own,
    picture: Picture::MainPlot(examples::with_outlier),
    needs: &[Need::OneInput, Need::BasisFit],
    show: |study, out| Box::pin(show(study, out)),
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    let measure = study.scene.plot.error_measure;
    out.hint(if at_hand::drags_points(&study.scene) {
        "Drag one point far up. Then drag it far to the side instead."
    } else {
        "Compare the two curves near the points that lie furthest from them."
    });
    let mut table = TextTable::new(
        "Neither loss can be beaten on its own measure",
        &["", measure.label(), "MAE"],
    );
    let mut rival = None;
    for &loss in Loss::VARIANTS {
        let model = BasisModel {
            loss,
            penalty: Penalty::None,
            ..study.basis_model()
        };
        let fit = needs::fit_with(study, Model::Basis(model)).await?;
        let name = format!("{} loss", loss.label());
        let paint = match loss {
            Loss::Squared => Ink::Basis.line(width::BOLD),
            Loss::Absolute => Ink::Truth.line(width::BOLD).dashed(),
        };
        let curve = fit.predict(&study.grid).await;
        out.overlay
            .under
            .push(Mark::labelled(&study.grid, &curve, paint, &name));
        if loss == study.settings.loss {
            out.overlay.stand_in = Some(StandIn::of_fit(study, &name, paint.ink, &fit).await);
        } else {
            rival = Some(ScoredCurve::of_fit(study, &name, paint.ink, &fit).await);
        }
        let scores = study.precision().clean_scores(fit.scores().await);
        let squared_error = scores.rmse.map(|rmse| measure.of(rmse));
        table
            .row(&name, &[score(squared_error), score(scores.mae)])
            .ink = Some(paint.ink);
    }
    if let Some(rival) = rival {
        out.overlay.set_rival(rival);
    }
    out.table(table);
    out.text("Squaring lets one large miss outweigh many small ones. Absolute loss resists an outlier in y, but a point far out in x can capture both fits.");
    out.buttons(vec![
        Item::new("Example: an outlier in y", example((5.0, 15.0))),
        Item::new("Example: far out in x", example((30.0, 0.0))),
    ]);
    if study.settings.ridge > 0.0 || study.settings.lasso > 0.0 {
        out.aside("Both fits are drawn without a penalty here.");
    }
    Ok(())
}

/// A straight line fitted to nine points on y = x, and one `outlier`.
pub(super) fn example(outlier: Point) -> Action {
    let on_line = (1..=9).map(f64::from).map(|x| (x, x));
    let (x, y) = on_line.chain([outlier]).unzip();
    Action::load(Dataset::own(Table::of_xy(x, y))).and(USE_LINE)
}
