//! "Draw your guess": the student's sketch against the models, on seen and unseen points.

mod contest;

use super::examples;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::add_unseen_points;
use crate::analysis::Study;
use crate::data::dataset::Origin;
use crate::data::random::Purpose;
use crate::data::roles::Unseen;
use crate::data::sketch::Sketch;
use crate::plot::{Ink, Mark, Marker, opacity, width};
use crate::regression::vector::extremes;
use crate::regression::{Points, Span};
use crate::scene::{Action, DataEdit, Layer, Scene, ViewEdit, settings};
use crate::views::block::Item;
use crate::views::charts::{point_radius, true_curve};
use crate::views::report::Report;
use std::rc::Rc;

pub static VIEW: View = View {
    tab: Tab::Overfitting,
    title: "Draw your guess",
    subtitle: "Beat the model",
    keywords: "sketch game freehand",
    subject: Subject::MainPlot,
    driver: Driver::Own,
    picture: Picture::MainPlot(examples::sketched_guess),
    needs: &[Need::OneInput, Need::Points(Scene::POINTS_FOR_A_GUESS)],
    show: |study, out| Box::pin(show(study, out)),
};

/// The share of the points' range that a sketch must cover before it is scored.
const ENOUGH: f64 = 0.85;
/// Fresh points to score on, for generated data that has no test or validation points.
const FRESH: usize = 120;

#[derive(Clone, Copy, PartialEq)]
enum Coverage {
    Nothing,
    Part,
    Enough,
}

impl Coverage {
    /// It compares lengths without dividing, because all `x` may be equal.
    fn of(drawn: Span, x: &[f64]) -> Coverage {
        let (first, last) = extremes(x);
        let overlap = drawn.high.min(last) - drawn.low.max(first);
        if overlap >= ENOUGH * (last - first) {
            Coverage::Enough
        } else if overlap > 0.0 {
            Coverage::Part
        } else {
            Coverage::Nothing
        }
    }
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    let state = &study.scene.views.guess;
    let drawn = state.sketch.as_ref().and_then(Sketch::drawn);
    if let Some((sketch, span)) = state.sketch.as_ref().zip(drawn) {
        if state.revealed {
            overlay_sketch(sketch, span.union(Span::of(&study.points().x)), out);
            return reveal(study, sketch, out).await;
        }
        overlay_sketch(sketch, span, out);
    }
    if state.placing {
        while_placing(study, out);
        Ok(())
    } else {
        while_drawing(study, drawn, out)
    }
}

fn overlay_sketch(sketch: &Sketch, span: Span, out: &mut Report) {
    let x = span.grid(240);
    let y = sketch.values(&x);
    out.overlay.under.extend([
        Mark::line(&x, &y, Ink::Mine.line(width::GLOW).faded(opacity::LIGHT)),
        Mark::labelled(&x, &y, Ink::Mine.line(width::PEN), "You"),
    ]);
}

fn while_placing(study: &Study, out: &mut Report) {
    out.hint(if needs::invites_clicks(study) {
        "The fits are hidden. Clicks on the plot still add points; start drawing when you have enough."
    } else {
        "The fits are hidden. Start drawing when the points are as you want them."
    });
    let start = Action::several([
        ViewEdit::GuessPlacing(false),
        ViewEdit::GuessRevealed(false),
    ]);
    out.buttons(vec![Item::new("Start drawing", start).on(true)]);
}

fn while_drawing(study: &Study, drawn: Option<Span>, out: &mut Report) -> Shown {
    let scene = &study.scene;
    let coverage = drawn.map_or(Coverage::Nothing, |span| {
        Coverage::of(span, &study.points().x)
    });
    out.hint("The fits are hidden. Drag across the plot to draw the curve that you think made these points.");
    out.text(match coverage {
        Coverage::Nothing => "You will be scored on points that you have not seen, so chasing every dot will not pay.",
        Coverage::Part if !study.window.x.outside(&study.points().x).is_empty() => "Keep going: your curve should reach from the first point to the last. Fit view shows them all.",
Coverage::Part => "Keep going: your curve should reach from the first point to the last.",
        Coverage::Enough => "Draw over any part to change it. Ready?",
    });
    let mut reveal = Action::from(ViewEdit::GuessRevealed(true)).and(Action::conceal(false));
    if scoring_role(study) == Some(Unseen::Test) && scene.seals(Unseen::Test) {
        out.aside("Reveal also shows the test points, which are hidden so far.");
        reveal = reveal.and(settings::SHOW_TEST.set(true));
    }
    let mut buttons = vec![
        Item::new("Reveal", reveal)
            .on(true)
            .enabled(coverage == Coverage::Enough),
        Item::new("Rub out", rub_out()).enabled(drawn.is_some() || scene.views.guess.revealed),
    ];
    if matches!(scene.data.origin, Origin::Own(_)) {
        buttons.push(Item::new("Add more points", ViewEdit::GuessPlacing(true)));
    }
    out.buttons(buttons);
    if scoring_role(study).is_none() && scene.data.recipe().is_none() {
        return Err(add_unseen_points(
            study,
            Unseen::Test,
            Scene::POINTS_FOR_A_GUESS,
            "There are no unseen points to score you on yet.",
            "Hide 30% of the points",
        ));
    }
    Ok(())
}

fn rub_out() -> Action {
    Action::several([ViewEdit::Guess(None), ViewEdit::GuessRevealed(false)])
}

/// The role whose points the guess is scored on, if either has any. A sealed test set comes last.
fn scoring_role(study: &Study) -> Option<Unseen> {
    let by_preference = if study.scene.seals(Unseen::Test) {
        [Unseen::Validation, Unseen::Test]
    } else {
        [Unseen::Test, Unseen::Validation]
    };
    by_preference
        .into_iter()
        .find(|&role| !study.sample.of(role).points.is_empty())
}

async fn reveal(study: &Study, sketch: &Sketch, out: &mut Report) -> Shown {
    needs::revealed(study)?;
    let recipe = study.scene.data.recipe();
    let role = scoring_role(study);
    if role == Some(Unseen::Test) {
        needs::unsealed_test_set(study)?;
    }
    let unseen = match (role, recipe) {
        (Some(role), _) => study.sample.of(role).points.clone(),
        (None, Some(recipe)) => Rc::new(recipe.points(FRESH, Purpose::Test)),
        (None, None) => Rc::new(Points::single(Vec::new(), Vec::new())),
    };
    contest::show(study, sketch, &unseen, out).await?;
    if role.is_none() {
        // The main plot draws the points of a role itself.
        let paint = Ink::Unseen
            .dot(0.6 * point_radius(unseen.len()))
            .faded(opacity::HALF)
            .meaning("Unseen points");
        out.overlay
            .under
            .insert(0, Mark::dots(&unseen.x, &unseen.y, Marker::Square, paint));
    }
    let mut buttons = Vec::new();
    if let Some(recipe) = recipe {
        if !study.scene.plot.shows(Layer::TrueCurve) {
            out.overlay.under.push(true_curve(study, recipe));
        }
        buttons.push(Item::new("New round", rub_out().and(DataEdit::NewSample)).on(true));
    }
    buttons.push(Item::new("Draw again", rub_out()));
    out.buttons(buttons);
    Ok(())
}
