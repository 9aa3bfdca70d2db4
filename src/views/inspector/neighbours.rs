//! Nearest neighbours at one query: the window that holds them, and their mean.

use super::examples;
use super::fades::fade;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::window::{curve_is_shown, probe_controls};
use crate::analysis::Study;
use crate::plot::{Ink, Mark, Marker, opacity, radius, width};
use crate::regression::ModelKind;
use crate::regression::vector::{gather, largest_magnitude};
use crate::text::number::{counted, grouped, short};
use crate::views::block::TextTable;
use crate::views::charts::y_text;
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "kNN window",
    subtitle: "A mean per query",
    keywords: "k nearest neighbours neighbors",
    subject: Subject::MainPlot,
    driver: Driver::LocalKnob,
    picture: Picture::MainPlot(examples::local_fit),
    needs: &[Need::OneInput, Need::Points(1), Need::Revealed],
    show: |study, out| Box::pin(show(study, out)),
};

/// The line at the mean reaches at least this fraction of the plot's width to each side.
const LEAST_REACH: f64 = 0.02;

async fn show(study: &Study, out: &mut Report) -> Shown {
    curve_is_shown(study)?;
    let fit = needs::fit_of(study, ModelKind::Local).await?;
    let Some(nearest) = fit.neighbours() else {
        return Ok(());
    };
    let query = study.probe();
    let shares = nearest.equivalent_kernel(&[query]).await;
    let prediction = fit.predict(&[query]).await[0];
    let members = Vec::from_iter((0..shares.len()).filter(|&point| shares[point] > 0.0));
    let distances = gather(&study.points().x, &members);
    let distances = Vec::from_iter(distances.iter().map(|x| x - query));
    let farthest = largest_magnitude(&distances);
    let largest = largest_magnitude(&shares);
    out.overlay.fades = shares.iter().map(|share| fade(share / largest)).collect();
    overlay_window(study, farthest, prediction, out);
    out.overlay.add_probe(study);

    out.hint("Drag the handle, or sweep it. The window widens until it holds k points, and the curve steps whenever one of them is swapped for another.");
    probe_controls(study, out);
    let mut table = TextTable::new("", &[]);
    table.row("Prediction", &[y_text(study, prediction)]);
    let of_all = format!("{} of {}", grouped(members.len()), grouped(shares.len()));
    table.row("Points in the window", &[of_all]);
    let data = &study.scene.data;
    let unit = if data.is_date(data.inputs[0]) {
        ", in days"
    } else {
        ""
    };
    table.row(
        &format!("Distance to the farthest{unit}"),
        &[short(farthest)],
    );
    if let Some(point) = study.selected() {
        table
            .row("Selected point’s share", &[short(shares[point])])
            .lit = true;
    }
    out.table(table);
    if members.len() > nearest.k() {
        out.text(&format!(
            "The window holds {} for {}: the farthest are equally far, and share what places are left.",
            counted(members.len(), "point"),
            counted(nearest.k(), "place")
        ));
    }
    out.aside("LWR fixes the window’s width, and the number of points in it varies. Here it is the other way round.");
    Ok(())
}

fn overlay_window(study: &Study, farthest: f64, prediction: f64, out: &mut Report) {
    let query = study.probe();
    let corners = [
        (query - farthest, f64::NEG_INFINITY),
        (query + farthest, f64::INFINITY),
    ];
    let shade = Ink::Lwr.fill(opacity::LIGHT).meaning("The k nearest");
    out.overlay.under.push(Mark::Boxes(vec![corners], shade));
    let reach = farthest.max(LEAST_REACH * study.window.x.length());
    out.overlay.over.extend([
        Mark::labelled(
            &[query - reach, query + reach],
            &[prediction; 2],
            Ink::Mine.line(width::BOLD),
            "Their mean",
        ),
        Mark::dot(
            (query, prediction),
            Marker::Disc,
            Ink::Lwr.dot(radius::LANDMARK).meaning("kNN prediction"),
        ),
    ]);
}
