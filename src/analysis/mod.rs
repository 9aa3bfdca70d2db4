//! What a scene implies: fits, scores, error curves and resampling.

pub mod algebra;
pub mod bands;
mod cache;
pub mod descent;
pub mod family;
pub mod line;
pub mod noise;
pub mod resample;
mod study;
pub mod sweep;
pub mod verdict;

pub use cache::Cache;
pub use study::Study;
