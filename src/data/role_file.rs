//! Matches the columns of a validation or test file to those of the training data.
//!
//! Names match whatever their case, spacing and punctuation. Where names do not settle a chosen
//! column, the user is asked; position alone decides only where no name or spare column could
//! suggest another reading.

use super::dataset::Dataset;
use super::table::{Column, SharedTable, Table};
use crate::text::levels::{as_spelled, essence};

/// For each column of the training table, the file's column that stands for it.
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnMatch(Vec<Option<usize>>);

/// A chosen column of the training table that only the user can place.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub column: usize,
    /// The file's columns that are still free, the likeliest first. Empty if the file has too few.
    pub candidates: Vec<usize>,
}

/// The user's word that a `column` of the training table is `in_file`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pairing {
    pub column: usize,
    pub in_file: usize,
}

fn is_unnamed(table: &Table) -> bool {
    table.columns.iter().all(|column| column.name.is_empty())
}

impl ColumnMatch {
    pub fn find(data: &Dataset, file: &Table, answers: &[Pairing]) -> Result<ColumnMatch, Doubt> {
        let own = data.headings();
        let mut found = ColumnMatch(vec![None; own.columns.len()]);
        for answer in answers {
            found.0[answer.column] = Some(answer.in_file);
        }
        let spellings: [fn(&str) -> String; 2] = [str::to_string, essence];
        for spelling in spellings {
            found.match_names(own, file, spelling);
        }
        let nothing_else_to_go_by = (is_unnamed(own) || is_unnamed(file))
            && own.columns.len() == file.columns.len()
            && found.0.iter().all(Option::is_none);
        if nothing_else_to_go_by {
            return Ok(ColumnMatch((0..own.columns.len()).map(Some).collect()));
        }
        let chosen = [&data.inputs[..], &[data.output], &data.category_columns()].concat();
        let Some(&column) = chosen.iter().find(|&&column| found.0[column].is_none()) else {
            return Ok(found);
        };
        let wanted = essence(&own.name(column));
        let is_of_its_kind =
            |&in_file: &usize| file.columns[in_file].is_text() == data.is_text(column);
        let (mut candidates, others): (Vec<usize>, Vec<usize>) = found
            .free(file)
            .filter(is_of_its_kind)
            .partition(|&in_file| {
                let name = essence(&file.name(in_file));
                name.contains(&wanted) || wanted.contains(&name)
            });
        candidates.extend(others);
        Err(Doubt { column, candidates })
    }

    /// Pairs each column whose name, in this `spelling`, occurs once on both sides.
    fn match_names(&mut self, own: &Table, file: &Table, spelling: fn(&str) -> String) {
        let own_names: Vec<String> = (0..own.columns.len())
            .map(|column| spelling(&own.name(column)))
            .collect();
        let file_names: Vec<String> = (file.columns.iter())
            .map(|column| spelling(&column.name))
            .collect();
        for (column, name) in own_names.iter().enumerate() {
            let is_unique = own_names.iter().filter(|other| *other == name).count() == 1;
            if self.0[column].is_some() || name.is_empty() || !is_unique {
                continue;
            }
            let same: Vec<usize> = (0..file_names.len())
                .filter(|&in_file| file_names[in_file] == *name && !self.uses(in_file))
                .collect();
            if let [only] = same[..] {
                self.0[column] = Some(only);
            }
        }
    }

    fn uses(&self, in_file: usize) -> bool {
        self.0.contains(&Some(in_file))
    }

    fn free(&self, file: &Table) -> impl Iterator<Item = usize> {
        (0..file.columns.len()).filter(|&in_file| !self.uses(in_file))
    }

    pub fn in_file(&self, column: usize) -> Option<usize> {
        self.0[column]
    }

    /// The file's rows under the training table's columns. Its other columns are left behind.
    pub fn aligned(&self, data: &Dataset, file: &Table) -> SharedTable {
        let column = |(own, in_file): (&Column, &Option<usize>)| {
            let given = in_file.map(|in_file| &file.columns[in_file]);
            match given.filter(|given| given.is_text() == own.is_text()) {
                Some(given) if own.is_text() => {
                    let cells =
                        (0..given.values.len()).map(|row| given.text(row).unwrap_or_default());
                    Column::of_texts(
                        own.name.clone(),
                        cells.map(|text| as_spelled(text, own.levels())),
                    )
                }
                Some(given) => Column {
                    values: given.values.clone(),
                    ..own.heading()
                },
                None => own.heading(),
            }
        };
        let own = data.headings().columns.iter();
        SharedTable::from(Table {
            columns: own.zip(&self.0).map(column).collect(),
        })
    }
}
