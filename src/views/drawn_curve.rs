//! The curve that readouts and the audio trace are about: a model's, or else its stand-in.

use super::stand_in::StandIn;
use crate::analysis::Study;
use crate::data::roles::Role;
use crate::pace::finish;
use crate::plot::Point;
use crate::regression::Fit;
use std::rc::Rc;

/// A model that is on the main plot.
pub struct DrawnFit {
    pub name: &'static str,
    pub fit: Rc<Fit>,
    /// Its curve from left to right. Of several inputs, only a slice has one.
    pub path: Vec<Point>,
}

#[derive(Clone, Copy)]
pub enum DrawnCurve<'a> {
    Model(&'a DrawnFit),
    StandIn(&'a StandIn),
}

impl<'a> DrawnCurve<'a> {
    pub fn name(self) -> &'a str {
        match self {
            DrawnCurve::Model(model) => model.name,
            DrawnCurve::StandIn(stand_in) => &stand_in.curve.name,
        }
    }

    pub fn path(self) -> &'a [Point] {
        match self {
            DrawnCurve::Model(model) => &model.path,
            DrawnCurve::StandIn(stand_in) => &stand_in.path,
        }
    }

    /// At one point, without rounding error. `None` for a stand-in that is older than the point.
    pub fn residual(self, study: &Study, role: Role, position: usize) -> Option<f64> {
        match self {
            DrawnCurve::Model(model) => {
                let point = study.sample.of(role).points.select(&[position]);
                let residual = finish(model.fit.residuals_on(&point))[0];
                Some(study.precision().clean(residual))
            }
            DrawnCurve::StandIn(stand_in) => {
                let residual = *stand_in.residuals_on(role).get(position)?;
                Some(stand_in.precision.clean(residual))
            }
        }
    }
}
