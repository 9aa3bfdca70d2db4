//! Batch gradient descent, step by step, against the closed form.

use super::landscape::landscape;
use super::needs;
use super::straight_lines::best_line;
use super::view::{Need, Shown, Tab, View};
use super::ways_out::{USE_LINE, obstacle, use_sample_data};
use crate::analysis::Study;
use crate::analysis::algebra::curve;
use crate::analysis::descent::{Descent, descend, operation_counts};
use crate::limits;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Scale, radius, round_step, width};
use crate::regression::basis::{BasisFit, Units};
use crate::regression::vector::difference;
use crate::regression::{Loss, Span};
use crate::scene::{Action, ViewEdit, settings};
use crate::text::number::{counted, grouped, score, short, significant};
use crate::views::block::{Item, TextTable, Tone};
use crate::views::charts::{SPARSE, range_of};
use crate::views::command::{Animated, Motion};
use crate::views::report::{Obstacle, Report};
use crate::views::slider::Slider;

pub static VIEW: View = View {
    tab: Tab::Loss,
    title: "Gradient descent",
    needs: &[Need::LeastSquares],
    show: |study, out| Box::pin(show(study, out)),
};

/// On the contours, this many of the first steps get a dot.
const DOTTED_STEPS: usize = 60;

/// A descent so far, and the MSE that it is heading for.
struct Progress {
    run: Descent,
    least_mse: f64,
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

    fn has_converged(&self) -> bool {
        let tolerance = 1e-4 * self.least_mse + 1e-12 * self.run.losses[0];
        !self.run.diverged && self.mse() - self.least_mse <= tolerance
    }

    fn sentence(&self) -> String {
        format!(
            "After {}, the MSE is {}; the closed form reaches {}.",
            counted(self.steps(), "step"),
            score(Some(self.mse())),
            score(Some(self.least_mse))
        )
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
    let progress = Progress { run, least_mse };

    out.hint("Play. Then reset, and play with a higher rate until it overshoots. Untick the scaling and compare.");
    controls(study, &progress, out);
    status(&progress, out);
    if !study.scene.has_several_inputs() {
        overlay_curve(study, basis, &progress, out).await;
        if study.basis_model().is_straight_line() {
            path_on_contours(study, &progress, out).await?;
        }
    }
    out.chart(
        "Loss history",
        &progress.sentence(),
        150.0,
        history(&progress),
        None,
    );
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
    // The longer it has run, the faster and further it plays.
    let motion = Motion {
        moves: Animated::DescentSteps,
        start: steps as f64,
        stride: (1 + steps / 100) as f64,
        end: (4 * steps.max(50)).min(limits::DESCENT_STEPS) as f64,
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
    out.toggle(&settings::SCALED);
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
    } else {
        out.note(Tone::Neutral, "", &progress.sentence());
    }
}

/// The curve that descent has reached. Among few points, its residuals stand in for the fit's.
async fn overlay_curve(study: &Study, basis: &BasisFit, progress: &Progress, out: &mut Report) {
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
        let predictions = curve(basis, progress.weights(), Units::Raw, &points.x).await;
        out.overlay.residuals = Some((difference(&points.y, &predictions), Ink::Mine));
        let exact = basis.predict(&study.grid).await;
        let paint = Ink::Basis.line(width::REGULAR);
        out.overlay
            .under
            .push(Mark::labelled(&study.grid, &exact, paint, "Closed form"));
    }
}

async fn path_on_contours(study: &Study, progress: &Progress, out: &mut Report) -> Shown {
    let path = &progress.run.path;
    let intercepts: Vec<f64> = path.iter().map(|weights| weights[0]).collect();
    let slopes: Vec<f64> = path.iter().map(|weights| weights[1]).collect();
    let intercept = intercepts[progress.steps()];
    let slope = slopes[progress.steps()];
    let dotted = path.len().min(DOTTED_STEPS);
    let best = best_line(study, Loss::Squared).await?;
    let mut chart = landscape(study, Loss::Squared, best, Some(intercepts[0])).await;
    chart.marks.extend([
        Mark::line(&intercepts, &slopes, Ink::Mine.line(width::LIGHT)),
        Mark::dots(
            &intercepts[..dotted],
            &slopes[..dotted],
            Marker::Disc,
            Ink::Mine.dot(radius::TINY),
        ),
        Mark::dot(
            (intercept, slope),
            Marker::Knob,
            Ink::Mine.dot(radius::LANDMARK),
        ),
    ]);
    let summary = format!(
        "The path has reached intercept {} and slope {}.",
        short(intercept),
        short(slope)
    );
    out.chart("Descent on the contours", &summary, 200.0, chart, None);
    Ok(())
}

fn history(progress: &Progress) -> Chart {
    let steps = progress.steps();
    let losses = &progress.run.losses;
    let counts: Vec<f64> = (0..=steps).map(|step| step as f64).collect();
    let marks = vec![
        Mark::horizontal(
            progress.least_mse,
            Ink::Basis.line(width::LIGHT).dashed(),
            "Closed form",
        ),
        Mark::line(&counts, losses, Ink::Mine.line(width::MEDIUM)),
        Mark::dot(
            (steps as f64, progress.mse()),
            Marker::Disc,
            Ink::Mine.dot(radius::MEDIUM),
        ),
    ];
    let across = Span::new(0.0, round_step(steps.max(10) as f64));
    let heights = range_of(&[losses[0], progress.mse().min(4.0 * losses[0])], &[0.0]);
    Chart::new(
        Axis::new(across, Scale::Whole, "Step").padded(0.02),
        Axis::linear(heights, "MSE"),
        marks,
    )
}

fn costs(points: usize, weights: usize, out: &mut Report) {
    const MANY_POINTS: usize = 1_000_000;
    let start = out.list.len();
    let mut table = TextTable::new(
        "Multiply-adds",
        &["N, d", "Closed form", "One step", "Steps for the same"],
    );
    let sizes = [
        (points, weights),
        (MANY_POINTS, weights),
        (MANY_POINTS, 1000),
        (MANY_POINTS, 100_000),
    ];
    for (points, weights) in sizes {
        let (closed, step) = operation_counts(points as f64, weights as f64);
        let cells = [closed, step, closed / step].map(|count| significant(count, 2));
        table.row(
            &format!("{}; {}", grouped(points), grouped(weights)),
            &cells,
        );
    }
    table.rows[0].lit = true;
    out.table(table);
    out.aside("With d weights, the closed form takes about Nd² + d³ and one step about 2Nd. Descent can pay when d is large, not merely when N is.");
    out.fold_from(start, "What each method costs");
}
