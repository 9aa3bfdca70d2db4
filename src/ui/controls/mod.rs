//! Blocks as elements, and the widgets that the rest of the page is put together from.

pub mod announcer;
pub mod axis_pickers;
pub mod blocks;
pub mod chart;
mod correlations;
mod drop_down;
mod editor;
pub mod enlargeable;
pub mod figure;
mod formula;
mod heat_map;
pub mod inputs;
mod matrices;
pub mod phrases;
pub mod picking;
mod scroller;
mod slider;
pub mod table;
pub mod tooltip;
pub mod widgets;
