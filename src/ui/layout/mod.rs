//! The parts of the page around the plot.

pub mod alert;
pub mod header;
pub mod inspector;
pub mod lesson;
pub mod lesson_progress;
pub mod models;
pub mod scores;
