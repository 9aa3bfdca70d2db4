//! What a label should not cover, and what covering it costs.

use super::places::Place;
use crate::plot::clip;
use crate::plot::cloud::DENSE;
use crate::plot::figure::Frame;
use crate::plot::mark::{Mark, Marker};
use crate::plot::paint::{Paint, opacity, radius, width};
use crate::plot::point::{Point, normal};
use crate::plot::rect::Rect;
use crate::plot::theme::Ink;

// Costs are in the units of `Place::cost`, where 1 is a slightly worse place.
const HANDLE: f64 = f64::INFINITY;
/// A dot that is pointed out, or a ring.
const LANDMARK: f64 = 24.0;
const CURVE: f64 = 14.0;
const BAR: f64 = 7.0;
const DOT: f64 = 7.0;
/// A guide, a contour or a residual.
const THIN_LINE: f64 = 1.0;
/// One of the dots that stand for a cloud.
const CLOUD_DOT: f64 = 1.5;
/// A line's label beside another curve could be taken for that curve's. It costs up to this,
/// and twice this if that curve is no further away than its own.
const RIVAL_CURVE: f64 = 5.0;
/// Within this many pixels, another curve is a rival.
const RIVAL_REACH: f64 = 12.0;

/// A cloud is represented by at most this many of its dots.
const CLOUD_SAMPLE: usize = 250;
/// A path that zigzags for longer than this is over its own track.
const MOST_SEGMENTS: usize = 1000;
/// Obstacles are filed by upright strips of this width, so that a label meets only those near it.
const STRIP: f64 = 32.0;

#[derive(Clone, Copy)]
struct Obstacle {
    bounds: Rect,
    /// That of the diagonal of `bounds` that it is, unless it fills them.
    normal: Option<Point>,
    /// How far its ink reaches beyond that.
    thickness: f64,
    cost: f64,
    /// The pieces of one line share this, and are paid for once.
    whole: Whole,
}

#[derive(Clone, Copy, PartialEq)]
struct Whole {
    /// Its mark's position in the chart.
    mark: usize,
    /// Which of the mark's dots, segments or boxes it is.
    member: usize,
}

impl Obstacle {
    /// By the separating axis theorem. Negative if they overlap.
    fn gap(&self, rect: &Rect) -> f64 {
        let aside = self.normal.map_or(f64::MIN, |normal| {
            let dx = rect.centre.0 - self.bounds.centre.0;
            let dy = rect.centre.1 - self.bounds.centre.1;
            (dx * normal.0 + dy * normal.1).abs() - rect.reach(normal)
        });
        rect.gap(&self.bounds).max(aside) - self.thickness
    }
}

pub struct Obstacles {
    frame: Frame,
    zoom: f64,
    strips: Vec<Vec<Obstacle>>,
}

impl Obstacles {
    pub fn of(marks: &[Mark], frame: Frame, zoom: f64) -> Obstacles {
        let count = (frame.across.length() / STRIP) as usize + 1;
        let mut obstacles = Obstacles {
            frame,
            zoom,
            strips: vec![Vec::new(); count],
        };
        for (position, mark) in marks.iter().enumerate() {
            obstacles.add_mark(position, mark);
        }
        obstacles
    }

    /// The cost of a label at `place`, or any cost of at least `enough`. `line` is the position of
    /// the mark that it names, if that is a line.
    pub fn cost(&self, place: &Place, line: Option<usize>, enough: f64) -> f64 {
        let rect = &place.rect;
        let spot = Rect::between(place.anchor, place.anchor);
        let reach = RIVAL_REACH * self.zoom;
        let mut paid: Vec<(Whole, f64)> = Vec::new();
        let mut total = 0.0;
        let near = self.strips[self.strips_under(rect, reach)].iter().flatten();
        for obstacle in near {
            let gap = obstacle.gap(rect);
            let is_rival =
                obstacle.cost == CURVE && line.is_some_and(|line| line != obstacle.whole.mark);
            let cost = match gap {
                ..0.0 => obstacle.cost,
                _ if !is_rival || gap > reach => continue,
                _ => match place.gap_to_line {
                    Some(own) if gap <= own => 2.0 * RIVAL_CURVE,
                    Some(_) => RIVAL_CURVE * (1.0 - gap / reach),
                    // A label that points at a spot is clear unless both lines pass through it.
                    None if obstacle.gap(&spot) < 0.0 => 2.0 * RIVAL_CURVE,
                    None => continue,
                },
            };
            match paid.iter_mut().find(|(whole, _)| *whole == obstacle.whole) {
                Some((_, earlier)) => {
                    total += (cost - *earlier).max(0.0);
                    *earlier = earlier.max(cost);
                }
                None => {
                    total += cost;
                    paid.push((obstacle.whole, cost));
                }
            }
            if total >= enough {
                break;
            }
        }
        total
    }

    fn strips_under(&self, rect: &Rect, margin: f64) -> std::ops::RangeInclusive<usize> {
        let strip =
            |x: f64| (((x - self.frame.across.low) / STRIP) as usize).min(self.strips.len() - 1);
        strip(rect.left() - margin)..=strip(rect.right() + margin)
    }

    fn add(&mut self, obstacle: Obstacle) {
        for strip in self.strips_under(&obstacle.bounds, obstacle.thickness) {
            self.strips[strip].push(obstacle);
        }
    }

    fn add_segment(&mut self, [a, b]: [Point; 2], paint: &Paint, cost: f64, whole: Whole) {
        self.add(Obstacle {
            bounds: Rect::between(a, b),
            normal: normal(a, b),
            thickness: paint.size * self.zoom / 2.0,
            cost,
            whole,
        });
    }

    fn add_box(&mut self, bounds: Rect, thickness: f64, cost: f64, whole: Whole) {
        self.add(Obstacle {
            bounds,
            normal: None,
            thickness,
            cost,
            whole,
        });
    }

    fn add_mark(&mut self, position: usize, mark: &Mark) {
        let frame = self.frame;
        let whole = |member: usize| Whole {
            mark: position,
            member,
        };
        match mark {
            Mark::Line {
                x, y, paint, label, ..
            } => {
                let cost = if label.is_empty() {
                    line_cost(paint)
                } else {
                    Some(CURVE)
                };
                let Some(cost) = cost else { return };
                let stretches = clip::line(&frame, x, y);
                let segments = stretches.iter().flat_map(|stretch| stretch.windows(2));
                for ends in segments.take(MOST_SEGMENTS) {
                    self.add_segment([ends[0], ends[1]], paint, cost, whole(0));
                }
            }
            Mark::Segments(segments, paint) => {
                let Some(cost) = line_cost(paint) else { return };
                // A marker of the present setting is no rival: it has no name to be confused with.
                let cost = cost.min(BAR);
                for (member, &[a, b]) in segments.iter().enumerate() {
                    if let Some(ends) = clip::segment(&frame, frame.pixel(a), frame.pixel(b)) {
                        self.add_segment(ends, paint, cost, whole(member));
                    }
                }
            }
            Mark::Dots {
                x, y, shape, paint, ..
            } => {
                let (stride, cost) = match shape {
                    _ if x.len() > DENSE => (x.len().div_ceil(CLOUD_SAMPLE), CLOUD_DOT),
                    _ if paint.size < radius::LANDMARK => (1, DOT * paint.alpha),
                    Marker::Knob => (1, HANDLE),
                    _ => (1, LANDMARK),
                };
                let thickness = (paint.size + width::HAIRLINE) * self.zoom;
                for member in (0..x.len().min(y.len())).step_by(stride) {
                    let at = frame.pixel((x[member], y[member]));
                    if frame.holds(at, 0.5) {
                        self.add_box(Rect::between(at, at), thickness, cost, whole(member));
                    }
                }
            }
            Mark::Boxes(boxes, paint) if paint.alpha >= opacity::HALF => {
                let visible = |corner| frame.rect().nearest(frame.pixel(corner));
                for (member, &[a, b]) in boxes.iter().enumerate() {
                    let bounds = Rect::between(visible(a), visible(b));
                    self.add_box(bounds, 0.0, BAR, whole(member));
                }
            }
            // Text can be read on a pale fill.
            Mark::Boxes(..) | Mark::Polygon(..) | Mark::Squares(..) | Mark::Label { .. } => {}
        }
    }
}

/// None for a line that is too faint to matter.
fn line_cost(paint: &Paint) -> Option<f64> {
    if paint.alpha < opacity::SOFT || paint.ink == Ink::Paper {
        None
    } else if paint.size <= width::THIN || paint.alpha < opacity::HALF {
        Some(THIN_LINE)
    } else {
        Some(CURVE)
    }
}
