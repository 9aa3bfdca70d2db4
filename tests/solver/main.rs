//! The mathematics, against independent answers and against its own definitions.

mod cases;
mod left_out;
mod lwr;
mod neighbours;
mod nist;
mod properties;

#[path = "../support/mod.rs"]
mod support;
