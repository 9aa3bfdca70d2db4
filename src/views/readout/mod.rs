//! Readouts: what a point or a chart says when it is hovered, tapped or reached by keyboard.

mod chart;
mod numbers;
mod point;
mod text;

pub use chart::{Readouts, Spot, Stride};
pub use numbers::{ColumnFormat, measured};
pub use point::{PlottedPoint, next_row, point_title};
pub use text::{Callout, Pointer, Readout};
