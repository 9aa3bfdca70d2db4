//! Pure mathematics: bases, solvers, locally weighted regression and scores.
//!
//! A [`Model`] says what to fit, and [`Fit::new`] fits it to [`Points`]. The two families are
//! [`basis`], with one set of weights for the whole curve, and [`lwr`], with a line per query.
//! The local family also has [`neighbours`], with a mean per query.
//! Long routines are `async` so that the page can pause them; [`finish`](crate::pace::finish) runs
//! one to its end.
//!
//! # Notation
//!
//! | Symbol | Shape | Meaning |
//! |---|---|---|
//! | x | N × D | N points of D inputs, stored one input's column after another |
//! | y, ŷ | N | Observed and predicted outputs |
//! | r | N | Residuals, y − ŷ |
//! | Φ | N × P | The design matrix: a column for each of the P weights, the intercept's included |
//! | w | P | Weights |
//! | S | N × N | The smoother matrix, ŷ = Sy, of a model that is linear in y. It is never formed |
//! | h | N | Leverages, the diagonal of S |

pub mod basis;
mod error;
mod fit;
pub mod formula;
mod lanes;
pub mod logistic;
pub mod lwr;
mod model;
pub mod neighbours;
mod points;
mod scores;
mod span;
pub mod spline;
pub mod student;
pub mod svd;
pub mod tails;
pub mod vector;

pub use error::{FitError, PointsError};
pub use fit::Fit;
pub use model::{
    Basis, BasisModel, LocalMethod, LocalModel, Loss, Model, ModelKind, Penalised, Penalty, Shape,
    Shifted, Term, default_tau,
};
pub use points::Points;
pub use scores::{Scores, deviation, root_mean_square};
pub use span::Span;
