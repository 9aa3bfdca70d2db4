//! The words that go with the main plot: the equation, notes on the fit, and a summary.

use super::charts::model_text;
use super::messages;
use super::scorecard::error_text;
use super::surprise::surprise;
use crate::analysis::Study;
use crate::export::{Equation, Notation, input_symbol};
use crate::regression::Fit;
use crate::scene::Choice;
use crate::text::number::{counted, r_squared};

/// More inputs than this are named only in the full equation.
const MOST_INPUTS_NAMED: usize = 4;

#[derive(Default)]
pub struct Caption {
    pub brief_equation: String,
    pub full_equation: String,
    /// A sentence for each surprise.
    pub notes: Vec<String>,
    /// Why a model has no fit.
    pub problems: Vec<String>,
    /// For those who cannot see the plot.
    pub summary: String,
}

impl Caption {
    pub async fn new(study: &Study) -> Caption {
        let mut caption = Caption {
            summary: format!("{}.", counted(study.points().len(), "training point")),
            ..Caption::default()
        };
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
        if !study.scene.conceals_scores() {
            let scores = fit.scores().await;
            let measure = study.scene.plot.error_measure;
            self.summary += &format!(
                " R² {}, {} {}.",
                r_squared(scores.r2),
                measure.label(),
                error_text(scores.rmse, measure, study.rounding())
            );
        }
        self.notes.extend(surprise(study, fit).await);
        if (2..=MOST_INPUTS_NAMED).contains(&inputs) && fit.basis().is_some() {
            let names: Vec<String> = (0..inputs).map(|input| input_name(study, input)).collect();
            self.notes.push(names.join("; ") + ".");
        }
    }

    async fn write_equation(&mut self, study: &Study, fit: &Fit) {
        let data = &study.scene.data;
        let Some(basis) = fit.basis() else {
            let text = if study.scene.has_several_inputs() {
                "LWR has no one equation: it fits a new plane at every query"
            } else {
                "LWR has no one equation: it fits a new line at every x"
            };
            self.brief_equation = text.into();
            self.full_equation = format!("{text}, with kernel weights exp(−distance²/2τ²).");
            return;
        };
        let equation = Equation::of(basis).await;
        self.brief_equation = equation.write(Notation::Brief);
        self.full_equation = equation.write(Notation::Full);
        for (input, &column) in data.inputs.iter().enumerate() {
            if data.is_date(column) {
                self.full_equation +=
                    &format!("; {} in days since 1970-01-01", input_name(study, input));
            } else if study.scene.has_several_inputs() {
                self.full_equation += &format!("; {}", input_name(study, input));
            }
        }
    }
}

/// "x₂ is Age".
fn input_name(study: &Study, input: usize) -> String {
    let data = &study.scene.data;
    let symbol = input_symbol('x', input, data.inputs.len());
    format!("{symbol} is {}", data.column_name(data.inputs[input]))
}
