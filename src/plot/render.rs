//! Turns a figure's charts and marks into strokes of a painter.

use super::axis::Scale;
use super::clip;
use super::cloud::{self, DENSE};
use super::figure::{Chart, Figure, Form, Frame, Page, TYPE_SIZE, text_width};
use super::labels::{Label, arrange};
use super::mark::{Mark, Marker};
use super::paint::{Dash, Paint, opacity, width};
use super::painter::{Align, Painter};
use super::point::Point;
use super::theme::Ink;

const AXIS_TEXT: Paint = Ink::Muted.fill(opacity::SOLID);
/// The size of a thumbnail's lines and dots, relative to a full figure's.
const THUMBNAIL_ZOOM: f64 = 0.6;

/// One chart while it is drawn. Its labels are collected, to be placed last.
struct Canvas<'a> {
    painter: &'a dyn Painter,
    page: &'a Page,
    frame: Frame,
    labels: Vec<Label>,
}

pub fn render(figure: &Figure, page: &Page, painter: &dyn Painter) {
    painter.polygon(
        &corners((0.0, 0.0), (page.width, page.height)),
        Paint::PAPER,
    );
    let is_thumbnail = figure.form == Form::Thumbnail;
    let page = &Page {
        zoom: if is_thumbnail {
            THUMBNAIL_ZOOM
        } else {
            page.zoom
        },
        ..*page
    };
    for (index, (chart, frame)) in figure.charts.iter().zip(figure.frames(page)).enumerate() {
        let mut canvas = Canvas {
            painter,
            page,
            frame,
            labels: Vec::new(),
        };
        if !is_thumbnail {
            canvas.axes(chart, index == 0, index + 1 == figure.charts.len());
        }
        chart.marks.iter().for_each(|mark| canvas.mark(mark));
        if !is_thumbnail {
            canvas.write_labels();
        }
    }
}

fn corners(a: Point, b: Point) -> Vec<Point> {
    vec![a, (b.0, a.1), b, (a.0, b.1)]
}

impl Canvas<'_> {
    /// The nearest place where a one-pixel line is sharp.
    fn sharp(&self, coordinate: f64) -> f64 {
        let density = self.page.density;
        ((coordinate * density).round() + 0.5 * (density.round() % 2.0)) / density
    }

    fn axes(&mut self, chart: &Chart, first: bool, last: bool) {
        let Frame { across, down, .. } = self.frame;
        let zoom = self.page.zoom;
        let x_ticks = self.page.x_ticks(&chart.x, across.length());
        let y_ticks = self.page.y_ticks(&chart.y, down.length());
        let column = |x: f64| self.sharp(self.frame.pixel((x, 1.0)).0);
        let row = |y: f64| self.sharp(self.frame.pixel((1.0, y)).1);
        // A projector washes out the faint grid, so enlarged pages get a stronger one.
        let grid = if zoom > 1.3 {
            Ink::Muted.fill(opacity::PROJECTED_GRID)
        } else {
            Ink::Grid.line(width::HAIRLINE)
        };
        x_ticks.iter().for_each(|&(x, _)| {
            self.painter
                .path(&[(column(x), down.low), (column(x), down.high)], grid)
        });
        y_ticks.iter().for_each(|&(y, _)| {
            self.painter
                .path(&[(across.low, row(y)), (across.high, row(y))], grid)
        });
        for (y, label) in &y_ticks {
            let end = (across.low - 6.0 * zoom).max(text_width(label, zoom));
            self.painter
                .text(label, (end, row(*y)), Align::Right, AXIS_TEXT, false);
        }
        if last {
            for (x, label) in &x_ticks {
                let centre = column(*x).min(self.page.width - text_width(label, zoom) / 2.0);
                self.painter.text(
                    label,
                    (centre, down.high + 13.0 * zoom),
                    Align::Centre,
                    AXIS_TEXT,
                    false,
                );
            }
            let below = if chart.x.scale == Scale::Bare {
                11.0
            } else {
                31.0
            };
            self.title(
                &chart.x.title,
                (across.middle(), down.high + below * zoom),
                Align::Centre,
            );
        }
        self.title(
            &chart.y.title,
            if first {
                (1.0, 9.0 * zoom)
            } else {
                (across.low, down.low - 7.0 * zoom)
            },
            Align::Left,
        );
    }

    fn title(&self, title: &str, at: Point, align: Align) {
        let room = (self.page.width / text_width("n", self.page.zoom)) as usize;
        let mut shown: String = title.chars().take(room).collect();
        shown.extend((shown.len() < title.len()).then_some('…'));
        if !shown.is_empty() {
            self.painter.text(&shown, at, align, AXIS_TEXT, false);
        }
    }

    fn zoomed(&self, paint: &Paint) -> Paint {
        Paint {
            size: paint.size * self.page.zoom,
            ..*paint
        }
    }

    fn mark(&mut self, mark: &Mark) {
        let frame = self.frame;
        match mark {
            Mark::Line {
                x,
                y,
                paint,
                label,
                arrows,
            } => {
                let points: Vec<Point> = x
                    .iter()
                    .zip(y)
                    .map(|(&x, &y)| frame.pixel((x, y)))
                    .collect();
                let stretches = clip::path(&frame, &points);
                stretches
                    .iter()
                    .for_each(|stretch| self.stroke(stretch, self.zoomed(paint)));
                if *arrows {
                    self.arrows(&stretches, *paint);
                }
                if let Some(stretch) = stretches.last().filter(|_| !label.is_empty()) {
                    self.labels
                        .push(Label::at_end_of(stretch, label, paint.ink, self.page.zoom));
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
            Mark::Label {
                at,
                lift,
                text,
                ink,
            } => {
                let (x, y) = frame.pixel(*at);
                if !(x + y).is_nan() {
                    self.labels.push(Label {
                        at: (x, y - lift * self.page.zoom),
                        text: text.clone(),
                        ink: *ink,
                    });
                }
            }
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
        // Full-size data points would crowd a phone's plot.
        let crowded = self.page.width < 420.0 && shape == Marker::Disc && paint.size > 3.0;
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
                Marker::Disc | Marker::Ring => {}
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
                Marker::Disc | Marker::Knob | Marker::Ring => {
                    self.painter
                        .circle(at, radius, outline, shape == Marker::Disc)
                }
            }
        }
    }

    fn cloud(&self, x: &[f64], y: &[f64], fades: &[f64], paint: Paint) {
        let ink = if paint.ink == Ink::Text {
            Ink::Muted
        } else {
            paint.ink
        };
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

    fn write_labels(&mut self) {
        let zoom = self.page.zoom;
        arrange(&mut self.labels, &self.frame, zoom);
        for Label {
            at: (x, y),
            text,
            ink,
        } in &self.labels
        {
            let half_width = text_width(text, zoom) * 0.48;
            let half_height = TYPE_SIZE * zoom * 0.55;
            self.painter.polygon(
                &corners(
                    (x - half_width, y - half_height),
                    (x + half_width, y + half_height),
                ),
                Ink::Paper.fill(opacity::LABEL_BACKING),
            );
            // Widths are only estimated, so a label at an edge is aligned with that edge.
            let across = self.frame.across;
            let reach = text_width(text, zoom) / 2.0 + 3.0;
            let (x, align) = match *x {
                x if x - reach <= across.low => (across.low + 3.0, Align::Left),
                x if x + reach >= across.high => (across.high - 3.0, Align::Right),
                x => (x, Align::Centre),
            };
            self.painter
                .text(text, (x, *y), align, ink.fill(opacity::SOLID), true);
        }
    }
}
