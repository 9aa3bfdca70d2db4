//! An axis: its range, its scale and its ticks.

use super::time_ticks::time_ticks;
use crate::data::transform::Transform;
use crate::regression::Span;
use crate::text::number::{decade, rounded_to, significant};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Linear,
    /// Linear, with ticks at whole numbers only.
    Whole,
    /// Days since 1970-01-01.
    Date,
    Log,
    /// Linear within this distance of zero, and logarithmic beyond it on both sides.
    SignedLog(f64),
    /// Linear, with no ticks.
    Bare,
}

#[derive(Clone)]
pub struct Axis {
    span: Span,
    pub scale: Scale,
    pub title: String,
    /// Marks come in transformed units, and are drawn on a span and ticks in the original ones.
    pub(super) undoes: Transform,
    /// Whether a control beside the figure shows the title, so that it is not drawn.
    pub(super) is_titled_outside: bool,
}

#[derive(Clone)]
pub(super) struct Ticks {
    /// Values in ascending order, with their labels.
    pub list: Vec<(f64, String)>,
    /// What the labels leave out, for the axis's title: a date, or a power of ten.
    pub note: String,
}

impl Axis {
    /// A span that cannot be drawn is replaced by one that can.
    pub fn new(span: Span, scale: Scale, title: &str) -> Axis {
        let length = scale.warp(span.high) - scale.warp(span.low);
        let span = if length.is_finite() && length > 0.0 {
            span
        } else {
            Span::new(0.1, 1.0)
        };
        Axis {
            span,
            scale,
            title: title.into(),
            undoes: Transform::None,
            is_titled_outside: false,
        }
    }

    pub fn linear(span: Span, title: &str) -> Axis {
        Axis::new(span, Scale::Linear, title)
    }

    /// For marks whose values have been through `transform`.
    pub fn undoing(self, transform: Transform) -> Axis {
        Axis {
            undoes: transform,
            ..self
        }
    }

    pub(super) fn drawn_title(&self) -> &str {
        if self.is_titled_outside {
            ""
        } else {
            &self.title
        }
    }

    pub fn span(&self) -> Span {
        self.span
    }

    /// Widened at each end by a `fraction` of its length on the page.
    pub fn padded(self, fraction: f64) -> Axis {
        let warped = self.warped().padded(fraction);
        Axis::new(
            Span::new(
                self.scale.unwarp(warped.low),
                self.scale.unwarp(warped.high),
            ),
            self.scale,
            &self.title,
        )
    }

    pub(super) fn warped(&self) -> Span {
        Span::new(
            self.scale.warp(self.span.low),
            self.scale.warp(self.span.high),
        )
    }

    /// How far along the axis a value is on the page, from 0 to 1.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        self.warped().fraction(self.scale.warp(value))
    }

    /// About `most` round values, with their labels.
    pub(super) fn ticks(&self, most: f64) -> Ticks {
        if self.scale == Scale::Date
            && let Some(ticks) = time_ticks(self.span, most.max(1.0))
        {
            return ticks;
        }
        let Span { low, high } = self.span;
        let step = round_step(self.span.length() / most.max(1.0));
        let mut ticks = match self.scale {
            Scale::Bare => Vec::new(),

            Scale::Log if high / low > 30.0 => labelled(powers_of_ten(self.span, most), 1),
            Scale::Log if high / low > 4.0 => {
                let powers = powers_of_ten(Span::new(low / 10.0, high), 9.0);
                labelled(
                    powers
                        .iter()
                        .flat_map(|power| [*power, 2.0 * power, 5.0 * power])
                        .collect(),
                    1,
                )
            }
            Scale::SignedLog(unit) if high.max(-low) > 30.0 * unit => {
                let powers = powers_of_ten(Span::new(3.0 * unit, high.max(-low)), most / 2.0);
                labelled(
                    powers
                        .iter()
                        .flat_map(|power| [*power, -power])
                        .chain([0.0])
                        .collect(),
                    1,
                )
            }
            Scale::Whole => labelled(multiples(self.span, step.max(1.0)), 15),
            Scale::Linear | Scale::Date | Scale::Log | Scale::SignedLog(_) => {
                labelled(multiples(self.span, step), 15)
            }
        };
        ticks.retain(|&(value, _)| self.span.contains(value));
        ticks.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ticks {
            list: ticks,
            note: String::new(),
        }
    }
}

impl Scale {
    /// A value on the scale that is linear on the page.
    #[inline(always)]
    pub(super) fn warp(self, value: f64) -> f64 {
        match self {
            Scale::Log if value <= 0.0 => f64::NEG_INFINITY,
            Scale::Log => libm::log(value),
            Scale::SignedLog(unit) => libm::log(1.0 + value.abs() / unit).copysign(value),
            Scale::Linear | Scale::Whole | Scale::Date | Scale::Bare => value,
        }
    }

    pub(super) fn unwarp(self, value: f64) -> f64 {
        match self {
            Scale::Log => libm::exp(value),
            Scale::SignedLog(unit) => (unit * (libm::exp(value.abs()) - 1.0)).copysign(value),
            Scale::Linear | Scale::Whole | Scale::Date | Scale::Bare => value,
        }
    }
}

/// The least of …, 0.5, 1, 2, 5, 10, 20, … that is at least `least`: Heckbert's "nice numbers".
pub fn round_step(least: f64) -> f64 {
    let power = libm::pow(10.0, f64::from(decade(least)));
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

fn multiples(span: Span, step: f64) -> Vec<f64> {
    let first = (span.low / step).ceil();
    (0..=(span.length() / step).min(100.0) as usize)
        .map(|k| rounded_to((first + k as f64) * step, step / 2.0))
        .collect()
}

fn powers_of_ten(span: Span, most: f64) -> Vec<f64> {
    let powers = Span::new(libm::log10(span.low), libm::log10(span.high));
    multiples(powers, (powers.length() / most).ceil().max(1.0))
        .iter()
        .map(|&power| libm::pow(10.0, power))
        .collect()
}

fn labelled(values: Vec<f64>, digits: usize) -> Vec<(f64, String)> {
    // Round millions read better as 2×10⁶ than as a row of zeros.
    let brief = values
        .iter()
        .all(|&value| crate::text::number::rounded(value, 3) == value);
    values
        .into_iter()
        .map(|value| {
            (
                value,
                significant(value, if brief { digits.min(3) } else { digits }),
            )
        })
        .collect()
}
