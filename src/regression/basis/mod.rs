//! Linear basis function models: ŷ = Σ wⱼφⱼ(x), or ŷ = Φw.
//!
//! The weights minimise ‖y − Φw‖² + λ‖w‖² + λ₁‖w‖₁, with the intercept unpenalised, or else
//! Σ|y − Φw|. The solver works from Φ = QR and never forms ΦᵀΦ, which would square the condition number.
//!
//! | Stage | Holds |
//! |---|---|
//! | [`Layout`] | The features as the user sees them, laid over a domain |
//! | [`Design`] | Features with the same span that are better conditioned: Φ, N × P |
//! | [`Factorisation`] | R (at most P × P), Qᵀy, and the rank K ≤ min(N, P) |
//! | [`BasisFit`] | The solution for one penalty |
//!
//! A solution has three forms. *Weights* (P) multiply the layout's features, and are what is
//! reported. *Coefficients* (P) multiply the design's features, and make the predictions.
//! *Coordinates* (K) multiply an orthonormal basis of the columns of Φ.

mod absolute;
mod active_set;
mod banded;
mod design;
mod double_double;
mod evidence;
mod factorisation;
mod features;
mod fit;
mod lasso;
mod layout;
mod left_out;
mod matrix;
mod newton;
mod penalised;
mod posterior;
mod precise;
mod ridge;
mod triangle;
mod typed;
mod weights;

pub use design::Design;
pub(super) use double_double::DoubleDouble;
pub use evidence::{Spectrum, Spreads};
pub use factorisation::{Factorisation, Health};
pub use fit::BasisFit;
pub use lasso::LassoPath;
pub use layout::{Feature, Layout, Source, Units, Variable};
pub use matrix::{apply, apply_transposed, column};
pub use penalised::ReducedLoss;
pub use posterior::{Observations, Posterior, PosteriorCurves, Prior};
