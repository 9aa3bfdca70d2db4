//! Batch gradient descent, step by step, against the closed form.

mod costs;
mod slowness;

use super::examples;
use super::landscape::{Landscape, offer_centring};
use super::needs;
use super::straight_lines::best_line;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::{USE_LINE, obstacle, use_sample_data};
use crate::analysis::Study;
use crate::analysis::algebra::curve;
use crate::analysis::descent::{Descent, Goal, descend};
use crate::limits;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Point, Scale, radius, round_step, width};
use crate::regression::basis::{BasisFit, Units};
use crate::regression::{Fit, Loss, Span};
use crate::scene::{Action, StraightLine, ViewEdit, settings};
use crate::text::number::{counted, grouped, score, short};
use crate::views::block::{Item, Style, Tone};
use crate::views::charts::{SPARSE, range_of};
use crate::views::command::{Animated, Motion};
use crate::views::readout::{Readout, Readouts, measured};
use crate::views::report::{Obstacle, Report};
use crate::views::slider::Slider;
use crate::views::stand_in::{ScoredCurve, StandIn};
use costs::costs;
use slowness::{explain_pace, offer_scaling};

pub static VIEW: View = View {
    tab: Tab::Loss,
    title: "Gradient descent",
    subtitle: "Walk downhill",
    keywords: "learning rate step size LMS optimisation optimization convergence feature scaling",
    subject: Subject::HalfStage,
    driver: Driver::Own,
    picture: Picture::LeadingFigure(examples::zigzag),
    needs: &[Need::LeastSquares, Need::NoOffset],
    show: |study, out| Box::pin(show(study, out)),
};

/// On the contours, this many of the first steps get a dot.
const DOTTED_STEPS: usize = 60;
/// Play takes single steps at first, and then ever more at once, to reach the limit in ten seconds.
const PLAY_GROWTH: f64 = 1.025;

/// A descent so far, and the MSE that it is heading for.
struct Progress {
    run: Descent,
    goal: Goal,
}

impl Progress {
    /// Fewer than were asked for, if it diverged.
    fn steps(&self) -> usize {
        self.run.path.len() - 1
    }

    fn weights(&self) -> &[f64] {
        &self.run.path[self.steps()]
    }

    fn mse(&self) -> f64 {
        self.run.losses[self.steps()]
    }

    /// After each step, without rounding error.
    fn clean_losses(&self) -> Vec<f64> {
        let clean = |&mse: &f64| self.goal.precision.clean_square(mse);
        self.run.losses.iter().map(clean).collect()
    }

    fn has_converged(&self) -> bool {
        !self.run.diverged && self.mse() <= self.goal.converged_mse
    }

    fn sentence(&self) -> String {
        let steps = counted(self.steps(), "step");
        let least = score(Some(self.goal.least_mse));
        if !self.mse().is_finite() {
            return format!(
                "After {steps}, the MSE is too large to compute; the closed form reaches {least}."
            );
        }
        // What is left of the MSE at an exact fit is rounding.
        let is_exact = self.goal.least_mse == 0.0 && self.has_converged();
        let mse = score(Some(if is_exact { 0.0 } else { self.mse() }));
        format!("After {steps}, the MSE is {mse}; the closed form reaches {least}.")
    }
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let state = &study.scene.views.descent;
    let least_mse = fit.scores().await.mse.unwrap_or(0.0);
    let run = descend(basis, least_mse, state.rate, state.steps, state.scaled).await;
    let run = run.ok_or_else(|| too_extreme(study))?;
    let goal = Goal::new(
        least_mse,
        &study.points().y,
        study.y_scale(),
        study.precision(),
    );
    let progress = Progress { run, goal };

    out.hint("Play. Then reset, and raise the rate until it overshoots.");
    controls(study, &progress, out);
    let has_one_input = !study.scene.has_several_inputs();
    let has_contours = has_one_input && study.basis_model().is_straight_line();
    if has_one_input {
        overlay_curve(study, &fit, basis, &progress, out).await;
    }
    // The sentences come and go, so they stand under the leading figure, which then holds still.
    if has_contours {
        path_on_contours(study, &progress, out).await?;
        status(&progress, out);
    }
    out.chart(
        "Loss history",
        &progress.sentence(),
        130.0,
        history(&progress),
        history_readouts(&progress),
    );
    if !has_contours {
        status(&progress, out);
    }
    if has_one_input && !has_contours {
        let line = Item::new(
            "Fit a straight line, to see the path on the contours",
            USE_LINE,
        );
        out.items("", Style::Links, vec![line]);
    }
    out.toggle(&settings::SCALED);
    let is_under_way = !progress.run.diverged && !progress.has_converged();
    let hindrance = progress.run.hindrance(state.rate).filter(|_| is_under_way);
    if progress.run.diverged {
        offer_scaling(study, out);
    } else if let Some(hindrance) = hindrance {
        explain_pace(study, &progress.run, hindrance, out);
    }
    if has_contours {
        offer_centring(study, out);
    }
    costs(study.points().len(), progress.weights().len(), out);
    Ok(())
}

/// If a scaled straight line is already too extreme, the data is at fault.
fn too_extreme(study: &Study) -> Obstacle {
    let reason = "These features are too extreme to descend on.";
    let model = study.basis_model();
    if model.is_straight_line() && !model.products && study.scene.views.descent.scaled {
        return use_sample_data(reason);
    }
    obstacle(
        reason,
        "Fit a straight line",
        Action::from(USE_LINE).and(ViewEdit::Scaled(true)),
    )
}

fn controls(study: &Study, progress: &Progress, out: &mut Report) {
    let steps = progress.steps();
    let can_step = !progress.run.diverged && steps < limits::DESCENT_STEPS;
    let motion = Motion {
        moves: Animated::DescentSteps,
        start: steps as f64,
        stride: (steps as f64 * (PLAY_GROWTH - 1.0)).max(1.0),
        growth: PLAY_GROWTH,
        end: limits::DESCENT_STEPS as f64,
        interval: 50.0,
    };
    let can_play = can_step && !progress.has_converged();
    let play = out.play_button("Play", can_play.then_some(motion));
    out.buttons(vec![
        play.on(true),
        Item::new("Step", ViewEdit::DescentSteps(steps + 1)).enabled(can_step),
        Item::new("Reset", ViewEdit::DescentSteps(0)).enabled(steps > 0),
    ]);
    let limit = progress.run.rate_limit;
    let rates = Span::new((limit / 100.0).min(1e-3), (3.0 * limit).max(3.0));
    out.slider(Slider::logarithmic(
        &settings::RATE,
        study.scene.views.descent.rate,
        rates,
    ));
}

fn status(progress: &Progress, out: &mut Report) {
    if progress.run.diverged {
        let lead = format!("Diverged at step {}.", progress.steps());
        let sentence = format!(
            "Each step overshoots by more than it gains. Here the rate must stay below {}.",
            short(progress.run.rate_limit)
        );
        out.note(Tone::Warning, &lead, &sentence);
    } else if progress.has_converged() {
        out.note(Tone::Good, "Converged.", &progress.sentence());
    } else if progress.steps() >= limits::DESCENT_STEPS {
        let lead = "Stopped at the step limit, short of the minimum.";
        out.note(Tone::Warning, lead, &progress.sentence());
    } else {
        out.note(Tone::Neutral, "", &progress.sentence());
    }
}

/// The curve that descent has reached. Among few points, it stands in for the fit.
async fn overlay_curve(
    study: &Study,
    fit: &Fit,
    basis: &BasisFit,
    progress: &Progress,
    out: &mut Report,
) {
    let points = study.points();
    let reached = curve(basis, progress.weights(), Units::Raw, &study.grid).await;
    let label = format!("Step {}", progress.steps());
    out.overlay.over.push(Mark::labelled(
        &study.grid,
        &reached,
        Ink::Mine.line(width::BOLD),
        &label,
    ));
    if points.len() <= SPARSE {
        let stand_in = StandIn::of_weights(
            study,
            &label,
            Ink::Mine,
            basis,
            progress.weights(),
            progress.goal.precision,
        );
        out.overlay.stand_in = Some(stand_in.await);
        let exact = basis.predict(&study.grid).await;
        let paint = Ink::Basis.line(width::REGULAR);
        let rival = ScoredCurve::of_fit(study, "Closed form", paint.ink, fit).await;
        out.overlay.set_rival(rival);
        out.overlay
            .under
            .push(Mark::labelled(&study.grid, &exact, paint, "Closed form"));
    }
}

// What legends call them.
const PATH: &str = "Gradient descent";
const LATEST: &str = "Latest step";

async fn path_on_contours(study: &Study, progress: &Progress, out: &mut Report) -> Shown {
    let line = |weights: &Vec<f64>| StraightLine {
        intercept: weights[0],
        slope: weights[1],
    };
    let path: Vec<StraightLine> = progress.run.path.iter().map(line).collect();
    let best = best_line(study, Loss::Squared).await?;
    let landscape = Landscape::new(study, true).showing(&[&path[..], &[best]].concat());
    let places: Vec<Point> = path.iter().map(|&line| landscape.place(line)).collect();
    let (intercepts, slopes): (Vec<f64>, Vec<f64>) = places.iter().copied().unzip();
    let dotted = path.len().min(DOTTED_STEPS);
    let mut chart = landscape.chart(study, Loss::Squared, best).await;
    chart.marks.extend([
        Mark::line(
            &intercepts,
            &slopes,
            Ink::Mine.line(width::LIGHT).meaning(PATH),
        ),
        Mark::dots(
            &intercepts[..dotted],
            &slopes[..dotted],
            Marker::Disc,
            Ink::Mine.dot(radius::TINY).meaning(PATH),
        ),
        Mark::dot(
            places[progress.steps()],
            Marker::Knob,
            Ink::Mine.dot(radius::LANDMARK).meaning(LATEST),
        ),
    ]);
    let StraightLine { intercept, slope } = path[progress.steps()];
    let summary = if intercept.is_finite() && slope.is_finite() {
        format!(
            "The path has reached intercept {} and slope {}.",
            short(intercept),
            short(slope)
        )
    } else {
        "The weights have grown too large to compute.".into()
    };
    let losses = progress.clean_losses();
    let describe = move |step: usize| {
        let readout = landscape.readout(&step_title(step), path[step]);
        readout.with("MSE", measured(losses[step]))
    };
    let readouts = Readouts::dots(&intercepts, &slopes, describe).starting_at(progress.steps());
    out.chart("Descent on the contours", &summary, 240.0, chart, readouts);
    Ok(())
}

fn history(progress: &Progress) -> Chart {
    let steps = progress.steps();
    let losses = &progress.run.losses;
    let counts: Vec<f64> = (0..=steps).map(|step| step as f64).collect();
    let marks = vec![
        Mark::horizontal(
            progress.goal.least_mse,
            Ink::Basis.line(width::LIGHT).dashed(),
            "Closed form",
        ),
        Mark::line(&counts, losses, Ink::Mine.line(width::MEDIUM).meaning(PATH)),
        Mark::dot(
            (steps as f64, progress.mse()),
            Marker::Disc,
            Ink::Mine.dot(radius::MEDIUM).meaning(LATEST),
        ),
    ];
    let across = Span::new(0.0, round_step(steps.max(10) as f64));
    let heights = range_of(&[losses[0], progress.mse()], &[0.0]);
    Chart::new(
        Axis::new(across, Scale::Whole, "Step").padded(0.02),
        Axis::linear(heights, "MSE"),
        marks,
    )
}

fn history_readouts(progress: &Progress) -> Readouts {
    let counts: Vec<f64> = (0..=progress.steps()).map(|step| step as f64).collect();
    let losses = progress.clean_losses();
    let least = progress.goal.least_mse;
    let describe = move |step: usize| {
        Readout::new(&step_title(step))
            .with("MSE", measured(losses[step]))
            .with("Closed form", measured(least))
    };
    Readouts::columns(&counts, describe).starting_at(progress.steps())
}

fn step_title(step: usize) -> String {
    format!("Step {}", grouped(step))
}
