//! Two penalised weights as a plane: the loss's contours, and the diamond or circle that meets one.
//!
//! A penalised fit has the least loss among the weights whose penalty is no larger than its own. So
//! the two curves through it touch, and do not cross.

use super::{Along, knob_of};
use crate::analysis::Study;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Paint, Point, opacity, radius, width};
use crate::regression::Span;
use crate::regression::basis::{ReducedLoss, column};
use crate::regression::vector::{all_finite, argsort, dot, largest_magnitude};
use crate::scene::PathKind;
use crate::views::charts::{capitalised, knob_text};
use crate::views::readout::{Readout, Readouts, measured};
use crate::views::report::Report;
use std::f64::consts::TAU;

/// A multiple of 4, so that the diamond keeps its corners.
const CORNERS: usize = 240;
const CONTOURS: usize = 5;
/// The axes reach this many times the largest weight of the best fit, the path and the penalty's outline.
const MARGIN: f64 = 1.35;
/// A trough is drawn as an ellipse whose curvatures have this ratio, and whose ends are out of sight.
const FLATTEST: f64 = 1e-10;
const HEIGHT: f64 = 300.0;

/// The loss above its least value, as a quadratic form along its principal axes.
struct Bowl {
    bottom: Point,
    /// The direction in which it is steepest.
    steepest: Point,
    /// The curvature at right angles to that, as a share of the greatest.
    flatness: f64,
}

impl Bowl {
    /// A trough's bottom is its place with the smallest weights. `None` if the loss is level.
    fn new(loss: &ReducedLoss) -> Option<Bowl> {
        let size = largest_magnitude(loss.columns.as_slice());
        let scaled = |j| Vec::from_iter(column(&loss.columns, j).iter().map(|entry| entry / size));
        let (a, b) = (scaled(0), scaled(1));
        let angle = 0.5 * libm::atan2(2.0 * dot(&a, &b), dot(&a, &a) - dot(&b, &b));
        let (sin, cos) = libm::sincos(angle);
        let mixed = |p: f64, q: f64| Vec::from_iter(a.iter().zip(&b).map(|(a, b)| p * a + q * b));
        let (steep, flat) = (mixed(cos, sin), mixed(-sin, cos));
        let flatness = dot(&flat, &flat) / dot(&steep, &steep);
        let best = |axis: &[f64]| dot(axis, &loss.target) / dot(axis, axis) / size;
        let along = best(&steep);
        let is_trough = flatness < f64::EPSILON * FLATTEST;
        let across = if is_trough { 0.0 } else { best(&flat) };
        let bottom = (along * cos - across * sin, along * sin + across * cos);
        all_finite(&[bottom.0, bottom.1, flatness]).then_some(Bowl {
            bottom,
            steepest: (cos, sin),
            flatness: if is_trough { FLATTEST } else { flatness },
        })
    }

    /// The half-width of the contour through `place`.
    fn level(&self, place: Point) -> f64 {
        let (x, y) = (place.0 - self.bottom.0, place.1 - self.bottom.1);
        let (cos, sin) = self.steepest;
        libm::hypot(
            x * cos + y * sin,
            (y * cos - x * sin) * self.flatness.sqrt(),
        )
    }

    fn contour(&self, level: f64) -> Vec<Point> {
        let (cos, sin) = self.steepest;
        around(|(p, q)| {
            let (along, across) = (level * p, level * q / self.flatness.sqrt());
            (
                self.bottom.0 + along * cos - across * sin,
                self.bottom.1 + along * sin + across * cos,
            )
        })
    }
}

/// A closed curve, from the place that it has for each direction.
fn around(place: impl Fn(Point) -> Point) -> Vec<Point> {
    let direction = |step: usize| libm::sincos(TAU * step as f64 / CORNERS as f64);
    (0..=CORNERS).map(direction).map(place).collect()
}

/// The weights whose λΣw² + λ₁Σ|w| is that of `fit`.
fn equal_penalty(ridge: f64, lasso: f64, fit: Point) -> Vec<Point> {
    // In units of the fit's distance from 0, the penalty is share·t² + (1 − share)·t·(|x| + |y|).
    let distance = libm::hypot(fit.0, fit.1).max(f64::MIN_POSITIVE);
    let share = match lasso > 0.0 {
        true => ridge * distance / (ridge * distance + lasso),
        false => 1.0,
    };
    let slope = |(x, y): Point| (1.0 - share) * (x.abs() + y.abs());
    let total = share + slope(fit) / distance;
    around(|direction| {
        let slope = slope(direction);
        let reach = 2.0 * total / (slope + (slope * slope + 4.0 * share * total).sqrt());
        (
            distance * reach * direction.0,
            distance * reach * direction.1,
        )
    })
}

/// `along` and `fit` are in the penalised weights, which have these `names`.
pub fn show(
    study: &Study,
    kind: PathKind,
    loss: &ReducedLoss,
    along: &Along,
    fit: Point,
    names: [String; 2],
    out: &mut Report,
) {
    let Some(bowl) = Bowl::new(loss) else {
        return;
    };
    let (ridge, lasso) = (study.settings.ridge, study.settings.lasso);
    let is_penalised = ridge > 0.0 || lasso > 0.0;
    let (ridge, lasso) = match kind {
        _ if is_penalised => (ridge, lasso),
        PathKind::Ridge => (1.0, 0.0),
        PathKind::Lasso => (0.0, 1.0),
    };
    let (shape, lesson) = match (ridge > 0.0, lasso > 0.0) {
        (true, false) => (
            "circle",
            "A circle has no corners, so ridge shrinks weights but seldom to 0.",
        ),
        (false, _) => (
            "diamond",
            "At a corner of the diamond, one weight is exactly 0.",
        ),
        (true, true) => (
            "rounded diamond",
            "The elastic net keeps the corners, at which one weight is exactly 0.",
        ),
    };
    let fit = if is_penalised { fit } else { bowl.bottom };
    let sentence = if fit == (0.0, 0.0) {
        format!("Both weights are 0, so the {shape} has shrunk to a point.")
    } else if is_penalised {
        format!(
            "Of all the weights in the {shape}, the fit has the least loss: a contour just touches it there. {lesson}"
        )
    } else {
        format!(
            "With no penalty, the {shape} reaches the least loss. Raise the penalty to shrink it."
        )
    };

    let (x, y): (Vec<f64>, Vec<f64>) = along.weights.iter().map(|pair| (pair[0], pair[1])).unzip();
    let region = (fit != (0.0, 0.0)).then(|| equal_penalty(ridge, lasso, fit));
    let outline = Vec::from_iter(region.iter().flatten().flat_map(|&(x, y)| [x, y]));
    let sizes = [
        largest_magnitude(&outline),
        bowl.bottom.0,
        bowl.bottom.1,
        largest_magnitude(&x),
        largest_magnitude(&y),
    ];
    let reach = Some(MARGIN * largest_magnitude(&sizes)).filter(|reach| reach.is_normal());
    let span = reach.map_or(Span::new(-1.0, 1.0), |reach| Span::new(-reach, reach));
    let mut marks = vec![
        Mark::horizontal(0.0, Paint::GUIDE, ""),
        Mark::vertical(0.0, Paint::GUIDE),
    ];
    let faint = Ink::Basis.line(width::HAIRLINE).faded(opacity::SOFT);
    for step in 1..=CONTOURS {
        let level = bowl.level((0.0, 0.0)) * step as f64 / (CONTOURS - 1) as f64;
        marks.push(Mark::path(
            &bowl.contour(level),
            faint.meaning("Lines of equal loss"),
        ));
    }
    if let Some(region) = region {
        let edge = Ink::Mine.line(width::REGULAR).meaning("The fit’s penalty");
        marks.extend([
            Mark::Polygon(region.clone(), Ink::Mine.fill(opacity::LIGHT)),
            Mark::path(&region, edge),
        ]);
    }
    let touching = Ink::Basis.line(width::REGULAR).meaning("The fit’s loss");
    let bottom = Ink::Basis.dot(radius::MEDIUM).meaning("Least loss");
    marks.extend([
        Mark::path(&bowl.contour(bowl.level(fit)), touching),
        Mark::line(
            &x,
            &y,
            Ink::Text
                .line(width::LIGHT)
                .dotted()
                .meaning("The fit’s path"),
        ),
        Mark::dot(bowl.bottom, Marker::Disc, bottom),
        Mark::dot(
            fit,
            Marker::Knob,
            Ink::Mine.dot(radius::LANDMARK).meaning("The fit"),
        ),
        Mark::label(bowl.bottom, 14.0, "Least loss", Ink::Basis),
    ]);
    let chart = Chart {
        is_square: true,
        ..Chart::new(
            Axis::linear(span, &names[0]),
            Axis::linear(span, &names[1]),
            marks,
        )
    };

    let knob = knob_of(kind);
    let readout = |(lambda, pair): (&f64, &Vec<f64>)| {
        Readout::new(&capitalised(&knob_text(knob, *lambda)))
            .with(&names[0], measured(pair[0]))
            .with(&names[1], measured(pair[1]))
    };
    let each = Vec::from_iter(along.lambdas.iter().zip(&along.weights).map(readout));
    let lambdas = along.lambdas.clone();
    let distance = |lambda: &f64| (lambda - knob.value(study)).abs();
    let nearest = argsort(&Vec::from_iter(lambdas.iter().map(distance)));
    let readouts = Readouts::dots(&x, &y, move |stop| each[stop].clone())
        .choosing(nearest.first().copied(), move |stop| {
            knob.set(lambdas[stop]).into()
        });
    out.chart(
        "Penalty and loss contours",
        &sentence,
        HEIGHT,
        chart,
        readouts,
    );
    out.text(&sentence);
}
