//! Draws a figure on a canvas through plotters-canvas, at the screen's density.

use crate::plot::{self, FINE, Figure, LabelMemory, Page, Raster};
use leptos::prelude::document;
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

type Drawn = Result<(), DrawingErrorKind<<CanvasBackend as DrawingBackend>::ErrorType>>;

/// A colour, an opacity and a line width; no width if the path is to be filled.
type PathStyle = ((u8, u8, u8), f64, Option<u32>);

/// Reports the enlarged size, and gathers runs of dots and segments in one style into a single
/// path, because a style change costs far more than a shape.
struct Batching {
    inner: CanvasBackend,
    context: CanvasRenderingContext2d,
    size: (u32, u32),
    open: Option<PathStyle>,
}

pub fn new_canvas() -> Option<HtmlCanvasElement> {
    Some(document().create_element("canvas").ok()?.unchecked_into())
}

fn prepared(
    canvas: &HtmlCanvasElement,
    width: u32,
    height: u32,
) -> Option<CanvasRenderingContext2d> {
    // Setting a size, even the same one, reallocates the canvas.
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    Some(canvas.get_context("2d").ok()??.unchecked_into())
}

pub fn paint(canvas: &HtmlCanvasElement, figure: &Figure, page: &Page) -> Option<()> {
    repaint(canvas, figure, page, &mut LabelMemory::default())
}

/// Paints a figure that changes from frame to frame. Its labels keep their places where they can.
pub fn repaint(
    canvas: &HtmlCanvasElement,
    figure: &Figure,
    page: &Page,
    memory: &mut LabelMemory,
) -> Option<()> {
    let [width, height] = [page.width, page.height].map(|length| (length * page.density).round());
    let context = prepared(canvas, width as u32, height as u32)?;
    context
        .set_transform(
            width / page.width / FINE,
            0.0,
            0.0,
            height / page.height / FINE,
            0.0,
            0.0,
        )
        .ok()?;
    context.set_line_join("round");
    context.set_line_cap("round");
    let size = (
        (page.width * FINE) as u32 + 1,
        (page.height * FINE) as u32 + 1,
    );
    let backend = Batching {
        inner: CanvasBackend::with_canvas_object(canvas.clone())?,
        context: context.clone(),
        size,
        open: None,
    };
    plot::draw(
        figure,
        page,
        backend,
        &|raster| lay_over(&context, raster).unwrap_or_default(),
        memory,
    );
    Some(())
}

/// Pixels cannot be blended directly, so they pass through a canvas of their own.
fn lay_over(context: &CanvasRenderingContext2d, raster: &Raster) -> Option<()> {
    thread_local! {
        static SCRATCH: Option<HtmlCanvasElement> = new_canvas();
    }
    let scratch = SCRATCH.with(Clone::clone)?;
    let image =
        ImageData::new_with_u8_clamped_array(Clamped(raster.rgba()), raster.columns as u32).ok()?;
    let width = image.width();
    let height = image.height();
    prepared(
        &scratch,
        width.max(scratch.width()),
        height.max(scratch.height()),
    )?
    .put_image_data(&image, 0.0, 0.0)
    .ok()?;
    let [left, top, across, down] = raster.place.map(|length| length * FINE);
    let draw = CanvasRenderingContext2d::draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh;
    draw(
        context,
        &scratch,
        0.0,
        0.0,
        width.into(),
        height.into(),
        left,
        top,
        across,
        down,
    )
    .ok()
}

fn css_colour((red, green, blue): (u8, u8, u8), alpha: f64) -> String {
    let percent = (alpha * 100.0).round() as u32;
    format!("rgb({red} {green} {blue} / {percent}%)")
}

impl Batching {
    fn join(&mut self, style: &impl BackendStyle, filled: bool) {
        let wanted = Some((
            style.color().rgb,
            style.color().alpha,
            (!filled).then(|| style.stroke_width()),
        ));
        if self.open != wanted {
            self.flush();
            self.open = wanted;
            self.context.begin_path();
        }
    }

    fn flush(&mut self) {
        let Some((rgb, alpha, width)) = self.open.take() else {
            return;
        };
        let colour = css_colour(rgb, alpha);
        if let Some(width) = width {
            self.context.set_stroke_style_str(&colour);
            self.context.set_line_width(width.into());
            self.context.stroke();
        } else {
            self.context.set_fill_style_str(&colour);
            self.context.fill();
        }
    }
}

impl DrawingBackend for Batching {
    type ErrorType = <CanvasBackend as DrawingBackend>::ErrorType;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        self.flush();
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Drawn {
        self.flush();
        self.inner.draw_pixel(point, colour)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let path: Vec<BackendCoord> = path.into_iter().collect();
        let [from, to] = path[..] else {
            self.flush();
            return self.inner.draw_path(path, style);
        };
        self.join(style, false);
        self.context.move_to(from.0.into(), from.1.into());
        self.context.line_to(to.0.into(), to.1.into());
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        filled: bool,
    ) -> Drawn {
        self.join(style, filled);
        self.context
            .move_to(f64::from(x) + f64::from(radius), y.into());
        self.context
            .arc(
                x.into(),
                y.into(),
                radius.into(),
                0.0,
                std::f64::consts::TAU,
            )
            .ok();
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.flush();
        self.inner.fill_polygon(corners, style)
    }

    /// plotters-canvas has no anchor on the baseline, which is the context's default.
    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        self.flush();
        let BackendColor { rgb, alpha } = style.color();
        self.context.set_fill_style_str(&css_colour(rgb, alpha));
        self.context.set_font(&format!(
            "{} {}px {}",
            style.style().as_str(),
            style.size(),
            style.family().as_str()
        ));
        self.context.set_text_align(match style.anchor().h_pos {
            HPos::Left => "left",
            HPos::Center => "center",
            HPos::Right => "right",
        });
        self.context.fill_text(text, at.0.into(), at.1.into()).ok();
        Ok(())
    }
}
