//! The scores of both models on each role, and of the pinned fits.

use super::block::{Drawing, TextTable};
use super::charts::model_text;
use super::messages;
use crate::analysis::Study;
use crate::data::roles::Unseen;
use crate::plot::{Axis, Chart, Figure, Ink, Mark, Scale, width};
use crate::regression::{Fit, FitError, ModelKind, Scores, Span};
use crate::scene::{Choice, ErrorMeasure, Layer, Pin, Work};
use crate::text::number::{r_squared, score, significant};
use crate::text::words::listed;
use std::rc::Rc;
use strum::VariantArray;

/// Stands for a score that is still being computed.
const PENDING: &str = "…";

/// An `rmse` in the chosen measure. Below `rounding` it reads as 0.
pub(super) fn error_text(rmse: Option<f64>, measure: ErrorMeasure, rounding: f64) -> String {
    score(rmse.map(|rmse| {
        if rmse < rounding {
            0.0
        } else {
            measure.of(rmse)
        }
    }))
}

/// The scores that take more than the training residuals.
#[derive(Clone, Default, PartialEq)]
pub struct LaterScores {
    /// `None` if there is no fit.
    pub left_out: Option<Result<f64, FitError>>,
    pub df: Option<f64>,
    pub validation: Scores,
    /// Undefined while the test set is sealed.
    pub test: Scores,
}

impl LaterScores {
    pub fn left_out_rmse(&self) -> Option<f64> {
        self.left_out?.ok()
    }

    pub fn on(&self, role: Unseen) -> Scores {
        match role {
            Unseen::Validation => self.validation,
            Unseen::Test => self.test,
        }
    }
}

/// One model's scores. They arrive in two stages, so that the cheap ones keep up with a drag.
/// Each is `None` while it is being computed.
#[derive(Clone, Default, PartialEq)]
pub struct ModelScores {
    pub training: Option<Scores>,
    pub later: Option<LaterScores>,
}

/// The few scores of the model in focus that stay in sight on a phone or a projector.
pub struct Headline {
    pub r2: String,
    pub training_error: String,
    pub unseen_error: String,
}

#[derive(Clone, PartialEq)]
pub struct Scorecard {
    pub focus: ModelKind,
    pub training_count: usize,
    pub validation_count: usize,
    pub test_count: usize,
    pub basis: ModelScores,
    pub local: ModelScores,
    /// `None` if there are no pins.
    pub pins: Option<TextTable>,
    /// The roles that have points, and are not sealed.
    scored: Vec<Unseen>,
    measure: ErrorMeasure,
    rounding: f64,
}

impl Scorecard {
    /// With every score still to come.
    pub fn new(study: &Study) -> Scorecard {
        let mut scored = Unseen::VARIANTS.to_vec();
        scored.retain(|&role| !study.sample.of(role).points.is_empty() && !study.scene.seals(role));
        Scorecard {
            focus: study.focus(),
            training_count: study.points().len(),
            validation_count: study.sample.validation.points.len(),
            test_count: study.sample.test.points.len(),
            basis: ModelScores::default(),
            local: ModelScores::default(),
            pins: None,
            scored,
            measure: study.scene.plot.error_measure,
            rounding: study.rounding(),
        }
    }

    pub fn of(&self, kind: ModelKind) -> &ModelScores {
        match kind {
            ModelKind::Basis => &self.basis,
            ModelKind::Local => &self.local,
        }
    }

    fn of_mut(&mut self, kind: ModelKind) -> &mut ModelScores {
        match kind {
            ModelKind::Basis => &mut self.basis,
            ModelKind::Local => &mut self.local,
        }
    }

    /// The model's fit, unless it failed, is hidden or has lost its data.
    async fn fit(study: &Study, kind: ModelKind) -> Option<Rc<Fit>> {
        let is_shown = study.scene.plot.shows(Layer::of(kind)) || kind == study.focus();
        let is_discarded = kind == ModelKind::Local && study.scene.is_discarded();
        if !is_shown || is_discarded {
            return None;
        }
        study.fit(kind).await.ok()
    }

    pub async fn add_training(&mut self, study: &Study, kind: ModelKind) {
        self.of_mut(kind).training = Some(match Scorecard::fit(study, kind).await {
            Some(fit) => fit.scores().await,
            None => Scores::default(),
        });
    }

    pub async fn add_later(&mut self, study: &Study, kind: ModelKind) {
        let mut later = LaterScores::default();
        if let Some(fit) = Scorecard::fit(study, kind).await {
            later.df = fit.df().await;
            for &role in &self.scored {
                let scores = scores_on(&fit, study, role).await;
                match role {
                    Unseen::Validation => later.validation = scores,
                    Unseen::Test => later.test = scores,
                }
            }
            later.left_out = Some(fit.leave_one_out().await);
        }
        self.of_mut(kind).later = Some(later);
    }

    pub async fn add_pins(&mut self, study: &Study) {
        let mut table = TextTable::new(
            "Pinned fits, on their training points and left out. Choose one to remove it",
            &["", "R²", self.measure.label(), "Left out"],
        );
        for pin in &study.scene.pins {
            let (scores, left_out) = match study.cache.fit(&pin.data, pin.model).await {
                Ok(fit) => (fit.scores().await, fit.leave_one_out().await.ok()),
                Err(_) => (Scores::default(), None),
            };
            let cells = [
                r_squared(scores.r2),
                self.error(scores.rmse),
                self.error(left_out),
            ];
            table.row(&pin_name(study, pin), &cells).action = Some(Work::Unpin(pin.letter).into());
        }
        self.pins = (!table.rows.is_empty()).then_some(table);
    }

    fn error(&self, rmse: Option<f64>) -> String {
        error_text(rmse, self.measure, self.rounding)
    }

    fn training_text(&self, kind: ModelKind, write: impl Fn(Scores) -> String) -> String {
        self.of(kind).training.map_or(PENDING.into(), write)
    }

    fn later_text(&self, kind: ModelKind, write: impl Fn(&LaterScores) -> String) -> String {
        self.of(kind).later.as_ref().map_or(PENDING.into(), write)
    }

    pub fn r2_text(&self, kind: ModelKind) -> String {
        self.training_text(kind, |scores| r_squared(scores.r2))
    }

    /// The error on each role.
    pub fn main_table(&self) -> TextTable {
        let measure = self.measure.label();
        let mut table = both_models();
        let cells = each_model(|kind| self.training_text(kind, |scores| self.error(scores.rmse)));
        table.row(&format!("{measure}, training"), &cells);
        let mut unseen_row = |title: String, write: &dyn Fn(&LaterScores) -> String| {
            table
                .row(&title, &each_model(|kind| self.later_text(kind, write)))
                .ink = Some(Ink::Unseen);
        };
        unseen_row(format!("{measure}, left out"), &|later| {
            self.error(later.left_out_rmse())
        });
        for &role in &self.scored {
            let whose = role.label();
            unseen_row(format!("{measure}, {whose}"), &|later| {
                self.error(later.on(role).rmse)
            });
            unseen_row(format!("R², {whose}"), &|later| {
                r_squared(later.on(role).r2)
            });
        }
        table
    }

    /// The measure that is not chosen, the MAE and the degrees of freedom.
    pub fn further_table(&self) -> TextTable {
        let other = match self.measure {
            ErrorMeasure::Rmse => ErrorMeasure::Mse,
            ErrorMeasure::Mse => ErrorMeasure::Rmse,
        };
        let mut table = both_models();
        let mut training_row = |name: &str, write: &dyn Fn(Scores) -> String| {
            let cells = each_model(|kind| self.training_text(kind, write));
            table.row(&format!("{name}, training"), &cells);
        };
        training_row(other.label(), &|scores| {
            error_text(scores.rmse, other, self.rounding)
        });
        training_row("MAE", &|scores| {
            error_text(scores.mae, ErrorMeasure::Rmse, self.rounding)
        });
        let df = |later: &LaterScores| significant(later.df.unwrap_or(f64::NAN), 3);
        table.row(
            "Degrees of freedom",
            &each_model(|kind| self.later_text(kind, df)),
        );
        table
    }

    pub fn headline(&self) -> Headline {
        let kind = self.focus;
        let role = self.scored.last().copied();
        let whose = role.map_or("left out", Choice::label);
        let rmse = |later: &LaterScores| match role {
            Some(role) => later.on(role).rmse,
            None => later.left_out_rmse(),
        };
        let training_error = self.training_text(kind, |scores| self.error(scores.rmse));
        Headline {
            r2: format!("R² {}", self.r2_text(kind)),
            training_error: format!("{} {training_error}", self.measure.label()),
            unseen_error: format!(
                "{whose} {}",
                self.later_text(kind, |later| self.error(rmse(later)))
            ),
        }
    }

    /// Why a score of the model in focus is a dash.
    pub fn reasons(&self) -> String {
        let scores = self.of(self.focus);
        let mut reasons = Vec::new();
        let lacks_r2 = |scores: Scores| scores.rmse.is_some() && scores.r2.is_none();
        if scores.training.is_some_and(lacks_r2) && self.training_count > 1 {
            reasons.push("R² is undefined, because all y are equal.".into());
        }
        if let Some(Err(error)) = scores.later.as_ref().and_then(|later| later.left_out) {
            reasons.push(messages::fit_error(error));
        }
        reasons.join(" ")
    }

    /// R² as a bar from 0 to 1; a negative one leaves it empty.
    pub fn bar(r2: Option<f64>, kind: ModelKind) -> Drawing {
        let stroke =
            |length: f64, ink: Ink| Mark::line(&[0.0, length], &[0.5, 0.5], ink.line(width::BAR));
        let mut marks = vec![stroke(1.0, Ink::Grid)];
        marks.extend(
            r2.filter(|&r2| r2 > 0.0)
                .map(|r2| stroke(r2, Ink::of(kind))),
        );
        let axis = |span| Axis::new(span, Scale::Bare, "");
        let figure = Figure {
            name: format!("R² bar, {}", kind.label()),
            summary: r_squared(r2),
            charts: vec![Chart::new(
                axis(Span::UNIT.padded(0.06)),
                axis(Span::UNIT),
                marks,
            )],
        };
        Drawing {
            figure: figure.into(),
            height: 10.0,
            ..Drawing::default()
        }
    }
}

pub(super) async fn scores_on(fit: &Fit, study: &Study, role: Unseen) -> Scores {
    let points = &study.sample.of(role).points;
    Scores::new(&points.y, &fit.residuals_on(points).await)
}

fn both_models() -> TextTable {
    TextTable::new("", &["", "Basis", "LWR"])
}

fn each_model(write: impl Fn(ModelKind) -> String) -> [String; 2] {
    [ModelKind::Basis, ModelKind::Local].map(write)
}

/// Its letter and model, and its columns if they are not those on the plot.
fn pin_name(study: &Study, pin: &Pin) -> String {
    let points = &study.cache.sample(&pin.data).training.points;
    let model = model_text(&pin.model, Span::of(points.input(0)), points.inputs);
    let name = format!("{} {model}", pin.letter);
    if pin.data.has_axes_of(&study.scene.data) {
        return name;
    }
    let inputs: Vec<String> = pin
        .data
        .inputs
        .iter()
        .map(|&column| pin.data.column_name(column))
        .collect();
    format!(
        "{name}: {} from {}",
        pin.data.column_name(pin.data.output),
        listed(&inputs)
    )
}
