//! The fitted surface over two inputs, as a mesh inside a cube.

use super::cube::Cube;
use super::dots::{Places, drawn_values, unsealed};
use crate::analysis::Study;
use crate::plot::{Axis, Chart, Ink, Mark, Paint, Point, Scale, opacity, width};
use crate::regression::{Fit, Points, Span};
use crate::text::date::date_text;
use crate::text::number::{rounded_to, significant};
use crate::views::block::Pick;
use crate::views::charts::{SPARSE, fit_name};
use crate::views::excluded;

/// Nodes of the mesh in each direction.
const NODES: usize = 17;
/// The mesh is cut off outside these heights, as fractions of the cube's.
const MESH_HEIGHTS: Span = Span::new(-0.2, 1.2);
/// Points are kept within these, which are off the chart.
const POINT_HEIGHTS: Span = Span::new(-1.0, 2.0);
/// Half the cube's diagonal, so that the chart holds it however it is turned.
const REACH: f64 = 0.86;
/// A node that is cut off. A line breaks there.
const GAP: Point = (f64::NAN, f64::NAN);

/// The values that each side of the cube runs over.
struct Ranges {
    across: Span,
    back: Span,
    up: Span,
}

pub async fn chart(study: &Study, fit: Option<&Fit>, places: &mut Places) -> (Chart, Option<Pick>) {
    let points = study.points();
    let cube = Cube::new(study.scene.plot.turn);
    let ranges = Ranges {
        across: Span::of(&drawn_values(study, 0)),
        back: Span::of(&drawn_values(study, 1)),
        up: study.window.y,
    };
    // Above a point's inputs, at the height of `y`.
    let place = |points: &Points, point: usize, y: f64| {
        cube.project(
            ranges.across.fraction(points.input(0)[point]),
            ranges.back.fraction(points.input(1)[point]),
            POINT_HEIGHTS.clamp(ranges.up.fraction(y)),
        )
    };
    let observed = |point: usize| place(points, point, points.y[point]);

    let mut marks = floor(&cube);
    if let Some(fit) = fit {
        let mesh = Mesh::of(fit, &cube, &ranges).await;
        let ink = Ink::of(study.focus());
        marks.extend(mesh.patches(ink.fill(opacity::LIGHT)));
        let lines = mesh.lines(ink.line(width::HAIRLINE).faded(opacity::HALF));
        let name = fit_name(study, study.focus());
        marks.extend(lines.into_iter().map(|line| line.with_detail(&name)));
        if points.len() <= SPARSE {
            let residuals = fit.residuals().await;
            let stem = |point: usize| {
                [
                    observed(point),
                    place(points, point, points.y[point] - residuals[point]),
                ]
            };
            marks.push(Mark::Segments(
                (0..points.len()).map(stem).collect(),
                Paint::GUIDE.meaning("Residuals"),
            ));
        }
    }
    for (role, unseen) in unsealed(study) {
        let projected = (0..unseen.len()).map(|point| place(unseen, point, unseen.y[point]));
        let (x, y): (Vec<f64>, Vec<f64>) = projected.unzip();
        marks.push(places.unseen_dots(study, role, &x, &y));
    }
    for (role, part) in excluded::plotted(study) {
        let heights = part.points.y.iter().enumerate();
        let (x, y): (Vec<f64>, Vec<f64>) = heights
            .map(|(point, &y)| place(&part.points, point, y))
            .unzip();
        marks.extend(places.excluded_dots(study, role, &x, &y));
    }
    let (x, y): (Vec<f64>, Vec<f64>) = (0..points.len()).map(observed).unzip();
    marks.extend(places.training_dots(study, &[], &x, &y));
    marks.extend(axes(study, &cube, &ranges));
    let axis = || Axis::new(Span::new(-REACH, REACH), Scale::Bare, "");
    (Chart::new(axis(), axis(), marks), Some(cube.drag_to_turn()))
}

/// A grid of four by four, with a stronger rim.
fn floor(cube: &Cube) -> Vec<Mark> {
    let both_ways = |&fraction: &f64| {
        [
            [
                cube.project(fraction, 0.0, 0.0),
                cube.project(fraction, 1.0, 0.0),
            ],
            [
                cube.project(0.0, fraction, 0.0),
                cube.project(1.0, fraction, 0.0),
            ],
        ]
    };
    let lines = |fractions: &[f64], paint| {
        Mark::Segments(fractions.iter().flat_map(both_ways).collect(), paint)
    };
    let faint = Ink::Muted.line(width::HAIRLINE).faded(opacity::LIGHT);
    vec![
        lines(&[0.25, 0.5, 0.75], faint),
        lines(&[0.0, 1.0], Paint::GUIDE),
    ]
}

/// The inputs are labelled outside the floor's two nearest edges, and y on the leftmost post.
fn axes(study: &Study, cube: &Cube, ranges: &Ranges) -> Vec<Mark> {
    let data = &study.scene.data;
    let near = cube.nearest_corner();
    let left = cube.leftmost_corner();
    let outward = |side: f64| 0.5 + (side - 0.5) * 1.25;
    let first_edge = |across: f64| cube.project(across, outward(near.back), 0.0);
    let second_edge = |back: f64| cube.project(outward(near.across), back, 0.0);
    let post = |up: f64| cube.project(left.across, left.back, up);
    let name =
        |column: usize, at: Point| Mark::label(at, 0.0, &data.variable_name(column), Ink::Text);

    let mut marks = vec![Mark::Segments(vec![[post(0.0), post(1.0)]], Paint::GUIDE)];
    marks.push(name(data.inputs[0], first_edge(0.5)));
    marks.extend(ticks(
        ranges.across,
        data.is_date(data.inputs[0]),
        first_edge,
    ));
    marks.push(name(data.inputs[1], second_edge(0.5)));
    marks.extend(ticks(
        ranges.back,
        data.is_date(data.inputs[1]),
        second_edge,
    ));
    marks.push(name(data.output, post(1.07)));
    marks.extend(ticks(ranges.up, data.is_date(data.output), post));
    marks
}

/// A value near each end of an `edge`.
fn ticks(range: Span, is_date: bool, edge: impl Fn(f64) -> Point) -> [Mark; 2] {
    [0.1, 0.9].map(|fraction| {
        let value = rounded_to(range.at(fraction), range.length() / 20.0);
        let text = if is_date {
            date_text(value)
        } else {
            significant(value, 15)
        };
        Mark::label(edge(range.fraction(value)), 0.0, &text, Ink::Muted)
    })
}

/// The surface's nodes on the chart. Along a row only the second input changes, and down a column
/// only the first.
struct Mesh {
    rows: Vec<Vec<Point>>,
}

impl Mesh {
    async fn of(fit: &Fit, cube: &Cube, ranges: &Ranges) -> Mesh {
        let fractions = Span::UNIT.grid(NODES);
        let mut first_input = Vec::new();
        let mut second_input = Vec::new();
        for &across in &fractions {
            for &back in &fractions {
                first_input.push(ranges.across.at(across));
                second_input.push(ranges.back.at(back));
            }
        }
        let predictions = fit.predict(&[first_input, second_input].concat()).await;
        let mut rows = Vec::new();
        for (&across, predictions) in fractions.iter().zip(predictions.chunks(NODES)) {
            let node = |(&back, &y): (&f64, &f64)| {
                let up = ranges.up.fraction(y);
                if MESH_HEIGHTS.contains(up) {
                    cube.project(across, back, up)
                } else {
                    GAP
                }
            };
            rows.push(fractions.iter().zip(predictions).map(node).collect());
        }
        Mesh { rows }
    }

    /// The quadrilaterals between neighbouring nodes, apart from those that are cut off.
    fn patches(&self, paint: Paint) -> Vec<Mark> {
        let mut patches = Vec::new();
        for (row, next_row) in self.rows.iter().zip(&self.rows[1..]) {
            for column in 0..NODES - 1 {
                let corners = vec![
                    row[column],
                    row[column + 1],
                    next_row[column + 1],
                    next_row[column],
                ];
                if corners.iter().all(|(x, _)| !x.is_nan()) {
                    patches.push(Mark::Polygon(corners, paint));
                }
            }
        }
        patches
    }

    /// Every second row and column.
    fn lines(&self, paint: Paint) -> Vec<Mark> {
        let mut lines = Vec::new();
        for position in (0..NODES).step_by(2) {
            let column: Vec<Point> = self.rows.iter().map(|row| row[position]).collect();
            lines.push(Mark::path(&self.rows[position], paint));
            lines.push(Mark::path(&column, paint));
        }
        lines
    }
}
