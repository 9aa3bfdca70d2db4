//! Data sets, generators and table import.

pub mod builtin;
pub mod dataset;
pub mod edits;
pub mod random;
pub mod recipe;
pub mod sketch;
pub mod table;
