//! Blocks as elements, and the widgets that the rest of the page is put together from.

pub mod blocks;
pub mod chart;
mod editor;
pub mod figure;
pub mod inputs;
pub mod phrases;
mod scroller;
pub mod table;
pub mod widgets;
