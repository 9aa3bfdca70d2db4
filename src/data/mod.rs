//! Tables, generators, edits and the role of each row.

pub mod builtin;
pub mod categories;
pub mod dataset;
mod dealing;
pub mod edits;
mod flatten;
pub mod random;
pub mod recipe;
pub mod role_file;
pub mod roles;
pub mod rows;
pub mod sample;
pub mod sketch;
pub mod table;
mod texts;
pub mod transform;
pub mod unusable;
