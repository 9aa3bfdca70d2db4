//! Locally weighted regression: a fresh line for every query.

mod cell;
mod fit;
mod interpolate;
mod kernel;
mod line;
mod several;
mod sites;

pub use fit::LocalFit;
pub use kernel::kernel_weights;
pub use line::LocalLine;
