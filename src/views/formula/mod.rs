//! A typed formula on the page: its box in the basis card, and what is said about it.

mod shortcuts;
mod typeset;
mod wording;

pub use shortcuts::of_terms;
pub use typeset::{derivative_lines, typeset};
pub use wording::{mistake_at, mistake_sentence, slip};

use super::block::{Block, Item, Style};
use super::blocks::Blocks;
use super::command::Command;
use crate::analysis::Study;
use crate::regression::formula::{Expression, Fault, Formula, Names};
use crate::scene::{Action, DataEdit, ModelEdit, Panel, Part, Scene, names_in};
use crate::text::words::listed;

/// The box that a formula is typed into.
#[derive(Clone, Default, PartialEq)]
pub struct FormulaBox {
    /// That of the scene.
    pub text: String,
    /// MathML, unless the text has a mistake.
    pub typeset: Option<String>,
    names: Names,
}

/// A mistake, with the text cut round it.
#[derive(Clone, Debug, PartialEq)]
pub struct Pointed {
    pub before: String,
    /// Empty at the end of the text.
    pub at: String,
    pub after: String,
    pub sentence: String,
    /// A column that the text names, and that could be made an input.
    pub missing_input: Option<usize>,
}

impl FormulaBox {
    fn new(scene: &Scene, formula: &Formula) -> FormulaBox {
        let names = names_in(&scene.data);
        let meaning = formula.meaning.as_ref().ok();
        FormulaBox {
            text: formula.text.clone(),
            typeset: meaning.map(|expression| typeset(expression, &names)),
            names,
        }
    }

    /// The action that fits `text`, or else its mistake.
    pub fn read(&self, text: &str) -> Result<Action, Pointed> {
        let Err(mistake) = Expression::read(text, &self.names) else {
            return Ok(ModelEdit::Formula(text.into()).into());
        };
        let part = |start: usize, end: usize| text.chars().take(end).skip(start).collect();
        Err(Pointed {
            before: part(0, mistake.start),
            at: part(mistake.start, mistake.end),
            after: part(mistake.end, usize::MAX),
            sentence: mistake_sentence(mistake.fault),
            missing_input: match mistake.fault {
                Fault::NotAnInput { column } => Some(column),
                _ => None,
            },
        })
    }
}

/// The button that makes `column` an input, and then fits `text` if that was its only mistake.
pub fn add_input(scene: &Scene, column: usize, text: &str) -> Option<Item> {
    let data = &scene.data;
    if scene.locked || column == data.output || !data.number_columns().contains(&column) {
        return None;
    }
    let mut names = names_in(data);
    names.inputs.push(column);
    let mut action = Action::from(DataEdit::Columns {
        inputs: names.inputs.clone(),
        output: data.output,
    });
    if Expression::read(text, &names).is_ok() {
        action = action.and(ModelEdit::Formula(text.into()));
    }
    let label = format!("Make {} an input", data.column_name(column));
    Some(Item::new(&label, action))
}

/// The box, what kind of formula it holds, and the shortcuts.
pub fn controls(study: &Study, out: &mut Blocks) {
    let scene = &study.scene;
    let formula = study.settings.formula.formula();
    out.list
        .push(Block::Formula(FormulaBox::new(scene, &formula)));
    let Ok(expression) = &formula.meaning else {
        return;
    };
    let kind = match expression.is_linear() {
        true => "Linear in its weights: solved exactly",
        false => "Not linear in its weights: searched for",
    };
    if scene.hidden.contains(Part::Inspector) {
        out.aside(&format!("{kind}."));
    } else {
        let why = Item::new(kind, Command::Show(Panel::Formula));
        out.items("", Style::Links, vec![why]);
    }
    if !expression.is_linear() && !formula.start.is_empty() {
        let forget = Item::new("Forget the first guesses", ModelEdit::Start(Vec::new()));
        out.items("", Style::Links, vec![forget]);
    }
    let names = names_in(&scene.data);
    let unused = (0..names.inputs.len()).filter(|input| !expression.inputs.contains(input));
    let unused = Vec::from_iter(unused.map(|input| names.spelling(input)));
    if names.inputs.len() > 1 && !unused.is_empty() {
        out.aside(&format!("Not in the formula: {}.", listed(&unused)));
    }
    let start = out.list.len();
    out.items(
        "Terms",
        Style::Ticks,
        shortcuts::ticks(expression, &formula.text, &names),
    );
    out.items("", Style::Buttons, shortcuts::curves(&names));
    out.aside(&format!(
        "Any other letter is a weight. You can use + − * / ^, pi, {}.",
        wording::FUNCTIONS
    ));
    out.fold_from(start, "Shortcuts");
}
