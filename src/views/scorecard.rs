//! The scores of the curves on the plot, on each role.

use super::block::{Drawing, TextTable};
use super::messages;
use super::overlay::Overlay;
use super::pins::pin_table;
use super::scales::{of_y, scores_caution};
use super::stand_in::ScoredCurve;
use crate::analysis::Study;
use crate::analysis::precision::{Precision, left_out_rmse, unseen_scores};
use crate::data::roles::Unseen;
use crate::data::transform::Transform;
use crate::plot::{Axis, Chart, Figure, Ink, Mark, Scale, width};
use crate::regression::{Fit, FitError, ModelKind, Scores, Span};
use crate::scene::{Choice, ErrorMeasure, Layer};
use crate::text::number::{DASH, r_squared, score, short};
use std::rc::Rc;
use strum::VariantArray;

/// Stands for a score that is still being computed.
const PENDING: &str = "…";

/// An `rmse` in the chosen measure, without rounding error.
pub(super) fn error_text(rmse: Option<f64>, measure: ErrorMeasure, precision: Precision) -> String {
    score(rmse.map(|rmse| measure.of(precision.clean(rmse))))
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

/// One curve's column of the card.
#[derive(Clone, PartialEq)]
pub struct ScoreColumn {
    pub name: String,
    pub ink: Ink,
    pub scores: ModelScores,
}

impl ScoreColumn {
    fn of(curve: &ScoredCurve) -> ScoreColumn {
        let later = LaterScores {
            validation: curve.on(Unseen::Validation),
            test: curve.on(Unseen::Test),
            ..LaterScores::default()
        };
        ScoreColumn {
            name: curve.name.clone(),
            ink: curve.ink,
            scores: ModelScores {
                training: Some(curve.training),
                later: Some(later),
            },
        }
    }

    fn training_text(&self, write: impl Fn(Scores) -> String) -> String {
        self.scores.training.map_or(PENDING.into(), write)
    }

    fn later_text(&self, write: impl Fn(&LaterScores) -> String) -> String {
        self.scores.later.as_ref().map_or(PENDING.into(), write)
    }

    pub fn r2_text(&self) -> String {
        self.training_text(|scores| r_squared(scores.r2))
    }
}

/// The few scores of the curve in focus that stay in sight on a phone or a projector.
pub struct Headline {
    /// The curve's name unless it is the basis fit, and for a model "training".
    pub whose: String,
    pub ink: Ink,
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
    local_name: &'static str,
    /// `None` if there are no pins.
    pub pins: Option<TextTable>,
    /// The curves that are drawn in place of the models, if any are.
    stand_in: Option<ScoreColumn>,
    rival: Option<ScoreColumn>,
    /// The roles that have points, and are not sealed.
    scored: Vec<Unseen>,
    has_equal_y: bool,
    /// That of the output.
    transform: Transform,
    measure: ErrorMeasure,
    precision: Precision,
}

impl Scorecard {
    /// With every score still to come.
    pub fn new(study: &Study) -> Scorecard {
        let y = &study.points().y;
        Scorecard {
            focus: study.focus(),
            training_count: study.points().len(),
            validation_count: study.sample.validation.points.len(),
            test_count: study.sample.test.points.len(),
            basis: ModelScores::default(),
            local: ModelScores::default(),
            local_name: study.settings.name(ModelKind::Local),
            pins: None,
            stand_in: None,
            rival: None,
            scored: scored_roles(study),
            has_equal_y: y.iter().all(|&other| other == y[0]),
            transform: study.scene.data.output_transform(),
            measure: study.scene.plot.error_measure,
            precision: study.precision(),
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
            later.left_out = Some(left_out_rmse(&fit).await);
        }
        self.of_mut(kind).later = Some(later);
    }

    pub async fn add_pins(&mut self, study: &Study) {
        self.pins = pin_table(study).await;
    }

    /// The card as it is shown beside a plot with this `overlay`: that of the curves that are drawn.
    pub fn beside(&self, overlay: &Overlay) -> Scorecard {
        let stand_in = overlay.stand_in_among(self.training_count);
        Scorecard {
            stand_in: stand_in.map(|stand_in| ScoreColumn::of(&stand_in.curve)),
            rival: stand_in.and_then(|stand_in| stand_in.rival.as_ref().map(ScoreColumn::of)),
            ..self.clone()
        }
    }

    /// The curves that are scored, from left to right.
    pub fn columns(&self) -> Vec<ScoreColumn> {
        match &self.stand_in {
            Some(stand_in) => self.rival.iter().chain([stand_in]).cloned().collect(),
            None => vec![self.column(ModelKind::Basis), self.column(ModelKind::Local)],
        }
    }

    fn column(&self, kind: ModelKind) -> ScoreColumn {
        let name = match kind {
            ModelKind::Basis => "Basis",
            ModelKind::Local => self.local_name,
        };
        ScoreColumn {
            name: name.into(),
            ink: Ink::of(kind),
            scores: self.of(kind).clone(),
        }
    }

    /// The curve whose residuals are drawn.
    fn leading(&self) -> ScoreColumn {
        self.stand_in
            .clone()
            .unwrap_or_else(|| self.column(self.focus))
    }

    /// Only the models are refitted without each point, and have degrees of freedom.
    fn is_of_models(&self) -> bool {
        self.stand_in.is_none()
    }

    fn error(&self, rmse: Option<f64>) -> String {
        error_text(rmse, self.measure, self.precision)
    }

    /// The error on each role.
    pub fn main_table(&self) -> TextTable {
        let measure = self.measure.label();
        let columns = self.columns();
        let mut table = table_of(&columns);
        let cells = each(&columns, |column| {
            column.training_text(|scores| self.error(scores.rmse))
        });
        table.row(&format!("{measure}, training"), &cells);
        let mut unseen_row = |title: String, write: &dyn Fn(&LaterScores) -> String| {
            let cells = each(&columns, |column| column.later_text(write));
            table.row(&title, &cells).ink = Some(Ink::Unseen);
        };
        if self.is_of_models() {
            unseen_row(format!("{measure}, left out"), &|later| {
                self.error(later.left_out_rmse())
            });
        }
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
        let columns = self.columns();
        let mut table = table_of(&columns);
        let mut training_row = |name: &str, write: &dyn Fn(Scores) -> String| {
            let cells = each(&columns, |column| column.training_text(write));
            table.row(&format!("{name}, training"), &cells);
        };
        training_row(other.label(), &|scores| {
            error_text(scores.rmse, other, self.precision)
        });
        training_row("MAE", &|scores| {
            error_text(scores.mae, ErrorMeasure::Rmse, self.precision)
        });
        if self.is_of_models() {
            let df = |later: &LaterScores| later.df.map_or(DASH.into(), short);
            table.row(
                "Degrees of freedom",
                &each(&columns, |column| column.later_text(df)),
            );
        }
        table
    }

    pub fn headline(&self) -> Headline {
        let column = self.leading();
        let unseen_error = match self.scored.last() {
            Some(&role) => {
                let error = column.later_text(|later| self.error(later.on(role).rmse));
                format!("{} {error}", role.label())
            }
            None if self.is_of_models() => {
                let error = column.later_text(|later| self.error(later.left_out_rmse()));
                format!("left out {error}")
            }
            None => String::new(),
        };
        let training_error = column.training_text(|scores| self.error(scores.rmse));
        Headline {
            whose: match self.focus {
                _ if !self.is_of_models() => column.name.clone(),
                ModelKind::Basis => "training".into(),
                ModelKind::Local => format!("{} training", column.name),
            },
            ink: column.ink,
            r2: format!("{} {}", of_y("R²", self.transform), column.r2_text()),
            training_error: format!("{} {training_error}", self.measure.label()),
            unseen_error,
        }
    }

    /// Which scale the scores are on, and why a score of the curve in focus is a dash.
    pub fn reasons(&self) -> String {
        let scores = self.leading().scores;
        let mut reasons = Vec::from_iter(scores_caution(self.transform));
        let lacks_r2 = |scores: Scores| scores.rmse.is_some() && scores.r2.is_none();
        if scores.training.is_some_and(lacks_r2) && self.training_count > 1 {
            reasons.push(String::from(if self.has_equal_y {
                "R² is undefined, because all y are equal."
            } else {
                "R² is too far below 0 to represent."
            }));
        }
        if let Some(Err(error)) = scores.later.as_ref().and_then(|later| later.left_out) {
            reasons.push(messages::fit_error(error));
        }
        reasons.join(" ")
    }

    /// R² as a bar from 0 to 1; a negative one leaves it empty.
    pub fn bar(r2: Option<f64>, name: &str, ink: Ink) -> Drawing {
        let stroke =
            |length: f64, ink: Ink| Mark::line(&[0.0, length], &[0.5, 0.5], ink.line(width::BAR));
        let mut marks = vec![stroke(1.0, Ink::Grid)];
        marks.extend(r2.filter(|&r2| r2 > 0.0).map(|r2| stroke(r2, ink)));
        let axis = |span| Axis::new(span, Scale::Bare, "");
        let figure = Figure {
            name: format!("R² bar, {name}"),
            summary: r_squared(r2),
            charts: vec![Chart::new(
                axis(Span::UNIT.padded(0.06)),
                axis(Span::UNIT),
                marks,
            )],
            ..Figure::default()
        };
        Drawing {
            figure: figure.into(),
            height: 10.0,
            ..Drawing::default()
        }
    }
}

pub(super) async fn scores_on(fit: &Fit, study: &Study, role: Unseen) -> Scores {
    unseen_scores(fit, &study.sample.of(role).points).await
}

/// The roles that have points, and are not sealed.
pub(super) fn scored_roles(study: &Study) -> Vec<Unseen> {
    let mut scored = Unseen::VARIANTS.to_vec();
    scored.retain(|&role| !study.sample.of(role).points.is_empty() && !study.scene.seals(role));
    scored
}

/// An empty table with a column for each curve.
fn table_of(columns: &[ScoreColumn]) -> TextTable {
    let names = columns.iter().map(|column| column.name.as_str());
    TextTable::new("", &Vec::from_iter([""].into_iter().chain(names)))
}

fn each(columns: &[ScoreColumn], write: impl Fn(&ScoreColumn) -> String) -> Vec<String> {
    columns.iter().map(write).collect()
}
