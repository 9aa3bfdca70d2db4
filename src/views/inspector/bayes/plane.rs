//! A line's prior, likelihood and posterior over its intercept and slope (Bishop 2006, figure 3.7).

use super::curves::{NEWEST, SAMPLED_CURVES};
use crate::analysis::Study;
use crate::analysis::bayes::{Belief, prior_of};
use crate::analysis::bell::Bell;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Point, opacity, radius, width};
use crate::regression::Span;
use crate::regression::basis::{BasisFit, Units};
use crate::regression::vector::all_finite;
use crate::views::charts::{x_is_date, x_text};
use crate::views::readout::{ColumnFormat, Readout, Readouts};
use crate::views::report::Report;

/// A bell is shaded by fills that are stacked at these standard deviations. The first is outlined.
const CONTOURS: [f64; 4] = [2.0, 1.5, 1.0, 0.5];
/// The axes reach this many standard deviations of the estimated prior.
const REACH: f64 = 2.5;

/// Lines by their height at `pivot` and their slope. The axes do not follow the sliders or the
/// points that have entered, so that the bells are seen to move.
struct Plane {
    pivot: f64,
    heights: Span,
    slopes: Span,
}

impl Plane {
    /// That a·height + b·slope is `value` give or take `spread`, for a [`Bell`] on axes of length 1.
    fn measurement(&self, a: f64, b: f64, value: f64, spread: f64) -> [f64; 3] {
        let at_middle = a * self.heights.middle() + b * self.slopes.middle();
        [
            a * self.heights.length(),
            b * self.slopes.length(),
            value - at_middle,
        ]
        .map(|entry| entry / spread)
    }

    /// Empty if it cannot be computed in f64.
    fn contour(&self, bell: Bell, deviations: f64) -> Vec<Point> {
        let place = |(p, q): Point| (self.heights.at(0.5 + p), self.slopes.at(0.5 + q));
        let corners = Vec::from_iter(bell.contour(deviations).into_iter().map(place));
        let is_finite = corners.iter().all(|&(p, q)| all_finite(&[p, q]));
        if is_finite { corners } else { Vec::new() }
    }

    fn shaded(&self, bell: Bell, ink: Ink, depth: f64, name: &'static str) -> Vec<Mark> {
        let fill = ink.fill(depth).meaning(name);
        let shade = |deviations| Mark::Polygon(self.contour(bell, deviations), fill);
        let (x, y): (Vec<f64>, Vec<f64>) = self.contour(bell, CONTOURS[0]).into_iter().unzip();
        let edge = ink.line(width::THIN).faded(opacity::STRONG);
        let mut marks = Vec::from(CONTOURS.map(shade));
        marks.push(Mark::labelled(&x, &y, edge, name));
        marks
    }
}

/// The weight that the prior is on, for a line of slope 1.
pub async fn weight_per_slope(study: &Study, fit: &BasisFit) -> f64 {
    let on = prior_of(study).on;
    let unit = match on.units() {
        Units::Raw => 1.0,
        Units::Scaled => fit.layout().variables[0].scale,
    };
    unit * fit.factors().penalty_factors(on).await[0]
}

pub async fn chart(study: &Study, fit: &BasisFit, belief: &Belief, out: &mut Report) {
    let points = study.points();
    let prior = prior_of(study);
    let variable = fit.layout().variables[0];
    let origin = match prior.on.units() {
        Units::Raw => 0.0,
        Units::Scaled => variable.centre,
    };
    let weight_per_slope = weight_per_slope(study, fit).await;
    // Far from the data, the intercept and the slope would move as one.
    let has_intercept = study.window.x.contains(0.0);
    let pivot = if has_intercept { 0.0 } else { variable.centre };
    let best_height = fit.predict(&[pivot]).await[0];
    let steepest = REACH * belief.estimated.prior / weight_per_slope;
    let reach = study.window.y.length().max(steepest * variable.scale) / 2.0;
    let mut heights = Span::new(best_height - reach, best_height + reach);
    if prior.covers_intercept {
        let widest = REACH * belief.estimated.prior;
        heights = heights.union(Span::new(-widest, widest));
    }
    let plane = Plane {
        pivot,
        heights,
        slopes: Span::new(-steepest, steepest),
    };
    if !(plane.heights.length().is_normal() && plane.slopes.length().is_normal()) {
        return out.aside("The intercept and the slope are too extreme to draw.");
    }

    let spreads = belief.spreads;
    let on_slope = plane.measurement(0.0, weight_per_slope, 0.0, spreads.prior);
    let mut before = Bell::default().times(on_slope);
    if prior.covers_intercept {
        before = before.times(plane.measurement(1.0, origin - pivot, 0.0, spreads.prior));
    }
    let of_point =
        |row: usize| plane.measurement(1.0, points.x[row] - pivot, points.y[row], spreads.noise);
    let all = Vec::from_iter(0..points.len());
    let rows = belief.entered.as_ref().unwrap_or(&all);
    let measurements = rows.iter().copied().map(of_point);
    let likelihood = measurements.fold(Bell::default(), Bell::times);

    let mut marks = plane.shaded(before, Ink::Muted, opacity::TRACE, "Prior");
    if let Some(&newest) = belief.entered.as_ref().and_then(|rows| rows.last())
        && rows.len() > 1
    {
        let stripe = plane.contour(Bell::default().times(of_point(newest)), CONTOURS[0]);
        let (x, y): (Vec<f64>, Vec<f64>) = stripe.iter().copied().unzip();
        let fill = Ink::Lwr.fill(opacity::FAINT).meaning(NEWEST);
        marks.push(Mark::Polygon(stripe, fill));
        marks.push(Mark::edge_label(&x, &y, NEWEST, Ink::Lwr));
    }
    if !rows.is_empty() {
        marks.extend(plane.shaded(likelihood, Ink::Truth, opacity::TRACE, "Likelihood"));
        let after = before.product(likelihood);
        marks.extend(plane.shaded(after, Ink::Basis, opacity::LIGHT, "Posterior"));
    }
    let (dots, readouts) = sampled_lines(&plane, belief, variable.scale).await;
    marks.push(dots);

    let across = if has_intercept {
        "Intercept".into()
    } else {
        format!("Height at x = {}", x_text(study, pivot))
    };
    let up = if x_is_date(study) {
        "Slope, per day"
    } else {
        "Slope"
    };
    let chart = Chart::new(
        Axis::linear(plane.heights, &across),
        Axis::linear(plane.slopes, up),
        marks,
    );
    let summary = "The posterior is the prior times the likelihood. Each dot is one of the thin lines, and each outline is two standard deviations out.";
    out.chart(
        "Prior, likelihood and posterior",
        summary,
        250.0,
        chart,
        readouts,
    );
    out.aside(summary);
}

/// The lines on the main plot, as dots. Their slopes are measured over this `run`.
async fn sampled_lines(plane: &Plane, belief: &Belief, run: f64) -> (Mark, Readouts) {
    let ends = [plane.pivot, plane.pivot + run];
    let normals = belief.normals(SAMPLED_CURVES);
    let lines = belief.posterior.curves(&ends, &normals).await.samples;
    let place = |y: &Vec<f64>| (y[0], (y[1] - y[0]) / run);
    let places = lines.iter().map(place);
    let (heights, slopes): (Vec<f64>, Vec<f64>) =
        places.filter(|&(p, q)| all_finite(&[p, q])).unzip();
    let paint = Ink::Basis.dot(radius::TINY).meaning("Sampled lines");
    let dots = Mark::dots(&heights, &slopes, Marker::Disc, paint);
    let height_name = if plane.pivot == 0.0 {
        "Intercept"
    } else {
        "Height"
    };
    let read = |(position, (&height, &slope)): (usize, (&f64, &f64))| {
        Readout::new(&format!("Sampled line {}", position + 1))
            .with(
                height_name,
                ColumnFormat::along(plane.heights).computed(height),
            )
            .with("Slope", ColumnFormat::along(plane.slopes).computed(slope))
    };
    let each = Vec::from_iter(heights.iter().zip(&slopes).enumerate().map(read));
    let readouts = Readouts::dots(&heights, &slopes, move |line| each[line].clone());
    (dots, readouts.left_to_right())
}
