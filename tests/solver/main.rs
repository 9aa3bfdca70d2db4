//! The mathematics, against independent answers and against its own definitions.

mod cases;
mod lasso;
mod left_out;
mod lwr;
mod model_cases;
mod neighbours;
mod nist;
mod properties;
mod splines;

#[path = "../support/mod.rs"]
mod support;
