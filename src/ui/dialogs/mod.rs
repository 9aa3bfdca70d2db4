//! Menus and questions.

mod course;
pub mod menu;
mod recents;
mod share;
mod shortcuts;
