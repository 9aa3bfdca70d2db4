//! The bridge to plotters. Its coordinates are whole numbers, so the page is drawn eight times too
//! large and scaled back down, which makes curves smooth.

use super::cloud::Raster;
use super::figure::{Figure, Page};
use super::labels::LabelMemory;
use super::paint::Paint;
use super::painter::{Align, Painter};
use super::point::Point;
use super::render::render;
use super::text::{TYPE_SIZE, Weight};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Backend units per CSS pixel.
pub const FINE: f64 = 8.0;
const FONT: &str = "Inter, system-ui, -apple-system, Segoe UI, Roboto, sans-serif";
/// From the middle of a line of text down to its baseline, in ems. Backends each have their own idea
/// of the middle, so text is placed by its baseline.
const BASELINE: f64 = 0.33;
/// plotters-svg divides every font size by this.
const SVG_TYPE_DIVISOR: f64 = 1.24;

struct Plotter<'a, Backend: DrawingBackend> {
    area: DrawingArea<Backend, Shift>,
    page: &'a Page,
    overlay: Option<&'a dyn Fn(&Raster)>,
    /// The font size to ask for, relative to the one that is wanted.
    type_scale: f64,
}

/// Draws on a backend whose size is the page's times [`FINE`], and which puts the baseline of text
/// at the place given. Dense dots go to `overlay`.
pub fn draw<Backend: DrawingBackend>(
    figure: &Figure,
    page: &Page,
    backend: Backend,
    overlay: &dyn Fn(&Raster),
    memory: &mut LabelMemory,
) {
    let plotter = Plotter {
        area: backend.into_drawing_area(),
        page: &figure.zoomed_to_suit(page),
        overlay: Some(overlay),
        type_scale: 1.0,
    };
    plotter.draw(figure, memory);
}

pub fn svg(figure: &Figure, page: &Page) -> String {
    next_svg(figure, page, &mut LabelMemory::default())
}

/// One of a series of pictures, whose labels keep their places.
pub fn next_svg(figure: &Figure, page: &Page, memory: &mut LabelMemory) -> String {
    let mut text = String::new();
    let (width, height) = fine((page.width, page.height));
    let backend = SVGBackend::with_string(&mut text, (width as u32, height as u32));
    let plotter = Plotter {
        area: backend.into_drawing_area(),
        page: &figure.zoomed_to_suit(page),
        overlay: None,
        type_scale: SVG_TYPE_DIVISOR,
    };
    plotter.draw(figure, memory);
    let size = format!(
        r#"width="{}" height="{}" stroke-linejoin="round" stroke-linecap="round""#,
        page.width, page.height
    );
    text.replacen(&format!(r#"width="{width}" height="{height}""#), &size, 1)
        // plotters-svg has no anchor on the baseline, and shifts text from there by this.
        .replace(r#" dy="0.5ex""#, "")
}

fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINE + 0.5) as i32, (y * FINE + 0.5) as i32)
}

impl<Backend: DrawingBackend> Plotter<'_, Backend> {
    fn draw(self, figure: &Figure, memory: &mut LabelMemory) {
        render(figure, self.page, &self, memory);
        self.area.present().ok();
    }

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

    fn text(&self, text: &str, at: Point, align: Align, paint: Paint, weight: Weight) {
        let size = TYPE_SIZE * self.page.zoom;
        let weight = match weight {
            Weight::Regular => FontStyle::Normal,
            Weight::Bold => FontStyle::Bold,
        };
        let style = TextStyle {
            font: FontDesc::new(
                FontFamily::Name(FONT),
                size * FINE * self.type_scale,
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
        // Control characters in a column's name would make an SVG file invalid, and SVG closes up
        // the runs of spaces that a canvas keeps.
        let words = text.split(|letter: char| letter == ' ' || letter.is_control());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let baseline = fine((at.0, at.1 + BASELINE * size));
        self.area.draw_text(&words.join(" "), &style, baseline).ok();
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
