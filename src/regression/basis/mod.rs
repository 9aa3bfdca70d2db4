//! Models that are linear in their weights: layout → design → factorisation → fit.

mod absolute;
mod design;
mod double_double;
mod factorisation;
mod features;
mod fit;
mod layout;
mod matrix;
mod newton;
mod ridge;
mod triangle;
mod weights;

pub use design::Design;
pub use factorisation::{Factorisation, Health};
pub use fit::BasisFit;
pub use layout::{Feature, Layout, Source, Units, Variable};
pub use matrix::{apply, apply_transposed, column};
