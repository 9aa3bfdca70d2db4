//! A workspace as `key=value` pairs: the link format, the scene file, and the settings of scripts
//! and lessons. No other module knows this syntax. `docs/links.md` describes it.

mod audience;
mod keys;
mod names;
mod pairs;
mod problem;
mod read;
mod read_data;
mod rows;
mod settings;
mod transforms;
mod value;
mod write;

pub use audience::Audience;
pub use keys::{KEYS, Key, name_of};
pub use names::Named;
pub use pairs::VERSION;
pub use problem::Problem;
pub use read::{Opened, fragment_in, names_view, read, read_file, read_whole_file, stored_tables};
pub use read_data::FindTable;
pub use settings::{read_action, read_model, write_model};
pub use value::{Expected, Value};
pub use write::{TooLong, write};
