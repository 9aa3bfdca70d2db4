//! Every way to change a scene.

use super::model::ModelEdit;
use super::plot::{ErrorMeasure, Layer, MatrixEntry, Part, Projection, Turn};
use super::views::{Panel, ViewEdit};
use super::window::Window;
use crate::data::categories::{Category, LevelId};
use crate::data::dataset::Dataset;
use crate::data::edits::{EditedCell, EditedText};
use crate::data::recipe::{Curve, Noise, Spacing};
use crate::data::roles::{Role, Unseen};
use crate::data::rows::{RowId, RowSet};
use crate::data::sketch::Sketch;
use crate::data::table::SharedTable;
use crate::data::transform::Transforms;
use enumset::EnumSet;
use std::sync::Arc;

/// An x and a y, as fits see them.
type Place = (f64, f64);

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// An undo step, which the lock refuses.
    Data(DataEdit),
    /// An undo step, which brings its model into focus. A change of focus alone only looks.
    Model(ModelEdit),
    /// An undo step that leaves the fits alone.
    View(ViewEdit),
    /// An undo step that leaves the fits alone.
    Work(Work),
    /// No undo step. It leaves the fits and Redo alone.
    Look(Look),
    /// All of these in order, or none.
    Several(Vec<Action>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum DataEdit {
    /// By a pointer or the keyboard's cursor, so the axes hold still.
    Add(Place),
    /// By a pointer or the arrow keys, so the axes hold still.
    Move(RowId, Place),
    /// A new row at the means of the chosen columns.
    AddRow,
    Type(EditedCell),
    /// A block of cells. Those of added rows that do not exist yet make them.
    Paste(Arc<[EditedCell]>),
    Remove(RowId),
    /// Every edited cell at once, as a link gives them.
    Cells(Arc<Vec<EditedCell>>),
    /// Cells of text columns. Those of added rows that do not exist yet make them.
    Write(Arc<[EditedText]>),
    /// Every edited text at once, as a link gives them.
    Texts(Arc<Vec<EditedText>>),
    /// Every removed row at once.
    Removed(RowSet),
    /// Keeps a row out of every fit and score, or with `false` includes it again.
    Exclude(RowId, bool),
    /// Every excluded row at once.
    Excluded(RowSet),
    /// Drops all edits.
    Restore,
    Clear,
    /// Other data under the same model.
    Load(Box<Dataset>),
    /// A category that is among them stops being one.
    Columns {
        inputs: Vec<usize>,
        output: usize,
    },
    /// Those of every column at once.
    Transforms(Transforms),
    Categories(Vec<Category>),
    Label(Option<usize>),
    Recipe(RecipeEdit),
    NewSample,
    DrawTruth {
        from: Place,
        to: Place,
    },
    Split(SplitEdit),
    Assign(RowId, Role),
    /// A file's rows in place of all that the role had. `None` leaves the role without its file.
    RoleFile(Unseen, Option<SharedTable>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum RecipeEdit {
    Curve(Curve),
    Drawn(Option<Sketch>),
    Count(usize),
    Noise(f64),
    Shape(Noise),
    Outliers(f64),
    Spacing(Spacing),
    Seed(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum SplitEdit {
    Share(Unseen, f64),
    Fresh(Unseen, usize),
    Seed(usize),
    /// As a link gives them.
    Flipped(Unseen, RowSet),
    /// As a link gives them.
    ByHand(Role, RowSet),
}

/// The user's own additions to a scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    Pin,
    /// By its letter.
    Unpin(char),
    DrawGuess {
        from: Place,
        to: Place,
    },
    Title(String),
    Lock(bool),
    Hide(EnumSet<Part>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    Open(Panel),
    /// `None` fits the view to the data.
    Window(Option<Window>),
    Select(Option<RowId>),
    SelectWeight(Option<usize>),
    Entry(Option<MatrixEntry>),
    Layer(Layer, bool),
    ErrorMeasure(ErrorMeasure),
    HideFit(bool),
    HideScores(bool),
    Drawing(bool),
    ClickAdds(bool),
    OriginalScale(bool),
    Projection(Projection),
    Along(usize),
    Held(Vec<Option<f64>>),
    HeldLevels(Vec<Option<LevelId>>),
    /// One of the held values, by its input from 0.
    HoldInput(usize, Option<f64>),
    Turn(Turn),
}

/// What a drag on the plot is drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pen {
    Guess,
    Truth,
}

impl Pen {
    pub fn stroke(self, from: Place, to: Place) -> Action {
        match self {
            Pen::Guess => Work::DrawGuess { from, to }.into(),
            Pen::Truth => DataEdit::DrawTruth { from, to }.into(),
        }
    }
}

impl Action {
    pub fn several(actions: impl IntoIterator<Item = impl Into<Action>>) -> Action {
        Action::Several(actions.into_iter().map(Into::into).collect())
    }

    /// This action, then `next`.
    pub fn and(self, next: impl Into<Action>) -> Action {
        Action::Several(vec![self, next.into()])
    }

    pub fn load(data: Dataset) -> Action {
        DataEdit::Load(Box::new(data)).into()
    }

    /// Hides or reveals both the fit and its scores.
    pub fn conceal(on: bool) -> Action {
        Action::several([Look::HideFit(on), Look::HideScores(on)])
    }

    /// The single actions that it consists of.
    pub fn parts(&self) -> Vec<&Action> {
        match self {
            Action::Several(actions) => actions.iter().flat_map(Action::parts).collect(),
            single => vec![single],
        }
    }

    pub fn only_looks(&self) -> bool {
        let parts = self.parts();
        parts
            .iter()
            .all(|part| matches!(part, Action::Look(_) | Action::Model(ModelEdit::Focus(_))))
    }

    pub fn data_edits(&self) -> impl Iterator<Item = &DataEdit> {
        self.parts().into_iter().filter_map(|part| match part {
            Action::Data(edit) => Some(edit),
            _ => None,
        })
    }
}

impl From<DataEdit> for Action {
    fn from(edit: DataEdit) -> Action {
        Action::Data(edit)
    }
}

impl From<ModelEdit> for Action {
    fn from(edit: ModelEdit) -> Action {
        Action::Model(edit)
    }
}

impl From<ViewEdit> for Action {
    fn from(edit: ViewEdit) -> Action {
        Action::View(edit)
    }
}

impl From<Work> for Action {
    fn from(edit: Work) -> Action {
        Action::Work(edit)
    }
}

impl From<Look> for Action {
    fn from(edit: Look) -> Action {
        Action::Look(edit)
    }
}

impl From<RecipeEdit> for Action {
    fn from(edit: RecipeEdit) -> Action {
        Action::Data(DataEdit::Recipe(edit))
    }
}

impl From<SplitEdit> for Action {
    fn from(edit: SplitEdit) -> Action {
        Action::Data(DataEdit::Split(edit))
    }
}
