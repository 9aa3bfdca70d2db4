//! The arithmetic that descent and the closed form each take.

use crate::analysis::descent::operation_counts;
use crate::text::number::{grouped, significant};
use crate::views::block::TextTable;
use crate::views::report::Report;

pub fn costs(points: usize, weights: usize, out: &mut Report) {
    const MANY_POINTS: usize = 1_000_000;
    let start = out.list.len();
    let mut table = TextTable::new(
        "Multiply-adds",
        &["N, d", "Closed form", "One step", "Steps for the same"],
    );
    let sizes = [
        (points, weights),
        (MANY_POINTS, weights),
        (MANY_POINTS, 1000),
        (MANY_POINTS, 100_000),
    ];
    for (points, weights) in sizes {
        let (closed, step) = operation_counts(points as f64, weights as f64);
        let cells = [closed, step, closed / step].map(|count| significant(count, 2));
        table.row(
            &format!("{}; {}", grouped(points), grouped(weights)),
            &cells,
        );
    }
    table.rows[0].lit = true;
    out.table(table);
    out.aside("With d weights, the closed form takes about Nd² + d³ and one step about 2Nd. Descent can pay when d is large, not merely when N is.");
    out.fold_from(start, "What each method costs");
}
