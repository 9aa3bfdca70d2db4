//! The few kinds of thing that cards, menus and inspector views are built from.

use super::command::{Command, SharedFigure};
use super::correlation_matrix::CorrelationMatrix;
use super::formula::FormulaBox;
use super::input::Entry;
use super::matrix::MatrixEquations;
use super::readout::Readouts;
use super::slider::Slider;
use crate::plot::{Frame, Ink, Point};
use crate::regression::Model;
use crate::scene::Action;
use crate::text::number::Numeral;
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub enum Block {
    /// A paragraph, with an opening in bold.
    Text {
        tone: Tone,
        lead: String,
        text: String,
    },
    Verdict(Ruling),
    /// Markup made at build time. Never a user's text.
    Markup(&'static str),
    /// MathML that is written from a formula's graph, with its names escaped.
    Math(String),
    Formula(FormulaBox),
    /// Text to select and copy.
    Code(String),
    Drawing(Drawing),
    Table(TextTable),
    Matrices(MatrixEquations),
    Correlations(CorrelationMatrix),
    Slider(Slider),
    Entry(Entry),
    Choices(Choices),
    Fold(&'static str, Vec<Block>),
    /// The editable data table.
    Editor,
}

/// The error curve's sentence on the fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub finding: Finding,
    pub lead: &'static str,
    pub text: String,
    /// The rival that is clearly better.
    pub better: Option<Model>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    Under,
    Over,
    Right,
    Unsure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    /// What to try.
    Hint,
    /// Small print.
    Aside,
    Good,
    Warning,
    Neutral,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Buttons,
    /// Quiet buttons that lead elsewhere.
    Links,
    /// One of a few, side by side.
    Segments,
    /// One of many, in a drop-down.
    Menu,
    /// Any number of them.
    Ticks,
}

#[derive(Clone, PartialEq)]
pub struct Choices {
    /// The name of the control on the page, if it stands for one setting.
    pub name: &'static str,
    pub label: String,
    pub style: Style,
    pub items: Vec<Item>,
}

#[derive(Clone, PartialEq)]
pub struct Item {
    pub label: String,
    /// Chosen or ticked; for a button, the main one.
    pub on: bool,
    /// `None` disables it.
    pub command: Option<Command>,
}

impl Item {
    pub fn new(label: &str, command: impl Into<Command>) -> Item {
        Item::optional(label, Some(command))
    }

    pub fn optional(label: &str, command: Option<impl Into<Command>>) -> Item {
        Item {
            label: label.into(),
            on: false,
            command: command.map(Into::into),
        }
    }

    pub fn on(self, on: bool) -> Item {
        Item { on, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Item {
        Item {
            command: self.command.filter(|_| enabled),
            ..self
        }
    }
}

/// A press on a figure: its first chart's frame, and the pixels where the pointer went down and is now.
pub struct Touch {
    pub frame: Frame,
    pub start: Point,
    pub now: Point,
}

/// What a press on a figure does.
pub type Pick = Arc<dyn Fn(&Touch) -> Option<Action> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Drawing {
    pub figure: SharedFigure,
    /// In CSS pixels; 0 to fill its container.
    pub height: f64,
    pub pick: Option<Pick>,
    /// Those of an inspector view's chart.
    pub readouts: Option<Readouts>,
    /// Whether it is the first figure of an inspector view.
    pub leads: bool,
}

impl PartialEq for Drawing {
    fn eq(&self, other: &Drawing) -> bool {
        self.figure == other.figure
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct TextTable {
    pub caption: String,
    pub head: Vec<String>,
    /// What each heading says when it is pressed, unless empty.
    pub meanings: Vec<&'static str>,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Default, PartialEq)]
pub struct TableRow {
    /// The first one heads the row.
    pub cells: Vec<String>,
    /// The cells that had to be shortened.
    pub shortened: Vec<ShortenedCell>,
    pub lit: bool,
    pub ink: Option<Ink>,
    /// What choosing the row does.
    pub action: Option<Action>,
}

/// A cell that shows its full value when it is pressed.
#[derive(Clone, Debug, PartialEq)]
pub struct ShortenedCell {
    pub column: usize,
    pub full: String,
}

impl TableRow {
    /// What the cell in `column` shows, and what it leaves out.
    pub fn numeral(&self, column: usize) -> Numeral {
        let shortened = self.shortened.iter().find(|cell| cell.column == column);
        Numeral {
            shown: self.cells[column].clone(),
            full: shortened.map(|cell| cell.full.clone()),
        }
    }
}

impl TextTable {
    pub fn new(caption: &str, head: &[&str]) -> TextTable {
        TextTable {
            caption: caption.into(),
            head: head.iter().map(|&title| title.into()).collect(),
            ..TextTable::default()
        }
    }

    /// A table whose headings, each given with its meaning, explain themselves.
    pub fn explained(caption: &str, head: &[(&str, &'static str)]) -> TextTable {
        let (titles, meanings): (Vec<&str>, _) = head.iter().copied().unzip();
        TextTable {
            meanings,
            ..TextTable::new(caption, &titles)
        }
    }

    pub fn row(&mut self, title: &str, cells: &[String]) -> &mut TableRow {
        self.rows.push_mut(TableRow {
            cells: [&[title.into()], cells].concat(),
            ..TableRow::default()
        })
    }

    /// A row of numbers that are exact, or else give their full value on a press.
    pub fn numerals(&mut self, title: &str, numerals: Vec<Numeral>) -> &mut TableRow {
        let row = self.row(title, &[]);
        for Numeral { shown, full } in numerals {
            let column = row.cells.len();
            row.cells.push(shown);
            row.shortened
                .extend(full.map(|full| ShortenedCell { column, full }));
        }
        row
    }
}
