//! Figures as they are drawn: where their text falls, their time axes and their legends.

#[path = "../support/mod.rs"]
mod support;

mod every_view;
mod labels;
mod legends;
mod picture;
mod time_axes;
