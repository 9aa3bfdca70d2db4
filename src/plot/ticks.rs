//! Chooses as many ticks as suit an axis's length on the page, with no label touching another.

use super::axis::{Axis, Scale, Ticks};
use super::figure::Page;
use super::text::{LINE_HEIGHT, Weight};
use crate::regression::Span;
use crate::regression::vector::largest_magnitude;
use crate::text::number::{decade, significant, superscript};

/// How many ticks to try for, relative to the number that would look best: that first, then more in
/// case there were too few, then fewer in case they were crowded.
const ATTEMPTS: [f64; 9] = [1.0, 1.4, 2.0, 2.8, 0.7, 0.5, 0.35, 0.25, 4.0];
/// The least room between labels that are side by side, in pixels.
const WORD_GAP: f64 = 8.0;

/// Ticks are further apart on a longer axis, so that a large chart's grid stays quiet.
fn best_count(length: f64, spacing: f64) -> f64 {
    const FEW: f64 = 7.0;
    const MOST: f64 = 12.0;
    let count = length / spacing;
    count.min(FEW + (count - FEW) / 4.0).clamp(2.0, MOST)
}

/// `extent` gives the stretch of the page that a tick's label takes along the axis.
fn fitted(axis: &Axis, count: f64, extent: &dyn Fn(&(f64, String)) -> Span) -> Ticks {
    let is_clear = |ticks: &Ticks| {
        let extents: Vec<Span> = ticks.list.iter().map(extent).collect();
        extents.windows(2).all(|pair| pair[0].high <= pair[1].low)
    };
    let mut crowded: Option<Ticks> = None;
    for factor in ATTEMPTS {
        let ticks = axis.ticks(factor * count);
        // It takes two labels to show a scale.
        if ticks.list.len() < 2 {
            continue;
        }
        if is_clear(&ticks) {
            return ticks;
        }
        if (crowded.as_ref()).is_none_or(|fewest| ticks.list.len() < fewest.list.len()) {
            crowded = Some(ticks);
        }
    }
    let ticks = crowded.unwrap_or_else(|| axis.ticks(count));
    let thinned = |stride: usize| Ticks {
        list: ticks.list.iter().step_by(stride).cloned().collect(),
        note: ticks.note.clone(),
    };
    let clear = (2..ticks.list.len()).map(thinned).find(is_clear);
    clear.unwrap_or_else(|| Ticks {
        list: Vec::from_iter(ticks.list.get(ticks.list.len() / 2).cloned()),
        note: ticks.note.clone(),
    })
}

impl Page {
    pub(super) fn y_ticks(&self, axis: &Axis, height: f64) -> Ticks {
        const SPACING: f64 = 46.0;
        let half = LINE_HEIGHT * self.zoom / 2.0;
        let count = best_count(height, SPACING * self.zoom).max(3.0);
        fitted(axis, count, &|&(value, _)| {
            let middle = axis.fraction(value) * height;
            Span::new(middle - half, middle + half)
        })
    }

    pub(super) fn x_ticks(&self, axis: &Axis, across: Span) -> Ticks {
        const SPACING: f64 = 52.0;
        const DATE_SPACING: f64 = 64.0;
        let spacing = if axis.scale == Scale::Date {
            DATE_SPACING
        } else {
            SPACING
        };
        let count = best_count(across.length(), spacing * self.zoom);
        fitted(axis, count, &|(value, label)| {
            let middle = self.centred(label, across.at(axis.fraction(*value)));
            let half = (Weight::Regular.width(label, self.zoom) + WORD_GAP * self.zoom) / 2.0;
            Span::new(middle - half, middle + half)
        })
    }

    /// The nearest place to `x` where centred text is wholly on the page.
    pub(super) fn centred(&self, text: &str, x: f64) -> f64 {
        let half = Weight::Regular.width(text, self.zoom) / 2.0;
        x.min(self.width - half).max(half)
    }
}

impl Ticks {
    pub fn widest(&self, zoom: f64) -> f64 {
        let widths = (self.list.iter()).map(|(_, label)| Weight::Regular.width(label, zoom));
        widths.fold(0.0, f64::max)
    }

    /// With short labels, whose common power of ten is in the note.
    pub fn factored(self) -> Ticks {
        let values: Vec<f64> = self.list.iter().map(|&(value, _)| value).collect();
        let power = decade(largest_magnitude(&values));
        let unit = libm::pow(10.0, power.into());
        let tick = |value: f64| (value, significant(value / unit, 3));
        Ticks {
            list: values.into_iter().map(tick).collect(),
            note: format!("×10{}", superscript(&power.to_string())),
        }
    }
}
