//! What each action changes by itself. `consequences` has what follows from it.

use super::action::{Action, DataEdit, Look, RecipeEdit, SplitEdit, Work};
use super::state::{Pin, Scene};
use super::window::Window;
use crate::data::dataset::{Dataset, Origin};
use crate::data::edits::{EditedCell, Edits};
use crate::data::recipe::Recipe;
use crate::data::roles::HeldOut;
use crate::data::rows::RowId;
use crate::data::sample::Sample;
use crate::data::sketch::Sketch;
use crate::limits;
use crate::regression::Span;
use crate::regression::vector::mean;
use crate::text::number::rounded;

/// The heights that a drawn true curve may have.
pub(super) const DRAWN_HEIGHTS: Span = Span::new(-1e6, 1e6);

impl Scene {
    /// Makes the one change that `action` names, with no check and no consequence. That is how a link
    /// is read; what a user does goes through [`Scene::after`].
    pub fn apply(&mut self, action: &Action) {
        match action {
            Action::Data(edit) => self.apply_to_data(edit),
            Action::Model(edit) => self.model.apply(edit.clone()),
            Action::View(edit) => self.views.apply(edit.clone()),
            Action::Work(work) => self.apply_work(work),
            Action::Look(look) => self.apply_look(look),
            Action::Several(actions) => actions.iter().for_each(|action| self.apply(action)),
        }
    }

    fn apply_to_data(&mut self, edit: &DataEdit) {
        let data = &mut self.data;
        match edit {
            DataEdit::Add((x, y)) => self.place(self.data.edits.next_added(), &[*x, *y]),
            DataEdit::Move(row, (x, y)) => self.place(*row, &[*x, *y]),
            DataEdit::AddRow => {
                let points = Sample::new(data).training.points;
                let mut columns: Vec<&[f64]> =
                    (0..points.measured()).map(|k| points.input(k)).collect();
                columns.insert(1, &points.y);
                let means: Vec<f64> = (columns.iter())
                    .map(|values| rounded(if values.is_empty() { 0.0 } else { mean(values) }, 6))
                    .collect();
                self.place(self.data.edits.next_added(), &means);
            }
            DataEdit::Type(cell) => data.edits.set(*cell),
            DataEdit::Paste(cells) => data.edits.set_all(cells),
            DataEdit::Remove(row) => {
                data.edits.remove(*row);
                data.roles.assign(*row, None);
            }
            DataEdit::Cells(cells) => data.edits.cells = cells.clone(),
            DataEdit::Write(texts) => data.edits.set_texts(texts),
            DataEdit::Texts(texts) => data.edits.texts = texts.clone(),
            DataEdit::Removed(rows) => data.edits.removed = rows.clone(),
            DataEdit::Exclude(row, is_excluded) => data.edits.excluded.set(*row, *is_excluded),
            DataEdit::Excluded(rows) => data.edits.excluded = rows.clone(),
            DataEdit::Restore => data.edits = Edits::default(),
            DataEdit::Clear => *data = data.emptied(),
            DataEdit::Load(other) => *data = Dataset::clone(other),
            DataEdit::Columns { inputs, output } => {
                data.inputs = inputs.clone();
                data.output = *output;
                let chosen = data.chosen_columns();
                data.categories
                    .retain(|category| !chosen.contains(&category.column));
            }
            DataEdit::Transforms(transforms) => data.transforms = transforms.clone(),
            DataEdit::Categories(categories) => data.categories = categories.clone(),
            DataEdit::Label(column) => data.label = *column,
            DataEdit::Recipe(edit) => self.edit_recipe(|recipe| apply_to_recipe(recipe, edit)),
            DataEdit::NewSample => {
                self.edit_recipe(|recipe| recipe.seed = (recipe.seed + 1) % (limits::SEED + 1));
            }
            DataEdit::DrawTruth { from, to } => {
                let window = self.hold_window();
                self.edit_recipe(|recipe| {
                    let sketch = recipe.drawn.get_or_insert(Sketch::blank(Span::UNIT));
                    draw(sketch, [*from, *to], DRAWN_HEIGHTS, window);
                });
            }
            DataEdit::Split(edit) => match edit {
                SplitEdit::Share(role, share) => data.roles.of_mut(*role).share = *share,
                SplitEdit::Fresh(role, count) => data.roles.of_mut(*role).fresh = *count,
                SplitEdit::Seed(seed) => data.roles.seed = *seed,
                SplitEdit::Flipped(role, rows) => data.roles.of_mut(*role).flipped = rows.clone(),
                SplitEdit::ByHand(role, rows) => *data.roles.by_hand_mut(*role) = rows.clone(),
            },
            DataEdit::Assign(row, role) => data.roles.assign(*row, Some(*role)),
            DataEdit::RoleFile(role, file) => {
                data.edits.forget(role.file_source());
                let held_out = data.roles.of_mut(*role);
                if file.is_some() {
                    *held_out = HeldOut::default();
                }
                held_out.file = file.clone();
            }
        }
    }

    fn edit_recipe(&mut self, edit: impl FnOnce(&mut Recipe)) {
        if let Origin::Generated(recipe) = &mut self.data.origin {
            edit(recipe);
        }
    }

    /// Sets and selects a row; `values` are in the order of the chosen columns.
    fn place(&mut self, row: RowId, values: &[f64]) {
        for (column, &value) in self.data.chosen_columns().into_iter().zip(values) {
            let value = self.cell_for(row, column, value);
            let value = value.clamp(-limits::MAGNITUDE, limits::MAGNITUDE);
            self.data.edits.set(EditedCell { row, column, value });
        }
        self.plot.selected = Some(row);
    }

    /// Fixes the axes where they are.
    pub(super) fn hold_window(&mut self) -> Window {
        let fitted = || self.plane(&Sample::new(&self.data)).window;
        let window = self.plot.window.unwrap_or_else(fitted);
        *self.plot.window.insert(window)
    }

    fn apply_work(&mut self, work: &Work) {
        match work {
            Work::Pin => self.pins.push(Pin {
                letter: self.free_pin_letter(),
                data: self.data.clone(),
                model: self.model_settings().model(self.model.focus),
            }),
            Work::Unpin(letter) => self.pins.retain(|pin| pin.letter != *letter),
            Work::DrawGuess { from, to } => {
                self.hold_window();
                let sample = Sample::new(&self.data);
                let window = self.window(&sample);
                // The sketch covers all the points, however far the plot is zoomed in.
                let span = self.fitted_window(&sample).x;
                let sketch = self.views.guess.sketch.get_or_insert(Sketch::blank(span));
                *sketch = sketch.widened(span);
                draw(sketch, [*from, *to], window.y, window);
            }
            Work::Title(title) => self.title = title.clone(),
            Work::Lock(on) => self.locked = *on,
            Work::Hide(parts) => self.hidden = *parts,
        }
    }

    fn apply_look(&mut self, look: &Look) {
        let plot = &mut self.plot;
        match look {
            Look::Open(panel) => self.views.open = *panel,
            Look::Window(window) => plot.window = *window,
            Look::Select(row) => plot.selected = *row,
            Look::SelectWeight(position) => self.views.weights.selected = *position,
            Look::Entry(entry) => plot.entry = *entry,
            Look::Layer(layer, on) => plot.show(*layer, *on),
            Look::ErrorMeasure(measure) => plot.error_measure = *measure,
            Look::HideFit(on) => plot.hide_fit = *on,
            Look::HideScores(on) => plot.hide_scores = *on,
            Look::Drawing(on) => plot.drawing = *on,
            Look::ClickAdds(on) => plot.click_adds = *on,
            Look::OriginalScale(on) => plot.original_scale = *on,
            Look::Projection(projection) => plot.projection = *projection,
            Look::Along(input) => plot.along = *input,
            Look::Held(values) => plot.held = values.clone(),
            Look::HeldLevels(levels) => plot.held_levels = levels.clone(),
            Look::HoldInput(input, value) => plot.hold(*input, *value),
            Look::Turn(turn) => plot.turn = *turn,
        }
    }
}

fn apply_to_recipe(recipe: &mut Recipe, edit: &RecipeEdit) {
    match edit {
        RecipeEdit::Curve(curve) => recipe.curve = *curve,
        RecipeEdit::Drawn(sketch) => recipe.drawn = sketch.clone(),
        RecipeEdit::Count(count) => recipe.count = *count,
        RecipeEdit::Noise(noise) => recipe.noise = *noise,
        RecipeEdit::Shape(shape) => recipe.shape = *shape,
        RecipeEdit::Outliers(chance) => recipe.outliers = *chance,
        RecipeEdit::Spacing(spacing) => recipe.spacing = *spacing,
        RecipeEdit::Seed(seed) => recipe.seed = *seed,
    }
}

/// One stroke between two `ends`, rounded to about a pixel of `window`.
fn draw(sketch: &mut Sketch, ends: [(f64, f64); 2], heights: Span, window: Window) {
    let [from, to] = ends.map(|(x, y)| (x, heights.clamp(y)));
    sketch.stroke(from, to, window.y.length() / 300.0);
}
