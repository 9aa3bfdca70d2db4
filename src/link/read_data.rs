//! Reads the part of a link that says which tables and columns a scene has.

use super::pairs::{FileKeys, Pairs, column_key, decode};
use super::problem::{Problem, quotable};
use super::value::{Expected, Value};
use crate::data::builtin::{BuiltInSet, SETS};
use crate::data::categories::Category;
use crate::data::dataset::{Dataset, Origin};
use crate::data::roles::Unseen;
use crate::data::table::{Column, Fingerprint, SharedTable, Table};
use crate::limits;
use crate::regression::Span;
use crate::scene::settings::ANY;
use strum::VariantArray;

/// Finds a stored table by its fingerprint.
pub type FindTable<'a> = &'a dyn Fn(Fingerprint) -> Option<SharedTable>;

pub struct DataReader<'a> {
    pub find_table: FindTable<'a>,
    pub problems: Vec<Problem>,
}

impl DataReader<'_> {
    /// The value, or nothing and one more problem.
    pub fn noting<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }

    /// The data set that a link names, before its settings. `outer` is that of the enclosing scene.
    pub fn dataset(&mut self, pairs: &Pairs, outer: Option<&Dataset>) -> Dataset {
        let mut data = match outer.filter(|_| pairs.get("data") == Some("same")) {
            Some(outer) => outer.clone(),
            None => {
                let origin = self.origin(pairs);
                let empty = || Dataset::own(Table::of_xy(Vec::new(), Vec::new()));
                let Some(origin) = self.noting(origin) else {
                    return empty();
                };
                Dataset::new(origin)
            }
        };
        let chosen = choose_columns(&mut data, pairs);
        self.noting(chosen);
        for &role in Unseen::VARIANTS {
            let file = self.role_file(pairs, role, data.headings());
            if let Some(file) = file.and_then(|file| self.noting(file)) {
                data.roles.of_mut(role).file = Some(file);
            }
        }
        data
    }

    fn origin(&mut self, pairs: &Pairs) -> Result<Origin, Problem> {
        if let Some(id) = pairs.get("set") {
            let ids = || Expected::OneOf(SETS.iter().map(|set| set.id).collect());
            let set = BuiltInSet::named(id);
            set.map(Origin::BuiltIn)
                .ok_or_else(|| Problem::bad_value("set", "The built-in set", ids(), id))
        } else if let Some(name) = pairs.get("stored") {
            self.stored(name).map(Origin::Imported)
        } else if pairs.get("x").or(pairs.get("y")).is_some() {
            let table = self.table(pairs)?.into();
            Ok(match pairs.get("data") {
                Some("imported") => Origin::Imported(table),
                Some("shared") => Origin::Received(table),
                _ => Origin::Own(table),
            })
        } else {
            Ok(Dataset::default().origin)
        }
    }

    fn stored(&self, name: &str) -> Result<SharedTable, Problem> {
        let fingerprint = Fingerprint::from_str_radix(name, 16).ok();
        fingerprint
            .and_then(self.find_table)
            .ok_or(Problem::NotStored)
    }

    fn role_file(
        &mut self,
        pairs: &Pairs,
        role: Unseen,
        headings: &Table,
    ) -> Option<Result<SharedTable, Problem>> {
        let keys = FileKeys::of(role);
        if let Some(name) = pairs.get(keys.stored) {
            let fits = |file: &SharedTable| file.columns.len() == headings.columns.len();
            return Some(
                self.stored(name)
                    .ok()
                    .filter(fits)
                    .ok_or(Problem::NotStored),
            );
        }
        let text = decode(pairs.get(keys.inline)?);
        Some(self.inline_file(&Pairs::new(&text), headings))
    }

    fn inline_file(&mut self, pairs: &Pairs, headings: &Table) -> Result<SharedTable, Problem> {
        let mut columns: Vec<Column> = headings.columns.iter().map(Column::heading).collect();
        let mut given = Vec::new();
        for (position, column) in columns.iter_mut().enumerate() {
            if let Some(text) = pairs.get(&column_key(position)) {
                self.fill(column, position, text)?;
                given.push(position);
            }
        }
        self.cut_to_one_length(&mut columns, &given);
        Ok(Table { columns }.into())
    }

    /// A bad number costs only its own row, and columns of unequal length only the rows left over.
    fn table(&mut self, pairs: &Pairs) -> Result<Table, Problem> {
        let mut names = pairs.get("names").unwrap_or("").split(',');
        let texts = column_numbers("texts", pairs.get("texts").unwrap_or(""), limits::COLUMNS);
        let texts = self.noting(texts).unwrap_or_default();
        let mut columns: Vec<Column> = Vec::new();
        loop {
            let text = match pairs.get(&column_key(columns.len())) {
                Some(text) => text,
                None if columns.len() < 2 => "",
                None => break,
            };
            let mut column = Column {
                name: decode(names.next().unwrap_or("")).into(),
                texts: texts.contains(&columns.len()).then(Vec::new),
                ..Column::default()
            };
            self.fill(&mut column, columns.len(), text)?;
            columns.push(column);
        }
        let all: Vec<usize> = (0..columns.len()).collect();
        self.cut_to_one_length(&mut columns, &all);
        let mut listed = |key: &str| {
            let numbers = column_numbers(key, pairs.get(key).unwrap_or(""), all.len());
            self.noting(numbers).unwrap_or_default()
        };
        for column in listed("dates") {
            columns[column].is_date = true;
        }
        for column in listed("commas") {
            columns[column].decimal_comma = true;
        }
        Ok(Table { columns })
    }

    /// Gives a `column` that has only its heading the cells that the link has at its `position`.
    fn fill(&mut self, column: &mut Column, position: usize, encoded: &str) -> Result<(), Problem> {
        let key = column_key(position);
        if column.is_text() {
            let items = encoded.split_terminator(',').take(limits::ROWS + 1);
            let cells = Vec::from_iter(items.map(decode));
            *column = Column::of_texts(column.name.clone(), cells.iter().map(|cell| cell.trim()));
        } else {
            column.values = self.numbers(&key, encoded);
        }
        if column.values.len() > limits::ROWS || position == limits::COLUMNS {
            return Err(Problem::TableTooLarge { key });
        }
        Ok(())
    }

    fn numbers(&mut self, key: &str, encoded: &str) -> Vec<f64> {
        let text = decode(encoded);
        let mut first_bad = None;
        let cell = |item| {
            f64::parse(item, ANY).unwrap_or_else(|_| {
                first_bad = first_bad.or((item != "NA").then_some(item));
                f64::NAN
            })
        };
        let items = text.split_terminator(',').take(limits::ROWS + 1);
        let values: Vec<f64> = items.map(str::trim).map(cell).collect();

        if let Some(item) = first_bad {
            let given = quotable(item);
            self.problems.push(Problem::BadCell {
                key: key.into(),
                given,
            });
        }
        values
    }

    fn cut_to_one_length(&mut self, columns: &mut [Column], given: &[usize]) {
        let lengths = || {
            given
                .iter()
                .map(|&column| (column, columns[column].values.len()))
        };
        let Some((short, rows)) = lengths().min_by_key(|&(_, length)| length) else {
            return;
        };
        if let Some((long, length)) = lengths().find(|&(_, length)| length > rows) {
            self.problems.push(Problem::UnequalColumns {
                long: (column_key(long), length),
                short: (column_key(short), rows),
            });
        }
        for column in columns {
            column.values.truncate(rows);
        }
    }
}

/// Column numbers from 1, as positions from 0.
fn column_numbers(key: &str, encoded: &str, count: usize) -> Result<Vec<usize>, Problem> {
    let text = decode(encoded);
    let numbers = Vec::<usize>::parse(&text, Span::new(1.0, count as f64))
        .map_err(|expected| Problem::bad_value(key, "A column", expected, &text))?;
    Ok(numbers.iter().map(|number| number - 1).collect())
}

fn choose_columns(data: &mut Dataset, pairs: &Pairs) -> Result<(), Problem> {
    let read = |key: &str, default: &[usize]| match pairs.get(key) {
        Some(text) => column_numbers(key, text, data.column_count()),
        None => Ok(default.to_vec()),
    };
    // A text column can be an input only as a category.
    let (texts, inputs): (Vec<usize>, Vec<usize>) = read("inputs", &data.inputs)?
        .into_iter()
        .partition(|&column| data.is_text(column));
    match read("output", &[data.output])?[..] {
        [output] if data.can_choose(&inputs, output) => {
            data.inputs = inputs;
            data.categories.extend(texts.into_iter().map(Category::of));
            data.output = output;
            Ok(())
        }
        _ => Err(Problem::BadColumns),
    }
}
