//! The equation above the plot: where it may break, and what it leaves out in little room.
//!
//! The points are typed on known curves, so the expected terms are those curves'.

mod support;

use regression_lab::export::{Kept, Phrases, Room};
use regression_lab::pace::finish;
use regression_lab::views::{Caption, MainPlot};
use std::rc::Rc;
use support::study;

/// y = 1 + 2x − 3x² + 4x³ + 5x⁴.
const QUARTIC: &str = "x=-2,-1,0,1,2,3&y=33,-3,1,9,105,493&degree=4";

fn caption(link: &str) -> Caption {
    finish(MainPlot::new(Rc::new(study(link)))).caption
}

/// What is left on `lines` of `width` characters.
fn within(phrases: &Phrases, lines: usize, width: usize) -> String {
    let room = Room {
        lines,
        width: width as f64,
        space: 1.0,
    };
    let length = |&kept: &Kept| phrases.text(kept).chars().count() as f64;
    let kept = phrases.shortened(|kept| room.holds(kept.iter().map(length)));
    Vec::from_iter(kept.into_iter().map(|kept| phrases.text(kept))).join(" ")
}

#[test]
fn whole_terms_are_left_out_from_the_middle() {
    let brief = caption(QUARTIC).brief_equation;
    assert_eq!(brief.terms, ["ŷ = 1", "+ 2x", "− 3x²", "+ 4x³", "+ 5x⁴"]);
    assert_eq!(within(&brief, 1, 28), "ŷ = 1 + 2x − 3x² + 4x³ + 5x⁴");
    assert_eq!(within(&brief, 2, 16), "ŷ = 1 + 2x − 3x² + 4x³ + 5x⁴");
    assert_eq!(within(&brief, 1, 27), "ŷ = 1 + 2x − 3x² + … + 5x⁴");
    assert_eq!(within(&brief, 2, 10), "ŷ = 1 + 2x + … + 5x⁴");
    assert_eq!(within(&brief, 1, 15), "ŷ = 1 + … + 5x⁴");
    assert_eq!(within(&brief, 1, 14), "ŷ = 1 …");
    assert_eq!(within(&brief, 2, 0), "…");
}

#[test]
fn what_a_symbol_stands_for_outlasts_the_middle_terms() {
    let mut brief = caption(QUARTIC).brief_equation;
    brief.remark(",", "where u = x/2");
    assert_eq!(within(&brief, 1, 30), "ŷ = 1 + … + 5x⁴, where u = x/2");
    assert_eq!(within(&brief, 1, 29), "ŷ = 1 + 2x − 3x² + … + 5x⁴, …");
}

#[test]
fn many_bumps_are_one_sum_until_the_equation_is_opened() {
    let shown = caption("basis=gauss&count=9&width=0.25&intercept=0");
    assert_eq!(
        shown.brief_equation.to_string(),
        "ŷ = Σ wⱼ\u{202f}g((x − μⱼ)/0.25), where g(z) = exp(−z²/2), with 9 centres μⱼ"
    );
    assert_eq!(shown.full_equation.terms.len(), 9);
    let few = caption("basis=sigmoid&count=2").brief_equation;
    assert_eq!(few.terms.len(), 3);
    let several = caption("set=stackloss&inputs=1,2,3&output=4&basis=sigmoid&count=3");
    assert_eq!(several.brief_equation.to_string().matches('Σ').count(), 3);
}
