//! Pure mathematics: bases, solvers, locally weighted regression and scores.

pub mod basis;
mod fit;
mod lanes;
pub mod lwr;
mod points;
mod scores;
mod settings;
mod span;
pub mod student;
pub mod svd;
pub mod vector;

pub use fit::Fit;
pub use points::Points;
pub use scores::{Scores, deviation, root_mean_square};
pub use settings::{Basis, Loss, Model, Settings, TERMS, Term, Terms};
pub use span::Span;

/// A result, or a sentence for the student that names the cause.
pub type Outcome<T> = Result<T, String>;
