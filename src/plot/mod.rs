//! Figures as data, and the one routine that draws them on any plotters backend.

mod axis;
mod clip;
mod cloud;
mod figure;
mod labels;
mod mark;
mod pen;
mod render;
mod theme;

pub use axis::{Axis, Scale, round_step};
pub use cloud::{DENSE, Raster};
pub use figure::{Chart, Figure, Frame, Page};
pub use mark::{Dash, Mark, Paint, Shape};
pub use pen::{FINE, draw, svg};
pub use theme::Ink;

pub type Point = (f64, f64);
