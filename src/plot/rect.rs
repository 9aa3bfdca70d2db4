//! An upright rectangle on the page, and its distance from other shapes.

use super::point::Point;

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub centre: Point,
    /// Half its width and half its height.
    pub half: Point,
}

impl Rect {
    pub fn between(a: Point, b: Point) -> Rect {
        Rect {
            centre: ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0),
            half: ((a.0 - b.0).abs() / 2.0, (a.1 - b.1).abs() / 2.0),
        }
    }

    pub fn left(&self) -> f64 {
        self.centre.0 - self.half.0
    }

    pub fn right(&self) -> f64 {
        self.centre.0 + self.half.0
    }

    pub fn corners(&self) -> [Point; 4] {
        let top = self.centre.1 - self.half.1;
        let bottom = self.centre.1 + self.half.1;
        [
            (self.left(), top),
            (self.right(), top),
            (self.right(), bottom),
            (self.left(), bottom),
        ]
    }

    /// How far it reaches from its centre along a unit vector: its support function.
    pub fn reach(&self, direction: Point) -> f64 {
        self.half.0 * direction.0.abs() + self.half.1 * direction.1.abs()
    }

    /// The wider of the horizontal and vertical gaps to `other`. Negative if they overlap.
    pub fn gap(&self, other: &Rect) -> f64 {
        let across = (self.centre.0 - other.centre.0).abs() - self.half.0 - other.half.0;
        let down = (self.centre.1 - other.centre.1).abs() - self.half.1 - other.half.1;
        across.max(down)
    }

    /// Its point that is nearest to `point`.
    pub fn nearest(&self, point: Point) -> Point {
        let [top_left, _, bottom_right, _] = self.corners();
        (
            point.0.max(top_left.0).min(bottom_right.0),
            point.1.max(top_left.1).min(bottom_right.1),
        )
    }

    /// Moved by the least that brings it inside `bounds`.
    pub fn within(self, bounds: &Rect) -> Rect {
        let centres = Rect {
            centre: bounds.centre,
            half: (
                (bounds.half.0 - self.half.0).max(0.0),
                (bounds.half.1 - self.half.1).max(0.0),
            ),
        };
        Rect {
            centre: centres.nearest(self.centre),
            ..self
        }
    }
}
