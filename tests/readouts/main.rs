//! What points and charts read out, and the audio trace.
//!
//! Most expected values are worked by hand for [`FOUR`]. Its least-squares line is ŷ = −0.5 + 1.4x,
//! so its residuals are 0.1, 0.7, −1.7 and 0.9, and its leverages 1/4 + (x − 2.5)²/5.

mod charts;
mod points;
#[path = "../support/mod.rs"]
mod support;
mod trace;

use regression_lab::pace::finish;
use regression_lab::views::{MainPlot, Overlay};
use std::rc::Rc;

const FOUR: &str = "x=1,2,3,4&y=1,3,2,6&degree=1";

fn main_plot(link: &str) -> (MainPlot, Overlay) {
    let study = Rc::new(support::study(link));
    let overlay = support::page::report(&study).overlay;
    (finish(MainPlot::new(study)), overlay)
}
