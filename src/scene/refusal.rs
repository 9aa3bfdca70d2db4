//! Why an action was not carried out.

use crate::data::roles::Unseen;
use crate::limits;
use crate::scene::choice::Choice;
use crate::text::number::grouped;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Locked,
    LockedByLesson,
    ClickAddsOff,
    DataDiscarded,
    NoSuchRow,
    NotGenerated,
    RowFromFile(Unseen),
    TooManyRows,
    TooManyWeights(usize),
    BadColumns,
    BadTransform,
    BadCategories,
    TooManyLevels,
    BadLabel,
    SharesTooLarge,
    NothingToPin,
    TooManyPins,
    TooManyScenes,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Refusal::Locked => write!(
                out,
                "The data is locked. To change it, untick “Lock the data” under Layers, or press L."
            ),
            Refusal::LockedByLesson => write!(out, "The points stay as they are in this step."),
            Refusal::ClickAddsOff => write!(
                out,
                "This is real data. To add to it, tick “Add points by clicking”."
            ),
            Refusal::DataDiscarded => write!(
                out,
                "That needs the points, and they are discarded: only the weights are left. Press “Bring the data back” first."
            ),
            Refusal::NoSuchRow => write!(out, "That point is no longer there."),
            Refusal::NotGenerated => write!(out, "Only generated data has a new sample."),
            Refusal::RowFromFile(role) => write!(
                out,
                "This point is from the {0} file, so it stays a {0} point.",
                role.label()
            ),
            Refusal::TooManyRows => write!(
                out,
                "That would pass the limit of {} rows.",
                grouped(limits::ROWS)
            ),
            Refusal::TooManyWeights(weights) => write!(
                out,
                "That model would have {weights} weights; the limit is {}.",
                limits::WEIGHTS
            ),
            Refusal::BadColumns => write!(
                out,
                "Choose from 1 to {} inputs, and another column as y. They must hold numbers or dates.",
                limits::INPUTS
            ),
            Refusal::BadTransform => write!(
                out,
                "Only a table’s columns of numbers can be taken as a logarithm or a square root."
            ),
            Refusal::BadCategories => write!(
                out,
                "There can be up to {} categories, each a column that is neither an input nor y.",
                limits::CATEGORIES
            ),
            Refusal::TooManyLevels => write!(
                out,
                "A category can have at most {} levels, and this one would have more.",
                limits::LEVELS
            ),
            Refusal::BadLabel => write!(out, "Only a column of text can label the points."),
            Refusal::SharesTooLarge => write!(
                out,
                "The validation and test shares together can be at most {}, so that some points are left to train on.",
                limits::HELD_OUT_SHARE
            ),
            Refusal::NothingToPin => write!(out, "There is no fit to pin yet. Add some points."),
            Refusal::TooManyPins => write!(
                out,
                "There is room for {} pinned fits. Remove one under the scores, then pin again.",
                limits::PINS
            ),
            Refusal::TooManyScenes => {
                write!(out, "A sequence holds at most {} scenes.", limits::SLIDES)
            }
        }
    }
}
