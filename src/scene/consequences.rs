//! What a user's action needs first, and what follows from it.

use super::action::{Action, DataEdit, Look, RecipeEdit, SplitEdit, Work};
use super::checks::{check_data, check_levels};
use super::model::{ModelEdit, ModelSettings};
use super::plot::Layer;
use super::refusal::Refusal;
use super::state::Scene;
use super::views::{GuessState, WeightsState};
use super::window::Window;
use crate::data::dataset::{Dataset, Origin};
use crate::data::edits::rows_of;
use crate::data::recipe::Curve;
use crate::data::roles::{Role, Unseen};
use crate::data::rows::{RowId, RowSource};
use crate::data::sample::Sample;
use crate::limits;
use crate::regression::{ModelKind, Span};
use enumset::{EnumSet, EnumSetType};
use strum::VariantArray;

/// Work that an action dropped on the side, which the user must be told about.
#[derive(Debug, EnumSetType)]
pub enum Discarded {
    Points,
    EditedPoints,
    RoleFiles,
    Pins,
    Guess,
    Line,
    /// τ, the width or the domain.
    SettingsInX,
    Centres,
}

impl Scene {
    /// The scene after `action`, or the reason that it is refused. The lock is the workspace's to check.
    pub fn after(&self, action: &Action) -> Result<Scene, Refusal> {
        let mut next = self.clone();
        for part in action.parts() {
            next.check(part)?;
            next.prepare(part);
            let before = next.clone();
            next.apply(part);
            if let Action::Data(
                DataEdit::Categories(_)
                | DataEdit::Write(_)
                | DataEdit::Type(_)
                | DataEdit::Paste(_),
            ) = part
            {
                check_levels(&before.data, &next.data)?;
            }
            next.follow_up(part, &before);
            if next.is_on_original_scale() != before.is_on_original_scale() {
                next.plot.window = None;
            }
            next.end_discarding(part);
        }
        next.drop_stale_selection();
        self.check_discarded(action, &next)?;
        let weights = |scene: &Scene| {
            let model = scene.model_settings().basis_model();
            model.weight_count(scene.data.inputs.len(), 0)
        };
        if weights(&next) > limits::WEIGHTS.max(weights(self)) {
            return Err(Refusal::TooManyWeights(weights(&next)));
        }
        Ok(next)
    }

    fn check(&self, action: &Action) -> Result<(), Refusal> {
        match action {
            Action::Data(edit) => check_data(&self.data, edit),
            Action::Work(Work::Pin) if self.pins.len() >= limits::PINS => Err(Refusal::TooManyPins),
            Action::Work(Work::Pin) if Sample::new(&self.data).training.points.is_empty() => {
                Err(Refusal::NothingToPin)
            }
            _ => Ok(()),
        }
    }

    fn prepare(&mut self, action: &Action) {
        match action {
            // The axes hold still while a hand is on the plot.
            Action::Data(DataEdit::Add(_) | DataEdit::Move(..) | DataEdit::Remove(_))
                if !self.is_projected() =>
            {
                self.hold_window();
            }
            Action::Data(DataEdit::Clear) => drop(self.hold_window()),
            Action::Model(edit) => self.model.make_way_for(edit),
            Action::Data(DataEdit::Recipe(_)) if self.data.recipe().is_none() => {
                self.data = Dataset::default();
                self.leave_data();
            }
            _ => {}
        }
    }

    fn follow_up(&mut self, action: &Action, before: &Scene) {
        match action {
            Action::Data(edit) => self.follow_data_edit(edit, before),
            Action::Model(edit) => {
                if let Some(kind) = edit.concerns() {
                    self.model.focus = kind;
                    self.plot.show(Layer::of(kind), true);
                }
                // The same letter means something else in another formula.
                if matches!(edit, ModelEdit::Formula(text) if text != before.model.formula.text()) {
                    self.model.formula.set_start(Vec::new());
                }
                // Several inputs have no one domain, so a pin must not be fitted on one.
                if self.has_several_inputs() {
                    self.model.domain = None;
                }
                if self.model.basis_model() != before.model.basis_model() {
                    self.views.weights.put_back();
                }
            }
            Action::Look(Look::Layer(layer, false)) if *layer == Layer::of(self.model.focus) => {
                // The scores and the equation follow a curve that is drawn.
                let other: ModelKind = self.model.focus.other();
                if self.plot.shows(Layer::of(other)) {
                    self.model.focus = other;
                }
            }
            Action::Look(Look::SelectWeight(_)) => self.views.weights.put_back(),
            Action::Look(_) | Action::View(_) | Action::Work(_) | Action::Several(_) => {}
        }
    }

    fn follow_data_edit(&mut self, edit: &DataEdit, before: &Scene) {
        self.snap_to_class(edit, before);
        match edit {
            DataEdit::Add(_) | DataEdit::AddRow => {
                self.take_nearest_levels(before.data.edits.next_added());
                self.data.deal_added(&[before.data.edits.next_added()]);
                self.views.guess.placing = self.is_guessing();
                if *edit == DataEdit::AddRow {
                    self.bring_into_sight(&[before.data.edits.next_added()]);
                }
            }
            DataEdit::Type(cell) => self.bring_into_sight(&[cell.row]),
            DataEdit::Paste(cells) => {
                let rows = rows_of(cells.iter().map(|cell| cell.row));
                self.data.deal_added(&before.data.absent_among(&rows));
                self.bring_into_sight(&rows);
            }
            DataEdit::Write(texts) => {
                let rows = rows_of(texts.iter().map(|text| text.row));
                self.data.deal_added(&before.data.absent_among(&rows));
            }
            DataEdit::Categories(_) => {
                // With several inputs τ is in standard deviations, and there is no one domain.
                if self.has_several_inputs() != before.has_several_inputs() {
                    self.model.tau = None;
                    self.model.domain = None;
                }
                // Two curves for every level would be a tangle.
                if self.has_several_inputs() && !before.has_several_inputs() {
                    self.plot.show(Layer::of(self.model.focus.other()), false);
                }
                let held_level = |column: &usize| {
                    let position = before
                        .data
                        .category_columns()
                        .iter()
                        .position(|old| old == column)?;
                    *before.plot.held_levels.get(position)?
                };
                let mut held = Vec::from_iter(self.data.category_columns().iter().map(held_level));
                while held.pop_if(|last| last.is_none()).is_some() {}
                self.plot.held_levels = held;
                self.views.weights = WeightsState::default();
            }
            DataEdit::Restore => {
                for &role in Role::VARIANTS {
                    self.data.roles.by_hand_mut(role).forget(RowSource::Added);
                }
                self.data.deal();
                self.bring_into_sight(&self.data.rows());
            }
            DataEdit::RoleFile(role, _) => {
                // The validation share was picked from what the test share left.
                if self.data.roles.test.share != before.data.roles.test.share {
                    self.data.deal_validation();
                }
                let mut rows = self.data.rows();
                rows.retain(|row| row.source() == role.file_source());
                self.bring_into_sight(&rows);
                self.plot.selected = None;
            }
            DataEdit::Clear => {
                self.views.guess = GuessState::default();
                if before.has_several_inputs() {
                    self.model.leave_x_units();
                }
            }
            DataEdit::Load(_) => {
                self.leave_data();
                // The opening cubic was chosen for the opening sine, and not by the user.
                let was_untouched =
                    before.data.recipe().is_some() && before.model == ModelSettings::DEFAULT;
                if was_untouched && self.data.is_observed() {
                    self.model.degree = 1;
                }
            }
            DataEdit::Columns { .. } if self.data != before.data => {
                if self.data.inputs != before.data.inputs {
                    self.model.leave_x_units();
                }
                self.plot.leave_units();
                self.views.leave_units();
            }
            DataEdit::Transforms(_) => self.follow_transforms(before),
            DataEdit::Recipe(edit) => {
                self.follow_recipe(before);
                if let RecipeEdit::Curve(curve) = edit {
                    self.plot.drawing = *curve == Curve::Drawn;
                }
            }
            DataEdit::NewSample => self.follow_recipe(before),
            DataEdit::Split(SplitEdit::Share(Unseen::Validation, _)) => {
                self.make_own_points_a_table();
                self.data.deal_validation();
            }
            DataEdit::Split(SplitEdit::Share(Unseen::Test, _) | SplitEdit::Seed(_)) => {
                self.make_own_points_a_table();
                self.data.deal();
            }
            DataEdit::Cells(_) | DataEdit::Texts(_) => self.data.drop_stray_cells(),
            DataEdit::Split(
                SplitEdit::Fresh(..) | SplitEdit::Flipped(..) | SplitEdit::ByHand(..),
            )
            | DataEdit::Columns { .. }
            | DataEdit::Label(_)
            | DataEdit::Move(..)
            | DataEdit::Remove(_)
            | DataEdit::Removed(_)
            | DataEdit::Exclude(..)
            | DataEdit::Excluded(_)
            | DataEdit::DrawTruth { .. }
            | DataEdit::Assign(..) => {}
        }
    }

    /// Whatever belonged to the old data goes, or goes back to following the data.
    fn leave_data(&mut self) {
        self.model.leave_x_units();
        self.plot.leave_units();
        self.views.leave_units();
        self.plot.selected = None;
        self.plot.click_adds = false;
        self.plot.held_levels.clear();
        self.plot.original_scale = false;
        self.pins.clear();
    }

    fn follow_recipe(&mut self, before: &Scene) {
        let (Some(new), Some(old)) = (self.data.recipe(), before.data.recipe()) else {
            return;
        };
        let is_other_sample = new.curve != old.curve || new.seed != old.seed;
        let is_other_count = new.count != old.count;
        let keeps_heights = new.curve == old.curve || new.curve == Curve::Drawn;
        if is_other_sample {
            for source in [RowSource::Table, RowSource::Added] {
                self.data.edits.forget(source);
                for &role in Role::VARIANTS {
                    self.data.roles.by_hand_mut(role).forget(source);
                }
            }
            self.plot.selected = None;
            self.views.guess.revealed = false;
        }
        if is_other_sample || is_other_count {
            self.data.deal();
        }
        // The axes stay, so that samples can be compared, unless that would hide points.
        let fitted = || before.fitted_window(&Sample::new(&before.data));
        let window: Window = before.plot.window.unwrap_or_else(fitted);
        let heights = Span::of(&Sample::new(&self.data).training.points.y);
        let shows_all = window.y.union(heights) == window.y;
        self.plot.window = (keeps_heights && shows_all).then_some(window);
    }

    /// Refits the axes if one of `rows` is outside them.
    fn bring_into_sight(&mut self, rows: &[RowId]) {
        let data = &self.data;
        let hides = |span: Span, column: usize| {
            let values = self.plotted_values(column, rows);
            values
                .iter()
                .any(|&value| value.is_finite() && !span.contains(value))
        };
        let hides_any =
            |window: &Window| hides(window.x, data.inputs[0]) || hides(window.y, data.output);
        self.plot.window = self.plot.window.filter(|window| !hides_any(window));
    }

    /// So that a share picks from clicked points just as it does once they are opened from a link.
    fn make_own_points_a_table(&mut self) {
        if !matches!(self.data.origin, Origin::Own(_)) || self.data.edits.is_empty() {
            return;
        }
        let rows = self.data.rows();
        self.data = self.data.flattened(&self.data.all_columns());
        let position = self
            .plot
            .selected
            .and_then(|row| rows.binary_search(&row).ok());
        self.plot.selected = position.map(|position| self.data.rows()[position]);
    }

    /// A selection ends when its point goes, or is sealed.
    pub(super) fn drop_stale_selection(&mut self) {
        let is_shown = |&row: &RowId| {
            self.data.has_row(row)
                && !(self.seals(Role::Test) && self.data.roles_of(&[row]) == [Role::Test])
        };
        self.plot.selected = self.plot.selected.filter(is_shown);
    }

    /// What `action`, which led from this scene to `next`, dropped without being asked to.
    pub fn discarded_by(&self, action: &Action, next: &Scene) -> EnumSet<Discarded> {
        let has_side_effects = |edit: &DataEdit| {
            matches!(
                edit,
                DataEdit::Load(_)
                    | DataEdit::Clear
                    | DataEdit::Columns { .. }
                    | DataEdit::Transforms(_)
                    | DataEdit::Categories(_)
                    | DataEdit::Recipe(_)
                    | DataEdit::NewSample
            )
        };
        let is_reset = |part: &&Action| matches!(part, Action::Model(ModelEdit::Centres(_)));
        let mut dropped = EnumSet::empty();
        if !self.model.centres.is_empty()
            && next.model.centres.is_empty()
            && !action.parts().iter().any(is_reset)
        {
            dropped |= Discarded::Centres;
        }
        if !action.data_edits().any(has_side_effects) {
            return dropped;
        }
        let is_own = matches!(self.data.origin, Origin::Own(_));
        let is_replaced =
            self.data.origin != next.data.origin || self.data.edits != next.data.edits;
        let gone = |had: &dyn Fn(&Scene) -> bool| had(self) && !had(next);
        let has_file = |scene: &Scene| {
            let mut roles = Unseen::VARIANTS.iter();
            roles.any(|&role| scene.data.roles.of(role).file.is_some())
        };
        let mut unset = self.model.clone();
        unset.leave_x_units();
        unset.centres.clone_from(&self.model.centres);
        let mut next_unset = next.model.clone();
        next_unset.leave_x_units();
        next_unset.centres.clone_from(&next.model.centres);
        let findings = [
            (
                Discarded::Points,
                is_own && is_replaced && !self.data.rows().is_empty(),
            ),
            (
                Discarded::EditedPoints,
                !is_own && gone(&|scene| !scene.data.edits.is_empty()),
            ),
            (Discarded::RoleFiles, gone(&has_file)),
            (Discarded::Pins, gone(&|scene| !scene.pins.is_empty())),
            (
                Discarded::Guess,
                gone(&|scene| scene.views.guess.sketch.is_some()),
            ),
            (
                Discarded::Line,
                gone(&|scene| scene.views.line.mine.is_some()),
            ),
            (
                Discarded::SettingsInX,
                self.model != unset && next.model == next_unset,
            ),
        ];
        let found = findings.into_iter().filter(|&(_, is_gone)| is_gone);
        found.fold(dropped, |all, (what, _)| all | what)
    }
}
