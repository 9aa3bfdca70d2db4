//! The main plot: points, curves, layers and the residual strip, with the equation and notes that go with it.

use super::block::Drawing;
use super::charts::{
    CROWD, SPARSE, column_axis, curve_paint, model_text, point_radius, selection_ring, stems,
    x_text, y_text,
};
use super::report::{Grip, Handle, Overlay};
use super::scorecard::pin_letter;
use crate::analysis::Study;
use crate::analysis::bands::bands;
use crate::export::{Equation, Notation, input_symbol};
use crate::plot::{Axis, Chart, Figure, Ink, Mark, Marker, round_step};
use crate::regression::vector::{add_scaled, difference, extremes, largest_magnitude};
use crate::regression::{Fit, Model, Span};
use crate::scene::{Panel, Pen};
use crate::text::number::{counted, share};
use std::rc::Rc;
use std::sync::Arc;

/// The parts of the main plot that come from the scene alone. The open view's overlay joins them later.
pub struct Stage {
    pub study: Rc<Study>,
    under: Vec<Mark>,
    curves: Vec<Mark>,
    over: Vec<Mark>,
    handles: Vec<Handle>,
    /// Of the model in focus.
    residuals: Vec<f64>,
    /// With several inputs, the whole figure.
    several: Option<Drawing>,
    /// Brief, and in full.
    pub equation: [String; 2],
    /// A sentence for each surprise.
    pub notes: Vec<String>,
    /// Why a model has no fit.
    pub problems: Vec<String>,
    pub summary: String,
}

impl Stage {
    pub async fn new(study: Rc<Study>) -> Stage {
        let scene = &study.scene;
        let points = study.points();
        let mut stage = Stage {
            study: study.clone(),
            under: Vec::new(),
            curves: Vec::new(),
            over: Vec::new(),
            handles: Vec::new(),
            residuals: Vec::new(),
            several: None,
            equation: Default::default(),
            notes: Vec::new(),
            problems: Vec::new(),
            summary: format!("{}.", counted(points.len(), "training point")),
        };
        match study.fit(study.focus()).await {
            _ if points.is_empty() => stage.notes.push("There are no points to fit yet.".into()),
            _ if scene.conceals_fit() => stage.summary += " The fit is hidden.",
            Ok(fit) => stage.describe(&fit).await,
            Err(reason) => stage.problems.push(reason),
        }
        if scene.has_several_inputs() {
            stage.several =
                Some(Box::pin(super::several::main_figure(&study, &stage.summary)).await);
        } else {
            Box::pin(stage.draw()).await;
        }
        stage
    }

    async fn describe(&mut self, fit: &Fit) {
        let study = self.study.clone();
        let points = study.points();
        let scores = fit.scores().await;
        self.residuals = fit.residuals().await.to_vec();
        self.summary += &format!(
            " {}.",
            model_text(&study.settings, study.domain, points.inputs)
        );
        if !study.scene.conceals_scores() {
            self.summary += &format!(
                " R² {}, RMSE {}.",
                share(scores.r2),
                crate::text::number::score(scores.rmse.map(|rmse| if rmse < study.rounding() {
                    0.0
                } else {
                    rmse
                }))
            );
        }
        self.notes
            .extend(super::surprise::surprise(&study, fit).await);
        if points.inputs > 1 && points.inputs < 5 && fit.basis().is_some() {
            let table = study.scene.data.table();
            let name = |(input, &column): (usize, &usize)| {
                format!(
                    "{} is {}",
                    input_symbol('x', input, points.inputs),
                    table.name(column)
                )
            };
            self.notes.push(
                study
                    .scene
                    .data
                    .inputs
                    .iter()
                    .enumerate()
                    .map(name)
                    .collect::<Vec<_>>()
                    .join("; ")
                    + ".",
            );
        }
        let Some(basis) = fit.basis() else {
            let text = if points.inputs == 1 {
                "LWR has no one equation: it fits a new line at every x"
            } else {
                "LWR has no one equation: it fits a new plane at every query"
            };
            return self.equation = [
                text.into(),
                format!("{text}, with kernel weights exp(−distance²/2τ²)."),
            ];
        };
        let equation = Box::pin(Equation::of(basis)).await;
        self.equation = [
            equation.write(Notation::Brief),
            equation.write(Notation::Full),
        ];
        let data = &study.scene.data;
        let table = study.scene.data.table();
        for (input, &column) in data
            .inputs
            .iter()
            .enumerate()
            .filter(|&(_, &column)| points.inputs > 1 || table.columns[column].is_date)
        {
            let days = if table.columns[column].is_date {
                " in days since 1970-01-01"
            } else {
                ""
            };
            self.equation[1] += &format!(
                "; {} is {}{days}",
                input_symbol('x', input, points.inputs),
                table.name(column)
            );
        }
    }

    async fn draw(&mut self) {
        let study = self.study.clone();
        let scene = &study.scene;
        let grid = &study.grid;
        if scene.show_outside && !study.points().is_empty() {
            let (low, high) = extremes(&study.points().x);
            let side = |from: f64, to: f64| [(from, f64::NEG_INFINITY), (to, f64::INFINITY)];
            self.under.push(Mark::Boxes(
                vec![side(f64::NEG_INFINITY, low), side(high, f64::INFINITY)],
                Ink::Muted.fill(0.12),
            ));
        }
        let shows_truth = (scene.show_truth || scene.panel == Panel::Bias) && !scene.is_guessing();
        if let Some(recipe) = scene
            .data
            .generator()
            .filter(|_| shows_truth || scene.pen() == Some(Pen::Truth))
        {
            self.over.push(Mark::labelled(
                grid,
                &recipe.truth(grid),
                Ink::Truth.line(2.2).dotted(),
                "True curve",
            ));
        }
        if scene.conceals_fit() || study.points().is_empty() {
            return;
        }
        for (position, pin) in scene
            .pins
            .iter()
            .enumerate()
            .filter(|(_, pin)| pin.data.inputs.len() == 1)
        {
            if let Ok(fit) = study.cache.fit(&pin.data, &pin.settings).await {
                let paint = crate::plot::Paint {
                    ink: Ink::Muted,
                    ..curve_paint(pin.settings.model, false).faded(0.6)
                };
                self.under.push(Mark::labelled(
                    grid,
                    &fit.predict(grid).await,
                    paint,
                    &pin_letter(position).to_string(),
                ));
            }
        }
        let probing = scene.show_probe && !matches!(scene.panel, Panel::Window | Panel::Shares);
        // The model in focus is drawn last, on top.
        for model in [Model::BOTH[1 - study.focus() as usize], study.focus()] {
            if ![
                scene.show_basis,
                scene.show_lwr && !self.study.scene.is_discarded(),
            ][model as usize]
            {
                continue;
            }
            let fit = match study.fit(model).await {
                Ok(fit) => fit,
                Err(reason) => {
                    self.problems
                        .extend((model != study.focus()).then_some(reason));
                    continue;
                }
            };
            let y = fit.predict(grid).await;
            let paint = curve_paint(model, model == study.focus());
            if model == Model::Basis {
                self.add_bands(&fit, &y).await;
            }
            if study.points().len() > CROWD {
                self.curves.push(Mark::line(
                    grid,
                    &y,
                    Ink::Paper.line(paint.size + 2.5).faded(0.85),
                ));
            }
            self.curves.push(Mark::Line {
                x: grid.clone(),
                y,
                paint,
                label: String::new(),
                arrows: true,
            });
            if probing {
                let at = (study.probe(), fit.predict(&[study.probe()]).await[0]);
                self.over
                    .push(Mark::dot(at, Marker::Knob, paint.ink.line(5.0)));
                self.over.push(Mark::label(
                    at,
                    18.0,
                    &format!("ŷ = {}", y_text(&study, at.1)),
                    paint.ink,
                ));
            }
        }
        if probing {
            let mut overlay = Overlay::default();
            overlay.add_probe(&study);
            self.under.extend(overlay.under);
            self.over.extend(overlay.over);
            self.handles.extend(overlay.handles);
        }
    }

    async fn add_bands(&mut self, fit: &Fit, curve: &[f64]) {
        let scene = &self.study.scene;
        let grid = &self.study.grid;
        if !scene.show_confidence && !scene.show_prediction {
            return;
        }
        let bands = match bands(fit, grid).await {
            Ok(bands) => bands,
            Err(reason) => return self.notes.push(reason),
        };
        let layers = [
            (
                scene.show_prediction,
                bands.prediction,
                0.09,
                "95% prediction",
            ),
            (
                scene.show_confidence,
                bands.confidence,
                0.16,
                "95% confidence",
            ),
        ];
        for (position, (_, widths, alpha, label)) in
            layers.into_iter().enumerate().filter(|(_, layer)| layer.0)
        {
            let lower = difference(curve, &widths);
            let mut upper = widths;
            add_scaled(&mut upper, 1.0, curve);
            self.under
                .push(Mark::band(grid, &lower, &upper, Ink::Basis.fill(alpha)));
            let place = grid.len() * (3 + 3 * position) / 10;
            self.over.push(Mark::label(
                (grid[place], upper[place]),
                9.0,
                label,
                Ink::Basis,
            ));
        }
    }

    /// Whether the training points are on the plot, to be pressed.
    pub fn shows_points(&self) -> bool {
        self.several.is_none() && !self.study.scene.is_discarded()
    }

    pub fn shows_test_points(&self) -> bool {
        self.shows_points() && self.study.scene.show_test && !self.study.scene.is_guessing()
    }

    pub fn handles(&self, overlay: &Overlay) -> Vec<Handle> {
        [overlay.handles.as_slice(), &self.handles].concat()
    }

    /// The whole figure. `cursor` is the keyboard's place on the plot.
    pub fn drawing(&self, overlay: &Overlay, cursor: Option<(f64, f64)>) -> Drawing {
        if let Some(drawing) = &self.several {
            return drawing.clone();
        }
        let study = &self.study;
        let scene = &self.study.scene;
        let points = self.study.points();
        let own = overlay
            .residuals
            .as_ref()
            .filter(|(residuals, _)| residuals.len() == points.len());
        let (residuals, ink) = own.map_or(
            (&self.residuals, Ink::of(study.focus())),
            |(residuals, ink)| (residuals, *ink),
        );
        let model_shown =
            own.is_some() || [scene.show_basis, scene.show_lwr][study.focus() as usize];
        let x = if self.shows_points() && model_shown {
            &points.x[..residuals.len()]
        } else {
            &[]
        };
        let radius = point_radius(points.len());
        let mut dots = Vec::new();
        if self.shows_test_points() {
            let test = &study.sample.test;
            let paint = Ink::Unseen.line(0.75 * radius.min(point_radius(study.sample.test.len())));
            dots.push(Mark::dots(&test.x, &test.y, Marker::Square, paint));
        }
        if self.shows_points() {
            let fades = if overlay.fades.len() == points.len() {
                overlay.fades.clone()
            } else {
                Vec::new()
            };
            dots.push(Mark::Dots {
                x: points.x.clone(),
                y: points.y.clone(),
                shape: Marker::Disc,
                paint: if points.len() > CROWD {
                    Ink::Muted
                } else {
                    Ink::Text
                }
                .line(radius),
                fades,
            });
        }
        let mut lines = if own.is_none() {
            self.curves.clone()
        } else {
            Vec::new()
        };
        if scene.show_residuals && x.len() <= SPARSE {
            let paint = if x.len() > CROWD {
                ink.fill(0.35)
            } else {
                ink.line(1.2)
            };
            lines.insert(
                0,
                stems(x, &points.y, &difference(&points.y, residuals), paint),
            );
        }
        // Sparse points lie on top of the curves; a crowd would bury them.
        let mut marks = [self.under.as_slice(), &overlay.under].concat();
        if points.len().max(study.sample.test.len()) > CROWD {
            marks.extend(dots.into_iter().chain(lines))
        } else {
            marks.extend(lines.into_iter().chain(dots))
        }
        marks.extend(self.over.iter().chain(&overlay.over).cloned());
        marks.extend(
            scene
                .selected
                .and_then(|row| study.sample.locate(row))
                .filter(|_| self.shows_points())
                .map(selection_ring),
        );
        if let Some((x, y)) = cursor {
            marks.extend([
                Mark::vertical(x, Ink::Mine.fill(0.5)),
                Mark::horizontal(y, Ink::Mine.fill(0.5), ""),
            ]);
        }
        let x_axis = column_axis(study, scene.data.inputs[0], study.window.x);
        let mut charts = vec![Chart::new(
            x_axis.clone(),
            column_axis(study, scene.data.output, study.window.y),
            marks,
        )];
        if scene.show_residuals {
            charts.push(self.strip(x_axis, x, &residuals[..x.len()], ink));
        }
        Drawing {
            figure: Arc::new(Figure {
                name: "Main plot".into(),
                summary: self.summary.clone(),
                charts,
            }),
            height: 0.0,
            pick: None,
        }
    }

    fn strip(&self, x_axis: Axis, x: &[f64], residuals: &[f64], ink: Ink) -> Chart {
        // One scale serves most fits, so that residuals are seen to shrink; only tiny ones are magnified.
        let largest = largest_magnitude(residuals).min(1e300);
        let height = self.study.window.y.length();
        let least = if largest > height / 40.0 || largest < height * 1e-9 {
            height / 9.0
        } else {
            0.0
        };
        let reach = round_step(largest.max(least) * 0.9) * 1.25;
        let mut marks = vec![
            Mark::horizontal(0.0, Ink::Muted.fill(0.6), ""),
            stems(x, &vec![0.0; x.len().min(SPARSE)], residuals, ink.line(1.2)),
            Mark::dots(
                x,
                residuals,
                Marker::Disc,
                ink.line(0.66 * point_radius(x.len())),
            ),
        ];
        marks.extend(
            self.study
                .selected()
                .filter(|&i| i < x.len())
                .map(|i| selection_ring((x[i], residuals[i]))),
        );
        Chart {
            relative_height: 0.22,
            ..Chart::new(
                x_axis,
                Axis::linear(Span::new(-reach, reach), "Residuals"),
                marks,
            )
        }
    }
}

impl Overlay {
    /// A vertical line at the probe, with a handle at its foot.
    pub(super) fn add_probe(&mut self, study: &Study) {
        let at = (study.probe(), study.window.y.at(0.04));
        self.under
            .push(Mark::vertical(at.0, Ink::Muted.line(1.0).dashed()));
        self.over.extend([
            Mark::dot(at, Marker::Knob, Ink::Text.line(8.0)),
            Mark::label(at, 20.0, &format!("x = {}", x_text(study, at.0)), Ink::Text),
        ]);
        self.handles.push(Handle {
            at,
            grip: Grip::Probe,
        });
    }
}
