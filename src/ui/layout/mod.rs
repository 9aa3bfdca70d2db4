//! The parts of the page around the plot.

pub mod columns;
pub mod header;
pub mod inspector;
pub mod lesson;

pub mod models;
pub mod panes;
pub mod scores;
