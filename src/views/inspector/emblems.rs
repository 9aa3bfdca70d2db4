//! Gallery pictures for the views that have no figure of their own.

use crate::plot::{Axis, Chart, Ink, Mark, Marker, Point, Scale, opacity, radius, width};
use crate::regression::Span;

/// Marks on a sheet of 16 by 8.
fn sheet(marks: Vec<Mark>) -> Chart {
    let axis = |length| Axis::new(Span::new(0.0, length), Scale::Bare, "");
    Chart::new(axis(16.0), axis(8.0), marks)
}

/// Cells of `size`, from the lower left `corner` on.
fn cells(corner: Point, size: Point, columns: u8, rows: u8) -> Vec<[Point; 2]> {
    let at = |column: f64, row: f64| (corner.0 + column * size.0, corner.1 + row * size.1);
    let cell = |index: u8| {
        let column = f64::from(index % columns);
        let row = f64::from(index / columns);
        [at(column + 0.15, row + 0.25), at(column + 0.85, row + 0.75)]
    };
    (0..columns * rows).map(cell).collect()
}

/// Centred in the sheet's height, with its brackets.
fn matrix(left: f64, columns: u8, rows: u8, ink: Ink) -> [Mark; 3] {
    const CELL: Point = (1.4, 1.4);
    let height = f64::from(rows) * CELL.1;
    let bottom = 4.0 - height / 2.0;
    let bracket = |x: f64, lip: f64| {
        let top = bottom + height;
        let corners = [(x + lip, bottom), (x, bottom), (x, top), (x + lip, top)];
        Mark::path(&corners, Ink::Text.line(width::REGULAR))
    };
    let entries = cells((left, bottom), CELL, columns, rows);
    [
        bracket(left - 0.2, 0.3),
        Mark::Boxes(entries, ink.fill(opacity::HALF)),
        bracket(left + f64::from(columns) * CELL.0 + 0.2, -0.3),
    ]
}

pub fn matrix_equation() -> Chart {
    let bar = |y: f64| [(10.3, y), (11.3, y)];
    let mut marks = vec![Mark::Segments(
        vec![bar(3.7), bar(4.3)],
        Ink::Text.line(width::REGULAR),
    )];
    marks.extend(matrix(2.2, 3, 5, Ink::Basis));
    marks.extend(matrix(7.7, 1, 3, Ink::Mine));
    marks.extend(matrix(12.4, 1, 5, Ink::Muted));
    sheet(marks)
}

/// A parabola, with its tangent at the lowest point.
pub fn level_tangent() -> Chart {
    let x = Span::new(2.0, 14.0).grid(40);
    let y: Vec<f64> = x.iter().map(|x| 1.0 + (x - 8.0).powi(2) / 6.0).collect();
    sheet(vec![
        Mark::line(&x, &y, Ink::Basis.line(width::BOLD)),
        Mark::line(&[3.0, 13.0], &[1.0, 1.0], Ink::Mine.line(width::MEDIUM)),
        Mark::dot((8.0, 1.0), Marker::Knob, Ink::Mine.dot(radius::LANDMARK)),
    ])
}

/// A bell, and its negative logarithm.
pub fn bell_and_bowl() -> Chart {
    let z = Span::new(-3.0, 3.0).grid(40);
    let about = |centre: f64| Vec::from_iter(z.iter().map(|z| centre + z));
    let bell = Vec::from_iter(z.iter().map(|z| 1.0 + 6.0 * libm::exp(-z * z / 2.0)));
    let bowl = Vec::from_iter(z.iter().map(|z| 1.0 + z * z * 2.0 / 3.0));
    let arrow = Ink::Text.line(width::REGULAR);
    sheet(vec![
        Mark::line(&about(3.5), &bell, Ink::Truth.line(width::BOLD)),
        Mark::path(&[(6.8, 4.0), (8.8, 4.0)], arrow),
        Mark::path(&[(8.2, 4.6), (8.8, 4.0), (8.2, 3.4)], arrow),
        Mark::line(&about(12.5), &bowl, Ink::Basis.line(width::BOLD)),
    ])
}

pub fn table() -> Chart {
    const CELL: Point = (4.0, 1.4);
    sheet(vec![
        Mark::Boxes(
            cells((2.0, 6.1), CELL, 3, 1),
            Ink::Text.fill(opacity::STRONG),
        ),
        Mark::Boxes(
            cells((2.0, 0.5), CELL, 3, 4),
            Ink::Muted.fill(opacity::SOFT),
        ),
    ])
}

/// Lines of a script.
pub fn listing() -> Chart {
    let line = |left: f64, right: f64, y: f64, ink: Ink| {
        Mark::line(
            &[left, right],
            &[y, y],
            ink.line(width::BAR).faded(opacity::HALF),
        )
    };
    sheet(vec![
        line(2.5, 8.0, 6.8, Ink::Truth),
        line(2.5, 11.0, 5.4, Ink::Basis),
        line(4.0, 13.5, 4.0, Ink::Muted),
        line(4.0, 10.0, 2.6, Ink::Muted),
        line(2.5, 9.0, 1.2, Ink::Mine),
    ])
}

/// Estimates with their intervals, beside a line at 0.
pub fn estimates() -> Chart {
    let rows = [(11.5, 2.0, 6.4), (6.8, 2.6, 4.0), (3.4, 1.2, 1.6)];
    let bars = rows.map(|(x, half, y)| [(x - half, y), (x + half, y)]);
    let dot = Ink::Basis.dot(radius::LANDMARK);
    sheet(vec![
        Mark::vertical(6.0, Ink::Muted.line(width::REGULAR).dashed()),
        Mark::Segments(bars.into(), Ink::Basis.line(width::BOLD)),
        Mark::dots(
            &rows.map(|row| row.0),
            &rows.map(|row| row.2),
            Marker::Disc,
            dot,
        ),
    ])
}
