//! Which columns start as x and y.

use super::layout::FileLayout;
use super::spelling::UsableColumn;
use super::survey::Survey;

pub struct Defaults {
    /// Positions among the usable columns. With no input, x is the row number.
    pub input: Option<usize>,
    pub output: usize,
    /// A row index that would otherwise have been x.
    pub passed_index: Option<usize>,
}

/// `usable` is not empty.
pub fn choose(usable: &[UsableColumn], layout: &FileLayout, survey: &Survey) -> Defaults {
    let mut data = Vec::new();
    let mut index = None;
    for (at, column) in usable.iter().enumerate() {
        let name = &layout.names[column.position];
        let tally = &survey.tallies[column.position];
        // A mostly empty column with no name is a side calculation, such as a slope.
        let is_stray = name.is_empty() && 2 * tally.values().count < survey.rows;
        if !column.is_date && tally.sequence.is_index(name, at == 0, layout.has_header) {
            index = index.or(Some(at));
        } else if !is_stray {
            data.push(at);
        }
    }
    let last = usable.len() - 1;
    let (input, output) = match (&data[..], index) {
        (&[first, .., last], _) => (Some(first), last),
        (&[only], Some(index)) => (Some(index), only),
        _ => ((last > 0).then_some(0), last),
    };
    Defaults {
        input,
        output,
        passed_index: index.filter(|&index| Some(index) < input),
    }
}
