//! The views about how fits come about: bias and variance, the loss contours and gradient descent.

mod bias;
mod contours;
mod descent;
#[path = "../support/mod.rs"]
mod support;

use regression_lab::analysis::Study;
use regression_lab::scene::Action;
use regression_lab::views::{Block, Drawing};
use support::page::{report, words};

fn text(study: &Study) -> String {
    words(&report(study).list)
}

fn drawing(study: &Study, name: &str) -> Drawing {
    let named = |block: &Block| match block {
        Block::Drawing(drawing) if drawing.figure.name == name => Some(drawing.clone()),
        _ => None,
    };
    report(study).list.iter().find_map(named).unwrap()
}

fn after(study: &Study, action: &Action) -> Study {
    support::study_of(study.scene.after(action).unwrap())
}
