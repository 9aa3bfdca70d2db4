//! The part of a link that says which table a scene has.

use super::field::{ANY, Value, join};
use super::keys::complaint;
use super::pairs::{NAME_ESCAPES, decode, pairs, push};
use crate::data::builtin::SETS;
use crate::data::dataset::{Dataset, Origin};
use crate::data::table::{Column, Table};
use crate::limits;
use crate::regression::{Outcome, Span};
use crate::text::number::exact;
use percent_encoding::utf8_percent_encode;
use std::sync::Arc;

/// Who the text is for, which decides how much of an imported table it holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// Only the name under which this browser stores it.
    AddressBar,
    /// The columns in use.
    Shared,
    /// All of it.
    File,
}

/// Finds a stored table by its fingerprint.
pub type Shelf<'a> = &'a dyn Fn(u64) -> Option<Arc<Table>>;

fn column_key(index: usize) -> String {
    if index < 2 {
        ["x", "y"][index].into()
    } else {
        format!("c{}", index + 1)
    }
}

fn from_one(columns: &[usize]) -> String {
    join(columns, ",", |column| (column + 1).to_string())
}

/// Writes the table, and returns the data set whose edits and test points are still to be written.
pub fn write(
    data: &Dataset,
    audience: Audience,
    outer: Option<&Dataset>,
    link: &mut String,
) -> Dataset {
    let mut written = data.clone();
    match &data.origin {
        Origin::Generated => {}
        Origin::BuiltIn(set, _) => push(link, "set", set.id),
        Origin::Imported(_, fingerprint) if audience == Audience::AddressBar => {
            push(link, "stored", &format!("{fingerprint:016x}"));
        }
        _ if outer == Some(data) => {
            push(link, "data", "same");
            return Dataset {
                origin: data.origin.clone(),
                ..Dataset::new(Origin::Generated)
            };
        }
        Origin::Own(table) | Origin::Imported(table, _) => {
            let imported = matches!(data.origin, Origin::Imported(..));
            let all = (0..table.columns.len()).collect();
            written = data.flattened(&if imported && audience == Audience::Shared {
                data.chosen_columns()
            } else {
                all
            });
            write_table(&written.table(), link);
            if imported && audience == Audience::File {
                push(link, "data", "imported");
            }
        }
    }
    let defaults = Dataset::new(written.origin.clone());
    if (&written.inputs, written.output) != (&defaults.inputs, defaults.output) {
        push(link, "inputs", &from_one(&written.inputs));
        push(link, "output", &from_one(&[written.output]));
    }
    written
}

fn write_table(table: &Table, link: &mut String) {
    for (index, column) in table.columns.iter().enumerate() {
        link.extend(["&", &column_key(index), "="]);
        for (row, &value) in column.values.iter().enumerate() {
            link.extend([
                if row == 0 { "" } else { "," },
                &if value.is_nan() {
                    "NA".into()
                } else {
                    exact(value)
                },
            ]);
        }
    }
    if table.columns.iter().any(|column| !column.name.is_empty()) {
        let name = |column: &Column| utf8_percent_encode(&column.name, NAME_ESCAPES).to_string();
        link.extend(["&names=", &join(&table.columns, ",", name)]);
    }
    let dates: Vec<usize> = (0..table.columns.len())
        .filter(|&index| table.columns[index].is_date)
        .collect();
    if !dates.is_empty() {
        push(link, "dates", &from_one(&dates));
    }
}

/// The data set that a link names, before its edits and test points.
pub fn read(
    text: &str,
    shelf: Shelf,
    outer: Option<&Dataset>,
    problems: &mut Vec<String>,
) -> Dataset {
    let pairs: Vec<(&str, &str)> = pairs(text).collect();
    let find = |wanted: &str| {
        pairs
            .iter()
            .rev()
            .find(|(name, _)| *name == wanted)
            .map(|(_, value)| *value)
    };
    if let (Some("same"), Some(outer)) = (find("data"), outer) {
        return outer.clone();
    }
    let origin = if let Some(id) = find("set") {
        let unknown = || {
            complaint(
                "set",
                &format!("one of {}", join(&SETS, ", ", |set| set.id.into())),
                id,
            )
        };
        Origin::built_in(id).ok_or_else(unknown)
    } else if let Some(name) = find("stored") {
        let stored = u64::from_str_radix(name, 16)
            .ok()
            .and_then(|print| Some(Origin::Imported(shelf(print)?, print)));
        stored.ok_or_else(|| "The “stored” table of this link is not in this browser. Open its file again, or ask for a link made with Share.".into())
    } else if find("x").or(find("y")).is_some() {
        read_table(&find, problems).map(|table| match find("data") {
            Some("imported") => Dataset::imported(table).origin,
            _ => Origin::Own(Arc::new(table)),
        })
    } else {
        Ok(Origin::Generated)
    };
    let mut data = Dataset::new(origin.unwrap_or_else(|problem| {
        problems.push(problem);
        Origin::Own(Arc::new(Table::of_xy(Vec::new(), Vec::new())))
    }));
    if find("inputs").or(find("output")).is_some() {
        problems.extend(choose_columns(&mut data, find("inputs"), find("output")).err());
    }
    data
}

fn read_columns(name: &str, text: &str, count: usize) -> Outcome<Vec<usize>> {
    let text = decode(text);
    let numbers = Vec::<usize>::parse(&text, Span::new(1.0, count as f64))
        .map_err(|rule| complaint(name, &rule, &text))?;
    Ok(numbers.iter().map(|number| number - 1).collect())
}

fn choose_columns(data: &mut Dataset, inputs: Option<&str>, output: Option<&str>) -> Outcome<()> {
    let count = if data.origin == Origin::Generated {
        2
    } else {
        data.table().columns.len()
    };
    let inputs = inputs.map_or(Ok(data.inputs.clone()), |text| {
        read_columns("inputs", text, count)
    })?;
    let output = output.map_or(Ok(vec![data.output]), |text| {
        read_columns("output", text, count)
    })?;
    let repeats = |(position, input)| inputs[..position].contains(input) || output.contains(input);
    if output.len() != 1
        || !(1..=limits::INPUTS).contains(&inputs.len())
        || inputs.iter().enumerate().any(repeats)
    {
        return Err(
            "“inputs” must be 1 to 20 different columns, and “output” one other column.".into(),
        );
    }
    if data.origin != Origin::Generated {
        data.inputs = inputs;
        data.output = output[0];
    }
    Ok(())
}

/// A bad number costs only its own row, and columns of unequal length only the rows left over.
fn read_table<'a>(
    find: &dyn Fn(&str) -> Option<&'a str>,
    problems: &mut Vec<String>,
) -> Outcome<Table> {
    let mut names = find("names").unwrap_or("").split(',');
    let mut columns: Vec<Column> = Vec::new();
    while let Some(text) = find(&column_key(columns.len())).or((columns.len() < 2).then_some("")) {
        let key = column_key(columns.len());
        let text = decode(text);
        let mut problem = None;
        let mut cell = |item: &str| match f64::parse(item, ANY) {
            Err(expected) if item != "NA" => {
                problem.get_or_insert_with(|| {
                    format!(
                        "Each {} Such a point is left out.",
                        complaint(&key, &expected, item)
                    )
                });
                f64::NAN
            }
            value => value.unwrap_or(f64::NAN),
        };
        let items = text.split_terminator(',').take(limits::ROWS + 1);
        let values: Vec<f64> = items.map(|item| cell(item.trim())).collect();
        if values.len() > limits::ROWS || columns.len() == limits::COLUMNS {
            return Err(format!(
                "“{key}” is past the limit of 200,000 rows and 500 columns."
            ));
        }
        problems.extend(problem);
        columns.push(Column {
            name: decode(names.next().unwrap_or("")).into(),
            is_date: false,
            values,
        });
    }
    let rows = columns
        .iter()
        .map(|column| column.values.len())
        .min()
        .unwrap_or(0);
    if let Some(long) = columns.iter().position(|column| column.values.len() > rows) {
        let short = columns
            .iter()
            .position(|column| column.values.len() == rows)
            .unwrap_or(0);
        let count = columns[long].values.len();
        let long = column_key(long);
        let short = column_key(short);
        problems.push(format!("“{long}” has {count} values and “{short}” has {rows}, so the extra ones are left out. The link may have been cut short."));
    }
    columns
        .iter_mut()
        .for_each(|column| column.values.truncate(rows));
    match read_columns("dates", find("dates").unwrap_or(""), columns.len()) {
        Ok(dates) => dates
            .into_iter()
            .for_each(|index| columns[index].is_date = true),
        Err(problem) => problems.push(problem),
    }
    Ok(Table { columns })
}

/// Drops edited cells that a hand-written link has out of order, or outside the table.
pub fn tidy(data: &mut Dataset, problems: &mut Vec<String>) {
    let columns = if data.origin == Origin::Generated {
        2
    } else {
        data.table().columns.len()
    };
    let count = data.edits.cells.len();
    let mut previous = None;
    data.edits.cells.retain(|cell| {
        let place = Some((cell.row, cell.column));
        let keep = cell.column < columns && previous < place;
        previous = previous.max(place);
        keep
    });
    if data.edits.cells.len() < count {
        problems.push("“cells” must be in order of row and column, and within the table.".into());
    }
}
