//! Long lists of rows or columns, cut down to fit a table.

/// Positions to show out of `count`: all if they fit, else the first few, the `chosen` one and the
/// last. `None` stands for a gap.
pub fn abridged(count: usize, most: usize, chosen: Option<usize>) -> Vec<Option<usize>> {
    // A gap and the last position take two of the places.
    let room = most - 2;
    let chosen_takes_a_place = chosen.is_some_and(|chosen| chosen >= room && chosen + 1 < count);
    let head = if chosen_takes_a_place { room - 1 } else { room };
    let is_shown = |position: usize| {
        count <= most || position < head || position + 1 == count || Some(position) == chosen
    };
    let mut shown = Vec::new();
    for position in 0..count {
        if is_shown(position) {
            shown.push(Some(position));
        } else if shown.last() != Some(&None) {
            shown.push(None);
        }
    }
    shown
}
