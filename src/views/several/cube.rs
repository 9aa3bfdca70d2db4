//! A unit cube in orthographic projection, which a drag turns.
//!
//! A place in it is given by fractions of its sides: `across` for the first input, `back` for the
//! second, and `up` for the output.

use crate::plot::Point;
use crate::scene::{Look, Turn};
use crate::text::number::rounded_to;
use crate::views::block::Pick;
use plotters::coord::ranged3d::{ProjectionMatrix, ProjectionMatrixBuilder};
use std::f64::consts::TAU;
use std::sync::Arc;

/// plotters projects whole numbers, so the cube is made this large for it.
const SIDE: f64 = 1e5;
const PIXELS_PER_RADIAN: f64 = 150.0;
/// Just short of looking straight down or up.
const STEEPEST_PITCH: f64 = 1.5;

/// A corner of the floor.
#[derive(Clone, Copy)]
pub struct Corner {
    pub across: f64,
    pub back: f64,
}

const CORNERS: [Corner; 4] = [
    Corner {
        across: 0.0,
        back: 0.0,
    },
    Corner {
        across: 1.0,
        back: 0.0,
    },
    Corner {
        across: 1.0,
        back: 1.0,
    },
    Corner {
        across: 0.0,
        back: 1.0,
    },
];

pub struct Cube {
    turn: Turn,
    matrix: ProjectionMatrix,
}

impl Cube {
    pub fn new(turn: Turn) -> Cube {
        let mut builder = ProjectionMatrixBuilder::new();
        builder.yaw = turn.yaw;
        builder.pitch = turn.pitch;
        builder.scale = 1.0;
        Cube {
            turn,
            matrix: builder.into_matrix(),
        }
    }

    /// Where a place falls on the chart, whose origin is the cube's centre.
    pub fn project(&self, across: f64, back: f64, up: f64) -> Point {
        let centred = |fraction: f64| ((fraction - 0.5) * SIDE) as i32;
        let (x, y) = self.matrix * (centred(across), centred(up), centred(1.0 - back));
        (f64::from(x) / SIDE, -f64::from(y) / SIDE)
    }

    /// The lowest on the chart when seen from above, and the highest from below.
    pub fn nearest_corner(&self) -> Corner {
        self.corner_with_least(|(_, y)| y * self.turn.pitch.signum())
    }

    pub fn leftmost_corner(&self) -> Corner {
        self.corner_with_least(|(x, _)| x)
    }

    fn corner_with_least(&self, measure: impl Fn(Point) -> f64) -> Corner {
        let of = |corner: Corner| measure(self.project(corner.across, corner.back, 0.0));
        let lesser = |least: Corner, next: Corner| if of(next) < of(least) { next } else { least };
        CORNERS.into_iter().fold(CORNERS[0], lesser)
    }

    /// Turns it from where it is now, by as far as the pointer has moved.
    pub fn drag_to_turn(&self) -> Pick {
        let start = self.turn;
        Arc::new(move |touch| {
            let yaw = start.yaw + (touch.start.0 - touch.now.0) / PIXELS_PER_RADIAN;
            let pitch = start.pitch + (touch.now.1 - touch.start.1) / PIXELS_PER_RADIAN;
            let turn = Turn {
                yaw: rounded_to(yaw % TAU, 0.01),
                pitch: rounded_to(pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH), 0.01),
            };
            Some(Look::Turn(turn).into())
        })
    }
}
