//! The scores of both models, and of the pinned fits.

use super::block::{Block, Drawing, Table};
use super::charts::model_text;
use crate::analysis::Study;
use crate::plot::{Axis, Chart, Figure, Ink, Mark, Scale};
use crate::regression::{Fit, Model, Outcome, Scores, Span};
use crate::scene::Action;
use crate::text::number::{DASH, score, share};
use std::sync::Arc;

/// One model's scores. They arrive in two stages, so that the cheap ones keep up with a drag.
#[derive(Clone, Default, PartialEq)]
pub struct Column {
    /// `None` while it is being computed.
    pub training: Option<Scores>,
    pub left_out: Option<Outcome<f64>>,
    pub df: Option<f64>,
    pub test: Scores,
    /// An error below this is rounding.
    rounding: f64,
}

impl Column {
    /// An RMSE or an MAE, as shown.
    pub fn error(&self, value: Option<f64>) -> String {
        score(value.map(|value| if value < self.rounding { 0.0 } else { value }))
    }

    pub fn squared_error(&self, value: Option<f64>) -> String {
        score(value.map(|value| {
            if value.sqrt() < self.rounding {
                0.0
            } else {
                value
            }
        }))
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Scorecard {
    pub count: usize,
    pub columns: [Column; 2],
    /// Whether there are test points whose scores may be shown.
    pub has_test: bool,
    /// The table of pinned fits, if there are any.
    pub pins: Vec<Block>,
}

impl Scorecard {
    pub fn new(study: &Study) -> Scorecard {
        let has_test = !study.sample.test.is_empty() && study.scene.show_test;
        let column = Column {
            rounding: study.rounding(),
            ..Column::default()
        };
        Scorecard {
            count: study.points().len(),
            has_test,
            columns: [column.clone(), column],
            pins: Vec::new(),
        }
    }

    /// The model's fit, unless it failed or is hidden.
    async fn fit(study: &Study, model: Model) -> Outcome<std::rc::Rc<Fit>> {
        let shown = [study.scene.show_basis, study.scene.show_lwr][model as usize]
            || model == study.focus();
        if model == Model::Lwr && study.scene.is_discarded() {
            Err("LWR has no scores without its data.".into())
        } else if shown {
            study.fit(model).await
        } else {
            Err(String::new())
        }
    }

    pub async fn add_training(&mut self, study: &Study, model: Model) {
        self.columns[model as usize].training = Some(match Scorecard::fit(study, model).await {
            Ok(fit) => fit.scores().await,
            Err(_) => Scores::default(),
        });
    }

    pub async fn add_unseen(&mut self, study: &Study, model: Model) {
        let column = &mut self.columns[model as usize];
        let Ok(fit) = Scorecard::fit(study, model).await else {
            return column.left_out = Some(Err(String::new()));
        };
        column.df = fit.df().await;
        if self.has_test {
            column.test = Scores::new(
                &study.sample.test.y,
                &fit.residuals_on(&study.sample.test).await,
            );
        }
        column.left_out = Some(fit.leave_one_out().await);
    }

    pub async fn add_pins(&mut self, study: &Study) {
        let mut table = Table::new(
            "Pinned fits; choose one to remove it",
            &["", "R²", "RMSE", "Left out"],
        );
        for (position, pin) in study.scene.pins.iter().enumerate() {
            let points = &study.cache.sample(&pin.data).training;
            let name = model_text(
                &pin.settings,
                pin.settings
                    .domain
                    .unwrap_or_else(|| Span::of(points.input(0))),
                points.inputs,
            );
            let cells = match study.cache.fit(&pin.data, &pin.settings).await {
                Ok(fit) => [
                    share(fit.scores().await.r2),
                    score(fit.scores().await.rmse),
                    score(fit.leave_one_out().await.ok()),
                ],
                Err(_) => [DASH; 3].map(String::from),
            };
            table
                .row(&format!("{} {name}", pin_letter(position)), &cells)
                .action = Some(Action::Unpin(position));
        }
        self.pins = if table.rows.is_empty() {
            vec![]
        } else {
            vec![Block::Table(table)]
        };
    }

    /// Why a score of `model` is a dash.
    pub fn reasons(&self, model: Model) -> String {
        let column = &self.columns[model as usize];
        let flat = column
            .training
            .is_some_and(|scores| scores.rmse.is_some() && scores.r2.is_none());
        let flat = (flat && self.count > 1).then_some("R² is undefined, because all y are equal.");
        let left_out = column
            .left_out
            .as_ref()
            .and_then(|left_out| left_out.as_ref().err())
            .map(String::as_str);
        flat.into_iter()
            .chain(left_out)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// R² as a bar from 0 to 1; a negative one leaves it empty.
    pub fn bar(r2: Option<f64>, model: Model) -> Drawing {
        let stroke = |length: f64, ink: Ink| Mark::line(&[0.0, length], &[0.5, 0.5], ink.line(6.0));
        let mut marks = vec![stroke(1.0, Ink::Grid)];
        marks.extend(
            r2.filter(|&r2| r2 > 0.0)
                .map(|r2| stroke(r2, Ink::of(model))),
        );
        let axis = |span| Axis::new(span, Scale::Bare, "");
        let charts = vec![Chart::new(
            axis(Span::UNIT.padded(0.06)),
            axis(Span::UNIT),
            marks,
        )];
        let figure = Figure {
            name: format!("R² bar, {}", model.name()),
            summary: share(r2),
            charts,
        };
        Drawing {
            figure: Arc::new(figure),
            height: 10.0,
            pick: None,
        }
    }
}

pub(super) fn pin_letter(position: usize) -> char {
    char::from(b'A' + position as u8)
}
