//! Figures as data, and the one routine that draws them on any plotters backend.

mod axes;
mod axis;
mod backend;
mod bend;
mod canvas;
mod clip;
mod cloud;
mod figure;
mod labels;
mod legend;
mod mark;
mod paint;
mod painter;
mod point;
mod rect;
mod render;
mod text;
mod theme;
mod ticks;
mod time_ticks;

pub use axis::{Axis, Scale, round_step};
pub use backend::{FINE, draw, next_svg, svg};
pub use cloud::{DENSE, Raster};
pub use figure::{Chart, Figure, Form, Frame, Page};
pub use labels::LabelMemory;
pub use mark::{Mark, Marker};
pub use paint::{Dash, Paint, opacity, radius, width};
pub use point::Point;
pub use theme::Ink;
