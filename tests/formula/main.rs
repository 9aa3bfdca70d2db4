//! Typed formulas: reading them, solving the linear ones, and searching for the others.

#[path = "../support/mod.rs"]
mod support;

mod linear;
mod nist;
mod page;
mod parser;
mod search;

use regression_lab::pace::finish;
use regression_lab::regression::Fit;
use regression_lab::regression::basis::Units;

fn settings(formula: &str) -> String {
    let encoded =
        percent_encoding::utf8_percent_encode(formula, percent_encoding::NON_ALPHANUMERIC);
    format!("basis=formula&formula={encoded}")
}

/// As the script interface lists them.
fn weights(fit: &Fit) -> Vec<f64> {
    fit.typed_weights(|fit| finish(fit.refined_weights(Units::Raw)))
}

fn squared_error(fit: &Fit) -> f64 {
    finish(fit.residuals()).iter().map(|r| r * r).sum()
}
