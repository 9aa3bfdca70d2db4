//! The main plot when there are several inputs.

use super::block::{Drawing, Pick};
use super::charts::{
    column_axis, curve_paint, per_point_chart, pick_point, point_radius, range_of, selection_ring,
};
use crate::analysis::Study;
use crate::plot::{Axis, Chart, Figure, Ink, Mark, Marker, Point, Scale};
use crate::regression::vector::{argsort, difference, mean};
use crate::regression::{Fit, Span};
use crate::scene::{Action, Look, Named, keys};
use crate::text::number::{exact, rounded_to, short};
use plotters::coord::ranged3d::ProjectionMatrixBuilder;
use std::sync::Arc;

/// Grid lines of the surface in each direction.
const MESH: usize = 17;

/// Where a slice holds each input.
pub fn held(study: &Study) -> Vec<f64> {
    let points = study.points();
    (0..points.inputs)
        .map(|input| {
            study
                .scene
                .held
                .get(input)
                .copied()
                .flatten()
                .unwrap_or_else(|| mean(points.input(input)))
        })
        .collect()
}

/// The input that a slice runs along, from 0.
pub fn along(study: &Study) -> usize {
    study.scene.along.min(study.points().inputs) - 1
}

/// The chosen look, unless that is a surface and there are more than two inputs.
pub fn look(study: &Study) -> Look {
    if study.scene.look == Look::Surface && study.points().inputs != 2 {
        Look::Slice
    } else {
        study.scene.look
    }
}

pub async fn main_figure(study: &Study, summary: &str) -> Drawing {
    let fit = study
        .fit(study.focus())
        .await
        .ok()
        .filter(|_| !study.scene.conceals_fit());
    let (chart, pick) = match (look(study), fit.as_deref()) {
        (Look::Surface, fit) => surface(study, fit).await,
        (Look::Observed, Some(fit)) => observed(study, fit).await,
        (Look::Residuals, Some(fit)) => {
            let fitted = difference(&study.points().y, fit.residuals().await);
            let x_axis = Axis::linear(range_of(&fitted, &[]), "Fitted value");
            per_point_chart(
                study,
                &fitted,
                x_axis,
                fit.residuals().await,
                "Residual",
                Ink::of(study.focus()),
            )
        }
        (_, fit) => slice(study, fit).await,
    };
    let figure = Figure {
        name: "Main plot".into(),
        summary: format!("{} view. {summary}", look(study).label()),
        charts: vec![chart],
    };
    Drawing {
        figure: Arc::new(figure),
        height: 0.0,
        pick,
    }
}

fn with_points(study: &Study, x: &[f64], y: &[f64], marks: &mut Vec<Mark>) -> Option<Pick> {
    marks.push(Mark::dots(
        x,
        y,
        Marker::Disc,
        Ink::Text.line(0.85 * point_radius(x.len())),
    ));
    marks.extend(study.selected().map(|i| selection_ring((x[i], y[i]))));
    pick_point(x.to_vec(), y.to_vec(), study.sample.training_rows.clone())
}

async fn observed(study: &Study, fit: &Fit) -> (Chart, Option<Pick>) {
    let points = study.points();
    let test = &study.sample.test;
    let span = study.window.y;
    let ends = [span.low, span.high];
    let mut marks = vec![Mark::labelled(
        &ends,
        &ends,
        curve_paint(study.focus(), true),
        "Perfect prediction",
    )];
    if study.scene.show_test {
        marks.push(Mark::dots(
            &test.y,
            &fit.predict(&test.x).await,
            Marker::Square,
            Ink::Unseen.line(3.2),
        ));
    }
    let pick = with_points(
        study,
        &points.y,
        &difference(&points.y, fit.residuals().await),
        &mut marks,
    );
    let name = study.scene.data.table().name(study.scene.data.output);
    (
        Chart::new(
            Axis::linear(span, &format!("Observed {name}")),
            Axis::linear(span, &format!("Predicted {name}")),
            marks,
        ),
        pick,
    )
}

async fn slice(study: &Study, fit: Option<&Fit>) -> (Chart, Option<Pick>) {
    let points = study.points();
    let data = &study.scene.data;
    let input = along(study);
    let span = range_of(points.input(input), &[]);
    let grid = span.grid(160);
    let mut marks = Vec::new();
    let pick = with_points(study, points.input(input), &points.y, &mut marks);
    if let Some(fit) = fit {
        let column = |(other, value): (usize, f64)| {
            if other == input {
                grid.clone()
            } else {
                vec![value; grid.len()]
            }
        };
        let at: Vec<f64> = held(study)
            .into_iter()
            .enumerate()
            .flat_map(column)
            .collect();
        let y = fit.predict(&at).await;
        let paint = curve_paint(study.focus(), true);
        marks.push(Mark::Line {
            x: grid,
            y,
            paint,
            label: "Other inputs held".into(),
            arrows: true,
        });
    }
    (
        Chart::new(
            column_axis(study, data.inputs[input], span),
            column_axis(study, data.output, study.window.y),
            marks,
        ),
        pick,
    )
}

/// The fitted surface over two inputs, inside a unit cube that a drag turns.
async fn surface(study: &Study, fit: Option<&Fit>) -> (Chart, Option<Pick>) {
    const SIDE: f64 = 1e5;
    let points = study.points();
    let data = &study.scene.data;
    let [yaw, pitch] = study.scene.turn;
    let spans = [
        Span::of(points.input(0)),
        Span::of(points.input(1)),
        study.window.y,
    ];
    let mut builder = ProjectionMatrixBuilder::new();
    builder.yaw = yaw;
    builder.pitch = pitch;
    builder.scale = 1.0;
    let matrix = builder.into_matrix();
    // plotters projects whole numbers, so the cube is made large.
    let project = |a: f64, b: f64, height: f64| -> Point {
        let [a, b, height] = [a, 1.0 - b, height].map(|share| ((share - 0.5) * SIDE) as i32);
        let (x, y) = matrix * (a, height, b);
        (f64::from(x) / SIDE, -f64::from(y) / SIDE)
    };
    let floor = |k: usize| {
        (
            k as f64 / 4.0,
            Ink::Muted.fill(if k.is_multiple_of(4) { 0.7 } else { 0.2 }),
        )
    };
    let mut marks: Vec<Mark> = (0..=4)
        .map(floor)
        .map(|(share, paint)| {
            Mark::Segments(
                vec![
                    [project(share, 0.0, 0.0), project(share, 1.0, 0.0)],
                    [project(0.0, share, 0.0), project(1.0, share, 0.0)],
                ],
                paint,
            )
        })
        .collect();
    let place = |i: usize, y: f64| {
        project(
            spans[0].fraction(points.input(0)[i]),
            spans[1].fraction(points.input(1)[i]),
            spans[2].fraction(y).clamp(-1.0, 2.0),
        )
    };
    if let Some(fit) = fit {
        let shares = Span::UNIT.grid(MESH);
        let ink = Ink::of(study.focus());
        let share = |node: usize| [shares[node / MESH], shares[node % MESH]];
        let at: Vec<f64> = (0..2 * MESH * MESH)
            .map(|i| spans[i / (MESH * MESH)].at(share(i % (MESH * MESH))[i / (MESH * MESH)]))
            .collect();
        let heights: Vec<f64> = fit
            .predict(&at)
            .await
            .iter()
            .map(|&y| spans[2].fraction(y))
            .collect();
        let node = |node: usize| {
            if (-0.2..=1.2).contains(&heights[node]) {
                project(share(node)[0], share(node)[1], heights[node])
            } else {
                (f64::NAN, f64::NAN)
            }
        };
        for first in (0..MESH * (MESH - 1)).filter(|first| first % MESH < MESH - 1) {
            let patch = [first, first + 1, first + MESH + 1, first + MESH].map(node);
            marks.extend(
                patch
                    .iter()
                    .all(|corner| !corner.0.is_nan())
                    .then(|| Mark::Polygon(patch.into(), ink.fill(0.13))),
            );
        }
        for line in (0..MESH).step_by(2) {
            for (start, stride) in [(line * MESH, 1), (line, MESH)] {
                marks.push(Mark::path(
                    &(0..MESH)
                        .map(|k| node(start + k * stride))
                        .collect::<Vec<_>>(),
                    ink.fill(0.6),
                ));
            }
        }
        let residuals = fit.residuals().await;
        let drawn = if points.len() <= super::charts::SPARSE {
            points.len()
        } else {
            0
        };
        marks.push(Mark::Segments(
            (0..drawn)
                .map(|i| [place(i, points.y[i]), place(i, points.y[i] - residuals[i])])
                .collect(),
            Ink::Muted.fill(0.6),
        ));
    }
    let (x, y): (Vec<f64>, Vec<f64>) = (0..points.len()).map(|i| place(i, points.y[i])).unzip();
    with_points(study, &x, &y, &mut marks);

    // Names go on the floor's two nearest edges, and the height on the leftmost post.
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
    let by = |measure: &dyn Fn(Point) -> f64| {
        corners[argsort(&corners.map(|(a, b)| measure(project(a, b, 0.0))))[0]]
    };
    let near = by(&|at| at.1 * pitch.signum());
    let left = by(&|at| at.0);
    let table = data.table();
    let outward = |side: f64| 0.5 + (side - 0.5) * 1.25;
    marks.push(Mark::Segments(
        vec![[project(left.0, left.1, 0.0), project(left.0, left.1, 1.0)]],
        Ink::Muted.fill(0.7),
    ));
    let edges: [(usize, &dyn Fn(f64) -> Point); 3] = [
        (data.inputs[0], &|share| {
            project(share, outward(near.1), 0.0)
        }),
        (data.inputs[1], &|share| {
            project(outward(near.0), share, 0.0)
        }),
        (data.output, &|share| project(left.0, left.1, share)),
    ];
    for ((column, edge), span) in edges.into_iter().zip(spans) {
        marks.push(Mark::label(
            edge(if column == data.output { 1.07 } else { 0.5 }),
            0.0,
            &table.name(column),
            Ink::Text,
        ));
        marks.extend(
            [0.1, 0.9]
                .map(|share| Mark::label(edge(share), 0.0, &short(span.at(share)), Ink::Muted)),
        );
    }
    let turn: Pick = Arc::new(move |touch, _| {
        let angle = |start: f64, pixels: f64| start + pixels / 150.0;
        let yaw = angle(yaw, touch.start.0 - touch.now.0) % std::f64::consts::TAU;
        let [yaw, pitch] = [
            yaw,
            angle(pitch, touch.now.1 - touch.start.1).clamp(-1.5, 1.5),
        ]
        .map(|angle| exact(rounded_to(angle, 0.01)));
        Some(Action::Set(&keys::TURN, format!("{yaw},{pitch}")))
    });
    let axis = || Axis::new(Span::new(-0.86, 0.86), Scale::Bare, "");
    (Chart::new(axis(), axis(), marks), Some(turn))
}
