//! Points that are placed by hand stay at 0 or 1 while the logistic curve is drawn.

use super::action::DataEdit;
use super::probability::Distribution;
use super::state::Scene;
use super::views::Panel;
use crate::data::sample::Sample;
use crate::regression::logistic::is_binary;

impl Scene {
    /// Whether the open view has the logistic curve, and every training y is 0 or 1.
    pub fn keeps_classes(&self) -> bool {
        let is_bernoulli = self.views.noise_to_loss.distribution == Distribution::Bernoulli;
        let open = self.views.open;
        (open == Panel::Logistic || (open == Panel::NoiseToLoss && is_bernoulli))
            && is_binary(&Sample::new(&self.data).training.points)
    }

    /// Takes the point that `edit` added or moved, if any, to the nearer of 0 and 1.
    pub(super) fn snap_to_class(&mut self, edit: &DataEdit, before: &Scene) {
        let (row, (x, y)) = match *edit {
            DataEdit::Add(place) => (before.data.edits.next_added(), place),
            DataEdit::Move(row, place) => (row, place),
            _ => return,
        };
        if before.keeps_classes() {
            self.apply(&DataEdit::Move(row, (x, f64::from(y >= 0.5))).into());
        }
    }
}
