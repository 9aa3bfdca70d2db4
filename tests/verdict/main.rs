//! The error curve and the verdict under it.

mod definition;
mod error_curve;
mod rates;
#[path = "../support/mod.rs"]
mod support;

use regression_lab::analysis::Study;
use regression_lab::views::{Report, inspect};
use support::complete;

const CURVES: [&str; 7] = ["line", "parabola", "sine", "step", "runge", "exp", "chirp"];

fn report(study: &Study) -> Report {
    complete(study, async || inspect(study).await)
}
