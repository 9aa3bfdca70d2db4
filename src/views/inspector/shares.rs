//! The equivalent kernel: each point's share in one prediction.

use super::examples;
use super::fades::fade;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::not_linear_in_y;
use crate::analysis::Study;
use crate::analysis::precision::Precision;
use crate::plot::{Ink, Mark, Marker, radius, width};
use crate::regression::vector::{all_finite, argsort, largest_magnitude};
use crate::scene::{LocalKind, Look};
use crate::text::number::{counted, short};
use crate::views::at_hand;
use crate::views::block::TextTable;
use crate::views::charts::{column_axis, per_point_chart, per_point_readouts, x_text, y_text};
use crate::views::control;
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "Equivalent kernel",
    subtitle: "Each point’s influence",
    keywords: "smoother matrix contribution share prediction",
    subject: Subject::Column,
    driver: Driver::MainKnob,
    picture: Picture::LeadingFigure(examples::even_points),
    needs: &[Need::OneInput, Need::Fit, Need::NoOffset],
    show: |study, out| Box::pin(show(study, out)),
};

/// The table lists this many points, besides the selected one.
const LISTED: usize = 5;

async fn show(study: &Study, out: &mut Report) -> Shown {
    needs::linear_in_weights(study)?;
    let fit = needs::fit(study).await?;
    let query = study.probe();
    let ink = Ink::of(study.focus());
    let Some(shares) = fit.equivalent_kernel(&[query]).await else {
        return Err(not_linear_in_y(
            study,
            "Under absolute loss a prediction is not a fixed mix of the y.",
            "Under the lasso a prediction is not a fixed mix of the y: they also decide which weights are 0.",
        ));
    };
    let prediction = fit.predict(&[query]).await[0];
    out.overlay.add_probe(study);
    if !prediction.is_finite() || !all_finite(&shares) {
        out.text(&format!(
            "The model has no value at x = {}.",
            x_text(study, query)
        ));
        control::probe(study, out);
        return Ok(());
    }
    out.overlay.over.push(Mark::dot(
        (query, prediction),
        Marker::Knob,
        ink.dot(radius::LANDMARK).meaning("Prediction"),
    ));
    let largest = largest_magnitude(&shares).max(f64::MIN_POSITIVE);
    out.overlay.fades = shares
        .iter()
        .map(|share| fade(share.abs() / largest))
        .collect();

    out.hint(match study.settings.local {
_ if !at_hand::has_both_cards(&study.scene) => "Drag the probe, and see which points the prediction listens to.",
LocalKind::Lwr => "Drag the probe, and switch models. A polynomial listens to far points; LWR with a small τ hardly does.",
LocalKind::Neighbours => "Drag the probe, and switch models. A polynomial listens to far points; kNN only to the nearest.",
    });
    let x_axis = column_axis(study, study.scene.data.inputs[0], study.window.x);
    let title = "Share in the prediction";
    let mut chart = per_point_chart(study, &study.points().x, x_axis, &shares, title, ink);
    chart.marks.insert(
        0,
        Mark::vertical(
            query,
            Ink::Muted
                .line(width::HAIRLINE)
                .dashed()
                .meaning("Chosen x"),
        ),
    );
    let sentence = format!(
        "Each point contributes its share times its y. Together they make ŷ = {}.",
        y_text(study, prediction)
    );
    let precision = Precision::of_solution(largest);
    let readouts = per_point_readouts(study, &study.points().x, &shares, "Share", precision);
    out.chart(
        "Shares in the prediction",
        &sentence,
        170.0,
        chart,
        readouts,
    );
    control::probe(study, out);
    out.table(contributions(study, &shares, prediction));
    out.text(&sentence);
    Ok(())
}

/// The largest shares, then all the others as one row, then the total, which is the `prediction`.
fn contributions(study: &Study, shares: &[f64], prediction: f64) -> TextTable {
    let points = study.points();
    let negated_sizes: Vec<f64> = shares.iter().map(|share| -share.abs()).collect();
    let mut listed = argsort(&negated_sizes);
    listed.truncate(LISTED);
    listed.extend(study.selected().filter(|point| !listed.contains(point)));
    let precision = Precision::of_solution(largest_magnitude(shares));
    let share_text = |share: f64| short(precision.clean(share));

    let mut table = TextTable::new("The largest shares", &["x", "Share", "y", "Contribution"]);
    for &point in &listed {
        let y = points.y[point];
        let cells = [
            share_text(shares[point]),
            y_text(study, y),
            y_text(study, shares[point] * y),
        ];
        let row = table.row(&x_text(study, points.x[point]), &cells);
        row.lit = study.selected() == Some(point);
        row.action = Some(Look::Select(Some(study.sample.training.rows[point])).into());
    }
    let sum_cells = |share: f64, contribution: f64| {
        [
            share_text(share),
            String::new(),
            y_text(study, contribution),
        ]
    };
    let others: Vec<usize> = (0..points.len())
        .filter(|point| !listed.contains(point))
        .collect();
    if !others.is_empty() {
        let share = others.iter().map(|&point| shares[point]).sum();
        let contribution = others
            .iter()
            .map(|&point| shares[point] * points.y[point])
            .sum();
        table.row(
            &counted(others.len(), "other point"),
            &sum_cells(share, contribution),
        );
    }
    table.row("Total, ŷ", &sum_cells(shares.iter().sum(), prediction));
    table
}
