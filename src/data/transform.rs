//! Taking a column as its logarithm or square root. The table keeps the original values.

use super::dataset::Dataset;
use super::rows::RowId;
use crate::limits::MAGNITUDE;
use crate::text::number::rounded;
use strum::VariantArray;

/// A number of up to this many significant digits is taken to have been typed.
const TYPED_DIGITS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, VariantArray)]
pub enum Transform {
    #[default]
    None,
    Ln,
    Log10,
    Sqrt,
}

impl Transform {
    pub fn is_some(self) -> bool {
        self != Transform::None
    }

    pub fn is_logarithm(self) -> bool {
        matches!(self, Transform::Ln | Transform::Log10)
    }

    /// Whether it has a result for `value`.
    pub fn takes(self, value: f64) -> bool {
        match self {
            Transform::None => !value.is_nan(),
            Transform::Ln | Transform::Log10 => value > 0.0,
            Transform::Sqrt => value >= 0.0,
        }
    }

    /// NaN for a value that it does not take.
    pub fn apply(self, value: f64) -> f64 {
        match self {
            _ if !self.takes(value) => f64::NAN,
            Transform::None => value,
            Transform::Ln => libm::log(value),
            Transform::Log10 => libm::log10(value),
            Transform::Sqrt => value.sqrt(),
        }
    }

    /// The original value, which may overflow. A negative root goes back to 0, so that order is kept
    /// and the ends of an interval stay its ends.
    #[inline(always)]
    pub fn undo(self, value: f64) -> f64 {
        match self {
            Transform::None => value,
            Transform::Ln => libm::exp(value),
            Transform::Log10 => libm::exp10(value),
            Transform::Sqrt if value < 0.0 => 0.0,
            Transform::Sqrt => value * value,
        }
    }

    /// The same, kept to what a table can hold and this can take.
    pub fn undo_within_limits(self, value: f64) -> f64 {
        let least = match self {
            Transform::None => -MAGNITUDE,
            Transform::Ln | Transform::Log10 => 1.0 / MAGNITUDE,
            Transform::Sqrt => 0.0,
        };
        self.undo(value).clamp(least, MAGNITUDE)
    }

    /// A `value` of this transform as one of another.
    pub fn convert(self, value: f64, to: Transform) -> f64 {
        if self == to {
            value
        } else {
            to.apply(self.undo(value))
        }
    }

    /// The short number that gives exactly `value`, if there is one. Undoing alone would turn a
    /// typed 1000 into 999.9999999999998.
    pub fn typed_original(self, value: f64) -> Option<f64> {
        let original = self.undo_within_limits(value);
        let mut roundings = (1..=TYPED_DIGITS).map(|digits| rounded(original, digits));
        roundings.find(|&typed| self.apply(typed) == value)
    }

    /// The original of `value` in the fewest digits that `are_enough`.
    pub fn short_original(self, value: f64, are_enough: impl Fn(f64) -> bool) -> f64 {
        let original = self.undo_within_limits(value);
        let mut roundings = (1..=f64::DIGITS as usize).map(|digits| rounded(original, digits));
        roundings
            .find(|&short| are_enough(short))
            .unwrap_or(original)
    }

    /// "ln", "log₁₀" or "√".
    pub fn symbol(self) -> &'static str {
        match self {
            Transform::None => "",
            Transform::Ln => "ln",
            Transform::Log10 => "log₁₀",
            Transform::Sqrt => "√",
        }
    }

    /// "ln(Income)".
    pub fn of_name(self, name: &str) -> String {
        if self.is_some() {
            format!("{}({name})", self.symbol())
        } else {
            name.into()
        }
    }
}

/// The transformed columns of a table, in rising order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transforms(Vec<(usize, Transform)>);

impl Transforms {
    pub fn of(&self, column: usize) -> Transform {
        let found = self.iter().find(|&(own, _)| own == column);
        found.map_or(Transform::None, |(_, transform)| transform)
    }

    pub fn with(&self, column: usize, transform: Transform) -> Transforms {
        self.iter().chain([(column, transform)]).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, Transform)> {
        self.0.iter().copied()
    }

    /// Those of a table that is made of `columns`, in that order.
    pub fn keeping(&self, columns: &[usize]) -> Transforms {
        let kept = columns.iter().map(|&column| self.of(column));
        kept.enumerate().collect()
    }
}

/// Of two transforms for one column, the later counts.
impl FromIterator<(usize, Transform)> for Transforms {
    fn from_iter<I: IntoIterator<Item = (usize, Transform)>>(pairs: I) -> Transforms {
        let mut list: Vec<(usize, Transform)> = Vec::new();
        for (column, transform) in pairs {
            list.retain(|&(own, _)| own != column);
            if transform.is_some() {
                let position = list.partition_point(|&(own, _)| own < column);
                list.insert(position, (column, transform));
            }
        }
        Transforms(list)
    }
}

impl Dataset {
    /// Generated data cannot be transformed, since its true curve and noise are in its own units.
    pub fn can_transform(&self, column: usize) -> bool {
        let heading = self.headings().columns.get(column);
        self.recipe().is_none() && heading.is_some_and(|own| !own.is_date && !own.is_text())
    }

    pub fn transform(&self, column: usize) -> Transform {
        self.transforms.of(column)
    }

    pub fn input_transforms(&self) -> Vec<Transform> {
        let inputs = self.inputs.iter();
        inputs.map(|&column| self.transform(column)).collect()
    }

    pub fn output_transform(&self) -> Transform {
        self.transform(self.output)
    }

    /// Whether an input or the output is transformed.
    pub fn is_transformed(&self) -> bool {
        let mut columns = self.inputs.iter().chain([&self.output]);
        columns.any(|&column| self.transform(column).is_some())
    }

    /// Whether both have the same chosen columns, however they are transformed.
    pub fn has_columns_of(&self, other: &Dataset) -> bool {
        let names = |data: &Dataset| -> Vec<String> {
            let columns = data.chosen_columns().into_iter();
            columns.map(|column| data.column_name(column)).collect()
        };
        names(self) == names(other)
    }

    /// Transforms each column that can be as `other` does its column of that name.
    pub fn transform_like(&mut self, other: &Dataset) {
        let own = |(column, transform): (usize, Transform)| {
            let name = other.column_name(column);
            let is_alike = |&own: &usize| self.column_name(own) == name && self.can_transform(own);
            Some(((0..self.column_count()).find(is_alike)?, transform))
        };
        self.transforms = other.transforms.iter().filter_map(own).collect();
    }

    /// The name of a column as fits see it: "ln(Income)".
    pub fn variable_name(&self, column: usize) -> String {
        self.transform(column).of_name(&self.column_name(column))
    }

    pub fn input_names(&self) -> Vec<String> {
        Vec::from_iter(self.inputs.iter().map(|&column| self.variable_name(column)))
    }

    /// [`Dataset::values`] as fits see them. NaN also marks a value that cannot be transformed.
    pub fn variable(&self, column: usize, rows: &[RowId]) -> Vec<f64> {
        let mut values = self.values(column, rows);
        let transform = self.transform(column);
        if transform.is_some() {
            for value in &mut values {
                *value = transform.apply(*value);
            }
        }
        values
    }
}
