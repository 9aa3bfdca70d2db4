//! Clipping, dashing and thinning of paths, in pixels.
//!
//! plotters clamps stray points to the border, which bends lines, so everything is clipped first.

use super::figure::Frame;
use super::point::{Point, between};

/// How far inside each of the frame's four edges a point is.
fn depths(frame: &Frame, (x, y): Point) -> [f64; 4] {
    [
        x - frame.across.low,
        frame.across.high - x,
        y - frame.down.low,
        frame.down.high - y,
    ]
}

/// The visible part of a segment, if it has one and neither end is NaN.
///
/// As in Cohen–Sutherland clipping, an end that is outside an edge moves onto that edge. The four
/// edges are taken in turn, so no outcodes are needed.
pub fn segment(frame: &Frame, mut a: Point, mut b: Point) -> Option<[Point; 2]> {
    if frame.holds(a, 0.0) && frame.holds(b, 0.0) {
        return Some([a, b]);
    }
    for edge in 0..4 {
        let depth_a = depths(frame, a)[edge];
        let depth_b = depths(frame, b)[edge];
        match (depth_a >= 0.0, depth_b >= 0.0) {
            _ if (depth_a + depth_b).is_nan() => return None,
            (false, false) => return None,
            // Interpolating from the inside end stays accurate when the other is very far away.
            (false, true) => a = between(b, a, depth_b / (depth_b - depth_a)),
            (true, false) => b = between(a, b, depth_a / (depth_a - depth_b)),
            (true, true) => {}
        }
    }
    Some([a, b])
}

/// The unbroken visible stretches, in pixels, of a line in the units of the axes.
pub fn line(frame: &Frame, x: &[f64], y: &[f64]) -> Vec<Vec<Point>> {
    let pixel = |(&x, &y): (&f64, &f64)| frame.pixel((x, y));
    let points: Vec<Point> = x.iter().zip(y).map(pixel).collect();
    let mut stretches: Vec<Vec<Point>> = Vec::new();
    for pair in points.windows(2) {
        let Some([from, to]) = segment(frame, pair[0], pair[1]) else {
            continue;
        };
        match stretches.last_mut() {
            Some(stretch) if stretch.last() == Some(&from) => stretch.push(to),
            _ => stretches.push(vec![from, to]),
        }
    }
    stretches
}

/// The visible part of a polygon, by Sutherland–Hodgman clipping against one edge after another.
pub fn polygon(frame: &Frame, mut corners: Vec<Point>) -> Vec<Point> {
    for edge in 0..4 {
        let mut kept = Vec::with_capacity(corners.len());
        for (position, &a) in corners.iter().enumerate() {
            let b = corners[(position + 1) % corners.len()];
            let depth_a = depths(frame, a)[edge];
            let depth_b = depths(frame, b)[edge];
            if depth_a >= 0.0 {
                kept.push(a);
            }
            if depth_a * depth_b < 0.0 {
                kept.push(between(a, b, depth_a / (depth_a - depth_b)));
            }
        }
        corners = kept;
    }
    corners
}

/// Straight dashes of length `on`, one every `period` along a path.
pub fn dashes(path: &[Point], on: f64, period: f64) -> Vec<[Point; 2]> {
    let mut dashes = Vec::new();
    let mut start = Some(path[0]);
    let mut until_next = on;
    for pair in path.windows(2) {
        let length = ((pair[1].0 - pair[0].0).powi(2) + (pair[1].1 - pair[0].1).powi(2)).sqrt();
        while until_next < length {
            let here = between(pair[0], pair[1], until_next / length);
            until_next += if start.is_some() { period - on } else { on };
            match start.take() {
                Some(start) => dashes.push([start, here]),
                None => start = Some(here),
            }
        }
        until_next -= length;
    }
    dashes.extend(start.map(|start| [start, path[path.len() - 1]]));
    dashes
}

/// The path with fewer points, by the opening-window method: each chord grows until a point that
/// it passes over is more than a twentieth of a pixel from it, or it spans 16 steps.
pub fn simplified(path: &[Point]) -> Vec<Point> {
    let mut kept = vec![path[0]];
    let mut anchor = 0;
    for end in 2..path.len() {
        let a = path[anchor];
        let b = path[end];
        let dx = b.0 - a.0;
        let dy = b.1 - a.1;
        let square = dx * dx + dy * dy;
        let strays = |p: &Point| {
            let along = (p.0 - a.0) * dx + (p.1 - a.1) * dy;
            let aside = (p.0 - a.0) * dy - (p.1 - a.1) * dx;
            aside * aside > 0.0025 * square || along < 0.0 || along >= square
        };
        if end - anchor > 16 || path[anchor + 1..end].iter().any(strays) {
            anchor = end - 1;
            kept.push(path[anchor]);
        }
    }
    kept.push(path[path.len() - 1]);
    kept
}
