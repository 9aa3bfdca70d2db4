//! Dense dots as an image, in which a lone outlier and the thickest crowd both show.
//!
//! Dots are counted in a two-dimensional histogram of pixels, the counts are convolved with an
//! antialiased disc, and opacity grows with the logarithm of the result.

use super::figure::{Frame, Page};
use super::paint::opacity;
use super::theme::Ink;

/// More dots than this are drawn as a cloud.
pub const DENSE: usize = 400;
/// The coverage that one dot gives a pixel.
const FULL: f64 = 8.0;

/// An image to lay over the page.
pub struct Raster {
    /// Left, top, width and height, in CSS pixels.
    pub place: [f64; 4],
    pub columns: usize,
    pixels: Vec<u32>,
}

impl Raster {
    pub fn rgba(&self) -> &[u8] {
        wide::bytemuck::cast_slice(&self.pixels)
    }
}

/// The ink of a cloud of dots. In black it would drown the curves.
pub fn ink(of_dots: Ink) -> Ink {
    if of_dots == Ink::Text {
        Ink::Muted
    } else {
        of_dots
    }
}

/// The radius of each dot in a cloud of `count`.
pub fn dot_radius(count: usize) -> f64 {
    (2.4 - 0.6 * libm::log10(count as f64 / DENSE as f64)).max(1.25)
}

/// The opacity of a pixel that `depth` dots cover, where the deepest has `peak`.
pub fn pixel_opacity(depth: f64, peak: f64) -> f64 {
    if depth <= 1.0 {
        opacity::LONE_DOT * depth
    } else {
        opacity::LONE_DOT + opacity::CROWDING * libm::log(depth) / libm::log(peak.max(4.0))
    }
}

pub fn raster(
    frame: &Frame,
    page: &Page,
    x: &[f64],
    y: &[f64],
    fades: &[f64],
    rgb: [u8; 3],
) -> Raster {
    let scale = if x.len() > 20_000 {
        1.0
    } else {
        page.density.min(2.0)
    };
    let radius = dot_radius(x.len()) * scale * page.zoom;
    let reach = (radius - 0.01).ceil() as usize;
    let side = 2 * reach + 1;
    let distance = |i: usize| {
        (((i % side).abs_diff(reach).pow(2) + (i / side).abs_diff(reach).pow(2)) as f64).sqrt()
    };
    let stamp: Vec<u32> = (0..side * side)
        .map(|i| ((radius + 0.5 - distance(i)).clamp(0.0, 1.0) * FULL) as u32)
        .collect();
    let columns = (frame.across.length() * scale) as usize + side;
    let rows = (frame.down.length() * scale) as usize + side;

    // Dots are counted per pixel first, so that each occupied pixel is stamped once however many it
    // holds.
    let mut counts = vec![0u32; columns * rows];
    let mut occupied = Vec::new();
    for (i, (&x, &y)) in x.iter().zip(y).enumerate() {
        let pixel = frame.pixel((x, y));
        if frame.holds(pixel, 0.0) {
            let corner = ((pixel.1 - frame.down.low) * scale) as usize * columns
                + ((pixel.0 - frame.across.low) * scale) as usize;
            if counts[corner] == 0 {
                occupied.push(corner);
            }
            counts[corner] += fades.get(i).map_or(8, |fade| 1 + (7.0 * fade) as u32);
        }
    }
    let occupied: Vec<(usize, u32)> = occupied
        .into_iter()
        .map(|corner| (corner, std::mem::take(&mut counts[corner])))
        .collect();
    let mut peak = 0;
    for (corner, count) in occupied {
        for row in 0..side {
            let pixels = &mut counts[corner + row * columns..][..side];
            let stamp = &stamp[row * side..][..side];
            for k in 0..side {
                pixels[k] += count * stamp[k];
            }
        }
        peak = peak.max(counts[corner + reach * columns + reach]);
    }
    let [red, green, blue] = rgb;
    let pixel = |eighths: usize| {
        let alpha = pixel_opacity(
            eighths as f64 / FULL,
            (f64::from(peak) / (8.0 * FULL)).min(128.0),
        )
        .min(opacity::SOLID);
        u32::from_le_bytes([red, green, blue, (alpha * 255.0) as u8])
    };
    let shades: Vec<u32> = (0..=(peak as usize / 8).min(1024)).map(pixel).collect();
    for count in counts.iter_mut().filter(|count| **count > 0) {
        *count = shades[(*count as usize / 8).min(shades.len() - 1)];
    }
    let margin = reach as f64 / scale;
    let place = [
        frame.across.low - margin,
        frame.down.low - margin,
        columns as f64 / scale,
        rows as f64 / scale,
    ];
    Raster {
        place,
        columns,
        pixels: counts,
    }
}
