//! The summary as tab-separated text, which a spreadsheet reads as numbers.

use super::tables::LEAST_KNOWN_P;
use crate::analysis::summary::Summary;
use crate::text::number::{exact, rounded};

const DIGITS: usize = 10;

pub fn text(names: &[String], summary: &Summary, r: Option<f64>, r2: Option<f64>) -> String {
    let mut lines = vec!["Term\tWeight\tStd. error\tt\tp\t95% low\t95% high".to_string()];
    for (name, estimate) in names.iter().zip(&summary.estimates) {
        let cells = [
            inert(name),
            number(estimate.weight),
            number(estimate.standard_error),
            number(estimate.t),
            p_value(estimate.p),
            number(estimate.low),
            number(estimate.high),
        ];
        lines.push(cells.join("\t"));
    }
    lines.push(String::new());
    let test = summary.f_test;
    let points = summary.freedom + summary.estimates.len();
    for (name, value) in [
        ("N", Some(points.to_string())),
        ("r", r.map(number)),
        ("R²", r2.map(number)),
        ("Adjusted R²", Some(number(summary.adjusted_r2))),
        ("Residual s", Some(number(summary.s))),
        ("Residual df", Some(summary.freedom.to_string())),
        ("F", test.map(|test| number(test.f))),
        ("Terms tested", test.map(|test| test.tested.to_string())),
        ("p of F", test.map(|test| p_value(test.p))),
    ] {
        lines.extend(value.map(|value| format!("{name}\t{value}")));
    }
    lines.join("\n") + "\n"
}

/// Says which scale the numbers are on.
pub fn output_line(name: &str) -> String {
    format!("Output\t{}\n", inert(name))
}

fn number(value: f64) -> String {
    exact(rounded(value, DIGITS))
}

fn p_value(p: f64) -> String {
    if p < LEAST_KNOWN_P {
        format!("< {}", exact(LEAST_KNOWN_P))
    } else {
        number(p)
    }
}

/// A name as one cell, with an apostrophe before whatever a spreadsheet would run or unquote.
fn inert(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    if name.trim_start().starts_with(['=', '+', '-', '@', '"']) {
        format!("'{name}")
    } else {
        name
    }
}
