//! Menus and questions.

mod course;
mod gallery;
pub mod menu;
mod recents;
mod share;
mod shortcuts;
mod storage_note;
