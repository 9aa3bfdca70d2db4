//! Columns that sort the rows into levels, and the indicators that stand for them in a fit.
//!
//! A category of L levels becomes L − 1 inputs, each 1 in the rows of its level and otherwise 0.
//! The level without one is the baseline. This is treatment, or dummy, coding.

use super::dataset::Dataset;
use super::rows::RowId;
use crate::limits;
use crate::regression::Points;
use crate::text::date::date_text;
use crate::text::number::exact;
use crate::text::words::alphabetically;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Category {
    pub column: usize,
    /// The level that the others are measured from. Unless set, or if no training row has it, the first.
    pub baseline: Option<LevelId>,
}

/// A hash of a level's name (32-bit FNV-1a). Unlike the name, it can go in the address of an
/// imported table; unlike a position, it stays while other levels come and go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LevelId(pub u32);

impl LevelId {
    /// Stored links depend on this, so it must never change.
    pub fn of(name: &str) -> LevelId {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        LevelId(name.bytes().fold(0x811C_9DC5, mix))
    }

    fn among(self, names: &[String]) -> Option<usize> {
        names.iter().position(|name| LevelId::of(name) == self)
    }
}

impl Category {
    pub fn of(column: usize) -> Category {
        Category {
            column,
            baseline: None,
        }
    }
}

/// The different values of a column, in alphabetical or rising order.
#[derive(Clone, Debug, PartialEq)]
enum Distinct {
    Texts(Vec<String>),
    Numbers(Vec<f64>),
}

/// The first `most` different cells.
fn first_distinct<T: PartialEq>(cells: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut seen = Vec::new();
    for cell in cells {
        if seen.len() == most {
            break;
        }
        if !seen.contains(&cell) {
            seen.push(cell);
        }
    }
    seen
}

impl Distinct {
    fn among(data: &Dataset, column: usize, rows: &[RowId], most: usize) -> Distinct {
        if data.is_text(column) {
            let mut texts = first_distinct(data.texts(column, rows).into_iter().flatten(), most);
            texts.sort_by(|a, b| alphabetically(a, b));
            Distinct::Texts(texts.into_iter().map(String::from).collect())
        } else {
            let values = data.values(column, rows).into_iter();
            let mut numbers = first_distinct(values.filter(|value| value.is_finite()), most);
            numbers.sort_by(f64::total_cmp);
            Distinct::Numbers(numbers)
        }
    }

    fn names(&self, is_date: bool) -> Vec<String> {
        match self {
            Distinct::Texts(texts) => texts.clone(),
            Distinct::Numbers(days) if is_date => days.iter().copied().map(date_text).collect(),
            Distinct::Numbers(numbers) => numbers.iter().copied().map(exact).collect(),
        }
    }
}

impl Dataset {
    /// How many different values a column has in `rows`, counted to one past the limit on levels.
    pub fn level_count(&self, column: usize, rows: &[RowId]) -> usize {
        match Distinct::among(self, column, rows, limits::LEVELS + 1) {
            Distinct::Texts(texts) => texts.len(),
            Distinct::Numbers(numbers) => numbers.len(),
        }
    }

    /// The cell of a complete `row` in a category, as the name of its level.
    pub fn level_name(&self, column: usize, row: RowId) -> String {
        Distinct::among(self, column, &[row], 1)
            .names(self.is_date(column))
            .concat()
    }

    pub fn category_columns(&self) -> Vec<usize> {
        Vec::from_iter(self.categories.iter().map(|category| category.column))
    }

    pub fn category_names(&self) -> Vec<String> {
        Vec::from_iter(
            self.categories
                .iter()
                .map(|category| self.column_name(category.column)),
        )
    }

    /// Takes the categories and the label of another reading of its file, by their columns' names.
    pub fn group_like(&mut self, other: &Dataset) {
        let own = |column: usize| {
            (0..self.column_count()).find(|&own| self.column_name(own) == other.column_name(column))
        };
        let alike = |category: &Category| {
            Some(Category {
                column: own(category.column)?,
                ..*category
            })
        };
        let categories = Vec::from_iter(other.categories.iter().filter_map(alike));
        self.label = other.label.and_then(own).filter(|&own| self.is_text(own));
        if self.can_have_categories(&categories) {
            self.categories = categories;
        }
    }

    /// Whether these are different columns of the table, few enough, and neither an input nor y.
    pub fn can_have_categories(&self, categories: &[Category]) -> bool {
        let mut taken = self.chosen_columns();
        categories.len() <= limits::CATEGORIES
            && categories.iter().all(|&Category { column, .. }| {
                let is_free = column < self.column_count() && !taken.contains(&column);
                taken.push(column);
                is_free
            })
    }
}

/// The levels that the training rows have in one category.
#[derive(Clone, Debug, PartialEq)]
pub struct Levels {
    pub column: usize,
    /// In alphabetical or rising order. A level is known by its position here.
    pub names: Vec<String>,
    pub baseline: usize,
    /// The position of its first indicator among the inputs of the points.
    first_input: usize,
    distinct: Distinct,
}

impl Levels {
    /// Those of each category of `data`. Levels past the limit are left out.
    pub fn of_training(data: &Dataset, rows: &[RowId]) -> Vec<Levels> {
        let mut first_input = data.inputs.len();
        let levels_of = |category: &Category| {
            let column = category.column;
            let distinct = Distinct::among(data, column, rows, limits::LEVELS);
            let names = distinct.names(data.is_date(column));

            let levels = Levels {
                column,
                baseline: category
                    .baseline
                    .and_then(|id| id.among(&names))
                    .unwrap_or(0),
                names,
                first_input,
                distinct,
            };
            first_input += levels.indicated().count();
            levels
        };
        data.categories.iter().map(levels_of).collect()
    }

    /// The level that is `chosen`, or else the baseline.
    pub fn find(&self, chosen: Option<LevelId>) -> usize {
        chosen
            .and_then(|id| id.among(&self.names))
            .unwrap_or(self.baseline)
    }

    /// Each level but the baseline, with the input that is its indicator.
    pub fn indicated(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let baseline = self.baseline;
        let levels = (0..self.names.len()).filter(move |&level| level != baseline);
        levels.zip(self.first_input..)
    }

    /// The level of each of `rows`, unless it has none of these.
    pub fn of_rows(&self, data: &Dataset, rows: &[RowId]) -> Vec<Option<usize>> {
        match &self.distinct {
            Distinct::Texts(known) => {
                let level =
                    |text: Option<&str>| known.iter().position(|one| Some(&one[..]) == text);
                data.texts(self.column, rows)
                    .into_iter()
                    .map(level)
                    .collect()
            }
            Distinct::Numbers(known) => {
                let level = |value: f64| known.iter().position(|&one| one == value);
                data.values(self.column, rows)
                    .into_iter()
                    .map(level)
                    .collect()
            }
        }
    }

    /// The level of each point.
    pub fn of_points(&self, points: &Points) -> Vec<usize> {
        let mut levels = vec![self.baseline; points.len()];
        for (level, input) in self.indicated() {
            for (found, &indicator) in levels.iter_mut().zip(points.input(input)) {
                if indicator == 1.0 {
                    *found = level;
                }
            }
        }
        levels
    }

    /// For each level, the positions of its points.
    pub fn members(&self, points: &Points) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.names.len()];
        for (point, level) in self.of_points(points).into_iter().enumerate() {
            members[level].push(point);
        }
        members
    }

    /// Gives one row of inputs this `level`.
    pub fn set(&self, inputs: &mut [f64], level: usize) {
        for (other, input) in self.indicated() {
            inputs[input] = f64::from(other == level);
        }
    }

    /// Adds its indicators to `points`, which are those of `rows`.
    pub(super) fn append_to(&self, points: &mut Points, data: &Dataset, rows: &[RowId]) {
        let levels = self.of_rows(data, rows);
        for (level, _) in self.indicated() {
            let indicator = levels.iter().map(|&own| f64::from(own == Some(level)));
            points.x.extend(indicator);
            points.inputs += 1;
            points.indicators += 1;
        }
    }
}
