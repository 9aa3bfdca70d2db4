//! What the lab's own CSV says about its columns and rows, besides their values.

use super::csv::set_name;
use crate::data::categories::Category;
use crate::data::dataset::Dataset;
use crate::data::roles::Role;
use crate::data::rows::{RowId, RowSet};
use crate::limits;
use strum::VariantArray;

/// Gives `data`, whose output is that of the export, its inputs, its categories and each row's role again.
pub fn reopen_csv(data: &mut Dataset) {
    let table = data.table();
    let inputs = Vec::from_iter((0..data.output).filter(|&at| !table.columns[at].is_text()));
    if data.can_choose(&inputs, data.output) {
        data.inputs = inputs;
    }
    let between = (data.inputs[0]..data.output).filter(|&at| table.columns[at].is_text());
    data.categories = between.take(limits::CATEGORIES).map(Category::of).collect();
    let Some(sets) = table.columns.get(data.output + 1) else {
        return;
    };
    let rows_in = |names: &[String]| {
        let is_in = |&row: &usize| names.iter().any(|name| sets.text(row) == Some(name));
        RowSet::from_rows((0..table.rows()).filter(is_in).map(RowId::in_table))
    };
    for role in [Role::Validation, Role::Test] {
        *data.roles.by_hand_mut(role) = rows_in(&[set_name(role, false), set_name(role, true)]);
    }
    let excluded = Role::VARIANTS.iter().map(|&role| set_name(role, true));
    data.edits.excluded = rows_in(&Vec::from_iter(excluded));
}
