//! The places that a label could take. All lengths here are in pixels on the page.

use crate::plot::point::{Point, between, distance, normal};
use crate::plot::rect::Rect;
use std::f64::consts::FRAC_1_SQRT_2;

pub struct Place {
    pub rect: Rect,
    /// What the label belongs to: its point, or the spot on its line.
    pub anchor: Point,
    /// Whether it is far enough from its anchor to need a line that leads there.
    pub has_leader: bool,
    /// For a place at the side of a line, the room between them.
    pub gap_to_line: Option<f64>,
    /// How much worse it is than the best place, on an empty chart.
    pub cost: f64,
}

/// The eight directions, with the straight ones first.
const COMPASS: [Point; 8] = [
    (0.0, -1.0),
    (0.0, 1.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (1.0, 1.0),
    (-1.0, 1.0),
];
/// How many rings of places a point has. Each is a line of text further out.
const RINGS: u32 = 4;
const RING_COST: f64 = 4.0;
/// The cost of each half line that a caption is moved.
const CAPTION_COST: f64 = 5.0;
/// The cost of each right angle that a label is turned from the side that was asked for.
const TURN_COST: f64 = 0.4;

/// Places along a line are where it crosses a grid of this pitch. The grid is fixed to the page, so
/// a label does not creep along a line that changes shape.
const PITCH: f64 = 16.0;
const MOST_STATIONS: usize = 120;
/// The gaps between a line and its label, with their costs. The wider one clears dots on the line.
const GAPS: [(f64, f64); 2] = [(1.5, 0.0), (5.0, 0.6)];
/// The cost of the spot on a line that is furthest from its end.
const FAR_FROM_END_COST: f64 = 1.5;
const UNDERSIDE_COST: f64 = 0.2;
/// The gap between a line's end and a label that continues it, without and with a leader.
const END_GAP: f64 = 3.0;
const LEADER_GAP: f64 = 11.0;
/// Such a label may move up or down by this many half lines.
const END_SHIFTS: i32 = 6;
const SHIFT_COST: f64 = 0.3;

/// What all the places of one label share.
pub struct Room {
    /// Half the label's width and height.
    pub half: Point,
    pub bounds: Rect,
    pub zoom: f64,
}

impl Room {
    fn rect(&self, centre: Point) -> Rect {
        Rect {
            centre,
            half: self.half,
        }
    }

    /// Rings of places round a point, the first of them `lift` above it.
    pub fn around(&self, anchor: Point, lift: f64) -> Vec<Place> {
        let mut places = Vec::new();
        for ring in (0..RINGS).map(f64::from) {
            let gap = (lift.abs() - self.half.1).max(0.0) + 2.0 * self.half.1 * ring;
            for (dx, dy) in COMPASS {
                let slant = if dx * dy == 0.0 { 1.0 } else { FRAC_1_SQRT_2 };
                let centre = (
                    anchor.0 + dx * (slant * gap + self.half.0),
                    anchor.1 + dy * (slant * gap + self.half.1),
                );
                let turn = 1.0 + slant * dy * lift.signum();
                places.push(Place {
                    rect: self.rect(centre).within(&self.bounds),
                    anchor,
                    has_leader: ring > 0.0,
                    gap_to_line: None,
                    cost: RING_COST * ring + TURN_COST * turn,
                });
            }
        }
        places
    }

    /// A place centred on `anchor`, and others by half lines away from it.
    pub fn upon(&self, anchor: Point) -> Vec<Place> {
        let home = self.rect(anchor).within(&self.bounds).centre;
        let place = |(dx, dy): Point| {
            let centre = (home.0 + dx * self.half.1, home.1 + dy * self.half.1);
            Place {
                rect: self.rect(centre).within(&self.bounds),
                anchor,
                has_leader: false,
                gap_to_line: None,
                cost: CAPTION_COST * distance((dx, dy), (0.0, 0.0)),
            }
        };
        let steps = (1..=RINGS).map(f64::from);
        let moves = steps.flat_map(|step| COMPASS.map(|(dx, dy)| (step * dx, step * dy)));
        [(0.0, 0.0)].into_iter().chain(moves).map(place).collect()
    }

    /// Places on both sides of a line's visible `stretches`, and beyond its ends.
    pub fn along(&self, stretches: &[Vec<Point>], thickness: f64) -> Vec<Place> {
        let (Some(first), Some(last)) = (stretches.first(), stretches.last()) else {
            return Vec::new();
        };
        let end = last[last.len() - 1];
        let mut places = self.beyond(end, (end.0 - last[0].0).signum());
        places.extend(self.beyond(first[0], (first[0].0 - first[first.len() - 1].0).signum()));
        let diagonal = 2.0 * distance(self.bounds.half, (0.0, 0.0));
        for (anchor, normal) in stations(stretches, PITCH * self.zoom) {
            let cost = FAR_FROM_END_COST * distance(anchor, end) / diagonal;
            for side in [normal, (-normal.0, -normal.1)] {
                let side_cost = if side.1 > 0.0 { UNDERSIDE_COST } else { 0.0 };
                places.extend(GAPS.map(|(gap, gap_cost)| {
                    let rect = self.beside(anchor, side, thickness + gap * self.zoom);
                    Place {
                        rect: rect.within(&self.bounds),
                        anchor,
                        has_leader: false,
                        gap_to_line: Some(gap * self.zoom),
                        cost: cost + side_cost + gap_cost,
                    }
                }));
            }
        }
        places
    }

    /// Clear by `gap` of the tangent at `anchor`, on the `side` that a unit normal points to. It
    /// faces a level line with its edge, and a sloping one with its corner.
    fn beside(&self, anchor: Point, side: Point, gap: f64) -> Rect {
        let lean = |component: f64| (4.0 * component).clamp(-1.0, 1.0);
        let offset = (self.half.0 * lean(side.0), self.half.1 * lean(side.1));
        let push = gap + self.rect(anchor).reach(side) - offset.0 * side.0 - offset.1 * side.1;
        self.rect((
            anchor.0 + offset.0 + push * side.0,
            anchor.1 + offset.1 + push * side.1,
        ))
    }

    /// To the right of a line's end if `direction` is 1, or to its left, where the chart has room.
    fn beyond(&self, anchor: Point, direction: f64) -> Vec<Place> {
        // A line that leaves the chart has no end to continue.
        if self.bounds.gap(&Rect::between(anchor, anchor)) > -0.5 {
            return Vec::new();
        }
        let place = |shift: i32| {
            let has_leader = shift != 0;
            let gap = if has_leader { LEADER_GAP } else { END_GAP };
            let rect = self.rect((
                anchor.0 + direction * (gap * self.zoom + self.half.0),
                anchor.1 + f64::from(shift) * self.half.1,
            ));
            let inside = rect.within(&self.bounds);
            let slack = (gap - 1.0) * self.zoom;
            ((inside.centre.0 - rect.centre.0).abs() < slack).then(|| Place {
                rect: inside,
                anchor,
                has_leader,
                gap_to_line: None,
                cost: SHIFT_COST * f64::from(shift.abs()),
            })
        };
        (-END_SHIFTS..=END_SHIFTS).filter_map(place).collect()
    }
}

/// Spots on a line, with its normal there: where its flatter parts cross the grid's columns and its
/// steeper parts the rows, and the middle of each stretch that crosses neither.
fn stations(stretches: &[Vec<Point>], pitch: f64) -> Vec<(Point, Point)> {
    let mut stations = Vec::new();
    for stretch in stretches {
        let before = stations.len();
        for ends in stretch.windows(2) {
            let (a, b) = (ends[0], ends[1]);
            let Some(normal) = normal(a, b) else { continue };
            let is_flat = normal.1.abs() > 0.5;
            let (from, to) = if is_flat { (a.0, b.0) } else { (a.1, b.1) };
            let grid_line = |coordinate: f64| (coordinate / pitch).ceil() as i32;
            for line in grid_line(from.min(to))..grid_line(from.max(to)) {
                let fraction = (f64::from(line) * pitch - from) / (to - from);
                stations.push((between(a, b, fraction), normal));
            }
        }
        if stations.len() == before {
            let (a, b) = (stretch[0], stretch[stretch.len() - 1]);
            stations.extend(normal(a, b).map(|normal| (stretch[stretch.len() / 2], normal)));
        }
    }
    let stride = stations.len().div_ceil(MOST_STATIONS).max(1);
    stations.into_iter().step_by(stride).collect()
}
