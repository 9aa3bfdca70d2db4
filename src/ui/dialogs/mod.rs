//! Menus and questions.

mod course;
mod gallery;
pub mod menu;
pub mod reading;
mod reading_rows;
mod recents;
mod share;
mod shortcuts;
mod storage_note;
