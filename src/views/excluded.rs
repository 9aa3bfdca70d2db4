//! Rows that stay in the table and on the plot, but count in no fit or score.

use super::block::Item;
use super::charts::point_radius;
use super::main_plot::is_plotted;
use crate::analysis::Study;
use crate::data::roles::Role;
use crate::data::rows::{RowId, RowSet};
use crate::data::sample::RolePoints;
use crate::plot::{Ink, Mark, Marker, opacity};
use crate::scene::{DataEdit, Scene};
use crate::text::number::counted;
use strum::VariantArray;

/// In pixels. A smaller ring would look like a dot.
const LEAST_RADIUS: f64 = 3.8;

/// The excluded points of each role that is drawn, if it has any.
pub fn plotted(study: &Study) -> Vec<(Role, &RolePoints)> {
    let roles = Role::VARIANTS.iter().copied();
    roles
        .map(|role| (role, study.sample.excluded(role)))
        .filter(|(role, part)| !part.rows.is_empty() && is_plotted(&study.scene, *role))
        .collect()
}

pub fn rings(study: &Study, x: &[f64], y: &[f64]) -> Mark {
    let paint = Ink::Muted.dot(point_radius(study.points().len()).max(LEAST_RADIUS));
    Mark::dots(
        x,
        y,
        Marker::Ring,
        paint.faded(opacity::HALF).meaning("Excluded points"),
    )
}

pub fn note(study: &Study) -> Option<String> {
    let count = study.sample.excluded_count;
    (count > 0).then(|| format!("{} excluded from fits and scores.", counted(count, "row")))
}

/// Excludes `row`, or includes it again.
pub fn toggle_exclusion(scene: &Scene, row: RowId) -> Item {
    let is_excluded = scene.data.edits.excluded.contains(row);
    let label = if is_excluded { "Include" } else { "Exclude" };
    Item::new(label, DataEdit::Exclude(row, !is_excluded))
}

pub fn include_all() -> Item {
    Item::new("Include all", DataEdit::Excluded(RowSet::default()))
}
