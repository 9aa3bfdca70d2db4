//! The part of the plane that the main plot shows.

use crate::limits::MAGNITUDE;
use crate::regression::Span;
use crate::text::number::{decade, rounded_to};

/// The ends of a window may lie a little beyond the largest data.
pub const REACH: f64 = 1e102;

/// Both spans are finite, and wide enough for their ticks to be told apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub x: Span,
    pub y: Span,
}

fn least_length(span: Span) -> f64 {
    (span.low.abs().max(span.high.abs()) * 1e-13).max(1e-300)
}

impl Window {
    pub fn new(x: Span, y: Span) -> Option<Window> {
        let usable = |span: Span| {
            span.length() >= least_length(span) && span.low >= -REACH && span.high <= REACH
        };
        (usable(x) && usable(y)).then_some(Window { x, y })
    }

    /// A window around two ranges, with a margin.
    pub fn around(x: Span, y: Span) -> Window {
        Window {
            x: Window::roomy(x, 0.04),
            y: Window::roomy(y, 0.2),
        }
    }

    /// `span` padded by at least a `fraction` of its length, out to round numbers.
    pub fn roomy(span: Span, fraction: f64) -> Span {
        let slack = (least_length(span) * 4.0 - span.length()).max(0.0);
        let span = Span::new(span.low - slack, span.high + slack).padded(fraction);
        let step = libm::pow(10.0, f64::from(decade(span.length() / 3.0) - 1));
        let round = |steps: f64| rounded_to(steps * step, step / 2.0);
        Span::new(
            round((span.low / step).floor()),
            round((span.high / step).ceil()),
        )
    }

    /// Scaled by `factor` about `fixed`, then moved by `shift`. `None` past the limits of zoom.
    pub fn moved(self, fixed: (f64, f64), factor: f64, shift: (f64, f64)) -> Option<Window> {
        let axis = |span: Span, fixed: f64, shift: f64| {
            let end = |value: f64| {
                rounded_to(
                    fixed + (value - fixed) * factor + shift,
                    span.length() * factor / 5000.0,
                )
            };
            Span::new(end(span.low), end(span.high))
        };
        Window::new(
            axis(self.x, fixed.0, shift.0),
            axis(self.y, fixed.1, shift.1),
        )
    }

    /// A place on the plot, rounded to about a pixel so that links stay short.
    pub fn snapped(self, (x, y): (f64, f64)) -> (f64, f64) {
        let snap = |value: f64, span: Span| {
            rounded_to(span.clamp(value), span.length() / 800.0).clamp(-MAGNITUDE, MAGNITUDE)
        };
        (snap(x, self.x), snap(y, self.y))
    }
}
