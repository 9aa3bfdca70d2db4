//! While the data is discarded, nothing may be fitted to it.

use super::action::{Action, DataEdit, Work};
use super::model::ModelEdit;
use super::refusal::Refusal;
use super::state::Scene;
use crate::regression::ModelKind;

impl Scene {
    /// Whether `part` edits the points, or takes a fit to them that has not been stored.
    fn needs_points(&self, part: &Action) -> bool {
        match part {
            Action::Model(ModelEdit::Focus(_)) => false,
            Action::Data(_) | Action::Model(_) => true,
            Action::Work(Work::Pin) => self.model.focus == ModelKind::Local,
            Action::Work(_) | Action::View(_) | Action::Look(_) | Action::Several(_) => false,
        }
    }

    /// Refuses an `action` that needs the points, unless they are back in the `next` scene.
    pub(super) fn check_discarded(&self, action: &Action, next: &Scene) -> Result<(), Refusal> {
        let needs_points = action.parts().iter().any(|part| self.needs_points(part));
        if needs_points && self.is_discarded() && next.is_discarded() {
            return Err(Refusal::DataDiscarded);
        }
        Ok(())
    }

    /// Other data arrives undiscarded. And the other views show the points, so a new fit made there
    /// has brought them back for good.
    pub(super) fn end_discarding(&mut self, part: &Action) {
        let is_other_data = matches!(part, Action::Data(DataEdit::Load(_) | DataEdit::Clear));
        if is_other_data || (self.needs_points(part) && !self.is_discarded()) {
            self.views.discarded = false;
        }
    }
}
