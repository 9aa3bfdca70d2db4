//! What a chart is made of, in the units of its axes.

use super::paint::Paint;
use super::point::Point;
use super::theme::Ink;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Disc,
    Triangle,
    /// A filled square.
    Block,
    Diamond,
    /// A triangle that points down.
    Wedge,
    /// Hollow, with the paper inside.
    Square,
    /// Hollow, with the paper inside.
    Knob,
    /// An outline that lets what is under it show.
    Ring,
}

impl Marker {
    /// Its corners, if it is a filled polygon, for about the area of a disc of radius 1.
    pub(super) fn outline(self) -> &'static [Point] {
        match self {
            Marker::Triangle => &[(0.0, -1.45), (1.3, 0.85), (-1.3, 0.85)],
            Marker::Block => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Marker::Diamond => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
            Marker::Wedge => &[(0.0, 1.45), (-1.3, -0.85), (1.3, -0.85)],
            Marker::Disc | Marker::Square | Marker::Knob | Marker::Ring => &[],
        }
    }
}

/// Coordinates may be infinite, or far outside the axes; a line breaks at NaN.
#[derive(Clone)]
pub enum Mark {
    /// `arrows` mark the places where it leaves the top or bottom of the chart.
    Line {
        x: Vec<f64>,
        y: Vec<f64>,
        paint: Paint,
        /// Written somewhere along it.
        label: String,
        /// What a legend says of it, after its name: a curve's model, for example.
        detail: String,
        arrows: bool,
    },
    /// `fades` scales each dot's opacity, unless it is empty.
    Dots {
        x: Vec<f64>,
        y: Vec<f64>,
        shape: Marker,
        paint: Paint,
        fades: Vec<f64>,
    },
    Segments(Vec<[Point; 2]>, Paint),
    Polygon(Vec<Point>, Paint),
    /// Filled rectangles, by opposite corners.
    Boxes(Vec<[Point; 2]>, Paint),
    /// Squares that are square on screen, each standing on the vertical segment (x, y₁, y₂).
    Squares(Vec<[f64; 3]>, Paint),
    /// The name of a point, `lift` pixels above it if there is room, or else elsewhere round it.
    /// With no lift it is a caption, centred on its place.
    Label {
        at: Point,
        lift: f64,
        text: String,
        ink: Ink,
    },
}

impl Mark {
    pub fn line(x: &[f64], y: &[f64], paint: Paint) -> Mark {
        Mark::labelled(x, y, paint, "")
    }

    pub fn labelled(x: &[f64], y: &[f64], paint: Paint, label: &str) -> Mark {
        Mark::Line {
            x: x.to_vec(),
            y: y.to_vec(),
            paint,
            label: label.into(),
            detail: String::new(),
            arrows: false,
        }
    }

    /// A label for the edge of an area, along which no line is drawn.
    pub fn edge_label(x: &[f64], y: &[f64], text: &str, ink: Ink) -> Mark {
        Mark::labelled(x, y, ink.fill(0.0), text)
    }

    /// A line with arrowheads where it leaves the chart.
    pub fn with_arrows(mut self) -> Mark {
        if let Mark::Line { arrows, .. } = &mut self {
            *arrows = true;
        }
        self
    }

    /// A line of which a legend says more.
    pub fn with_detail(mut self, text: &str) -> Mark {
        if let Mark::Line { detail, .. } = &mut self {
            *detail = text.into();
        }
        self
    }

    pub fn path(points: &[Point], paint: Paint) -> Mark {
        let (x, y) = points.iter().copied().unzip();
        Mark::Line {
            x,
            y,
            paint,
            label: String::new(),
            detail: String::new(),
            arrows: false,
        }
    }

    pub fn dots(x: &[f64], y: &[f64], shape: Marker, paint: Paint) -> Mark {
        Mark::Dots {
            x: x.to_vec(),
            y: y.to_vec(),
            shape,
            paint,
            fades: Vec::new(),
        }
    }

    pub fn dot((x, y): Point, shape: Marker, paint: Paint) -> Mark {
        Mark::dots(&[x], &[y], shape, paint)
    }

    pub fn vertical(x: f64, paint: Paint) -> Mark {
        Mark::Segments(vec![[(x, f64::NEG_INFINITY), (x, f64::INFINITY)]], paint)
    }

    pub fn horizontal(y: f64, paint: Paint, label: &str) -> Mark {
        Mark::labelled(&[f64::NEG_INFINITY, f64::INFINITY], &[y, y], paint, label)
    }

    /// The region between two curves, where both are defined.
    pub fn band(x: &[f64], lower: &[f64], upper: &[f64], paint: Paint) -> Mark {
        let edge = |y: &[f64]| {
            x.iter()
                .copied()
                .zip(y.iter().copied())
                .filter(|(_, y)| !y.is_nan())
                .collect::<Vec<_>>()
        };
        Mark::Polygon(
            edge(lower)
                .into_iter()
                .chain(edge(upper).into_iter().rev())
                .collect(),
            paint,
        )
    }

    pub fn label(at: Point, lift: f64, text: &str, ink: Ink) -> Mark {
        Mark::Label {
            at,
            lift,
            text: text.into(),
            ink,
        }
    }
}
