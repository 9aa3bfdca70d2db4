//! The curves and layers of the main plot, of y against x.

use super::caption::Caption;
use super::charts::{CROWD, curve_paint, fit_name, path_through, true_curve, y_text};
use super::drawn_curve::DrawnFit;
use super::groups::{self, Group};
use super::messages;
use super::overlay::Overlay;
use super::pins::{pin_curve, pin_description, pin_grid};
use super::scales::original_text;
use super::staircase::{fit_paint, outline, traced};
use crate::analysis::Study;
use crate::analysis::bands::bands;
use crate::plot::{Ink, Mark, Marker, Paint, opacity, radius};
use crate::regression::vector::{add_scaled, difference, extremes};
use crate::regression::{Fit, ModelKind, Span};
use crate::scene::{Layer, Panel, Pen};
use std::rc::Rc;

/// How much wider than a curve the blank lane under it is, where it crosses a crowd of points.
const HALO: f64 = 2.5;

/// A curve that bands go around.
struct Banded<'a> {
    /// One input's column after another, starting with x.
    inputs: &'a [f64],
    y: &'a [f64],
    ink: Ink,
    /// Of several curves, one has the bands' labels.
    is_named: bool,
}

#[derive(Default)]
pub struct Layers {
    /// The models' own, which a view may replace.
    pub curves: Vec<Mark>,
    pub extras: Overlay,
    /// The model that is drawn on top.
    pub top: Option<DrawnFit>,
}

impl Layers {
    /// What cannot be drawn is explained in `caption`.
    pub async fn new(study: &Study, groups: &[Group], caption: &mut Caption) -> Layers {
        let scene = &study.scene;
        let mut layers = Layers::default();
        layers.add_data_layers(study);
        if scene.conceals_fit() || study.points().is_empty() {
            return layers;
        }
        layers.add_pins(study).await;
        layers.extras.add_centres(study);

        // These views have a probe of their own.
        let probing = scene.plot.shows(Layer::Probe)
            && !scene.has_several_inputs()
            && !matches!(scene.views.open, Panel::Window | Panel::Shares);
        // The model in focus is drawn last, on top.
        for kind in [study.focus().other(), study.focus()] {
            let is_discarded = kind == ModelKind::Local && scene.is_discarded();
            if !scene.plot.shows(Layer::of(kind)) || is_discarded {
                continue;
            }
            match study.fit(kind).await {
                Ok(fit) if scene.has_several_inputs() => {
                    layers.add_groups(study, groups, kind, fit, caption).await
                }
                Ok(fit) => layers.add_model(study, kind, &fit, probing, caption).await,
                Err(error) if kind != study.focus() => {
                    caption.problems.push(messages::fit_error(error))
                }
                Err(_) => {}
            }
        }
        if probing {
            layers.extras.add_probe(study);
        }
        layers
    }

    fn add_data_layers(&mut self, study: &Study) {
        let scene = &study.scene;
        if scene.plot.shows(Layer::OutsideData) && !study.points().is_empty() {
            let (low, high) = extremes(study.points().input(0));
            let side = |from: f64, to: f64| [(from, f64::NEG_INFINITY), (to, f64::INFINITY)];
            let sides = vec![side(f64::NEG_INFINITY, low), side(high, f64::INFINITY)];
            self.extras.under.push(Mark::Boxes(
                sides,
                Ink::Muted.fill(opacity::FAINT).meaning("Outside the data"),
            ));
        }
        let wants_truth = scene.plot.shows(Layer::TrueCurve) || scene.views.open == Panel::Bias;
        let shows_truth = (wants_truth && !scene.is_guessing()) || study.pen() == Some(Pen::Truth);
        if let Some(recipe) = scene.data.recipe().filter(|_| shows_truth) {
            self.extras.over.push(true_curve(study, recipe));
        }
    }

    /// A pin on other columns keeps its scores, but its curve would mean nothing on these axes.
    async fn add_pins(&mut self, study: &Study) {
        let scene = &study.scene;
        for pin in scene
            .pins
            .iter()
            .filter(|pin| pin.data.has_columns_of(&scene.data))
        {
            if let Ok(fit) = study.cache.fit(&pin.data, pin.model.clone()).await {
                let paint = Paint {
                    ink: Ink::Muted,
                    ..fit_paint(&fit, pin.model.kind(), false).faded(opacity::HALF)
                };
                let sample = study.cache.sample(&pin.data);
                let groups = groups::groups(&pin.data, &sample);
                let whole = pin_grid(study, pin);
                let mut places = Vec::from_iter(groups.iter().map(|group| {
                    let grid = group.grid(fit.points(), 0, Span::of(&whole), groups.len());
                    (group.inputs(&[0.0], 0, &grid), grid)
                }));
                if sample.levels.is_empty() {
                    places.push((whole.clone(), whole));
                }
                for (inputs, grid) in places {
                    let (grid, y) = if sample.levels.is_empty() {
                        traced(&fit, &grid).await
                    } else {
                        outline(fit.is_stepped(), &grid, &fit.predict(&inputs).await)
                    };
                    let curve = pin_curve(study, pin, &grid, &y, paint);
                    self.extras
                        .under
                        .push(curve.with_detail(&pin_description(study, pin)));
                }
            }
        }
    }

    /// With categories, a model has a curve for each group.
    async fn add_groups(
        &mut self,
        study: &Study,
        groups: &[Group],
        kind: ModelKind,
        fit: Rc<Fit>,
        caption: &mut Caption,
    ) {
        let leading = groups::leading(study, groups);
        let mut path = Vec::new();
        let mut curves = Vec::new();
        for (position, group) in groups.iter().enumerate() {
            let grid = group.grid(study.points(), 0, study.window.x, groups.len());
            let inputs = group.inputs(&[0.0], 0, &grid);
            let y = fit.predict(&inputs).await;
            if kind == ModelKind::Basis {
                let curve = Banded {
                    inputs: &inputs,
                    y: &y,
                    ink: group.ink(),
                    is_named: position == leading,
                };
                self.add_bands(study, &fit, curve, caption).await;
            }
            let (grid, y) = outline(fit.is_stepped(), &grid, &y);
            self.add_halo(study, &grid, &y, curve_paint(kind, kind == study.focus()));
            curves.push(group.curve(study, kind, &grid, &y));
            if position == leading {
                path = path_through(&grid, &y);
            }
        }
        // No halo may cover another group's curve.
        self.curves.extend(curves);
        self.top = Some(DrawnFit {
            name: study.settings.name(kind),
            fit,
            path,
        });
    }

    fn add_halo(&mut self, study: &Study, x: &[f64], y: &[f64], curve: Paint) {
        if study.points().len() > CROWD {
            let halo = Ink::Paper.line(curve.size + HALO).faded(opacity::STRONG);
            self.curves.push(Mark::line(x, y, halo));
        }
    }

    async fn add_model(
        &mut self,
        study: &Study,
        kind: ModelKind,
        fit: &Rc<Fit>,
        probing: bool,
        caption: &mut Caption,
    ) {
        let (x, y) = traced(fit, &study.grid).await;
        let paint = fit_paint(fit, kind, kind == study.focus());
        if kind == ModelKind::Basis {
            let curve = Banded {
                inputs: &x,
                y: &y,
                ink: Ink::Basis,
                is_named: true,
            };
            self.add_bands(study, fit, curve, caption).await;
        }
        self.add_halo(study, &x, &y, paint);
        let curve = Mark::line(&x, &y, paint).with_arrows();
        self.curves.push(curve.with_detail(&fit_name(study, kind)));
        self.top = Some(DrawnFit {
            name: study.settings.name(kind),
            fit: fit.clone(),
            path: path_through(&x, &y),
        });
        if !probing {
            return;
        }
        let at = (study.probe(), fit.predict(&[study.probe()]).await[0]);
        if at.1.is_finite() {
            let y = original_text(study, study.scene.data.output, at.1)
                .unwrap_or_else(|| y_text(study, at.1));
            self.extras.over.extend([
                Mark::dot(
                    at,
                    Marker::Knob,
                    paint.ink.dot(radius::LANDMARK).meaning(match kind {
                        ModelKind::Basis => "Basis prediction",
                        ModelKind::Local if fit.neighbours().is_some() => "kNN prediction",
                        ModelKind::Local => "LWR prediction",
                    }),
                ),
                Mark::label(at, 18.0, &format!("ŷ = {y}"), paint.ink),
            ]);
        } else {
            let at = (at.0, study.window.y.middle());
            let label = Mark::label(at, 0.0, "ŷ is undefined or too large here", paint.ink);
            self.extras.over.push(label);
        }
    }

    async fn add_bands(
        &mut self,
        study: &Study,
        fit: &Fit,
        curve: Banded<'_>,
        caption: &mut Caption,
    ) {
        let plot = &study.scene.plot;
        let grid = &curve.inputs[..curve.y.len()];
        if !plot.shows(Layer::ConfidenceBand) && !plot.shows(Layer::PredictionBand) {
            return;
        }
        let bands = match bands(fit, curve.inputs).await {
            Ok(bands) => bands,
            Err(reason) if curve.is_named => {
                return caption.notes.push(messages::no_bands(reason).into());
            }
            Err(_) => return,
        };
        let mut add = |half_widths: &[f64], opacity: f64, label: &'static str| {
            let lower = difference(curve.y, half_widths);
            let mut upper = curve.y.to_vec();
            add_scaled(&mut upper, 1.0, half_widths);
            let paint = curve.ink.fill(opacity).meaning(label);
            self.extras
                .under
                .push(Mark::band(grid, &lower, &upper, paint));
            if curve.is_named {
                self.extras
                    .over
                    .push(Mark::edge_label(grid, &upper, label, curve.ink));
            }
        };
        if plot.shows(Layer::PredictionBand) {
            add(&bands.prediction, opacity::FAINT, "95% prediction");
        }
        if plot.shows(Layer::ConfidenceBand) {
            add(&bands.confidence, opacity::LIGHT, "95% confidence");
        }
    }
}
