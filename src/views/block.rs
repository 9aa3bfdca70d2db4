//! The few kinds of thing that cards, menus and inspector views are built from.

use super::slider::Slider;
use crate::export::{Language, Notation};
use crate::import::Answers;
use crate::plot::{Figure, Frame, Ink, Point};
use crate::scene::{Action, Key, Scene};
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub enum Block {
    /// A paragraph, with an opening in bold.
    Text {
        tone: Tone,
        lead: String,
        text: String,
    },
    /// Markup made at build time. Never a user's text.
    Markup(&'static str),
    /// Text to select and copy.
    Code(String),
    Drawing(Drawing),
    Table(Table),
    Slider(Slider),
    /// A text box for one setting.
    Entry {
        key: &'static Key,
        text: String,
    },
    Choices(Choices),
    Fold(&'static str, Vec<Block>),
    /// The editable data table.
    Editor,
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
    /// One of a few, side by side.
    Segments,
    /// One of many, in a drop-down.
    Menu,
    /// Any number of them.
    Ticks,
}

#[derive(Clone, PartialEq)]
pub struct Choices {
    /// The key in links, if it sets one.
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
        Item {
            label: label.into(),
            on: false,
            command: Some(command.into()),
        }
    }

    /// Changes settings, given in link syntax.
    pub fn setting(label: &str, settings: &str) -> Item {
        Item::new(label, Action::apply(settings))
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

/// What a control asks of the page.
#[derive(Clone, PartialEq)]
pub enum Command {
    Do(Action),
    /// Starts or stops an animation.
    Play(Motion),
    Export(Export),
    SaveFigure(Drawing, Format),
    /// Asks for a file; true to load it as the test set.
    Open(bool),
    Answer(Answers),
    ForgetStored,
    CopyText(String),
}

impl From<Action> for Command {
    fn from(action: Action) -> Command {
        Command::Do(action)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Export {
    Equation(Notation),
    Script(Language),
    Csv,
    Scene,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Svg,
    Png,
}

/// Steps a setting from its present value, one `stride` every `interval` milliseconds, until `end`.
#[derive(Clone, Copy, PartialEq)]
pub struct Motion {
    pub key: &'static Key,
    pub start: f64,
    pub stride: f64,
    pub end: f64,
    pub interval: f64,
}

impl Motion {
    /// The action for the `tick`th step, from 1. `None` once it has arrived.
    pub fn action(&self, tick: usize) -> Option<Action> {
        let value = self.start + self.stride * tick as f64;
        let text = crate::text::number::exact(crate::text::number::rounded_to(
            value.min(self.end),
            (self.stride / 10.0).min(1.0),
        ));
        (value - self.stride < self.end).then_some(Action::Set(self.key, text))
    }
}

/// A press on a figure: its first chart's frame, and the pixels where the pointer went down and is now.
pub struct Touch {
    pub frame: Frame,
    pub start: Point,
    pub now: Point,
}

pub type Pick = Arc<dyn Fn(&Touch, &Scene) -> Option<Action> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Drawing {
    pub figure: Arc<Figure>,
    /// In CSS pixels.
    pub height: f64,
    pub pick: Option<Pick>,
}

impl PartialEq for Drawing {
    fn eq(&self, other: &Drawing) -> bool {
        Arc::ptr_eq(&self.figure, &other.figure)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Table {
    pub caption: String,
    pub head: Vec<String>,
    pub rows: Vec<TableRow>,
    /// The column of the selected weight.
    pub lit_column: Option<usize>,
}

#[derive(Clone, Default, PartialEq)]
pub struct TableRow {
    /// The first one heads the row.
    pub cells: Vec<String>,
    pub lit: bool,
    pub ink: Option<Ink>,
    /// What choosing the row does.
    pub action: Option<Action>,
}

impl Table {
    pub fn new(caption: &str, head: &[&str]) -> Table {
        Table {
            caption: caption.into(),
            head: head.iter().map(|&title| title.into()).collect(),
            ..Table::default()
        }
    }

    pub fn row(&mut self, title: &str, cells: &[String]) -> &mut TableRow {
        self.rows.push(TableRow {
            cells: [&[title.into()], cells].concat(),
            ..TableRow::default()
        });
        let last = self.rows.len() - 1;
        &mut self.rows[last]
    }
}
