//! Blocks as elements, and the widgets that the rest of the page is put together from.

pub mod blocks;
pub mod chart;
mod drop_down;
mod editor;
pub mod enlargeable;
pub mod figure;
pub mod inputs;
pub mod phrases;
mod scroller;
mod slider;
pub mod table;
pub mod widgets;
