//! What a control asks of the page.

use super::trace::Traced;
use crate::data::role_file::Pairing;
use crate::data::roles::Role;
use crate::data::table::Fingerprint;
use crate::export::{Language, Notation};
use crate::import::Answers;
use crate::plot::Figure;
use crate::reader::Options;
use crate::scene::{Action, Change, Panel, ViewEdit};
use crate::text::number::rounded_to;
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub enum Command {
    Change(Change),
    /// Brings a view into sight, even if it is the open one already.
    Show(Panel),
    /// Starts or stops an animation.
    Play(Motion),
    /// Starts or stops the audio trace.
    Sound(Traced),
    Export(Export),
    SaveFigure(SharedFigure, Format),
    /// Asks for a file to load into this role.
    ChooseFile(Role),
    /// Settles how a waiting file is spelled.
    Answer(Answers),
    /// Previews the file under review with these options.
    AdjustReading(Options),
    /// Loads it as previewed.
    AcceptReading,
    /// Settles one column of a waiting validation or test file.
    Pair(Pairing),
    /// Asks first.
    Forget(Stored),
    ConfirmForget(Stored),
    /// Closes a question, and changes nothing.
    Cancel,
    CopyText(String),
}

impl<T: Into<Change>> From<T> for Command {
    fn from(change: T) -> Command {
        Command::Change(change.into())
    }
}

/// Something that this browser keeps.
#[derive(Clone, Debug, PartialEq)]
pub enum Stored {
    /// By its name among the recent scenes.
    Scene(String),
    Table(Fingerprint),
    AllTables,
}

/// A figure that is compared by identity, since comparing its marks would cost as much as drawing them.
#[derive(Clone, Default)]
pub struct SharedFigure(Arc<Figure>);

impl From<Figure> for SharedFigure {
    fn from(figure: Figure) -> SharedFigure {
        SharedFigure(Arc::new(figure))
    }
}

impl SharedFigure {
    /// It is copied only if it has been shared.
    pub fn make_mut(&mut self) -> &mut Figure {
        Arc::make_mut(&mut self.0)
    }
}

impl std::ops::Deref for SharedFigure {
    type Target = Figure;

    fn deref(&self) -> &Figure {
        &self.0
    }
}

impl PartialEq for SharedFigure {
    fn eq(&self, other: &SharedFigure) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Equation(Notation),
    Script(Language),
    Csv,
    /// Of imported tables, it holds the columns in use.
    Scene,
    SceneWithAllColumns,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Svg,
    Png,
}

/// A setting that an animation can move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Animated {
    Probe,
    DescentSteps,
    /// The points that have entered a posterior.
    Entered,
}

/// Steps a setting from `start`, one stride every `interval` milliseconds, until `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub moves: Animated,
    pub start: f64,
    /// The first stride.
    pub stride: f64,
    /// Each stride is this many times the one before. At least 1.
    pub growth: f64,
    pub end: f64,
    pub interval: f64,
}

impl Motion {
    /// One action for every `ticks` strides. The last one is always at `end`.
    pub fn actions(&self, ticks: usize) -> Vec<Action> {
        let mut actions = Vec::new();
        let mut reached = self.start;
        let mut stride = self.stride;
        // A stride that is lost in rounding would never arrive.
        while reached < self.end && reached + stride > reached {
            for _ in 0..ticks.max(1) {
                reached += stride;
                stride *= self.growth;
            }
            let value = rounded_to(reached.min(self.end), (self.stride / 10.0).min(1.0));
            let edit = match self.moves {
                Animated::Probe => ViewEdit::Probe(Some(value)),
                Animated::DescentSteps => ViewEdit::DescentSteps(value as usize),
                Animated::Entered => {
                    ViewEdit::Entered((value < self.end).then_some(value as usize))
                }
            };
            actions.push(edit.into());
        }
        actions
    }
}
