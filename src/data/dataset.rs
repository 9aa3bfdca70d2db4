//! The data of a scene: where it came from, how it was edited, and which rows are held out.

use super::builtin::{SETS, Set};
use super::edits::{Edits, FIRST_ADDED, Row, Rows};
use super::random::{Purpose, Random};
use super::recipe::Recipe;
use super::table::{Column, Table};
use crate::regression::Points;
use crate::regression::vector::all_finite;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone)]
pub enum Origin {
    Generated,
    BuiltIn(&'static Set, Arc<Table>),
    /// Clicked in, or carried by a link.
    Own(Arc<Table>),
    /// From a file or the clipboard, with its fingerprint. It enters a link only when shared.
    Imported(Arc<Table>, u64),
}

impl Origin {
    pub fn built_in(id: &str) -> Option<Origin> {
        SETS.iter()
            .find(|set| set.id == id)
            .map(|set| Origin::BuiltIn(set, Arc::new(set.table())))
    }
}

impl PartialEq for Origin {
    fn eq(&self, other: &Origin) -> bool {
        match (self, other) {
            (Origin::Generated, Origin::Generated) => true,
            (Origin::BuiltIn(a, _), Origin::BuiltIn(b, _)) => a.id == b.id,
            (Origin::Own(a), Origin::Own(b)) => {
                Arc::ptr_eq(a, b) || a.fingerprint() == b.fingerprint()
            }
            (Origin::Imported(_, a), Origin::Imported(_, b)) => a == b,
            _ => false,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Dataset {
    pub origin: Origin,
    pub recipe: Recipe,
    /// Columns of the table.
    pub inputs: Vec<usize>,
    pub output: usize,
    pub edits: Edits,
    /// How many fresh test points generated data has.
    pub fresh: usize,
    /// The share of the table's rows that `split_seed` picks as test points.
    pub test_share: f64,
    pub split_seed: usize,
    /// Rows whose role is the opposite of what the share gave them.
    pub marked: Rows,
}

/// The points that a data set amounts to.
pub struct Sample {
    pub training: Rc<Points>,
    pub training_rows: Vec<Row>,
    pub test: Rc<Points>,
    /// Of the first test points; fresh ones follow, and have no row.
    pub test_rows: Vec<Row>,
    /// Rows with a missing cell in a chosen column.
    pub incomplete: usize,
}

impl Sample {
    /// The first input and the y of a row.
    pub fn locate(&self, row: Row) -> Option<(f64, f64)> {
        let among = |rows: &[Row], points: &Points| {
            rows.binary_search(&row)
                .ok()
                .map(|i| (points.x[i], points.y[i]))
        };
        among(&self.training_rows, &self.training).or_else(|| among(&self.test_rows, &self.test))
    }
}

impl Dataset {
    pub fn new(origin: Origin) -> Dataset {
        let (input, output) = if let Origin::BuiltIn(set, _) = origin {
            (set.input, set.output)
        } else {
            (0, 1)
        };
        Dataset {
            origin,
            recipe: Recipe::DEFAULT,
            inputs: vec![input],
            output,
            edits: Edits::default(),
            fresh: 0,
            test_share: 0.0,
            split_seed: 1,
            marked: Rows::default(),
        }
    }

    pub fn imported(table: Table) -> Dataset {
        let fingerprint = table.fingerprint();
        Dataset::new(Origin::Imported(Arc::new(table), fingerprint))
    }

    pub fn generator(&self) -> Option<&Recipe> {
        (self.origin == Origin::Generated).then_some(&self.recipe)
    }

    /// The table before edits.
    pub fn table(&self) -> Arc<Table> {
        thread_local! {
            // Dragging a point must not generate the others again on every frame.
            static LATEST: RefCell<Option<(Recipe, Arc<Table>)>> = const { RefCell::new(None) };
        }
        match &self.origin {
            Origin::BuiltIn(_, table) | Origin::Own(table) | Origin::Imported(table, _) => {
                table.clone()
            }
            Origin::Generated => LATEST.with_borrow_mut(|latest| {
                latest.take_if(|(recipe, _)| *recipe != self.recipe);
                let generate = || {
                    let points = self.recipe.points(self.recipe.count, Purpose::Training);
                    (
                        self.recipe.clone(),
                        Arc::new(Table::of_xy(points.x, points.y)),
                    )
                };
                latest.get_or_insert_with(generate).1.clone()
            }),
        }
    }

    /// The rows that exist, in ascending order.
    pub fn rows(&self) -> Vec<Row> {
        let mut rows: Vec<Row> = (0..self.table().rows() as Row).collect();
        if !self.edits.removed.as_slice().is_empty() {
            rows.retain(|&row| !self.edits.removed.contains(row));
        }
        rows.extend(self.edits.added());
        rows
    }

    /// The edited values of one column, for `rows` in ascending order.
    pub fn values(&self, column: usize, rows: &[Row]) -> Vec<f64> {
        let table = self.table();
        let base = &table.columns[column].values;
        let mut values: Vec<f64> = rows
            .iter()
            .map(|&row| *base.get(row as usize).unwrap_or(&f64::NAN))
            .collect();
        for cell in self.edits.cells.iter().filter(|cell| cell.column == column) {
            if let Ok(position) = rows.binary_search(&cell.row) {
                values[position] = cell.value;
            }
        }
        values
    }

    /// Whether each of `rows` is a test point.
    pub fn held_out(&self, rows: &[Row]) -> Vec<bool> {
        let count = self.table().rows();
        let mut picked = vec![false; count];
        // Knuth's selection sampling: exactly the wanted number, in one pass.
        let mut wanted = (self.test_share * count as f64).round();
        let mut random = Random::new(self.split_seed, Purpose::Split);
        for (row, picked) in
            picked
                .iter_mut()
                .enumerate()
                .take(if wanted > 0.0 { count } else { 0 })
        {
            *picked = random.uniform() * ((count - row) as f64) < wanted;
            wanted -= f64::from(*picked);
        }
        self.marked.as_slice().iter().for_each(|&row| {
            picked
                .get_mut(row as usize)
                .into_iter()
                .for_each(|p| *p ^= true)
        });
        rows.iter()
            .map(|&row| {
                if row < FIRST_ADDED {
                    picked[row as usize]
                } else {
                    self.marked.contains(row)
                }
            })
            .collect()
    }

    pub fn sample(&self) -> Sample {
        let rows = self.rows();
        let mut all = Points {
            x: Vec::new(),
            y: self.values(self.output, &rows),
            inputs: self.inputs.len(),
        };
        self.inputs
            .iter()
            .for_each(|&column| all.x.extend(self.values(column, &rows)));
        let whole = all_finite(&all.x) && all_finite(&all.y);
        let held_out = self.held_out(&rows);
        let (training, training_rows, mut test, test_rows);
        if whole && !held_out.contains(&true) {
            test = all.select(&[]);
            test_rows = Vec::new();
            training_rows = rows.clone();
            training = all;
        } else {
            let complete = |i: usize| {
                all.y[i].is_finite() && (0..all.inputs).all(|k| all.input(k)[i].is_finite())
            };
            let part = |role: bool| {
                let positions: Vec<usize> = (0..rows.len())
                    .filter(|&i| held_out[i] == role && (whole || complete(i)))
                    .collect();
                (
                    all.select(&positions),
                    positions.iter().map(|&i| rows[i]).collect::<Vec<Row>>(),
                )
            };
            (training, training_rows) = part(false);
            (test, test_rows) = part(true);
        }
        let incomplete = rows.len() - training.len() - test.len();
        if let Some(recipe) = self.generator() {
            let fresh = recipe.points(self.fresh, Purpose::Test);
            test.x.extend(fresh.x);
            test.y.extend(fresh.y);
        }
        Sample {
            training: training.into(),
            training_rows,
            test: test.into(),
            test_rows,
            incomplete,
        }
    }

    /// The same points as a table of their own, with no edits. It keeps `columns`, in that order.
    pub fn flattened(&self, columns: &[usize]) -> Dataset {
        let rows = self.rows();
        let table = self.table();
        let column = |&index: &usize| Column {
            values: self.values(index, &rows),
            ..table.columns[index].heading()
        };
        let place = |old: &usize| columns.iter().position(|kept| kept == old).unwrap_or(0);
        let mut flat = Dataset {
            origin: Origin::Own(Arc::new(Table {
                columns: columns.iter().map(column).collect(),
            })),
            inputs: self.inputs.iter().map(place).collect(),
            output: place(&self.output),
            edits: Edits::default(),
            marked: Rows::default(),
            ..self.clone()
        };
        flat.hold_out(&self.held_out(&rows));
        flat
    }

    /// Marks rows so that each row of an unedited table has the role given.
    fn hold_out(&mut self, roles: &[bool]) {
        let rows = self.rows();
        let by_share = self.held_out(&rows);
        self.marked = Rows::from_ascending(
            rows.into_iter()
                .filter(|&row| roles[row as usize] != by_share[row as usize])
                .collect(),
        );
    }

    /// The chosen columns: the first input, the output, then the other inputs.
    pub fn chosen_columns(&self) -> Vec<usize> {
        [&[self.inputs[0], self.output], &self.inputs[1..]].concat()
    }

    /// This data with the rows of `other` as its test set. Columns are matched by name, else by position.
    pub fn with_test_rows(&self, other: &Table, other_xy: [usize; 2]) -> Result<Dataset, String> {
        let mine = self.table();
        let mut all = self.flattened(&(0..mine.columns.len()).collect::<Vec<_>>());
        let mut table = Table::clone(&all.table());
        let mut roles = all.held_out(&all.rows());
        if table.rows() + other.rows() > crate::limits::ROWS {
            return Err("Together the two tables pass the limit of 200,000 rows.".into());
        }
        let by_name = |name: &str| {
            other
                .columns
                .iter()
                .position(|column| !name.is_empty() && column.name == name)
        };
        let named = self
            .chosen_columns()
            .iter()
            .any(|&column| by_name(&mine.columns[column].name).is_some());
        for (index, column) in table.columns.iter_mut().enumerate() {
            let source = match self
                .chosen_columns()
                .iter()
                .position(|&chosen| chosen == index)
            {
                _ if named => by_name(&column.name),
                _ if other.columns.len() == mine.columns.len() => Some(index),
                role => role.and_then(|role| other_xy.get(role).copied()),
            };
            if source.is_none() && self.chosen_columns().contains(&index) {
                return Err(format!(
                    "The test file has no column “{}”.",
                    mine.name(index)
                ));
            }
            let values = source.map(|source| other.columns[source].values.clone());
            column
                .values
                .extend(values.unwrap_or_else(|| vec![f64::NAN; other.rows()]));
        }
        roles.resize(table.rows(), true);
        all = Dataset {
            inputs: all.inputs,
            output: all.output,
            ..Dataset::imported(table)
        };
        all.hold_out(&roles);
        Ok(all)
    }
}
