//! Stepping through a derivation.

use crate::scene::ViewEdit;
use crate::views::block::{Block, Item};
use crate::views::report::Report;

/// Back and Next, then the `wanted` step, from 1, under the one before it. `steps` are HTML. Returns
/// the step that is shown.
pub fn stepper(
    steps: &[&'static str],
    wanted: usize,
    go_to: fn(usize) -> ViewEdit,
    out: &mut Report,
) -> usize {
    let step = wanted.clamp(1, steps.len());
    let go = |label: &str, to: usize| {
        Item::new(label, go_to(to)).enabled((1..=steps.len()).contains(&to))
    };
    let next = format!("Next ({step} of {})", steps.len());
    out.buttons(vec![go("Back", step - 1), go(&next, step + 1).on(true)]);
    let shown = &steps[step.saturating_sub(2)..step];
    out.list.extend(shown.iter().copied().map(Block::Markup));
    step
}
