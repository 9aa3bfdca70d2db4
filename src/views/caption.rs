//! The words that go with the main plot: the equation, notes on the fit, and a summary.

use super::charts::{model_text, x_is_date};
use super::command::{Command, Export};
use super::copied_equation::copied_equation;
use super::groups::indicator_names;
use super::scales::{brief_remark, of_y, symbol_remarks, unusable_rows};
use super::scorecard::error_text;
use super::stand_in::{ScoredCurve, StandIn};
use super::surprise::surprise;
use super::{excluded, messages};
use crate::analysis::Study;
use crate::data::categories::Levels;
use crate::data::roles::Unseen;
use crate::export::{Equation, Notation, Phrases, indicator_symbol, input_symbol};
use crate::limits;
use crate::plot::Ink;
use crate::regression::{Fit, ModelKind, Scores};
use crate::scene::Choice;
use crate::scene::LocalKind;
use crate::text::number::{counted, r_squared};
use strum::VariantArray;

/// More inputs than this are named only in the full equation.
const MOST_INPUTS_NAMED: usize = 4;

/// An equation in every notation, with what its x stands for.
#[derive(Clone, Debug, PartialEq)]
pub struct WrittenEquation {
    pub brief: Phrases,
    pub full: Phrases,
    pub text: String,
    pub latex: String,
}

impl WrittenEquation {
    pub fn new(study: &Study, equation: &Equation) -> WrittenEquation {
        WrittenEquation {
            brief: brief_equation(study, equation),
            full: full_equation(study, equation),
            text: copied_equation(study, equation, Notation::Text),
            latex: copied_equation(study, equation, Notation::Latex),
        }
    }
}

/// The equation above the plot.
#[derive(Clone, Default, PartialEq)]
pub struct ShownEquation {
    /// The name and ink of its curve, unless that is the model in focus.
    pub owner: Option<(String, Ink)>,
    pub brief: Phrases,
    pub full: Phrases,
    /// The buttons that copy it.
    pub copies: Vec<(&'static str, Command)>,
}

impl ShownEquation {
    pub(super) fn of_model(study: &Study, caption: &Caption) -> ShownEquation {
        let export = |notation| Command::Export(Export::Equation(notation));
        ShownEquation {
            owner: None,
            brief: caption.brief_equation.clone(),
            full: caption.full_equation.clone(),
            copies: match study.focus() {
                ModelKind::Basis => copies(export(Notation::Text), export(Notation::Latex)),
                ModelKind::Local => Vec::new(),
            },
        }
    }

    pub(super) fn of_stand_in(stand_in: &StandIn) -> ShownEquation {
        let owner = Some((stand_in.curve.name.clone(), stand_in.curve.ink));
        let Some(equation) = stand_in.equation.clone() else {
            return ShownEquation {
                owner,
                brief: Phrases::of_sentence("its weights have overflowed"),
                full: Phrases::of_sentence("Its weights are too large to represent."),
                copies: Vec::new(),
            };
        };
        ShownEquation {
            owner,
            brief: equation.brief,
            full: equation.full,
            copies: copies(
                Command::CopyText(equation.text),
                Command::CopyText(equation.latex),
            ),
        }
    }
}

fn copies(as_text: Command, as_latex: Command) -> Vec<(&'static str, Command)> {
    vec![("Copy as text", as_text), ("Copy as LaTeX", as_latex)]
}

#[derive(Default)]
pub struct Caption {
    pub brief_equation: Phrases,
    pub full_equation: Phrases,
    /// A sentence for each surprise.
    pub notes: Vec<String>,
    /// The one among the notes that counts the rows with no point.
    pub incomplete_rows: Option<String>,
    /// Those of the notes that are about the fit in focus.
    pub fit_notes: Vec<String>,
    /// Why a model has no fit.
    pub problems: Vec<String>,
    /// For those who cannot see the plot.
    pub summary: String,
}

impl Caption {
    pub async fn new(study: &Study) -> Caption {
        let mut caption = Caption {
            summary: points_sentence(study),
            ..Caption::default()
        };
        caption.notes.extend(unscored_files(study));
        caption.incomplete_rows = incomplete_rows(study);
        caption.notes.extend(caption.incomplete_rows.clone());
        caption.notes.extend(rows_of_unknown_level(study));
        caption.notes.extend(excluded::note(study));
        match study.fit(study.focus()).await {
            _ if study.points().is_empty() => {
                caption.notes.push("There are no points to fit yet.".into());
            }
            _ if study.scene.conceals_fit() => caption.summary += " The fit is hidden.",
            Ok(fit) => {
                caption.describe(study, &fit).await;
                Box::pin(caption.write_equation(study, &fit)).await;
            }
            Err(error) => caption.problems.push(messages::fit_error(error)),
        }
        caption
    }

    async fn describe(&mut self, study: &Study, fit: &Fit) {
        let inputs = study.points().inputs;
        self.summary += &format!(" {}.", model_text(&study.model(), study.domain, inputs));
        self.summary += &scores_sentence(study, fit.scores().await);
        self.fit_notes.extend(surprise(study, fit).await);
        self.notes.extend(self.fit_notes.clone());
        let measured = study.points().measured();
        if (2..=MOST_INPUTS_NAMED).contains(&measured) && fit.weight_count().is_some() {
            let names = Vec::from_iter((0..measured).map(|input| input_name(study, input)));
            self.notes.push(names.join("; ") + ".");
        }
    }

    async fn write_equation(&mut self, study: &Study, fit: &Fit) {
        let Some(equation) = Equation::of_fit(fit).await else {
            let text = match study.settings.local {
                LocalKind::Lwr if study.points().inputs > 1 => {
                    "LWR has no one equation: it fits a new plane at every query"
                }
                LocalKind::Lwr => "LWR has no one equation: it fits a new line at every x",
                LocalKind::Neighbours => {
                    "kNN has no one equation: ŷ is the mean y of the k nearest points"
                }
            };
            let detail = match study.settings.local {
                LocalKind::Lwr => "with kernel weights exp(−distance²/2τ²).",
                LocalKind::Neighbours => "and points that tie for the last place share it equally.",
            };
            self.brief_equation = Phrases::of_sentence(text);
            self.full_equation = Phrases::of_sentence(text);
            self.full_equation.remark(",", detail);
            return;
        };
        self.brief_equation = brief_equation(study, &equation);
        self.full_equation = full_equation(study, &equation);
    }
}

/// The summary of a plot on which `curve` stands in for the models.
pub(super) fn summary_of(study: &Study, curve: &ScoredCurve) -> String {
    let scores = scores_sentence(study, curve.training);
    format!("{} {}.{scores}", points_sentence(study), curve.name)
}

fn points_sentence(study: &Study) -> String {
    format!("{}.", counted(study.points().len(), "training point"))
}

/// With a space before it, and empty while the scores are hidden.
fn scores_sentence(study: &Study, scores: Scores) -> String {
    if study.scene.conceals_scores() {
        return String::new();
    }
    let measure = study.scene.plot.error_measure;
    format!(
        " {} {}, {} {}.",
        of_y("R²", study.scene.data.output_transform()),
        r_squared(scores.r2),
        measure.label(),
        error_text(scores.rmse, measure, study.precision())
    )
}

fn brief_equation(study: &Study, equation: &Equation) -> Phrases {
    let mut phrases = equation.brief(&indicator_names(study));
    let has_x = phrases.all().any(|phrase| phrase.contains('x'));
    if has_x && !study.scene.is_projected() && x_is_date(study) {
        let unit = if equation.has_one_slope() {
            "(slope per day)"
        } else {
            "(x in days)"
        };
        phrases.remark("", unit);
    }
    if let Some(remark) = brief_remark(&study.scene.data) {
        phrases.remark("", &remark);
    }
    phrases
}

fn full_equation(study: &Study, equation: &Equation) -> Phrases {
    let data = &study.scene.data;
    let mut phrases = equation.phrases(Notation::Full);
    for (input, &column) in data.inputs.iter().enumerate() {
        let name = input_name(study, input);
        if data.is_date(column) {
            phrases.remark(";", &format!("{name} in days since 1970-01-01"));
            if equation.has_one_slope() {
                phrases.remark(",", "so the slope is per day");
            }
        } else if study.scene.has_several_inputs() {
            phrases.remark(";", &name);
        }
    }
    for remark in symbol_remarks(data) {
        phrases.remark(";", &remark);
    }
    for meaning in indicator_meanings(study) {
        phrases.remark(";", &meaning);
    }
    phrases
}

/// Counts the rows that give no point.
pub(super) fn incomplete_rows(study: &Study) -> Option<String> {
    let (count, untransformable) = unusable_rows(study);
    let missing = (count > 0).then(|| {
        let cell = match &study.scene.data.categories[..] {
            [] => "x or y".into(),
            [only] => format!("x, y or {}", study.scene.data.column_name(only.column)),
            _ => "x, y or category".into(),
        };
        format!(
            "No point for {} with a missing {cell}.",
            counted(count, "row")
        )
    });
    let sentences = Vec::from_iter(missing.into_iter().chain(untransformable));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Counts the rows that the fit could not predict.
fn rows_of_unknown_level(study: &Study) -> Option<String> {
    let count = study.sample.of_unknown_level;
    let is_full = |category: &Levels| category.names.len() == limits::LEVELS;
    let reason = match study.sample.levels.iter().any(is_full) {
        true => format!("is not among the {} that are fitted", limits::LEVELS),
        false => "no training point has".into(),
    };
    (count > 0).then(|| {
        format!(
            "No point for {} with a level that {reason}.",
            counted(count, "row")
        )
    })
}

/// A sentence for each validation or test file that lacks a chosen column.
fn unscored_files(study: &Study) -> impl Iterator<Item = String> {
    let data = &study.scene.data;
    Unseen::VARIANTS.iter().filter_map(|&role| {
        let file = data.roles.of(role).file.as_ref()?;
        let mut columns = data.fitted_columns().into_iter();
        let lacking = columns.find(|&column| file.columns[column].values.is_empty())?;
        let name = data.column_name(lacking);
        Some(format!(
            "The {} file has no “{name}”, so its rows are not scored.",
            role.label()
        ))
    })
}

/// "d₁ is 1 for Gentoo".
fn indicator_meanings(study: &Study) -> impl Iterator<Item = String> {
    let names = indicator_names(study).into_iter().enumerate();
    names.map(|(indicator, name)| format!("{} is 1 for {name}", indicator_symbol(indicator)))
}

/// "x₂ is Age".
fn input_name(study: &Study, input: usize) -> String {
    let data = &study.scene.data;
    let symbol = input_symbol('x', input, data.inputs.len());
    format!("{symbol} is {}", data.variable_name(data.inputs[input]))
}
