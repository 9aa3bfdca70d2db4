//! Draws marks inside a frame.

use super::clip;
use super::cloud::{self, DENSE};
use super::figure::{Frame, Page};
use super::mark::{Mark, Marker};
use super::paint::{Dash, Paint, opacity};
use super::painter::Painter;
use super::point::Point;

/// One chart while it is drawn.
pub struct Canvas<'a> {
    pub painter: &'a dyn Painter,
    pub page: &'a Page,
    pub frame: Frame,
}

fn corners(a: Point, b: Point) -> Vec<Point> {
    vec![a, (b.0, a.1), b, (a.0, b.1)]
}

impl Canvas<'_> {
    fn zoomed(&self, paint: &Paint) -> Paint {
        Paint {
            size: paint.size * self.page.zoom,
            ..*paint
        }
    }

    pub fn mark(&self, mark: &Mark) {
        let frame = self.frame;
        match mark {
            Mark::Line {
                x,
                y,
                paint,
                arrows,
                ..
            } => {
                let stretches = clip::line(&frame, x, y);
                stretches
                    .iter()
                    .for_each(|stretch| self.stroke(stretch, self.zoomed(paint)));
                if *arrows {
                    self.arrows(&stretches, *paint);
                }
            }
            Mark::Dots {
                x, y, paint, fades, ..
            } if x.len() > DENSE => self.cloud(x, y, fades, *paint),
            Mark::Dots {
                x,
                y,
                shape,
                paint,
                fades,
            } => self.dots(x, y, fades, *shape, self.zoomed(paint)),
            Mark::Segments(segments, paint) => {
                for ends in segments
                    .iter()
                    .filter_map(|&[a, b]| clip::segment(&frame, frame.pixel(a), frame.pixel(b)))
                {
                    self.stroke(&ends, self.zoomed(paint));
                }
            }
            Mark::Polygon(points, paint) => self.fill(
                points.iter().map(|&point| frame.pixel(point)).collect(),
                *paint,
            ),
            Mark::Boxes(boxes, paint) => boxes
                .iter()
                .for_each(|&[a, b]| self.fill(corners(frame.pixel(a), frame.pixel(b)), *paint)),
            Mark::Squares(sides, paint) => {
                let square = |&[x, from, to]: &[f64; 3]| {
                    let a = frame.pixel((x, from));
                    let b = frame.pixel((x, to));
                    // Each opens towards the middle, so that the edge of the chart cuts few of
                    // them.
                    corners(
                        a,
                        (a.0 + (b.1 - a.1).copysign(frame.across.middle() - a.0), b.1),
                    )
                };
                let squares: Vec<Vec<Point>> = sides.iter().map(square).collect();
                squares
                    .iter()
                    .for_each(|square| self.fill(square.clone(), *paint));
                for square in &squares {
                    let edges = (0..4)
                        .filter_map(|k| clip::segment(&frame, square[k], square[(k + 1) % 4]));
                    edges.for_each(|edge| {
                        self.painter.path(
                            &edge,
                            paint.ink.fill((4.0 * paint.alpha).min(opacity::HALF)),
                        )
                    });
                }
            }
            // Labels are placed together, once everything else is drawn.
            Mark::Label { .. } => {}
        }
    }

    fn stroke(&self, path: &[Point], paint: Paint) {
        let (on, period) = match paint.dash {
            Dash::Solid => return self.painter.path(&clip::simplified(path), paint),
            Dash::Dashed => (2.0 * paint.size + 2.0, 4.0 * paint.size + 4.0),
            Dash::Dotted => (0.5, 2.0 * paint.size + 2.0),
        };
        clip::dashes(path, on, period)
            .iter()
            .for_each(|dash| self.painter.path(dash, paint));
    }

    fn fill(&self, corners: Vec<Point>, paint: Paint) {
        let visible = clip::polygon(&self.frame, corners);
        if visible.len() > 2 {
            self.painter.polygon(&visible, paint);
        }
    }

    /// A small arrowhead wherever a line crosses the top or bottom edge.
    fn arrows(&self, stretches: &[Vec<Point>], paint: Paint) {
        let size = 4.5 * self.page.zoom;
        for (x, y) in stretches
            .iter()
            .take(40)
            .flat_map(|stretch| [stretch[0], stretch[stretch.len() - 1]])
        {
            for (edge, outward) in [(self.frame.down.low, -size), (self.frame.down.high, size)] {
                if (y - edge).abs() < 0.01 {
                    self.painter.polygon(
                        &[
                            (x, y + outward),
                            (x - size, y - outward),
                            (x + size, y - outward),
                        ],
                        paint,
                    );
                }
            }
        }
    }

    /// Draws every dot's backing and then every dot, so that a backend can batch each kind.
    fn dots(&self, x: &[f64], y: &[f64], fades: &[f64], shape: Marker, paint: Paint) {
        let zoom = self.page.zoom;
        let is_filled = shape == Marker::Disc || !shape.outline().is_empty();
        // Full-size data points would crowd a phone's plot.
        let crowded = self.page.width < 420.0 && is_filled && paint.size > 3.0;
        let radius = paint.size * if crowded { 0.82 } else { 1.0 };
        let placed = x
            .iter()
            .zip(y)
            .enumerate()
            .map(|(i, (&x, &y))| (self.frame.pixel((x, y)), *fades.get(i).unwrap_or(&1.0)));
        let visible: Vec<(Point, f64)> = placed
            .filter(|&(at, _)| self.frame.holds(at, 0.5))
            .collect();
        let square = |(x, y): Point| corners((x - radius, y - radius), (x + radius, y + radius));
        for &(at, _) in &visible {
            match shape {
                Marker::Square => self.painter.polygon(&square(at), Paint::PAPER),
                Marker::Knob => self.painter.circle(at, radius, Paint::PAPER, true),
                Marker::Disc if radius > 4.0 * zoom => {
                    self.painter
                        .circle(at, radius + 1.25 * zoom, Paint::PAPER, true)
                }
                Marker::Disc
                | Marker::Ring
                | Marker::Triangle
                | Marker::Block
                | Marker::Diamond
                | Marker::Wedge => {}
            }
        }
        for &(at, fade) in &visible {
            let outline = Paint {
                size: (radius / zoom).clamp(5.0, 8.0) * 0.28 * zoom,
                ..paint.faded(fade)
            };
            match shape {
                Marker::Square => (0..4).for_each(|k| {
                    self.painter
                        .path(&[square(at)[k], square(at)[(k + 1) % 4]], outline)
                }),
                Marker::Triangle | Marker::Block | Marker::Diamond | Marker::Wedge => {
                    let corner = |(x, y): &Point| (at.0 + radius * x, at.1 + radius * y);
                    let corners = Vec::from_iter(shape.outline().iter().map(corner));
                    self.painter.polygon(&corners, paint.faded(fade));
                }
                Marker::Disc | Marker::Knob | Marker::Ring => {
                    self.painter
                        .circle(at, radius, outline, shape == Marker::Disc)
                }
            }
        }
    }

    fn cloud(&self, x: &[f64], y: &[f64], fades: &[f64], paint: Paint) {
        let ink = cloud::ink(paint.ink);
        if self
            .painter
            .image(&|| cloud::raster(&self.frame, self.page, x, y, fades, ink.rgb(self.page.dark)))
        {
            return;
        }
        // Vector output gets one dot per occupied bin, shaded by how many it stands for.
        let radius = cloud::dot_radius(x.len()) * self.page.zoom;
        let columns = (self.page.width / radius) as usize + 2;
        let mut bins =
            vec![(0.0, (0.0, 0.0)); columns * ((self.page.height / radius) as usize + 2)];
        for (i, at) in x
            .iter()
            .zip(y)
            .map(|(&x, &y)| self.frame.pixel((x, y)))
            .enumerate()
        {
            if self.frame.holds(at, 0.0) {
                let bin = &mut bins[(at.1 / radius) as usize * columns + (at.0 / radius) as usize];
                *bin = (bin.0 + fades.get(i).unwrap_or(&1.0), at);
            }
        }
        let peak = bins.iter().fold(0.0, |peak, bin| f64::max(peak, bin.0));
        for &(depth, at) in bins.iter().filter(|bin| bin.0 > 0.0) {
            let percent = 100.0 * opacity::HALF * cloud::pixel_opacity(depth, peak);
            self.painter
                .circle(at, radius, ink.fill(percent.round() / 100.0), true);
        }
    }
}
