//! The typed formula of a scene. Its names mean something only beside the scene's data.

use super::model::{BasisKind, ModelSettings};
use super::state::Scene;
use crate::data::dataset::Dataset;
use crate::regression::formula::{Formula, Guess, Names};
use std::sync::Arc;

/// The formula until one is typed.
const FIRST_FORMULA: &str = "a + b*x";

/// The text and the first guesses, read when a model needs them.
#[derive(Clone, Debug)]
pub struct FormulaSetting {
    text: Option<Arc<str>>,
    pub start: Vec<Guess>,
    /// As read among the names of some data.
    bound: Option<Arc<Formula>>,
}

impl PartialEq for FormulaSetting {
    fn eq(&self, other: &FormulaSetting) -> bool {
        self.text() == other.text() && self.start == other.start
    }
}

impl FormulaSetting {
    pub const DEFAULT: FormulaSetting = FormulaSetting {
        text: None,
        start: Vec::new(),
        bound: None,
    };

    pub fn of(formula: &Arc<Formula>) -> FormulaSetting {
        FormulaSetting {
            text: Some(formula.text.as_str().into()),
            start: formula.start.clone(),
            bound: Some(formula.clone()),
        }
    }

    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or(FIRST_FORMULA)
    }

    pub fn set_text(&mut self, text: &str) {
        self.text = Some(text.into());
        self.bound = None;
    }

    pub fn set_start(&mut self, start: Vec<Guess>) {
        self.start = start;
        self.bound = None;
    }

    /// Unless it has been [bound](Scene::model_settings), its inputs have only their positions.
    pub fn formula(&self) -> Arc<Formula> {
        let read = || self.read(&Names::default());
        self.bound.clone().unwrap_or_else(read)
    }

    fn read(&self, names: &Names) -> Arc<Formula> {
        Arc::new(Formula::new(self.text(), &self.start, names))
    }
}

/// What a formula may call the columns of `data`.
pub fn names_in(data: &Dataset) -> Names {
    let columns = 0..data.column_count();
    Names {
        columns: columns.map(|column| data.column_name(column)).collect(),
        inputs: data.inputs.clone(),
        output: Some(data.output),
    }
}

impl Scene {
    /// The model's settings as a fit takes them: a formula is read among the names of the columns,
    /// and decides for itself whether there is an intercept.
    pub fn model_settings(&self) -> ModelSettings {
        let mut settings = self.model.clone();
        if settings.basis == BasisKind::Formula {
            settings.formula.bound = Some(settings.formula.read(&names_in(&self.data)));
            settings.intercept = settings.basis_model().intercept;
        }
        settings
    }
}
