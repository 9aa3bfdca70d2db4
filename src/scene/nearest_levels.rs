//! The levels of a point that is added by its place alone.

use super::state::Scene;
use crate::data::edits::{EditedCell, EditedText};
use crate::data::rows::RowId;
use crate::data::sample::Sample;
use crate::regression::vector::argsort;

impl Scene {
    /// Gives `row` the levels of the training point that is nearest to it on the plot.
    pub(super) fn take_nearest_levels(&mut self, row: RowId) {
        if self.data.categories.is_empty() {
            return;
        }
        let Some(nearest) = self.nearest_training_row(row) else {
            return;
        };
        for column in self.data.category_columns() {
            if let Some(text) = self.data.texts(column, &[nearest])[0] {
                let text = text.into();
                self.data
                    .edits
                    .set_texts(&[EditedText { row, column, text }]);
            } else {
                let value = self.data.values(column, &[nearest])[0];
                self.data.edits.set(EditedCell { row, column, value });
            }
        }
    }

    fn nearest_training_row(&self, row: RowId) -> Option<RowId> {
        let mut ungrouped = self.data.clone();
        ungrouped.categories.clear();
        let (x, y) = Sample::new(&ungrouped).locate(row)?;
        let sample = Sample::new(&self.data);
        let window = self.window(&sample);
        let points = &sample.training.points;
        let distance = |(other_x, other_y): (&f64, &f64)| {
            libm::hypot(
                (other_x - x) / window.x.length(),
                (other_y - y) / window.y.length(),
            )
        };
        let distances = Vec::from_iter(points.input(0).iter().zip(&points.y).map(distance));
        Some(sample.training.rows[*argsort(&distances).first()?])
    }
}
