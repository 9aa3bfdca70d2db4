//! The bridge to plotters. Its coordinates are whole numbers, so the page is drawn eight times too
//! large and scaled back down, which makes curves smooth.

use super::cloud::Raster;
use super::figure::{Figure, Page, TYPE_SIZE};
use super::paint::Paint;
use super::painter::{Align, Painter};
use super::point::Point;
use super::render::render;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Backend units per CSS pixel.
pub const FINE: f64 = 8.0;
const FONT: &str = "Inter, system-ui, -apple-system, Segoe UI, Roboto, sans-serif";

struct Plotter<'a, Backend: DrawingBackend> {
    area: DrawingArea<Backend, Shift>,
    page: &'a Page,
    overlay: Option<&'a dyn Fn(&Raster)>,
}

/// Draws on a backend whose size is the page's times [`FINE`]. Dense dots go to `overlay`, if
/// given.
pub fn draw<Backend: DrawingBackend>(
    figure: &Figure,
    page: &Page,
    backend: Backend,
    overlay: Option<&dyn Fn(&Raster)>,
) {
    let plotter = Plotter {
        area: backend.into_drawing_area(),
        page,
        overlay,
    };
    render(figure, page, &plotter);
    plotter.area.present().ok();
}

pub fn svg(figure: &Figure, page: &Page) -> String {
    let mut text = String::new();
    let (width, height) = fine((page.width, page.height));
    draw(
        figure,
        page,
        SVGBackend::with_string(&mut text, (width as u32, height as u32)),
        None,
    );
    let size = format!(
        r#"width="{}" height="{}" stroke-linejoin="round" stroke-linecap="round""#,
        page.width, page.height
    );
    text.replacen(&format!(r#"width="{width}" height="{height}""#), &size, 1)
}

fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINE + 0.5) as i32, (y * FINE + 0.5) as i32)
}

impl<Backend: DrawingBackend> Plotter<'_, Backend> {
    fn style(&self, paint: Paint, filled: bool) -> ShapeStyle {
        let [red, green, blue] = paint.ink.rgb(self.page.dark);
        ShapeStyle {
            color: RGBAColor(red, green, blue, paint.alpha),
            filled,
            stroke_width: (paint.size * FINE + 0.5) as u32,
        }
    }
}

// A backend fails only when its surface is gone, and then there is nothing to draw on or to tell.
impl<Backend: DrawingBackend> Painter for Plotter<'_, Backend> {
    fn path(&self, points: &[Point], paint: Paint) {
        let points: Vec<_> = points.iter().copied().map(fine).collect();
        self.area
            .draw(&PathElement::new(points, self.style(paint, false)))
            .ok();
    }

    fn polygon(&self, corners: &[Point], paint: Paint) {
        let corners: Vec<_> = corners.iter().copied().map(fine).collect();
        self.area
            .draw(&Polygon::new(corners, self.style(paint, true)))
            .ok();
    }

    fn circle(&self, centre: Point, radius: f64, paint: Paint, filled: bool) {
        self.area
            .draw(&Circle::new(
                fine(centre),
                (radius * FINE + 0.5) as u32,
                self.style(paint, filled),
            ))
            .ok();
    }

    fn text(&self, text: &str, at: Point, align: Align, paint: Paint, bold: bool) {
        let weight = if bold {
            FontStyle::Bold
        } else {
            FontStyle::Normal
        };
        let style = TextStyle {
            font: FontDesc::new(
                FontFamily::Name(FONT),
                TYPE_SIZE * FINE * self.page.zoom,
                weight,
            ),
            color: self.style(paint, true).color.to_backend_color(),
            pos: Pos::new(
                match align {
                    Align::Left => HPos::Left,
                    Align::Centre => HPos::Center,
                    Align::Right => HPos::Right,
                },
                VPos::Center,
            ),
        };
        // Control characters in a column's name would make an SVG file invalid.
        self.area
            .draw_text(&text.replace(char::is_control, " "), &style, fine(at))
            .ok();
    }

    fn image(&self, raster: &dyn Fn() -> Raster) -> bool {
        let Some(overlay) = self.overlay else {
            return false;
        };
        self.area.present().ok();
        overlay(&raster());
        true
    }
}
