//! The one state value, the actions on it, its undo history and its link format.

mod action;
mod choices;
mod field;
mod history;
pub mod keys;
pub mod link;
mod link_data;
mod pairs;
mod state;
mod window;

pub use action::{Action, Pen};
pub use choices::*;
pub use history::History;
pub use keys::Key;
pub use state::{Pin, Scene};
pub use window::Window;
