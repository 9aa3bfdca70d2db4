//! The equivalent kernel: each point's share in one prediction.

use super::fades::fade;
use super::needs;
use super::view::{Need, Shown, Tab, View};
use super::ways_out::use_squared_loss;
use crate::analysis::Study;
use crate::plot::{Ink, Mark, Marker, radius, width};
use crate::regression::vector::{argsort, largest_magnitude};
use crate::scene::Look;
use crate::text::number::short;
use crate::views::block::TextTable;
use crate::views::charts::{column_axis, per_point_chart, x_text, y_text};
use crate::views::control;
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "Which points make a prediction",
    needs: &[Need::OneInput, Need::Fit],
    show: |study, out| Box::pin(show(study, out)),
};

/// The table lists this many points, besides the selected one.
const LISTED: usize = 5;

async fn show(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let query = study.probe();
    let ink = Ink::of(study.focus());
    let Some(shares) = fit.equivalent_kernel(&[query]).await else {
        return Err(use_squared_loss(
            "Under absolute loss a prediction is not a fixed mix of the y.",
        ));
    };
    let prediction = fit.predict(&[query]).await[0];
    out.overlay.add_probe(study);
    out.overlay.over.push(Mark::dot(
        (query, prediction),
        Marker::Knob,
        ink.dot(radius::LANDMARK),
    ));
    let largest = largest_magnitude(&shares);
    out.overlay.fades = shares
        .iter()
        .map(|share| fade(share.abs() / largest))
        .collect();

    out.hint(
        "Drag the probe, and switch models. A polynomial listens to far points; LWR hardly does.",
    );
    let x_axis = column_axis(study, study.scene.data.inputs[0], study.window.x);
    let title = "Share in the prediction";
    let (mut chart, pick) = per_point_chart(study, &study.points().x, x_axis, &shares, title, ink);
    chart.marks.insert(
        0,
        Mark::vertical(query, Ink::Muted.line(width::HAIRLINE).dashed()),
    );
    let sentence = format!(
        "Each point contributes its share times its y. Together they make ŷ = {}.",
        y_text(study, prediction)
    );
    out.chart("Shares in the prediction", &sentence, 170.0, chart, pick);
    control::probe(study, out);
    out.table(largest_shares(study, &shares));
    out.text(&sentence);
    Ok(())
}

fn largest_shares(study: &Study, shares: &[f64]) -> TextTable {
    let points = study.points();
    let negated_sizes: Vec<f64> = shares.iter().map(|share| -share.abs()).collect();
    let mut listed = argsort(&negated_sizes);
    listed.truncate(LISTED);
    listed.extend(study.selected().filter(|point| !listed.contains(point)));
    let mut table = TextTable::new("The largest shares", &["x", "Share", "y", "Contribution"]);
    for point in listed {
        let y = points.y[point];
        let cells = [
            short(shares[point]),
            y_text(study, y),
            short(shares[point] * y),
        ];
        let row = table.row(&x_text(study, points.x[point]), &cells);
        row.lit = study.selected() == Some(point);
        row.action = Some(Look::Select(Some(study.sample.training.rows[point])).into());
    }
    table
}
