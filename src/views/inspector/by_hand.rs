//! Moving one weight by hand, in the units of x or on u.

use super::selected_weight::weight_name;
use super::weight_units::{FittedWeights, converted_change, has_powers};
use crate::analysis::Study;
use crate::analysis::algebra::curve;
use crate::plot::{Ink, Mark, width};
use crate::regression::basis::{BasisFit, Units};
use crate::regression::vector::{add_scaled, difference};
use crate::regression::{Fit, root_mean_square};
use crate::scene::{Action, ViewEdit, settings};
use crate::text::number::{score, short};
use crate::views::block::Item;
use crate::views::report::Report;
use crate::views::slider::Slider;

/// What the student has done to the weight at one position.
pub struct ByHand<'a> {
    pub study: &'a Study,
    pub basis: &'a BasisFit,
    pub position: usize,
}

impl ByHand<'_> {
    fn amount(&self, units: Units) -> f64 {
        let state = &self.study.scene.views.weights;
        match units {
            Units::Raw => state.nudge_in_x,
            Units::Scaled => state.nudge,
        }
    }

    pub fn is_moved(&self) -> bool {
        self.amount(Units::Raw) != 0.0 || self.amount(Units::Scaled) != 0.0
    }

    fn change(&self, from: Units, to: Units) -> Vec<f64> {
        let layout = self.basis.layout();
        converted_change(layout, self.position, self.amount(from), from, to)
    }

    /// How far the move takes each weight in `units`.
    pub fn moves(&self, units: Units) -> Vec<f64> {
        let mut moves = self.change(Units::Raw, units);
        add_scaled(&mut moves, 1.0, &self.change(Units::Scaled, units));
        moves
    }

    /// Every weight after the move.
    pub fn weights(&self, fitted: &FittedWeights) -> Vec<f64> {
        let mut weights = fitted.values.clone();
        add_scaled(&mut weights, 1.0, &self.moves(fitted.units));
        weights
    }

    /// How far the move lifts the curve at each row of `x`.
    pub async fn lift(&self, x: &[f64]) -> Vec<f64> {
        let mut lift = vec![0.0; x.len() / self.basis.layout().inputs];
        for units in [Units::Raw, Units::Scaled] {
            if self.amount(units) != 0.0 {
                let part = curve(self.basis, &self.change(units, units), units, x).await;
                add_scaled(&mut lift, 1.0, &part);
            }
        }
        lift
    }

    /// The slider, in the units of `fitted`, and the curve and score that result.
    pub async fn show(&self, fit: &Fit, fitted: &FittedWeights, out: &mut Report) {
        let study = self.study;
        self.slider(fitted, out);
        if !self.is_moved() {
            return;
        }
        let lift = self.lift(&study.points().x).await;
        let residuals = difference(fit.residuals().await, &lift);
        let tidy = |rmse: f64| study.precision().clean(rmse);
        out.text(&format!(
            "RMSE {} by hand, against {} as fitted.",
            score(root_mean_square(&residuals).map(tidy)),
            score(fit.scores().await.rmse.map(tidy))
        ));
        let put_back = Action::several([ViewEdit::Nudge(0.0), ViewEdit::NudgeInX(0.0)]);
        out.buttons(vec![Item::new("Put it back", put_back)]);
        if !study.scene.has_several_inputs() {
            let mut moved = fit.predict(&study.grid).await;
            add_scaled(&mut moved, 1.0, &self.lift(&study.grid).await);
            let paint = Ink::Mine.line(width::BOLD);
            out.overlay
                .over
                .push(Mark::labelled(&study.grid, &moved, paint, "By hand"));
        }
    }

    fn slider(&self, fitted: &FittedWeights, out: &mut Report) {
        let name = weight_name(self.study, self.position);
        let reach = fitted.reach(self.study, self.position);
        let in_x = self.amount(Units::Raw);
        let on_u = self.amount(Units::Scaled);
        let label = format!("Move {name} by");
        if !has_powers(self.basis.layout()) {
            out.slider(Slider::linear(&settings::NUDGE, on_u, reach).labelled(&label));
            return;
        }
        match fitted.units {
            Units::Raw => {
                out.slider(Slider::linear(&settings::NUDGE_IN_X, in_x, reach).labelled(&label));
                if on_u != 0.0 {
                    out.aside(&format!(
                        "{name} has been moved by {} on u, which is x rescaled by the domain. The weights here include that.",
                        short(on_u)
                    ));
                }
            }
            Units::Scaled => {
                let label = format!("Move {name} on u by");
                out.slider(Slider::linear(&settings::NUDGE, on_u, reach).labelled(&label));
                if in_x != 0.0 {
                    out.aside(&format!(
                        "{name} has been moved by {} in the units of x. The weights here include that.",
                        short(in_x)
                    ));
                }
            }
        }
    }
}
