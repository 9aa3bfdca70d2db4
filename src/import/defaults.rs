//! Which columns start as x and y.

use super::answers::{Answers, Header, Separator};
use super::columns::TypedColumn;
use super::layout::FileLayout;
use super::outline::ColumnKind;
use super::progression::Progression;
use super::rows::RowReader;
use super::series;

/// Fewer points than this may lie on a line by chance.
const FEWEST_FOR_A_COPY: usize = 5;

/// Positions in the file.
pub struct Defaults {
    /// With no input, x is the row number.
    pub input: Option<usize>,
    pub output: usize,
    /// A row index that would otherwise have been x.
    pub passed_index: Option<usize>,
}

/// The position of y, if these are the headings of the lab's own export.
pub fn exported_output(names: &[String]) -> Option<usize> {
    let set = names
        .windows(2)
        .rposition(|pair| pair == ["set", "basis_fitted"])?;
    set.checked_sub(1)
}

/// The export quotes text and nothing else, so a quoted column is text even if it spells numbers.
pub fn exported_texts(text: &str, layout: &FileLayout, answers: &Answers) -> Option<Answers> {
    let output = exported_output(&layout.names)?;
    let mut reader = RowReader::new(text, layout.separator);
    reader.seek(layout.start);
    reader.advance().ok()?;
    let mut quoted = Vec::new();
    let mut position = 0;
    // Every second piece lies outside the quotes.
    for piece in reader.source.split('"').step_by(2) {
        position += piece.matches(',').count();
        quoted.push(position);
    }
    quoted.pop();
    // A program that has saved the file again may quote every cell.
    let is_as_written = layout.separator == Separator::Mark(b',') && !quoted.contains(&output);
    is_as_written.then(|| {
        answers.with(|answers| {
            for position in quoted.into_iter().filter(|&at| at < output) {
                answers.is_text.entry(position).or_insert(true);
            }
        })
    })
}

/// `usable` has the positions of the columns with values, and is not empty.
pub fn choose(usable: &[usize], columns: &[TypedColumn], layout: &FileLayout) -> Defaults {
    if let Some(output) = exported_output(&layout.names).filter(|at| usable[1..].contains(at)) {
        return Defaults {
            input: Some(usable[0]),
            output,
            passed_index: None,
        };
    }
    let values = |at: usize| columns[at].values.as_slice();
    let has_header = layout.header != Header::Absent;
    let is_index = |&at: &usize| {
        columns[at].kind == ColumnKind::Number
            && Progression::of(values(at)).is_index(&layout.names[at], at == usable[0], has_header)
    };
    let is_sparse =
        |at: usize| 2 * values(at).iter().filter(|value| value.is_nan()).count() > values(at).len();
    let (indices, mut data): (Vec<usize>, Vec<usize>) = usable.iter().partition(|at| is_index(at));
    // A mostly empty column with no name is a side calculation, such as a slope.
    data.retain(|&at| !(layout.names[at].is_empty() && is_sparse(at)));
    pass_over(&mut data, |at| {
        at != usable[0] && layout.names[at].is_empty()
    });
    // A name that comes again belongs to a second table beside the first.
    let names = &layout.names;
    pass_over(&mut data, |at| {
        !names[at].is_empty()
            && names[..at]
                .iter()
                .position(|name| *name == names[at])
                .is_some_and(|first| names[first..at].contains(&String::new()))
    });
    pass_over(&mut data, is_sparse);
    pass_over(&mut data, |at| {
        series::steps(values(at)).all(|step| step == 0.0)
    });
    if let Some(&input) = data.first() {
        pass_over(&mut data, |at| {
            at != input
                && is_copy(values(input), values(at))
                && !layout.names[at].eq_ignore_ascii_case("y")
        });
    }
    // A date is something to plot against, wherever it stands.
    let is_calendar = |at: usize| matches!(columns[at].kind, ColumnKind::Date | ColumnKind::Month);
    let first = data.first().copied();
    pass_over(&mut data, |at| Some(at) != first && is_calendar(at));
    if let [number, date] = data[..]
        && is_calendar(date)
        && !is_calendar(number)
    {
        data.reverse();
    }
    let index = indices.first().copied();
    let last = usable[usable.len() - 1];
    let (input, output) = match (&data[..], index) {
        (&[first, .., last], _) => (Some(first), last),
        (&[only], Some(index)) => (Some(index), only),
        _ => ((usable.len() > 1).then_some(usable[0]), last),
    };
    Defaults {
        input,
        output,
        passed_index: index.filter(|&index| Some(index) < input),
    }
}

/// Drops the useless columns, provided that two remain.
fn pass_over(data: &mut Vec<usize>, is_useless: impl Fn(usize) -> bool) {
    if data.len() > 2 {
        let useful: Vec<usize> = data.iter().copied().filter(|&at| !is_useless(at)).collect();
        if useful.len() >= 2 {
            *data = useful;
        }
    }
}

/// Whether `other` is `x` again, perhaps in other units.
fn is_copy(x: &[f64], other: &[f64]) -> bool {
    let mut pairs = x
        .iter()
        .zip(other)
        .filter(|(x, y)| !x.is_nan() && !y.is_nan());
    if pairs.clone().all(|(x, y)| x == y) {
        return true;
    }
    let Some((x0, y0)) = pairs.next() else {
        return false;
    };
    let Some((x1, y1)) = pairs.clone().find(|(x, _)| *x != x0) else {
        return false;
    };
    let slope = (y1 - y0) / (x1 - x0);
    pairs
        .clone()
        .all(|(x, y)| (y0 + slope * (x - x0) - y).abs() <= 1e-9 * (y.abs() + y0.abs()))
        && pairs.count() + 1 >= FEWEST_FOR_A_COPY
}
