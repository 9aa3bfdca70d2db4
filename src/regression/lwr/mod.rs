//! Locally weighted regression (LWR), or local linear regression: a fresh line for every query.
//!
//! At a query q, the line minimises Σ kᵢ·(yᵢ − a − b·(xᵢ − q))², with kᵢ = exp(−‖xᵢ − q‖²/2τ²), and
//! the prediction is a. See Hastie, Tibshirani and Friedman, *The Elements of Statistical
//! Learning*, section 6.1. Unlike LOWESS, it has a fixed bandwidth τ and no robustness iterations.
//!
//! Summing over all N points for each of N queries would be too slow to follow a slider. With one
//! input, `sites` sorts the points, `cluster` summarises runs of them, `line` solves at one query,
//! and `interpolate` fills in between queries. With more inputs, `several` solves each query
//! directly.

mod cluster;
mod fit;
mod interpolate;
mod kernel;
mod line;
mod several;
mod sites;

pub use fit::LocalFit;
pub use kernel::kernel_weights;
pub use line::LocalLine;
pub(super) use several::Standardiser;
