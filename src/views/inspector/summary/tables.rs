//! The table of weights and the table of the whole fit, with what each heading means.

use crate::analysis::Study;
use crate::analysis::summary::Summary;
use crate::regression::basis::Layout;
use crate::text::number::{Numeral, decade, grouped, r_squared, short, significant};
use crate::views::block::TextTable;
use crate::views::inspector::selected_weight::{toggle_weight, weight_index};
use crate::views::report::Report;

/// A smaller p is shown as less than this, until it is pressed.
const LEAST_PLAIN_P: f64 = 0.001;
/// A smaller p may have underflowed.
pub const LEAST_KNOWN_P: f64 = 1e-300;
/// The digits of a weight, and the most that an f64 has.
const DIGITS: i32 = 4;
const MOST_DIGITS: i32 = 15;
/// The digits of a number that has no uncertainty to go by.
pub const EXACT_DIGITS: usize = 6;

const WEIGHT_HEADINGS: [(&str, &str); 6] = [
    (
        "Term",
        "What the weight multiplies. The intercept is the prediction where every other term is 0, which may be far from the data.",
    ),
    (
        "Weight",
        "The least-squares estimate, in units of the output per unit of its term. Another sample would give another value.",
    ),
    (
        "Std. error",
        "The standard error: an estimate of the weight’s standard deviation over samples with these inputs and new noise.",
    ),
    (
        "t",
        "The weight divided by its standard error: how many standard errors it lies from 0.",
    ),
    (
        "p",
        "If the true weight were 0, with the other terms kept, the chance of a t at least this far from 0. It is not the chance that the weight is 0, and a large p does not show that it is.",
    ),
    (
        "95% interval",
        "The confidence interval. If the model’s assumptions hold, intervals made this way contain the true weight in 95% of samples. It leaves out 0 exactly when p is below 0.05.",
    ),
];

/// With `has_slopes_to_choose`, pressing a row has its slope read in words.
pub fn weights(
    study: &Study,
    names: &[String],
    summary: &Summary,
    has_slopes_to_choose: bool,
    out: &mut Report,
) {
    let mut table = TextTable::explained("", &WEIGHT_HEADINGS);
    for (position, (name, estimate)) in names.iter().zip(&summary.estimates).enumerate() {
        let cells = vec![
            plain(beside(estimate.weight, estimate.standard_error, DIGITS)),
            plain(short(estimate.standard_error)),
            plain(short(estimate.t)),
            p_value(estimate.p),
            plain(interval(estimate.low, estimate.high)),
        ];
        let row = table.numerals(name, cells);
        if has_slopes_to_choose && weight_index(study, position) > 0 {
            row.lit = study.scene.views.weights.selected == Some(position);
            row.action = Some(toggle_weight(study, position));
        }
    }
    out.table(table);
}

/// For an exact fit, which has no standard errors.
pub fn bare_weights(names: &[String], weights: &[f64], out: &mut Report) {
    let mut table = TextTable::explained("", &WEIGHT_HEADINGS[..2]);
    for (name, &weight) in names.iter().zip(weights) {
        table.row(name, &[significant(weight, EXACT_DIGITS)]);
    }
    out.table(table);
}

/// `r2` is the scores' own, about the mean.
pub fn whole_fit(
    layout: &Layout,
    summary: &Summary,
    r: Option<f64>,
    r2: Option<f64>,
    out: &mut Report,
) {
    let has_intercept = layout.model.intercept;
    let mut columns: Vec<(String, &str, Numeral)> = Vec::new();
    if r.is_some() {
        let meaning = "Pearson’s correlation, from −1 to 1. It has the sign of the slope, and its square is R². It measures only the straight-line part of a relation.";
        columns.push(("r".into(), meaning, plain(r_squared(r))));
    }
    if r2.is_some() {
        let meaning = "1 minus the sum of squared residuals over the sum of squares about the mean. Adding a term never lowers it on these points.";
        columns.push(("R²".into(), meaning, plain(r_squared(r2))));
    }
    columns.push((
        "Adjusted R²".into(),
        "R² with each sum of squares divided by its degrees of freedom. Adding a term raises it only if that term’s t is beyond ±1.",
        plain(r_squared(Some(summary.adjusted_r2))),
    ));
    columns.push((
        "Residual s".into(),
        "The estimate of the noise’s standard deviation. It is like the RMSE, but divides by the number of points less the number of weights.",
        plain(significant(summary.s, DIGITS as usize)),
    ));
    if let Some(test) = summary.f_test {
        columns.push((
            format!("F ({},\u{a0}{})", test.tested, summary.freedom),
            "The variation that the terms explain, per term, over s². In brackets are the number of terms, any intercept aside, and the number of points less the number of weights.",
            plain(significant(test.f, DIGITS as usize)),
        ));
        columns.push((
            "p of F".into(),
            "If every true weight were 0, any intercept aside, the chance of an F at least this large. It tests the terms together.",
            p_value(test.p),
        ));
    }
    let headings = Vec::from_iter(
        columns
            .iter()
            .map(|(name, meaning, _)| (&name[..], *meaning)),
    );
    let caption = format!(
        "The whole fit, N = {}",
        grouped(summary.freedom + summary.estimates.len())
    );
    let mut table = TextTable::explained(&caption, &headings);
    let mut cells = Vec::from_iter(columns.into_iter().map(|(_, _, cell)| cell));
    let first = cells.remove(0);
    table.numerals(&first.shown, cells);
    out.table(table);
    let baseline = match (layout.model.has_offset(), has_intercept) {
        (false, true) => None,
        (false, false) => Some(
            "With no intercept, adjusted R² and F compare the fit with ŷ = 0, as R and statsmodels do.",
        ),
        (true, false) => Some(
            "Adjusted R² and F compare the fit with the part of the formula that has no weight, and not with the mean of y.",
        ),
        (true, true) => Some(
            "Adjusted R² and F compare the fit with the part of the formula that has no weight, plus the best constant, and not with the mean of y.",
        ),
    };
    if let Some(baseline) = baseline {
        out.aside(&format!(
            "{baseline} Measured that way, R² is {}.",
            r_squared(Some(summary.r2))
        ));
    }
}

fn plain(shown: String) -> Numeral {
    Numeral { shown, full: None }
}

fn p_value(p: f64) -> Numeral {
    if p >= LEAST_PLAIN_P {
        return plain(format!("{p:.3}"));
    }
    let full = if p < LEAST_KNOWN_P {
        format!("<\u{a0}{}", short(LEAST_KNOWN_P))
    } else {
        short(p)
    };
    Numeral {
        shown: format!("<\u{a0}{LEAST_PLAIN_P}"),
        full: Some(full),
    }
}

/// `value` to the second digit of its `uncertainty`, and to at least `fewest` digits.
pub fn beside(value: f64, uncertainty: f64, fewest: i32) -> String {
    let digits = decade(value) - decade(uncertainty) + 2;
    significant(value, digits.clamp(fewest, MOST_DIGITS) as usize)
}

/// With enough digits to tell the ends apart. A narrow cell breaks it before "to".
pub fn interval(low: f64, high: f64) -> String {
    let end = |value: f64| beside(value, high / 2.0 - low / 2.0, DIGITS - 1);
    format!("{} to\u{a0}{}", end(low), end(high))
}
