//! The page's state, split by job, and what keeps it in step with the address bar, storage and files.

pub mod address;
mod back_button;
mod chrome;
pub mod commands;
mod document;
pub mod engine;
mod exports;
pub mod files;
pub mod forget;
mod imports;
mod kept_tables;
mod lab;
pub mod lesson_progress;
pub mod links;
mod messages;
mod player;
pub mod recent_scenes;
mod results;
pub mod review;
pub mod saving;
mod signals;
pub mod tracer;

pub use chrome::{Enlarged, Menu, Question};
pub use document::Drag;
pub use kept_tables::list_unlisted_tables;
pub use lab::Lab;
pub use messages::Lasts;
pub use signals::set_if_changed;
