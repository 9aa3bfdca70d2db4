//! Numbers, dates and counts as text, and back.

pub mod date;
pub mod levels;
pub mod number;
mod readings;
pub mod spelled_number;
pub mod typed;
pub mod words;
mod written_date;

pub use readings::Readings;
