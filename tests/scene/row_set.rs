//! Sets of rows, against the standard library's `BTreeSet`.

use crate::support::{pick, random};
use regression_lab::data::rows::{RowId, RowSet, RowSource};
use std::collections::BTreeSet;
use strum::VariantArray;

#[test]
fn a_row_set_has_the_members_of_a_btree_set_in_the_fewest_runs() {
    let rows_of = |&source: &RowSource| (0..8).map(move |position| RowId::new(source, position));
    let all: Vec<RowId> = RowSource::VARIANTS.iter().flat_map(rows_of).collect();
    let mut random = random(1);
    let mut set = RowSet::default();
    let mut expected = BTreeSet::new();
    for _ in 0..5000 {
        let row = pick(&mut random, &all);
        match random.below(40) {
            0 => {
                set.forget(row.source());
                expected.retain(|other: &RowId| other.source() != row.source());
            }
            1..25 => {
                set.set(row, true);
                expected.insert(row);
            }
            _ => {
                set.set(row, false);
                expected.remove(&row);
            }
        }
        assert!(
            all.iter()
                .all(|row| set.contains(*row) == expected.contains(row))
        );
        let run_ends = expected
            .iter()
            .filter(|row| !expected.contains(&row.next()));
        assert_eq!(set.runs().len(), run_ends.count());
        assert_eq!(set, RowSet::from_rows(expected.iter().copied()));
    }
}
