//! Figures as data, and the one routine that draws them on any plotters backend.

mod axis;
mod backend;
mod clip;
mod cloud;
mod figure;
mod labels;
mod mark;
mod paint;
mod painter;
mod point;
mod render;
mod theme;

pub use axis::{Axis, Scale, round_step};
pub use backend::{FINE, draw, svg};
pub use cloud::{DENSE, Raster};
pub use figure::{Chart, Figure, Form, Frame, Page};
pub use mark::{Mark, Marker};
pub use paint::{Dash, Paint, opacity, radius, width};
pub use point::Point;
pub use theme::Ink;
