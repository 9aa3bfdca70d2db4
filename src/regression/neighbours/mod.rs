//! k nearest neighbours: the prediction is the mean y of the k points nearest to the query.
//!
//! See Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, section 2.3.2.
//! Points that tie for the last places share them equally, so the order of the rows never matters.
//! With fewer than k points, all of them count.
//!
//! On one input, `line` sorts the points once and answers a query in O(log N). On several, `space`
//! measures the distance to every point.

mod line;
mod places;
mod space;

use super::lwr::Standardiser;
use super::vector::difference;
use super::{FitError, Points, Span};
use crate::{limits, pace};
use line::Line;
use places::Average;
use std::cell::OnceCell;
use std::rc::Rc;

/// About how many operations a query on one input costs.
const SEARCH_COST: usize = 100;

enum Search {
    Line(Line),
    Space(Standardiser),
}

/// The fitted value and the leverage of each point.
struct AtPoints {
    values: Vec<f64>,
    leverages: Vec<f64>,
}

/// The mean y of the k nearest points.
///
/// ```
/// use regression_lab::pace::finish;
/// use regression_lab::regression::Points;
/// use regression_lab::regression::neighbours::NeighbourFit;
/// use std::rc::Rc;
///
/// let points = Points::single(vec![1.0, 2.0, 3.0], vec![0.0, 10.0, 4.0]);
/// let fit = NeighbourFit::new(Rc::new(points), 2).unwrap();
/// // At 2, the outer points tie for second place: (10 + (0 + 4)/2) / 2.
/// assert_eq!(finish(fit.predict(&[1.0, 2.0])), [5.0, 6.0]);
/// ```
pub struct NeighbourFit {
    points: Rc<Points>,
    /// As it was asked for, which may be more than there are points.
    k: usize,
    search: Search,
    at_points: OnceCell<AtPoints>,
}

impl NeighbourFit {
    /// Prepares `points`, of which there must be at least one. `k` is at least 1.
    ///
    /// # Errors
    ///
    /// [`FitError::TooManyRowsForLwr`] if there are several inputs and too many points.
    pub fn new(points: Rc<Points>, k: usize) -> Result<NeighbourFit, FitError> {
        if points.inputs > 1 && points.len() > limits::LWR_ROWS_WITH_SEVERAL_INPUTS {
            return Err(FitError::TooManyRowsForLwr { rows: points.len() });
        }
        let standardiser = (points.inputs > 1).then(|| Standardiser::of(&points));
        Ok(NeighbourFit::of(points, k, standardiser))
    }

    /// With the same k and the same measure of distance.
    pub fn refit(&self, points: Rc<Points>) -> NeighbourFit {
        let standardiser = match &self.search {
            Search::Line(_) => None,
            Search::Space(standardiser) => Some(standardiser.clone()),
        };
        NeighbourFit::of(points, self.k, standardiser)
    }

    fn of(points: Rc<Points>, k: usize, standardiser: Option<Standardiser>) -> NeighbourFit {
        NeighbourFit {
            search: standardiser.map_or_else(|| Search::Line(Line::new(&points)), Search::Space),
            points,
            k,
            at_points: OnceCell::new(),
        }
    }

    pub fn points(&self) -> &Rc<Points> {
        &self.points
    }

    /// The k in force, which is at most the number of points.
    pub fn k(&self) -> usize {
        self.k.min(self.points.len())
    }

    async fn in_space(
        &self,
        standardiser: &Standardiser,
        query: &[f64],
        skip: Option<usize>,
    ) -> space::Nearest {
        pace::spend(self.points.len() * (10 + 2 * query.len())).await;
        space::Nearest::new(&self.points, standardiser, query, self.k, skip)
    }

    /// At each row of `at`, which holds one input's column after another.
    async fn averages(&self, at: &[f64]) -> Vec<Average> {
        let height = at.len() / self.points.inputs;
        let mut averages = Vec::with_capacity(height);
        for row in 0..height {
            averages.push(match &self.search {
                Search::Line(line) => {
                    pace::spend(SEARCH_COST).await;
                    line.average(at[row], self.k())
                }
                Search::Space(standardiser) => {
                    pace::report(row, height);
                    let query = Vec::from_iter(at[row..].iter().step_by(height).copied());
                    let nearest = self.in_space(standardiser, &query, None).await;
                    nearest.average(&self.points.y)
                }
            });
        }
        averages
    }

    /// ŷ at each row of `at`, which holds one input's column after another.
    pub async fn predict(&self, at: &[f64]) -> Vec<f64> {
        let averages = self.averages(at).await;
        averages.iter().map(|average| average.value).collect()
    }

    /// The sum of the squared weights on y at each row of `at`: 1/k, or less where points tie.
    pub async fn variance_factors(&self, at: &[f64]) -> Vec<f64> {
        let averages = self.averages(at).await;
        let factor = |average: &Average| average.places.squared_shares();
        averages.iter().map(factor).collect()
    }

    /// The weight of each y in the prediction at one row of inputs.
    pub async fn equivalent_kernel(&self, at: &[f64]) -> Vec<f64> {
        match &self.search {
            Search::Line(line) => line.shares(at[0], self.k()),
            Search::Space(standardiser) => self.in_space(standardiser, at, None).await.shares(),
        }
    }

    /// On one input, the x within `span` at which the prediction may jump, in rising order.
    pub fn jumps(&self, span: Span) -> Vec<f64> {
        match &self.search {
            Search::Line(line) => line.jumps(span, self.k()),
            Search::Space(_) => Vec::new(),
        }
    }

    async fn at_points(&self) -> &AtPoints {
        if let Some(known) = self.at_points.get() {
            return known;
        }
        let averages = match &self.search {
            Search::Line(line) => {
                pace::spend(SEARCH_COST / 4 * self.points.len()).await;
                line.at_points(self.k())
            }
            Search::Space(_) => self.averages(&self.points.x).await,
        };
        // No point is nearer to a point than itself.
        let leverage = |average: &Average| average.places.nearest_share();
        self.at_points.get_or_init(|| AtPoints {
            values: averages.iter().map(|average| average.value).collect(),
            leverages: averages.iter().map(leverage).collect(),
        })
    }

    pub async fn residuals(&self) -> Vec<f64> {
        difference(&self.points.y, &self.at_points().await.values)
    }

    pub async fn leverages(&self) -> Vec<f64> {
        self.at_points().await.leverages.clone()
    }

    /// The residual of each point under the mean of the k nearest of the others. This is not
    /// r/(1 − h), because another point takes the place of the one that is left out.
    pub async fn left_out_residuals(&self) -> Vec<f64> {
        let points = &self.points;
        let mut values = Vec::new();
        match &self.search {
            Search::Line(line) => {
                pace::spend(SEARCH_COST / 2 * points.len()).await;
                values = line.left_out(self.k.min(points.len() - 1));
            }
            Search::Space(standardiser) => {
                for point in 0..points.len() {
                    pace::report(point, points.len());
                    let query = points.row(point);
                    let nearest = self.in_space(standardiser, &query, Some(point)).await;
                    values.push(nearest.average(&points.y).value);
                }
            }
        }
        difference(&points.y, &values)
    }
}
