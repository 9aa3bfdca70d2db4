//! A position in the plane.

/// (x, y), in the units of a chart's axes or in pixels, as each use says.
pub type Point = (f64, f64);

pub fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

pub fn between(a: Point, b: Point, fraction: f64) -> Point {
    (a.0 + fraction * (b.0 - a.0), a.1 + fraction * (b.1 - a.1))
}

/// The unit vector at right angles to the way from `a` to `b`. On the page, it points up from a
/// segment that runs to the right.
pub fn normal(a: Point, b: Point) -> Option<Point> {
    let length = distance(a, b);
    (length > 0.0).then(|| ((b.1 - a.1) / length, (a.0 - b.0) / length))
}
