//! A fit as text to take away: its equation, a CSV of its points, and scripts that reproduce it.

mod csv;
mod equation;
pub mod formula;
mod notation;
mod phrases;
mod piecewise;
mod reopen;
mod script;
mod spelling;

pub use csv::csv;
pub use equation::Equation;
pub use notation::{Notation, feature_name, indicator_symbol, input_symbol};
pub use phrases::{Kept, Phrases, Room};
pub use reopen::reopen_csv;
pub use script::{Language, script};
pub use spelling::Spelling;
