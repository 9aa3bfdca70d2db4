//! The posterior as curves: its mean, samples of it, and the band for a new point.

use crate::analysis::Study;
use crate::analysis::bayes::Belief;
use crate::export::Equation;
use crate::plot::{Chart, Ink, Mark, Marker, opacity, radius, width};
use crate::regression::basis::{BasisFit, PosteriorCurves};
use crate::regression::vector::gather;
use crate::scene::StraightLine;
use crate::views::charts::{
    CROWD, TRAINING_POINTS, column_axis, path_through, point_radius, range_of,
};
use crate::views::groups::{self, along_one_input};
use crate::views::readout::{ColumnFormat, Readout, Readouts};
use crate::views::report::Report;
use crate::views::several::{along, held};
use crate::views::stand_in::StandIn;

pub const SAMPLED_CURVES: usize = 14;
pub const NEWEST: &str = "Newest point";
const BAND: &str = "95% predictive";
/// A Gaussian has 95% of its mass within this many standard deviations.
const DEVIATIONS: f64 = 1.959_963_984_540_054;
const SLICE_SAMPLES: usize = 161;

/// The lower and upper edges of the predictive band.
fn band(belief: &Belief, curves: &PosteriorCurves) -> [Vec<f64>; 2] {
    let reach = |deviation: &f64| match belief.is_improper {
        true => f64::INFINITY,
        false => DEVIATIONS * libm::hypot(*deviation, belief.spreads.noise),
    };
    [-1.0, 1.0].map(|side| {
        let pairs = curves.mean.iter().zip(&curves.deviation);
        Vec::from_iter(pairs.map(|(mean, deviation)| mean + side * reach(deviation)))
    })
}

fn mean_name(belief: &Belief) -> &'static str {
    match &belief.entered {
        _ if belief.is_improper => "Prior centre",
        Some(rows) if rows.is_empty() => "Prior mean",
        Some(_) | None => "Posterior mean",
    }
}

/// The band and the samples.
fn haze(belief: &Belief, x: &[f64], curves: &PosteriorCurves, ink: Ink) -> Vec<Mark> {
    let [lower, upper] = band(belief, curves);
    // The bands of groups overlap.
    let depth = if ink == Ink::Basis {
        opacity::LIGHT
    } else {
        opacity::FAINT
    };
    let fill = ink.fill(depth).meaning(BAND);
    let mut marks = vec![Mark::band(x, &lower, &upper, fill)];
    let paint = ink.line(width::THIN).faded(opacity::SOFT);
    let sample = |y: &Vec<f64>| Mark::line(x, y, paint.meaning("Sampled curves"));
    marks.extend(curves.samples.iter().map(sample));
    marks
}

/// The mean, and the band's name.
fn named(belief: &Belief, x: &[f64], curves: &PosteriorCurves) -> Vec<Mark> {
    if belief.is_improper {
        return Vec::new();
    }
    let [_, upper] = band(belief, curves);
    let paint = Ink::Basis.line(width::BOLD).meaning(mean_name(belief));
    vec![
        Mark::line(x, &curves.mean, paint).with_arrows(),
        Mark::edge_label(x, &upper, BAND, Ink::Basis),
    ]
}

/// Empty if every point has entered.
fn fades(study: &Study, belief: &Belief) -> Vec<f64> {
    let Some(rows) = &belief.entered else {
        return Vec::new();
    };
    let mut fades = vec![opacity::LIGHT; study.points().len()];
    rows.iter().for_each(|&row| fades[row] = opacity::SOLID);
    fades
}

/// Rings the newest point. Among a grey crowd, a few that have entered are drawn again, to stand out.
fn entered_marks(study: &Study, belief: &Belief, x: &[f64]) -> Vec<Mark> {
    let y = &study.points().y;
    let rows = belief.entered.as_deref().unwrap_or_default();
    let mut marks = Vec::new();
    let is_grey_crowd = y.len() > CROWD && study.sample.levels.is_empty();
    if is_grey_crowd && (1..=CROWD).contains(&rows.len()) {
        let paint = Ink::Text.dot(radius::MEDIUM).meaning("Points so far");
        let (x, y) = (gather(x, rows), gather(y, rows));
        marks.push(Mark::dots(&x, &y, Marker::Disc, paint));
    }
    let ring = Ink::Lwr.dot(radius::RING).meaning(NEWEST);
    let newest = |&row: &usize| Mark::dot((x[row], y[row]), Marker::Ring, ring);
    marks.extend(rows.last().map(newest));
    marks
}

/// On the main plot, in place of the models' curves. With categories, each group has its own.
pub async fn overlay(study: &Study, fit: &BasisFit, belief: &Belief, out: &mut Report) {
    let posterior = &belief.posterior;
    let groups = groups::groups(&study.scene.data, &study.sample);
    let overlay = &mut out.overlay;
    let mut path = Vec::new();
    if study.sample.levels.is_empty() {
        let grid = &study.grid;
        let curves = posterior
            .curves(grid, &belief.normals(SAMPLED_CURVES))
            .await;
        overlay
            .under
            .extend(haze(belief, grid, &curves, Ink::Basis));
        // Sparse points lie on top of the curve; a crowd would bury it.
        let layer = if study.points().len() > CROWD {
            &mut overlay.over
        } else {
            &mut overlay.under
        };
        layer.extend(named(belief, grid, &curves));
        path = path_through(grid, &curves.mean);
    }
    let normals = belief.normals(SAMPLED_CURVES.div_ceil(groups.len().max(1)));
    let leading = groups::leading(study, &groups);
    for (position, group) in groups.iter().enumerate() {
        let grid = group.grid(study.points(), 0, study.window.x, groups.len());
        let inputs = group.inputs(&[0.0], 0, &grid);
        let curves = posterior.curves(&inputs, &normals).await;
        let haze = haze(belief, &grid, &curves, group.ink());
        overlay.under.extend(haze);
        let paint = group.ink().line(width::BOLD);
        let mean = Mark::labelled(&grid, &curves.mean, paint, &group.name);
        overlay.over.push(mean);
        if position == leading {
            path = path_through(&grid, &curves.mean);
        }
    }
    let x = study.points().input(0);
    overlay.over.extend(entered_marks(study, belief, x));
    overlay.fades = fades(study, belief);
    overlay.omits_stems = true;

    let units = Equation::of(fit).await.units;
    let equation = match (belief.entered.as_deref(), path.first()) {
        // Every weight is 0, so there are no features to spell out.
        (Some([]), Some(&(_, intercept)))
            if fit.layout().inputs == 1 && !fit.layout().model.has_offset() =>
        {
            let level = StraightLine {
                intercept,
                slope: 0.0,
            };
            Equation::of_line(level, study.points())
        }
        _ => Equation::with_weights(fit, &posterior.weights(units), units).await,
    };
    let predict = async |x: &[f64]| posterior.predict(x).await;
    let name = mean_name(belief);
    let stand_in = StandIn::of_curve(study, name, Ink::Basis, predict, path, equation);
    overlay.stand_in = Some(stand_in.await);
}

/// With several inputs: along one of them, with the others held.
pub async fn slice(study: &Study, belief: &Belief, out: &mut Report) {
    let data = &study.scene.data;
    let points = study.points();
    let input = along(study);
    let x = points.input(input);
    let across = range_of(x, &[]);
    let grid = across.grid(SLICE_SAMPLES);
    let inputs = along_one_input(&held(study), input, &grid);
    let normals = belief.normals(SAMPLED_CURVES);
    let curves = belief.posterior.curves(&inputs, &normals).await;

    let mut marks = haze(belief, &grid, &curves, Ink::Basis);
    let dot = Ink::Muted.dot(0.7 * point_radius(x.len()));
    marks.push(Mark::Dots {
        x: x.to_vec(),
        y: points.y.clone(),
        shape: Marker::Disc,
        paint: dot.meaning(TRAINING_POINTS),
        fades: fades(study, belief),
    });
    marks.extend(named(belief, &grid, &curves));
    marks.extend(entered_marks(study, belief, x));
    let column = data.inputs[input];
    let chart = Chart::new(
        column_axis(study, column, across),
        column_axis(study, data.output, study.window.y),
        marks,
    );

    let name = data.variable_name(column);
    let summary = format!(
        "The curves run along {name}, with the other inputs held as in the plot’s Slice. The points vary in those too, so they can lie outside the band. The main plot and the scores are the basis fit’s."
    );
    let x_format = ColumnFormat::new(data, column, across);
    let y_format = ColumnFormat::new(data, data.output, study.window.y);
    let [lower, upper] = band(belief, &curves);
    let mean_name = mean_name(belief);
    let places = grid.clone();
    let describe = move |i: usize| {
        let mut readout = Readout::new(&format!("{name} = {}", x_format.computed(places[i])));
        if curves.mean[i].is_finite() {
            readout = readout.with(mean_name, y_format.computed(curves.mean[i]));
        }
        if lower[i].is_finite() && upper[i].is_finite() {
            let [low, high] = [lower[i], upper[i]].map(|edge| y_format.computed(edge));
            readout = readout.with(BAND, format!("{low} to {high}"));
        }
        readout
    };
    let readouts = Readouts::columns(&grid, describe);
    out.chart(
        "Posterior along one input",
        &summary,
        220.0,
        chart,
        readouts,
    );
    out.aside(&summary);
}
