//! LWR at one query: its Gaussian kernel, the points that it weighs, and its local line.

use super::examples;
use super::fades::fade;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::obstacle;
use crate::analysis::Study;
use crate::plot::{Ink, Mark, Marker, opacity, radius, width};
use crate::regression::lwr::{LocalLine, kernel_weights};
use crate::regression::{ModelKind, Span};
use crate::scene::{Choice, Layer, LocalKind, ModelEdit, settings};
use crate::text::number::{grouped, short, significant};
use crate::views::block::TextTable;
use crate::views::charts::{per_day_text, y_text};
use crate::views::command::{Animated, Motion};
use crate::views::control;
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "LWR window",
    subtitle: "A line per query",
    keywords: "locally weighted regression loess lowess bandwidth tau τ kernel smoother knn nearest neighbours neighbors",
    subject: Subject::MainPlot,
    driver: Driver::LocalKnob,
    picture: Picture::MainPlot(examples::local_fit),
    needs: &[Need::OneInput, Need::Points(1), Need::Revealed],
    show: |study, out| Box::pin(show(study, out)),
};

/// The height of the kernel's bell, as a fraction of the plot's.
const BELL_HEIGHT: f64 = 0.22;
/// A sweep crosses the plot in this many frames.
const SWEEP_FRAMES: f64 = 400.0;

pub(super) fn curve_is_shown(study: &Study) -> Shown {
    if study.scene.plot.shows(Layer::LocalFit) {
        return Ok(());
    }
    let kind = study.settings.local;
    let reason = format!(
        "This view is about {}, whose curve is switched off.",
        kind.label()
    );
    let way_out = match kind {
        LocalKind::Lwr => "Focus LWR",
        LocalKind::Neighbours => "Focus kNN",
    };
    Err(obstacle(
        &reason,
        way_out,
        ModelEdit::Focus(ModelKind::Local),
    ))
}

pub(super) fn probe_controls(study: &Study, out: &mut Report) {
    control::probe(study, out);
    let button = out.play_button("Sweep", Some(sweep(study)));
    out.buttons(vec![button]);
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    curve_is_shown(study)?;
    let fit = needs::fit_of(study, ModelKind::Local).await?;
    let Some(local) = fit.local() else {
        return Ok(());
    };
    let Some(line) = local.line(study.probe()) else {
        return Ok(());
    };
    let (weights, neighbours) = kernel_weights(&study.points().x, study.probe(), local.tau());
    out.overlay.fades = weights.iter().copied().map(fade).collect();
    overlay_bell(study, local.tau(), out);
    overlay_line(study, local.tau(), &line, out);
    out.overlay.add_probe(study);

    out.hint("Drag the handle under the bell, or sweep it. Each x gets its own line, and LWR keeps one dot of it.");
    probe_controls(study, out);
    let mut table = TextTable::new("", &[]);
    let prediction = if line.value.is_finite() {
        y_text(study, line.value)
    } else {
        "too large to hold".into()
    };
    table.row("Prediction", &[prediction]);
    table.row("Local slope", &[slope_text(study, &line)]);
    let of_all = format!(
        "{} of {}",
        significant(neighbours, 3),
        grouped(weights.len())
    );
    table.row("Effective neighbours", &[of_all]);
    if let Some(point) = study.selected() {
        let title = "Selected point’s kernel weight, against the nearest’s";
        table.row(title, &[short(weights[point])]).lit = true;
    }
    out.table(table);
    out.aside("Effective neighbours is (Σk)²/Σk² over the kernel weights k: it is N when all points count equally.");
    Ok(())
}

fn slope_text(study: &Study, line: &LocalLine) -> String {
    let data = &study.scene.data;
    let precision = study.precision().times(study.domain.length().recip());
    let slope = precision.clean(line.slope);
    if study.points().distinct_rows(2) < 2 {
        "none: it takes two different x".into()
    } else if !slope.is_finite() {
        "too steep to hold".into()
    } else if data.is_date(data.inputs[0]) {
        per_day_text(slope, study.domain.length())
    } else {
        short(slope)
    }
}

/// The kernel, standing on the bottom of the plot.
fn overlay_bell(study: &Study, tau: f64, out: &mut Report) {
    let window = study.window;
    let query = study.probe();
    let span = Span::new(
        window.x.clamp(query - 4.0 * tau),
        window.x.clamp(query + 4.0 * tau),
    );
    let x = span.grid(121);
    let kernel = |x: f64| libm::exp(-0.5 * ((x - query) / tau).powi(2));
    let bell: Vec<f64> = x
        .iter()
        .map(|&x| window.y.at(BELL_HEIGHT * kernel(x)))
        .collect();
    let floor = vec![window.y.low; x.len()];
    out.overlay.under.extend([
        Mark::band(
            &x,
            &floor,
            &bell,
            Ink::Lwr.fill(opacity::LIGHT).meaning("Kernel weights"),
        ),
        Mark::line(&x, &bell, Ink::Lwr.line(width::THIN)),
    ]);
}

fn overlay_line(study: &Study, tau: f64, line: &LocalLine, out: &mut Report) {
    let query = study.probe();
    let plot_width = study.window.x.length();
    let reach = (2.5 * tau).clamp(plot_width / 8.0, plot_width);
    let ends = [query - reach, query + reach];
    let heights = ends.map(|x| line.value + line.slope * (x - query));
    out.overlay.over.extend([
        Mark::labelled(&ends, &heights, Ink::Mine.line(width::BOLD), "Local line"),
        Mark::dot(
            (query, line.value),
            Marker::Disc,
            Ink::Lwr.dot(radius::LANDMARK).meaning("LWR prediction"),
        ),
    ]);
}

/// To the right edge: from the probe, or from the left edge if the probe is unset or nearly there.
fn sweep(study: &Study) -> Motion {
    let across = study.window.x;
    let underway = study
        .scene
        .views
        .probe
        .filter(|&x| across.fraction(x) <= 0.9);
    let allowed = settings::PROBE.range;
    Motion {
        moves: Animated::Probe,
        start: allowed.clamp(underway.unwrap_or(across.low)),
        stride: across.length() / SWEEP_FRAMES,
        end: allowed.clamp(across.high),
        growth: 1.0,
        interval: 16.0,
    }
}
