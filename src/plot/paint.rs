//! How a mark is painted, and the named sizes and opacities that figures choose from.

use super::theme::Ink;

/// Widths of lines, in pixels.
pub mod width {
    /// For a fill with no outline.
    pub(in crate::plot) const NONE: f64 = 0.0;
    pub const HAIRLINE: f64 = 1.0;
    /// Residuals, and curves that are one of many.
    pub const THIN: f64 = 1.2;
    pub const LIGHT: f64 = 1.5;
    /// A curve that is there for comparison.
    pub const REGULAR: f64 = 1.8;
    pub const MEDIUM: f64 = 2.1;
    /// The curve that a figure is about.
    pub const BOLD: f64 = 2.6;
    /// A curve drawn by hand.
    pub const PEN: f64 = 3.2;
    pub const BAR: f64 = 6.0;
    pub const GLOW: f64 = 9.0;
}

/// Radii of dots, in pixels.
pub mod radius {
    pub const TINY: f64 = 2.1;
    pub const SMALL: f64 = 2.8;
    pub const MEDIUM: f64 = 3.5;
    /// One place that a figure points out.
    pub const LANDMARK: f64 = 5.5;
    /// Something to drag.
    pub const HANDLE: f64 = 8.0;
    /// Goes around a data point.
    pub const RING: f64 = 9.0;
    /// Goes around a ring.
    pub const OUTER_RING: f64 = 13.0;
}

pub mod opacity {
    /// For fills that are stacked many deep.
    pub const TRACE: f64 = 0.05;
    pub const FAINT: f64 = 0.09;
    pub const LIGHT: f64 = 0.15;
    pub const SOFT: f64 = 0.35;
    pub const HALF: f64 = 0.6;
    pub const STRONG: f64 = 0.8;
    pub const SOLID: f64 = 1.0;

    /// The grid of an enlarged page.
    pub(in crate::plot) const PROJECTED_GRID: f64 = 0.3;
    /// The paper behind a label.
    pub(in crate::plot) const LABEL_BACKING: f64 = 0.75;
    /// A dot by itself in a cloud.
    pub(in crate::plot) const LONE_DOT: f64 = 0.55;
    /// What the densest part of a cloud adds to [`LONE_DOT`].
    pub(in crate::plot) const CROWDING: f64 = 0.45;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub ink: Ink,
    pub alpha: f64,
    /// A line's width or a dot's radius, in pixels.
    pub size: f64,
    pub dash: Dash,
    /// What a legend calls the marks that are painted so. They are not listed if it is empty.
    pub meaning: &'static str,
}

impl Ink {
    pub const fn line(self, width: f64) -> Paint {
        Paint {
            ink: self,
            alpha: opacity::SOLID,
            size: width,
            dash: Dash::Solid,
            meaning: "",
        }
    }

    pub const fn dot(self, radius: f64) -> Paint {
        self.line(radius)
    }

    pub const fn fill(self, opacity: f64) -> Paint {
        self.line(width::HAIRLINE).faded(opacity)
    }
}

impl Paint {
    /// A line to read other marks against, such as zero or a mean.
    pub const GUIDE: Paint = Ink::Muted.line(width::HAIRLINE).faded(opacity::HALF);
    pub const TRUE_CURVE: Paint = Ink::Truth.line(width::MEDIUM).dotted();
    /// Hides what is under it.
    pub(super) const PAPER: Paint = Ink::Paper.line(width::NONE);

    pub const fn faded(self, opacity: f64) -> Paint {
        Paint {
            alpha: self.alpha * opacity,
            ..self
        }
    }

    pub const fn meaning(self, meaning: &'static str) -> Paint {
        Paint { meaning, ..self }
    }

    pub const fn dashed(self) -> Paint {
        Paint {
            dash: Dash::Dashed,
            ..self
        }
    }

    pub const fn dotted(self) -> Paint {
        Paint {
            dash: Dash::Dotted,
            ..self
        }
    }
}
