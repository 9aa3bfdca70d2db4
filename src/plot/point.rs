//! A position in the plane.

/// (x, y), in the units of a chart's axes or in pixels, as each use says.
pub type Point = (f64, f64);
