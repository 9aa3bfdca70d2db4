//! Whether an edit to the data can be made.

use super::action::{DataEdit, SplitEdit};
use super::refusal::Refusal;
use crate::data::dataset::Dataset;
use crate::data::edits::rows_of;
use crate::data::roles::{Roles, Unseen};
use crate::data::rows::{RowId, RowSource};
use crate::limits;
use strum::VariantArray;

fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    condition.then_some(()).ok_or(refusal)
}

/// Those of `rows` that do not exist must be added ones, within the limit.
fn check_new_rows(data: &Dataset, rows: &[RowId]) -> Result<(), Refusal> {
    let new = data.absent_among(rows);
    let can_be_added = new.iter().all(|row| row.source() == RowSource::Added);
    require(can_be_added, Refusal::NoSuchRow)?;
    let have_ids = new.iter().all(|row| row.position() < limits::ROWS);
    require(
        have_ids && data.rows().len() + new.len() <= limits::ROWS,
        Refusal::TooManyRows,
    )
}

/// No category may come to have more levels than the limit.
pub(super) fn check_levels(before: &Dataset, after: &Dataset) -> Result<(), Refusal> {
    let is_over = |data: &Dataset, column: usize| {
        data.category_columns().contains(&column)
            && data.level_count(column, &data.rows()) > limits::LEVELS
    };
    let mut columns = after.category_columns().into_iter();
    let passes = columns.any(|column| is_over(after, column) && !is_over(before, column));
    require(!passes, Refusal::TooManyLevels)
}

pub(super) fn check_data(data: &Dataset, edit: &DataEdit) -> Result<(), Refusal> {
    let exists = |row: RowId| require(data.has_row(row), Refusal::NoSuchRow);
    match edit {
        DataEdit::Add(_) | DataEdit::AddRow => {
            let has_id = data.edits.next_added().position() < limits::ROWS;
            require(
                has_id && data.rows().len() < limits::ROWS,
                Refusal::TooManyRows,
            )
        }
        DataEdit::Move(row, _) | DataEdit::Remove(row) | DataEdit::Exclude(row, _) => exists(*row),
        DataEdit::Type(cell) => {
            require(
                data.number_columns().contains(&cell.column),
                Refusal::NoSuchRow,
            )?;
            exists(cell.row)
        }
        DataEdit::Paste(cells) => {
            let columns = data.number_columns();
            require(
                cells.iter().all(|cell| columns.contains(&cell.column)),
                Refusal::NoSuchRow,
            )?;
            check_new_rows(data, &rows_of(cells.iter().map(|cell| cell.row)))
        }
        DataEdit::Write(texts) => {
            let columns = data.text_columns();
            require(
                texts.iter().all(|text| columns.contains(&text.column)),
                Refusal::NoSuchRow,
            )?;
            check_new_rows(data, &rows_of(texts.iter().map(|text| text.row)))
        }
        DataEdit::Assign(row, _) => {
            let mut roles = Unseen::VARIANTS.iter();
            match roles.find(|role| role.file_source() == row.source()) {
                Some(&role) => Err(Refusal::RowFromFile(role)),
                None => exists(*row),
            }
        }
        DataEdit::Columns { inputs, output } => {
            require(data.can_choose(inputs, *output), Refusal::BadColumns)
        }
        DataEdit::Transforms(transforms) => require(
            transforms
                .iter()
                .all(|(column, _)| data.can_transform(column)),
            Refusal::BadTransform,
        ),
        DataEdit::Categories(categories) => {
            require(data.can_have_categories(categories), Refusal::BadCategories)
        }
        DataEdit::Label(column) => require(
            column.is_none_or(|column| data.text_columns().contains(&column)),
            Refusal::BadLabel,
        ),
        DataEdit::NewSample => require(data.recipe().is_some(), Refusal::NotGenerated),
        DataEdit::Split(SplitEdit::Share(role, share)) => {
            let others = Unseen::VARIANTS.iter().filter(|&other| other != role);
            let taken: f64 = others.map(|&other| data.roles.of(other).share).sum();
            let is_lower = *share <= data.roles.of(*role).share;
            require(
                is_lower || Roles::leave_rows_to_train_on(share + taken),
                Refusal::SharesTooLarge,
            )
        }
        DataEdit::RoleFile(role, Some(file)) => {
            require(
                file.columns.len() == data.column_count(),
                Refusal::BadColumns,
            )?;
            let rows = data.rows().into_iter();
            let others = rows
                .filter(|row| row.source() != role.file_source())
                .count();
            require(others + file.rows() <= limits::ROWS, Refusal::TooManyRows)
        }
        DataEdit::RoleFile(_, None)
        | DataEdit::Split(_)
        | DataEdit::Cells(_)
        | DataEdit::Texts(_)
        | DataEdit::Removed(_)
        | DataEdit::Excluded(_)
        | DataEdit::Restore
        | DataEdit::Clear
        | DataEdit::Load(_)
        | DataEdit::Recipe(_)
        | DataEdit::DrawTruth { .. } => Ok(()),
    }
}
