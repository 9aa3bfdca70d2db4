//! Why a descent will not arrive soon, and what would help.

use crate::analysis::Study;
use crate::analysis::descent::{Descent, Hindrance};
use crate::scene::{Action, DescentState, ViewEdit};
use crate::text::number::short;
use crate::views::block::Item;
use crate::views::inspector::ways_out::USE_LINE;
use crate::views::report::Report;

pub fn explain_pace(study: &Study, run: &Descent, hindrance: Hindrance, out: &mut Report) {
    let limit = short(run.rate_limit);
    match hindrance {
        Hindrance::RateTooHigh => out.aside(&format!(
            "The rate is above {limit}, so in the steepest direction each step overshoots by more than it gains."
        )),
        Hindrance::RateNearLimit => out.aside(&format!(
            "It is slow because the rate is at or near its limit of {limit}: each step lands about as high on the far side. Lower the rate."
        )),
        Hindrance::RateTooLow => out.aside(&format!(
            "It is slow because the rate is low. Here it may rise to just under {limit}."
        )),
        Hindrance::IllConditioned => explain_valley(study, run, out),
    }
}

fn explain_valley(study: &Study, run: &Descent, out: &mut Report) {
    let condition = run.condition.map_or("too large to compute".into(), short);
    let features = if study.scene.views.descent.scaled {
        " for the scaled features"
    } else {
        ""
    };
    out.aside(&format!(
        "It is slow because the loss is a narrow valley: the condition number of ΦᵀΦ{features}, its steepest curvature over its flattest, is {condition}. The steep sides keep the rate below {}, so steps along the floor are tiny.",
        short(run.rate_limit)
    ));
    let model = study.basis_model();

    if !model.is_straight_line() || model.products {
        let label = if study.scene.has_several_inputs() {
            "Use degree 1"
        } else {
            "Fit a straight line"
        };
        out.buttons(vec![Item::new(
            label,
            Action::from(USE_LINE).and(scaled_restart()),
        )]);
    } else {
        offer_scaling(study, out);
    }
}

pub fn offer_scaling(study: &Study, out: &mut Report) {
    if !study.scene.views.descent.scaled {
        out.buttons(vec![Item::new(
            "Restart with scaled features",
            scaled_restart(),
        )]);
    }
}

fn scaled_restart() -> Action {
    Action::several([
        ViewEdit::Scaled(true),
        ViewEdit::Rate(DescentState::default().rate),
        ViewEdit::DescentSteps(0),
    ])
}
