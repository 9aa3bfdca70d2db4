//! Rows that sum up the others: known by their labels, or by their arithmetic.

use super::columns::{Source, TypedColumn};
use super::findings::{Doubt, Findings};
use super::layout::FileLayout;
use super::outline::ColumnKind;
use super::rows::RowReader;
use super::series;
use crate::text::words::is_one_of;

/// How many closing rows are tried as totals, and how many rows they must have above them.
const MOST_TOTALS: usize = 3;
const FEWEST_TERMS: usize = 3;
/// Longer labels are not compared with the words for a total.
const LONGEST_LABEL: usize = 40;

/// Whether a row's label marks it as a total. Among other labels, Total may be a firm and Max a boy.
#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    None,
    TotalAfterAnother,
    TotalIfLast,
    Total,
}

pub fn label(rows: &RowReader, layout: &FileLayout) -> Label {
    let mut position = 0;
    while rows.bytes(position).is_empty() {
        position += 1;
    }
    let bytes = rows.bytes(position);
    if !bytes[0].is_ascii_alphabetic() || bytes.len() > LONGEST_LABEL {
        return Label::None;
    }
    let label = rows
        .cell(position)
        .trim_end_matches([':', '.'])
        .to_ascii_lowercase();
    let first_word = label.split(' ').next().unwrap_or_default();
    let is_total = matches!(first_word, "total" | "totals")
        || matches!(
            label.as_str(),
            "grand total"
                | "sum"
                | "mean"
                | "average"
                | "avg"
                | "median"
                | "overall"
                | "summe"
                | "gesamt"
                | "mittelwert"
                | "somme"
                | "moyenne"
                | "totale"
                | "totaal"
                | "suma"
        );
    let is_statistic = matches!(
        label.as_str(),
        "min"
            | "max"
            | "minimum"
            | "maximum"
            | "count"
            | "n"
            | "sd"
            | "std"
            | "stdev"
            | "std dev"
            | "standard deviation"
            | "variance"
            | "all"
    );
    let among_values = layout.holds_values.get(position) == Some(&true);
    if is_one_of(first_word, "subtotal") || (among_values && (is_total || is_statistic)) {
        Label::Total
    } else if is_total {
        Label::TotalIfLast
    } else if is_statistic {
        Label::TotalAfterAnother
    } else {
        Label::None
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Likeness {
    Data,
    Doubtful,
    Total,
}

/// How many rows are data, once the closing sums and means are taken off.
/// `labelled` is the row from which the labels are those of totals.
pub fn end_of_data(
    columns: &[TypedColumn],
    source: &Source,
    labelled: Option<usize>,
    findings: &mut Findings,
) -> usize {
    let rows = source.rows.len();
    if let Some(row) = labelled {
        // Average may be a grade, and Total Recall a film.
        if !columns.iter().any(|column| sums_up(column, row)) {
            findings.doubt(Doubt::LabelledTotal {
                line: source.rows[row].place.line(),
                last_line: source.rows[rows - 1].place.line(),
            });
        }
        return row;
    }
    if source.answers.last_line.is_some() || rows <= FEWEST_TERMS {
        return rows;
    }
    let first = rows.saturating_sub(MOST_TOTALS).max(FEWEST_TERMS);
    let mut terms: Vec<Terms> = columns
        .iter()
        .map(|column| Terms::of(column.values.get(..first).unwrap_or_default()))
        .collect();
    for end in first..rows {
        match (end..rows).map(|row| likeness(columns, &terms, row)).min() {
            Some(Likeness::Total) => return end,
            Some(Likeness::Doubtful) => {
                findings.doubt(Doubt::Total {
                    line: source.rows[end].place.line(),
                    last_line: source.rows[rows - 1].place.line(),
                });
                return end;
            }
            Some(Likeness::Data) | None => {}
        }
        for (terms, column) in terms.iter_mut().zip(columns) {
            terms.add(column.values.get(end).copied().unwrap_or(f64::NAN));
        }
    }
    rows
}

/// Whether the value in `row` is the sum or the mean of those above it.
fn sums_up(column: &TypedColumn, row: usize) -> bool {
    column.values.get(row).is_some_and(|&value| {
        let terms = Terms::of(&column.values[..row]);
        rounds_to(terms.sum, value) || rounds_to(terms.sum / terms.count as f64, value)
    })
}

/// Doubts a first row that is the sum of all the others in every column, as World is of countries.
pub fn check_first_row(columns: &[TypedColumn], source: &Source, findings: &mut Findings) {
    let numbers = columns
        .iter()
        .filter(|column| column.kind == ColumnKind::Number);
    let is_sum = |column: &TypedColumn| {
        column.values.split_first().is_some_and(|(&first, rest)| {
            let terms = Terms::of(rest);
            terms.nonzero >= FEWEST_TERMS && first != 0.0 && rounds_to(terms.sum, first)
        })
    };
    if source.answers.first_line.is_none()
        && numbers.clone().count() >= 2
        && numbers.clone().all(is_sum)
    {
        findings.doubt(Doubt::LeadingTotal(source.rows[0].place.line()));
    }
}

#[derive(Default)]
struct Terms {
    sum: f64,
    count: usize,
    nonzero: usize,
    first: f64,
    varies: bool,
}

impl Terms {
    fn of(values: &[f64]) -> Terms {
        let mut terms = Terms::default();
        series::present(values).for_each(|value| terms.add(value));
        terms
    }

    #[inline(always)]
    fn add(&mut self, value: f64) {
        if !value.is_nan() {
            if self.count == 0 {
                self.first = value;
            }
            self.sum += value;
            self.count += 1;
            self.nonzero += usize::from(value != 0.0);
            self.varies |= value != self.first;
        }
    }
}

fn likeness(columns: &[TypedColumn], terms: &[Terms], row: usize) -> Likeness {
    let mut sums = 0;
    let mut means = 0;
    let mut others = 0;
    // A word or a gap where the rows above have values.
    let mut stands_out = false;
    let mut has_label = false;
    for (column, terms) in columns.iter().zip(terms) {
        has_label |= column.kind == ColumnKind::Text;
        let Some(&value) = column.values.get(row) else {
            continue;
        };
        if value.is_nan() {
            stands_out |= terms.count + MOST_TOTALS > row && terms.count >= FEWEST_TERMS;
        } else if column.kind != ColumnKind::Number {
            // A row with a date of its own is an observation.
            return Likeness::Data;
        } else if terms.nonzero >= FEWEST_TERMS && value != 0.0 && rounds_to(terms.sum, value) {
            sums += 1;
        } else if terms.varies && value != 0.0 && rounds_to(terms.sum / terms.count as f64, value) {
            means += 1;
        } else if terms.varies {
            others += 1;
        }
    }
    match (sums, means, others) {
        (2.., _, 0) if has_label || stands_out => Likeness::Total,
        (1.., _, 0) if stands_out => Likeness::Total,
        (1.., _, 0) | (0, 2.., 0) => Likeness::Doubtful,
        // Beside the sums may stand a rate, which does not add up.
        (2.., ..) if sums + means > others => Likeness::Doubtful,
        _ => Likeness::Data,
    }
}

/// Whether `written` is `exact` to its last decimal. A small whole number must be exact.
fn rounds_to(exact: f64, written: f64) -> bool {
    let text = written.to_string();
    let slack = match text.split_once('.') {
        Some((_, decimals)) => 0.5 * 0.1_f64.powi(decimals.len() as i32),
        None if written.abs() >= 1000.0 => 0.5,
        None => 0.0,
    };
    (exact - written).abs() <= slack + 1e-9 * written.abs()
}
