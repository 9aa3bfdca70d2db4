//! The fit as it would be without one training point.

use super::weight_units::{shown_units, term_name, weights_title};
use crate::analysis::Study;
use crate::analysis::precision::computed_weights;
use crate::plot::{Ink, Mark, width};
use crate::regression::Fit;
use crate::regression::basis::{BasisFit, Feature, Health};
use crate::views::block::TextTable;
use crate::views::charts::y_text;
use crate::views::groups::along_one_input;
use crate::views::readout::measured;
use crate::views::report::Report;
use crate::views::staircase::outline;

const NAME: &str = "Without this point";
/// The weights of a larger model are not listed.
const MOST_WEIGHTS: usize = 21;

pub async fn show(study: &Study, fit: &Fit, point: usize, out: &mut Report) {
    let points = study.points();
    if points.len() < 2 {
        return;
    }
    let Ok(without) = fit.refit(points.without(point)).await else {
        return;
    };
    if let Some((whole, rest)) = fit.basis().zip(without.basis())
        && rest.health() != Health::Ordinary
        && (rest.rank() < whole.rank() || whole.health() == Health::Ordinary)
    {
        out.text("Without this point, the others do not settle the fit.");
        return;
    }
    let at = points.row(point);
    if !study.scene.is_projected() {
        // With categories, it is the curve of this point's group.
        let curve = without.predict(&along_one_input(&at, 0, &study.grid)).await;
        let (x, curve) = outline(without.is_stepped(), &study.grid, &curve);
        let paint = Ink::Mine.line(width::MEDIUM).dashed();
        let mark = Mark::labelled(&x, &curve, paint, NAME);
        out.overlay.over.push(mark.with_arrows());
    }
    let mut table = TextTable::new("", &["", "With it", NAME]);
    let fitted = [fit.predict(&at).await[0], without.predict(&at).await[0]];
    let cell = |y: f64| {
        if y.is_finite() {
            y_text(study, y)
        } else {
            measured(y)
        }
    };
    table.row("Its ŷ", &fitted.map(cell));
    if let Some((whole, rest)) = fit.basis().zip(without.basis()) {
        add_weights(study, whole, rest, &mut table).await;
    }
    out.table(table);
}

async fn add_weights(study: &Study, whole: &BasisFit, rest: &BasisFit, table: &mut TextTable) {
    let layout = whole.layout();
    if !(1..=MOST_WEIGHTS).contains(&layout.weight_count()) {
        return;
    }
    let units = shown_units(study, whole);
    let before = computed_weights(whole, units).await;
    let after = computed_weights(rest, units).await;
    table.caption = format!(
        "Its fitted value, and the {}",
        weights_title(units).to_lowercase()
    );
    for ((feature, before), after) in layout.features().iter().zip(before).zip(after) {
        let cells = [before, after].map(|weight| measured(weight.clean()));
        let name = match feature {
            Feature::Intercept => "Intercept".into(),
            Feature::Power(..)
            | Feature::Term(..)
            | Feature::Shifted { .. }
            | Feature::Typed(_)
            | Feature::Spline { .. } => term_name(study, layout, feature, units),
        };
        table.row(&name, &cells);
    }
}
