//! The few drawing operations that `render` needs from a backend.

use super::cloud::Raster;
use super::paint::Paint;
use super::point::Point;
use super::text::Weight;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Drawing in CSS pixels.
pub trait Painter {
    fn path(&self, points: &[Point], paint: Paint);
    fn polygon(&self, corners: &[Point], paint: Paint);
    fn circle(&self, centre: Point, radius: f64, paint: Paint, filled: bool);
    /// `at` is level with the middle of the text.
    fn text(&self, text: &str, at: Point, align: Align, paint: Paint, weight: Weight);
    /// Lays an image over the page. Returns false, without making it, if the backend cannot.
    fn image(&self, raster: &dyn Fn() -> Raster) -> bool;
}
