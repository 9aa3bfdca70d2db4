//! What a scene implies: fits, scores, error curves and resampling.

pub mod algebra;
pub mod bands;
pub mod bayes;
pub mod bell;
mod bias_variance;
mod cache;
pub mod correlation;
pub mod coverage;
pub mod descent;
pub mod entries;
mod error_curve;
pub mod family;
pub mod influence;
mod knob;
pub mod line;
pub mod noise;
mod penalty_range;
pub mod precision;
mod recent;
pub mod resample;
mod rivals;
mod study;
pub mod summary;
pub mod sweep;
pub mod verdict;

pub use cache::Cache;
pub use study::Study;
