//! The mean loss over every intercept and slope, as contours.

use crate::analysis::Study;
use crate::analysis::line::{Moments, contours};
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Point, opacity, radius, width};
use crate::regression::vector::mean;
use crate::regression::{Loss, Span};
use crate::scene::{LandscapeAxes, StraightLine, settings};
use crate::views::charts::x_text;
use crate::views::readout::{ColumnFormat, Readout};
use crate::views::report::Report;

const LEVELS: u32 = 8;
/// The steepest line that the two handles make, in heights of the main plot per width.
const STEEPEST: f64 = 1.35;
/// The share of an axis, at each end, that is kept clear of what it must show.
const MARGIN: f64 = 0.03;
/// The bowl is a sliver once the mean x is this many standard deviations from 0.
const FAR_FROM_ZERO: f64 = 4.0;

/// A map on which every place is a line: its height at `origin`, and its slope.
#[derive(Clone, Copy)]
pub struct Landscape {
    /// 0, or the mean x if x is centred.
    origin: f64,
    /// The range of y that the contours are spaced by.
    height: f64,
    pub axes: LandscapeAxes,
}

impl Landscape {
    /// The axes come from the main plot's, so they hold still during a drag. A descent starts at
    /// ŷ = 0 wherever the points are, so `from_zero` makes the map large enough for that.
    pub fn new(study: &Study, from_zero: bool) -> Landscape {
        let x = study.window.x;
        let mut y = study.window.y;
        if from_zero {
            let distance = y.middle().abs();
            y = y.union(Span::new(y.middle() - distance, y.middle() + distance));
        }
        let is_centred = study.scene.views.line.centred;
        let steepest = STEEPEST * y.length() / x.length();
        let lever = if is_centred {
            0.0
        } else {
            (x.middle().abs() - x.length() / 3.0).max(0.0)
        };
        let reach = y.length() / 2.0 + steepest * lever;
        let origin = if is_centred {
            mean(&study.points().x)
        } else {
            0.0
        };
        Landscape {
            origin,
            height: y.length(),
            axes: LandscapeAxes {
                intercepts: Span::new(y.middle() - reach, y.middle() + reach).padded(2.0 * MARGIN),
                slopes: Span::new(-steepest, steepest).padded(MARGIN),
            },
        }
    }

    pub fn place(&self, line: StraightLine) -> Point {
        (line.intercept + line.slope * self.origin, line.slope)
    }

    pub fn line_at(&self, (height, slope): Point) -> StraightLine {
        StraightLine {
            intercept: height - slope * self.origin,
            slope,
        }
    }

    /// A line's two weights, and its height at the mean x if the map goes by that.
    pub fn readout(&self, title: &str, line: StraightLine) -> Readout {
        let height = ColumnFormat::along(self.axes.intercepts);
        let slope = ColumnFormat::along(self.axes.slopes);
        let mut readout = Readout::new(title);
        if self.origin != 0.0 {
            readout = readout.with("Height at the mean x", height.computed(self.place(line).0));
        }
        readout
            .with("Intercept", height.computed(line.intercept))
            .with("Slope", slope.computed(line.slope))
    }

    pub fn shows(&self, line: StraightLine) -> bool {
        let (intercept, slope) = self.place(line);
        self.axes.intercepts.contains(intercept) && self.axes.slopes.contains(slope)
    }

    /// With axes that contain `lines`.
    pub fn showing(mut self, lines: &[StraightLine]) -> Landscape {
        let places = lines.iter().map(|&line| self.place(line));
        let (intercepts, slopes): (Vec<f64>, Vec<f64>) = places.unzip();
        self.axes = LandscapeAxes {
            intercepts: widened(self.axes.intercepts, &intercepts),
            slopes: widened(self.axes.slopes, &slopes),
        };
        self
    }

    pub async fn chart(&self, study: &Study, loss: Loss, best: StraightLine) -> Chart {
        let height = self.height;
        // The rise in loss from shifting the best line by equal steps, which spaces the contours evenly.
        let rise = |level: u32| {
            let shift = height * f64::from(level) / f64::from(2 * LEVELS);
            match loss {
                Loss::Squared => shift * shift,
                Loss::Absolute => shift * shift / (shift + height / 8.0),
            }
        };
        let rises: Vec<f64> = (1..=LEVELS).map(rise).collect();
        let curves = contours(study.points(), loss, best, &rises, study.window.x.length()).await;
        let mut marks = Vec::new();
        for curve in curves.iter().rev() {
            let corners: Vec<Point> = curve.iter().map(|&line| self.place(line)).collect();
            marks.extend([
                Mark::Polygon(corners.clone(), Ink::Basis.fill(opacity::TRACE)),
                Mark::path(
                    &corners,
                    Ink::Basis
                        .line(width::HAIRLINE)
                        .faded(opacity::HALF)
                        .meaning("Lines of equal loss"),
                ),
            ]);
        }
        let bottom = self.place(best);
        marks.extend([
            Mark::dot(
                bottom,
                Marker::Disc,
                Ink::Basis.dot(radius::MEDIUM).meaning("Best line"),
            ),
            Mark::label(bottom, -16.0, "best", Ink::Basis),
        ]);
        let title = if study.scene.views.line.centred {
            format!("Height at the mean x, {}", x_text(study, self.origin))
        } else {
            "Intercept".into()
        };
        Chart::new(
            Axis::linear(self.axes.intercepts, &title),
            Axis::linear(self.axes.slopes, "Slope"),
            marks,
        )
    }
}

/// `span` with room for the finite `values`. An end moves out by doubling its distance from the
/// middle, so that it seldom moves while a value does.
fn widened(span: Span, values: &[f64]) -> Span {
    let half = span.length() / 2.0;
    let reach = |side: f64| {
        let distances = values.iter().map(|value| side * (value - span.middle()));
        let furthest = distances.filter(|far| far.is_finite()).fold(0.0, f64::max);
        let needed = furthest / (1.0 - MARGIN / 2.0) / half;
        if needed > 1.0 {
            half * libm::exp2(libm::log2(1.2 * needed).ceil())
        } else {
            half
        }
    };
    Span::new(span.middle() - reach(-1.0), span.middle() + reach(1.0))
}

/// The switch that centres x, with the reason for it, where it is of use or in use.
pub fn offer_centring(study: &Study, out: &mut Report) {
    let moments = Moments::of(study.points());
    let is_far = moments.mean.0.abs() > FAR_FROM_ZERO * moments.variance.0.sqrt();
    if study.scene.views.line.centred {
        out.toggle(&settings::CENTRED);
        out.aside("The map gives each line’s height at the mean x, in place of its intercept at x = 0. The lines and their losses are the same.");
    } else if is_far && study.points().distinct_rows(2) > 1 {
        out.toggle(&settings::CENTRED);
        out.aside("The bowl is a sliver because x is far from 0, for its spread: a slight tilt moves the intercept a long way. Centre x to measure each line’s height at the mean x instead. That redraws this map, and changes no fit.");
    }
}
