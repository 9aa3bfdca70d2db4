//! A fit as text to take away: its equation, a CSV of its points, and scripts that reproduce it.

mod csv;
mod equation;
mod script;
mod spelling;

pub use csv::csv;
pub use equation::{Equation, Notation, feature_name, input_symbol};
pub use script::{Language, script};
