//! The core as a user meets it, below the page: actions, undo, roles, links and typed input.

mod audiences;
mod axes;
mod categories;
mod centres;
mod correlations;
mod data_table;
mod excluded;
mod generator;
mod guess;
mod history;
mod lab;
mod links;
mod lock;
mod looking;
mod pins;
mod role_files;
mod roles;
mod row_set;
mod scales;
mod schedule;
mod sealed;
#[path = "../support/mod.rs"]
mod support;
mod texts;
mod typed_input;
mod walk;
