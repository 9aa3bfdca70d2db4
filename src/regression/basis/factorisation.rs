//! The QR factorisation Φ = QR, and the numerical rank.
//!
//! ‖y − Φc‖² is ‖Qᵀy − Rc‖² plus a constant, so R and Qᵀy hold all that least squares needs from
//! the N points. One factorisation serves every λ and, for a polynomial, every lower degree.
//!
//! If R is safely invertible, or Newton's form gives the rank exactly, back substitution inverts
//! its leading block. Otherwise a truncated singular value decomposition keeps the directions with
//! σ > max(N, P)·ε·σ₁, the default threshold of NumPy's `lstsq`.
//!
//! Shapes: Φ is N × P, R is at most P × P, and Qᵀy has an entry for each row of R. With P′ weights
//! and rank K′, both without the intercept, a subspace's `forward` is K′ × P′ and its `backward`
//! is P′ × K′.

use super::absolute::median;
use super::design::Design;
use super::features::Features;
use super::layout::{Layout, Units};
use super::matrix::{apply_transposed, column, submatrix};
use super::triangle::Triangle;
use crate::regression::spline::OVERLAP;
use crate::regression::svd::{orthogonalise, singular_values};
use crate::regression::vector::{add_scaled, all_finite, dot, extremes};
use crate::regression::{Basis, FitError, Loss, Points, Span};
use nalgebra::DMatrix;
use std::cell::OnceCell;
use std::rc::Rc;

/// The recurrence's error is at worst ε times the square of (condition number × the features'
/// swing).
const RECURRENCE_LIMIT: f64 = 2e4;
/// Nodes for the recurrence come from about this many of the points.
const NODE_SAMPLE: usize = 256;
/// Past this condition number, rounding shows in the fourth digit of the curve.
pub(super) const UNTRUSTED_CONDITION: f64 = 1e12;
/// If what is kept has a condition number below this, it is far from what was dropped.
const GAP_CONDITION: f64 = 1e8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Health {
    Ordinary,
    /// More weights than the distinct x can determine.
    ManyExactFits,
    /// Rounding error decides part of the fit.
    IllConditioned,
}

/// Orthonormal coordinates for the functions that the data can tell apart, intercept aside.
pub(super) struct Subspace {
    /// Coefficients → coordinates.
    pub forward: DMatrix<f64>,
    /// Coordinates → the smallest coefficients that have them.
    pub backward: DMatrix<f64>,
    /// The coordinates of y.
    pub target: Vec<f64>,
    /// Whether the coefficients that the data leaves free are simply the last ones.
    pub triangular: bool,
    /// The condition number of the part that is kept, or an upper bound on it.
    pub condition: f64,
}

pub struct Factorisation {
    pub(super) design: Design,
    /// With the offset of a formula taken from y.
    pub(super) targets: Rc<Points>,
    /// As they were given.
    pub(super) observed: Rc<Points>,
    /// Taken from y before solving, so that a large mean costs no digits.
    pub(super) offset: f64,
    pub(super) triangle: Triangle,
    pub(super) subspace: Subspace,
    /// Of the raw features, measured when a penalty first needs them.
    pub(super) deviations: OnceCell<Rc<[f64]>>,
}

impl Factorisation {
    /// Factors the design of `layout` at `points`, of which there must be at least one.
    ///
    /// # Errors
    ///
    /// [`FitError::TermUndefined`] or [`FitError::TermTooLarge`] if a term is unusable at a point,
    /// and [`FitError::Overflow`] if the factors are not finite.
    pub async fn new(layout: &Layout, points: Rc<Points>) -> Result<Factorisation, FitError> {
        let model = &layout.model;
        let observed = points;
        let points = layout.targets(&observed)?;
        let offset = if model.intercept {
            match model.loss {
                Loss::Squared => points.y[0],
                Loss::Absolute => median(&points.y),
            }
        } else {
            0.0
        };
        if layout.is_one_polynomial()
            && model.intercept
            && points.len() > 2 * model.basis.feature_count()
            && let Some(quick) = Factorisation::by_recurrence(layout, &points, offset).await
        {
            return Ok(quick);
        }
        let design = Design::new(layout, &points);
        design.check_terms(&points)?;
        let triangle = match design.parts.as_slice() {
            [Features::Spline(pieces)] if points.len() > OVERLAP * pieces.list.len() => {
                Box::pin(Triangle::of_spline(pieces, design.first(), &points, offset)).await
            }
            _ => {
                Triangle::empty(design.width())
                    .with_rows(&design, &points, offset)
                    .await
            }
        };
        let factors = Factorisation::of(design, points, offset, triangle).await?;
        Ok(Factorisation {
            observed,
            ..factors
        })
    }

    /// The O(NM) route, if it is accurate for these x. Far-out points upset the recurrence, so
    /// those beyond the range of a small sample are added by reflections.
    async fn by_recurrence(
        layout: &Layout,
        points: &Rc<Points>,
        offset: f64,
    ) -> Option<Factorisation> {
        let count = points.len();
        // Multiples of the golden ratio do not fall in step with any period in the data.
        let spread = |k: usize| {
            points.x[((k as f64 * 0.618_033_988_749_895).fract() * count as f64) as usize]
        };
        let mut sample = if count <= NODE_SAMPLE {
            points.x.clone()
        } else {
            (0..NODE_SAMPLE).map(spread).collect()
        };
        let core = Span::of(&sample);
        let beyond = core.outside(&points.x);
        let far = points.select(&beyond);
        sample.extend(&far.x);
        let design = Design::new(layout, &Points::single(sample.clone(), sample));
        let newton = design
            .only_polynomial()
            .filter(|newton| newton.live == layout.model.basis.feature_count())?;
        let allowed = Some(RECURRENCE_LIMIT / newton.swing(core))
            .filter(|&allowed| allowed > newton.live as f64)?;
        let triangle = Triangle::by_recurrence(newton, points, core, &beyond, offset).await;
        let triangle = triangle.with_rows(&design, &far, offset).await;
        let quick = Factorisation::of(design, points.clone(), offset, triangle)
            .await
            .ok()?;
        (quick.subspace.condition < allowed).then_some(quick)
    }

    /// The factorisation of a lower degree, if this is one polynomial: its leading columns.
    pub async fn lowered(&self, degree: usize) -> Option<Factorisation> {
        let mut design = self.design.clone();
        let [Features::Polynomial(newton)] = design.parts.as_mut_slice() else {
            return None;
        };
        newton.truncate(degree);
        design.layout.deviations = None;
        design.layout.model.basis = Basis::Polynomial { degree };
        let rows = self.triangle.target.len().min(design.width());
        let r = submatrix(&self.triangle.r, 0, rows, design.width());
        let triangle = Triangle {
            r,
            target: self.triangle.target[..rows].to_vec(),
        };
        Factorisation::of(design, self.targets.clone(), self.offset, triangle)
            .await
            .ok()
    }

    async fn of(
        design: Design,
        points: Rc<Points>,
        offset: f64,
        triangle: Triangle,
    ) -> Result<Factorisation, FitError> {
        let r = &triangle.r;
        let first = design.first();
        let width = design.width();
        let size = dot(r.as_slice(), r.as_slice()).sqrt();
        if !size.is_finite() || !all_finite(&triangle.target) {
            return Err(FitError::Overflow);
        }
        let tolerance = points.len().max(width) as f64 * f64::EPSILON;
        let live = design.only_polynomial().map(|newton| first + newton.live);
        let direct = match live {
            Some(rank) => Some(Subspace::leading(&triangle, first, rank, size)),
            None if r.nrows() < width => None,
            None => Some(Subspace::leading(&triangle, first, width, size))
                .filter(|s| s.condition * tolerance < 1e-3),
        };
        let subspace = match direct {
            Some(subspace) => subspace,
            None => Subspace::significant(&triangle, first, tolerance).await,
        };
        Ok(Factorisation {
            design,
            observed: points.clone(),
            targets: points,
            offset,
            triangle,
            subspace,
            deviations: OnceCell::new(),
        })
    }

    /// Extends a map from coordinates to coefficients by a first row and column for the intercept,
    /// which absorbs the features' means.
    pub(super) fn with_intercept(&self, map: &DMatrix<f64>) -> DMatrix<f64> {
        if !self.design.layout.model.intercept {
            return map.clone();
        }
        let r = &self.triangle.r;
        let mut means = vec![0.0; map.nrows()];
        add_scaled(
            &mut means,
            -r[(0, 0)].recip(),
            &(1..r.ncols()).map(|j| r[(0, j)]).collect::<Vec<_>>(),
        );
        let mut entries = Vec::with_capacity(r.ncols() * (map.ncols() + 1));
        entries.push(r[(0, 0)].recip());
        entries.resize(r.ncols(), 0.0);
        for (k, shift) in apply_transposed(map, &means).into_iter().enumerate() {
            entries.push(shift);
            entries.extend_from_slice(column(map, k));
        }
        DMatrix::from_vec(r.ncols(), map.ncols() + 1, entries)
    }

    pub fn rank(&self) -> usize {
        self.design.first() + self.subspace.target.len()
    }

    /// Whether singular values were dropped that the count of distinct x does not explain. Pieces of a
    /// spline with too few points explain them too, and leave a wide gap.
    pub(super) fn has_dropped(&self) -> bool {
        let has_sparse_pieces = self.design.layout.model.basis.spline().is_some()
            && self.subspace.condition < GAP_CONDITION;
        !self.subspace.triangular
            && !has_sparse_pieces
            && self.rank() < self.targets.distinct_rows(self.design.width())
    }

    /// Whether what was dropped is a true dependence, as when one input is twice another, which
    /// leaves a wide gap in the singular values. Shapes shifted along one input have none, however
    /// wide the gap.
    pub fn has_dependent_features(&self) -> bool {
        let layout = &self.design.layout;
        let is_independent = layout.inputs == 1 && matches!(layout.model.basis, Basis::Shifted(_));
        !is_independent && self.subspace.condition < GAP_CONDITION && self.has_dropped()
    }

    /// The condition number of what is kept, or else infinity, as a ridge of `lambda` bounds it.
    fn condition_under(&self, lambda: f64, is_singular: bool) -> f64 {
        let plain = if is_singular {
            f64::INFINITY
        } else {
            self.subspace.condition
        };
        plain.min((dot(self.triangle.r.as_slice(), self.triangle.r.as_slice()) / lambda).sqrt())
    }

    /// The condition number that rounding error is multiplied by under a ridge of `lambda`.
    pub(super) fn sensitivity(&self, lambda: f64) -> f64 {
        self.condition_under(lambda, self.has_dropped())
    }

    /// The same for a solver that drops nothing, not even the zeros that repeated x bring.
    pub(super) fn untruncated_condition(&self, lambda: f64) -> f64 {
        let full_rank = self.targets.len().min(self.design.width());
        self.condition_under(lambda, self.rank() < full_rank)
    }

    /// Whether a ridge of `lambda` is too weak to hold down the rounding error in the directions
    /// that were dropped. It matters if the penalty magnifies some features far more than others.
    pub(super) fn magnifies_rounding(&self, lambda: f64) -> bool {
        !self.subspace.triangular
            && self.rank() < self.design.width()
            && self.condition_under(lambda, true) > UNTRUSTED_CONDITION
    }

    pub(super) fn health(&self, lambda: f64) -> Health {
        if self.sensitivity(lambda) > UNTRUSTED_CONDITION {
            Health::IllConditioned
        } else if lambda == 0.0 && self.rank() < self.design.width() {
            Health::ManyExactFits
        } else {
            Health::Ordinary
        }
    }

    /// R for the textbook Φ with powers in `units`, and Qᵀy. Then ΦᵀΦ = RᵀR and Φᵀy = RᵀQᵀy.
    pub fn textbook_factors(&self, units: Units) -> (DMatrix<f64>, Vec<f64>) {
        let mut target = self.triangle.target.clone();
        if self.design.layout.model.intercept {
            target[0] += self.offset * self.triangle.r[(0, 0)];
        }
        (&self.triangle.r * self.design.of_weights(units), target)
    }

    /// σ₁/σ_last of the textbook Φ. `None` if it is singular, or overflows.
    pub async fn condition(&self, units: Units) -> Option<f64> {
        if self.rank() < self.design.width() || self.rank() == 0 {
            return None;
        }
        let (least, greatest) = extremes(&singular_values(&self.textbook_factors(units).0).await);
        Some(greatest / least).filter(|ratio| ratio.is_finite() && *ratio > 0.0)
    }
}

impl Subspace {
    /// The columns from `first` up to `rank` are independent, and the rest are zero.
    fn leading(triangle: &Triangle, first: usize, rank: usize, size: f64) -> Subspace {
        let forward = submatrix(&triangle.r, first, rank, triangle.r.ncols());
        let (count, width) = forward.shape();
        let mut inverse = vec![0.0; width * count];
        for (k, solution) in inverse.chunks_mut(width.max(1)).enumerate() {
            solution[k] = 1.0;
            for j in (0..=k).rev() {
                let above = column(&forward, j);
                solution[j] /= above[j];
                let known = solution[j];
                add_scaled(&mut solution[..j], -known, &above[..j]);
            }
        }
        let condition = size * dot(&inverse, &inverse).sqrt();
        let backward = DMatrix::from_vec(width, count, inverse);
        Subspace {
            forward,
            backward,
            target: triangle.target[first..rank].to_vec(),
            triangular: true,
            condition,
        }
    }

    /// The singular directions above `tolerance` · σ₁.
    async fn significant(triangle: &Triangle, first: usize, tolerance: f64) -> Subspace {
        let r = &triangle.r;
        let rows = r.nrows() - first;
        let width = r.ncols() - first;
        let largest = largest_singular_value(r);
        let entry = |j: usize, i: usize| {
            if j < width {
                r[(first + i, first + j)]
            } else {
                triangle.target[first + i]
            }
        };
        let mut vectors = DMatrix::from_fn(width + 1, rows, entry);
        let values = orthogonalise(&mut vectors, width, 0.02 * tolerance * largest).await;
        let kept: Vec<usize> = (0..rows)
            .filter(|&k| values[k] > tolerance * largest)
            .collect();
        Subspace {
            forward: DMatrix::from_fn(kept.len(), width, |k, j| vectors[(j, kept[k])]),
            backward: DMatrix::from_fn(width, kept.len(), |j, k| {
                vectors[(j, kept[k])] / values[kept[k]].powi(2)
            }),
            target: kept.iter().map(|&k| vectors[(width, k)]).collect(),
            triangular: false,
            condition: kept
                .iter()
                .fold(1.0, |worst, &k| f64::max(worst, largest / values[k])),
        }
    }
}

/// σ₁, by power iteration from the longest column. A threshold needs it only to a few per cent.
fn largest_singular_value(r: &DMatrix<f64>) -> f64 {
    let length = |vector: &[f64]| dot(vector, vector).sqrt();
    let columns = || (0..r.ncols()).map(|j| column(r, j));
    let mut image = columns()
        .max_by(|a, b| length(a).total_cmp(&length(b)))
        .unwrap_or_default()
        .to_vec();
    let mut estimate = length(&image);
    for _ in 0..if estimate > 0.0 { 8 } else { 0 } {
        let scale = length(&image);
        let direction: Vec<f64> = columns()
            .map(|column| dot(column, &image) / scale)
            .collect();
        estimate = length(&direction);
        image.fill(0.0);
        columns()
            .zip(&direction)
            .for_each(|(column, entry)| add_scaled(&mut image, entry / estimate, column));
    }
    estimate
}
